//! Rewrites printed lists and arrays as rows between bars, one row a line.

use std::ops::Range;

use super::symbol::{BREAK, MARK, square, trimmed, trimmed_end};
use super::{Line, MIN_SIDE};

/// The most lines over which numpy is taken to wrap one row.
const MAX_WRAPPED: usize = 16;

pub(super) fn unfold(lines: Vec<Line>) -> Result<Vec<Line>, String> {
    let mut unfolded = Vec::with_capacity(lines.len());
    let mut shortened = Vec::new();
    let mut lines = lines.into_iter();
    while let Some(mut line) = lines.next() {
        // Tuples of squares are lists in all but their brackets.
        if line.text.windows(2).any(|pair| matches!(pair, ['(', '(' | '\''] | ['[', '('])) {
            for symbol in &mut line.text {
                *symbol = match *symbol {
                    '(' => '[',
                    ')' => ']',
                    other => other,
                };
            }
        }
        if !line.text.iter().any(|symbol| matches!(symbol, '[' | '{')) {
            unfolded.push(line);
            continue;
        }
        for _ in 0..continuations(&line, lines.as_slice()) {
            line.text.push(' ');
            line.text.extend(lines.next().iter().flat_map(|rest| trimmed(&rest.text)));
        }
        let lists = innermost(&line.text);
        if lists.iter().any(|list| is_shortened(&line.text[list.clone()])) {
            shortened.push(line.number);
        }
        rewrite(&line, &lists, &mut unfolded);
    }
    match shortened[..] {
        [first, _, _, ..] => Err(format!(
            "numpy left out the middle of the board on line {first}; \
             numpy.set_printoptions(threshold=sys.maxsize) prints all of it"
        )),
        _ => Ok(unfolded),
    }
}

/// How many of the following lines belong to a list that `line` leaves open.
fn continuations(line: &Line, following: &[Line]) -> usize {
    let open = line.text.iter().rposition(|symbol| matches!(symbol, '[' | ']'));
    if !open.is_some_and(|open| line.text[open] == '[' && line.text.len() > open + 20) {
        return 0;
    }
    let goes_on = |line: &&Line| line.text.first() == Some(&' ') && !line.text.contains(&'[');
    let mut rest = following.iter().take(MAX_WRAPPED).take_while(goes_on);
    rest.position(|line| line.text.contains(&']')).map_or(0, |last| last + 1)
}

fn is_shortened(list: &[char]) -> bool {
    list.windows(5).any(|part| matches!(part, [' ', '.', '.', '.', ' ' | ',']))
        && list.iter().any(|symbol| symbol.is_alphanumeric() || *symbol == '\'')
}

/// What stands between each pair of brackets that holds no other.
fn innermost(text: &[char]) -> Vec<Range<usize>> {
    let mut lists = Vec::new();
    let mut open = None;
    for (index, symbol) in text.iter().enumerate() {
        match symbol {
            '[' | '{' => open = Some(index + 1),
            ']' | '}' => lists.extend(open.take().map(|start| start..index)),
            _ => {}
        }
    }
    lists
}

fn rewrite(line: &Line, lists: &[Range<usize>], unfolded: &mut Vec<Line>) {
    let text = &line.text;
    let mut emit = |text: Vec<char>| unfolded.push(Line { number: line.number, text, label: None });
    if let Some(row) = bracketed_squares(text, lists) {
        return emit(row);
    }
    let opens_board =
        |list: &Range<usize>| matches!(trimmed_end(&text[..list.start - 1]).last(), Some('[' | '{'));
    let mut nested = false;
    let mut current = Vec::new();
    let mut done = 0;
    for list in lists {
        current.extend(&text[done..list.start - 1]);
        done = list.end + 1;
        let items = items(&text[list.clone()]);
        let strings = items.len() >= MIN_SIDE
            && items.iter().all(|item| item.len() == items[0].len() && item.len() >= MIN_SIDE)
            && matches!(text[list.start], '\'' | '"')
            && square(items[0]).is_none();
        if opens_board(list) || strings {
            emit(std::mem::take(&mut current));
            emit(vec![BREAK]);
            nested = true;
        } else if nested {
            emit(std::mem::take(&mut current));
        }
        let squares: Option<Vec<char>> = items.iter().map(|item| square_or_blank(item)).collect();
        match squares {
            _ if strings => items.iter().for_each(|row| emit([&['|'], *row, &['|']].concat())),
            Some(squares) if squares.len() >= MIN_SIDE => {
                current.extend(squares.into_iter().flat_map(|square| ['|', square]).chain(['|', MARK]));
            }
            // Two characters that draw one critter.
            _ if list.is_empty() => current.extend(['█'; 2]),
            _ => current.extend(&text[list.start - 1..done]),
        }
    }
    current.extend(&text[done..]);
    emit(current);
}

fn square_or_blank(item: &[char]) -> Option<char> {
    match trimmed(item) {
        [] => Some(' '),
        token => square(token),
    }
}

/// The items of a list that has quotes or commas.
fn items(list: &[char]) -> Vec<&[char]> {
    match trimmed(list).first() {
        Some(quote @ ('\'' | '"')) => list.split(|symbol| symbol == quote).skip(1).step_by(2).collect(),
        _ => list.split(|&symbol| symbol == ',').collect(),
    }
}

/// `[ ][*][ ]` as `| |*| |`.
fn bracketed_squares(text: &[char], lists: &[Range<usize>]) -> Option<Vec<char>> {
    if lists.len() < MIN_SIDE || lists.iter().any(Range::is_empty) {
        return None;
    }
    let mut row = Vec::new();
    let mut done = 0;
    for list in lists {
        let between = &text[done..list.start - 1];
        if done == 0 || !matches!(between, [] | [' ']) {
            row.extend(between.iter().chain(&[MARK, '|']));
        }
        row.extend([square_or_blank(&text[list.clone()])?, '|']);
        done = list.end + 1;
    }
    row.extend(&text[done..]);
    Some(row)
}
