//! A sort of object, and the words for it.

use crate::life::{capitalized, counted, grouped};
use crate::study::long_run::Source;
use crate::study::{Cycle, IdentityKind};

/// What the objects of one sort share, wherever they lie and whichever way they face.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Object {
    /// Such as `Block`, `Period 5 oscillator` or `Unsettled group`.
    pub name: String,
    pub apgcode: Option<String>,
    /// Whether the name is its own, and not a description that fits others too.
    pub has_own_name: bool,
    /// [`IdentityKind::Unknown`] for a gun, a puffer and what is unsettled.
    pub kind: IdentityKind,
    /// None for what is unsettled.
    pub period: Option<u64>,
    /// See [`Cycle::pace`].
    pub(in crate::study) pace: Option<(u64, u64, u64)>,
    /// The name inside a sentence.
    pub(in crate::study) noun: String,
}

impl Object {
    pub(super) fn unsettled() -> Self {
        Self {
            name: "Unsettled group".to_owned(),
            apgcode: None,
            has_own_name: false,
            kind: IdentityKind::Unknown,
            period: None,
            pace: None,
            noun: "unsettled group".to_owned(),
        }
    }

    pub(super) fn unnamed(cycle: Cycle, critters: usize, apgcode: Option<String>) -> Self {
        let (name, noun) = match cycle.kind() {
            IdentityKind::Still => (
                format!("Still life of {}", counted(critters as u64, "critter")),
                format!("{critters}-critter still life"),
            ),
            IdentityKind::Oscillator => {
                let noun = format!("period {} oscillator", grouped(cycle.period));
                (capitalized(&noun), noun)
            }
            _ => (format!("Spaceship, {}", cycle.speed()), format!("{} spaceship", cycle.speed())),
        };
        let (period, pace) = (Some(cycle.period), Some(cycle.pace()));
        Self { name, apgcode, has_own_name: false, kind: cycle.kind(), period, pace, noun }
    }

    pub(super) fn named(name: &str, cycle: Cycle, apgcode: Option<String>) -> Self {
        /// The words that start a name in the library and keep their capital inside a sentence.
        const PROPER: [&str; 8] = ["Canada", "Day", "Just", "Kok's", "Morley", "Schick", "Seeds", "Star"];
        let first = name.split(' ').next().unwrap_or(name);
        let is_proper =
            PROPER.contains(&first) || first.len() == 1 || first.chars().skip(1).any(char::is_uppercase);
        let noun = if is_proper { name.to_owned() } else { name.to_lowercase() };
        Self { name: name.to_owned(), has_own_name: true, noun, ..Self::unnamed(cycle, 0, apgcode) }
    }

    pub(super) fn source(source: &Source) -> Self {
        let noun = format!("period {} {}", grouped(source.cycle.period), source.noun());
        let (period, pace) = (Some(source.cycle.period), Some(source.cycle.pace()));
        Self { name: capitalized(&noun), period, pace, noun, ..Self::unsettled() }
    }

    pub const fn is_unsettled(&self) -> bool {
        self.period.is_none()
    }

    /// Such as `an eater` or `3 loaves`.
    pub(in crate::study) fn counted(&self, count: u64) -> String {
        let noun = &self.noun;
        if count == 1 {
            let has_vowel = noun.starts_with(['a', 'e', 'i', 'o', '8'])
                || ["un", "11-", "18-"].iter().any(|start| noun.starts_with(start));
            return format!("{} {noun}", if has_vowel && noun != "unix" { "an" } else { "a" });
        }
        let endings = [("loaf", "loaves"), ("goose", "geese"), ("ry", "ries"), ("xy", "xies"), ("x", "xes")];
        let plural =
            endings.iter().find_map(|(one, many)| Some(format!("{}{many}", noun.strip_suffix(one)?)));
        format!("{} {}", grouped(count), plural.unwrap_or_else(|| format!("{noun}s")))
    }
}
