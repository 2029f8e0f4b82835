//! Puts the boards in order of time, leaving out those that are only shown again.

use super::super::matrix::DenseBoard;
use super::captions::{Caption, captions};
use super::{BoardLayout, ScannedOutput};
use crate::formats::Symbols;

/// One generation of the output.
#[derive(Clone, Debug, PartialEq)]
pub(in super::super) struct PrintedBoard {
    pub board: DenseBoard,
    /// Where it starts in the file, from 1.
    pub line: usize,
    /// The generations since the board before, or `None` where a run begins.
    pub gap: Option<u32>,
    /// Whether the program gave it a number.
    pub is_numbered: bool,
    /// Whether, of three or more boards side by side, only the outer two are taken for generations.
    pub omits_middle: bool,
    /// Whether it was also shown as the board before itself, which was left out.
    pub is_own_previous: bool,
}

#[derive(Clone)]
struct CaptionedBoard {
    board: DenseBoard,
    line: usize,
    caption: Caption,
    is_own_previous: bool,
}

/// The orders of time that the boards could have, the likeliest first.
pub(in super::super) fn timelines(
    output: &ScannedOutput,
    layout: &BoardLayout,
    symbols: &Symbols,
    stride: Option<u32>,
) -> Vec<Vec<PrintedBoard>> {
    let captioned = |(group, caption): (&super::BoardGroup, Caption)| {
        let line = output.lines[group.first].number;
        let critters = |board: &super::SymbolMatrix| board.map(|symbol| symbols.critter(symbol));
        group
            .boards
            .iter()
            .map(|board| CaptionedBoard { board: critters(board), line, caption, is_own_previous: false })
            .collect()
    };
    let groups: Vec<Vec<CaptionedBoard>> =
        layout.groups.iter().zip(captions(&output.lines, &layout.groups)).map(captioned).collect();
    let mut timelines = spacings(&groups, stride, false);
    // A third board between two may be a generation, or only show the changes.
    if groups.iter().any(|group| group.len() > 2) {
        timelines.extend(spacings(&groups, stride, true));
    }
    timelines
}

/// The timeline that the program's own numbers give. If those skip generations, a second one ignores them.
fn spacings(
    groups: &[Vec<CaptionedBoard>],
    stride: Option<u32>,
    omits_middle: bool,
) -> Vec<Vec<PrintedBoard>> {
    let mut timeline = Vec::new();
    for run in runs(groups) {
        let mut last: Option<Option<i64>> = None;
        for CaptionedBoard { board, line, caption, is_own_previous } in generations(run, omits_middle) {
            let counted = last
                .flatten()
                .zip(caption.number)
                .and_then(|(last, number)| u32::try_from(number - last).ok());
            let gap = last.map(|_| stride.or(counted).unwrap_or(1).max(1));
            timeline.push(PrintedBoard {
                board,
                line,
                gap,
                is_numbered: caption.number.is_some(),
                omits_middle,
                is_own_previous,
            });
            // A start without a number is generation 0.
            last = Some(caption.number.or(last.is_none().then_some(0)));
        }
    }
    if stride.is_some() || timeline.iter().all(|printed| printed.gap.is_none_or(|gap| gap == 1)) {
        return vec![timeline];
    }
    let one_by_one = timeline
        .iter()
        .map(|printed| PrintedBoard { gap: printed.gap.map(|_| 1), ..printed.clone() })
        .collect();
    vec![timeline, one_by_one]
}

/// Splits where the program's count starts over, as when the user picks another start from a menu.
fn runs(groups: &[Vec<CaptionedBoard>]) -> Vec<&[Vec<CaptionedBoard>]> {
    let numbered =
        || groups.iter().enumerate().filter_map(|(index, group)| Some((index, group[0].caption.number?)));
    let Some((leading, first)) = numbered().next() else { return vec![groups] };
    let mut runs = Vec::new();
    let mut start = 0;
    for ((before, last), (index, number)) in numbered().zip(numbered().skip(1)) {
        if number < last && number == first {
            // Each run begins with as many boards without a number as the first did.
            let end = index - leading.min(index - before - 1);
            runs.push(&groups[start..end]);
            start = end;
        }
    }
    runs.push(&groups[start..]);
    runs
}

/// The boards of one run that are generations of their own.
fn generations(groups: &[Vec<CaptionedBoard>], omits_middle: bool) -> Vec<CaptionedBoard> {
    let mut boards = if groups.iter().any(|group| group.len() > 1) {
        side_by_side(groups, omits_middle)
    } else {
        stacked(groups.iter().flatten().cloned().collect())
    };
    drop_repeated_ends(&mut boards);
    boards
}

/// The generations among boards that stand side by side.
///
/// Groups are chained if each begins with the board that the one before ended with, as previous and current do. They
/// slide if each drops the oldest board of the one before and adds a new one.
fn side_by_side(groups: &[Vec<CaptionedBoard>], omits_middle: bool) -> Vec<CaptionedBoard> {
    // A turn may be shown again, as after a key that toggles debugging.
    let mut groups: Vec<Vec<CaptionedBoard>> = groups.to_vec();
    groups.dedup_by(|new, old| {
        let boards = |group: &[CaptionedBoard]| {
            group.iter().map(|captioned| captioned.board.clone()).collect::<Vec<_>>()
        };
        new[0].caption.number.is_some()
            && new[0].caption.number == old[0].caption.number
            && boards(new) == boards(old)
    });
    let is_chained = |groups: &[Vec<CaptionedBoard>]| {
        groups.windows(2).all(|pair| pair[0].last().is_some_and(|last| last.board == pair[1][0].board))
    };
    let mirrored: Vec<Vec<CaptionedBoard>> =
        groups.iter().map(|group| group.iter().rev().cloned().collect()).collect();
    if !is_chained(&groups) && is_chained(&mirrored) {
        groups = mirrored;
    }
    let mut boards = Vec::new();
    let slides = |pair: &[Vec<CaptionedBoard>]| {
        pair[0].len() == pair[1].len()
            && pair[0][1..].iter().zip(&pair[1]).all(|(old, new)| old.board == new.board)
    };
    let has_middle = !omits_middle && groups.iter().any(|group| group.len() > 2);
    let is_sliding = has_middle && groups.windows(2).all(slides);
    if is_sliding || (has_middle && is_chained(&groups)) {
        let repeated = if is_sliding { groups[0].len() - 1 } else { 1 };
        let later = groups[1..].iter().flat_map(|group| &group[repeated..]);
        // A title does not say which of its boards it numbers.
        boards.extend(
            groups[0]
                .iter()
                .chain(later)
                .map(|captioned| CaptionedBoard { caption: Caption::default(), ..captioned.clone() }),
        );
    } else if is_chained(&groups) {
        boards.push(CaptionedBoard { caption: Caption::default(), ..groups[0][0].clone() });
        boards
            .extend(groups.iter().filter(|group| group.len() > 1).filter_map(|group| group.last().cloned()));
        drop_placeholder(&mut boards);
    } else {
        for group in groups {
            let last = group.len() as i64 - 1;
            for (index, mut captioned) in (0..).zip(group) {
                captioned.caption.number = captioned.caption.number.map(|number| number - last + index);
                boards.push(captioned);
            }
        }
    }
    boards
}

/// On the first turn nothing has come before, so programs show an empty board or the start as the previous one.
fn drop_placeholder(boards: &mut Vec<CaptionedBoard>) {
    if let [first, second, third, ..] = &boards[..]
        && !second.board.is_empty()
        && (first.board.is_empty() || (first.board == second.board && second.board != third.board))
    {
        let placeholder = boards.remove(0);
        boards[0].is_own_previous = placeholder.board == boards[0].board;
    }
}

/// The generations among boards that stand one below the other, perhaps in pairs of previous and current.
fn stacked(mut boards: Vec<CaptionedBoard>) -> Vec<CaptionedBoard> {
    let number = |captioned: &CaptionedBoard| captioned.caption.number;
    let counts_up =
        |pair: &[CaptionedBoard]| number(&pair[0]).zip(number(&pair[1])).is_some_and(|(old, new)| new > old);
    // In pairs, the board at `first` and every second one after it only repeat the board before them.
    let is_paired = |first: usize| {
        let repeats = || (first..boards.len()).step_by(2);
        let moves_on =
            |&index: &usize| boards.get(index + 1).is_some_and(|next| next.board != boards[index].board);
        let is_titled =
            repeats().all(|index| boards[index].caption.is_earlier && !boards[index - 1].caption.is_earlier);
        boards.len() > first + 1
            && repeats().all(|index| boards[index].board == boards[index - 1].board)
            && (is_titled || (repeats().filter(moves_on).count() >= 2 && !boards.windows(2).all(counts_up)))
    };
    if let Some(first) = [2, 1].into_iter().find(|&first| is_paired(first)) {
        let is_new = |index: usize| index < first || (index - first) % 2 == 1;
        boards = boards
            .into_iter()
            .enumerate()
            .filter(|&(index, _)| is_new(index))
            .map(|(_, captioned)| captioned)
            .collect();
        if boards[0].caption.is_earlier {
            drop_placeholder(&mut boards);
        }
    } else if boards.windows(2).any(counts_up) {
        // The same board under the same number is the same generation.
        boards.dedup_by(|new, old| {
            number(new).is_some() && number(new) == number(old) && new.board == old.board
        });
    }
    boards
}

/// Leaves out the start where it is shown before the run, perhaps in a menu, and the end where it is shown after.
fn drop_repeated_ends(boards: &mut Vec<CaptionedBoard>) {
    let leading = boards.iter().position(|captioned| captioned.caption.number.is_some());
    let leading = leading
        .unwrap_or_else(|| usize::from(boards.first().is_some_and(|first| first.caption.is_first_or_last)));
    if let (before, [start, next, ..]) = boards.split_at(leading)
        && (start.board != next.board || leading > 1)
        && before.iter().any(|captioned| captioned.board == start.board)
    {
        boards.drain(..leading);
    }
    if let [_, .., last, repeat] = &boards[..]
        && repeat.caption.is_first_or_last
        && !last.caption.is_first_or_last
        && repeat.board == last.board
    {
        boards.pop();
    }
}
