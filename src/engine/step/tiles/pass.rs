//! One generation of a run of slots: the hot loop.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::topology::{EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, TileShape, WEST};
use super::{Links, Slot};
use crate::engine::step::kernel::{
    self, Change, Lanes, OwnedSurroundings, RuleJob, RuleLogic, Surrounded, Surroundings, Workspace,
};
use crate::engine::tree::{BLANK, Plane};

/// Slots are scanned for awake tiles in groups of this many.
pub(super) const GROUP: usize = 64;

/// A streaming pass asks for tiles this many slots before it needs them.
const FETCH_AHEAD: usize = 4;

/// What every thread reads, for all slots.
pub(super) struct PassInput<'a> {
    pub links: &'a [Links],
    pub occupied: &'a [Plane],
    /// `upper_count` planes for each slot.
    pub upper: &'a [Plane],
    pub upper_count: usize,
    /// Set to 1 for the tiles that the next pass must step.
    pub awake_next: &'a [AtomicU8],
    /// Whether most tiles are awake, and too many for the cache.
    pub is_streaming: bool,
    /// Whether the generation that is read is an odd one.
    pub is_odd: bool,
}

/// What one thread writes, for the slots from `first` on.
pub(super) struct Pass<'a> {
    pub input: &'a PassInput<'a>,
    pub first: usize,
    /// Whole groups. The pass clears them.
    pub awake: &'a mut [AtomicU8],
    pub occupied: &'a mut [Plane],
    pub upper: &'a mut [Plane],
    pub unexported: &'a mut [bool],
}

#[derive(Default)]
pub(super) struct PassResult {
    pub stepped: usize,
    /// Tiles that changed at a border where a tile must be added, with a bit for each such way.
    pub growing: Vec<(Slot, u8)>,
}

impl Pass<'_> {
    /// Splits off the slots from `count` on, which is a number of whole groups.
    pub fn split(self, count: usize) -> (Self, Self) {
        let (awake, later_awake) = self.awake.split_at_mut(count);
        let (occupied, later_occupied) = self.occupied.split_at_mut(count);
        let (upper, later_upper) = self.upper.split_at_mut(count * self.input.upper_count);
        let (unexported, later_unexported) = self.unexported.split_at_mut(count);
        let later = Self {
            input: self.input,
            first: self.first + count,
            awake: later_awake,
            occupied: later_occupied,
            upper: later_upper,
            unexported: later_unexported,
        };
        (Self { input: self.input, first: self.first, awake, occupied, upper, unexported }, later)
    }
}

impl RuleJob for Pass<'_> {
    type Output = PassResult;

    #[inline(always)]
    fn run<V: Lanes, L: RuleLogic>(self, logic: &L) -> PassResult {
        let PassInput { links, occupied, awake_next, is_streaming, is_odd, .. } = *self.input;
        let logic = logic.in_generation(is_odd);
        let (mut result, mut workspace) = (PassResult::default(), Workspace::new());
        for (group, flags) in self.awake.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let mut awake = take_flags(flags);
            result.stepped += awake.count_ones() as usize;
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
                let upper = index * logic.upper_count()..(index + 1) * logic.upper_count();
                let change = if tile.shape != TileShape::WHOLE {
                    let next_upper = (L::MAKES_HIGHER_STATES || tile.is_near_higher_states)
                        .then(|| &mut self.upper[upper]);
                    step_cut::<V, L>(logic, self.input, slot, next, next_upper, &mut workspace)
                } else if L::MAKES_HIGHER_STATES || tile.is_near_higher_states {
                    logic.step_states::<V, _>(
                        #[inline(always)]
                        |plane| self.input.plane(plane, logic).surroundings(slot, tile),
                        next,
                        &mut self.upper[upper],
                        &mut workspace,
                    )
                } else {
                    let planes = PlaneOfEachSlot { planes: occupied, stride: 1 };
                    logic.step_plain::<V>(&planes.surroundings(slot, tile), next, &mut workspace)
                };
                if change.anywhere == 0 {
                    continue;
                }
                self.unexported[index] = true;
                let ways = ways_touched(change);
                awake_next[slot].store(1, Relaxed);
                if ways == 0 {
                    continue;
                }
                let woken = ways & tile.linked;
                for way in 0..8 {
                    // Waking itself again is cheaper than a branch that cannot be predicted.
                    let neighbor = tile.neighbors[way] as usize;
                    awake_next[std::hint::select_unpredictable(woken >> way & 1 == 1, neighbor, slot)]
                        .store(1, Relaxed);
                }
                if ways & tile.addable != 0 {
                    result.growing.push((slot as Slot, ways & tile.addable));
                }
            }
        }
        result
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
pub(super) fn change_within(shape: TileShape, differences: &Plane) -> Change {
    let widen = |word: u64| word | word >> (shape.columns - 1) << 63;
    Change {
        anywhere: widen(differences.iter().fold(0, |all, row| all | row)),
        top: widen(differences[0]),
        bottom: widen(differences[usize::from(shape.rows) - 1]),
    }
}

impl<'a> PassInput<'a> {
    /// Plane 0 is the occupied one.
    #[inline(always)]
    fn plane(&self, index: usize, logic: &impl RuleLogic) -> PlaneOfEachSlot<'a> {
        match index.checked_sub(1) {
            None => PlaneOfEachSlot { planes: self.occupied, stride: 1 },
            Some(first) => PlaneOfEachSlot { planes: &self.upper[first..], stride: logic.upper_count() },
        }
    }
}

/// The same plane of every tile: that of slot `n` is at `n * stride`.
#[derive(Clone, Copy)]
struct PlaneOfEachSlot<'a> {
    planes: &'a [Plane],
    stride: usize,
}

impl<'a> PlaneOfEachSlot<'a> {
    #[inline(always)]
    fn surroundings(self, slot: usize, tile: &Links) -> Surroundings<'a> {
        let plane = |way: usize| &self.planes[tile.neighbors[way] as usize * self.stride];
        Surroundings {
            own: &self.planes[slot * self.stride],
            west: plane(WEST),
            east: plane(EAST),
            above: [plane(NORTH_WEST)[63], plane(NORTH)[63], plane(NORTH_EAST)[63]],
            below: [plane(SOUTH_WEST)[0], plane(SOUTH)[0], plane(SOUTH_EAST)[0]],
        }
    }

    /// For a tile at a board's rim: its neighbors are moved up against the part that is on the board.
    #[inline(always)]
    fn cut_surroundings(self, slot: usize, tile: &Links) -> OwnedSurroundings {
        let TileShape { columns, rows, western_columns, northern_rows } = tile.shape;
        let pack = |west: u64, own: u64, east: u64| {
            [west << (64 - western_columns), own | east << (columns - 1) << 1, east]
        };
        let plane = |way: usize| &self.planes[tile.neighbors[way] as usize * self.stride];
        let last = usize::from(northern_rows) - 1;
        let mut packed = OwnedSurroundings {
            planes: [BLANK; 3],
            above: pack(plane(NORTH_WEST)[last], plane(NORTH)[last], plane(NORTH_EAST)[last]),
            below: pack(plane(SOUTH_WEST)[0], plane(SOUTH)[0], plane(SOUTH_EAST)[0]),
        };
        let (west, own, east) = (plane(WEST), &self.planes[slot * self.stride], plane(EAST));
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
}

/// Steps a tile that is not [`TileShape::WHOLE`].
#[inline(always)]
fn step_cut<V: Lanes, L: RuleLogic>(
    logic: &L,
    input: &PassInput<'_>,
    slot: usize,
    next: &mut Plane,
    next_upper: Option<&mut [Plane]>,
    workspace: &mut Workspace,
) -> Change {
    #[inline(always)]
    fn replace(shape: TileShape, plane: &mut Plane, uncut: &Plane, differences: &mut Plane) {
        let on_board = u64::MAX >> (64 - shape.columns);
        for row in 0..64 {
            let word = if row < usize::from(shape.rows) { uncut[row] & on_board } else { 0 };
            differences[row] |= plane[row] ^ word;
            plane[row] = word;
        }
    }
    let tile = &input.links[slot];
    let (mut uncut, mut differences) = (BLANK, BLANK);
    if let Some(next_upper) = next_upper {
        let mut uncut_upper = L::UpperPlanes::zeroed();
        let uncut_upper = &mut uncut_upper.as_mut()[..next_upper.len()];
        logic.step_states::<V, _>(
            #[inline(always)]
            |plane| input.plane(plane, logic).cut_surroundings(slot, tile),
            &mut uncut,
            uncut_upper,
            workspace,
        );
        for (next, uncut) in next_upper.iter_mut().zip(uncut_upper) {
            replace(tile.shape, next, uncut, &mut differences);
        }
    } else {
        let occupied = input.plane(0, logic).cut_surroundings(slot, tile);
        logic.step_plain::<V>(&occupied.surroundings(), &mut uncut, workspace);
    }
    replace(tile.shape, next, &uncut, &mut differences);
    change_within(tile.shape, &differences)
}
