//! One generation of a run of slots: the hot loop.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::layout::{EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, Shape, WEST};
use super::{Links, Slot};
use crate::engine::step::kernel::{self, BLANK, Change, Job, Lanes, Law, Ledger, Life, Surroundings, Table};
use crate::engine::tree::Plane;

/// Slots are scanned for awake tiles in groups of this many.
pub(super) const GROUP: usize = 64;

/// A streaming pass asks for tiles this many slots before it needs them.
const FETCH_AHEAD: usize = 4;

/// What every thread reads, for all slots.
pub(super) struct Present<'a> {
    pub table: &'a Table,
    pub links: &'a [Links],
    pub occupied: &'a [Plane],
    /// Empty if no critter is fertile.
    pub fertile: &'a [Plane],
    /// Set to 1 for the tiles that the next pass must step.
    pub alarms: &'a [AtomicU8],
    /// Whether most tiles are awake, and too many for the cache.
    pub is_streaming: bool,
}

/// What one thread writes, for the slots from `first` on.
pub(super) struct Pass<'a> {
    pub present: &'a Present<'a>,
    pub first: usize,
    /// Whole groups. The pass clears them.
    pub awake: &'a mut [AtomicU8],
    pub occupied: &'a mut [Plane],
    pub fertile: &'a mut [Plane],
    pub unexported: &'a mut [bool],
}

#[derive(Default)]
pub(super) struct Outcome {
    pub stepped: usize,
    /// Tiles that changed next to a missing neighbor, with a bit for each such way.
    pub pushing: Vec<(Slot, u8)>,
}

impl Pass<'_> {
    /// Splits off the slots from `count` on, which is a number of whole groups.
    pub fn split(self, count: usize) -> (Self, Self) {
        let (awake, later_awake) = self.awake.split_at_mut(count);
        let (occupied, later_occupied) = self.occupied.split_at_mut(count);
        let (fertile, later_fertile) = self.fertile.split_at_mut(count.min(self.fertile.len()));
        let (unexported, later_unexported) = self.unexported.split_at_mut(count);
        let later = Self {
            present: self.present,
            first: self.first + count,
            awake: later_awake,
            occupied: later_occupied,
            fertile: later_fertile,
            unexported: later_unexported,
        };
        (Self { present: self.present, first: self.first, awake, occupied, fertile, unexported }, later)
    }

    #[inline(always)]
    fn step_all<V: Lanes>(self, law: &impl Law) -> Outcome {
        let Present { table, links, occupied, fertile, alarms, is_streaming } = *self.present;
        let (mut outcome, mut ledger) = (Outcome::default(), Ledger::new());
        for (group, flags) in self.awake.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let mut awake = take_flags(flags);
            outcome.stepped += awake.count_ones() as usize;
            while awake != 0 {
                let index = group * GROUP + awake.trailing_zeros() as usize;
                awake &= awake - 1;
                let slot = self.first + index;
                let tile = &links[slot];
                if is_streaming {
                    fetch(occupied.get(slot + FETCH_AHEAD));
                    fetch(self.occupied.get(index + FETCH_AHEAD));
                }
                let next = &mut self.occupied[index];
                let change = if tile.shape != Shape::WHOLE {
                    let next_fertile = tile.near_fertile.then(|| &mut self.fertile[index]);
                    step_cut::<V>(law, self.present, slot, next, next_fertile, &mut ledger)
                } else if tile.near_fertile {
                    let planes = [&surroundings(occupied, slot, tile), &surroundings(fertile, slot, tile)];
                    kernel::step_fertile::<V>(table, planes, [next, &mut self.fertile[index]])
                } else {
                    kernel::step::<V>(law, &surroundings(occupied, slot, tile), next, &mut ledger)
                };
                if change.anywhere == 0 {
                    continue;
                }
                self.unexported[index] = true;
                let ways = ways_touched(change);
                alarms[slot].store(1, Relaxed);
                if ways == 0 {
                    continue;
                }
                let woken = ways & !tile.absent;
                for way in 0..8 {
                    // Waking itself again is cheaper than a branch that cannot be predicted.
                    let neighbor = tile.neighbors[way] as usize;
                    alarms[std::hint::select_unpredictable(woken >> way & 1 == 1, neighbor, slot)]
                        .store(1, Relaxed);
                }
                if ways & tile.missing != 0 {
                    outcome.pushing.push((slot as Slot, ways & tile.missing));
                }
            }
        }
        outcome
    }
}

impl Job for Pass<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Outcome {
        let table = self.present.table;
        if table.is_life { self.step_all::<V>(&Life) } else { self.step_all::<V>(table) }
    }
}

#[inline(always)]
fn fetch(plane: Option<&Plane>) {
    if let Some(plane) = plane {
        plane.iter().step_by(8).for_each(kernel::prefetch);
    }
}

/// Clears a group of flags, each 0 or 1, and returns them as bits.
#[inline(always)]
fn take_flags(flags: &mut [AtomicU8; GROUP]) -> u64 {
    let mut bytes = [0; GROUP];
    for (byte, flag) in bytes.iter_mut().zip(flags.iter_mut()) {
        *byte = *flag.get_mut();
    }
    if bytes == [0; GROUP] {
        return 0;
    }
    *flags = [const { AtomicU8::new(0) }; GROUP];
    let mut bits = 0;
    for (index, &eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
        bits |= (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index);
    }
    bits
}

/// A bit for each neighbor that can see the change.
#[inline(always)]
pub(super) fn ways_touched(Change { anywhere, top, bottom }: Change) -> u8 {
    ((top & 1) << NORTH_WEST
        | u64::from(top != 0) << NORTH
        | (top >> 63) << NORTH_EAST
        | (anywhere & 1) << WEST
        | (anywhere >> 63) << EAST
        | (bottom & 1) << SOUTH_WEST
        | u64::from(bottom != 0) << SOUTH
        | (bottom >> 63) << SOUTH_EAST) as u8
}

/// Describes the `differences` of a tile as if it were whole: its last column counts as bit 63.
#[inline(always)]
pub(super) fn change_within(shape: Shape, differences: &Plane) -> Change {
    let widen = |word: u64| word | word >> (shape.columns - 1) << 63;
    Change {
        anywhere: widen(differences.iter().fold(0, |all, row| all | row)),
        top: widen(differences[0]),
        bottom: widen(differences[usize::from(shape.rows) - 1]),
    }
}

#[inline(always)]
fn surroundings<'a>(planes: &'a [Plane], slot: usize, tile: &Links) -> Surroundings<'a> {
    let plane = |way: usize| &planes[tile.neighbors[way] as usize];
    Surroundings {
        own: &planes[slot],
        west: plane(WEST),
        east: plane(EAST),
        above: [plane(NORTH_WEST)[63], plane(NORTH)[63], plane(NORTH_EAST)[63]],
        below: [plane(SOUTH_WEST)[0], plane(SOUTH)[0], plane(SOUTH_EAST)[0]],
    }
}

/// A tile at a board's rim, with its neighbors moved up against the part that is on the board.
struct Packed {
    /// Western, own and eastern.
    planes: [Plane; 3],
    above: [u64; 3],
    below: [u64; 3],
}

impl Packed {
    #[inline(always)]
    fn new(planes: &[Plane], slot: usize, tile: &Links) -> Self {
        let Shape { columns, rows, western_columns, northern_rows } = tile.shape;
        let pack = |west: u64, own: u64, east: u64| {
            [west << (64 - western_columns), own | east << (columns - 1) << 1, east]
        };
        let plane = |way: usize| &planes[tile.neighbors[way] as usize];
        let last = usize::from(northern_rows) - 1;
        let mut packed = Self {
            planes: [BLANK; 3],
            above: pack(plane(NORTH_WEST)[last], plane(NORTH)[last], plane(NORTH_EAST)[last]),
            below: pack(plane(SOUTH_WEST)[0], plane(SOUTH)[0], plane(SOUTH_EAST)[0]),
        };
        let (west, own, east) = (plane(WEST), &planes[slot], plane(EAST));
        for row in 0..64 {
            [packed.planes[0][row], packed.planes[1][row], packed.planes[2][row]] =
                pack(west[row], own[row], east[row]);
        }
        if rows < 64 {
            for (plane, word) in packed.planes.iter_mut().zip(packed.below) {
                plane[usize::from(rows)] = word;
            }
        }
        packed
    }

    #[inline(always)]
    fn surroundings(&self) -> Surroundings<'_> {
        let [west, own, east] = &self.planes;
        Surroundings { own, west, east, above: self.above, below: self.below }
    }
}

/// Steps a tile that is not [`Shape::WHOLE`].
#[inline(always)]
fn step_cut<V: Lanes>(
    law: &impl Law,
    present: &Present<'_>,
    slot: usize,
    next: &mut Plane,
    next_fertile: Option<&mut Plane>,
    ledger: &mut Ledger,
) -> Change {
    #[inline(always)]
    fn replace(shape: Shape, plane: &mut Plane, uncut: &Plane, differences: &mut Plane) {
        let on_board = u64::MAX >> (64 - shape.columns);
        for row in 0..64 {
            let word = if row < usize::from(shape.rows) { uncut[row] & on_board } else { 0 };
            differences[row] |= plane[row] ^ word;
            plane[row] = word;
        }
    }
    let tile = &present.links[slot];
    let occupied = Packed::new(present.occupied, slot, tile);
    let (mut uncut, mut differences) = (BLANK, BLANK);
    if let Some(next_fertile) = next_fertile {
        let (fertile, mut uncut_fertile) = (Packed::new(present.fertile, slot, tile), BLANK);
        let planes = [&occupied.surroundings(), &fertile.surroundings()];
        kernel::step_fertile::<V>(present.table, planes, [&mut uncut, &mut uncut_fertile]);
        replace(tile.shape, next_fertile, &uncut_fertile, &mut differences);
    } else {
        kernel::step::<V>(law, &occupied.surroundings(), &mut uncut, ledger);
    }
    replace(tile.shape, next, &uncut, &mut differences);
    change_within(tile.shape, &differences)
}
