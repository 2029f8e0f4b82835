//! Coursework grids: a symbol for each square, in the many ways that courses print them.

mod frames;
mod symbols;
mod table;
mod write;

use symbols::Symbol;
use table::Table;
pub(super) use write::write;

use super::detect::{is_mostly_cells, is_title};
use super::errors::quoted;
use super::pen::Pen;
use super::{Format, Found, Problem};
use crate::life::{Edges, MAX_BOARD_SIDE, Place, Size, World, grouped};

/// A boxed grid has a rule under each row, and notes may follow.
const MAX_LINES: usize = 4 * MAX_BOARD_SIDE as usize;

pub(super) struct Grid<'a> {
    /// The comments and titles before it, and the notes after it.
    notes: Vec<&'a str>,
    table: Table<'a>,
    /// Columns and rows, if the file states them.
    size: Option<(usize, usize)>,
}

impl<'a> Grid<'a> {
    /// Fails with what is wrong with the grid, or with nothing if the text is not like one.
    pub fn find(text: &'a str) -> Result<Self, Option<Problem>> {
        let lines: Vec<&str> = text.trim_end_matches('\n').split('\n').take(MAX_LINES + 1).collect();
        Self::after_notes(text, &lines, is_note).or_else(|problem| {
            if !lines.iter().any(|line| line.trim_start().starts_with('#')) {
                return Err(problem);
            }
            // A bare `#` or `#####` is a comment after all, if the grid has another symbol for a critter.
            let grid = Self::after_notes(text, &lines, |line| {
                is_note(line) || line.trim_start().starts_with('#') && !line.contains(char::is_alphanumeric)
            });
            grid.ok()
                .filter(|grid| grid.table.alphabet.live.is_some_and(|symbol| symbol.name != "#"))
                .ok_or(problem)
        })
    }

    fn after_notes(
        text: &'a str,
        lines: &[&'a str],
        is_note: fn(&str) -> bool,
    ) -> Result<Self, Option<Problem>> {
        let preamble = lines.iter().take_while(|line| is_blank(line) || is_note(line));
        let start =
            preamble.enumerate().filter(|(_, line)| is_note(line)).last().map_or(0, |(index, _)| index + 1);
        let (notes, body) = lines.split_at(start);
        let body = body.strip_suffix(&["```"]).unwrap_or(body);
        let notes: Vec<&str> = notes.iter().copied().filter(|line| is_note(line)).collect();
        let first = body.iter().position(|line| !is_blank(line));
        if first.is_none() && !notes.is_empty() && body.len() < 2 {
            return Err(None);
        }
        if let Some(first) = first {
            let rest = &text[body[first].as_ptr().addr() - text.as_ptr().addr()..];
            if let Some(rows) = frames::bracketed(rest.trim_end().trim_end_matches('`')) {
                return Ok(Self { notes, table: Table::new(rows?, true)?, size: None });
            }
        }
        let is_like_grid =
            first.is_none() || body[first.unwrap_or(0)..].iter().take(3).any(|line| is_mostly_symbols(line));
        if lines.len() > MAX_LINES {
            return Err(is_like_grid.then(|| {
                Problem::new(format!(
                    "the text has more lines than a grid, which takes up to {} rows",
                    grouped(MAX_BOARD_SIDE)
                ))
            }));
        }
        let stated = stated_size(&body[first.unwrap_or(0)..]);
        if let Some((table, size, after)) = stated.and_then(|(sides, rest)| fitted(sides, rest)) {
            let notes =
                notes.into_iter().chain(after.iter().copied().filter(|line| !is_blank(line))).collect();
            return Ok(Self { notes, table, size: Some(size) });
        }
        let problem = match Table::from_lines(body) {
            Ok(table) => return Ok(Self { notes, table, size: None }),
            Err(problem) => problem,
        };
        let first = &body[first.unwrap_or(0)..];
        match stated.filter(|(_, rest)| !rest.is_empty()) {
            Some(([a, b], rest)) => {
                let end = rest.iter().position(|line| is_note(line)).unwrap_or(rest.len());
                let table = Table::from_lines(&rest[..end])?;
                let (rows, columns) = (table.rows.len(), table.columns);
                let message = format!(
                    "the size says {a} by {b}, but the grid after it has {rows} rows and {columns} columns"
                );
                Err(Some(Problem::at(first[0], message)))
            }
            None => Err(is_like_grid.then_some(problem)),
        }
    }

    pub fn paint(&self, text: &str, pen: &mut Pen<'_>) -> Result<Found, Problem> {
        let table = &self.table;
        let least = if table.is_open_ended() { Size::DEFAULT.columns() as usize } else { 0 };
        let (columns, rows) = self.size.unwrap_or((table.columns.max(least), table.rows.len().max(least)));
        let size = Size::new(columns as u64, rows as u64).map_err(|error| Problem::new(error.to_string()))?;
        for (row, &line) in (0..).zip(&table.rows) {
            pen.report(text, line)?;
            pen.move_to(Place::new(row, 0))?;
            table
                .squares(line)
                .try_for_each(|square| pen.put(Symbol::of(square).and_then(|symbol| symbol.critter)))?;
        }
        let mut found = Found::new(self.format());
        found.setting.world = World::new(size, Edges::Dead);
        for line in self.notes.iter().map(|line| line.trim()).filter(|line| !line.starts_with("```")) {
            found.setting.notes.take_hash_line(line);
            if !line.starts_with('#') && is_mostly_symbols(line) && found.notices.is_empty() {
                found.notices.push(format!("The line {} was taken for words, not for a row.", quoted(line)));
            }
        }
        if let Some((row, _)) = table.short_row.filter(|_| self.size.is_none()) {
            found.notices.push(format!(
                "Short rows, such as {}, were filled up to {columns} squares with empty ones.",
                quoted(row)
            ));
        }
        Ok(found)
    }

    fn format(&self) -> Option<Format> {
        let alphabet = self.table.alphabet;
        match (alphabet.live.map(|symbol| symbol.name), alphabet.empty.map(|symbol| symbol.name)) {
            _ if !self.table.is_plain() || self.size.is_some() || !self.notes.is_empty() => None,
            (Some("*") | None, None) => Some(Format::Critters),
            (Some("X"), None) | (Some("X") | None, Some("-")) => Some(Format::Dashes),
            _ => None,
        }
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// A line of nothing but symbols is a row, even if it starts with `#`, and so is one with a single slip.
fn is_note(line: &str) -> bool {
    let line = line.trim();
    if let Some(comment) = line.strip_prefix('#') {
        let marks = comment.chars().filter(|character| !character.is_whitespace());
        let strays = marks.clone().filter(|&character| !"#.-_!,;".contains(character)).take(2).count();
        return strays > 1 && (comment.starts_with(' ') || !is_mostly_cells(line))
            || strays == 1 && comment.starts_with(' ') && marks.count() == 1;
    }
    ["//", "===", "sep="].iter().any(|start| line.starts_with(start))
        || is_title(line) && !line.ends_with(['[', '{'])
}

/// Whether `line` was meant for a row, going by its start.
fn is_mostly_symbols(line: &str) -> bool {
    let squares =
        || line.trim().split_inclusive(|_| true).filter(|square| !" \t,;|".contains(square)).take(200);
    let symbols = squares().filter(|square| Symbol::of(square).is_some()).count();
    let first_word = line.trim().split([' ', '\t', ',', ';']).next().unwrap_or("");
    symbols > 0 && 2 * symbols >= squares().count()
        || first_word.len() > 3 && Symbol::of(first_word).is_some()
}

/// The two numbers of `3 4` or `3x4`, on one line or two, and the lines after them. One number is a square.
fn stated_size<'l, 'a>(lines: &'l [&'a str]) -> Option<([usize; 2], &'l [&'a str])> {
    let numbers = |line: &str| -> Option<Vec<usize>> {
        let words = line.split(|character: char| character.is_whitespace() || ",;xX×".contains(character));
        let number = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        words.filter(|word| !word.is_empty()).take(3).map(number).collect()
    };
    let second = lines.get(1).and_then(|line| numbers(line));
    let (sides, rest) = match (&numbers(lines.first()?)?[..], second.as_deref()) {
        (&[a, b], _) => ([a, b], &lines[1..]),
        (&[a], Some(&[b])) if b <= MAX_BOARD_SIDE as usize => ([a, b], &lines[2..]),
        (&[a], _) => ([a, a], &lines[1..]),
        _ => return None,
    };
    let is_all_bits =
        sides == [1, 1] && rest.iter().all(|line| !line.contains(|mark: char| !"01,; \t".contains(mark)));
    (!is_all_bits).then_some((sides, rest))
}

type Fit<'l, 'a> = (Table<'a>, (usize, usize), &'l [&'a str]);

/// The grid at the start of `lines` that has these sides in either order, with its columns and rows,
/// and the notes after it.
fn fitted<'l, 'a>([a, b]: [usize; 2], lines: &'l [&'a str]) -> Option<Fit<'l, 'a>> {
    let blank_lines = lines.iter().take_while(|line| is_blank(line)).count();
    let before_notes = lines.iter().position(|line| is_note(line)).unwrap_or(lines.len());
    let fit = |rows: usize, columns: usize, end: usize, is_exact: bool| {
        let (grid, after) = lines.split_at(end.min(before_notes));
        let table = Table::from_lines(grid).ok()?;
        // A further row is no note: its critters would be lost.
        let next = after.iter().find(|line| !is_blank(line));
        let goes_on = next.is_some_and(|line| {
            !is_note(line) && is_mostly_symbols(line) && Table::from_lines(&[line]).is_ok()
        });
        let fits = match is_exact {
            true => (table.rows.len(), table.columns) == (rows, columns),
            false => {
                let may_be_short =
                    table.is_open_ended() || table.rows.len() == rows && table.short_row.is_some();
                may_be_short && table.columns > 0 && table.rows.len() <= rows && table.columns <= columns
            }
        };
        (fits && !goes_on).then_some((table, (columns, rows), after))
    };
    [(a, b, true), (b, a, true), (a, b, false), (b, a, false)].into_iter().find_map(
        |(rows, columns, is_exact)| {
            let mut ends = [rows, rows.saturating_add(blank_lines), before_notes]
                .map(|end| end.min(before_notes))
                .to_vec();
            ends.dedup();
            ends.into_iter().find_map(|end| fit(rows, columns, end, is_exact))
        },
    )
}
