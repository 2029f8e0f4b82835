//! Takes a grid's rows out of what surrounds them: brackets, boxes, and row and column numbers.

use super::MAX_LINES;
use super::symbols::Key;
use crate::formats::Problem;
use crate::formats::errors::first_character;

const BARS: [char; 3] = ['|', '│', '║'];
pub(super) const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// The innermost lists of `[[0,1],[1,0]]`, or `None` if `body` is not in brackets.
/// A name may stand first, as in `board = [[`.
pub(super) fn bracketed(body: &str) -> Option<Result<Vec<&str>, Problem>> {
    let first_line = body.lines().next()?;
    let start = match first_line.split_once('=') {
        Some((name, _)) if name.contains(char::is_alphabetic) => name.len() + 1,
        _ => 0,
    };
    let body = body[start..].trim_start();
    body.starts_with(OPENING).then(|| {
        let (mut rows, mut depth, mut row_start) = (Vec::new(), 0_usize, None);
        let mut after_bracket = 0;
        for (at, bracket) in
            body.match_indices(|character| OPENING.contains(&character) || CLOSING.contains(&character))
        {
            let is_opening = bracket.starts_with(OPENING);
            match row_start.take() {
                Some(start) if !is_opening && rows.len() <= MAX_LINES => rows.push(body[start..at].trim()),
                _ => only_punctuation(&body[after_bracket..at])?,
            }
            depth = match is_opening {
                true => depth + 1,
                false => depth
                    .checked_sub(1)
                    .ok_or_else(|| Problem::unexpected(bracket, "the end of the lists"))?,
            };
            after_bracket = at + 1;
            row_start = is_opening.then_some(after_bracket);
        }
        if depth > 0 {
            return Err(Problem::at(
                &body[body.trim_end().len()..],
                "a list is not closed, so the file is cut off",
            ));
        }
        only_punctuation(&body[after_bracket..])?;
        Ok(if let [only] = rows[..] { strings(only).unwrap_or(rows) } else { rows })
    })
}

/// The rows of a list such as `"010", "001"`, where each string is a whole row.
fn strings(list: &str) -> Option<Vec<&str>> {
    let quote = list.chars().next().filter(|quote| "\"'".contains(*quote))?;
    let parts = || list.split(quote);
    let rows: Vec<&str> = parts().skip(1).step_by(2).take(MAX_LINES + 1).collect();
    let is_row = |row: &&str| row.chars().count() > 1 && Key(None).symbol(row).is_none();
    (rows.iter().any(is_row) && parts().step_by(2).all(|gap| only_punctuation(gap).is_ok())).then_some(rows)
}

fn only_punctuation(between: &str) -> Result<(), Problem> {
    match between.trim_start_matches(|character: char| character.is_whitespace() || ",;".contains(character))
    {
        "" => Ok(()),
        rest => Err(Problem::unexpected(first_character(rest), "a comma or a bracket")),
    }
}

/// What stands between the outer bars of each row, or `None` if the lines do not start as a box.
pub(super) fn boxed<'a>(lines: &[&'a str]) -> Option<Result<Vec<&'a str>, Problem>> {
    let is_number = |text: &str| {
        text.chars()
            .all(|character| character.is_ascii_digit() || character.is_whitespace() || character == ':')
    };
    let is_stroke = |character: char| "-+=_:| ".contains(character) || ('─'..='╬').contains(&character);
    let has_bars = |line: &str| line.contains(BARS);
    // With bars, only a frame's corners or a long stroke tell a rule from a row of empty dashes.
    let has_inner_bars = lines.iter().take(10).any(|line| line.matches(BARS).count() > 2);
    let is_rule = |line: &str| {
        line.trim().chars().all(is_stroke)
            && (!has_bars(line) || line.contains('+') || has_inner_bars && line.contains("--"))
    };
    let lines = lines.iter().filter(|line| !is_number(line) && !is_rule(line));
    has_bars(lines.clone().next()?).then(|| {
        let row = |line: &&'a str| match between_bars(line) {
            Some([before, row, after]) if is_number(before) && is_number(after) => Ok(row),
            _ => Err(Problem::at(line.trim(), "this row of the box does not start and end with a bar")),
        };
        lines.map(row).collect()
    })
}

/// What stands before the first bar of `line`, between that and the last, and after it.
pub(super) fn between_bars(line: &str) -> Option<[&str; 3]> {
    let (before, rest) = line.split_once(BARS)?;
    let (row, after) = rest.rsplit_once(BARS)?;
    Some([before, row, after])
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",;|\"".contains(character)
}

/// Whether `line` counts the columns: `0 1 2 3`, `1,2,3`, `0123456789012` or `A,B,C`.
fn is_ruler(line: &str) -> bool {
    let words = || line.split(is_gap).filter(|word| !word.is_empty());
    let counts_from = |base: usize| {
        let spaced = words().count() >= 3
            && words()
                .zip(base..)
                .all(|(word, number)| word.parse() == Ok(number) || word.parse() == Ok(number % 10));
        let line = line.trim();
        spaced
            || line.len() >= 3
                && line.bytes().zip(base..).all(|(digit, number)| digit == b'0' + (number % 10) as u8)
    };
    let lettered =
        words().count() >= 2 && words().zip('A'..='Z').all(|(word, letter)| word.chars().eq([letter]));
    counts_from(0) || counts_from(1) || lettered
}

/// Drops a line of column numbers, and the row numbers that start every row. Gives whether it did.
pub(super) fn drop_numbers(rows: &mut Vec<&str>) -> bool {
    let first = rows.iter().position(|row| !row.trim().is_empty());
    let ruler = first.filter(|&first| is_ruler(rows[first]) && rows.len() > first + 1);
    if let Some(ruler) = ruler {
        rows.drain(..=ruler);
    }
    let filled = || rows.iter().filter(|row| !row.trim().is_empty());
    let counts_from = |base: usize| {
        filled().zip(base..).all(|(row, number)| label(row).is_some_and(|(label, _)| label == number))
    };
    // With fewer rows the numbers could be squares, and with one square a row they could be pairs.
    let is_wide =
        || filled().any(|row| label(row).is_some_and(|(_, rest)| rest.trim().parse::<i64>().is_err()));
    let is_numbered =
        filled().count() >= 3 && (counts_from(0) || counts_from(1)) && (ruler.is_some() || is_wide());
    if is_numbered {
        *rows = rows.iter().filter_map(|row| Some(label(row)?.1)).collect();
    }
    ruler.is_some() || is_numbered
}

/// A row's number, and the row after the gap that follows it.
fn label(row: &str) -> Option<(usize, &str)> {
    let row = row.trim_start_matches([' ', '"']);
    let rest = row.trim_start_matches(|character: char| character.is_ascii_digit());
    let number = row[..row.len() - rest.len()].parse().ok()?;
    let rest = rest.trim_start_matches([':', '"']);
    Some((number, rest.strip_prefix(is_gap).or(rest.is_empty().then_some(rest))?))
}
