//! Rules of two states in which a square's fate follows from which of the squares next to it are alive.
//!
//! That covers Hensel's isotropic rules, MAP rules, counts in the hexagonal and von Neumann neighborhoods, and
//! Wolfram's rules. Generations, History and Super rules are each built on one of these.

use std::fmt;

use super::hensel::{letter_of, orientations, shapes_of};
use super::interned::{Interned, Pool};
use super::map::{self, Setting};
use super::{Family, HigherStates, LifeLike, StateStyle, stand_in};
use crate::life::{Decision, Fate, NeighborSet, Neighborhood, State, counted};

pub(crate) struct ShapeRule {
    /// Whether a square is alive next, by whether it is now and by the set of its live neighbors.
    outcomes: [[bool; 256]; 2],
    adjacent: NeighborSet,
    notation: Notation,
    /// The same rule as plain counts of eight neighbors without B0, if it is one.
    life_like: Option<LifeLike>,
    /// Under B0, the rules that run in even and in odd generations.
    stand_ins: Option<[Interned<Self>; 2]>,
    /// For a birth and a survival at each count, whether the shape matters.
    asks_shape: [[bool; 9]; 2],
}

/// How a rule is spelled, and so how it is explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// Digits for birth and survival, with Hensel's letters where they are needed.
    Counts,
    Map,
    /// Each row follows from the one above by this rule of Wolfram's, and nothing dies.
    Wolfram(u8),
}

impl ShapeRule {
    /// Under [`Notation::Counts`], `is_alive_next` must treat alike all that the notation cannot tell apart.
    pub fn new(
        notation: Notation,
        adjacent: NeighborSet,
        is_alive_next: &dyn Fn(bool, NeighborSet) -> bool,
    ) -> Interned<Self> {
        static POOL: Pool<ShapeRule> = Pool::new();
        let outcomes: [[bool; 256]; 2] = [false, true].map(|is_alive| {
            std::array::from_fn(|set| is_alive_next(is_alive, NeighborSet(set as u8 & adjacent.0)))
        });
        let (mut seen, sets) = ([[[false; 2]; 9]; 2], || (0..=255u8).filter(|set| set & !adjacent.0 == 0));
        for (own, set) in [0, 1].into_iter().flat_map(|own| sets().map(move |set| (own, set))) {
            seen[own][set.count_ones() as usize][usize::from(outcomes[own][usize::from(set)])] = true;
        }
        let asks_shape = seen.map(|by_count| by_count.map(|[dies, lives]| dies && lives));
        let has_b0 = outcomes[0][0];
        let is_life_like = adjacent == NeighborSet::MOORE && asks_shape == [[false; 9]; 2] && !has_b0;
        let at_count = |own: usize| move |count: u8| seen[own][usize::from(count)][1];
        let life_like = is_life_like.then(|| LifeLike::from_fn(at_count(0), at_count(1)));
        let stand_ins = has_b0.then(|| {
            stand_in::for_b0(outcomes[1][255]).map(|stand_in::Inversion { before, after }| {
                Self::new(notation, adjacent, &|is_alive, set| {
                    let set = if before { !set.0 } else { set.0 };
                    outcomes[usize::from(is_alive != before)][usize::from(set)] != after
                })
            })
        });
        let rule = Self { outcomes, adjacent, notation, life_like, stand_ins, asks_shape };
        POOL.intern(rule.to_string(), rule)
    }

    pub fn of_counts(counts: LifeLike) -> Interned<Self> {
        Self::new(Notation::Counts, NeighborSet::MOORE, &|is_alive, set| match is_alive {
            true => counts.lets_survive(set.len()),
            false => counts.gives_birth(set.len()),
        })
    }

    pub const fn is_alive_next(&self, is_alive: bool, live: NeighborSet) -> bool {
        self.outcomes[is_alive as usize][live.0 as usize]
    }

    pub const fn notation(&self) -> Notation {
        self.notation
    }

    pub const fn life_like(&self) -> Option<LifeLike> {
        self.life_like
    }

    pub(super) const fn stand_ins(&self) -> Option<[Interned<Self>; 2]> {
        self.stand_ins
    }

    /// The decision for a square of two states whose neighbors in `live` are alive.
    pub(super) fn decide_by_shape(&self, is_alive: bool, live: NeighborSet) -> Decision {
        let count = live.len();
        let (next, fate) = match (is_alive, self.is_alive_next(is_alive, live)) {
            (false, true) => (State::ONE, Fate::Born),
            (false, false) => (State::EMPTY, Fate::StaysEmpty),
            (true, true) => (State::ONE, Fate::Survives),
            (true, false) if self.asks_shape[1][usize::from(count)] => (State::EMPTY, Fate::Unsuited),
            (true, false) => {
                let would_do = |other: u8| {
                    let example = self.first_neighbors(other);
                    self.asks_shape[1][usize::from(other)] || self.is_alive_next(true, example)
                };
                let (fewer, more) =
                    ((0..count).any(would_do), (count + 1..=self.adjacent.len()).any(would_do));
                (State::EMPTY, Fate::death(fewer, more))
            }
        };
        Decision {
            shape: self.deciding_shape(is_alive, live),
            ..Decision::new(next, fate, Some(count.into()))
        }
    }

    fn deciding_shape(&self, is_alive: bool, live: NeighborSet) -> Option<char> {
        let matters = self.asks_shape[usize::from(is_alive)][usize::from(live.len())];
        letter_of(live).filter(|_| matters && self.notation == Notation::Counts)
    }

    /// The cause of that decision.
    pub(super) fn cause_by_shape(&self, is_alive: bool, live: NeighborSet, setting: Setting) -> String {
        let noun = if setting == Setting::Alone { "neighbor" } else { "live neighbor" };
        let (neighbors, lives) = (counted(live.len(), noun), self.is_alive_next(is_alive, live));
        match (self.notation, self.deciding_shape(is_alive, live)) {
            (Notation::Counts, None) => neighbors,
            (Notation::Counts, Some(letter)) => {
                let part = format!("{}{}", if is_alive { 'S' } else { 'B' }, self.term(is_alive, live.len()));
                let verdict = if lives { "takes that in" } else { "leaves that out" };
                format!("{neighbors} in shape {letter}, and {part} {verdict}")
            }
            (Notation::Map, _) => {
                let entry = map::entries(self.adjacent, setting).position(|entry| entry == (is_alive, live));
                format!(
                    "{neighbors}, for which entry {} of the map is {}",
                    entry.unwrap_or(0),
                    u8::from(lives)
                )
            }
            (Notation::Wolfram(_), _) if is_alive => "a finished row never changes".to_owned(),
            (Notation::Wolfram(number), _) => {
                let above: String = (0..3).map(|index| if live.has(index) { '1' } else { '0' }).collect();
                format!(
                    "the three squares above are {above}, and rule {number} makes that {}",
                    u8::from(lives)
                )
            }
        }
    }

    /// A set of `count` neighbors.
    fn first_neighbors(&self, count: u8) -> NeighborSet {
        let indexes = (0..8).filter(|&index| self.adjacent.has(index)).take(count.into());
        NeighborSet(indexes.map(|index| 1 << index).sum())
    }

    /// What the notation says about one count, such as `3`, `3-j` or nothing. The shorter spelling wins.
    fn term(&self, is_alive: bool, count: u8) -> String {
        if !self.asks_shape[usize::from(is_alive)][usize::from(count)] {
            let is_listed = self.is_alive_next(is_alive, self.first_neighbors(count));
            return if is_listed { count.to_string() } else { String::new() };
        }
        let letters = |wanted: bool| -> String {
            let shapes = shapes_of(count).filter(|&(_, set)| self.is_alive_next(is_alive, set) == wanted);
            shapes.map(|(letter, _)| letter).collect()
        };
        let (with, without) = (letters(true), letters(false));
        if with.len() <= without.len() + 1 { format!("{count}{with}") } else { format!("{count}-{without}") }
    }

    pub(super) fn spelled(&self, setting: Setting) -> String {
        match self.notation {
            Notation::Counts => {
                let [birth, survival, suffix] = self.terms();
                format!("B{birth}/S{survival}{suffix}")
            }
            Notation::Map => {
                let outcomes = map::entries(self.adjacent, setting)
                    .map(|(is_alive, live)| self.is_alive_next(is_alive, live));
                format!("MAP{}", map::encode(&outcomes.collect::<Vec<_>>()))
            }
            Notation::Wolfram(number) => format!("W{number}"),
        }
    }

    /// The digits and letters for birth and for survival, and the neighborhood's letter.
    pub(super) fn terms(&self) -> [String; 3] {
        let terms = |is_alive| (0..=self.adjacent.len()).map(|count| self.term(is_alive, count)).collect();
        let suffix = match self.adjacent {
            NeighborSet::HEXAGONAL => "H",
            NeighborSet::VON_NEUMANN => "V",
            _ => "",
        };
        [terms(false), terms(true), suffix.to_owned()]
    }
}

impl Family for ShapeRule {
    fn last_state(&self) -> State {
        State::ONE
    }

    fn higher_states(&self) -> HigherStates {
        HigherStates::None
    }

    fn adjacent(&self) -> NeighborSet {
        self.adjacent
    }

    fn decide(&self, state: State, neighborhood: Neighborhood) -> Decision {
        self.decide_by_shape(!state.is_empty(), neighborhood.those(|state| state == State::ONE))
    }

    fn cause(&self, state: State, neighborhood: Neighborhood) -> String {
        self.cause_by_shape(
            !state.is_empty(),
            neighborhood.those(|state| state == State::ONE),
            Setting::Alone,
        )
    }

    fn style(&self, state: State) -> StateStyle {
        StateStyle::live_or_dying(state, 0)
    }

    fn is_isotropic(&self) -> bool {
        (0..=255).map(NeighborSet).all(|set| {
            let outcomes = |set| [false, true].map(|is_alive| self.is_alive_next(is_alive, set));
            orientations(set).all(|turned| outcomes(turned) == outcomes(set))
        })
    }
}

impl fmt::Display for ShapeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelled(Setting::Alone))
    }
}
