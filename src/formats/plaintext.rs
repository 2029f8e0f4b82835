//! LifeWiki's plaintext (`.cells`): `!` comments, then rows of `.` and `O`.

use std::io::Write;

use super::detect::is_title;
use super::errors::{first_character, quoted};
use super::rulestring::is_spelled_rule;
use super::strip_writer::StripWriter;
use super::{Format, PatternOutput, Problem, ReadSummary, WriteError, grid};
use crate::life::{Place, Progress, State};

/// The text after `!Name:` or the like, in any letter case.
pub(super) fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start().strip_prefix('!')?.split_at_checked(key.len())?;
    rest.trim_start().strip_prefix(':').filter(|_| start.eq_ignore_ascii_case(key))
}

fn is_note(line: &str) -> bool {
    line.trim_start().starts_with(['!', '#']) || is_title(line)
}

/// Whether `line` is a `!` comment, and no row of a coursework grid that starts with a fertile critter.
pub(super) fn is_comment(line: &str) -> bool {
    line.strip_prefix('!').is_some_and(|rest| rest.trim().is_empty() || !grid::is_mostly_symbols(rest))
}

/// Whether `line` is words, and no row with a typing error.
pub(super) fn is_words(line: &str) -> bool {
    is_title(line) && !grid::is_mostly_symbols(line)
}

/// The lines from the first row up to any words after the last.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .skip_while(|line| line.trim().is_empty() || is_note(line))
        .take_while(|line| !ends_rows(line))
}

fn ends_rows(line: &str) -> bool {
    !line.trim_start().starts_with('!') && is_words(line)
}

/// Whether the rows have an `O`, and nothing but `.` besides. Under `!` comments, `*` will do for `O`.
pub(super) fn has_plain_body(text: &str) -> bool {
    let rows = || rows(text).map(str::trim).filter(|line| !line.starts_with('!'));
    let mut heading = text.lines().take_while(|line| line.trim().is_empty() || is_note(line));
    let has_comment = heading.any(|line| line.starts_with('!') && is_words(line));
    let live: &[char] = if has_comment && text.contains('.') { &['O', 'o', '*'] } else { &['O', 'o'] };
    let is_square = |square: char| square == '.' || live.contains(&square);
    // Without words, a leading `!` is a fertile critter of a coursework grid.
    let is_fertile_row = |line: &str| {
        line.starts_with('!')
            && line.len() > 1
            && line.chars().all(|square| square == '!' || is_square(square))
    };
    rows().all(|line| line.chars().all(is_square))
        && rows().any(|line| line.contains(live))
        && !text.lines().any(is_fertile_row)
}

pub(super) fn read(text: &str, writer: &mut StripWriter<'_>) -> Result<ReadSummary, Problem> {
    let mut found = ReadSummary::new(Some(Format::Cells));
    let indent = |line: &str| line.chars().take_while(|character| character.is_whitespace()).count();
    let margin =
        rows(text).filter(|line| !line.trim().is_empty() && !is_note(line)).map(indent).min().unwrap_or(0);
    let (mut row, mut has_ended) = (0, false);
    for line in text.lines() {
        let notes = &mut found.info.notes;
        has_ended |= row > 0 && ends_rows(line);
        if has_ended {
            notes.take_comment(line.trim_end());
            if grid::is_mostly_symbols(line) && line.contains(['O', '*']) && found.notices.is_empty() {
                found.format = None;
                found
                    .notices
                    .push(format!("Rows such as {} follow words, and were kept as comments.", quoted(line)));
            }
        } else if let Some(name) = field(line, "Name") {
            notes.take_name(name);
        } else if let Some(author) = field(line, "Author") {
            notes.take_author(author);
        } else if let Some(rule) = field(line, "Rule").filter(|rule| is_spelled_rule(rule.trim())) {
            found.take_rule_beside(rule)?;
        } else if let Some(comment) = line.trim_start().strip_prefix('!') {
            notes.take_comment(comment.strip_prefix(' ').unwrap_or(comment));
        } else if row == 0 && is_note(line) {
            found.take_note(line.trim())?;
        } else if row > 0 || !line.trim().is_empty() {
            writer.report(text, line)?;
            writer.move_to(Place::new(row, 0))?;
            let start = line.char_indices().nth(margin).map_or(line.len(), |(at, _)| at);
            paint_row(line[start..].trim_end(), writer)?;
            row += 1;
        }
    }
    Ok(found)
}

/// Paints a row of dots and live cells, as Life 1.05 has them too.
pub(super) fn paint_row(row: &str, writer: &mut StripWriter<'_>) -> Result<(), Problem> {
    row.bytes().enumerate().try_for_each(|(at, byte)| match byte {
        b'.' => writer.put(State::EMPTY),
        b'O' | b'o' | b'*' => writer.put(State::ONE),
        _ => Err(Problem::unexpected(first_character(&row[at..]), "a dot, O or *")),
    })
}

pub(super) fn write(
    output: PatternOutput<'_>,
    out: &mut impl Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let notes = &output.info.notes;
    // The name's line marks the format, so it is there even without a name.
    let mut heading = if notes.name.is_none() { b"!Name:\n".to_vec() } else { Vec::new() };
    notes.write(["!Name: ", "!Author: ", "! "], &mut heading)?;
    grid::write(output, *b".OO", &String::from_utf8_lossy(&heading), out, progress)
}
