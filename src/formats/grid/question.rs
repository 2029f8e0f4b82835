//! What to ask the user about a text that looks like a grid but could not be read: which symbol is a
//! critter, and which lines are the board.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::symbols::{Legend, UsedSymbols};
use super::syntax::{self, BarredLine};
use super::{MAX_LINES, frames};
use crate::formats::reading::is_invisible;
use crate::formats::{LineRange, Symbols};

/// A grid has no more symbols than empty, regular and fertile.
const MAX_SYMBOLS: usize = 3;
const SHOWN_CHARACTERS: usize = 80;
/// The start of a row tells enough about it.
const EXAMINED_CHARACTERS: usize = 4096;

/// The lines of a text and its likeliest board, from which the user picks the board and its symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GridQuestion {
    /// The file's number of the first of the `lines`.
    first_line: usize,
    lines: Vec<LineSummary>,
    /// The lines that look most like a board. `None` for rows in brackets, which need no choosing.
    pub board: Option<LineRange>,
    /// Whether no other line looks like a row.
    pub(in crate::formats) is_only_board: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct LineSummary {
    /// Its first characters, to show to the user.
    start: String,
    length: usize,
    /// The most frequent characters that neither separate nor frame squares, with their counts.
    marks: Vec<(char, usize)>,
    /// How many cells it has, if they are set apart by more than spaces.
    cells: Option<usize>,
    /// Whether one of those cells has several characters, and so no symbol that the user could name.
    has_word: bool,
    /// Whether some of its blanks are squares, and not just separators.
    has_blank_square: bool,
}

impl LineSummary {
    fn new(text: &str, is_in_box: bool) -> Self {
        let start = text.chars().take(SHOWN_CHARACTERS).collect();
        let text = &text[..text.floor_char_boundary(EXAMINED_CHARACTERS)];
        let text = if is_in_box { BarredLine::of(text).map_or("", |line| line.inside) } else { text };
        let is_mark =
            |mark: char| !mark.is_whitespace() && !is_invisible(mark) && !syntax::is_structural(mark);
        let mut marks = by_frequency(text.chars().filter(|&mark| is_mark(mark)).map(|mark| (mark, 1)));
        marks.truncate(MAX_SYMBOLS + 1);
        let is_word = |cell: &str| cell.chars().filter(|&mark| is_mark(mark)).count() > 1;
        let gap = [',', ';', '\t', '|'].into_iter().find(|&gap| text.trim().contains(gap));
        let cells = gap.map(|gap| text.split(gap).count());
        let has_word = gap.is_some_and(|gap| text.split(gap).any(is_word));
        let has_blank_square = match gap {
            Some(gap) => text.trim_end_matches([gap, ' ']).split(gap).any(|cell| !cell.contains(is_mark)),
            None => {
                text.trim().contains("  ") || text.trim_end().contains(' ') && text.split(' ').any(is_word)
            }
        };
        Self { start, length: text.trim_end().chars().count(), marks, cells, has_word, has_blank_square }
    }

    fn count(&self, is_wanted: impl Fn(char) -> bool) -> usize {
        self.marks.iter().filter(|&&(mark, _)| is_wanted(mark)).map(|(_, count)| count).sum()
    }
}

/// Sums the counts of each key, and puts the greatest first.
fn by_frequency<K: Ord>(counts: impl Iterator<Item = (K, usize)>) -> Vec<(K, usize)> {
    let mut sums = BTreeMap::new();
    counts.for_each(|(legend, count)| *sums.entry(legend).or_default() += count);
    let mut sums: Vec<(K, usize)> = sums.into_iter().collect();
    sums.sort_by_key(|&(_, sum)| Reverse(sum));
    sums
}

fn marks_of<'a>(lines: impl Iterator<Item = &'a LineSummary>) -> Vec<char> {
    by_frequency(lines.flat_map(|line| line.marks.iter().copied()))
        .into_iter()
        .map(|(mark, _)| mark)
        .collect()
}

impl GridQuestion {
    /// `None` unless two or more lines of `text` look like the rows of a grid.
    pub(in crate::formats) fn about(text: &str, first_line: usize) -> Option<Self> {
        let bracketed = frames::rows_in_lists(text.trim()).and_then(Result::ok);
        let is_bracketed = bracketed.is_some();
        let rows = bracketed.unwrap_or_else(|| text.lines().take(MAX_LINES).collect());
        let in_bars = rows.iter().filter(|row| BarredLine::of(row).is_some()).count();
        let lines = rows.iter().map(|row| LineSummary::new(row, 3 * in_bars > rows.len())).collect();
        let mut question = Self { first_line, lines, board: None, is_only_board: false };
        let (board, is_only_board) = question.likeliest_board()?;
        (question.board, question.is_only_board) = (Some(board).filter(|_| !is_bracketed), is_only_board);
        Some(question)
    }

    /// The longest stretch of lines that are like the most usual one, and whether it is the only such stretch.
    fn likeliest_board(&self) -> Option<(LineRange, bool)> {
        let may_be_row = |line: &&LineSummary| (1..=MAX_SYMBOLS).contains(&line.marks.len());
        // A header such as `9 9` can be as long as a row, but its digits are no symbols if no row has any.
        let digits = |line: &LineSummary| line.count(|mark| mark.is_ascii_digit());
        let is_numbers = |line: &LineSummary| digits(line) == line.count(|_| true);
        let (numbers, others): (Vec<&LineSummary>, Vec<&LineSummary>) =
            self.lines.iter().filter(may_be_row).partition(|line| is_numbers(line));
        let has_header = numbers.len() < others.len() && others.iter().all(|line| digits(line) == 0);
        let candidates =
            || self.lines.iter().filter(may_be_row).filter(|line| !(has_header && is_numbers(line)));
        let usual_length =
            by_frequency(candidates().map(|line| (line.length, line.count(|_| true)))).first()?.0;
        let usual = marks_of(candidates().filter(|line| line.length == usual_length));
        let usual_cells = candidates().find(|line| line.length == usual_length)?.cells;
        let has_blanks = usual.len() == 1 || candidates().any(|line| line.has_blank_square);
        let is_row = |line: &LineSummary| {
            let (known, all) = (line.count(|mark| usual.contains(&mark)), line.count(|_| true));
            let is_number = !has_blanks && is_numbers(line);
            all > 0 && usual_cells.is_some_and(|cells| cells > 2) && line.cells == usual_cells
                || known > 0
                    && 2 * known >= all
                    && (line.length == usual_length || !is_number && line.marks.len() <= MAX_SYMBOLS)
        };
        let mut stretches: Vec<Vec<usize>> = vec![Vec::new()];
        for (index, line) in self.lines.iter().enumerate() {
            // The ruled lines of a box, and rows of nothing but blank squares, do not end a board.
            let is_neutral = line.marks.is_empty() && (has_blanks || !line.start.trim().is_empty());
            if is_row(line) {
                stretches.last_mut()?.push(index);
            } else if !is_neutral {
                stretches.push(Vec::new());
            }
        }
        stretches.retain(|rows| !rows.is_empty());
        let best = stretches.iter().min_by_key(|rows| Reverse(rows.len())).filter(|rows| rows.len() > 1)?;
        let mut rows = best.iter().map(|&index| &self.lines[index]);
        if marks_of(rows.clone()).len() > MAX_SYMBOLS || rows.any(|row| row.has_word) {
            return None;
        }
        // Any program or essay has a few lines that are alike, such as `//` or `end`.
        let marks = |line: &LineSummary| line.count(|_| true);
        let in_rows: usize = stretches.iter().flatten().map(|&index| marks(&self.lines[index])).sum();
        let in_all: usize = self.lines.iter().map(|line| line.length).sum();
        if self.lines.len() > 20 && best.len() < 5 && 10 * in_rows < in_all {
            return None;
        }
        // Rows of blank squares above and below keep the critters in their places.
        let is_blank_row =
            |line: &&LineSummary| has_blanks && line.marks.is_empty() && !line.start.is_empty();
        let (first, last) = (*best.first()?, *best.last()?);
        let first = first - self.lines[..first].iter().rev().take_while(is_blank_row).count();
        let last = last + self.lines[last + 1..].iter().take_while(is_blank_row).count();
        Some((
            LineRange { first: self.first_line + first, last: self.first_line + last },
            stretches.len() == 1,
        ))
    }

    /// The number and the start of each line.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = (usize, &str)> {
        self.lines.iter().enumerate().map(|(index, line)| (self.first_line + index, line.start.as_str()))
    }

    pub fn all_lines(&self) -> LineRange {
        LineRange { first: self.first_line, last: self.first_line + self.lines.len() - 1 }
    }

    /// The symbols on these lines, the likeliest for an empty square first. A blank may be one of them.
    pub(in crate::formats) fn symbols(&self, board: Option<LineRange>) -> Vec<char> {
        let numbered = (self.first_line..).zip(&self.lines);
        let lines = numbered.filter(|&(number, _)| board.is_none_or(|board| board.contains(number)));
        let mut symbols = marks_of(lines.clone().map(|(_, line)| line));
        if symbols.len() == 1
            || symbols.len() == 2 && lines.into_iter().any(|(_, line)| line.has_blank_square)
        {
            symbols.insert(0, ' ');
        }
        symbols.truncate(MAX_SYMBOLS);
        symbols
    }

    /// Whether the board's symbols have a usual meaning, so that only something else is in doubt.
    pub(in crate::formats) fn has_usual_symbols(&self) -> bool {
        let add = |used: UsedSymbols<'static>, symbol: char| used.with(&symbol.to_string());
        let used = self.symbols(self.board).into_iter().try_fold(UsedSymbols::new(Legend(None)), add);
        used.is_some_and(UsedSymbols::has_critter)
    }

    /// Each way to give meanings to the symbols on these lines, the likeliest first.
    pub fn choices(&self, board: Option<LineRange>) -> Vec<Symbols> {
        let symbols = self.symbols(board);
        let orders: &[&[usize]] = match symbols[..] {
            [_, _] => &[&[0, 1], &[1, 0]],
            // Where a blank is one of three, it is an empty square, and one of the others may be too.
            [' ', _, _] => &[&[0, 1, 2], &[0, 2, 1], &[1, 2], &[2, 1]],
            [_, _, _] => &[&[0, 1, 2], &[0, 2, 1], &[1, 0, 2], &[1, 2, 0], &[2, 0, 1], &[2, 1, 0]],
            _ => &[],
        };
        let mut choices: Vec<Symbols> =
            orders.iter().map(|order| Symbols::in_order(order.iter().map(|&index| symbols[index]))).collect();
        // A choice is less likely for each symbol that it gives an unusual meaning, and most for a blank critter.
        choices.sort_by_key(|choice| {
            let usual = |symbol: char| Legend(None).symbol(&symbol.to_string()).map(|usual| usual.critter);
            choice
                .0
                .iter()
                .filter(|&&(symbol, critter)| {
                    symbol != ' ' && usual(symbol).is_some_and(|usual| usual != critter)
                })
                .count()
                + 2 * usize::from(choice.critter(' ').is_some())
        });
        choices
    }
}
