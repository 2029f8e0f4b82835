//! Tells the neighbor counts that a program prints for debugging from its boards.

use super::captions::captions;
use super::{Layout, Line, Sheet};
use crate::life::Direction;

/// `layout` without its grids of counts, or nothing if it is not mostly boards.
pub(super) fn without_count_grids(lines: &[Line], mut layout: Layout, numeric: bool) -> Option<Layout> {
    let sheets: Vec<&Sheet> = layout.sheets().collect();
    let counts_a_neighbor = |index: usize| {
        let mut beside = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| sheets.get(other));
        numeric && beside.any(|board| counts_neighbors_of(sheets[index], board))
    };
    let mut is_counts: Vec<bool> = (0..sheets.len())
        .map(|index| has_counts(sheets[index], numeric) || counts_a_neighbor(index))
        .collect();
    if numeric && sheets.len() == layout.prints.len() {
        is_counts
            .iter_mut()
            .zip(captions(lines, &layout.prints))
            .for_each(|(counts, title)| *counts |= title.is_counts);
    }
    // Where counts and boards take turns, a grid of nothing but 0 and 1 is counts too when it is their turn.
    let found = [0, 1].map(|turn| is_counts.iter().skip(turn).step_by(2).filter(|&&counts| counts).count());
    let lively = |turn| sheets.iter().skip(turn).step_by(2).filter(|sheet| !is_zero(sheet)).count();
    if let Some(turn) = (0..2).find(|&turn| found[1 - turn] == 0 && found[turn] * 2 > lively(turn)) {
        is_counts.iter_mut().skip(turn).step_by(2).for_each(|counts| *counts = true);
    }
    // Numbers from one generation to the next with no board between them are something else, such as ages.
    let is_crowded = is_counts.windows(3).any(|three| three == [true; 3]);
    if is_crowded || (!sheets.is_empty() && !is_counts.contains(&false)) {
        return None;
    }
    let mut is_counts = is_counts.into_iter();
    for print in &mut layout.prints {
        print.sheets.retain(|_| is_counts.next() == Some(false));
    }
    layout.prints.retain(|print| !print.sheets.is_empty());
    Some(layout)
}

fn is_zero(sheet: &Sheet) -> bool {
    sheet.squares().iter().all(|&symbol| symbol == '0')
}

/// A single stray digit does not make a board into counts.
fn has_counts(sheet: &Sheet, numeric: bool) -> bool {
    let from = |least: char| sheet.squares().iter().filter(|&symbol| (least..='9').contains(symbol)).count();
    if numeric {
        from('3') > 0 && from('2') >= 3
    } else {
        from('2') > 0 && from('1') > from('2') + 1 && from('3') > 0
    }
}

fn counts_neighbors_of(counts: &Sheet, board: &Sheet) -> bool {
    let is_count = |(place, &digit): (crate::life::Place, &char)| {
        let around = Direction::ALL.iter().filter_map(|way| board.get(place.offset(way.rows, way.columns)));
        digit.to_digit(10) == Some(around.filter(|&symbol| symbol != '0').count() as u32)
    };
    !is_zero(counts) && counts.places().zip(counts.squares()).all(is_count)
}
