//! A whole search in two bits a cell: the [residues](super::residues), packed tight. Each tile also
//! notes the round in which one chosen cell, its *anchor*, was reached, which with that cell's
//! residue is its exact distance.

use gridwave_grid::raw::{HALO, Strips, TILE, Tiling};
use gridwave_grid::{Cell, Error, Grid};

use super::front::Front;
use super::residues::Residues;
use super::stencil::Stencil;
use super::{INSIDE, Job, ROUND, Wave};
use crate::kernel::simd::{Backend, Window};

/// The bytes for one row of one tile: its low bits, then its high bits.
const ROW: usize = 2 * TILE / 8;

/// For each tile, the word and the mask of its anchor in a layer of bits; a mask of 0 if it has none.
pub(crate) type Anchors = [(usize, u32)];

#[derive(Clone)]
pub(crate) struct Survey {
    rows: usize,
    /// Strip by strip.
    residues: Vec<u8>,
    /// For each tile, the rounds up to and with the one that reached its anchor.
    rounds: Vec<u32>,
}

impl Survey {
    fn lens(grid: &Grid) -> (usize, usize) {
        let shape = grid.shape();
        (shape.cols().div_ceil(TILE) * shape.rows() * ROW, Tiling::new(shape).tiles)
    }

    pub(crate) fn bytes(grid: &Grid) -> usize {
        size_of::<Self>() + Self::lens(grid).0 + size_of::<u32>() * Self::lens(grid).1
    }

    /// The distance of `cell`, less 1, modulo 4; or 0 if it was not reached.
    #[inline(always)]
    pub(crate) fn residue(&self, cell: Cell) -> u32 {
        let place = (cell.col / TILE * self.rows + cell.row) * ROW + cell.col % TILE / 8;
        let bit = |byte: u8| u32::from(byte >> (cell.col % 8) & 1);
        bit(self.residues[place]) + 2 * bit(self.residues[place + ROW / 2])
    }

    /// The distance of a tile's anchor, which must have been reached.
    pub(crate) fn distance(&self, tile: usize, anchor: Cell) -> u32 {
        self.rounds[tile] * ROUND + self.residue(anchor) + 1 - ROUND
    }
}

fn zeros<T: Clone + Default>(len: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    values
        .try_reserve_exact(len)
        .map_err(|_| Error::OutOfMemory { bytes: len * size_of::<T>() })?;
    values.resize(len, T::default());
    Ok(values)
}

impl Wave {
    pub(in crate::kernel) fn survey(
        &mut self,
        backend: Backend,
        grid: &Grid,
        sources: &[Cell],
        anchors: &Anchors,
    ) -> Result<Survey, Error> {
        let (Self { front, residues: [residues, _], .. }, strips, rows) =
            (self, grid.strips(), grid.shape().rows());
        let mut survey = Survey {
            rows,
            residues: zeros(Survey::lens(grid).0)?,
            rounds: zeros(Survey::lens(grid).1)?,
        };
        residues.start(front, strips.tiling(), sources.iter().copied());
        super::run(
            backend,
            grid,
            Spread { front, residues, strips, anchors, rounds: &mut survey.rounds },
        );
        residues.finish(front);

        for tile in front.touched.iter().map(|&tile| tile as usize) {
            let (corner, [low, high]) = (strips.tiling().corner_of(tile), residues.planes(tile));
            let inside = |bits: u32| u64::from((bits & INSIDE.0[HALO]) >> HALO);
            let packed: [u64; TILE] = std::array::from_fn(|row| {
                inside(low.0[HALO + row]) | inside(high.0[HALO + row]) << TILE
            });
            let out = survey.residues[(corner.col / TILE * rows + corner.row) * ROW..]
                .as_chunks_mut::<ROW>()
                .0;
            for (out, bits) in out.iter_mut().zip(&packed[..TILE.min(rows - corner.row)]) {
                out.copy_from_slice(&bits.to_le_bytes()[..ROW]);
            }
        }
        Ok(survey)
    }
}

struct Spread<'a> {
    front: &'a mut Front,
    residues: &'a mut Residues,
    strips: &'a Strips,
    anchors: &'a Anchors,
    rounds: &'a mut [u32],
}

impl Job for Spread<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Window, S: Stencil>(self) {
        let Self { front, residues, strips, anchors, rounds } = self;
        while !front.awake().is_empty() {
            front.advance::<W, S>(strips, residues);
            let (before, round) = (&front.reached[0][..], front.round + 1);
            for tile in front.awake().iter().map(|awake| awake.tile as usize) {
                let (word, mask) = anchors[tile];
                rounds[tile] =
                    std::hint::select_unpredictable(before[word] & mask == 0, round, rounds[tile]);
            }
            front.commit::<W>(&mut ());
        }
    }
}
