//! History and Super rules: a rule of two states, with further states that record and mark.
//!
//! The odd states are critters and the even ones are not. Only the wall, which kills the critters next to it,
//! makes a pattern behave differently than under the plain rule. Super has all of History's states, and more.

use std::fmt;

use super::interned::Interned;
use super::map::Setting;
use super::{Family, HigherStates, LifeLike, Notation, OwnColor, ShapeRule, StateColor, StateStyle};
use crate::life::{Critter, Decision, Fate, NeighborSet, Neighborhood, State};

/// Which set of further states a rule has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marking {
    History,
    Super,
}

impl Marking {
    pub const fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct History {
    pub base: Interned<ShapeRule>,
    pub marking: Marking,
}

/// The name, the symbol and the color of each state from 2.
const STYLES: [(&str, char, u32); 24] = [
    ("trail", ' ', 0x3d8fe0),
    ("live on a mark", '*', 0xe69f00),
    ("mark", '·', 0xe8402a),
    ("live at the start", 's', 0x009e73),
    ("wall", '#', 0x808080),
    ("live on a trail stop", '*', 0xe0409a),
    ("trail stop", '×', 0xa040e0),
    ("live with trail 2", '2', 0x7a5cf0),
    ("trail 2", ' ', 0x7a5cf0),
    ("live with trail 3", '3', 0x00b0a8),
    ("trail 3", ' ', 0x00b0a8),
    ("trailless 1", 'a', 0xb0b8c4),
    ("vanishing label", '-', 0xff6347),
    ("trailless 2", 'b', 0xfa8072),
    ("removable label", '+', 0xd05060),
    ("trailless 3", 'c', 0xd55e00),
    ("cycling label 1", '1', 0xd8a020),
    ("trailless 4", 'd', 0x00c8e8),
    ("cycling label 2", '2', 0x909090),
    ("trailless 5", 'e', 0x9acd32),
    ("cycling label 3", '3', 0xff70a0),
    ("trailless 6", 'f', 0x20c040),
    ("hidden label", ' ', 0x707070),
    ("trailless 7", 'g', 0xd01070),
];

const fn is_alive(state: State) -> bool {
    state.0 % 2 == 1
}

impl History {
    pub const WALL: State = State(6);

    /// The state of History that says most nearly what one of Super does.
    pub(super) const fn without_super(state: State) -> State {
        State(match state.0 {
            kept @ ..=6 => kept,
            7 => 3,
            8 => 4,
            10 | 12 => 2,
            other => other % 2,
        })
    }

    /// What a square becomes.
    pub fn next(&self, state: State, neighborhood: Neighborhood) -> State {
        let has = |wanted: u8| neighborhood.adjacent.contains(&State(wanted));
        let (live, by_wall) = (neighborhood.those(is_alive), has(Self::WALL.0));
        let lives = self.base.is_alive_next(is_alive(state), live) && !(by_wall && is_alive(state));
        State(match state.0 {
            6 => 6,
            7 | 8 | 13.. if by_wall => 0,
            own if lives && is_alive(state) => own,
            4 if lives => 3,
            8 if lives => 7,
            _ if lives => newborn(neighborhood),
            5 => 4,
            own @ (1 | 3 | 7 | 9 | 11) => own + 1,
            16 if live.0 != 0 || has(14) => 14,
            18 if has(22) => 22,
            20 if has(18) => 18,
            22 if has(20) => 20,
            24 if live.0 != 0 || has(14) || has(18) => 18,
            own if own == 14 || is_alive(state) => 0,
            own => own,
        })
    }

    fn is_decided_by_wall(state: State, neighborhood: Neighborhood) -> bool {
        let is_killed = is_alive(state) || matches!(state.0, 8 | 13..);
        state == Self::WALL || is_killed && neighborhood.adjacent.contains(&Self::WALL)
    }
}

/// The state that a newborn inherits. Parents that disagree give state 1, or 13 if none of them leaves a trail.
fn newborn(neighborhood: Neighborhood) -> u8 {
    let parents = neighborhood.adjacent.into_iter().filter(|&state| is_alive(state));
    let kinds = parents.fold(0u32, |kinds, state| kinds | 1 << state.0);
    match (kinds.count_ones(), kinds.trailing_zeros() as u8, kinds.checked_ilog2().unwrap_or(0) as u8) {
        (1, _, only @ 9..) | (2, 3, only @ 13..) | (2, 7, only @ (9 | 11)) => only,
        (1.., ..) if kinds & !(1 << 7) & ((1 << 13) - 1) == 0 => 13,
        _ => 1,
    }
}

impl Family for History {
    fn last_state(&self) -> State {
        match self.marking {
            Marking::History => Self::WALL,
            Marking::Super => State(STYLES.len() as u8 + 1),
        }
    }

    fn higher_states(&self) -> HigherStates {
        HigherStates::Marks
    }

    fn adjacent(&self) -> NeighborSet {
        self.base.adjacent()
    }

    fn decide(&self, state: State, neighborhood: Neighborhood) -> Decision {
        let next = self.next(state, neighborhood);
        if Self::is_decided_by_wall(state, neighborhood) {
            return Decision::new(
                next,
                if is_alive(state) { Fate::Unsuited } else { Fate::StaysEmpty },
                None,
            );
        }
        Decision { next, ..self.base.decide_by_shape(is_alive(state), neighborhood.those(is_alive)) }
    }

    fn cause(&self, state: State, neighborhood: Neighborhood) -> String {
        match state {
            Self::WALL => "a wall never changes".to_owned(),
            _ if Self::is_decided_by_wall(state, neighborhood) => "a wall is next to it".to_owned(),
            _ => self.base.cause_by_shape(is_alive(state), neighborhood.those(is_alive), Setting::Beneath),
        }
    }

    fn outcome(&self, state: State, Decision { next, fate, .. }: Decision) -> Option<String> {
        let [name, next_name] = [state, next].map(|state| self.style(state).name);
        Some(match fate {
            Fate::Born if next != State::ONE => format!("a critter is born ({next_name})"),
            Fate::Born | Fate::Survives => return None,
            Fate::StaysEmpty if state.is_empty() => return None,
            Fate::StaysEmpty if next == state => format!("nothing is born on the {name}"),
            Fate::StaysEmpty if next.is_empty() => format!("the {name} goes"),
            Fate::StaysEmpty => format!("nothing is born, and the {name} turns into a {next_name}"),
            death if next.is_empty() => format!("the critter {}", death.label()),
            death => format!("the critter {} and leaves a {next_name}", death.label()),
        })
    }

    fn style(&self, state: State) -> StateStyle {
        let Some(&(name, symbol, color)) = STYLES.get(state.index().wrapping_sub(2)) else {
            return StateStyle::live_or_dying(State::ONE, 0);
        };
        let [_, rgb @ ..] = color.to_be_bytes();
        let color = StateColor::Own(OwnColor { rgb, is_tint: !is_alive(state) && state != Self::WALL });
        StateStyle { name: name.to_owned(), symbol, color }
    }

    fn counted_as(&self, state: State) -> State {
        State(state.0 % 2)
    }

    fn critter(&self, state: State) -> Option<Critter> {
        is_alive(state).then_some(Critter::Regular)
    }

    fn is_isotropic(&self) -> bool {
        self.base.is_isotropic()
    }
}

impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_life =
            self.base.life_like() == Some(LifeLike::LIFE) && self.base.notation() == Notation::Counts;
        let base = if is_life { "Life".to_owned() } else { self.base.spelled(Setting::Beneath) };
        f.pad(&format!("{base}{}", self.marking.suffix()))
    }
}
