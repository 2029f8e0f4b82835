//! The kernel for History and Super rules.
//!
//! The upper planes hold a square's state less one, so the first of them has the even states, which are not alive.
//! History's states are stepped as bit planes. The squares that involve Super's further states are then put right
//! one by one.

use super::shapes::TwoStateLogic;
use super::square_bytes::{SquareBytes, set_bits};
use super::surroundings::ShiftedPlanes;
use super::{
    Change, Differences, InstructionSet, Lanes, OwnedSurroundings, RuleLogic, Surrounded, Surroundings,
    Workspace,
};
use crate::engine::tree::{BLANK, Plane};
use crate::life::{Direction, Family, History, Marking, NeighborSet, Neighborhood, State};

/// The planes that Super's 26 states take.
const PLANES: usize = 6;

#[derive(Clone)]
pub(super) struct HistoryLogic {
    base: TwoStateLogic,
    rule: History,
    adjacent: NeighborSet,
    upper_count: usize,
}

impl HistoryLogic {
    pub fn new(rule: History, instructions: InstructionSet) -> Self {
        let base = TwoStateLogic::new(rule.base, instructions);
        Self { base, rule, adjacent: rule.adjacent(), upper_count: rule.last_state().plane_count() - 1 }
    }

    /// The squares next to any that is set in `plane`, which is mostly blank.
    #[inline(always)]
    fn next_to(&self, plane: &OwnedSurroundings) -> Plane {
        let words = plane.planes.as_flattened().iter().chain(&plane.above).chain(&plane.below);
        match words.fold(0, |any, word| any | word) {
            0 => BLANK,
            _ => ShiftedPlanes::new().fill(&plane.surroundings()).next_to_any(self.adjacent),
        }
    }

    /// Writes into `next` what the plain rule makes of these `squares`.
    #[inline(never)]
    fn put_right(&self, planes: &[Surroundings<'_>; PLANES], squares: &Plane, next: &mut [Plane; PLANES]) {
        let mut states = SquareBytes::new();
        planes.iter().enumerate().for_each(|(index, plane)| states.add(index, plane));
        for (row, column) in (0..64).flat_map(|row| set_bits(squares[row]).map(move |column| (row, column))) {
            let state_at = |way: Direction| {
                let start = SquareBytes::block_start(
                    row + (way.rows + 1) as usize,
                    column + (way.columns + 1) as usize,
                );
                State(states.bytes()[start])
            };
            let neighborhood = Neighborhood::of(Direction::ALL.map(state_at)).within(self.adjacent);
            let state = self.rule.next(state_at(Direction::HERE), neighborhood);
            for (index, plane) in next.iter_mut().enumerate() {
                plane[row] = plane[row] & !(1 << column) | u64::from(state.is_in_plane(index)) << column;
            }
        }
    }
}

impl RuleLogic for HistoryLogic {
    type UpperPlanes = [Plane; PLANES - 1];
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
        let planes = [plane(0), plane(1), plane(2), plane(3)];
        let [occupied, ones, twos, fours] = [
            planes[0].surroundings(),
            planes[1].surroundings(),
            planes[2].surroundings(),
            planes[3].surroundings(),
        ];
        let (mut alive, mut by_counts) = (OwnedSurroundings::copy_of(&occupied), BLANK);
        alive.remove(&ones);
        self.base.step::<V>(&alive.surroundings(), &mut by_counts, workspace);

        let further = (self.rule.marking == Marking::Super).then(
            #[inline(always)]
            || [plane(4), plane(5)],
        );
        let mut walls = OwnedSurroundings::copy_of(&fours);
        walls.combine(
            &ones,
            #[inline(always)]
            |fours, ones| fours & ones,
        );
        walls.remove(&twos);
        for plane in further.iter().flatten() {
            walls.remove(&plane.surroundings());
        }
        let (by_wall, alive, mut next) = (self.next_to(&walls), &alive.planes[1], [BLANK; PLANES]);
        for row in 0..64 {
            let (wall, at_start) = (walls.planes[1][row], fours.own[row] & alive[row]);
            let lives = by_counts[row] & !(alive[row] & by_wall[row]) & !wall;
            next[0][row] = occupied.own[row] | lives;
            next[1][row] = occupied.own[row] & !lives;
            next[2][row] = twos.own[row] | at_start & !lives;
            next[3][row] = wall | at_start & lives;
        }

        if let Some([eights, sixteens]) = &further {
            let planes = [occupied, ones, twos, fours, eights.surroundings(), sixteens.surroundings()];
            let mut past_wall = OwnedSurroundings::copy_of(&fours);
            past_wall.combine(
                &twos,
                #[inline(always)]
                |fours, twos| fours & twos,
            );
            for plane in &planes[4..] {
                past_wall.combine(
                    plane,
                    #[inline(always)]
                    |own, other| own | other,
                );
            }
            let mut involved = self.next_to(&past_wall);
            for row in 0..64 {
                involved[row] = involved[row] & by_counts[row] & !alive[row] | past_wall.planes[1][row];
            }
            if involved != BLANK {
                self.put_right(&planes, &involved, &mut next);
            }
        }
        let mut differences = Differences::<V>::new();
        differences.replace_all(next_occupied, &next[0]);
        for (plane, with) in next_upper.iter_mut().zip(&next[1..]) {
            differences.replace_all(plane, with);
        }
        differences.finish()
    }
}
