//! The lines and the sections of a rule file.

use std::ops::RangeInclusive;

/// What is wrong with a rule file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct FileFault {
    /// Counted from 1.
    pub line: u32,
    pub cause: String,
}

/// A line of a rule file, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn without_comment(self) -> Self {
        Self { text: self.text.split('#').next().unwrap_or("").trim(), ..self }
    }

    /// The parts between blanks and `separators`.
    pub fn words(self, separators: &'static str) -> impl Iterator<Item = Self> {
        let words = self.text.split(move |next: char| next.is_whitespace() || separators.contains(next));
        words.filter(|word| !word.is_empty()).map(move |text| Self { text, ..self })
    }

    /// The first word after the `separator`, if `key` stands before it.
    pub fn value_of(self, key: &str, separator: char) -> Option<Self> {
        let (_, value) =
            self.text.split_once(separator).filter(|(found, _)| found.trim().eq_ignore_ascii_case(key))?;
        Some(Self { text: value.split_whitespace().next().unwrap_or(""), ..self })
    }

    pub fn number(self, what: &str, range: RangeInclusive<usize>) -> Result<usize, FileFault> {
        let refusal = || self.unexpected(&format!("{what}, from {} to {},", range.start(), range.end()));
        self.text.parse().ok().filter(|number| range.contains(number)).ok_or_else(refusal)
    }

    pub fn fault(self, cause: impl Into<String>) -> FileFault {
        FileFault { line: self.number, cause: cause.into() }
    }

    pub fn unexpected(self, wanted: &str) -> FileFault {
        let found = match &self.text[..self.text.floor_char_boundary(60)] {
            "" => "nothing".to_owned(),
            text => format!("{text:?}"),
        };
        self.fault(format!("found {found}, where {wanted} would do"))
    }
}

/// A line such as `@TABLE`, and the lines with text that follow it.
pub(super) struct Section<'a> {
    pub heading: Line<'a>,
    pub lines: Vec<Line<'a>>,
}

impl<'a> Section<'a> {
    /// The first section that has one of these `names`.
    pub fn find(text: &'a str, names: &[&str]) -> Option<Self> {
        let lines = (1..).zip(text.lines()).map(|(number, text)| Line { number, text: text.trim() });
        let mut lines = lines.filter(|line| !line.text.is_empty());
        let heading = lines
            .find(|line| line.text.split_whitespace().next().is_some_and(|first| names.contains(&first)))?;
        let is_heading = |line: &Line<'_>| matches!(line.text.as_bytes(), [b'@', b'A'..=b'Z', ..]);
        Some(Self { heading, lines: lines.take_while(|line| !is_heading(line)).collect() })
    }
}
