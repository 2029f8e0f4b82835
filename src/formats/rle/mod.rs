//! Run-length encoding, the usual format of the Life community.

mod body;
mod pieces;
mod write;

pub(super) use write::write;

use super::detect::is_title;
use super::errors::{offset_of, quoted};
use super::notes::tagged;
use super::rulestring::{FileStates, FindRule, is_spelled_rule};
use super::strip_writer::StripWriter;
use super::{Format, Problem, ReadSummary, TextInput};
use crate::life::{Place, World};

pub(super) const SEVERAL_PATTERNS: &str = "The file holds several patterns; only the first was opened.";
/// The states from 1 are the capitals `A` to `X`, and then the same again after each of `p` to `y`.
const LETTERS: u8 = 24;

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
            b'0'..=b'9' | b'b' | b'o' | b'x'..=b'z' | b'$' | b'.' | b'A' | b'B' | b' ' | b'\t' | b'\n'
        )
    }) && runs.contains(['o', 'A', 'B'])
        && (runs.contains('$')
            || body[runs.len()..].trim_end() == "!" && !(runs.contains('.') && runs.contains('o')))
}

/// Whether `text`, which follows a header on its line, is the runs. They may have any state's letters.
fn is_joined_body(text: &str) -> bool {
    let runs = text.split('!').next().unwrap_or(text);
    let is_token =
        |byte| matches!(byte, b'0'..=b'9' | b'.' | b'$' | b'A'..=b'X' | b'p'..=b'y' | b' ' | b'\t');
    is_bare_body(text) || runs.contains('$') && runs.bytes().all(is_token)
}

/// What the lines before the runs say.
struct RleHeader<'r> {
    find_rule: FindRule<'r>,
    found: ReadSummary,
    states: FileStates,
    /// Columns and rows.
    size: Option<(u64, u64)>,
    /// The top left, in the file's coordinates.
    position: Option<Place>,
}

pub(super) fn read(
    TextInput { text, find_rule, threads, .. }: TextInput<'_>,
    writer: &mut StripWriter<'_>,
) -> Result<ReadSummary, Problem> {
    let mut header = RleHeader {
        find_rule,
        found: ReadSummary::new(Some(Format::Rle)),
        states: FileStates::Two,
        size: None,
        position: None,
    };
    let mut body = text;
    while !body.is_empty() {
        let (line, rest) = body.split_once('\n').unwrap_or((body, &body[body.len()..]));
        let line = line.trim_start();
        if line.starts_with('#') {
            header.take_hash_line(line)?;
        } else if header.size.is_none() && is_header(line) {
            let runs = header.take_header(line)?;
            if !runs.is_empty() {
                body = &text[offset_of(runs, text)..];
                break;
            }
        } else if header.size.is_none() && is_title(line) {
            header.found.info.notes.take_comment(line.trim_end());
        } else if !line.is_empty() {
            break;
        }
        body = rest;
    }
    let top_left = header.top_left();
    let RleHeader { mut found, states, .. } = header;
    let (at, row_start) = pieces::read(body, top_left, states, threads, writer)?;
    let after = body::read(body, at, row_start, states, &mut found.info.notes, writer)?;
    let Some(after) = after else {
        found.notices.push("The RLE does not end with \"!\", so it may be cut off.".to_owned());
        return Ok(found);
    };
    let has_another = after.lines().any(is_header);
    if has_another {
        found.format = None;
        found.notices.push(SEVERAL_PATTERNS.to_owned());
    }
    let notes = &mut found.info.notes;
    for line in after.trim_start_matches([' ', '\t']).trim_matches('\n').trim_end().lines() {
        // A name here may be that of the next pattern.
        if has_another { notes.take_comment(line.trim_end()) } else { notes.take_hash_line(line) }
    }
    Ok(found)
}

impl RleHeader<'_> {
    fn take_hash_line(&mut self, line: &str) -> Result<(), Problem> {
        if let Some(pairs) = line.strip_prefix("#CXRLE") {
            return self.take_extension(pairs);
        }
        match tagged(&line[1..]) {
            // Some programs note the top left here. Golly ignores it, and so do we.
            Some(('P' | 'R', place)) if place.split_whitespace().all(|word| word.parse::<i64>().is_ok()) => {}
            Some(('r' | 'R', rule)) => self.states = self.found.take_rule(rule, self.find_rule)?,
            _ => self.found.info.notes.take_hash_line(line),
        }
        Ok(())
    }

    /// Golly's `Pos=x,y Gen=n`. Other keys are kept as comments.
    fn take_extension(&mut self, text: &str) -> Result<(), Problem> {
        for (key, value) in pairs(text) {
            if key.eq_ignore_ascii_case("Pos") {
                let place = value
                    .split_once(',')
                    .and_then(|(x, y)| Some(Place::new(y.trim().parse().ok()?, x.trim().parse().ok()?)));
                let wanted = "a position such as -3,5, within 2^62,";
                self.position = Some(place.ok_or_else(|| Problem::unexpected(value, wanted))?);
            } else if key.eq_ignore_ascii_case("Gen") {
                self.found.take_generation(value)?;
            } else {
                self.take_other(key, value)?;
            }
        }
        Ok(())
    }

    /// Takes `x = 3, y = 3, rule = B3/S23`. Gives the runs that follow on the same line, as they do
    /// where a chat or a mail has joined the lines.
    fn take_header<'a>(&mut self, line: &'a str) -> Result<&'a str, Problem> {
        let (columns, rest) = side(line, "x")?;
        let (rows, rest) = side(rest, "y")?;
        self.size = Some((columns, rows));
        let rest = rest.trim_start_matches(is_separator);
        if rest.is_empty() || is_joined_body(rest) {
            return Ok(rest);
        }
        let joined = rest.match_indices(' ').take(32).map(|(at, _)| rest.split_at(at)).find(|(_, runs)| {
            let first = runs.split_whitespace().next().unwrap_or("");
            first.contains(['o', '$', '!']) && is_joined_body(runs)
        });
        let (rest, runs) = joined.unwrap_or((rest, ""));
        if pairs(rest).next().is_none_or(|(key, _)| offset_of(key, rest) > 0) {
            return Err(Problem::unexpected(rest, "a key with = and a value, or the end of the line,"));
        }
        let has_rule = pairs(rest).any(|(key, _)| key.eq_ignore_ascii_case("rule"));
        for (key, value) in pairs(rest) {
            // Passing over a misspelled key would run the pattern under the wrong rule.
            if !has_rule && is_spelled_rule(value) && value.contains('/') {
                let message = format!("the key {} holds a rule; \"rule\" would do", quoted(key));
                return Err(Problem::at(key, message));
            }
            self.take_other(key, value)?;
        }
        Ok(runs)
    }

    /// Takes the rule, or a key of another program, which is kept as a comment.
    fn take_other(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        if key.eq_ignore_ascii_case("rule") {
            self.states = self.found.take_rule(value, self.find_rule)?;
        } else {
            self.found.info.notes.take_comment(&format!("{key} = {value}"));
        }
        Ok(())
    }

    /// Without a position, a pattern that fits its board lies in the middle.
    fn top_left(&self) -> Place {
        let world = self.found.info.world;
        let fits = |length: u64, board: Option<u32>| (1..=board.unwrap_or(u32::MAX).into()).contains(&length);
        match (self.position, self.size) {
            (Some(position), _) => world.origin().offset(position.row, position.column),
            (None, Some((columns, rows)))
                if world != World::OPEN && fits(columns, world.columns()) && fits(rows, world.rows()) =>
            {
                world.origin().offset(-(rows as i64 / 2), -(columns as i64 / 2))
            }
            _ => Place::default(),
        }
    }
}

fn is_separator(character: char) -> bool {
    character == ',' || character == ';' || character.is_whitespace()
}

/// Each `key = value` of `text`. A value runs up to the next key, so it may hold commas and spaces.
fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_key = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let key_of = move |part: &'_ str| {
        let part = part.trim_end();
        let word = &part[part.trim_end_matches(is_key).len()..];
        // A key starts with a letter, so `Pos=1,2Gen=3` has two.
        part.len() - word.trim_start_matches(|digit: char| digit.is_ascii_digit()).len()
    };
    // A MAP rule may end in `==`.
    let signs = text
        .match_indices('=')
        .map(|(at, _)| at)
        .filter(|&at| !text[at + 1..].starts_with('=') && !text[..at].ends_with('='));
    let mut parts = signs
        .chain([text.len()])
        .scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
        .peekable();
    let mut key = parts.next().map(|part| part[key_of(part)..].trim_end());
    std::iter::from_fn(move || {
        let part = parts.next()?;
        let (value, next_key) = if parts.peek().is_some() { part.split_at(key_of(part)) } else { (part, "") };
        Some((key.replace(next_key.trim_end())?, value.trim_matches(is_separator)))
    })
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
