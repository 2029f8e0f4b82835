//! A rule as people type it, or copy it from a file or a forum.

use super::rulestring::{FindRule, after_rule_keyword, is_spelled_rule};
use super::{ReadSummary, rle};
use crate::life::{Rule, RuleFile, RuleSource, World, printable};

/// A rule, with the board that a suffix such as `:T10,8` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TypedRule {
    pub rule: Rule,
    pub world: Option<World>,
}

impl TypedRule {
    /// Whether pasted text is a rule and no pattern. It may have a mistake.
    pub fn is_rule(text: &str) -> bool {
        let text = text.trim();
        let is_rule_file = RuleFile::name_in(text).is_some() && !text.lines().any(rle::is_header);
        is_rule_file || !text.contains(['\n', '\r', '$', '!']) && is_spelled_rule(bare(text))
    }

    /// Reads a rule's name or spelling, or the whole text of a rule file.
    pub fn read(text: &str, find: FindRule<'_>) -> Result<Self, String> {
        if let Some(name) = RuleFile::name_in(text) {
            let refusal = |fault| printable(format!("the rule {name} has a mistake on {fault}"));
            return RuleFile::parse(text.trim_start(), RuleSource::Own).map(Self::from).map_err(refusal);
        }
        let text = bare(text);
        if text.is_empty() || text.starts_with(':') {
            return Err("a rule such as B36/S23 or HighLife would do".to_owned());
        }
        let mut found = ReadSummary::new(None);
        found.take_rule(text, find).map_err(|problem| problem.to_string())?;
        Ok(Self { rule: found.info.rule, world: text.contains(':').then_some(found.info.world) })
    }
}

impl From<Rule> for TypedRule {
    fn from(rule: Rule) -> Self {
        Self { rule, world: None }
    }
}

/// The rule without the quotes, the full stop or the `rule =` that were copied with it.
fn bare(text: &str) -> &str {
    let text = text.trim().trim_matches(['"', '\'', '`', '“', '”', '(', ')', '.', ',']);
    after_rule_keyword(text).unwrap_or(text)
}

#[test]
fn a_rule_is_read_as_it_is_copied() {
    let read = |text| TypedRule::read(text, &super::rulestring::built_in_rule);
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
        assert_eq!((TypedRule::is_rule(text), read(text)), (true, Ok(high_life)), "{text}");
    }
    let torus = World::board(10, 8, crate::life::Edges::Wrap).ok();
    assert_eq!(read("B36/S23:T10,8"), Ok(TypedRule { world: torus, ..high_life }));
    assert!(["", ":T10,8", "B9/S23", "B3/S23:K4,0"].iter().all(|text| read(text).is_err()));
    assert!(
        !["b3o$2o!", "b2o", "x = 3, y = 1, rule = B3/S23\n3o!", "xq4_153", "-X-"]
            .into_iter()
            .any(TypedRule::is_rule)
    );
}
