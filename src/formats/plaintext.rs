//! LifeWiki's plaintext (`.cells`): `!` comments, then rows of `.` and `O`.

use std::io::Write;

use super::detect::is_title;
use super::errors::first_character;
use super::pen::Pen;
use super::{Format, Found, Output, Problem, WriteError, grid};
use crate::life::{Critter, Place, Progress};

/// The text after `!Name:` or the like, in any letter case.
pub(super) fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start().strip_prefix('!')?.split_at_checked(key.len())?;
    rest.trim_start().strip_prefix(':').filter(|_| start.eq_ignore_ascii_case(key))
}

fn is_note(line: &str) -> bool {
    line.trim_start().starts_with(['!', '#']) || is_title(line)
}

/// The lines from the first row on.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines().skip_while(|line| line.trim().is_empty() || is_note(line))
}

/// Whether the rows have an `O`, and nothing but `.` besides.
pub(super) fn has_plain_body(text: &str) -> bool {
    let rows = || rows(text).map(str::trim).filter(|line| !line.starts_with('!'));
    // Without words, a leading `!` is a fertile critter of a coursework grid.
    let is_fertile_row = |line: &str| {
        line.starts_with('!') && line.len() > 1 && line.bytes().all(|byte| b"!.Oo".contains(&byte))
    };
    rows().all(|line| line.bytes().all(|byte| b".Oo".contains(&byte)))
        && rows().any(|line| line.contains(['O', 'o']))
        && !text.lines().any(is_fertile_row)
}

pub(super) fn read(text: &str, pen: &mut Pen<'_>) -> Result<Found, Problem> {
    let mut found = Found::new(Some(Format::Cells));
    let notes = &mut found.setting.notes;
    let indent = |line: &str| line.chars().take_while(|character| character.is_whitespace()).count();
    let margin =
        rows(text).filter(|line| !line.trim().is_empty() && !is_note(line)).map(indent).min().unwrap_or(0);
    let mut row = 0;
    for line in text.lines() {
        if let Some(name) = field(line, "Name") {
            notes.take_name(name);
        } else if let Some(author) = field(line, "Author") {
            notes.take_author(author);
        } else if let Some(comment) = line.trim_start().strip_prefix('!') {
            notes.take_comment(comment.strip_prefix(' ').unwrap_or(comment));
        } else if row == 0 && is_note(line) {
            notes.take_hash_line(line.trim());
        } else if row > 0 || !line.trim().is_empty() {
            pen.report(text, line)?;
            pen.move_to(Place::new(row, 0))?;
            let start = line.char_indices().nth(margin).map_or(line.len(), |(at, _)| at);
            paint_row(line[start..].trim_end(), pen)?;
            row += 1;
        }
    }
    Ok(found)
}

/// Paints a row of dots and live cells, as Life 1.05 has them too.
pub(super) fn paint_row(row: &str, pen: &mut Pen<'_>) -> Result<(), Problem> {
    row.bytes().enumerate().try_for_each(|(at, byte)| match byte {
        b'.' => pen.put(None),
        b'O' | b'o' | b'*' => pen.put(Some(Critter::Regular)),
        _ => Err(Problem::unexpected(first_character(&row[at..]), "a dot, O or *")),
    })
}

pub(super) fn write(output: Output<'_>, out: &mut impl Write, progress: &Progress) -> Result<(), WriteError> {
    let notes = &output.setting.notes;
    // The name's line marks the format, so it is there even without a name.
    let mut heading = if notes.name.is_none() { b"!Name:\n".to_vec() } else { Vec::new() };
    notes.write(["!Name: ", "!Author: ", "! "], &mut heading)?;
    grid::write(output, *b".OO", &String::from_utf8_lossy(&heading), out, progress)
}
