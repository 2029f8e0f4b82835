use std::fmt;
use std::str::FromStr;

/// A Life-like rule: the weights that give a birth and the counts that let a critter survive.
///
/// It parses from `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first), `B2` and the usual names,
/// and displays in B/S form. The default is [`Rule::LIFE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit `n` stands for `n` neighbors.
    birth: u16,
    survival: u16,
}

/// Why a text is no rule that Biosphere can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The rule has B0.
    #[error("the rule {0} has B0 (birth with no neighbors), which is not supported")]
    BirthFromNothing(String),
    /// The text is a rule of another family, or no rule.
    #[error("the rule {0} is not Life-like; a rule such as B3/S23 or HighLife would do")]
    NotLifeLike(String),
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::of(&[3], &[2, 3]);

    /// Rules that people know by name.
    pub(crate) const NAMED: [(&'static str, Self); 14] = [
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
    ];

    const fn of(birth: &[u8], survival: &[u8]) -> Self {
        const fn mask(counts: &[u8]) -> u16 {
            match counts {
                [] => 0,
                [count, rest @ ..] => 1 << *count | mask(rest),
            }
        }
        Self { birth: mask(birth), survival: mask(survival) }
    }

    /// The rule that answers as these two do for 1 to 8 and for 0 to 8 neighbors.
    pub(crate) fn from_fn(gives_birth: impl Fn(u8) -> bool, lets_survive: impl Fn(u8) -> bool) -> Self {
        Self {
            birth: (1..=8).map(|weight| u16::from(gives_birth(weight)) << weight).sum(),
            survival: (0..=8).map(|count| u16::from(lets_survive(count)) << count).sum(),
        }
    }

    pub(crate) const fn gives_birth(self, weight: u8) -> bool {
        weight <= 8 && self.birth >> weight & 1 == 1
    }

    pub(crate) const fn lets_survive(self, count: u8) -> bool {
        count <= 8 && self.survival >> count & 1 == 1
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|(_, rule)| *rule == self).map(|(name, _)| *name)
    }

    fn named(text: &str) -> Option<Self> {
        let key = |name: &str| name.to_lowercase().replace('&', "and").replace([' ', '-', '_', '\''], "");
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
        let (birth, survival) = if let Some(rest) = text.strip_prefix('b') {
            rest.split_once('s').or_else(|| rest.split_once('/')).unwrap_or((rest, ""))
        } else if let Some(rest) = text.strip_prefix('s') {
            rest.split_once('b').map(|(survival, birth)| (birth, survival))?
        } else {
            text.split_once('/').map(|(survival, birth)| (birth, survival))?
        };
        let lettered = text.starts_with(['b', 's']);
        let mask = |digits: &str| {
            let digits = digits.strip_suffix(['/', '_']).filter(|_| lettered).unwrap_or(digits);
            digits.chars().try_fold(0, |mask, digit| Some(mask | 1 << digit.to_digit(9)?))
        };
        Some(Self { birth: mask(birth)?, survival: mask(survival)? })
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
        match Self::named(text).or_else(|| Self::spelled(text)) {
            Some(rule) if rule.gives_birth(0) => Err(RuleError::BirthFromNothing(text.to_owned())),
            Some(rule) => Ok(rule),
            None => Err(RuleError::NotLifeLike(text.to_owned())),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |mask: u16| -> String {
            (0..=8).filter(|count| mask >> count & 1 == 1).map(|count| char::from(b'0' + count)).collect()
        };
        f.pad(&format!("B{}/S{}", digits(self.birth), digits(self.survival)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_rule() {
        for text in ["B3/S23", "b3s23", "S23/B3", "23/3", " B3 / s32 ", "LIFE", "Conway's Life", "B3_S23"] {
            assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
        }
        for text in ["B2/S", "B2", "/2", "seeds"] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B2/S", "{text}");
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for text in ["", "B9/S23", "B2-a/S12", "345/2/4", "23/3/", "WireWorld", "B3/S23V", "23"] {
            assert_eq!(text.parse::<Rule>(), Err(RuleError::NotLifeLike(text.into())));
        }
        assert_eq!("B03/S23".parse::<Rule>(), Err(RuleError::BirthFromNothing("B03/S23".into())));
    }
}
