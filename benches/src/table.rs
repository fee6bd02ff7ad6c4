//! The results as one Markdown table.

use crate::bench::{OURS, Row, TEXTBOOK, TUNED};

const HEADINGS: [&str; 6] = ["Job", "Map", "ns/cell", "vs textbook", "vs tuned queue", "vs others"];

type Line = [String; HEADINGS.len()];

pub(crate) fn render(rows: &[Row]) -> String {
    let mut lines = vec![HEADINGS.map(String::from)];
    for job in rows.chunk_by(|a, b| a.job == b.job) {
        lines.extend(job.iter().map(|row| line(std::slice::from_ref(row), &row.map)));
        if job.len() > 1 {
            lines.push(line(job, "**mean (worst)**"));
        }
    }
    let widths: [usize; HEADINGS.len()] =
        std::array::from_fn(|i| lines.iter().map(|line| line[i].len()).max().unwrap_or(0));
    lines.insert(1, widths.map(|width| "-".repeat(width)));
    let text = |line: &Line| {
        let cells = line.iter().zip(widths).map(|(cell, width)| format!("| {cell:<width$} "));
        cells.collect::<String>() + "|\n"
    };
    lines.iter().map(text).collect()
}

/// One row's figures, or the geometric means of several.
fn line(rows: &[Row], label: &str) -> Line {
    let per_cell: Vec<f64> =
        rows.iter().filter_map(|row| Some(row.time_of(OURS)? / row.cells as f64)).collect();
    let mut others: Vec<&str> = rows[0].times.iter().map(|(name, _)| name.as_str()).collect();
    others.retain(|name| ![OURS, TEXTBOOK, TUNED].contains(name));
    others.sort_unstable();
    others.dedup();
    let mut others: Vec<String> =
        others.iter().map(|name| format!("{} {name}", ratio(rows, name))).collect();
    if let [row] = rows
        && !row.note.is_empty()
    {
        others.push(row.note.clone());
    }
    [
        rows[0].job.clone(),
        label.into(),
        format!("{:.3}", mean(&per_cell)),
        ratio(rows, TEXTBOOK),
        ratio(rows, TUNED),
        others.join(", "),
    ]
}

fn ratio(rows: &[Row], contender: &str) -> String {
    let ratios: Vec<f64> = rows.iter().filter_map(|row| row.ratio(contender)).collect();
    match ratios[..] {
        [] => String::new(),
        [ratio] => format!("{ratio:.2}x"),
        _ => format!(
            "{:.2}x ({:.2}x)",
            mean(&ratios),
            ratios.iter().copied().fold(f64::MAX, f64::min)
        ),
    }
}

fn mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
