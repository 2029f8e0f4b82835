//! A rule as people type it, or copy it from a file or a forum.

use std::str::FromStr;

use super::rulestring::{after_rule_keyword, is_spelled_rule};
use super::{Notes, PatternInfo, ReadSummary};
use crate::life::{Rule, World};

/// A rule, with the board that a suffix such as `:T10,8` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TypedRule {
    pub rule: Rule,
    pub world: Option<World>,
}

impl TypedRule {
    /// Whether pasted text is a rule and no pattern. It may be of a family that is not supported.
    pub fn is_rule(text: &str) -> bool {
        let text = text.trim();
        !text.contains(['\n', '\r', '$', '!']) && is_spelled_rule(bare(text))
    }
}

impl From<Rule> for TypedRule {
    fn from(rule: Rule) -> Self {
        Self { rule, world: None }
    }
}

impl FromStr for TypedRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = bare(text);
        if text.is_empty() || text.starts_with(':') {
            return Err("a rule such as B36/S23 or HighLife would do".to_owned());
        }
        let info =
            PatternInfo { world: World::OPEN, rule: Rule::LIFE, generation: 0, notes: Notes::default() };
        let mut found = ReadSummary { info, format: None, notices: Vec::new(), has_states_of_rule: false };
        found.take_rule(text).map_err(|problem| problem.to_string())?;
        Ok(Self { rule: found.info.rule, world: text.contains(':').then_some(found.info.world) })
    }
}

/// The rule without the quotes, the full stop or the `rule =` that were copied with it.
fn bare(text: &str) -> &str {
    let text = text.trim().trim_matches(['"', '\'', '`', '“', '”', '(', ')', '.', ',']);
    after_rule_keyword(text).unwrap_or(text)
}

#[test]
fn a_rule_is_read_as_it_is_copied() {
    let high_life = TypedRule::from("B36/S23".parse::<Rule>().unwrap());
    for text in [
        "b36s23",
        " 23/36\n",
        "rule = B36/S23",
        "Rule: HighLife",
        "`B36/S23`",
        "(B36/S23).",
        "B36/S23Fertile",
    ] {
        assert_eq!((TypedRule::is_rule(text), text.parse()), (true, Ok(high_life)), "{text}");
    }
    let torus = World::board(10, 8, crate::life::Edges::Wrap).ok();
    assert_eq!("B36/S23:T10,8".parse(), Ok(TypedRule { world: torus, ..high_life }));
    assert!(["", ":T10,8", "B9/S23", "B3/S23:K4,4"].iter().all(|text| text.parse::<TypedRule>().is_err()));
    assert!(
        !["b3o$2o!", "b2o", "x = 3, y = 1, rule = B3/S23\n3o!", "xq4_153", "-X-"]
            .into_iter()
            .any(TypedRule::is_rule)
    );
}
