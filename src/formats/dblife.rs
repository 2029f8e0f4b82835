//! The text of David Bell's Life program: `!` comments, a line such as `3k5h@!` that moves the cursor
//! to the top left, then rows of `.` and `O`, in which a count repeats the symbol after it.

use super::errors::first_character;
use super::strip_writer::StripWriter;
use super::{Problem, ReadSummary};
use crate::life::{Place, State, counted, grouped};

/// Where a line such as `3k5h@!` leaves the cursor. Its letters move as they do in vi.
pub(super) fn top_left(line: &str) -> Option<Place> {
    let moves = line.strip_suffix("@!").filter(|moves| !moves.is_empty())?;
    moves.split_inclusive(['h', 'j', 'k', 'l']).try_fold(Place::default(), |place, step| {
        let (count, way) = step.split_at_checked(step.len() - 1)?;
        let count: i64 = if count.is_empty() { 1 } else { count.parse::<u32>().ok()?.into() };
        match way {
            "h" => Some(place.offset(0, -count)),
            "j" => Some(place.offset(count, 0)),
            "k" => Some(place.offset(-count, 0)),
            "l" => Some(place.offset(0, count)),
            _ => None,
        }
    })
}

/// Whether `body`, which follows `!` comments, is such rows although no line moves the cursor.
pub(super) fn is_body(body: &str) -> bool {
    let rows = || body.lines().map(str::trim).filter(|line| !line.starts_with('!'));
    let has_count =
        |row: &str| row.as_bytes().windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'.' | b'O']));
    body.starts_with("@!\n")
        || rows().all(|row| row.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'O')))
            && rows().any(has_count)
            && body.contains('O')
}

pub(super) fn read(text: &str, writer: &mut StripWriter<'_>) -> Result<ReadSummary, Problem> {
    let mut found = ReadSummary::new(None);
    let (mut next_row, mut announced, mut critters) = (None::<Place>, None, 0);
    for line in text.lines().map(str::trim) {
        writer.report(text, line)?;
        if let Some(comment) = line.strip_prefix('!') {
            if let Some((name, count)) = heading(comment) {
                found.info.notes.take_name(name);
                announced = announced.or(Some(count));
            }
            found.info.notes.take_comment(comment.strip_prefix(' ').unwrap_or(comment));
        } else if let Some(place) = top_left(line).or((line == "@!").then(Place::default)) {
            next_row = Some(place);
        } else if next_row.is_some() && !super::detect::is_title(line) || is_row(line) {
            let start = next_row.unwrap_or_default();
            writer.move_to(start)?;
            next_row = Some(start.offset(paint_row(line, &mut critters, writer)?, 0));
        } else if !line.is_empty() {
            found.info.notes.take_hash_line(line);
        }
    }
    if let Some(announced) = announced.filter(|&announced| announced != critters) {
        found.notices.push(format!(
            "The heading announces {} but the rows hold {}, so the file may be cut off.",
            counted(announced, "critter"),
            grouped(critters)
        ));
    }
    Ok(found)
}

fn is_row(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'O'))
}

/// The name and the population in `"name" (cells 5 length 3 width 3 generation 0)`.
fn heading(comment: &str) -> Option<(&str, u64)> {
    let (name, rest) = comment.trim_start().strip_prefix('"')?.split_once("\" (cells ")?;
    Some((name, rest.split(' ').next()?.parse().ok()?))
}

/// Gives how far below this row the next one lies: a count at the end of a line repeats the line's end.
fn paint_row(row: &str, critters: &mut u64, writer: &mut StripWriter<'_>) -> Result<i64, Problem> {
    let mut rest = row;
    loop {
        let symbols = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let count = match &rest[..rest.len() - symbols.len()] {
            "" => 1,
            digits => digits.parse::<u32>().map_err(|_| Problem::unexpected(digits, "a count below 2^32"))?,
        };
        match first_character(symbols) {
            "" => return Ok(count.into()),
            "." => writer.run(State::EMPTY, count.into())?,
            "O" | "o" | "*" => {
                writer.run(State::ONE, count.into())?;
                *critters += u64::from(count);
            }
            other => return Err(Problem::unexpected(other, "a count, a dot or O")),
        }
        rest = &symbols[1..];
    }
}
