//! A picture as a test's input.

use gridwave_bfs::{Cell, Grid, Race, Search};

pub(crate) struct Picture {
    pub(crate) grid: Grid,
    text: &'static str,
}

impl Picture {
    pub(crate) fn new(text: &'static str) -> Self {
        Self { grid: text.parse().unwrap(), text }
    }

    pub(crate) fn marked(&self, marks: &str) -> Vec<Cell> {
        let characters = self.text.chars().filter(|character| !character.is_whitespace());
        let cells = self.grid.shape().cells().zip(characters);
        cells.filter(|(_, character)| marks.contains(*character)).map(|(cell, _)| cell).collect()
    }

    pub(crate) fn search(&self) -> Search {
        Search::new(self.marked("S@"))
    }

    pub(crate) fn race(&self) -> Race {
        let race = Race::new(self.marked("S@")).hazards(self.marked("*"));
        let exits = self.marked("E");
        if exits.is_empty() { race } else { race.exits(exits) }
    }

    pub(crate) fn distances(&self, search: Search) -> String {
        search.distances(&self.grid).unwrap().on(&self.grid).to_string()
    }

    /// The picture with `o` on each floor cell of `route`.
    pub(crate) fn with_route(&self, route: &[Cell]) -> String {
        let mut rows: Vec<Vec<char>> =
            self.text.split_whitespace().map(|row| row.chars().collect()).collect();
        for cell in route {
            if rows[cell.row][cell.col] == '.' {
                rows[cell.row][cell.col] = 'o';
            }
        }
        rows.iter().map(|row| String::from_iter(row) + "\n").collect()
    }
}
