//! The results as one Markdown table.

use crate::bench::{
    A_STAR, BIT_ROWS, BOTH_ENDS, BUCKETS, HEAP, OURS, PREPARED, Row, SCANLINE, TEXTBOOK, TUNED,
};

const HEADINGS: [&str; 8] =
    ["Job", "Map", "A query", "ns a cell", "Baseline", "Its query", "Ratio", "Against others"];

/// A row's baseline is the first of these that ran in it.
const BASELINES: [&str; 9] =
    [SCANLINE, BOTH_ENDS, BIT_ROWS, TUNED, BUCKETS, HEAP, A_STAR, TEXTBOOK, PREPARED];

type Line = [String; HEADINGS.len()];

pub(crate) fn render(rows: &[Row], is_summary: bool) -> String {
    let mut lines = vec![HEADINGS.map(String::from)];
    for job in rows.chunk_by(|a, b| a.job == b.job) {
        if !is_summary || job.len() == 1 {
            lines.extend(job.iter().map(|row| line(std::slice::from_ref(row), &row.map)));
        }
        if job.len() > 1 {
            lines.push(line(job, "**mean (worst)**"));
        }
    }
    let width = |i: usize| lines.iter().map(|line| line[i].chars().count()).max().unwrap_or(0);
    let widths: [usize; HEADINGS.len()] = std::array::from_fn(width);
    lines.insert(1, widths.map(|width| "-".repeat(width)));
    let text = |line: &Line| {
        let cells = line.iter().zip(widths).map(|(cell, width)| format!("| {cell:<width$} "));
        cells.collect::<String>() + "|\n"
    };
    lines.iter().map(text).collect()
}

/// One row's figures, or the geometric means of several.
fn line(rows: &[Row], label: &str) -> Line {
    let baseline = BASELINES.into_iter().find(|name| rows[0].time_of(name).is_some());
    let baseline = baseline.unwrap_or_default();
    let mut names: Vec<&str> = rows[0].times.iter().map(|(name, _)| name.as_str()).collect();
    names.retain(|name| ![OURS, baseline].contains(name));
    names.sort_unstable();
    names.dedup();
    let mut others: Vec<String> =
        names.iter().map(|name| format!("{} {name}", ratio(rows, name))).collect();
    if let [row] = rows
        && !row.note.is_empty()
    {
        others.push(row.note.clone());
    }
    let time = |name| mean(rows, |row| row.time_of(name)).map(duration).unwrap_or_default();
    let per_cell = mean(rows, |row| Some(row.time_of(OURS)? / row.cells as f64));
    [
        rows[0].job.clone(),
        label.into(),
        time(OURS),
        per_cell.map(three_digits).unwrap_or_default(),
        baseline.into(),
        time(baseline),
        ratio(rows, baseline),
        others.join(", "),
    ]
}

fn ratio(rows: &[Row], contender: &str) -> String {
    let Some(mean) = mean(rows, |row| row.ratio(contender)) else { return String::new() };
    let worst = rows.iter().filter_map(|row| row.ratio(contender)).fold(f64::MAX, f64::min);
    match rows {
        [_] => format!("{}x", three_digits(mean)),
        _ => format!("{}x ({}x)", three_digits(mean), three_digits(worst)),
    }
}

/// The geometric mean over the rows that have a figure.
fn mean(rows: &[Row], figure: impl Fn(&Row) -> Option<f64>) -> Option<f64> {
    let logs: Vec<f64> = rows.iter().filter_map(figure).map(f64::ln).collect();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) =
        units.into_iter().find(|&(size, _)| nanoseconds >= size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", three_digits(nanoseconds / size))
}

/// More would be noise.
fn three_digits(value: f64) -> String {
    let decimals = match value {
        100.0.. => 0,
        10.0.. => 1,
        0.1.. => 2,
        _ => 3,
    };
    format!("{value:.decimals$}")
}
