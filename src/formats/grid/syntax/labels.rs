//! The numbers and letters that count a grid's rows and columns.

use std::ops::Range;

use super::characters::is_bar;
use super::words;

/// With fewer lines than this, numbers that count up could be squares.
const MIN_LABELED_ROWS: usize = 3;
/// Rows count from 0 or 1, but a prompt may hide the label of the first.
const MAX_FIRST_LABEL: usize = 2;
const LETTERS: usize = 26;

/// A position in a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ordinal {
    Number(usize),
    /// `A` and `a` are 0.
    Letter(usize),
}

impl Ordinal {
    pub const fn of_character(character: char) -> Option<Self> {
        match character {
            '0'..='9' => Some(Self::Number(character as usize - '0' as usize)),
            'A'..='Z' | 'a'..='z' => {
                Some(Self::Letter(character.to_ascii_lowercase() as usize - 'a' as usize))
            }
            _ => None,
        }
    }

    fn of_word(word: &str) -> Option<Self> {
        match *word.as_bytes() {
            [only] => Self::of_character(only.into()),
            _ => word.parse().ok().map(Self::Number),
        }
    }

    pub const fn value(self) -> usize {
        let (Self::Number(value) | Self::Letter(value)) = self;
        value
    }
}

/// A whole number or a lone letter in a line, which could be the label of its row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RowLabel {
    pub ordinal: Ordinal,
    /// Its bytes in the line.
    pub span: Range<usize>,
}

impl RowLabel {
    /// The label that starts `line`, after any indent, bar, bracket or quote.
    fn leading(line: &str) -> Option<Self> {
        let is_margin = |character: char| {
            matches!(character, ' ' | '[' | '"') || character.is_control() || is_bar(character)
        };
        let start = line.find(|character| !is_margin(character))?;
        Self::within(line, digits_or_letters(line, start)?)
    }

    fn within(line: &str, span: Range<usize>) -> Option<Self> {
        Some(Self { ordinal: Ordinal::of_word(&line[span.clone()])?, span })
    }
}

/// The stretch of digits, or of letters, that begins at `start`.
fn digits_or_letters(line: &str, start: usize) -> Option<Range<usize>> {
    let text = &line[start..];
    let rest = match text.chars().next()? {
        '0'..='9' => text.trim_start_matches(|character: char| character.is_ascii_digit()),
        _ => text.trim_start_matches(char::is_alphabetic),
    };
    (rest.len() < text.len()).then_some(start..line.len() - rest.len())
}

/// Every possible label in `line`, from left to right.
pub(crate) fn labels(line: &str) -> impl Iterator<Item = RowLabel> {
    let span_from = move |offset: usize| {
        let start =
            line[offset..].find(|character: char| character.is_ascii_digit() || character.is_alphabetic())?;
        digits_or_letters(line, offset + start)
    };
    let spans = std::iter::successors(span_from(0), move |span| span_from(span.end));
    spans.filter_map(move |span| RowLabel::within(line, span))
}

/// Each series of lines whose leading labels count up by one, as the index and the label of each line.
///
/// `may_be_label` is asked about a line and its label, and `are_neighbors` about the indexes of two lines.
pub(crate) fn labeled_rows<'a>(
    lines: impl Iterator<Item = &'a str>,
    may_be_label: impl Fn(&str, &RowLabel) -> bool,
    are_neighbors: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<(usize, RowLabel)>> {
    let mut all = Vec::new();
    let mut series: Vec<(usize, RowLabel)> = Vec::new();
    for (index, line) in lines.enumerate() {
        let Some(label) = RowLabel::leading(line).filter(|label| may_be_label(line, label)) else { continue };
        let value = label.ordinal.value();
        if series
            .last()
            .is_some_and(|(above, last)| value != last.ordinal.value() + 1 || !are_neighbors(*above, index))
        {
            all.push(std::mem::take(&mut series));
            all.pop_if(|series| series.len() < MIN_LABELED_ROWS);
        }
        if value <= MAX_FIRST_LABEL || !series.is_empty() {
            series.push((index, label));
        }
    }
    all.extend((series.len() >= MIN_LABELED_ROWS).then_some(series));
    all
}

/// Whether `headings` count at least three columns from 0 or 1, or at least two from A.
///
/// A number may show only its last digit. What follows Z is not looked at.
pub(crate) fn counts_columns(mut headings: impl Iterator<Item = Option<Ordinal>>) -> bool {
    match headings.next().flatten() {
        Some(Ordinal::Number(first @ (0 | 1))) => {
            let last = headings.try_fold(first, |previous, heading| {
                let number = previous + 1;
                [number, number % 10].map(Ordinal::Number).contains(&heading?).then_some(number)
            });
            last.is_some_and(|last| last >= first + 2)
        }
        Some(Ordinal::Letter(0)) => {
            let last = headings.take(LETTERS - 1).try_fold(0, |previous, heading| {
                (heading? == Ordinal::Letter(previous + 1)).then_some(previous + 1)
            });
            last.is_some_and(|last| last >= 1)
        }
        _ => false,
    }
}

/// Whether all of `line` counts columns, as `0 1 2 3`, `1,2,3`, `0123456789012` and `A,B,C` do.
pub(in crate::formats::grid) fn is_column_header(line: &str) -> bool {
    // Packed letters are more likely a word or a row than a header.
    let digit = |character: char| Ordinal::of_character(character).filter(|_| character.is_ascii_digit());
    counts_columns(words(line).map(|(_, word)| Ordinal::of_word(word)))
        || counts_columns(line.trim().chars().map(digit))
}
