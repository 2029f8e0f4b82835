//! Edits to many squares at once. Each costs what the tree holds, not what the region covers.

use super::tree::{Plane, Tree};
use super::{Biosphere, Builder};
use crate::life::{Halt, Place, Progress, Region, State, StateBits, Strip, StripSink, Symmetry, World};

/// A quarter turn or a mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    Clockwise,
    Counterclockwise,
    LeftRight,
    TopBottom,
}

impl Turn {
    /// Where `region` lies after it turned about its middle. Four quarter turns bring it back.
    pub fn of_region(self, region: Region) -> Region {
        if matches!(self, Self::LeftRight | Self::TopBottom) {
            return region;
        }
        let (width, height) = (region.right - region.left, region.bottom - region.top);
        let (top, left) = (region.top + height / 2 - width / 2, region.left + width / 2 - height / 2);
        Region { left, top, right: left.saturating_add(height), bottom: top.saturating_add(width) }
    }
}

/// The recipe for a random fill. The same recipe on the same size gives the same critters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Soup {
    pub alive_percent: u8,
    /// The share of those alive that are in state 2.
    pub state_two_percent: u8,
    pub seed: u64,
    /// One that trades rows and columns fills only the square in the middle of the region.
    pub symmetry: Symmetry,
}

impl Soup {
    /// The squares that are alive and those of them that are in state 2, for the 64 from `start` on.
    fn symmetric_bits(self, start: Place, region: Region) -> (u64, u64) {
        let fitted = self.symmetry.fitted(region);
        let places =
            (0..64).map(|bit| (bit, start.offset(0, bit))).filter(|&(_, place)| fitted.contains(place));
        places.fold((0, 0), |(alive, second), (bit, place)| {
            // A square and its images draw the same numbers.
            let first = self.symmetry.images(place, region).min().unwrap_or(place);
            let index = first.row.abs_diff(fitted.top) << 32 ^ first.column.abs_diff(fitted.left);
            let mut random = fastrand::Rng::with_seed(self.seed ^ fastrand::Rng::with_seed(index).u64(..));
            let mut chance = |percent| u64::from(random.u8(..100) < percent) << bit;
            (alive | chance(self.alive_percent), second | chance(self.state_two_percent))
        })
    }
}

impl Biosphere {
    /// Only the critters inside `region`, where they stand.
    pub(crate) fn cropped(&self, region: Region) -> Self {
        self.with_critters(self.tree().masked(region, true))
    }

    pub(crate) fn cleared(&self, region: Region) -> Self {
        self.with_critters(self.tree().masked(region, false))
    }

    /// With the critters of `top` added where they stand, as far as they are in this world and its rule
    /// has them.
    pub(crate) fn overlaid(&self, top: &Self) -> Self {
        self.with_critters(
            self.tree().overlaid(&top.with_rule(self.rule()).tree().masked(self.world().region(), true)),
        )
    }

    /// Emptied wherever `other` has a critter.
    pub(crate) fn without(&self, other: &Self) -> Self {
        self.with_critters(self.tree().without(other.tree()))
    }

    /// Only the critters whose squares are in another state in `other`.
    pub(crate) fn differing_from(&self, other: &Self) -> Self {
        self.with_critters(self.tree().differing_from(other.tree()))
    }

    /// With the critters inside `region` gone, and a regular one on each square there that had none.
    pub(crate) fn inverted(&self, region: Region) -> Self {
        let Some(region) = region.intersection(self.world().region()) else { return self.clone() };
        let born = Tree::solid(region).without(self.unmarked().tree());
        self.with_critters(self.tree().masked(region, false).overlaid(&born))
    }

    /// On the open plane, moved so that the square at `from` lies at `to`.
    pub(crate) fn moved(&self, from: Place, to: Place) -> Result<Self, Halt> {
        self.on_open_plane(self.tree().moved(from, to))
    }

    /// The critters inside `region` on the open plane, turned to lie in [`Turn::of_region`].
    pub(crate) fn turned(&self, region: Region, turn: Turn) -> Result<Self, Halt> {
        let corner = region.top_left();
        let mut tree = self.tree().masked(region, true).moved(corner, Place::default());
        let turned = turn.of_region(region);
        if matches!(turn, Turn::Clockwise | Turn::Counterclockwise) {
            tree = tree.reflected([0, 2, 1, 3], transpose);
            tree.center = Place::new(tree.center.column, tree.center.row);
        }
        // A mirror image sends row or column n to -1 - n, so the far side becomes the anchor.
        let (from, to) = if matches!(turn, Turn::Clockwise | Turn::LeftRight) {
            tree = tree.reflected([1, 0, 3, 2], |plane| plane.map(u64::reverse_bits));
            tree.center.column = -tree.center.column;
            (Place::new(0, -1), Place::new(turned.top, turned.right))
        } else {
            tree = tree.reflected([2, 3, 0, 1], |plane| std::array::from_fn(|row| plane[63 - row]));
            tree.center.row = -tree.center.row;
            (Place::new(-1, 0), Place::new(turned.bottom, turned.left))
        };
        self.on_open_plane(tree.moved(from, to))
    }

    /// With every critter inside `region` put in `state`, which is not the empty one. Marks stay as they are.
    pub(crate) fn with_state(&self, region: Region, state: State) -> Self {
        let changed = self
            .tree()
            .masked(region, true)
            .with_states(|old| if self.rule().critter(old).is_some() { state } else { old });
        self.with_critters(self.tree().overlaid(&changed))
    }

    /// With `region` filled at random. `memory` is the budget in bytes.
    pub(crate) fn filled(
        &self,
        region: Region,
        soup: Soup,
        memory: usize,
        progress: &Progress,
    ) -> Result<Self, Halt> {
        let Some(region) = region.intersection(self.world().region()) else { return Ok(self.clone()) };
        let tiles = u128::from(region.columns().div_ceil(64)) * u128::from(region.rows().div_ceil(64));
        if tiles * 2 * size_of::<Plane>() as u128 > memory as u128 {
            return Err(Halt::Memory);
        }
        let mut random = fastrand::Rng::with_seed(soup.seed);
        let mut builder = Builder::new(memory);
        for row in region.top..=region.bottom {
            progress.check()?;
            progress.report(row.abs_diff(region.top), region.rows());
            for column in (region.left..=region.right).step_by(64) {
                let inside = u64::MAX >> (63 - (region.right - column).min(63));
                let (alive, second) = match soup.symmetry {
                    Symmetry::None => (
                        random_bits(&mut random, soup.alive_percent),
                        random_bits(&mut random, soup.state_two_percent),
                    ),
                    _ => soup.symmetric_bits(Place::new(row, column), region),
                };
                let (occupied, in_state_two) = (alive & inside, alive & inside & second);
                let bits = StateBits::filled(State::ONE, occupied)
                    .overlaid(&StateBits::filled(State::TWO.min(self.rule().last_state()), in_state_two));
                builder.strip(&Strip { start: Place::new(row, column), bits })?;
            }
        }
        Ok(self.cleared(region).overlaid(&builder.finish(World::OPEN, self.rule(), 0)?))
    }

    fn with_critters(&self, tree: Tree) -> Self {
        self.with_tree(tree, self.generation())
    }

    fn on_open_plane(&self, tree: Tree) -> Result<Self, Halt> {
        if tree.bounds().is_some_and(|bounds| !Region::PLANE.encloses(bounds)) {
            return Err(Halt::Outside);
        }
        Ok(Self::new(World::OPEN, self.rule()).with_tree(tree, self.generation()))
    }
}

/// A word whose bits are each set with this chance. Every binary digit of the chance, from the
/// lowest, halves the chance so far and then adds a half or nothing.
fn random_bits(random: &mut fastrand::Rng, percent: u8) -> u64 {
    const DIGITS: u32 = 12;
    if percent >= 100 {
        return u64::MAX;
    }
    let chance = (u32::from(percent) << DIGITS) / 100;
    (0..DIGITS).fold(
        0,
        |bits, digit| if chance >> digit & 1 == 1 { bits | random.u64(..) } else { bits & random.u64(..) },
    )
}

/// Swaps ever smaller off-diagonal blocks.
fn transpose(plane: &Plane) -> Plane {
    let mut plane = *plane;
    let mut low_columns = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        low_columns ^= low_columns << size;
        for row in (0..64).filter(|row| row & size == 0) {
            let differing = (plane[row] >> size ^ plane[row + size]) & low_columns;
            plane[row] ^= differing << size;
            plane[row + size] ^= differing;
        }
    }
    plane
}
