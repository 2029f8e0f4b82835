//! Rules. Each family has one file, with its plain step and its words, behind the trait [`Family`].

mod family;
mod generations;
mod life_like;

use std::fmt;
use std::str::FromStr;

pub(crate) use family::{Family, StateColor, StateStyle};
pub(crate) use generations::Generations;
pub(crate) use life_like::{LifeLike, NeighborCounts};

use super::{Critter, Direction, State};

/// What becomes of each square: a Life-like rule, or a Generations rule, under which dying takes time.
///
/// A Life-like rule parses from `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first), `B2` and the usual
/// names, and displays in B/S form. A Generations rule adds the number of states, as in `345/2/4` or
/// `B2/S345/C4`, and displays in the first of those forms. The default is [`Rule::LIFE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule(AnyFamily);

/// A rule as the type of its family. It must stay `Copy` and derive its equality, because callers match
/// on [`Rule::LIFE`]; a family with large rules would keep a handle here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AnyFamily {
    LifeLike(LifeLike),
    Generations(Generations),
}

/// Why a text is no rule that Biosphere can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The rule has B0.
    #[error("the rule {0} has B0 (birth with no neighbors), which is not supported")]
    BirthFromNothing(String),
    /// The text is a rule of another family, or no rule.
    #[error(
        "the rule {0} is not Life-like (such as B3/S23 or HighLife), nor a Generations rule of plain counts and \
         up to 256 states (such as 345/2/4)"
    )]
    NotLifeLike(String),
}

/// The refusal of a task, such as "a worksheet", that only makes sense under a Life-like rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{task} needs a Life-like rule such as B3/S23, and {rule} is not one")]
pub(crate) struct NeedsLifeLike {
    task: &'static str,
    rule: Rule,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self(AnyFamily::LifeLike(LifeLike::LIFE));

    /// Rules that people know by name.
    pub(crate) const NAMED: [(&'static str, Self); 16] = [
        ("Life", Self::LIFE),
        ("HighLife", Self::of(&[3, 6], &[2, 3])),
        ("Seeds", Self::of(&[2], &[])),
        ("Day & Night", Self::of(&[3, 6, 7, 8], &[3, 4, 6, 7, 8])),
        ("34 Life", Self::of(&[3, 4], &[3, 4])),
        ("2x2", Self::of(&[3, 6], &[1, 2, 5])),
        ("Life without Death", Self::of(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
        ("Maze", Self::of(&[3], &[1, 2, 3, 4, 5])),
        ("Coral", Self::of(&[3], &[4, 5, 6, 7, 8])),
        ("Diamoeba", Self::of(&[3, 5, 6, 7, 8], &[5, 6, 7, 8])),
        ("Morley", Self::of(&[3, 6, 8], &[2, 4, 5])),
        ("Replicator", Self::of(&[1, 3, 5, 7], &[1, 3, 5, 7])),
        ("DryLife", Self::of(&[3, 7], &[2, 3])),
        ("Anneal", Self::of(&[4, 6, 7, 8], &[3, 5, 6, 7, 8])),
        ("Brian's Brain", Self::with_stages(LifeLike::of(&[2], &[]), 1)),
        ("Star Wars", Self::with_stages(LifeLike::of(&[2], &[3, 4, 5]), 2)),
    ];

    /// The most stages that dying can take.
    pub(crate) const MAX_STAGES: u8 = u8::MAX - 1;

    const fn of(birth: &[u8], survival: &[u8]) -> Self {
        Self::with_stages(LifeLike::of(birth, survival), 0)
    }

    /// The rule with these counts under which dying takes `stages` generations. With none it is Life-like.
    pub(crate) const fn with_stages(counts: LifeLike, stages: u8) -> Self {
        Self(match stages {
            0 => AnyFamily::LifeLike(counts),
            _ => AnyFamily::Generations(Generations::new(counts, State(stages.saturating_add(1)))),
        })
    }

    /// What [`with_stages`](Self::with_stages) makes this rule from.
    pub(crate) fn counts_and_stages(self) -> (LifeLike, u8) {
        match self.0 {
            AnyFamily::LifeLike(counts) => (counts, 0),
            AnyFamily::Generations(rule) => (rule.counts(), rule.last_state().0 - 1),
        }
    }

    pub(crate) fn family(&self) -> &dyn Family {
        match &self.0 {
            AnyFamily::LifeLike(rule) => rule,
            AnyFamily::Generations(rule) => rule,
        }
    }

    /// For code that has a part for each family, as the engines do.
    pub(crate) const fn by_family(self) -> AnyFamily {
        self.0
    }

    pub(crate) fn is_of_same_family(self, other: Self) -> bool {
        std::mem::discriminant(&self.0) == std::mem::discriminant(&other.0)
    }

    pub(crate) const fn is_life_like(self) -> bool {
        matches!(self.0, AnyFamily::LifeLike(_))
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

    pub(crate) fn neighbors(self) -> &'static [Direction] {
        self.family().neighbors()
    }

    pub(crate) fn style(self, state: State) -> StateStyle {
        self.family().style(state)
    }

    /// What the states of [`SquareCounts`](super::SquareCounts) are called: state 1, and all the higher ones.
    pub(crate) fn state_names(self) -> [String; 2] {
        [self.style(State::ONE).name, self.family().higher_states_name().to_owned()]
    }

    /// Whether the higher states are stages of dying, so that only the critters in state 1 are alive.
    pub(crate) const fn has_dying_states(self) -> bool {
        matches!(self.0, AnyFamily::Generations(_))
    }

    pub(crate) fn critter(self, state: State) -> Option<Critter> {
        self.family().critter(state)
    }

    /// What a square in `state` under the rule `from` holds under this one. Within a family, a state that
    /// both rules have stays. Otherwise a critter that counts as a neighbor becomes state 1, and the rest go.
    pub(crate) fn converted(self, state: State, from: Self) -> State {
        if self.is_of_same_family(from) && state <= self.last_state() {
            state
        } else {
            from.family().counted_as(state).min(State::ONE)
        }
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|(_, rule)| *rule == self).map(|(name, _)| *name)
    }

    fn named(text: &str) -> Option<Self> {
        let key =
            |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '-', '_', '\'', '’'], "");
        let name = match key(text).as_str() {
            "conway" | "conwayslife" | "conwaylife" | "gameoflife" => "life".to_owned(),
            "daynight" => "dayandnight".to_owned(),
            "move" => "morley".to_owned(),
            other => other.to_owned(),
        };
        Self::NAMED.iter().find(|(known, _)| key(known) == name).map(|(_, rule)| *rule)
    }

    fn spelled(text: &str) -> Option<Self> {
        let text: String = text.to_lowercase().split_whitespace().collect();
        LifeLike::parse(&text).map(Self::from).or_else(|| {
            Generations::parse(&text).map(|(counts, last_state)| Self::with_stages(counts, last_state.0 - 1))
        })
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
        let rule = Self::named(text).or_else(|| Self::spelled(text));
        let rule = rule.ok_or_else(|| RuleError::NotLifeLike(text.to_owned()))?;
        // The engines keep nothing where there are no critters, so nothing may happen there.
        match rule.family().decide(State::EMPTY, super::Neighborhood::default()).next {
            State::EMPTY => Ok(rule),
            _ => Err(RuleError::BirthFromNothing(text.to_owned())),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.family().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_rule() {
        let spellings: [(&str, &[&str]); 5] = [
            (
                "B3/S23",
                &["b3s23", "S23/B3", "23/3", " B3 / s32 ", "LIFE", "Conway's Life", "B3_S23", "23/3/2"],
            ),
            ("B2/S", &["B2", "/2", "seeds"]),
            ("/2/3", &["B2/S/C3", "B2/S/3", "b2s/g3", "g3b2s", "S/B2/C3", "BriansBrain", "Brian’s Brain"]),
            ("345/2/4", &["B2/S345/C4", "b2s345c4", "G4/B2/S345", "543/2/04", "Star Wars"]),
            ("23/3/256", &["B3/S23/C256"]),
        ];
        for (canonical, others) in spellings {
            for text in others.iter().chain([&canonical]) {
                assert_eq!(
                    text.parse::<Rule>().map(|rule| rule.to_string()).as_deref(),
                    Ok(canonical),
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        let generations = ["23/3/", "23/3/1", "23/3/0", "23/3/257", "13/24/4H", "2a/3/4", "g3", "1/2/3/4"];
        for text in ["", "B9/S23", "B2-a/S12", "WireWorld", "B3/S23V", "23"].into_iter().chain(generations) {
            assert_eq!(text.parse::<Rule>(), Err(RuleError::NotLifeLike(text.into())));
        }
        for text in ["B03/S23", "23/03/4"] {
            assert_eq!(text.parse::<Rule>(), Err(RuleError::BirthFromNothing(text.into())));
        }
    }

    #[test]
    fn a_state_keeps_its_meaning_under_another_rule_or_goes() {
        let [life, brain, wars] = ["Life", "/2/3", "345/2/4"].map(|text| text.parse::<Rule>().unwrap());
        let all =
            |from: Rule, to: Rule| from.states().map(|state| to.converted(state, from).0).collect::<Vec<_>>();
        assert_eq!(all(life, "Seeds".parse().unwrap()), [1, 2]);
        assert_eq!(all(life, wars), [1, 1]);
        assert_eq!(all(wars, brain), [1, 2, 0]);
        assert_eq!(all(wars, life), [1, 0, 0]);
    }
}
