//! What a file says about its pattern in words.

use std::io::{self, Write};

use super::rulestring::{after_rule_keyword, looks_like_rule};
use crate::life::grouped;

/// A file of nothing but short comments would otherwise take many times its size in memory.
const MAX_COMMENTS: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    /// One line each.
    pub comments: Vec<String>,
}

impl Notes {
    /// Takes a line of words: `#N` is the name, `#O` the author, and the rest are comments.
    pub(super) fn take_hash_line(&mut self, line: &str) {
        let Some(line) = line.strip_prefix('#') else { return self.take_comment(line.trim_end()) };
        match tagged(line) {
            Some(('N', name)) => self.take_name(name),
            Some(('O', author)) => self.take_author(author),
            Some(('C' | 'c' | 'D', comment)) => self.take_comment(comment),
            _ => self.take_comment(line.trim()),
        }
    }

    /// A second name is kept as a comment.
    pub(super) fn take_name(&mut self, text: &str) {
        match (printable(text).trim(), &self.name) {
            ("", _) => {}
            (name, None) => self.name = Some(name.to_owned()),
            (name, Some(_)) => self.take_comment(name),
        }
    }

    /// A second author is kept as a comment.
    pub(super) fn take_author(&mut self, text: &str) {
        match (printable(text).trim(), &self.author) {
            ("", _) => {}
            (author, None) => self.author = Some(author.to_owned()),
            (author, Some(_)) => self.take_comment(author),
        }
    }

    pub(super) fn take_comment(&mut self, text: &str) {
        if self.comments.len() < MAX_COMMENTS {
            self.comments.push(printable(text));
        }
    }

    /// Takes the words that stood around the pattern, and keeps the comments in the order of the file.
    pub(super) fn take_surroundings(&mut self, before: &str, after: &str) {
        let words = |text| str::lines(text).map(str::trim).filter(|line| !line.is_empty());
        let own = std::mem::take(&mut self.comments);
        words(before).for_each(|line| self.take_hash_line(line));
        own.iter().for_each(|comment| self.take_comment(comment));
        words(after).for_each(|line| self.take_comment(line));
    }

    pub(super) fn overflow_notice(&self) -> Option<String> {
        (self.comments.len() == MAX_COMMENTS)
            .then(|| format!("Only the first {} lines of comments were kept.", grouped(MAX_COMMENTS as u64)))
    }

    /// Writes each note on a line of its own, after its mark, so that none can pass for a part of the pattern.
    pub(super) fn write(&self, [name, author, comment]: [&str; 3], out: &mut impl Write) -> io::Result<()> {
        let comments = self.comments.iter().flat_map(|text| text.split('\n')).map(|line| (comment, line));
        let (name, author) = (
            self.name.as_deref().map(|text| (name, text)),
            self.author.as_deref().map(|text| (author, text)),
        );
        for (mark, text) in name.into_iter().chain(author).chain(comments) {
            writeln!(out, "{}{}", if text.is_empty() { mark.trim_end() } else { mark }, printable(text))?;
        }
        Ok(())
    }
}

/// The letter and the text of a line such as `C text`, which has lost its `#`. Without the space, the
/// letter is a tag only if its kind of value follows: `rB36/S23` is a rule, and `Random` a comment.
pub(super) fn tagged(line: &str) -> Option<(char, &str)> {
    if let Some(rule) = after_rule_keyword(line) {
        return Some(('r', rule));
    }
    let tag = line.chars().next().filter(char::is_ascii_alphabetic)?;
    let rest = &line[1..];
    if rest.is_empty() || rest.starts_with([' ', '\t']) {
        return Some((tag, rest.get(1..).unwrap_or(rest)));
    }
    let value = rest.trim_start_matches(['=', ':']).trim();
    let is_numbers = value.contains(|digit: char| digit.is_ascii_digit())
        && value.chars().all(|character| character.is_ascii_digit() || "+-, \t".contains(character));
    let is_value = match tag {
        'P' | 'G' => is_numbers,
        'R' | 'r' => is_numbers || looks_like_rule(value),
        'N' | 'O' | 'C' | 'c' | 'D' => matches!(rest.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]),
        _ => false,
    };
    is_value.then_some((tag, value))
}

fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\t', " ")
}
