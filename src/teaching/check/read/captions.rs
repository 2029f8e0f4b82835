//! What the text around a board says about it.

use super::symbol::{spells, trimmed_end};
use super::{Line, Print};

/// The lines above a board that are searched for its title.
const REACH: usize = 6;

const COUNTERS: [&str; 13] = [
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
const EARLIER: [&str; 5] = ["previous", "prev", "before", "old", "was"];
const COUNTS: [&str; 5] = ["neighbor", "neighbors", "neighbour", "neighbours", "counts"];
const ECHOES: [&str; 11] = [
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
    pub is_echo: bool,
    /// It is a title such as `Neighbors:`.
    pub is_counts: bool,
}

/// A caption for each print.
pub(super) fn captions(lines: &[Line], prints: &[Print]) -> Vec<Caption> {
    let mut captions = Vec::new();
    let mut done = 0;
    for print in prints {
        captions.push(read(&lines[done.min(print.first)..=print.first]));
        done = print.last + 1;
    }
    // A number after the last board and none before the first: the numbers stand below their boards.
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

fn read(lines: &[Line]) -> Caption {
    let mut caption = Caption::default();
    let has_words = |line: &&Line| {
        line.text.windows(2).any(|pair| pair.iter().all(char::is_ascii_alphabetic))
            || line.text.contains(&'t')
    };
    for (nearness, line) in lines.iter().rev().filter(has_words).take(REACH).enumerate() {
        let same_kind = |a: &char, b: &char| {
            (a.is_ascii_digit() && b.is_ascii_digit()) || (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
        };
        let words: Vec<&[char]> =
            line.text.chunk_by(same_kind).filter(|word| word[0].is_ascii_alphanumeric()).collect();
        let is_any = |word: &[char], list: &[&str]| list.iter().any(|known| spells(word, known));
        let numbered = |pair: &[&[char]]| {
            let counts = is_any(pair[0], &COUNTERS) || spells(pair[0], "after");
            counts.then(|| String::from_iter(pair[1]).parse::<u32>().ok()).flatten()
        };
        caption.number = caption.number.or_else(|| words.windows(2).rev().find_map(numbered).map(i64::from));
        // The board's own first line may hold words too, such as a prompt or `true`.
        if nearness <= usize::from(lines.last().is_some_and(|first| has_words(&first))) {
            let says = |list: &[&str]| words.iter().any(|word| is_any(word, list));
            caption.is_earlier |= says(&EARLIER);
            caption.is_echo |= says(&ECHOES);
            caption.is_counts |= says(&COUNTS)
                && matches!(trimmed_end(&line.text), [.., ':' | 's'])
                && words.len() <= 3
                && !line.text.iter().any(char::is_ascii_digit);
        }
    }
    caption
}
