//! Finds row numbers and letters, which count up from line to line, and blanks them out.

use std::ops::Range;

use super::symbol::{MARK, is_punctuation};
use super::{Line, MIN_SIDE};

/// On a grid of digits or of counts, a first column may count this far by chance.
const CHANCE_LENGTH: usize = 4;

pub(super) fn mark(lines: &mut [Line]) {
    let mut chain: Vec<(usize, usize)> = Vec::new();
    for index in 0..lines.len() {
        let Some(value) = leading(&lines[index].text) else { continue };
        if !chain.last().is_some_and(|&(line, last)| value == last + 1 && are_alike(&lines[line..=index])) {
            blank_out(lines, &chain);
            chain.clear();
        }
        if value <= 2 || !chain.is_empty() {
            chain.push((index, value));
        }
    }
    blank_out(lines, &chain);
}

/// Whether the first and the last of `lines` could be neighboring rows of one board.
fn are_alike(lines: &[Line]) -> bool {
    let (above, below) = (&lines[0].text, &lines[lines.len() - 1].text);
    let is_adjacent = match lines {
        [_, _] => true,
        [_, rule, _] => !rule.text.iter().any(|symbol| symbol.is_alphanumeric()),
        _ => false,
    };
    is_adjacent && (above.len().abs_diff(below.len()) <= 2 || !(is_digits(above) || is_digits(below)))
}

/// Whether `text` is a row of digits, of which the first may be a square and no label.
fn is_digits(text: &[char]) -> bool {
    text.iter().all(|&symbol| symbol.is_ascii_digit() || symbol == ' ' || is_punctuation(symbol))
        && text.iter().filter(|symbol| symbol.is_ascii_digit()).count() >= MIN_SIDE
}

fn leading(text: &[char]) -> Option<usize> {
    let start = text.iter().position(|&symbol| !matches!(symbol, ' ' | '\t' | '|' | '│' | '[' | MARK))?;
    label_at(text, start).map(|(value, _)| value)
}

/// The number or lone letter that covers `index`, and where it stands.
fn label_at(text: &[char], index: usize) -> Option<(usize, Range<usize>)> {
    let symbol = *text.get(index)?;
    let alike =
        |other: &&char| if symbol.is_ascii_digit() { other.is_ascii_digit() } else { other.is_alphabetic() };
    let start = index - text[..index].iter().rev().take(4).take_while(alike).count();
    let end = index + text[index..].iter().take(4).take_while(alike).count();
    let value = match symbol {
        '0'..='9' if end - start <= 3 => {
            text[start..end].iter().fold(0, |value, &digit| value * 10 + digit as usize - '0' as usize)
        }
        'A'..='Z' | 'a'..='z' if end - start == 1 => symbol.to_ascii_lowercase() as usize - 'a' as usize,
        _ => return None,
    };
    Some((value, start..end))
}

/// Marks every column in which all the lines of `chain` show their own number, since boards side by side repeat it.
fn blank_out(lines: &mut [Line], chain: &[(usize, usize)]) {
    let Some(&(last, highest)) = chain.last().filter(|_| chain.len() >= MIN_SIDE) else { return };
    let texts = || chain.iter().map(|&(line, _)| &lines[line].text);
    let counts = texts().flatten().filter(|symbol| matches!(symbol, '2'..='9')).count();
    if chain.len() <= CHANCE_LENGTH
        && texts().all(|text| is_digits(text))
        && (highest <= 2 || counts > chain.len())
    {
        return;
    }
    for column in 0..lines[last].text.len() {
        let own = |&(line, value): &(usize, usize)| {
            label_at(&lines[line].text, column).filter(|(found, _)| *found == value).map(|(_, place)| place)
        };
        let Some(places) = chain.iter().map(own).collect::<Option<Vec<_>>>() else { continue };
        // Rows stay aligned when every label is blanked as wide as the widest.
        let start = places.iter().map(|place| place.start).min().unwrap_or(column);
        let end = places.iter().map(|place| place.end).max().unwrap_or(column);
        for (&(line, value), place) in chain.iter().zip(places) {
            lines[line].label = Some(value);
            for (index, symbol) in lines[line].text.iter_mut().enumerate().take(end).skip(start) {
                if place.contains(&index) || *symbol == ' ' {
                    *symbol = MARK;
                }
            }
        }
    }
}
