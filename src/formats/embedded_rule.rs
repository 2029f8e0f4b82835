//! A rule file within a pattern's own text.
//!
//! In RLE it follows the pattern, as Golly has it, and in a forum's post it may come first. Macrocell has no place
//! for one, so there each of its lines is a comment that starts with `#|`.

use std::borrow::Cow;
use std::io::{self, Write};

use super::errors::{line_ends, offset_of};
use super::rle;
use crate::life::{Rule, RuleFile, RuleSource};

pub(super) const COMMENT_MARK: &str = "#|";

pub(super) struct EmbeddedRule<'a> {
    text: Cow<'a, str>,
    /// The lines of the file before it.
    lines_before: usize,
    /// The text without the rule, where that matters to its reader.
    pub pattern: &'a str,
}

impl<'a> EmbeddedRule<'a> {
    /// A rule that the pattern does not name is left to be read as comments.
    pub fn find(text: &'a str) -> Option<Self> {
        let at = memchr::memmem::find_iter(text.as_bytes(), "@RULE ").find_map(|at| {
            let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
            ["", COMMENT_MARK].contains(&text[start..at].trim()).then_some(start)
        })?;
        let (before, rest) = text.split_at(at);
        let (rule, pattern) = if rest.starts_with(COMMENT_MARK) {
            let lines = rest.lines().map_while(|line| line.strip_prefix(COMMENT_MARK));
            (lines.collect::<Vec<_>>().join("\n").into(), text)
        } else {
            let is_last = before.lines().any(rle::is_header);
            let is_closing = |line: &str| {
                [("```", "```"), ("[code]", "[/code]")]
                    .iter()
                    .any(|(start, end)| line.starts_with(end) && before.contains(start))
            };
            let ends = |line: &&str| is_closing(line) || !is_last && rle::is_header(line);
            let (rule, after) =
                rest.split_at(rest.lines().find(ends).map_or(rest.len(), |line| offset_of(line, rest)));
            let header =
                after.lines().find(|line| rle::is_header(line)).map(|line| &after[offset_of(line, after)..]);
            (Cow::Borrowed(rule), if is_last { before } else { header? })
        };
        let name = RuleFile::name_in(&rule)?;
        let names_it = |line: &str| {
            (rle::is_header(line) || line.starts_with('#') && line[1..].starts_with(['R', 'r']))
                && line.contains(name)
        };
        let is_used = pattern.lines().any(names_it) && RuleFile::has_transitions(&rule);
        is_used.then(|| Self { text: rule, lines_before: line_ends(before), pattern })
    }

    /// The rule or its fault, if it has this `name`.
    pub fn named(&self, name: &str) -> Option<Result<Rule, String>> {
        (RuleFile::name_in(&self.text) == Some(name)).then(|| {
            RuleFile::parse(&self.text, RuleSource::Own).map_err(|fault| {
                format!(
                    "the rule {name} has a mistake on line {}: {}",
                    self.lines_before + fault.line as usize,
                    fault.cause
                )
            })
        })
    }
}

/// Writes the file of a rule that other programs cannot be expected to have, with `mark` before each line.
pub(super) fn write(rule: Rule, mark: &str, out: &mut impl Write) -> io::Result<()> {
    let own = rule.as_file().filter(|file| file.source() == RuleSource::Own);
    own.into_iter().flat_map(|file| file.text().lines()).try_for_each(|line| writeln!(out, "{mark}{line}"))
}
