//! Catagolue's apgcodes, such as `xq4_153`: bands of five rows, with a base-32 digit for each column.

use super::errors::first_character;
use super::rle::SEVERAL_PATTERNS;
use super::strip_writer::StripWriter;
use super::{Problem, ReadSummary};
use crate::life::Place;

/// The part of `word` after the prefix of a still life, an oscillator or a spaceship.
pub(super) fn columns_of(word: &str) -> Option<&str> {
    let number = word.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?;
    let rest = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
    rest.strip_prefix('_').filter(|_| rest.len() < number.len())
}

/// The first `CODE/RULE` in a link to an object's page, such as `.../object/xp2_7e/b3s23`, and what follows it.
pub(super) fn in_link(text: &str) -> Option<&str> {
    let mut objects = text.match_indices("/object/").map(|(at, mark)| &text[at + mark.len()..]);
    let object = objects.find(|object| columns_of(object).is_some())?;
    object.split(|character: char| !character.is_ascii_alphanumeric() && !"_/-".contains(character)).next()
}

/// `object` is a slice of `text` with an apgcode, and perhaps its rule after a slash. The rest are notes.
pub(super) fn read(text: &str, object: &str, writer: &mut StripWriter<'_>) -> Result<ReadSummary, Problem> {
    let mut parts = object.split('/');
    let code = parts.next().unwrap_or(object);
    let columns = columns_of(code).unwrap_or(code);
    let mut place = Place::default();
    let mut characters = columns.char_indices();
    while let Some((at, character)) = characters.next() {
        let unexpected = |wanted| Problem::unexpected(first_character(&columns[at..]), wanted);
        match character {
            'w' => place.column += 2,
            'x' => place.column += 3,
            'y' => {
                let more = characters.next().and_then(|(_, digit)| digit.to_digit(36));
                place.column += 4 + i64::from(more.ok_or_else(|| unexpected("y and a digit or a letter"))?);
            }
            'z' => place = Place::new(place.row + 5, 0),
            '0'..='9' | 'a'..='v' => {
                let bits = character.to_digit(32).unwrap_or(0);
                (0..5)
                    .filter(|row| bits >> row & 1 == 1)
                    .try_for_each(|row| writer.put_at(place.offset(row, 0)))?;
                place.column += 1;
            }
            _ => return Err(unexpected("a digit or a small letter of one apgcode")),
        }
    }
    let mut found = ReadSummary::new(None);
    if let Some(rule) = parts.next().filter(|rule| !rule.is_empty()) {
        found.take_rule(rule, &super::rulestring::built_in_rule)?;
    }
    let others = || text.lines().map(str::trim).filter(|&line| line != object && !line.is_empty());
    others().try_for_each(|line| found.take_note(line))?;
    found.info.notes.take_name(code);
    if others()
        .filter_map(|line| columns_of(line).map(|_| line).or(in_link(line)))
        .any(|other| other != object)
    {
        found.notices.push(SEVERAL_PATTERNS.to_owned());
    }
    Ok(found)
}
