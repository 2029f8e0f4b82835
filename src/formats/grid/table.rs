//! Splits rows into squares, and checks that they make a grid.

use super::frames;
use super::symbols::{Alphabet, Key, Symbol};
use crate::formats::Problem;
use crate::formats::reading::is_invisible;
use crate::life::{MAX_BOARD_SIDE, counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Split {
    /// Each character is a square.
    Packed,
    Spaces,
    At(char),
}

/// Rows whose every square has a symbol of one alphabet.
pub(super) struct Table<'a> {
    pub rows: Vec<&'a str>,
    pub columns: usize,
    pub alphabet: Alphabet<'a>,
    split: Split,
    /// Whether a box, brackets or numbers stood around the rows.
    is_framed: bool,
    /// A row that is shorter than the longest, and its length.
    pub short_row: Option<(&'a str, usize)>,
}

impl<'a> Table<'a> {
    pub fn from_lines(lines: &[&'a str], key: Key<'a>) -> Result<Self, Problem> {
        check_lengths(lines)?;
        let boxed = if key.names('|') { None } else { frames::boxed(lines).transpose()? };
        let is_boxed = boxed.is_some();
        let mut rows = boxed.unwrap_or_else(|| lines.to_vec());
        // Where 2 is a symbol, rows that start with 0, 1 and 2 are not numbered.
        let is_numbered = !key.names('2') && frames::drop_numbers(&mut rows);
        Self::new(rows, is_boxed || is_numbered, key)
    }

    pub fn new(rows: Vec<&'a str>, is_framed: bool, key: Key<'a>) -> Result<Self, Problem> {
        check_lengths(&rows)?;
        let (split, mut alphabet) = (split_of(&rows, key), Alphabet::new(key));
        let mut table = Self { rows, columns: 0, alphabet, split, is_framed, short_row: None };
        let has_empty_mark = table.rows.iter().any(|row| {
            key.may_mark_empty(row)
                && table.squares(row).any(|square| key.symbol(square).is_some_and(Symbol::marks_empty))
        });
        let unlike_row = table.unlike_row();
        if has_empty_mark {
            table.trim_margins();
        }
        let mut widths = Vec::new();
        for row in &table.rows {
            let mut width = 0;
            for square in table.squares(row) {
                if !alphabet.admit(square) {
                    return Err(alphabet.stray(square, table.squares(row).take(100)));
                }
                width += 1;
                if width > MAX_BOARD_SIDE as usize {
                    return Err(too_long(square));
                }
            }
            widths.push(width);
        }
        // The rows of an empty board are all alike. These draw something, with what usually marks nothing.
        if let Some(row) = unlike_row.or(table.rows.first().copied().filter(|_| alphabet.has_blank))
            && has_empty_mark
            && !alphabet.has_critter()
            && key.0.is_none()
        {
            return Err(Problem::at(
                row,
                "the grid has blanks and one symbol, which usually marks an empty square too",
            ));
        }
        (table.alphabet, table.columns) = (alphabet, widths.iter().copied().max().unwrap_or(0));
        if has_empty_mark || split != Split::Packed {
            table.check_widths(&widths)?;
        }
        Ok(table)
    }

    pub fn squares(&self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let key = self.alphabet.key;
        let is_wrapping =
            move |character| is_invisible(character) || "\"'".contains(character) && !key.names(character);
        let bare = move |square: &'a str| square.trim().trim_matches(is_wrapping);
        match self.split {
            _ if row.is_empty() => Box::new(std::iter::empty()),
            Split::Packed if row.is_ascii() => Box::new(row.split_inclusive(|_| true)),
            Split::Packed => Box::new(row.matches(|character| !is_invisible(character))),
            Split::Spaces => Box::new(row.split_whitespace().map(bare)),
            Split::At(mark) => Box::new(row.split(mark).map(bare)),
        }
    }

    /// Whether `line` would pass for one more whole row.
    pub fn could_hold(&self, line: &'a str) -> bool {
        let (mut alphabet, line) = (self.alphabet, line.trim());
        self.squares(line).count() == self.columns && self.squares(line).all(|square| alphabet.admit(square))
    }

    /// The first row that differs from the one before it, blank lines aside.
    fn unlike_row(&self) -> Option<&'a str> {
        let rows = || self.rows.iter().copied().filter(|row| !row.trim().is_empty());
        let bare = |row: &'a str| row.trim_end().trim_end_matches([',', ';']);
        rows().zip(rows().skip(1)).find(|&(before, row)| bare(before) != bare(row)).map(|(_, row)| row)
    }

    /// Whether empty squares are spaces, which an editor may have stripped from the ends of rows.
    pub fn is_open_ended(&self) -> bool {
        let is_stars = self.alphabet.live.is_none_or(|symbol| symbol.name == '*');
        self.is_plain() && self.alphabet.empty.is_none() && (is_stars || self.alphabet.has_blank)
    }

    /// Whether there is a character a square, and nothing else.
    pub fn is_plain(&self) -> bool {
        self.split == Split::Packed && !self.is_framed
    }

    /// Where empty squares have a symbol, the blanks around the grid are no part of it.
    fn trim_margins(&mut self) {
        let split = self.split;
        let is_margin = |character: char| character.is_whitespace() || split == Split::At(character);
        let indent = |row: &str| row.chars().take_while(|&character| is_margin(character)).count();
        let rows = &mut self.rows;
        // Empty cells at the end of only some rows of a spreadsheet are squares.
        let trimmed = || rows.iter().map(|row| row.trim_end_matches(is_margin)).filter(|row| !row.is_empty());
        let cells = |row: &str| row.matches(|character| split == Split::At(character)).count();
        let is_even = trimmed().map(cells).min() == trimmed().map(cells).max();
        for row in rows.iter_mut() {
            let short = row.trim_end_matches(is_margin);
            let is_padding = |character: char| character.is_whitespace() && split != Split::At(character);
            *row = if is_even || short.is_empty() { short } else { row.trim_end_matches(is_padding) };
        }
        let margin = rows.iter().filter(|row| !row.is_empty()).map(|row| indent(row)).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| *row = &row[row.char_indices().nth(margin).map_or(0, |(at, _)| at)..]);
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        rows.drain(..rows.iter().take_while(|row| row.is_empty()).count());
    }

    fn check_widths(&mut self, widths: &[usize]) -> Result<(), Problem> {
        let columns = self.columns;
        let rows = || self.rows.iter().copied().zip(widths.iter().copied());
        self.short_row = rows().find(|&(_, width)| (1..columns).contains(&width));
        if let Some((row, width)) = self.short_row.filter(|_| {
            self.alphabet.is_numeric()
                || self.is_framed
                || self.split == Split::Spaces && self.alphabet.empty.is_none()
        }) {
            let width = counted(width as u64, "square");
            return Err(Problem::at(row, format!("this row has {width}, but the longest has {columns}")));
        }
        let is_double_spaced = widths.len() > 3
            && widths.iter().enumerate().all(|(index, &width)| (width == 0) == (index % 2 == 1));
        // A blank line is no row of digits, but parts of one height may be several boards.
        let heights = || widths.split(|&width| width == 0).map(<[_]>::len).filter(|&height| height > 0);
        let is_one_table =
            self.alphabet.is_numeric() && (heights().min() != heights().max() || heights().max() == Some(1));
        match rows().find(|&(_, width)| width == 0) {
            // Among rows that stop at their last critter, a blank line is an empty row.
            _ if self.short_row.is_some() || self.alphabet.empty.is_none() => {}
            Some(_) if is_double_spaced || is_one_table => self.rows.retain(|row| !row.is_empty()),
            Some((row, _)) => {
                return Err(Problem::at(
                    row,
                    "a blank line splits the grid; fill it with empty squares, remove it, or keep one board a file",
                ));
            }
            None => {}
        }
        Ok(())
    }
}

/// Refuses at once a row that is too long however it is split.
fn check_lengths(rows: &[&str]) -> Result<(), Problem> {
    const MOST_BYTES_A_SQUARE: usize = 32;
    rows.iter()
        .find(|row| row.len() > MOST_BYTES_A_SQUARE * MAX_BOARD_SIDE as usize)
        .map_or(Ok(()), |row| Err(too_long(row)))
}

fn too_long(part: &str) -> Problem {
    Problem::at(part, format!("this row is longer than the limit of {} squares", grouped(MAX_BOARD_SIDE)))
}

fn split_of(rows: &[&str], key: Key<'_>) -> Split {
    let filled = || rows.iter().copied().filter(|row| !row.trim_matches(' ').is_empty());
    // One comma in a packed grid is a stray symbol, so most rows must agree.
    let is_common = |mark: char| 2 * filled().filter(|row| row.contains(mark)).count() > filled().count();
    if let Some(mark) = ['|', '│', ';', ','].into_iter().find(|&mark| !key.names(mark) && is_common(mark)) {
        return Split::At(mark);
    }
    let has = |marks: &[char]| rows.iter().any(|row| row.contains(marks));
    let is_numbers = key.0.is_none() && has(&['1', 't', 'T']) && !has(&['*', 'X', 'x', '#', '!']);
    let is_square = |word: &str| {
        word.chars().filter(|&mark| !is_invisible(mark)).count() <= 1 || key.symbol(word).is_some()
    };
    // Each tab from a spreadsheet ends a cell, filled or not. A tab before a whole row is only an indent.
    let is_cells = |row: &&str| row.split('\t').all(|cell| is_square(cell.trim().trim_matches('"')));
    if (is_common('\t') || is_numbers && has(&['\t']))
        && 2 * filled().filter(is_cells).count() > filled().count()
    {
        return Split::At('\t');
    }
    // Spaces set squares apart only if something else marks the empty ones, or if there are none.
    let is_full = || {
        filled().all(|row| {
            Some(row.trim_end()) == filled().next().map(str::trim_end) && !row.trim().contains("  ")
        })
    };
    let may_be_spaced =
        rows.iter().any(|row| key.may_mark_empty(row)) || is_numbers && (has(&['t', 'T']) || is_full());
    let is_spaced = |row: &&str| {
        let mut words = row.split_whitespace();
        words.next().is_some_and(is_square)
            && (words.next().is_some() || row.trim().len() > 3 && key.symbol(row.trim()).is_some())
    };
    if may_be_spaced && 2 * filled().filter(is_spaced).count() > filled().count() {
        Split::Spaces
    } else {
        Split::Packed
    }
}
