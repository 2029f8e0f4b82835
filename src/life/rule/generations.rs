//! Generations rules, such as Brian's Brain: rules of two states to which stages of dying are added.
//!
//! State 1 is a live critter, and only those count as neighbors. One that does not survive passes through
//! each higher state in turn, a generation each. Nothing is born on its square until that is empty again.

use std::fmt;

use super::interned::Interned;
use super::map::Setting;
use super::{Family, HigherStates, Notation, ShapeRule, StateStyle};
use crate::life::{Decision, Fate, NeighborSet, Neighborhood, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Generations {
    /// It has no B0.
    pub base: Interned<ShapeRule>,
    /// A higher state.
    pub last_state: State,
}

/// The decision for a square in `state`, where `of_two_states` is what it would be without stages of dying.
pub(super) fn decide(state: State, last_state: State, of_two_states: impl FnOnce() -> Decision) -> Decision {
    let later = if state < last_state { State(state.0 + 1) } else { State::EMPTY };
    if state > State::ONE {
        return Decision::new(later, Fate::Fades, None);
    }
    let decision = of_two_states();
    Decision { next: if decision.fate.is_death() { later } else { decision.next }, ..decision }
}

/// The cause of a dying critter's next state.
pub(super) fn dying_cause(state: State, last_state: State) -> Option<String> {
    (state > State::ONE).then(|| format!("dying, stage {} of {}", state.0 - 1, last_state.0 - 1))
}

fn live(neighborhood: Neighborhood) -> NeighborSet {
    neighborhood.those(|state| state == State::ONE)
}

impl Family for Generations {
    fn last_state(&self) -> State {
        self.last_state
    }

    fn higher_states(&self) -> HigherStates {
        HigherStates::Dying
    }

    fn adjacent(&self) -> NeighborSet {
        self.base.adjacent()
    }

    fn decide(&self, state: State, neighborhood: Neighborhood) -> Decision {
        decide(state, self.last_state, || self.base.decide_by_shape(!state.is_empty(), live(neighborhood)))
    }

    fn cause(&self, state: State, neighborhood: Neighborhood) -> String {
        dying_cause(state, self.last_state).unwrap_or_else(|| {
            self.base.cause_by_shape(!state.is_empty(), live(neighborhood), Setting::Beneath)
        })
    }

    fn style(&self, state: State) -> StateStyle {
        StateStyle::live_or_dying(state, self.last_state.0 - 1)
    }

    fn only_counts_neighbors(&self) -> bool {
        self.base.life_like().is_some() && self.base.notation() == Notation::Counts
    }

    fn is_isotropic(&self) -> bool {
        self.base.is_isotropic()
    }
}

/// Survival, birth and the number of states, which is the form that every version of Golly reads.
impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.last_state.index() + 1;
        if self.base.notation() != Notation::Counts {
            return f.pad(&format!("{}/{states}", self.base.spelled(Setting::Beneath)));
        }
        let [birth, survival, suffix] = self.base.terms();
        f.pad(&format!("{survival}/{birth}/{states}{suffix}"))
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
