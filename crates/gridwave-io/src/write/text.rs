//! A scene as plain text, in aligned columns.

use std::collections::HashMap;
use std::fmt;

use gridwave_grid::Cell;

use super::scene::{Field, Scene};

impl fmt::Display for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists =
            [(self.route, 'o'), (self.hazards, '*'), (self.goals, 'E'), (self.sources, 'S')];
        let marks: HashMap<Cell, char> = lists
            .into_iter()
            .flat_map(|(cells, mark)| cells.iter().map(move |&cell| (cell, mark)))
            .collect();
        let unit = f64::from(self.grid.moves().unit());
        let label = |cell| match (marks.get(&cell), self.value(cell), self.field) {
            (Some(mark), ..) => mark.to_string(),
            (_, Some(_), Field::Cells(_)) => "o".to_owned(),
            (_, Some(u32::MAX), Field::Safety(_)) => "+".to_owned(),
            (_, Some(value), Field::Distances(_)) if unit > 1.0 => {
                format!("{:.1}", f64::from(value) / unit)
            }
            (_, Some(value), _) => value.to_string(),
            _ => if self.grid.is_open(cell) { "." } else { "#" }.to_owned(),
        };
        let shape = self.grid.shape();
        let width = shape.cells().map(|cell| label(cell).len()).max().unwrap_or(1);
        for cell in shape.cells() {
            if cell.layer > 0 && (cell.row, cell.col) == (0, 0) {
                writeln!(f)?;
            }
            if cell.col == 0 && cell.row % 2 == 1 && self.grid.moves().is_hex() {
                write!(f, "{:1$}", "", width.div_ceil(2))?;
            }
            let end = if cell.col + 1 == shape.cols() { '\n' } else { ' ' };
            write!(f, "{:>width$}{end}", label(cell))?;
        }
        Ok(())
    }
}
