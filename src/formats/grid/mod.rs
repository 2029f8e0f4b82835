//! Coursework grids: a symbol for each square, in the many ways that courses print them.

mod frames;
mod header;
mod question;
mod symbols;
mod table;
mod write;

use header::Fit;
pub(crate) use question::GridQuestion;
use symbols::Key;
use table::Table;
pub(super) use write::write;

use super::detect::{is_mostly_cells, is_title};
use super::errors::{offset_of, quoted};
use super::pen::Pen;
use super::{Format, Found, Problem, Symbols};
use crate::life::{Edges, MAX_BOARD_SIDE, Place, Size, World, counted, grouped};

/// A boxed grid has a rule under each row, and notes may follow.
const MAX_LINES: usize = 4 * MAX_BOARD_SIDE as usize;

pub(super) struct Grid<'a> {
    /// The comments, titles and numbers before it, and those after it.
    notes: Vec<&'a str>,
    table: Table<'a>,
    /// Columns and rows, if the file states them.
    size: Option<(usize, usize)>,
}

impl<'a> Grid<'a> {
    /// Fails with what is wrong with the grid, or with nothing if the text is not like one.
    pub fn find(text: &'a str, symbols: Option<&'a Symbols>) -> Result<Self, Option<Problem>> {
        let (lines, key) = (lines_of(text), Key(symbols));
        Self::after_notes(text, &lines, key, is_note).or_else(|problem| {
            if key.names('#') || !lines.iter().any(|line| line.trim_start().starts_with('#')) {
                return Err(problem);
            }
            // A bare `#` or `#####` is a comment after all, if the grid has another symbol for a critter.
            let grid = Self::after_notes(text, &lines, key, |line, key| {
                is_note(line, key)
                    || line.trim_start().starts_with('#') && !line.contains(char::is_alphanumeric)
            });
            grid.ok()
                .filter(|grid| grid.table.alphabet.live.is_some_and(|symbol| symbol.name != '#'))
                .ok_or(problem)
        })
    }

    /// A grid that has a step count or the like beside it. Lists of coordinates start much the same, so
    /// this is tried after them.
    pub fn among_numbers(text: &'a str, symbols: Option<&'a Symbols>) -> Option<Self> {
        let (lines, key) = (lines_of(text), Key(symbols));
        let start = lines.iter().position(|line| !is_blank(line) && !is_note(line, key))?;
        let fit = (lines.len() <= MAX_LINES).then(|| header::among_numbers(&lines[start..], key))??;
        Some(Self::new(&lines[..start], fit))
    }

    fn new(before: &[&'a str], Fit { table, size, beside }: Fit<'a>) -> Self {
        Self {
            notes: before.iter().copied().chain(beside).filter(|line| !is_blank(line)).collect(),
            table,
            size,
        }
    }

    fn after_notes(
        text: &'a str,
        lines: &[&'a str],
        key: Key<'a>,
        is_note: fn(&str, Key<'_>) -> bool,
    ) -> Result<Self, Option<Problem>> {
        let is_note = |line: &str| is_note(line, key);
        let preamble = lines.iter().take_while(|line| is_blank(line) || is_note(line));
        let start =
            preamble.enumerate().filter(|(_, line)| is_note(line)).last().map_or(0, |(index, _)| index + 1);
        let (notes, body) = lines.split_at(start);
        let without_size =
            |table, beside: &[&'a str]| Self::new(notes, Fit { table, size: None, beside: beside.to_vec() });
        let first = body.iter().position(|line| !is_blank(line));
        if first.is_none() && !notes.is_empty() && body.len() < 2 {
            return Err(None);
        }
        if let Some(first) = first.filter(|_| !frames::OPENING.into_iter().any(|bracket| key.names(bracket)))
            && let Some(rows) = frames::bracketed(text[offset_of(body[first], text)..].trim_end())
        {
            return Ok(without_size(Table::new(rows?, true, key)?, &[]));
        }
        let filled = &body[first.unwrap_or(0)..];
        let is_like_grid = first.is_none() || filled.iter().take(3).any(|line| key.is_mostly_symbols(line));
        if lines.len() > MAX_LINES {
            return Err(is_like_grid.then(|| {
                Problem::new(format!(
                    "the text has more lines than a grid, which takes up to {} rows",
                    grouped(MAX_BOARD_SIDE)
                ))
            }));
        }
        // Where the user has named digits, a first line of them is more likely a row than a size.
        let is_all_rows = || key.0.is_some() && Table::from_lines(body, key).is_ok();
        let stated = header::stated_size(filled).filter(|_| !is_all_rows());
        if let Some(fit) = stated.and_then(|(sides, rest)| header::fitted(sides, rest, key)) {
            return Ok(Self::new(notes, fit));
        }
        // Words may follow the grid, but a line among them that looks like a row would be lost.
        let is_words = |line: &&str| is_blank(line) || is_note(line) && !key.is_mostly_symbols(line);
        let end = body.iter().rposition(|line| !is_words(line)).map_or(0, |last| last + 1);
        let end = body[end..].iter().position(|line| !is_blank(line)).map_or(body.len(), |words| end + words);
        // A lone line of one symbol before words is the underline of a heading.
        let mut rows = body[..end].iter().map(|line| line.trim()).filter(|row| !row.is_empty());
        let is_underline = rows.next().is_some_and(|row| row.chars().all(|mark| row.starts_with(mark)));
        let end = if is_underline && rows.next().is_none() { body.len() } else { end };
        let problem = match Table::from_lines(&body[..end], key) {
            Ok(table) => return Ok(without_size(table, &body[end..])),
            Err(problem) => problem,
        };
        let Some(([a, b], rest)) = stated.filter(|(_, rest)| !rest.is_empty()) else {
            return Err(is_like_grid.then_some(problem));
        };
        let end = rest.iter().position(|line| is_note(line)).unwrap_or(rest.len());
        let table = Table::from_lines(&rest[..end], key)?;
        let (rows, columns) =
            (counted(table.rows.len() as u64, "row"), counted(table.columns as u64, "column"));
        let message = format!("the size says {a} by {b}, but the grid after it has {rows} and {columns}");
        Err(Some(Problem::at(filled[0], message)))
    }

    pub fn paint(&self, text: &str, pen: &mut Pen<'_>) -> Result<Found, Problem> {
        let (table, key) = (&self.table, self.table.alphabet.key);
        let least = if table.is_open_ended() { Size::DEFAULT.columns() as usize } else { 0 };
        let (columns, rows) = self.size.unwrap_or((table.columns.max(least), table.rows.len().max(least)));
        let size = Size::new(columns as u64, rows as u64).map_err(|error| Problem::new(error.to_string()))?;
        for (row, &line) in (0..).zip(&table.rows) {
            pen.report(text, line)?;
            pen.move_to(Place::new(row, 0))?;
            table
                .squares(line)
                .try_for_each(|square| pen.put(key.symbol(square).and_then(|symbol| symbol.critter)))?;
        }
        let mut found = Found::new(self.format());
        found.setting.world = World::new(size, Edges::Dead);
        self.notes.iter().try_for_each(|line| found.take_note(line.trim()))?;
        found.notices.extend(self.notes.iter().find_map(|line| {
            let line = line.trim();
            if header::numbers(line).is_some() {
                Some(format!(
                    "The line {} has a number that is not the grid's size. It was kept as a comment.",
                    quoted(line)
                ))
            } else {
                (!line.starts_with('#') && key.is_mostly_symbols(line))
                    .then(|| format!("The line {} was taken for words, not for a row.", quoted(line)))
            }
        }));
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
            _ if alphabet.key.0.is_some() => None,
            (Some('*') | None, None) => Some(Format::Critters),
            (Some('X'), None) | (Some('X') | None, Some('-')) => Some(Format::Dashes),
            _ => None,
        }
    }
}

/// Whether `line` was meant for a row of the usual symbols.
pub(super) fn is_mostly_symbols(line: &str) -> bool {
    Key(None).is_mostly_symbols(line)
}

fn lines_of(text: &str) -> Vec<&str> {
    text.trim_end_matches('\n').split('\n').take(MAX_LINES + 1).collect()
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// A line of nothing but symbols is a row, even if it starts with `#`, and so is one with a single slip.
fn is_note(line: &str, key: Key<'_>) -> bool {
    let line = line.trim();
    let is_named = |character: char| key.names(character) || " \t,;|".contains(character);
    if key.0.is_some()
        && line.chars().filter(|&character| !is_named(character)).take(2).count() < 2
        && key.is_mostly_symbols(line)
    {
        return false;
    }
    if let Some(comment) = line.strip_prefix('#') {
        let marks = comment.chars().filter(|character| !character.is_whitespace());
        let strays = marks.clone().filter(|&character| !"#.-_!,;".contains(character)).take(2).count();
        let is_packed_row = comment.chars().all(|character| "#0".contains(character));
        return strays > 1 && !is_packed_row && (comment.starts_with(' ') || !is_mostly_cells(line))
            || strays == 1 && comment.starts_with(' ') && marks.count() == 1;
    }
    ["//", "===", "sep="].iter().any(|start| line.starts_with(start))
        || is_title(line) && !line.ends_with(['[', '{'])
}
