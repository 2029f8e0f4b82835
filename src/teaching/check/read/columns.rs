//! Finds which characters of a row are squares: a square may be wider than one, and a row may have margins.

use super::super::Options;
use super::super::grid::Grid;
use super::form::Form;
use super::symbol::{is_uniform, trimmed_end};
use super::{Layout, Layouts, MIN_SIDE, Sheet, Trust};
use crate::life::Place;

const MAX_PITCH: usize = 4;
/// With critters in this many columns, a wide pitch is no coincidence.
const TELLING_COLUMNS: usize = 3;

pub(super) fn narrow(layout: Layout, form: Form, options: &Options, layouts: &mut Layouts) {
    let Some(rows) = layout.sheets().next().map(Sheet::rows) else { return layouts.add(layout) };
    let wanted = options.columns().unwrap_or(rows);
    match form {
        Form::Spaced => layouts.add(divided(layout)),
        Form::Barred { .. } => layouts.add(halved(layout)),
        Form::Packed => {
            pitched(&divided(layout), Some(wanted)).into_iter().for_each(|layout| layouts.add(layout))
        }
        Form::Gapped { .. } => {
            for layout in pitched(&halved(layout), Some(wanted)) {
                trim_margins(&layout, wanted, options.size.is_some(), layouts);
            }
        }
    }
}

fn width(layout: &Layout) -> usize {
    layout.sheets().next().map_or(0, Sheet::columns)
}

/// Whether each column is blank on every board.
pub(super) fn blank_columns(layout: &Layout) -> Vec<bool> {
    let mut blank = vec![true; width(layout)];
    for row in layout.sheets().flat_map(Sheet::lines) {
        blank.iter_mut().zip(row).for_each(|(blank, &symbol)| *blank &= symbol == ' ');
    }
    blank
}

fn strip(sheet: &Sheet, left: usize, columns: usize) -> Sheet {
    sheet.window(Place::new(0, left as i64), columns, sheet.rows(), ' ')
}

/// Each board as the two of `columns` columns that begin at the left and at `right`.
fn split(mut layout: Layout, right: usize, columns: usize) -> Layout {
    for print in &mut layout.prints {
        print.sheets = print
            .sheets
            .iter()
            .flat_map(|sheet| [0, right].map(|left| strip(sheet, left, columns)))
            .collect();
    }
    layout
}

/// Splits boards that are really two with a column of some other symbol between them.
fn divided(layout: Layout) -> Layout {
    let middle = width(&layout) / 2;
    let rows = || layout.sheets().flat_map(Sheet::lines);
    let divides = |divider: char| {
        rows().all(|row| {
            row.iter().enumerate().all(|(column, &symbol)| (symbol == divider) == (column == middle))
        })
    };
    let is_divided = middle >= MIN_SIDE
        && width(&layout) % 2 == 1
        && rows().next().is_some_and(|row| divides(row[middle]));
    if is_divided { split(layout, middle + 1, middle) } else { layout }
}

/// Splits boards that are really two with only spaces between them, as each right half returns as the next left.
pub(super) fn halved(layout: Layout) -> Layout {
    let (width, blank) = (width(&layout), blank_columns(&layout));
    let sheets: Vec<&Sheet> = layout.sheets().collect();
    let returns = |&right: &usize| {
        let is_lively = |sheet: &&Sheet| sheet.lines().any(|row| !trimmed_end(&row[..right]).is_empty());
        let repeats =
            |(old, new): (&[char], &[char])| trimmed_end(&old[right..]) == trimmed_end(&new[..right]);
        sheets.windows(2).all(|pair| pair[0].lines().zip(pair[1].lines()).all(repeats))
            && sheets.iter().skip(1).any(is_lively)
    };
    let right = (MIN_SIDE.max(width / 2) + 1..width).filter(|&right| blank[right - 1]).find(returns);
    match right.filter(|_| sheets.len() == layout.prints.len()) {
        Some(right) => {
            let used = blank[..right].iter().rposition(|&blank| !blank).map_or(0, |last| last + 1);
            split(layout, right, used.max(width - right))
        }
        None => layout,
    }
}

/// Squares stand every `pitch` characters from `offset` on, each drawn `thickness` times.
#[derive(Clone, Copy)]
struct Pitch {
    pitch: usize,
    offset: usize,
    thickness: usize,
}

impl Pitch {
    fn fits(self, row: &[char]) -> bool {
        let is_blank = |part: &[char]| part.iter().all(|&symbol| symbol == ' ');
        let is_square = |part: &[char]| match part.split_at_checked(self.thickness) {
            Some((drawn, gap)) => is_uniform(drawn) && is_blank(gap),
            None => is_blank(part),
        };
        row.split_at_checked(self.offset)
            .is_some_and(|(margin, squares)| is_blank(margin) && squares.chunks(self.pitch).all(is_square))
    }

    fn apply(self, sheet: &Sheet) -> Sheet {
        let columns = (sheet.columns() - self.offset - self.thickness) / self.pitch + 1;
        Grid::from_fn(columns, sheet.rows(), |row, column| sheet.at(row, self.offset + column * self.pitch))
    }
}

/// `layout` with one character a square, in each way that fits. `wanted` is the width to expect, if any.
pub(super) fn pitched(layout: &Layout, wanted: Option<usize>) -> Vec<Layout> {
    let as_printed = |trust: Trust| Layout { trust: trust.max(layout.trust), ..layout.clone() };
    let shapes =
        (2..=MAX_PITCH).rev().flat_map(|pitch| (1..=pitch.min(3)).map(move |thickness| (pitch, thickness)));
    let pitches = shapes
        .flat_map(|(pitch, thickness)| (0..pitch).map(move |offset| Pitch { pitch, offset, thickness }));
    let fitting = pitches.filter(|pitch| {
        pitch.offset + pitch.thickness + pitch.pitch <= width(layout)
            && layout.sheets().flat_map(Sheet::lines).all(|row| pitch.fits(row))
    });
    let mut wide: Vec<Layout> =
        fitting.map(|pitch| layout.reshaped(Trust::Plain, |sheet| pitch.apply(sheet))).collect();
    let lively_columns = |layout: &Layout| {
        let mut rows = layout.sheets().flat_map(Sheet::lines);
        let first = rows.next().unwrap_or_default();
        (0..first.len()).filter(|&column| rows.clone().any(|row| row[column] != first[column])).count()
    };
    let is_telling = |layout: &Layout| lively_columns(layout) >= TELLING_COLUMNS;
    let is_wanted = |layout: &Layout| Some(width(layout)) == wanted;
    if is_wanted(layout) && !wide.iter().any(is_telling) {
        wide.iter_mut().for_each(|layout| layout.trust = layout.trust.max(Trust::Rival));
        wide.insert(0, as_printed(Trust::Plain));
        return wide;
    }
    if let Some(sure) = wide.iter().position(is_wanted).or_else(|| wide.iter().position(is_telling)) {
        let is_sure = is_telling(&wide[sure]);
        let likeliest = [wide.remove(sure), as_printed(if is_sure { Trust::Guess } else { Trust::Likely })];
        let others = wide.into_iter().map(|layout| Layout { trust: Trust::Guess, ..layout });
        return likeliest.into_iter().chain(others).collect();
    }
    // Block characters are tall, so they are often doubled.
    let is_blocks = layout.sheets().flat_map(Sheet::squares).any(|symbol| ('▀'..='▟').contains(symbol));
    let trust = if is_blocks { Trust::Likely } else { Trust::Guess };
    wide.iter_mut().for_each(|layout| layout.trust = layout.trust.max(trust));
    wide.insert(0, as_printed(Trust::Plain));
    wide
}

/// Blank columns at either side may be empty squares, or an indent and the padding inside a frame.
fn trim_margins(layout: &Layout, wanted: usize, is_given: bool, layouts: &mut Layouts) {
    let (width, blank) = (width(layout), blank_columns(layout));
    let left = blank.iter().take_while(|&&blank| blank).count();
    let right = blank.iter().rev().take_while(|&&blank| blank).count();
    let mut add = |trust: Trust, cut_left: usize, cut_right: usize| {
        if cut_left <= left && cut_right <= right && cut_left + cut_right + MIN_SIDE.min(width) <= width {
            layouts.add(layout.reshaped(trust, |sheet| strip(sheet, cut_left, width - cut_left - cut_right)));
        }
    };
    let spare = width.saturating_sub(wanted);
    if (width == wanted && is_given) || left + right == 0 {
        return add(Trust::Plain, 0, 0);
    }
    let is_padding = is_given || (wanted..=wanted + 2).contains(&width);
    if !is_padding {
        add(Trust::Likely, 0, 0);
    }
    for cut_left in [spare.div_ceil(2), spare, spare.saturating_sub(1), 0] {
        add(if is_padding { Trust::Plain } else { Trust::Likely }, cut_left, spare - cut_left);
    }
    add(Trust::Likely, 0, 0);
    for (cut_left, cut_right) in
        [(1, 0), (0, 1), (1, 1), (left, 0), (left, 1)].into_iter().filter(|_| !is_given)
    {
        add(Trust::Rival, cut_left, cut_right);
    }
}
