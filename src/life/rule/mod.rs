//! Rules. Each family has one file or folder, with its plain step and its words, behind the trait [`Family`].

mod error;
mod family;
mod file;
mod generations;
pub(crate) mod hensel;
mod history;
mod interned;
mod life_like;
mod map;
mod notation;
mod ranged;
mod shapes;
mod stand_in;
mod style;
#[cfg(test)]
mod tests;
mod well_known;

use std::fmt;
use std::str::FromStr;

pub(crate) use error::NeedsLifeLike;
pub use error::RuleError;
pub(crate) use family::{Family, HigherStates, Lattice};
pub(crate) use file::{DecisionTree, RuleFile, RuleSource};
pub(crate) use generations::Generations;
pub(crate) use history::{History, Marking};
pub(crate) use interned::Interned;
pub(crate) use life_like::{LifeLike, NeighborCounts};
use notation::Flaw;
pub(crate) use ranged::{CountRanges, Ranged};
pub(crate) use shapes::{Notation, ShapeRule};
use style::OwnColor;
pub(crate) use style::{StateColor, StateStyle, brightness};

use super::{Critter, SquareCounts, State};

/// What becomes of each square.
///
/// A Life-like rule parses from `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first), `B2` and the usual
/// names, and displays in B/S form. The other families parse and display as Golly spells them, such as
/// `B2-a/S12`, `B2/S34H`, `345/2/4`, `LifeHistory`, `R5,C0,M1,S34..58,B34..45,NM` and `WireWorld`. The default
/// is [`Rule::LIFE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule(AnyFamily);

/// A rule as the type of its family. It must stay `Copy` and derive its equality, because callers match
/// on [`Rule::LIFE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AnyFamily {
    LifeLike(LifeLike),
    Shapes(Interned<ShapeRule>),
    Generations(Generations),
    History(History),
    Ranged(Interned<Ranged>),
    File(Interned<RuleFile>),
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self(AnyFamily::LifeLike(LifeLike::LIFE));

    /// The most stages that dying can take.
    pub(crate) const MAX_STAGES: u8 = u8::MAX - 1;

    /// Rules that people know by name.
    pub(crate) fn well_known() -> &'static [(&'static str, Self)] {
        well_known::all()
    }

    /// The rule `base` with so many stages of dying. A rule with B0 can have none.
    pub(crate) fn with_stages(base: Interned<ShapeRule>, stages: u8) -> Option<Self> {
        let life_like = base.life_like().filter(|_| base.notation() == Notation::Counts);
        Some(Self(match stages {
            0 => life_like.map_or(AnyFamily::Shapes(base), AnyFamily::LifeLike),
            _ if base.stand_ins().is_some() => return None,
            _ => AnyFamily::Generations(Generations { base, last_state: State(stages.saturating_add(1)) }),
        }))
    }

    /// The rule of two states that this one is, or is built on.
    pub(crate) fn base(self) -> Option<Interned<ShapeRule>> {
        match self.0 {
            AnyFamily::LifeLike(counts) => Some(ShapeRule::of_counts(counts)),
            AnyFamily::Shapes(base)
            | AnyFamily::Generations(Generations { base, .. })
            | AnyFamily::History(History { base, .. }) => Some(base),
            AnyFamily::Ranged(_) | AnyFamily::File(_) => None,
        }
    }

    /// The same stages or marks on another [`base`](Self::base), if it can have them.
    pub(crate) fn with_base(self, base: Interned<ShapeRule>) -> Option<Self> {
        match self.0 {
            AnyFamily::Generations(rule) => Self::with_stages(base, rule.last_state.0 - 1),
            AnyFamily::History(rule) => Self::with_stages(base, 0)?.marked(rule.marking).ok(),
            _ => Self::with_stages(base, 0),
        }
    }

    fn marked(self, marking: Marking) -> Result<Self, Flaw> {
        let base = self.base().filter(|_| matches!(self.0, AnyFamily::LifeLike(_) | AnyFamily::Shapes(_)));
        let refusal =
            || Flaw::At(1, format!("{} needs a rule of two states and range 1 before it", marking.suffix()));
        let base = base.ok_or_else(refusal)?;
        if matches!(base.notation(), Notation::Wolfram(_)) {
            return Err(Flaw::At(1, format!("Wolfram's rules have no {}", marking.suffix())));
        }
        if self.alternates() {
            return Err(Flaw::BirthFromNothing(
                "which History and Super allow only with S8 (survival with every neighbor alive)",
            ));
        }
        Ok(Self(AnyFamily::History(History { base, marking })))
    }

    /// The History rule on this one, if there is one.
    pub(crate) fn with_history(self) -> Option<Self> {
        self.marked(Marking::History).ok()
    }

    /// The rule beneath a History or Super rule. Any other is itself.
    pub(crate) fn unmarked(self) -> Self {
        match self.0 {
            AnyFamily::History(rule) => Self::with_stages(rule.base, 0).unwrap_or(self),
            _ => self,
        }
    }

    /// The rule that steps the stored squares of `generation`. It differs only under B0; see [`stand_in`].
    pub(crate) fn stand_in(self, generation: u64) -> Self {
        let phase = (generation % 2) as usize;
        let of_shapes = |rule: Interned<ShapeRule>| rule.stand_ins().map_or(rule, |both| both[phase]);
        Self(match self.0 {
            AnyFamily::Shapes(rule) => AnyFamily::Shapes(of_shapes(rule)),
            AnyFamily::History(rule) => AnyFamily::History(History { base: of_shapes(rule.base), ..rule }),
            AnyFamily::Ranged(rule) => AnyFamily::Ranged(rule.stand_ins().map_or(rule, |both| both[phase])),
            other => other,
        })
    }

    /// Whether even and odd generations are stepped by different rules.
    pub(crate) fn alternates(self) -> bool {
        self.stand_in(0) != self.stand_in(1)
    }

    pub(crate) fn family(&self) -> &dyn Family {
        match &self.0 {
            AnyFamily::LifeLike(rule) => rule,
            AnyFamily::Shapes(rule) => rule.get(),
            AnyFamily::Generations(rule) => rule,
            AnyFamily::History(rule) => rule,
            AnyFamily::Ranged(rule) => rule.get(),
            AnyFamily::File(rule) => rule.get(),
        }
    }

    /// For code that has a part for each family, as the engines do.
    pub(crate) const fn by_family(self) -> AnyFamily {
        self.0
    }

    pub(crate) const fn as_file(self) -> Option<&'static RuleFile> {
        if let AnyFamily::File(file) = self.0 { Some(file.get()) } else { None }
    }

    pub(crate) const fn as_ranged(self) -> Option<Interned<Ranged>> {
        if let AnyFamily::Ranged(rule) = self.0 { Some(rule) } else { None }
    }

    pub(crate) const fn is_life_like(self) -> bool {
        matches!(self.0, AnyFamily::LifeLike(_))
    }

    /// Whether it is a History or a Super rule.
    pub(crate) const fn has_marks(self) -> bool {
        matches!(self.0, AnyFamily::History(_))
    }

    /// The rule as Life-like, for a `task` that can use no other.
    pub(crate) const fn life_like_for(self, task: &'static str) -> Result<LifeLike, NeedsLifeLike> {
        match self.0 {
            AnyFamily::LifeLike(rule) => Ok(rule),
            _ => Err(NeedsLifeLike { task, rule: self }),
        }
    }

    pub(crate) fn last_state(self) -> State {
        self.family().last_state()
    }

    /// Every state but the empty one.
    pub(crate) fn states(self) -> impl Iterator<Item = State> {
        (1..=self.last_state().0).map(State)
    }

    pub(crate) fn higher_states(self) -> HigherStates {
        self.family().higher_states()
    }

    pub(crate) fn reach(self) -> i64 {
        self.family().reach()
    }

    pub(crate) fn lattice(self) -> Lattice {
        self.family().lattice()
    }

    pub(crate) fn style(self, state: State) -> StateStyle {
        self.family().style(state)
    }

    /// The colors of state 1 and of all the higher states together, in a dot that covers many squares.
    pub(crate) fn zoomed_out_colors(self) -> [StateColor; 2] {
        let higher = self.as_file().map_or_else(|| self.style(State::TWO).color, RuleFile::mean_higher_color);
        [self.style(State::ONE).color, higher]
    }

    /// The occupied squares in the two parts that [`state_names`](Self::state_names) names: the critters and
    /// the marks under History and Super, and otherwise state 1 and the higher states.
    pub(crate) const fn split(self, counts: SquareCounts) -> [u128; 2] {
        let second = if self.has_marks() { counts.even } else { counts.higher };
        [counts.occupied - second, second]
    }

    pub(crate) fn state_names(self) -> [&'static str; 2] {
        self.higher_states().names()
    }

    pub(crate) fn critter(self, state: State) -> Option<Critter> {
        self.family().critter(state)
    }

    /// What a square in `state` under the rule `from` holds under this one. A state that means the same under
    /// both stays. Otherwise a critter that counts as a neighbor becomes state 1, and the rest go.
    pub(crate) fn converted(self, state: State, from: Self) -> State {
        match self.higher_states() == from.higher_states() {
            true if state <= self.last_state() => state,
            true if self.has_marks() => History::without_super(state),
            _ => from.family().counted_as(state).min(State::ONE),
        }
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        Self::well_known().iter().find(|(_, rule)| *rule == self).map(|(name, _)| *name)
    }

    /// Whether `text` is spelled in one of the notations, with or without a mistake, and so is more than a name.
    pub(crate) fn is_notation(text: &str) -> bool {
        !matches!(notation::parse(text.trim()), Err(Flaw::Unknown))
    }
}

impl From<LifeLike> for Rule {
    fn from(rule: LifeLike) -> Self {
        Self(AnyFamily::LifeLike(rule))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.trim();
        notation::parse(text).or_else(|flaw| match flaw {
            Flaw::BirthFromNothing(_) => Err(RuleError::BirthFromNothing(text.to_owned())),
            Flaw::Unknown | Flaw::At(..) => {
                RuleFile::built_in(text).ok_or_else(|| RuleError::NotLifeLike(text.to_owned()))
            }
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.family().fmt(f)
    }
}
