//! The numbers around a grid: its size, and others such as a count of steps. Only the rows can tell
//! which is which, so numbers are a size where the rows fit them.

use super::symbols::Legend;

use super::notes::{is_blank, is_note};
use super::rows::GridRows;
use crate::life::MAX_BOARD_SIDE;

/// The two sides of a size, a step count, and one more number.
const MAX_NUMBERS: usize = 4;

/// A grid, and what the lines around it say.
pub(super) struct LocatedGrid<'a> {
    pub grid: GridRows<'a>,
    /// Columns and rows, if the file states them.
    pub size: Option<(usize, usize)>,
    /// The lines beside the grid, other than one that is only its size.
    pub beside: Vec<&'a str>,
}

/// The numbers of a line such as `3 4` or `3x4` that has nothing else.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let words = line.split(|character: char| character.is_whitespace() || ",;xX×".contains(character));
    let number = |word: &str| word.parse().ok().filter(|_| word == "0" || !word.starts_with(['0', '+']));
    let numbers: Vec<usize> =
        words.filter(|word| !word.is_empty()).take(MAX_NUMBERS + 1).map(number).collect::<Option<_>>()?;
    (1..=MAX_NUMBERS).contains(&numbers.len()).then_some(numbers)
}

/// The two numbers of a size, on one line or two, and the lines after them. One number is a square.
pub(super) fn stated_size<'l, 'a>(lines: &'l [&'a str]) -> Option<([usize; 2], &'l [&'a str])> {
    let sides = |line: &&str| numbers(line).filter(|numbers| !numbers.contains(&0));
    let second = lines.get(1).and_then(sides);
    let (sides, rest) = match (&sides(lines.first()?)?[..], second.as_deref()) {
        (&[a, b], _) => ([a, b], &lines[1..]),
        (&[a], Some(&[b])) if b <= MAX_BOARD_SIDE as usize => ([a, b], &lines[2..]),
        (&[a], _) => ([a, a], &lines[1..]),
        _ => return None,
    };
    let is_all_bits =
        sides == [1, 1] && rest.iter().all(|line| !line.contains(|mark: char| !"01,; \t".contains(mark)));
    (!is_all_bits).then_some((sides, rest))
}

/// The grid at the start of `lines` that has these sides in either order. Stripped spaces and short
/// rows may have left it smaller, but one that fits exactly comes first.
pub(super) fn with_size<'a>(
    sides: [usize; 2],
    lines: &[&'a str],
    legend: Legend<'a>,
) -> Option<LocatedGrid<'a>> {
    with_sides(sides, lines, legend, true).or_else(|| with_sides(sides, lines, legend, false))
}

fn with_sides<'a>(
    [a, b]: [usize; 2],
    lines: &[&'a str],
    legend: Legend<'a>,
    is_exact: bool,
) -> Option<LocatedGrid<'a>> {
    if a == 0 || b == 0 {
        return None;
    }
    let blank_lines = lines.iter().take_while(|line| is_blank(line)).count();
    let before_notes = lines.iter().position(|line| is_note(line, legend)).unwrap_or(lines.len());
    let up_to = |rows: usize, columns: usize, end: usize| {
        let (own, after) = lines.split_at(end);
        let grid = GridRows::from_lines(own, legend).ok()?;
        // A further row must not become a note, or its critters would be lost. A lone number that is too short
        // for a row may.
        let has_further_row = after.iter().find(|line| !is_blank(line)).is_some_and(|line| {
            let is_count =
                is_exact && numbers(line).is_some_and(|numbers| numbers.len() == 1) && !grid.could_hold(line);
            !is_count
                && !is_note(line, legend)
                && legend.is_mostly_symbols(line)
                && GridRows::from_lines(&[line], legend).is_ok()
        });
        let fits = if is_exact {
            (grid.rows.len(), grid.columns) == (rows, columns)
        } else {
            let may_be_short = grid.may_be_stripped() || grid.rows.len() == rows && grid.short_row.is_some();
            may_be_short && grid.columns > 0 && grid.rows.len() <= rows && grid.columns <= columns
        };
        (fits && !has_further_row).then(|| LocatedGrid {
            grid,
            size: Some((columns, rows)),
            beside: after.to_vec(),
        })
    };
    [(a, b), (b, a)].into_iter().find_map(|(rows, columns)| {
        let mut ends =
            [rows, rows.saturating_add(blank_lines), before_notes].map(|end| end.min(before_notes)).to_vec();
        ends.dedup();
        ends.into_iter().find_map(|end| up_to(rows, columns, end))
    })
}

/// The grid in `lines`, where it has numbers beside it that are not its size.
pub(super) fn among_numbers<'a>(lines: &[&'a str], legend: Legend<'a>) -> Option<LocatedGrid<'a>> {
    let mut stated = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some(more) = numbers(line).filter(|more| stated.len() + more.len() <= MAX_NUMBERS) else { break };
        stated.extend(more);
        let (header, rest) = lines.split_at(index + 1);
        let Some(mut found) = sized_by_some(&stated, rest, legend) else { continue };
        // With so many numbers to choose from, a list of pairs could pass for a tiny grid and some notes.
        let is_tiny = found.grid.rows.len() < 2 && found.beside.iter().any(|line| numbers(line).is_some());
        let has_more_rows =
            found.beside.iter().any(|line| numbers(line).is_some_and(|numbers| numbers.len() > 1));
        if is_tiny || has_more_rows || header.iter().any(|line| found.grid.could_hold(line)) {
            return None;
        }
        found.beside.splice(..0, header.iter().copied());
        return Some(found);
    }
    beside_one_number(lines, legend)
}

/// The size is two neighbors among the `stated` numbers, or the first alone for a square.
fn sized_by_some<'a>(stated: &[usize], lines: &[&'a str], legend: Legend<'a>) -> Option<LocatedGrid<'a>> {
    let pairs = || stated.windows(2).map(|pair| [pair[0], pair[1]]);
    let exact = |sides| with_sides(sides, lines, legend, true);
    // A grid that may have been left smaller settles its size only if no other pair would hold it.
    let smaller = || {
        let mut fits = pairs().filter_map(|sides| with_sides(sides, lines, legend, false));
        fits.next().filter(|first| fits.all(|other| other.size == first.size))
    };
    pairs().find_map(exact).or_else(smaller).or_else(|| exact([stated[0]; 2]).filter(|_| stated.len() > 1))
}

/// A grid with one number before or after it. The number must not look like a row that was cut off, nor like the
/// side of a square board that has lost rows.
fn beside_one_number<'a>(lines: &[&'a str], legend: Legend<'a>) -> Option<LocatedGrid<'a>> {
    let end = lines.iter().rposition(|line| !is_blank(line))? + 1;
    [lines.split_first(), lines[..end].split_last()].into_iter().flatten().find_map(|(&line, rows)| {
        let &[number] = &numbers(line)?[..] else { return None };
        let grid = GridRows::from_lines(rows, legend).ok().filter(|grid| grid.rows.len() > 1)?;
        let may_be_row = grid.used.allows(grid.squares(line));
        let may_be_side = number == grid.columns && number > grid.rows.len();
        (!may_be_row && !may_be_side).then(|| LocatedGrid { grid, size: None, beside: vec![line] })
    })
}
