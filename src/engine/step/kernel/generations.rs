//! The kernel for Generations rules.
//!
//! The upper planes hold a square's state less one, which here is its stage of dying: 0 for a live critter.
//! The live critters are stepped as under the rule of two states, and a bit-parallel counter moves the others on.

use super::shapes::TwoStateLogic;
use super::{
    Change, Differences, InstructionSet, Lanes, OwnedSurroundings, RuleLogic, Surrounded, Surroundings,
    Workspace,
};
use crate::engine::tree::{BLANK, Plane};
use crate::life::{Generations, MAX_PLANES, State};

#[derive(Clone)]
pub(super) struct GenerationsLogic {
    base: TwoStateLogic,
    last_state: State,
}

impl GenerationsLogic {
    pub fn new(rule: Generations, instructions: InstructionSet) -> Self {
        Self { base: TwoStateLogic::new(rule.base, instructions), last_state: rule.last_state }
    }
}

impl RuleLogic for GenerationsLogic {
    type UpperPlanes = [Plane; MAX_PLANES - 1];

    const MAKES_HIGHER_STATES: bool = true;

    #[inline(always)]
    fn upper_count(&self) -> usize {
        self.last_state.plane_count() - 1
    }

    #[inline(always)]
    fn step_plain<V: Lanes>(
        &self,
        tile: &Surroundings<'_>,
        next: &mut Plane,
        workspace: &mut Workspace,
    ) -> Change {
        self.base.step::<V>(tile, next, workspace)
    }

    #[inline(always)]
    fn step_states<V: Lanes, P: Surrounded>(
        &self,
        plane: impl Fn(usize) -> P,
        next_occupied: &mut Plane,
        next_upper: &mut [Plane],
        workspace: &mut Workspace,
    ) -> Change {
        let mut live = OwnedSurroundings::copy_of(&plane(0).surroundings());
        let occupied = *live.surroundings().own;
        let mut in_last_state = occupied;
        for index in 1..=self.upper_count() {
            let stage_bit = plane(index);
            let stage_bit = stage_bit.surroundings();
            live.remove(&stage_bit);
            let inversion = if self.last_state.is_in_plane(index) { 0 } else { u64::MAX };
            for (matching, word) in in_last_state.iter_mut().zip(stage_bit.own) {
                *matching &= word ^ inversion;
            }
        }
        let (live, mut next_live) = (live.surroundings(), BLANK);
        self.base.step::<V>(&live, &mut next_live, workspace);

        // Every critter but those that survive goes on a stage, so one is carried into the lowest bit.
        let (mut carries, mut differences) = (BLANK, Differences::new());
        for vector in 0..64 / V::ROWS {
            let row = vector * V::ROWS;
            let (occupied, next_live) = (V::load(&occupied[row..]), V::load(&next_live[row..]));
            occupied.without(next_live & V::load(&live.own[row..])).store(&mut carries[row..]);
            let staying = occupied.without(V::load(&in_last_state[row..]));
            differences.replace(next_occupied, row, staying | next_live.without(occupied));
        }
        for (index, next) in next_upper.iter_mut().enumerate() {
            let stage_bit = plane(index + 1);
            let stage_bit = stage_bit.surroundings().own;
            for vector in 0..64 / V::ROWS {
                let row = vector * V::ROWS;
                let (bit, carry) = (V::load(&stage_bit[row..]), V::load(&carries[row..]));
                differences.replace(next, row, (bit ^ carry).without(V::load(&in_last_state[row..])));
                (bit & carry).store(&mut carries[row..]);
            }
        }
        differences.finish()
    }
}
