//! What a file says about its pattern in words.

use std::io::{self, Write};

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
    /// Takes a line that starts with `#`: `#N` is the name, `#O` the author, and the rest are comments.
    pub(super) fn take_hash_line(&mut self, line: &str) {
        let line = line.strip_prefix('#').unwrap_or(line);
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

/// The letter and the text of a line such as `C text`, which has lost its `#`.
pub(super) fn tagged(line: &str) -> Option<(char, &str)> {
    let mut characters = line.chars();
    let tag = characters.next().filter(char::is_ascii_alphabetic)?;
    matches!(characters.next(), None | Some(' ' | '\t')).then_some((tag, characters.as_str()))
}

fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\t', " ")
}
