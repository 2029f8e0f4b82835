//! Rewrites printed lists and arrays as rows between bars, one row a line, so that later stages need not know lists.

use super::symbol::{BOUNDARY, NEW_SCREEN, square};
use super::{MIN_SIDE, OutputLine};
use crate::formats::grid::syntax::{Brackets, InnerList, InnerLists};

/// The most lines over which numpy is taken to wrap one row.
const MAX_WRAPPED_LINES: usize = 16;
/// A row that numpy wrapped has at least this many characters on its first line.
const MIN_WRAPPED_LENGTH: usize = 20;

/// Fails if numpy left out the middle of a board.
pub(super) fn rewrite_as_rows(lines: Vec<OutputLine>) -> Result<Vec<OutputLine>, String> {
    let mut rewritten = Vec::with_capacity(lines.len());
    let mut shortened = Vec::new();
    let mut lines = lines.into_iter();
    while let Some(mut line) = lines.next() {
        if !line.text.contains(|character| Brackets::All.opens(character)) {
            rewritten.push(line);
            continue;
        }
        for _ in 0..continuations(&line, lines.as_slice()) {
            line.text.push(' ');
            line.text.extend(lines.next().as_ref().map(|rest| rest.text.trim_matches(' ')));
        }
        let has_tuples = ["((", "('", "[("].iter().any(|start| line.text.contains(start));
        let mut scan =
            InnerLists::new(&line.text, if has_tuples { Brackets::All } else { Brackets::NoParentheses });
        let lists: Vec<InnerList> = scan.by_ref().collect();
        if lists.iter().any(is_shortened) {
            shortened.push(line.number);
        }
        let mut texts = lists_as_squares(&lists).map_or_else(|| lists_as_rows(&lists), |row| vec![row]);
        if let Some(last) = texts.last_mut() {
            last.push_str(scan.rest());
        }
        rewritten.extend(texts.into_iter().map(|text| OutputLine { number: line.number, text, label: None }));
    }
    match shortened[..] {
        [first, _, _, ..] => Err(format!(
            "numpy left out the middle of the board on line {first}; \
             numpy.set_printoptions(threshold=sys.maxsize) prints all of it"
        )),
        _ => Ok(rewritten),
    }
}

/// How many of the following lines belong to a list that `line` leaves open.
fn continuations(line: &OutputLine, following: &[OutputLine]) -> usize {
    let is_open =
        |(_, items): (&str, &str)| !items.contains(']') && items.chars().count() >= MIN_WRAPPED_LENGTH;
    if !line.text.rsplit_once('[').is_some_and(is_open) {
        return 0;
    }
    let goes_on = |line: &&OutputLine| line.text.starts_with(' ') && !line.text.contains('[');
    let mut rest = following.iter().take(MAX_WRAPPED_LINES).take_while(goes_on);
    rest.position(|line| line.text.contains(']')).map_or(0, |last| last + 1)
}

/// Whether numpy put `...` in place of some items.
fn is_shortened(list: &InnerList) -> bool {
    (list.inside.contains(" ... ") || list.inside.contains(" ...,"))
        && list.inside.contains(|character: char| character.is_alphanumeric() || character == '\'')
}

/// The lines for `lists` and the text before each. Every row of a nested list gets a line of its own.
fn lists_as_rows(lists: &[InnerList]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut is_nested = false;
    for list in lists {
        line.push_str(list.before);
        let rows = list.rows().map(Vec::from_iter).filter(|rows| is_board(rows));
        if list.is_first_of_outer || rows.is_some() {
            lines.extend([std::mem::take(&mut line), NEW_SCREEN.into()]);
            is_nested = true;
        } else if is_nested {
            lines.push(std::mem::take(&mut line));
        }
        let squares: Option<Vec<char>> = list.items().into_iter().map(square_or_blank).collect();
        match (rows, squares) {
            (Some(rows), _) => lines.extend(rows.iter().map(|row| format!("|{row}|"))),
            (_, Some(squares)) if squares.len() >= MIN_SIDE => {
                line.extend(squares.into_iter().flat_map(|square| ['|', square]).chain(['|', BOUNDARY]));
            }
            // Some programs draw a critter as `[]`.
            _ if list.inside.is_empty() => line.push_str("██"),
            _ => line.push_str(list.whole),
        }
    }
    lines.push(line);
    lines
}

fn is_board(rows: &[&str]) -> bool {
    let width = rows.first().map_or(0, |row| row.chars().count());
    rows.len() >= MIN_SIDE && width >= MIN_SIDE && rows.iter().all(|row| row.chars().count() == width)
}

/// `[ ][*][ ]` as `| |*| |`, or `None` unless each list is one square.
fn lists_as_squares(lists: &[InnerList]) -> Option<String> {
    if lists.len() < MIN_SIDE || lists.iter().any(|list| list.inside.is_empty()) {
        return None;
    }
    let mut row = String::new();
    for list in lists {
        if row.is_empty() || !matches!(list.before, "" | " ") {
            row.extend(list.before.chars().chain([BOUNDARY, '|']));
        }
        row.extend([square_or_blank(list.inside)?, '|']);
    }
    Some(row)
}

fn square_or_blank(item: &str) -> Option<char> {
    match item.trim_matches(' ') {
        "" => Some(' '),
        text => square(text),
    }
}
