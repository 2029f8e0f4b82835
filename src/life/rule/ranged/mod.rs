//! Larger than Life: counts for birth and survival in a neighborhood that may reach 500 squares.
//!
//! With more than two states, critters die in stages as they do under a Generations rule.

mod area;
mod counts;
mod notation;

use std::fmt;
use std::ops::RangeInclusive;

use area::{Area, Outline};
pub(crate) use counts::CountRanges;
pub(super) use notation::{parse, parse_evans};

use super::interned::{Interned, Pool};
use super::notation::Flaw;
use super::{AnyFamily, Family, HigherStates, Lattice, Rule, StateStyle, generations, stand_in};
use crate::life::{Decision, Direction, Fate, Neighborhood, State, counted};

#[derive(Clone)]
pub(crate) struct Ranged {
    text: String,
    pub area: Area,
    /// How much a neighbor in each state counts. Those past the end count nothing.
    state_weights: Vec<u8>,
    last_state: State,
    pub birth: CountRanges,
    pub survival: CountRanges,
    /// The least and the most that a count can be.
    pub limits: RangeInclusive<i32>,
    /// Under B0, the rules that run in even and in odd generations.
    stand_ins: Option<[Interned<Self>; 2]>,
}

fn sum_limits(area: &Area, state_weights: &[u8]) -> RangeInclusive<i32> {
    let heaviest = i32::from(state_weights.iter().copied().max().unwrap_or(1));
    let weights = area.ways().map(|way| area.weight(way, false) * heaviest);
    let (least, most) =
        weights.fold((0, 0), |(least, most), weight| (least + weight.min(0), most + weight.max(0)));
    least..=most
}

impl Ranged {
    fn into_rule(mut self) -> Result<Rule, Flaw> {
        static POOL: Pool<Ranged> = Pool::new();
        let total: i32 = self.area.ways().map(|way| self.area.weight(way, false)).sum();
        let [among_empty, among_live] =
            [State::EMPTY, State::ONE].map(|state| total * self.state_weight(state));
        if self.birth.has(among_empty) {
            if self.last_state > State::ONE {
                return Err(Flaw::BirthFromNothing("which a rule with stages of dying cannot have"));
            }
            let stand_in = |stand_in::Inversion { before, after }| {
                let [birth, survival] =
                    [(&self.birth, &self.survival), (&self.survival, &self.birth)].map(|(own, other)| {
                        let counts =
                            if before { other.mirrored(among_empty + among_live) } else { own.clone() };
                        if after { counts.complement(&self.limits) } else { counts }
                    });
                let text = format!("S{survival},B{birth}");
                POOL.intern(
                    format!("{text} for {}", self.text),
                    Self { text, birth, survival, ..self.clone() },
                )
            };
            self.stand_ins = Some(stand_in::for_b0(self.survival.has(among_live)).map(stand_in));
        }
        Ok(Rule(AnyFamily::Ranged(POOL.intern(self.text.clone(), self))))
    }

    /// How much a neighbor in `state` counts, before its place is weighed.
    pub fn state_weight(&self, state: State) -> i32 {
        self.state_weights.get(state.index()).map_or(0, |&weight| weight.into())
    }

    /// The range in the rule's text. Golly makes a board at least twice as wide and high.
    pub const fn range(&self) -> i64 {
        self.area.range
    }

    pub(super) const fn stand_ins(&self) -> Option<[Interned<Self>; 2]> {
        self.stand_ins
    }

    fn is_weighted(&self) -> bool {
        matches!(self.area.outline, Outline::Weighted(_) | Outline::Named('g'))
    }

    fn decide_by_sum(&self, is_alive: bool, sum: i32) -> Decision {
        let (next, fate) = match is_alive {
            false if self.birth.has(sum) => (State::ONE, Fate::Born),
            false => (State::EMPTY, Fate::StaysEmpty),
            true if self.survival.has(sum) => (State::ONE, Fate::Survives),
            true => {
                let mut starts = self.survival.ranges().iter().map(|range| *range.start());
                let fewer_would_do = starts.clone().next().is_some_and(|start| start < sum);
                (
                    State::EMPTY,
                    Fate::death(fewer_would_do, starts.next_back().is_some_and(|start| start > sum)),
                )
            }
        };
        Decision::new(next, fate, Some(sum))
    }
}

impl Family for Ranged {
    fn last_state(&self) -> State {
        self.last_state
    }

    fn higher_states(&self) -> HigherStates {
        if self.last_state > State::ONE { HigherStates::Dying } else { HigherStates::None }
    }

    fn reach(&self) -> i64 {
        self.area.reach()
    }

    fn is_neighbor(&self, way: Direction, is_odd: bool) -> bool {
        self.area.weight(way, is_odd) != 0
    }

    fn look_around(&self, is_odd: bool, state_at: &dyn Fn(Direction) -> State) -> Neighborhood {
        let weights = self.area.ways().map(|way| (way, self.area.weight(way, is_odd)));
        let terms = weights.filter(|&(_, weight)| weight != 0);
        let sum = terms.map(|(way, weight)| weight * self.state_weight(state_at(way))).sum();
        Neighborhood { sum, ..Neighborhood::default() }
    }

    fn decide(&self, state: State, neighborhood: Neighborhood) -> Decision {
        generations::decide(state, self.last_state, || {
            self.decide_by_sum(!state.is_empty(), neighborhood.sum)
        })
    }

    fn cause(&self, state: State, Neighborhood { sum, .. }: Neighborhood) -> String {
        generations::dying_cause(state, self.last_state).unwrap_or_else(|| {
            let amount = match self.is_weighted() {
                true => format!("a weight of {sum}"),
                false => counted(sum.unsigned_abs(), "live critter"),
            };
            let counts_itself = !state.is_empty() && self.is_neighbor(Direction::HERE, false);
            let (letter, counts) = if state.is_empty() { ('B', &self.birth) } else { ('S', &self.survival) };
            let list = if counts.ranges().len() <= 4 { counts.to_string() } else { "'s list".to_owned() };
            format!(
                "{amount} in the {}{}, and {letter}{list} {}",
                self.area.name(),
                if counts_itself { " with itself" } else { "" },
                if counts.has(sum) { "takes that in" } else { "leaves that out" },
            )
        })
    }

    fn style(&self, state: State) -> StateStyle {
        StateStyle::live_or_dying(state, self.last_state.0 - 1)
    }

    fn lattice(&self) -> Lattice {
        self.area.lattice
    }

    fn is_isotropic(&self) -> bool {
        matches!(self.area.outline, Outline::Named(_)) && self.area.lattice == Lattice::Squares
    }
}

impl fmt::Display for Ranged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
