//! Catagolue's apgcodes, such as `xq4_153`: bands of five rows, with a base-32 digit for each column.
//!
//! Fertile critters are a second layer after another underscore, as the states of other rules are in Catagolue.

use std::collections::BTreeSet;

use super::errors::first_character;
use super::rle::SEVERAL_PATTERNS;
use super::strip_writer::StripWriter;
use super::{Problem, ReadSummary};
use crate::life::{Critter, Place, Region, State};

const CHARACTERS: &str = "a digit or a small letter of one apgcode";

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
    let (all, fertile) = columns.split_once('_').unwrap_or((columns, ""));
    let mut fertile_places = BTreeSet::new();
    read_layer(fertile, &mut |place| Ok(_ = fertile_places.insert(place)))?;
    read_layer(all, &mut |place| match fertile_places.remove(&place) {
        true => writer.move_to(place).and_then(|()| writer.put(Critter::Fertile)),
        false => writer.put_at(place),
    })?;
    // The layers of other rules' states do not lie inside the first.
    if !fertile_places.is_empty() || fertile.is_empty() && all != columns {
        return Err(Problem::unexpected(&columns[all.len()..=all.len()], CHARACTERS));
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

fn read_layer(columns: &str, put: &mut dyn FnMut(Place) -> Result<(), Problem>) -> Result<(), Problem> {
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
                (0..5).filter(|row| bits >> row & 1 == 1).try_for_each(|row| put(place.offset(row, 0)))?;
                place.column += 1;
            }
            _ => return Err(unexpected(CHARACTERS)),
        }
    }
    Ok(())
}

/// The part of an apgcode after its prefix, for these critters just as they lie.
pub(crate) fn apgcode_columns(critters: &[(Place, State)]) -> String {
    let Some(bounds) = Region::around(critters.iter().map(|&(place, _)| place)) else { return String::new() };
    let from = |lowest: State| {
        let places = critters.iter().filter(|&&(_, state)| state >= lowest);
        layer(places.map(|(place, _)| place.offset(-bounds.top, -bounds.left)))
    };
    match from(State::TWO) {
        fertile if fertile.is_empty() => from(State::ONE),
        fertile => format!("{}_{fertile}", from(State::ONE)),
    }
}

fn layer(places: impl Iterator<Item = Place>) -> String {
    let mut bits: Vec<_> = places.map(|place| (place.row / 5, place.column, 1 << (place.row % 5))).collect();
    bits.sort_unstable();
    let digit = |value: i64| char::from_digit(value as u32, 36).unwrap_or('0');
    let (mut text, mut next) = (String::new(), (0, 0));
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (band, at, _) = column[0];
        text.extend((next.0..band).map(|_| 'z'));
        let mut gap = at - if band == next.0 { next.1 } else { 0 };
        while gap > 0 {
            let run = gap.min(39);
            match run {
                1..=3 => text.push(['0', 'w', 'x'][run as usize - 1]),
                _ => text.extend(['y', digit(run - 4)]),
            }
            gap -= run;
        }
        text.push(digit(column.iter().map(|&(_, _, bit)| bit).sum()));
        next = (band, at + 1);
    }
    text
}
