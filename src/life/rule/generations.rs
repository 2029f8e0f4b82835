//! Generations rules, such as Brian's Brain: Life-like rules under which dying takes time.
//!
//! State 1 is a live critter, and only those count as neighbors. One that does not survive passes through
//! each higher state in turn, a generation each. Nothing is born on its square until that is empty again.

use std::fmt;

use super::{Family, LifeLike, NeighborCounts, StateColor, StateStyle};
use crate::life::{Critter, Decision, Direction, Fate, Neighborhood, State, counted};

/// Counts for birth and survival, and at least one stage of dying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Generations {
    counts: LifeLike,
    last_state: State,
}

impl Generations {
    /// `last_state` must be a higher state.
    pub(super) const fn new(counts: LifeLike, last_state: State) -> Self {
        Self { counts, last_state }
    }

    /// Reads `345/2/4` (survival first), `b2/s345/c4`, `b2/s345/4`, `b2s345g4` or `g4b2s345`, as the counts
    /// and the last state. The text is in small letters, without spaces.
    pub(super) fn parse(text: &str) -> Option<(LifeLike, State)> {
        let is_digit = |character: char| character.is_ascii_digit();
        let (counts, states) = if let Some(rest) = text.strip_prefix(['g', 'c']) {
            let counts = rest.trim_start_matches(is_digit);
            (counts.strip_prefix('/').unwrap_or(counts), &rest[..rest.len() - counts.len()])
        } else {
            let before = text.trim_end_matches(is_digit);
            let counts = ["/c", "/g", "c", "g", "/"].iter().find_map(|mark| before.strip_suffix(mark))?;
            (counts, &text[before.len()..])
        };
        let last_state =
            states.parse::<u16>().ok()?.checked_sub(1)?.try_into().ok().filter(|&last| last > 0)?;
        Some((LifeLike::parse(counts)?, State(last_state)))
    }

    pub const fn counts(self) -> LifeLike {
        self.counts
    }

    fn stage_count(self) -> u8 {
        self.last_state.0 - 1
    }
}

impl Family for Generations {
    fn last_state(&self) -> State {
        self.last_state
    }

    fn neighbors(&self) -> &'static [Direction] {
        &Direction::ALL
    }

    fn decide(&self, state: State, neighborhood: Neighborhood) -> Decision {
        if state > State::ONE {
            let next = if state < self.last_state { State(state.0 + 1) } else { State::EMPTY };
            return Decision { next, fate: Fate::Fades, count: None, is_weighted: false };
        }
        let live = NeighborCounts { regular: neighborhood.count(State::ONE), ..NeighborCounts::default() };
        let decision = self.counts.decide_by_counts(state, live);
        Decision { next: if decision.fate.is_death() { State::TWO } else { decision.next }, ..decision }
    }

    fn cause(&self, state: State, neighborhood: Neighborhood) -> String {
        match state {
            State::EMPTY | State::ONE => counted(neighborhood.count(State::ONE), "live neighbor"),
            _ => format!("dying, stage {} of {}", state.0 - 1, self.stage_count()),
        }
    }

    fn style(&self, state: State) -> StateStyle {
        let stage = state.0.saturating_sub(1);
        let name = match (stage, self.stage_count()) {
            (0, _) => {
                let symbol = Critter::Regular.appearance();
                return StateStyle { name: "live".to_owned(), symbol, color: StateColor::Blue };
            }
            (_, 1) => "dying".to_owned(),
            _ => format!("dying, stage {stage}"),
        };
        let share = f32::from(stage - 1) / f32::from((self.stage_count() - 1).max(1));
        StateStyle { name, symbol: '~', color: StateColor::Fading(share) }
    }

    fn higher_states_name(&self) -> &'static str {
        "dying"
    }

    fn higher_states_effect(&self) -> &'static str {
        "The dying are not counted, and block births."
    }

    fn counted_as(&self, state: State) -> State {
        if state == State::ONE { state } else { State::EMPTY }
    }

    fn only_counts_neighbors(&self) -> bool {
        true
    }
}

/// Survival, birth and the number of states, which is the form that every version of Golly reads.
impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [birth, survival] = self.counts.digits();
        f.pad(&format!("{survival}/{birth}/{}", self.last_state.index() + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Forecast, Place};

    #[test]
    fn only_live_neighbors_count_and_dying_takes_its_stages() {
        let cases = [
            (0, 2, 3, 1, "2 live neighbors, so a critter is born"),
            (0, 1, 1, 0, "1 live neighbor, so the square stays empty"),
            (1, 3, 5, 1, "3 live neighbors, so the critter survives"),
            (1, 2, 1, 2, "2 live neighbors, so the critter starts dying of loneliness"),
            (2, 2, 0, 3, "dying, stage 1 of 2, so it goes on to the next stage"),
            (3, 2, 0, 0, "dying, stage 2 of 2, so the square will be empty"),
        ];
        for (state, live, dying, next, reason) in cases {
            let neighborhood = Neighborhood::with_counts(live, dying);
            let forecast =
                Forecast::new(Place::default(), State(state), neighborhood, "345/2/4".parse().unwrap());
            assert_eq!((forecast.next(), forecast.reason().as_str()), (State(next), reason));
        }
    }
}
