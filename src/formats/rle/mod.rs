//! Run-length encoding, the usual format of the Life community.

mod body;
mod write;

pub(super) use write::write;

use super::detect::is_title;
use super::notes::tagged;
use super::pen::Pen;
use super::rulestring::{States, origin};
use super::{Format, Found, Problem};
use crate::life::{Place, World};

/// Whether `line` starts like `x = 3`.
pub(super) fn is_header(line: &str) -> bool {
    let value =
        line.trim_start().strip_prefix(['x', 'X']).and_then(|rest| rest.trim_start().strip_prefix('='));
    value.is_some_and(|value| {
        value.trim_start().starts_with(|first: char| first.is_ascii_digit() || first == '-')
    })
}

/// Whether `body` has only RLE's tokens up to its `!`, with a `$` or nothing after that `!`.
pub(super) fn is_bare_body(body: &str) -> bool {
    let runs = body.split('!').next().unwrap_or(body);
    runs.bytes().all(|byte| {
        matches!(
            byte,
            b'0'..=b'9' | b'b' | b'o' | b'x' | b'y' | b'$' | b'.' | b'A' | b'B' | b' ' | b'\t' | b'\n'
        )
    }) && runs.contains(['o', 'A', 'B'])
        && (runs.contains('$')
            || body[runs.len()..].trim_end() == "!" && !(runs.contains('.') && runs.contains('o')))
}

/// What the lines before the runs say.
struct Head {
    found: Found,
    states: States,
    /// Columns and rows.
    size: Option<(u64, u64)>,
    /// The top left, in the file's coordinates.
    position: Option<Place>,
}

pub(super) fn read(text: &str, pen: &mut Pen<'_>) -> Result<Found, Problem> {
    let mut head =
        Head { found: Found::new(Some(Format::Rle)), states: States::Two, size: None, position: None };
    let mut body = text;
    while !body.is_empty() {
        let (line, rest) = body.split_once('\n').unwrap_or((body, &body[body.len()..]));
        let line = line.trim_start();
        if line.starts_with('#') {
            head.take_hash_line(line)?;
        } else if head.size.is_none() && is_header(line) {
            let runs = head.take_header(line)?;
            if !runs.is_empty() {
                body = &text[runs.as_ptr().addr() - text.as_ptr().addr()..];
                break;
            }
        } else if head.size.is_none() && is_title(line) {
            head.found.setting.notes.take_comment(line.trim_end());
        } else if !line.is_empty() {
            break;
        }
        body = rest;
    }
    let top_left = head.top_left();
    let Head { mut found, states, .. } = head;
    let after = body::read(body, top_left, states, &mut found.setting.notes, pen)?;
    match after {
        Some(after) if after.lines().any(is_header) => {
            found.format = None;
            found.notices.push("The file holds several patterns; only the first was opened.".to_owned());
        }
        Some(after) => after
            .lines()
            .filter(|line| line.starts_with('#'))
            .for_each(|line| found.setting.notes.take_hash_line(line)),
        None => found.notices.push("The RLE does not end with \"!\", so it may be cut off.".to_owned()),
    }
    Ok(found)
}

impl Head {
    fn take_hash_line(&mut self, line: &str) -> Result<(), Problem> {
        if let Some(pairs) = line.strip_prefix("#CXRLE") {
            return self.take_extension(pairs);
        }
        match tagged(&line[1..]) {
            // Some programs note the top left here. Golly ignores it, and so do we.
            Some(('P' | 'R', place)) if place.split_whitespace().all(|word| word.parse::<i64>().is_ok()) => {}
            Some(('r' | 'R', rule)) => self.states = self.found.take_rule(rule)?,
            _ => self.found.setting.notes.take_hash_line(line),
        }
        Ok(())
    }

    /// Golly's `Pos=x,y Gen=n`.
    fn take_extension(&mut self, pairs: &str) -> Result<(), Problem> {
        let value = |key: &str| {
            let rest = pairs.split_once(key)?.1.trim_start().strip_prefix('=')?;
            Some(rest.split(['P', 'G']).next().unwrap_or(rest).trim())
        };
        if let Some(position) = value("Pos") {
            let place = position
                .split_once(',')
                .and_then(|(x, y)| Some(Place::new(y.trim().parse().ok()?, x.trim().parse().ok()?)));
            self.position = Some(
                place
                    .ok_or_else(|| Problem::unexpected(position, "a position such as -3,5, within 2^62,"))?,
            );
        }
        value("Gen").map_or(Ok(()), |generation| self.found.take_generation(generation))
    }

    /// Takes `x = 3, y = 3, rule = B3/S23`. Gives the runs that follow on the same line, as they do
    /// where a chat or a mail has joined the lines.
    fn take_header<'a>(&mut self, line: &'a str) -> Result<&'a str, Problem> {
        let (columns, rest) = side(line, "x")?;
        let (rows, rest) = side(rest, "y")?;
        self.size = Some((columns, rows));
        let Some(rule) = value_of(rest, "rule") else {
            let rest = rest.trim_start_matches(is_separator);
            return match rest.is_empty() || is_bare_body(rest) {
                true => Ok(rest),
                false => Err(Problem::unexpected(rest, "\"rule = B3/S23\" or the end of the line")),
            };
        };
        let joined = rule.match_indices(' ').take(8).map(|(at, _)| rule.split_at(at)).find(|(_, runs)| {
            let first = runs.split_whitespace().next().unwrap_or("");
            first.contains(['o', '$', '!']) && is_bare_body(runs)
        });
        let (rule, runs) = joined.unwrap_or((rule, ""));
        self.states = self.found.take_rule(rule.trim_end_matches(is_separator))?;
        Ok(runs)
    }

    fn top_left(&self) -> Place {
        let world: World = self.found.setting.world;
        let center = origin(world);
        match (self.position, world.size(), self.size) {
            (Some(position), ..) => center.offset(position.row, position.column),
            (None, Some(board), Some((columns, rows)))
                if (1..=board.columns().into()).contains(&columns)
                    && (1..=board.rows().into()).contains(&rows) =>
            {
                center.offset(-(rows as i64 / 2), -(columns as i64 / 2))
            }
            _ => Place::default(),
        }
    }
}

fn is_separator(character: char) -> bool {
    character == ',' || character == ';' || character.is_whitespace()
}

/// What follows `key =` at the start of `text`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start_matches(is_separator).split_at_checked(key.len())?;
    Some(rest.trim_start().strip_prefix('=').filter(|_| start.eq_ignore_ascii_case(key))?.trim_start())
}

/// The header's size is only advice, so one that is negative or huge counts as 0.
fn side<'a>(text: &'a str, key: &str) -> Result<(u64, &'a str), Problem> {
    let value = value_of(text, key).ok_or_else(|| {
        Problem::unexpected(text.trim_start_matches(is_separator), &format!("\"{key} = 3\""))
    })?;
    let rest = value.trim_start_matches(|character: char| character.is_ascii_digit() || character == '-');
    Ok((value[..value.len() - rest.len()].parse().unwrap_or(0), rest))
}
