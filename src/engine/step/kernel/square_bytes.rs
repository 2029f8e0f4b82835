//! A tile with a byte for each square, for the rules that must look at whole states.

use super::Surroundings;
use crate::engine::tree::SPREAD;

/// The states of a tile and of the squares around it.
pub(super) struct SquareBytes([[u64; Self::WIDTH / 8]; 66]);

impl SquareBytes {
    /// The bytes of a row. The tile's own start at the eighth.
    pub const WIDTH: usize = 80;

    pub const fn new() -> Self {
        Self([[0; Self::WIDTH / 8]; 66])
    }

    /// Adds the plane with this `index`, of which 0 is the occupied one.
    pub fn add(&mut self, index: usize, plane: &Surroundings<'_>) {
        let inner = (0..64).map(|row| [plane.west[row], plane.own[row], plane.east[row]]);
        let weight = index.saturating_sub(1);
        for (groups, [west, own, east]) in
            self.0.iter_mut().zip([plane.above].into_iter().chain(inner).chain([plane.below]))
        {
            let mut add =
                |group: usize, bits: u8| groups[group] += (SPREAD[usize::from(bits)] << weight).to_le();
            add(0, (west >> 56) as u8);
            add(9, east as u8 & 1);
            if own != 0 {
                own.to_le_bytes().into_iter().enumerate().for_each(|(group, bits)| add(group + 1, bits));
            }
        }
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    /// Where in the [`bytes`](Self::bytes) the 3x3 block around a square of the tile starts.
    pub const fn block_start(row: usize, column: usize) -> usize {
        row * Self::WIDTH + 7 + column
    }
}

/// The position of each bit that is set, from the lowest.
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit as usize)
    })
}
