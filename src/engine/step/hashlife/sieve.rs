//! Picks items from a list without a branch for each.
//!
//! The test of an item often waits for memory. A branch on its outcome would be mispredicted, and a store to a
//! place that depends on it would hold up later loads. Gathering the outcomes as bits lets all the waits overlap.

/// A bit for each of the indexes that are picked, of 64 from the first on.
#[derive(Clone, Copy)]
pub(super) struct Picked {
    pub first: usize,
    pub bits: u64,
}

impl Picked {
    /// Tests the indexes from `first` up to `end`, but at most 64.
    #[inline(always)]
    pub fn among(first: usize, end: usize, mut is_picked: impl FnMut(usize) -> bool) -> Self {
        let mut bits = 0;
        for index in first..end.min(first + 64) {
            bits |= u64::from(is_picked(index)) << (index - first);
        }
        Self { first, bits }
    }

    #[inline(always)]
    pub fn narrowed(self, mut is_picked: impl FnMut(usize) -> bool) -> Self {
        let mut bits = 0;
        for index in self {
            bits |= u64::from(is_picked(index)) << (index - self.first);
        }
        Self { bits, ..self }
    }
}

impl Iterator for Picked {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bit = (self.bits != 0).then(|| self.bits.trailing_zeros())?;
        self.bits &= self.bits - 1;
        Some(self.first + bit as usize)
    }
}
