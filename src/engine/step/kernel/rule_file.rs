//! The kernel for rule files, which looks each square up in the rule's decision tree.

use super::square_bytes::{SquareBytes, set_bits};
use super::surroundings::ShiftedPlanes;
use super::{Change, Differences, Lanes, RuleLogic, Surrounded, Surroundings, Workspace};
use crate::engine::tree::{BLANK, Plane};
use crate::life::{DecisionTree, Family, MAX_PLANES, NeighborSet, RuleFile, State, StateBits};

/// Finds the next states of squares that are stored a byte each.
#[derive(Clone, Copy)]
pub(in crate::engine::step) struct StateLookup {
    file: &'static RuleFile,
    tree: Option<&'static DecisionTree>,
}

impl StateLookup {
    pub fn new(file: &'static RuleFile) -> Self {
        Self { file, tree: file.decision_tree() }
    }

    /// Fills `next` with the next states of a row of squares. `rows` starts at the square north-west of the first
    /// of them, and has `WIDTH` bytes for each row.
    #[inline(always)]
    pub fn step_row<const WIDTH: usize>(self, rows: &[u8], next: &mut [u8]) {
        let rows = &rows[..2 * WIDTH + next.len() + 2];
        match self.tree.map(|tree| (tree, tree.inputs)) {
            // With the inputs known here, each is a load from a fixed place.
            Some((tree, [4, 1, 2, 5, 8, 7, 6, 3, 0])) => {
                walk::<WIDTH>(tree, &[4, 1, 2, 5, 8, 7, 6, 3, 0], rows, next)
            }
            Some((tree, [0, 2, 6, 8, 1, 3, 5, 7, 4])) => {
                walk::<WIDTH>(tree, &[0, 2, 6, 8, 1, 3, 5, 7, 4], rows, next)
            }
            Some((tree, [4, 1, 5, 7, 3])) => walk::<WIDTH>(tree, &[4, 1, 5, 7, 3], rows, next),
            Some((tree, [1, 3, 5, 7, 4])) => walk::<WIDTH>(tree, &[1, 3, 5, 7, 4], rows, next),
            Some((tree, inputs)) => walk::<WIDTH>(tree, inputs, rows, next),
            None => {
                for (column, next) in next.iter_mut().enumerate() {
                    let block =
                        std::array::from_fn(|index| State(rows[index / 3 * WIDTH + index % 3 + column]));
                    *next = self.file.look_up(&block).0.0;
                }
            }
        }
    }
}

#[inline(always)]
fn walk<const WIDTH: usize>(tree: &DecisionTree, inputs: &[usize], rows: &[u8], next: &mut [u8]) {
    let (entries, root) = (&tree.entries[..], tree.root);
    for (column, next) in next.iter_mut().enumerate() {
        let mut node = root;
        for input in inputs {
            node = entries[node as usize + usize::from(rows[input / 3 * WIDTH + input % 3 + column])];
        }
        *next = node as u8;
    }
}

#[derive(Clone)]
pub(super) struct RuleFileLogic {
    lookup: StateLookup,
    adjacent: NeighborSet,
    upper_count: usize,
}

impl RuleFileLogic {
    pub fn new(file: &'static RuleFile) -> Self {
        Self {
            lookup: StateLookup::new(file),
            adjacent: file.adjacent(),
            upper_count: file.last_state().plane_count() - 1,
        }
    }

    /// Only groups of eight squares that are `in_reach` of a critter are looked up. The others stay empty.
    #[inline(never)]
    fn step_squares(&self, states: &SquareBytes, in_reach: &Plane, next: &mut [Plane]) {
        for row in (0..64).filter(|&row| in_reach[row] != 0) {
            let mut numbers = [0; 64];
            let groups = in_reach[row].to_le_bytes().map(|group| u8::from(group != 0));
            for column in set_bits(u64::from_le_bytes(groups)) {
                let rows = &states.bytes()[SquareBytes::block_start(row, column)..];
                self.lookup.step_row::<{ SquareBytes::WIDTH }>(rows, &mut numbers[column..][..8]);
            }
            next.iter_mut()
                .zip(StateBits::from_numbers(&numbers).0)
                .for_each(|(plane, word)| plane[row] = word);
        }
    }
}

impl RuleLogic for RuleFileLogic {
    type UpperPlanes = [Plane; MAX_PLANES - 1];
    const MAKES_HIGHER_STATES: bool = true;

    #[inline(always)]
    fn upper_count(&self) -> usize {
        self.upper_count
    }

    #[inline(always)]
    fn step_plain<V: Lanes>(
        &self,
        tile: &Surroundings<'_>,
        next: &mut Plane,
        workspace: &mut Workspace,
    ) -> Change {
        self.step_states::<V, _>(|_| *tile, next, &mut [], workspace)
    }

    #[inline(always)]
    fn step_states<V: Lanes, P: Surrounded>(
        &self,
        plane: impl Fn(usize) -> P,
        next_occupied: &mut Plane,
        next_upper: &mut [Plane],
        _: &mut Workspace,
    ) -> Change {
        let (occupied, mut states) = (plane(0), SquareBytes::new());
        let occupied = occupied.surroundings();
        let mut in_reach = ShiftedPlanes::new().fill(&occupied).next_to_any(self.adjacent);
        in_reach.iter_mut().zip(occupied.own).for_each(|(in_reach, own)| *in_reach |= own);
        for index in 0..=next_upper.len() {
            states.add(index, &plane(index).surroundings());
        }
        let (mut next, mut differences) = ([BLANK; MAX_PLANES], Differences::<V>::new());
        self.step_squares(&states, &in_reach, &mut next[..=next_upper.len()]);
        differences.replace_all(next_occupied, &next[0]);
        for (plane, with) in next_upper.iter_mut().zip(&next[1..]) {
            differences.replace_all(plane, with);
        }
        differences.finish()
    }
}
