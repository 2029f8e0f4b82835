//! Puts the boards in order of time, leaving out those that are only shown again.

use super::super::Symbols;
use super::super::grid::Board;
use super::captions::{Caption, captions};
use super::{Layout, Page};

/// One generation of the output.
#[derive(Clone, Debug, PartialEq)]
pub(in super::super) struct Frame {
    pub board: Board,
    /// Where it starts in the file, from 1.
    pub line: usize,
    /// The generations since the board before, or `None` where a run begins.
    pub gap: Option<u32>,
    /// Whether the program gave it a number.
    pub is_numbered: bool,
    /// Whether this reading leaves out what stands between the outer boards of a row of them.
    pub omits_middle: bool,
}

#[derive(Clone)]
struct Shown {
    board: Board,
    line: usize,
    caption: Caption,
}

/// The orders of time that the boards could have, the likeliest first.
pub(in super::super) fn timelines(
    page: &Page,
    layout: &Layout,
    symbols: &Symbols,
    stride: Option<u32>,
) -> Vec<Vec<Frame>> {
    let shown = |(print, caption): (&super::Print, Caption)| {
        let line = page.lines[print.first].number;
        let board = |sheet: &super::Sheet| sheet.map(|symbol| symbols.critter(symbol));
        print.sheets.iter().map(|sheet| Shown { board: board(sheet), line, caption }).collect()
    };
    let prints: Vec<Vec<Shown>> =
        layout.prints.iter().zip(captions(&page.lines, &layout.prints)).map(shown).collect();
    let mut timelines = spacings(&prints, stride, false);
    // A third board between two may be a generation, or only show the changes.
    if prints.iter().any(|print| print.len() > 2) {
        timelines.extend(spacings(&prints, stride, true));
    }
    timelines
}

/// The generations as the program's own numbers space them, then, if that differs, simply one after another.
fn spacings(prints: &[Vec<Shown>], stride: Option<u32>, omits_middle: bool) -> Vec<Vec<Frame>> {
    let mut timeline = Vec::new();
    for run in runs(prints) {
        let mut last: Option<Option<i64>> = None;
        for Shown { board, line, caption } in generations(run, omits_middle) {
            let counted = last
                .flatten()
                .zip(caption.number)
                .and_then(|(last, number)| u32::try_from(number - last).ok());
            let gap = last.map(|_| stride.or(counted).unwrap_or(1).max(1));
            timeline.push(Frame { board, line, gap, is_numbered: caption.number.is_some(), omits_middle });
            // A start without a number is generation 0.
            last = Some(caption.number.or(last.is_none().then_some(0)));
        }
    }
    if stride.is_some() || timeline.iter().all(|frame| frame.gap.is_none_or(|gap| gap == 1)) {
        return vec![timeline];
    }
    let one_by_one =
        timeline.iter().map(|frame| Frame { gap: frame.gap.map(|_| 1), ..frame.clone() }).collect();
    vec![timeline, one_by_one]
}

/// Splits where the program's count starts over, as when the user picks another start from a menu.
fn runs(prints: &[Vec<Shown>]) -> Vec<&[Vec<Shown>]> {
    let numbered =
        || prints.iter().enumerate().filter_map(|(index, print)| Some((index, print[0].caption.number?)));
    let Some((lead, first)) = numbered().next() else { return vec![prints] };
    let mut runs = Vec::new();
    let mut start = 0;
    for ((before, last), (index, number)) in numbered().zip(numbered().skip(1)) {
        if number < last && number == first {
            // Each run begins with as many boards without a number as the first did.
            let end = index - lead.min(index - before - 1);
            runs.push(&prints[start..end]);
            start = end;
        }
    }
    runs.push(&prints[start..]);
    runs
}

fn generations(prints: &[Vec<Shown>], omits_middle: bool) -> Vec<Shown> {
    let mut boards = if prints.iter().any(|print| print.len() > 1) {
        side_by_side(prints, omits_middle)
    } else {
        stacked(prints.iter().flatten().cloned().collect())
    };
    drop_echoes(&mut boards);
    boards
}

fn side_by_side(prints: &[Vec<Shown>], omits_middle: bool) -> Vec<Shown> {
    // A turn may be shown again, as after a key that toggles debugging.
    let mut prints: Vec<Vec<Shown>> = prints.to_vec();
    prints.dedup_by(|new, old| {
        let boards = |print: &[Shown]| print.iter().map(|shown| shown.board.clone()).collect::<Vec<_>>();
        new[0].caption.number.is_some()
            && new[0].caption.number == old[0].caption.number
            && boards(new) == boards(old)
    });
    let is_chained = |prints: &[Vec<Shown>]| {
        prints.windows(2).all(|pair| pair[0].last().is_some_and(|last| last.board == pair[1][0].board))
    };
    let mirrored: Vec<Vec<Shown>> =
        prints.iter().map(|print| print.iter().rev().cloned().collect()).collect();
    if !is_chained(&prints) && is_chained(&mirrored) {
        prints = mirrored;
    }
    let mut boards = Vec::new();
    let slides = |pair: &[Vec<Shown>]| {
        pair[0].len() == pair[1].len()
            && pair[0][1..].iter().zip(&pair[1]).all(|(old, new)| old.board == new.board)
    };
    let has_middle = !omits_middle && prints.iter().any(|print| print.len() > 2);
    let is_sliding = has_middle && prints.windows(2).all(slides);
    if is_sliding || (has_middle && is_chained(&prints)) {
        let repeated = if is_sliding { prints[0].len() - 1 } else { 1 };
        let later = prints[1..].iter().flat_map(|print| &print[repeated..]);
        // A title does not say which of its boards it numbers.
        boards.extend(
            prints[0].iter().chain(later).map(|shown| Shown { caption: Caption::default(), ..shown.clone() }),
        );
    } else if is_chained(&prints) {
        boards.push(Shown { caption: Caption::default(), ..prints[0][0].clone() });
        boards
            .extend(prints.iter().filter(|print| print.len() > 1).filter_map(|print| print.last().cloned()));
        drop_placeholder(&mut boards);
    } else {
        for print in prints {
            let last = print.len() as i64 - 1;
            for (index, mut shown) in (0..).zip(print) {
                shown.caption.number = shown.caption.number.map(|number| number - last + index);
                boards.push(shown);
            }
        }
    }
    boards
}

/// On the first turn nothing has come before, so programs show an empty board or the start as the previous one.
fn drop_placeholder(boards: &mut Vec<Shown>) {
    if let [first, second, third, ..] = &boards[..]
        && !second.board.is_empty()
        && (first.board.is_empty() || (first.board == second.board && second.board != third.board))
    {
        boards.remove(0);
    }
}

fn stacked(mut boards: Vec<Shown>) -> Vec<Shown> {
    let number = |shown: &Shown| shown.caption.number;
    let counts_up =
        |pair: &[Shown]| number(&pair[0]).zip(number(&pair[1])).is_some_and(|(old, new)| new > old);
    // `first` is the first board that only repeats the one before it; so must every second one after it.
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
            .map(|(_, shown)| shown)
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
fn drop_echoes(boards: &mut Vec<Shown>) {
    let lead = boards.iter().position(|shown| shown.caption.number.is_some());
    let lead = lead.unwrap_or_else(|| usize::from(boards.first().is_some_and(|first| first.caption.is_echo)));
    if let (before, [start, next, ..]) = boards.split_at(lead)
        && (start.board != next.board || lead > 1)
        && before.iter().any(|shown| shown.board == start.board)
    {
        boards.drain(..lead);
    }
    if let [_, .., last, echo] = &boards[..]
        && echo.caption.is_echo
        && !last.caption.is_echo
        && echo.board == last.board
    {
        boards.pop();
    }
}
