//! One plane of a tile together with the squares around it, which is what a kernel reads.

use crate::engine::tree::{BLANK, Plane};

#[derive(Clone, Copy)]
pub(in crate::engine::step) struct Surroundings<'a> {
    pub own: &'a Plane,
    pub west: &'a Plane,
    pub east: &'a Plane,
    /// The row above the tile: its western, own and eastern word.
    pub above: [u64; 3],
    pub below: [u64; 3],
}

impl<'a> Surroundings<'a> {
    /// A tile with nothing around it.
    #[inline(always)]
    pub const fn alone(own: &'a Plane) -> Self {
        Self { own, west: &BLANK, east: &BLANK, above: [0; 3], below: [0; 3] }
    }
}

/// [`Surroundings`] that had to be worked out, and so hold their own planes.
pub(in crate::engine::step) struct OwnedSurroundings {
    /// Western, own and eastern.
    pub planes: [Plane; 3],
    pub above: [u64; 3],
    pub below: [u64; 3],
}

impl OwnedSurroundings {
    #[inline(always)]
    pub fn copy_of(other: &Surroundings<'_>) -> Self {
        Self { planes: [*other.west, *other.own, *other.east], above: other.above, below: other.below }
    }

    /// Clears every square that is set in `other`.
    #[inline(always)]
    pub fn remove(&mut self, other: &Surroundings<'_>) {
        #[inline(always)]
        fn remove<const N: usize>(words: &mut [u64; N], others: &[u64; N]) {
            for index in 0..N {
                words[index] &= !others[index];
            }
        }
        let [west, own, east] = &mut self.planes;
        remove(west, other.west);
        remove(own, other.own);
        remove(east, other.east);
        remove(&mut self.above, &other.above);
        remove(&mut self.below, &other.below);
    }
}

/// Either kind of surroundings.
pub(in crate::engine::step) trait Surrounded {
    fn surroundings(&self) -> Surroundings<'_>;
}

impl Surrounded for Surroundings<'_> {
    #[inline(always)]
    fn surroundings(&self) -> Surroundings<'_> {
        *self
    }
}

impl Surrounded for OwnedSurroundings {
    #[inline(always)]
    fn surroundings(&self) -> Surroundings<'_> {
        let [west, own, east] = &self.planes;
        Surroundings { own, west, east, above: self.above, below: self.below }
    }
}
