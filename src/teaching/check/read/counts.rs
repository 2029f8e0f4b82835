//! Tells the neighbor counts that a program prints for debugging from its boards.

use super::captions::captions;
use super::{BoardLayout, OutputLine, SymbolMatrix};
use crate::life::Direction;

/// `layout` without its grids of counts, or nothing if it is not mostly boards.
pub(super) fn without_count_grids(
    lines: &[OutputLine],
    mut layout: BoardLayout,
    is_numeric: bool,
) -> Option<BoardLayout> {
    let boards: Vec<&SymbolMatrix> = layout.boards().collect();
    let counts_an_adjacent_board = |index: usize| {
        let mut beside = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| boards.get(other));
        is_numeric && beside.any(|board| counts_neighbors_of(boards[index], board))
    };
    let mut is_counts: Vec<bool> = (0..boards.len())
        .map(|index| has_counts(boards[index], is_numeric) || counts_an_adjacent_board(index))
        .collect();
    if is_numeric && boards.len() == layout.groups.len() {
        is_counts
            .iter_mut()
            .zip(captions(lines, &layout.groups))
            .for_each(|(counts, title)| *counts |= title.is_counts);
    }
    // Where counts and boards take turns, a grid of nothing but 0 and 1 is counts too when it is their turn.
    let found =
        [0, 1].map(|parity| is_counts.iter().skip(parity).step_by(2).filter(|&&counts| counts).count());
    let nonzero = |parity| boards.iter().skip(parity).step_by(2).filter(|board| !is_zero(board)).count();
    if let Some(parity) = (0..2).find(|&parity| found[1 - parity] == 0 && found[parity] * 2 > nonzero(parity))
    {
        is_counts.iter_mut().skip(parity).step_by(2).for_each(|counts| *counts = true);
    }
    // Three grids of numbers with no board between them are not counts but something else, such as ages.
    let is_crowded = is_counts.windows(3).any(|three| three == [true; 3]);
    if is_crowded || (!boards.is_empty() && !is_counts.contains(&false)) {
        return None;
    }
    let mut is_counts = is_counts.into_iter();
    for group in &mut layout.groups {
        group.boards.retain(|_| is_counts.next() == Some(false));
    }
    layout.groups.retain(|group| !group.boards.is_empty());
    Some(layout)
}

fn is_zero(board: &SymbolMatrix) -> bool {
    board.squares().iter().all(|&symbol| symbol == '0')
}

/// Whether the digits are spread as neighbor counts are. A single stray digit is not enough.
fn has_counts(board: &SymbolMatrix, is_numeric: bool) -> bool {
    let from = |least: char| board.squares().iter().filter(|&symbol| (least..='9').contains(symbol)).count();
    if is_numeric {
        from('3') > 0 && from('2') >= 3
    } else {
        from('2') > 0 && from('1') > from('2') + 1 && from('3') > 0
    }
}

/// Whether `counts` gives the exact number of neighbors for each square of `board`.
fn counts_neighbors_of(counts: &SymbolMatrix, board: &SymbolMatrix) -> bool {
    let is_count = |(place, &digit): (crate::life::Place, &char)| {
        let around = Direction::ALL.iter().filter_map(|way| board.get(place.offset(way.rows, way.columns)));
        digit.to_digit(10) == Some(around.filter(|&symbol| symbol != '0').count() as u32)
    };
    !is_zero(counts) && counts.places().zip(counts.squares()).all(is_count)
}
