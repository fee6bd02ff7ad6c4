//! The chart of the performance page, drawn from that page's first table.

use std::fmt::Write;

use anyhow::{Context, Result};

/// Each back end's name in the table, and its colour.
const BACK_ENDS: [(&str, &str); 2] = [("AVX2", "#0b5394"), ("Portable", "#6fa8dc")];
const WIDTH: f64 = 860.0;
const TOP: f64 = 56.0;
const ROW: f64 = 34.0;
/// Where a ratio of 1 stands, and how far each factor of 10 goes.
const EVEN: f64 = 400.0;
const DECADE: f64 = 200.0;

struct Row<'a> {
    job: &'a str,
    baseline: &'a str,
    ratios: [f64; BACK_ENDS.len()],
}

/// Bars on a logarithmic scale, as SVG.
pub(crate) fn draw(page: &str) -> Result<String> {
    let rows = first_table(page)?;
    let bottom = TOP + ROW * rows.len() as f64;
    let height = bottom + 30.0;
    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13">"#
    )?;
    writeln!(svg, r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="16" y="30" font-size="17">Times as fast as an expert's own loop</text>"#
    )?;
    for (number, (name, colour)) in BACK_ENDS.iter().enumerate() {
        let x = 660 + 100 * number;
        writeln!(svg, r#"<rect x="{x}" y="19" width="12" height="12" fill="{colour}"/>"#)?;
        writeln!(svg, r#"<text x="{}" y="30">{name}</text>"#, x + 18)?;
    }
    for ratio in [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0] {
        let x = place(ratio);
        let colour = if ratio == 1.0 { "#444" } else { "#ddd" };
        writeln!(svg, r#"<path d="M{x:.0} {TOP}V{bottom}" stroke="{colour}"/>"#)?;
        writeln!(
            svg,
            r#"<text x="{x:.0}" y="{}" text-anchor="middle">{ratio}</text>"#,
            bottom + 18.0
        )?;
    }
    for (number, row) in rows.iter().enumerate() {
        draw_row(&mut svg, row, TOP + ROW * number as f64)?;
    }
    Ok(svg + "</svg>\n")
}

fn draw_row(svg: &mut String, row: &Row<'_>, top: f64) -> Result<()> {
    let Row { job, baseline, ratios } = row;
    writeln!(svg, r#"<text x="16" y="{}">{job}</text>"#, top + 15.0)?;
    writeln!(
        svg,
        r##"<text x="16" y="{}" font-size="11" fill="#666">{baseline}</text>"##,
        top + 28.0
    )?;
    for (number, (ratio, (_, colour))) in ratios.iter().zip(BACK_ENDS).enumerate() {
        let y = top + 5.0 + 12.0 * number as f64;
        let end = place(*ratio);
        writeln!(svg, r#"<path d="M{EVEN} {y}H{end:.0}v11H{EVEN}z" fill="{colour}"/>"#)?;
        let label = end.max(EVEN) + 5.0;
        writeln!(svg, r#"<text x="{label:.0}" y="{}" font-size="11">{ratio}</text>"#, y + 10.0)?;
    }
    Ok(())
}

fn place(ratio: f64) -> f64 {
    EVEN + DECADE * ratio.log10()
}

/// Its first two columns are the job and the baseline. A back end's entry starts with the ratio.
fn first_table(page: &str) -> Result<Vec<Row<'_>>> {
    let is_row = |line: &&str| line.starts_with('|');
    let lines = page.lines().skip_while(|line| !is_row(line)).take_while(is_row);
    let table: Vec<Vec<&str>> =
        lines.map(|line| line.split('|').skip(1).map(str::trim).collect()).collect();
    let mut rows = Vec::new();
    for entries in table.iter().skip(2) {
        let mut ratios = [0.0; BACK_ENDS.len()];
        for (ratio, (name, _)) in ratios.iter_mut().zip(BACK_ENDS) {
            let column = table[0].iter().position(|&heading| heading == name);
            let entry = column.and_then(|column| entries.get(column)?.split(' ').next());
            let parsed = entry.and_then(|entry| entry.parse().ok());
            *ratio = parsed.with_context(|| format!("{:?} has no ratio for {name}", entries[0]))?;
        }
        rows.push(Row { job: entries[0], baseline: entries[1], ratios });
    }
    Ok(rows)
}

#[test]
fn the_chart_shows_the_table() {
    let chart = draw(include_str!("../../docs/performance.md")).unwrap();
    assert!(chart == include_str!("../../docs/speed.svg"), "run `cargo xtask pictures`");
}
