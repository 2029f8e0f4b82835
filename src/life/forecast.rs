//! What the rule does to one square, and why. Every fast path is tested against [`Forecast`].

use std::fmt;

use super::{HigherStates, Neighborhood, Place, Rule, State, World};

/// What the next step does to one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fate {
    Born,
    Survives,
    Lonely,
    Overcrowded,
    /// Dies at a count that lies between two that survive, or under a rule where none does.
    Unsuited,
    /// Is dying already, and goes on with it whatever its neighbors are.
    Fades,
    /// Goes from one state of a rule file to another, neither of them the empty one.
    Changes,
    StaysEmpty,
}

impl Fate {
    /// The kind of death, by whether a critter could have survived with fewer or with more neighbors.
    pub const fn death(fewer_would_do: bool, more_would_do: bool) -> Self {
        match (fewer_would_do, more_would_do) {
            (false, true) => Self::Lonely,
            (true, false) => Self::Overcrowded,
            _ => Self::Unsuited,
        }
    }

    pub const fn is_death(self) -> bool {
        matches!(self, Self::Lonely | Self::Overcrowded | Self::Unsuited)
    }

    /// Whether it is a birth, a death, or a change that the neighbors brought about.
    pub const fn is_change(self) -> bool {
        self.is_death() || matches!(self, Self::Born | Self::Changes)
    }

    /// A few words for a list.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Born => "born",
            Self::Survives => "survives",
            Self::Lonely => "dies of loneliness",
            Self::Overcrowded => "dies of overcrowding",
            Self::Unsuited => "dies",
            Self::Fades => "fades",
            Self::Changes => "changes",
            Self::StaysEmpty => "stays empty",
        }
    }

    /// The words that follow "dies" or "died".
    const fn cause_of_death(self) -> &'static str {
        match self {
            Self::Lonely => " of loneliness",
            Self::Overcrowded => " of overcrowding",
            _ => "",
        }
    }
}

/// A rule's answer for one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    pub next: State,
    pub fate: Fate,
    /// The number that the rule is asked about, unless the neighbors have no say.
    pub count: Option<i32>,
    /// Hensel's letter for the shape that the neighbors make, if the rule asks about that too.
    pub shape: Option<char>,
    /// Whether a fertile neighbor counts twice in that number.
    pub is_weighted: bool,
}

impl Decision {
    pub const fn new(next: State, fate: Fate, count: Option<i32>) -> Self {
        Self { next, fate, count, shape: None, is_weighted: false }
    }
}

/// What the overlay writes on a square, such as `3` or `3j`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CountLabel {
    pub count: i32,
    pub shape: Option<char>,
}

impl fmt::Display for CountLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.count, String::from_iter(self.shape))
    }
}

/// One square, what is around it, and what will become of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Forecast {
    pub place: Place,
    pub state: State,
    pub neighborhood: Neighborhood,
    pub fate: Fate,
    decision: Decision,
    rule: Rule,
}

impl Forecast {
    /// Under B0, `rule` must be the [stand-in](Rule::stand_in) for the generation.
    pub fn at(place: Place, world: World, rule: Rule, state_at: impl Fn(Place) -> State) -> Self {
        Self::new(place, state_at(place), Neighborhood::around(place, world, rule, state_at), rule)
    }

    pub fn new(place: Place, state: State, neighborhood: Neighborhood, rule: Rule) -> Self {
        let decision = rule.family().decide(state, neighborhood);
        Self { place, state, neighborhood, fate: decision.fate, decision, rule }
    }

    /// The same forecast for another square that has this state and these neighbors.
    pub const fn with_place(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// The square's state in the next generation.
    pub const fn next(&self) -> State {
        self.decision.next
    }

    /// The number that the rule is asked about, unless the neighbors have no say.
    pub const fn deciding_count(&self) -> Option<i32> {
        self.decision.count
    }

    /// That number with the shape's letter.
    pub fn label(&self) -> Option<CountLabel> {
        Some(CountLabel { count: self.decision.count?, shape: self.decision.shape })
    }

    /// Whether a neighbor counts as more than one in the deciding count.
    pub const fn is_weighted(&self) -> bool {
        self.decision.is_weighted
    }

    /// Whether the square is empty, and has no neighbor that counts.
    pub fn is_blank(&self) -> bool {
        self.state.is_empty() && self.fate == Fate::StaysEmpty && self.decision.count.unwrap_or(0) == 0
    }

    /// What decides, such as "3 neighbors".
    pub fn cause(&self) -> String {
        self.rule.family().cause(self.state, self.neighborhood)
    }

    /// The cause and its outcome, such as "3 neighbors, so the critter survives".
    pub fn reason(&self) -> String {
        let outcome = self.rule.family().outcome(self.state, self.decision);
        let outcome = outcome.unwrap_or_else(|| match (self.fate, self.next().is_empty()) {
            (Fate::Born, _) => "a critter is born".to_owned(),
            (Fate::StaysEmpty, _) => "the square stays empty".to_owned(),
            (Fate::Fades, false) => "it goes on to the next stage".to_owned(),
            (Fate::Fades, true) => "the square will be empty".to_owned(),
            (death, false) if death.is_death() => {
                format!("the critter starts dying{}", death.cause_of_death())
            }
            (other, _) => format!("the critter {}", other.label()),
        });
        format!("{}, so {outcome}", self.cause())
    }

    /// A birth or a death in words, looking back from the generation after it.
    pub fn recollection(&self) -> Option<String> {
        let event = match self.fate {
            Fate::Born => "was born",
            Fate::Survives | Fate::StaysEmpty | Fate::Fades => return None,
            Fate::Changes => "changed",
            _ if self.rule.higher_states() == HigherStates::Dying => "started dying",
            _ => "died",
        };
        Some(format!(
            "In the last step a critter {event} here{}: {}.",
            self.fate.cause_of_death(),
            self.cause()
        ))
    }

    /// The [`reason`](Self::reason) with the square's row and column before it.
    pub fn explanation(&self) -> String {
        format!("Row {}, column {}: {}", self.place.row, self.place.column, self.reason())
    }
}
