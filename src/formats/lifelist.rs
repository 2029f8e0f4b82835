//! Life 1.05, which has blocks of rows under `#P x y`, and Life 1.06, which has an `x y` line for each critter.

use std::io::Write;

use super::notes::tagged;
use super::plaintext::{is_words, paint_row};
use super::rulestring::FindRule;
use super::strip_writer::StripWriter;
use super::{Format, PatternOutput, Problem, ReadSummary, WriteError};
use crate::life::{Place, Progress};

/// Reads either version, since old programs mix them.
pub(super) fn read(
    text: &str,
    find_rule: FindRule<'_>,
    writer: &mut StripWriter<'_>,
) -> Result<ReadSummary, Problem> {
    let mut found = ReadSummary::new(None);
    // Where the next row starts, in the file's coordinates, once there is a block.
    let mut next_row: Option<Place> = None;
    let mut has_critters = false;
    for line in text.lines().map(str::trim) {
        writer.report(text, line)?;
        let center = found.info.world.origin();
        if let Some(version) = version(line) {
            found.format = (version == "1.06").then_some(Format::Life106);
        } else if let Some(note) = line.strip_prefix('#') {
            match tagged(note) {
                Some(('P', "")) => next_row = Some(Place::default()),
                Some(('P', place)) => next_row = Some(pair(place.trim())?),
                Some(('R' | 'r', rule)) => {
                    let world = found.info.world;
                    found.take_rule(rule, find_rule)?;
                    if has_critters && found.info.world != world {
                        return Err(Problem::at(line, "a rule with a board must stand before the critters"));
                    }
                }
                _ => found.info.notes.take_hash_line(line),
            }
        } else if line.starts_with(|first: char| first.is_ascii_digit() || first == '-' || first == '+')
            || found.format.is_some() && !line.is_empty() && !is_words(line)
        {
            let (place, block) = (pair(line)?, next_row.unwrap_or_default());
            writer.put_at(center.offset(block.row, block.column).offset(place.row, place.column))?;
            has_critters = true;
        } else if is_words(line) {
            found.info.notes.take_comment(line);
        } else if found.format.is_none() && (next_row.is_some() || !line.is_empty()) {
            let start = next_row.unwrap_or_default();
            writer.move_to(center.offset(start.row, start.column))?;
            paint_row(line, writer)?;
            (next_row, has_critters) = (Some(start.offset(1, 0)), true);
        }
    }
    Ok(found)
}

/// The number in a line such as `#Life 1.05`.
pub(super) fn version(line: &str) -> Option<&'static str> {
    let (start, rest) = line.strip_prefix('#')?.trim_start().split_at_checked(4)?;
    ["1.05", "1.06"]
        .into_iter()
        .find(|&version| start.eq_ignore_ascii_case("life") && rest.trim_start().starts_with(version))
}

fn pair(text: &str) -> Result<Place, Problem> {
    let mut numbers = text
        .split(|character: char| character == ',' || character.is_whitespace())
        .filter(|word| !word.is_empty())
        .map(str::parse);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Ok(Place::new(y, x)),
        _ => Err(Problem::unexpected(text, "two whole numbers within 2^62, x and y,")),
    }
}

/// Writes Life 1.06. On a board, x and y are the column and the row.
pub(super) fn write(
    output: PatternOutput<'_>,
    out: &mut impl Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    writeln!(out, "#Life 1.06")?;
    output.strips(progress, |strip| {
        strip.critters().try_for_each(|(place, _)| writeln!(out, "{} {}", place.column, place.row))
    })
}
