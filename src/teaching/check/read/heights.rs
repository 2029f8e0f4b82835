//! Cuts stacked rows into boards of one height.

use super::super::Options;
use super::super::grid::Grid;
use super::rows::{Row, Stack};
use super::symbol::emptiness;
use super::{Layout, Layouts, Line, MIN_SIDE, Print, Trust, commonest, counts};
use crate::life::counted;

/// The most ruled lines of a board's own width above or below it.
const MAX_RULES: usize = 2;
/// The tallest board to look for where nothing stands between boards.
const MAX_GUESSED_HEIGHT: usize = 100;
/// The blocks that are enough to show which symbol is the commonest.
const SAMPLE: usize = 10;

pub(super) fn cut(lines: &[Line], stack: &Stack, options: &Options) -> Vec<Layout> {
    let blocks: Vec<&[Row]> = stack.blocks.iter().map(Vec::as_slice).collect();
    let mut layouts = Layouts::default();
    let mut add = |blocks: &[&[Row]], height: usize, trust: Trust| {
        let mut is_whole = false;
        // Only where a block has rows to spare does it matter which end loses them.
        let choices = if blocks.iter().all(|block| block.len() == height) { 0 } else { MAX_RULES };
        for above in (0..=choices).filter(|_| height >= MIN_SIDE) {
            let layout = boards(lines, stack, blocks, height, above, trust);
            is_whole |= layout.flaw.is_none();
            if layout.flaw.is_none() || trust == Trust::Plain {
                counts::without_count_grids(lines, layout, stack.style.numeric)
                    .into_iter()
                    .for_each(|it| layouts.add(it));
            }
        }
        is_whole
    };

    let width = blocks[0][0].runs[0].len();
    let is_square = |height: usize| match stack.style.form.is_gapped() {
        true => width == height || (2..=3).any(|pitch| width.abs_diff(height * pitch) <= 1),
        false => width == height,
    };
    let usual =
        commonest(blocks.iter().map(|block| block.len()).filter(|&rows| rows >= MIN_SIDE)).unwrap_or(0);
    let is_one_column = blocks.len() == 1 && blocks[0][0].runs.len() == 1;
    let mut is_whole = false;
    if let Some(height) = options.rows() {
        is_whole = add(&blocks, height, Trust::Plain);
    } else if usual > 0 {
        // A full line of critters at the same end of every board is a border.
        let sample = blocks.iter().take(SAMPLE).flat_map(|block| *block).flat_map(|row| &row.runs).flatten();
        let background = commonest(sample.map(|&symbol| symbol as usize));
        let is_border = |end: fn(&[Row]) -> Option<&Row>| {
            let is_solid = |row: &Row| {
                row.ruling()
                    .is_some_and(|symbol| emptiness(symbol) == 0 && Some(symbol as usize) != background)
            };
            let mut whole = blocks.iter().filter(|block| block.len() == usual);
            usize::from(!is_one_column && whole.all(|block| end(block).is_some_and(is_solid)))
        };
        let height = usual - is_border(<[Row]>::first) - is_border(<[Row]>::last);
        // A line of dashes may be a border or an empty row. The reading that leaves a square board comes first.
        let shorter =
            (1..=MAX_RULES).map(|rules| height.saturating_sub(rules)).filter(|_| !is_square(height));
        for height in shorter.clone().filter(|&height| is_square(height)) {
            is_whole |= add(&blocks, height, Trust::Plain);
        }
        let may_be_many = is_one_column && !is_square(height);
        is_whole |=
            add(&blocks, height, if may_be_many { Trust::Likely } else { Trust::Plain }) && !may_be_many;
        if height < usual {
            add(&blocks, usual, Trust::Likely);
            add(&blocks, usual - 1, Trust::Likely);
        }
        for height in shorter {
            add(&blocks, height, Trust::Rival);
        }
    }
    if !is_whole {
        // Nothing stands between the boards, or debug lines stand between the rows.
        let rows: Vec<Row> = stack.blocks.iter().flatten().cloned().collect();
        let heights =
            options.rows().map_or(MIN_SIDE..=(rows.len() / 2).min(MAX_GUESSED_HEIGHT), |rows| rows..=rows);
        let is_regular = rows.iter().all(|row| row.runs.len() == rows[0].runs.len());
        let is_expected = |height| options.rows().is_some() || is_square(height);
        for height in heights.clone().filter(|&height| is_regular && is_expected(height)) {
            add(&[&rows], height, if is_one_column { Trust::Plain } else { Trust::Likely });
        }
        for height in heights.filter(|&height| is_regular && !is_expected(height)) {
            add(&[&rows], height, Trust::Guess);
        }
    }
    layouts.all
}

/// Every board up to the first block or line that does not fit.
fn boards(
    lines: &[Line],
    stack: &Stack,
    blocks: &[&[Row]],
    height: usize,
    above: usize,
    trust: Trust,
) -> Layout {
    let mut layout = Layout { prints: Vec::new(), trust, flaw: None };
    for block in blocks {
        if stack.stray.as_ref().is_some_and(|(line, _)| *line <= block[block.len() - 1].line + 2) {
            break;
        }
        let Some(starts) = starts(block, height, above) else {
            let (number, rows) = (lines[block[0].line].number, counted(block.len() as u64, "row"));
            layout.flaw = Some(format!("the board on line {number} has {rows}, not {height}"));
            return layout;
        };
        layout.prints.extend(starts.map(|start| print(&block[start..start + height])));
    }
    layout.flaw = stack.stray.as_ref().map(|(_, flaw)| flaw.clone());
    layout
}

/// Where the boards of a block start, if all its other rows are ruled lines, by preference `above` at the top.
fn starts(block: &[Row], height: usize, above: usize) -> Option<impl Iterator<Item = usize>> {
    let tops = [above].into_iter().chain(0..=MAX_RULES);
    let mut choices = tops.flat_map(|top| (0..=MAX_RULES).map(move |between| (top, height + between)));
    choices.find_map(|(top, period)| {
        let count = block.len().checked_sub(top + height)? / period + 1;
        let end = top + (count - 1) * period + height;
        let is_spare = |index: usize| index < top || index >= end || (index - top) % period >= height;
        let fits = block.len() - end <= MAX_RULES
            && (0..block.len()).all(|index| !is_spare(index) || block[index].ruling().is_some());
        fits.then(|| (top..end).step_by(period))
    })
}

fn print(rows: &[Row]) -> Print {
    let sheet = |side: usize| {
        Grid::from_fn(rows[0].runs[side].len(), rows.len(), |row, column| rows[row].runs[side][column])
    };
    let sheets = (0..rows[0].runs.len()).map(sheet).collect();
    Print { first: rows[0].line, last: rows[rows.len() - 1].line, sheets }
}
