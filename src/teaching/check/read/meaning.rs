//! Works out which symbol is empty, which regular and which fertile.

use super::super::{Options, Symbols};
use super::symbol::{emptiness, name};
use super::{Layout, MIN_SIDE, Page, Sheet, Trust};
use crate::life::Critter;

/// Empty, regular, fertile, and marks for the newly born and the newly dead.
const MAX_SYMBOLS: usize = 5;

/// The symbols on the boards, the commonest first. It stops counting new ones past the most that make sense.
pub(super) fn census(layout: &Layout) -> Vec<char> {
    let mut counts: Vec<(char, usize)> = Vec::new();
    for &symbol in layout.sheets().flat_map(Sheet::squares) {
        match counts.iter().position(|&(known, _)| known == symbol) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() <= MAX_SYMBOLS => counts.push((symbol, 1)),
            None => {}
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().map(|(symbol, _)| symbol).collect()
}

/// What the symbols of `layout` could mean, the likeliest first, or why they make no sense.
pub(in super::super) fn meanings(
    page: &Page,
    layout: &Layout,
    options: &Options,
) -> Result<Vec<(Symbols, Trust)>, String> {
    let (symbols, option) = (census(layout), options.audience.options(&["Symbols"]));
    let stray = |symbol: char| {
        let holds = |sheet: &Sheet| sheet.squares().contains(&symbol);
        let print = layout.prints.iter().find(|print| print.sheets.iter().any(holds));
        let line = print.map_or(0, |print| page.lines[print.first].number);
        format!(
            "the board on line {line} holds {}, which is not known as empty, regular or fertile; \
             {option} names those three",
            name(symbol)
        )
    };
    if let Some(given) = &options.symbols {
        return match symbols.iter().find(|&&symbol| !given.has(symbol)) {
            Some(&symbol) => Err(stray(symbol)),
            None => Ok(vec![(given.clone(), Trust::Plain)]),
        };
    }
    let surest = symbols.iter().map(|&symbol| emptiness(symbol)).max().unwrap_or(0);
    let could_be_empty = |symbol: char| {
        emptiness(symbol) == surest && !matches!(symbol, '!' | '*') && (surest > 0 || symbols.len() > 1)
    };
    let mut meanings = Vec::new();
    for &empty in symbols.iter().filter(|&&symbol| could_be_empty(symbol) && symbols.len() <= MAX_SYMBOLS) {
        let live: Vec<char> = symbols.iter().copied().filter(|&symbol| symbol != empty).collect();
        for (fertile, trust) in fertile_choices(layout, &live) {
            let others: Vec<char> = live.iter().copied().filter(|&symbol| Some(symbol) != fertile).collect();
            // A program may mark the newly born or the newly dead, but then it does so all along.
            let is_habit = |symbol: &char| {
                let boards = layout.sheets().filter(|sheet| sheet.squares().contains(symbol)).count();
                boards >= 2 && boards * 2 >= layout.sheets().count()
            };
            let choices = match others.len() {
                0 | 1 => 0..1,
                count if others.iter().all(is_habit) => 0..(1 << count) - 1,
                _ => 0..0,
            };
            for dead in choices {
                let critter = |index: usize| (dead >> index & 1 == 0).then_some(Critter::Regular);
                let mut meaning = vec![(empty, None)];
                meaning.extend(others.iter().enumerate().map(|(index, &symbol)| (symbol, critter(index))));
                meaning.extend(fertile.map(|symbol| (symbol, Some(Critter::Fertile))));
                meanings.push((Symbols(meaning), if others.len() > 1 { Trust::Guess } else { trust }));
            }
        }
    }
    let is_sound = !meanings.is_empty();
    meanings.retain(|(meaning, _)| !has_wall(layout, meaning));
    match symbols.last() {
        _ if is_sound && meanings.is_empty() => Err(format!(
            "whole columns are alive on every board, so they are more likely a frame than critters; {option} says which symbols are squares"
        )),
        Some(&rarest) if meanings.is_empty() => Err(stray(rarest)),
        _ => Ok(meanings),
    }
}

/// Whether two columns would be about full of critters on every board. A few rows may be blank lines.
fn has_wall(layout: &Layout, meaning: &Symbols) -> bool {
    let is_wall = |column: usize| {
        layout.sheets().all(|sheet| {
            let critters = sheet.lines().filter(|row| meaning.critter(row[column]).is_some()).count();
            critters > MIN_SIDE + 1 && critters * 3 > sheet.rows() * 2
        })
    };
    let walls = layout
        .sheets()
        .next()
        .map_or(0, |first| (0..first.columns()).filter(|&column| is_wall(column)).count());
    walls >= 2
}

/// Which of the `live` symbols could be the fertile one: `!`, or one that is never born.
fn fertile_choices(layout: &Layout, live: &[char]) -> Vec<(Option<char>, Trust)> {
    let is_never_born = |symbol: char| {
        layout.sheets().zip(layout.sheets().skip(1)).all(|(old, new)| {
            old.squares().iter().zip(new.squares()).all(|(&old, &new)| new != symbol || old == symbol)
        })
    };
    match live {
        ['!'] if !is_never_born('!') => vec![(None, Trust::Plain)],
        _ if live.contains(&'!') => vec![(Some('!'), Trust::Plain)],
        &[symbol @ ('F' | '2')] if is_never_born(symbol) => {
            vec![(None, Trust::Plain), (Some(symbol), Trust::Likely)]
        }
        [] | [_] => vec![(None, Trust::Plain)],
        _ => {
            let choice = |&symbol: &char| match (is_never_born(symbol), matches!(symbol, 'F' | 'f' | '2')) {
                (true, true) => Some((Some(symbol), Trust::Plain)),
                (true, false) | (false, true) => Some((Some(symbol), Trust::Likely)),
                (false, false) => None,
            };
            live.iter().rev().filter_map(choice).chain([(None, Trust::Guess)]).collect()
        }
    }
}

/// Such as `"." for empty, "*" for regular`.
pub(in super::super) fn describe(symbols: &Symbols) -> String {
    let part = |&(symbol, critter)| format!("{} for {}", name(symbol), Critter::name_or_empty(critter));
    symbols.0.iter().map(part).collect::<Vec<_>>().join(", ")
}
