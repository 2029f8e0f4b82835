//! Lists in brackets, as Python, NumPy, Java, C and JSON write them.

use super::characters::{is_list_gap, is_quote};
use super::{Separator, Spelling};

/// The characters that enclose a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brackets {
    /// Square and curly ones. Among sentences, parentheses seldom hold squares.
    NoParentheses,
    All,
}

impl Brackets {
    pub fn opens(self, character: char) -> bool {
        matches!(character, '[' | '{') || character == '(' && self == Self::All
    }

    pub fn closes(self, character: char) -> bool {
        matches!(character, ']' | '}') || character == ')' && self == Self::All
    }
}

/// A list that holds no other list. It is usually a row, but may be one square or a whole grid of strings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InnerList<'a> {
    /// The text since the list before, which includes the brackets of outer lists.
    pub before: &'a str,
    /// The list with its brackets.
    pub whole: &'a str,
    pub inside: &'a str,
    /// Whether an outer list opens just before it, as before the first row of a grid.
    pub is_first_of_outer: bool,
}

impl<'a> InnerList<'a> {
    /// Its strings without their quotes, or else whatever stands between its commas.
    pub fn items(self) -> Vec<&'a str> {
        self.strings()
            .map_or_else(|| Separator::Delimiter(',').split(self.inside).collect(), Iterator::collect)
    }

    /// Its strings if each is a whole row, as in `["010", "001"]`.
    pub fn rows(self) -> Option<impl Iterator<Item = &'a str>> {
        let is_several_squares = |string: &str| !string.is_empty() && Spelling::of(string).is_none();
        self.strings().filter(|strings| strings.clone().any(is_several_squares))
    }

    /// `None` unless it holds nothing but strings, all in the same kind of quotes.
    fn strings(self) -> Option<impl Iterator<Item = &'a str> + Clone> {
        let quote = self.inside.trim_start().chars().next().filter(|&first| is_quote(first))?;
        let parts = self.inside.split(quote);
        let has_only_strings = parts.clone().step_by(2).all(|gap| gap.chars().all(is_list_gap));
        has_only_strings.then(|| parts.skip(1).step_by(2))
    }
}

/// The inner lists of a text, in order. Any opening bracket pairs with any closing one.
pub(crate) struct InnerLists<'a> {
    rest: &'a str,
    brackets: Brackets,
}

impl<'a> InnerLists<'a> {
    pub const fn new(text: &'a str, brackets: Brackets) -> Self {
        Self { rest: text, brackets }
    }

    /// The text after the last list that was returned.
    pub const fn rest(&self) -> &'a str {
        self.rest
    }
}

impl<'a> Iterator for InnerLists<'a> {
    type Item = InnerList<'a>;

    fn next(&mut self) -> Option<InnerList<'a>> {
        let (text, brackets) = (self.rest, self.brackets);
        let first_opening = text.find(|character| brackets.opens(character))?;
        let end = first_opening + text[first_opening..].find(|character| brackets.closes(character))?;
        let start = text[..end].rfind(|character| brackets.opens(character))?;
        let before = &text[..start];
        self.rest = &text[end + 1..];
        Some(InnerList {
            before,
            whole: &text[start..=end],
            inside: &text[start + 1..end],
            is_first_of_outer: before.trim_end().ends_with(|character| brackets.opens(character)),
        })
    }
}
