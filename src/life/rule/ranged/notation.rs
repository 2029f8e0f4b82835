//! The three notations of Larger than Life: MCell's, Kellie Evans's, and LifeViewer's HROT.

use std::fmt::Write;

use super::area::{Area, LETTERS, Outline};
use super::{CountRanges, Ranged, sum_limits};
use crate::life::rule::notation::{Cursor, Flaw};
use crate::life::{Lattice, Rule, State, grouped};

const MAX_RANGE: u32 = 500;
const MAX_COUNT: u32 = i32::MAX as u32 - 1;

/// Reads `R5,C0,M1,S34..58,B34..45,NM`, or in HROT `R5,C0,S33-57,B34-45`.
pub(in crate::life::rule) fn parse(mut cursor: Cursor<'_>) -> Result<Rule, Flaw> {
    cursor.expect('r')?;
    let at_range = cursor;
    let range = cursor.number("the range", 1..=MAX_RANGE)?;
    field(&mut cursor, 'c')?;
    let last_state = State((cursor.number("the number of states", 0..=256)?.max(2) - 1) as u8);
    let middle = optional_field(&mut cursor, 'm').then(|| cursor.number("M", 0..=1)).transpose()?;
    let survival = count_list(&mut cursor, 's')?;
    let birth = count_list(&mut cursor, 'b')?;

    let mut area = moore(range, middle == Some(1));
    let (mut state_weights, mut ending) = (None, "M".to_owned());
    if optional_field(&mut cursor, 'n') {
        let start = cursor;
        area.outline = outline(&mut cursor, range)?;
        if matches!(area.outline, Outline::Weighted(_)) && cursor.take(',') {
            let (at, weights) = (cursor, hex_digits(&mut cursor));
            if weights.len() != last_state.index() + 1 {
                return Err(at.flaw(format!("each of the {} states needs one digit", last_state.index() + 1)));
            }
            state_weights = Some(weights);
        }
        let lattice = match area.outline {
            Outline::Named(letter) => Some(letter),
            _ => cursor.next_if(|letter| "hl".contains(letter)),
        };
        area.lattice = match lattice {
            Some('h' | 'a' | '3') => Lattice::Hexagons,
            Some('l') => Lattice::Triangles,
            _ => Lattice::Squares,
        };
        ending = start.text_up_to(cursor).to_uppercase();
    }
    cursor.expect_end()?;
    let (longest, name) = match area.outline {
        Outline::Named('l') => (250, "triangular"),
        Outline::Named('g') => (50, "Gaussian"),
        _ => (MAX_RANGE, ""),
    };
    if range > longest {
        return Err(at_range.flaw(format!("the range of a {name} neighborhood must be from 1 to {longest}")));
    }
    finish(area, last_state, state_weights, [birth, survival], middle.is_some(), &ending)
}

/// Reads `5,34,45,34,58`: the range, and the limits for birth and for survival with the middle counted.
pub(in crate::life::rule) fn parse_evans(mut cursor: Cursor<'_>) -> Result<Rule, Flaw> {
    let range = cursor.number("the range", 1..=MAX_RANGE)?;
    let mut limits = || {
        cursor.expect(',')?;
        let (at, least) = (cursor, cursor.number("a count", 0..=MAX_COUNT)?);
        cursor.expect(',')?;
        let most = cursor.number("the upper limit", least..=MAX_COUNT)?;
        Ok((at, CountRanges::new(vec![least as i32..=most as i32])))
    };
    let lists = [limits()?, limits()?];
    cursor.expect_end()?;
    finish(moore(range, true), State::ONE, None, lists, true, "M")
}

fn moore(range: u32, has_middle: bool) -> Area {
    Area { range: range.into(), outline: Outline::Named('m'), lattice: Lattice::Squares, has_middle }
}

fn field(cursor: &mut Cursor<'_>, letter: char) -> Result<(), Flaw> {
    cursor.expect(',').and_then(|()| cursor.expect(letter))
}

fn optional_field(cursor: &mut Cursor<'_>, letter: char) -> bool {
    let mut after = *cursor;
    let is_there = after.take(',') && after.take(letter);
    if is_there {
        *cursor = after;
    }
    is_there
}

/// Counts, and where they stand.
type CountList<'a> = (Cursor<'a>, CountRanges);

/// Reads a field such as `,S2,5-7` or `,S34..58`, which may be empty.
fn count_list<'a>(cursor: &mut Cursor<'a>, letter: char) -> Result<CountList<'a>, Flaw> {
    field(cursor, letter)?;
    let (start, mut ranges) = (*cursor, Vec::new());
    loop {
        let mut item = *cursor;
        if !(ranges.is_empty() || item.take(',')) || !item.peek().is_some_and(|next| next.is_ascii_digit()) {
            return Ok((start, CountRanges::new(ranges)));
        }
        let least = item.number("a count", 0..=MAX_COUNT)?;
        let is_range = item.take('-') || item.take('.') && item.take('.');
        let most = if is_range { item.number("the upper limit", least..=MAX_COUNT)? } else { least };
        ranges.push(least as i32..=most as i32);
        *cursor = item;
    }
}

fn hex_digits(cursor: &mut Cursor<'_>) -> Vec<u8> {
    std::iter::from_fn(|| cursor.digit(16).map(|digit| digit as u8)).collect()
}

fn outline(cursor: &mut Cursor<'_>, range: u32) -> Result<Outline, Flaw> {
    let squares = (2 * range as usize + 1).pow(2);
    let wrong_length = |at: Cursor<'_>, wanted: String, found: usize| {
        at.flaw(format!("range {range} needs {wanted} hexadecimal digits here, and there are {found}"))
    };
    if cursor.take('@') {
        let (at, digits) = (*cursor, hex_digits(cursor));
        if digits.len() != squares / 4 {
            return Err(wrong_length(at, (squares / 4).to_string(), digits.len()));
        }
        let bits = digits.into_iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8));
        let mut weights: Vec<i8> = bits.collect();
        weights.insert(squares / 2, 0);
        Ok(Outline::Custom(weights))
    } else if cursor.take('w') {
        let (at, digits) = (*cursor, hex_digits(cursor));
        // The highest bit of a weight is its sign.
        let signed = |number: u8, sign: u8| (number & !sign) as i8 * if number & sign == 0 { 1 } else { -1 };
        Ok(Outline::Weighted(match digits.len() {
            length if length == squares => digits.iter().map(|&digit| signed(digit, 0x8)).collect(),
            length if length == 2 * squares => {
                digits.chunks(2).map(|pair| signed(pair[0] << 4 | pair[1], 0x80)).collect()
            }
            length => return Err(wrong_length(at, format!("{squares} or {}", 2 * squares), length)),
        }))
    } else {
        let letter = cursor.next_if(|letter| LETTERS.iter().any(|&(known, _)| known == letter));
        letter
            .map(Outline::Named)
            .ok_or_else(|| cursor.unexpected("one of M N C 2 B D + X * # H A 3 L G W @"))
    }
}

/// `lists` are for birth and survival. `ending` is what follows the N.
fn finish(
    area: Area,
    last_state: State,
    state_weights: Option<Vec<u8>>,
    lists: [CountList<'_>; 2],
    names_middle: bool,
    ending: &str,
) -> Result<Rule, Flaw> {
    let state_weights = state_weights.unwrap_or_else(|| vec![0, 1]);
    let limits = sum_limits(&area, &state_weights);
    let highest = *limits.end();
    if let Some((at, _)) =
        lists.iter().find(|(_, list)| list.ranges().iter().any(|range| *range.end() > highest))
    {
        return Err(
            at.flaw(format!("a count in this neighborhood is at most {}", grouped(highest.unsigned_abs())))
        );
    }
    let [(_, birth), (_, survival)] = lists;
    let states = if last_state == State::ONE { 0 } else { last_state.index() + 1 };
    let mut text = format!("R{},C{states}", area.range);
    let _ = match (survival.ranges(), birth.ranges()) {
        ([survival], [birth]) if names_middle => {
            let ([s1, s2], [b1, b2]) = ([survival.start(), survival.end()], [birth.start(), birth.end()]);
            write!(text, ",M{},S{s1}..{s2},B{b1}..{b2},N{ending}", u8::from(area.has_middle))
        }
        _ if area.has_middle => write!(text, ",M1,S{survival},B{birth},N{ending}"),
        _ if ending == "M" => write!(text, ",S{survival},B{birth}"),
        _ => write!(text, ",S{survival},B{birth},N{ending}"),
    };
    Ranged { text, area, state_weights, last_state, birth, survival, limits, stand_ins: None }.into_rule()
}
