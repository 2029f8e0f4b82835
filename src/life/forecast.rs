//! What the rule does to one square, and why. Every fast path is tested against [`Forecast`].

use super::{Neighborhood, Place, Rule, State, World};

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
    StaysEmpty,
}

impl Fate {
    pub const fn is_death(self) -> bool {
        matches!(self, Self::Lonely | Self::Overcrowded | Self::Unsuited)
    }

    /// Whether it is a birth or a death.
    pub const fn is_change(self) -> bool {
        self.is_death() || matches!(self, Self::Born)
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
    pub count: Option<u8>,
    /// Whether a neighbor counts as more than one in that number.
    pub is_weighted: bool,
}

/// One square, what is around it, and what will become of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Forecast {
    pub place: Place,
    pub state: State,
    pub neighborhood: Neighborhood,
    pub fate: Fate,
    next: State,
    count: Option<u8>,
    is_weighted: bool,
    rule: Rule,
}

impl Forecast {
    pub fn at(place: Place, world: World, rule: Rule, state_at: impl Fn(Place) -> State) -> Self {
        Self::new(place, state_at(place), Neighborhood::around(place, world, rule, state_at), rule)
    }

    pub fn new(place: Place, state: State, neighborhood: Neighborhood, rule: Rule) -> Self {
        let Decision { next, fate, count, is_weighted } = rule.family().decide(state, neighborhood);
        Self { place, state, neighborhood, fate, next, count, is_weighted, rule }
    }

    /// The same forecast for another square that has this state and these neighbors.
    pub const fn with_place(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// The square's state in the next generation.
    pub const fn next(&self) -> State {
        self.next
    }

    /// The number that the rule is asked about, unless the neighbors have no say.
    pub const fn deciding_count(&self) -> Option<u8> {
        self.count
    }

    /// Whether a neighbor counts as more than one in the deciding count.
    pub const fn is_weighted(&self) -> bool {
        self.is_weighted
    }

    /// Whether the square is empty, and has no neighbor that counts.
    pub fn is_blank(&self) -> bool {
        self.fate == Fate::StaysEmpty && self.count == Some(0)
    }

    /// What decides, such as "3 neighbors".
    pub fn cause(&self) -> String {
        self.rule.family().cause(self.state, self.neighborhood)
    }

    /// The cause and its outcome, such as "3 neighbors, so the critter survives".
    pub fn reason(&self) -> String {
        let outcome = match (self.fate, self.next.is_empty()) {
            (Fate::Born, _) => "a critter is born".to_owned(),
            (Fate::Survives, _) => "the critter survives".to_owned(),
            (Fate::StaysEmpty, _) => "the square stays empty".to_owned(),
            (Fate::Fades, false) => "it goes on to the next stage".to_owned(),
            (Fate::Fades, true) => "the square will be empty".to_owned(),
            (death, false) => format!("the critter starts dying{}", death.cause_of_death()),
            (death, true) => format!("the critter {}", death.label()),
        };
        format!("{}, so {outcome}", self.cause())
    }

    /// A birth or a death in words, looking back from the generation after it.
    pub fn recollection(&self) -> Option<String> {
        let event = match self.fate {
            Fate::Born => "was born",
            Fate::Survives | Fate::StaysEmpty | Fate::Fades => return None,
            _ if self.next.is_empty() => "died",
            _ => "started dying",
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
