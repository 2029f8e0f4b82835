//! What the text around a board says about it.

use super::symbol::has_word;
use super::{BoardGroup, OutputLine};

/// This many lines of words above a board are searched for its title.
const MAX_TITLE_LINES: usize = 6;

const GENERATION_WORDS: [&str; 13] = [
    "generation",
    "gen",
    "turn",
    "step",
    "tick",
    "iteration",
    "round",
    "day",
    "time",
    "t",
    "cycle",
    "frame",
    "epoch",
];
const EARLIER_WORDS: [&str; 5] = ["previous", "prev", "before", "old", "was"];
const NEIGHBOR_COUNT_WORDS: [&str; 5] = ["neighbor", "neighbors", "neighbour", "neighbours", "counts"];
const FIRST_OR_LAST_WORDS: [&str; 11] = [
    "initial", "start", "starting", "loaded", "original", "chosen", "selected", "final", "last", "result",
    "end",
];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Caption {
    /// The generation, as the program counts.
    pub number: Option<i64>,
    /// It calls the board the previous one.
    pub is_earlier: bool,
    /// It calls the board the first or the last, which programs often show twice.
    pub is_first_or_last: bool,
    /// It is a title such as `Neighbors:`.
    pub is_counts: bool,
}

/// A caption for each group.
pub(super) fn captions(lines: &[OutputLine], groups: &[BoardGroup]) -> Vec<Caption> {
    let mut captions = Vec::new();
    let mut done = 0;
    for group in groups {
        captions.push(read(&lines[done.min(group.first)..=group.first]));
        done = group.last + 1;
    }
    // If there is a number after the last board and none before the first, the numbers stand below their boards.
    let trailing = read(&lines[done.min(lines.len())..lines.len().min(done + 2)]).number;
    if trailing.is_some() && captions.first().is_some_and(|first| first.number.is_none()) {
        let numbers: Vec<_> =
            captions.iter().skip(1).map(|caption| caption.number).chain([trailing]).collect();
        if numbers.len() < 2 || trailing != numbers[numbers.len() - 2] {
            captions.iter_mut().zip(numbers).for_each(|(caption, number)| caption.number = number);
        }
    }
    captions
}

fn read(lines: &[OutputLine]) -> Caption {
    let mut caption = Caption::default();
    // A lone `t` counts as a word, as in `t = 3`.
    let has_words = |line: &&OutputLine| {
        has_word(line.text.chars(), 2, |letter| letter.is_ascii_alphabetic()) || line.text.contains('t')
    };
    for (distance, line) in lines.iter().rev().filter(has_words).take(MAX_TITLE_LINES).enumerate() {
        let same_kind = |a: &u8, b: &u8| {
            (a.is_ascii_digit() && b.is_ascii_digit()) || (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
        };
        let words: Vec<&[u8]> =
            line.text.as_bytes().chunk_by(same_kind).filter(|word| word[0].is_ascii_alphanumeric()).collect();
        let is_any =
            |word: &[u8], list: &[&str]| list.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
        let numbered = |pair: &[&[u8]]| {
            let counts = is_any(pair[0], &GENERATION_WORDS) || is_any(pair[0], &["after"]);
            counts.then(|| str::from_utf8(pair[1]).ok()?.parse::<u32>().ok()).flatten()
        };
        caption.number = caption.number.or_else(|| words.windows(2).rev().find_map(numbered).map(i64::from));
        // Only the nearest title describes the board. Words on the board's own first line, such as a prompt or `true`,
        // do not count as that title.
        if distance <= usize::from(lines.last().is_some_and(|first| has_words(&first))) {
            let says = |list: &[&str]| words.iter().any(|word| is_any(word, list));
            caption.is_earlier |= says(&EARLIER_WORDS);
            caption.is_first_or_last |= says(&FIRST_OR_LAST_WORDS);
            caption.is_counts |= says(&NEIGHBOR_COUNT_WORDS)
                && line.text.trim_end_matches(' ').ends_with([':', 's'])
                && words.len() <= 3
                && !line.text.contains(|character: char| character.is_ascii_digit());
        }
    }
    caption
}
