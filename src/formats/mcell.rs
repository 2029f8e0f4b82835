//! The files of Mirek Wojtowicz's MCell: lines such as `#RULE 23/3`, and the runs on lines that start with `#L`.

use super::errors::{first_character, quoted};
use super::rulestring::FindRule;
use super::strip_writer::StripWriter;
use super::{Problem, ReadSummary};
use crate::life::{Edges, Place, Size, State, World};

/// The games whose `#RULE` is spelled as ours are.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// WireWorld as the game "Rules table" has it.
const WIREWORLD: &str = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

pub(super) fn is_header(line: &str) -> bool {
    line.starts_with("#MCell")
}

/// What follows `#key` on each line that starts so.
fn values<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    let after_key =
        text.lines().filter_map(move |line| line.trim_start().strip_prefix('#')?.strip_prefix(key));
    after_key.filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t'])).map(str::trim)
}

pub(super) fn read(
    text: &str,
    find: FindRule<'_>,
    writer: &mut StripWriter<'_>,
) -> Result<ReadSummary, Problem> {
    let mut found = ReadSummary::new(None);
    values(text, "D").for_each(|comment| found.info.notes.take_comment(comment));
    let (game, rule) =
        (values(text, "GAME").next().unwrap_or(GAMES[0]), values(text, "RULE").collect::<String>());
    let name = match values(text, "GOLLY").next() {
        Some(name) => name,
        None if GAMES.iter().any(|known| known.eq_ignore_ascii_case(game)) => &rule,
        None if rule == WIREWORLD || rule == "WireWorld" => "WireWorld",
        None => {
            let advice = "Life, Generations, Larger than Life, or a line such as #GOLLY WireWorld would do";
            return Err(Problem::at(
                game,
                format!("MCell's game {} is not supported; {advice}", quoted(game)),
            ));
        }
    };
    let line = values(text, "GOLLY").chain(values(text, "RULE")).next().unwrap_or(text);
    found.take_rule(name, find).map_err(|problem| Problem::at(line, problem.to_string()))?;
    if let Some(board) = values(text, "BOARD").next().filter(|_| found.info.world == World::OPEN) {
        let size: Size = board.parse().map_err(|cause: String| Problem::at(board, cause))?;
        let wraps = values(text, "WRAP").next() == Some("1");
        found.info.world = World::new(size, if wraps { Edges::Wrap } else { Edges::Dead });
    }

    // The pattern lies in the middle of the board, so it is measured first.
    let mut far_corner = Place::default();
    for_each_run(text, |_, start, length, _| {
        far_corner = Place::new(start.row, far_corner.column.max(start.offset(0, length - 1).column));
        Ok(())
    })?;
    let (world, rule) = (found.info.world, found.info.rule);
    let half = |last: i64| if world == World::OPEN { 0 } else { last / 2 + last % 2 };
    let top_left = world.origin().offset(-half(far_corner.row), -half(far_corner.column));
    // Under a rule of two states, MCell's higher states are only a critter's age.
    let has_ages = rule.is_life_like() || rule.last_state() == State::ONE;
    for_each_run(text, |letter, start, length, number| {
        let state = u8::try_from(if has_ages { 1 } else { number })
            .ok()
            .map(State)
            .filter(|&state| state <= rule.last_state());
        let refusal =
            || format!("this is state {number}, but the rule has only the states 0 to {}", rule.last_state());
        let state = state.ok_or_else(|| Problem::at(letter, refusal()))?;
        writer.report(text, letter)?;
        writer.move_to(top_left.offset(start.row, start.column))?;
        writer.run(state, length.unsigned_abs())
    })?;
    Ok(found)
}

/// Visits each run that is not empty: its letter, its start, its length and its state's number. The letters
/// `A` to `X` are the states from 1, and each of `a` to `j` before them adds 24 more.
fn for_each_run(
    text: &str,
    mut visit: impl FnMut(&str, Place, i64, u32) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let (mut place, mut count, mut extra) = (Place::default(), 0i64, 0);
    for line in values(text, "L") {
        for (at, symbol) in line.char_indices().filter(|(_, symbol)| !symbol.is_whitespace()) {
            let (letter, length) = (first_character(&line[at..]), count.max(1));
            match symbol {
                '0'..='9' => count = count.saturating_mul(10).saturating_add(i64::from(symbol as u8 - b'0')),
                'a'..='j' => extra = 24 * (u32::from(symbol) - u32::from('a') + 1),
                '$' => (place, count) = (Place::new(place.row.saturating_add(length), 0), 0),
                '.' => (place, count) = (place.offset(0, length), 0),
                'A'..='X' => {
                    visit(
                        letter,
                        place,
                        length,
                        std::mem::take(&mut extra) + u32::from(symbol) - u32::from('A') + 1,
                    )?;
                    (place, count) = (place.offset(0, length), 0);
                }
                _ => return Err(Problem::unexpected(letter, "a count, a dot, a state's letter or $")),
            }
        }
    }
    Ok(())
}
