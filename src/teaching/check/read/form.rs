//! The ways to print a row, and which of them an output uses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::Symbols;
use super::symbol::{
    FALSE, TRUE, emptiness, is_bar, is_punctuation, is_uniform, is_wide, spells, square, trimmed,
};
use super::{Line, MAX_SIDE, MIN_SIDE};

/// How the squares of a row are set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `| |*| |`. An open side has a square outside its last bar.
    Barred { open_left: bool, open_right: bool },
    /// `. * .` or `0,1,0`
    Spaced,
    /// `.*.`
    Packed,
    /// Spaces for empty squares, in rows of one length. With `wide`, an emoji is as wide as two spaces.
    Gapped { wide: bool },
}

/// A form and a width that many lines share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub form: Form,
    pub width: usize,
    /// Whether the rows are made of digits.
    pub numeric: bool,
    /// How many rows show a critter.
    pub lively: usize,
    /// Those and the empty ones.
    pub rows: usize,
    score: usize,
}

type Visit<'a> = &'a mut dyn FnMut(usize, &[char]);

impl Form {
    pub const fn is_gapped(self) -> bool {
        matches!(self, Self::Gapped { .. })
    }

    /// Calls `visit` with the start and the symbols of each stretch of `text` that could be a row.
    pub fn runs(self, text: &[char], symbols: Option<&Symbols>, visit: Visit) {
        let visit = &mut |start, run: &[char]| {
            if (MIN_SIDE..=MAX_SIDE).contains(&run.len())
                && self.could_be_row(run, symbols)
                && !is_in_sentence(text, start, run)
            {
                visit(start, run);
            }
        };
        match self {
            Self::Barred { open_left, open_right } => barred(text, open_left, open_right, visit),
            Self::Spaced => spaced(text, visit),
            Self::Packed => packed(text, visit),
            Self::Gapped { wide } => gapped(text, wide, visit),
        }
    }

    /// Tells a row from a word or a line of column numbers.
    pub fn could_be_row(self, run: &[char], symbols: Option<&Symbols>) -> bool {
        let mut kinds = [' '; 5];
        let mut count = 0;
        for &symbol in run {
            if symbol != ' ' && !symbol.is_ascii_digit() && !kinds[..count].contains(&symbol) {
                let Some(slot) = kinds.get_mut(count) else { return false };
                *slot = symbol;
                count += 1;
            }
        }
        let kinds = &kinds[..count];
        if let Some(symbols) = symbols {
            // One other symbol may be a frame.
            let known = kinds.iter().filter(|&&kind| symbols.has(kind)).count();
            return known + 1 >= count && (symbols.has(' ') || !self.is_gapped()) && !counts_up(run);
        }
        let letters = || kinds.iter().filter(|kind| kind.is_ascii_alphabetic());
        let is_word = letters().count() > 1 && !letters().all(|&letter| "XOxoTFADLRB".contains(letter));
        match self {
            Self::Gapped { .. } => {
                let mut digits = run.iter().filter(|symbol| symbol.is_ascii_digit());
                let one_digit =
                    digits.next().is_none_or(|first| count == 0 && digits.all(|digit| digit == first));
                !is_word && one_digit && kinds.iter().all(|&kind| emptiness(kind) < 2 && kind != '=')
            }
            Self::Packed => !is_word && !counts_up(run),
            _ => !counts_up(run),
        }
    }
}

/// Such as the arrow in `cell 4 --> dies`.
fn is_in_sentence(text: &[char], start: usize, run: &[char]) -> bool {
    let has_word =
        |part: &[char]| part.windows(3).any(|letters| letters.iter().all(char::is_ascii_lowercase));
    let (before, after) = (&text[start.saturating_sub(40)..start], &text[start..text.len().min(start + 40)]);
    run.len() <= 4 && !matches!(run[0], TRUE | FALSE) && has_word(before) && has_word(after)
}

fn counts_up(run: &[char]) -> bool {
    let follows = |pair: &[char]| pair[1] as u32 == pair[0] as u32 + 1 || pair == ['9', '0'];
    matches!(run.first(), Some('0' | '1' | 'A' | 'a')) && run.windows(2).all(follows)
}

/// The parts of `text` between separators, each with its start.
fn parts(text: &[char], separates: impl Fn(char) -> bool) -> impl Iterator<Item = (usize, &[char])> {
    text.split(move |&symbol| separates(symbol)).scan(0, |start, part| {
        *start += part.len() + 1;
        Some((*start - part.len() - 1, part))
    })
}

fn barred(text: &[char], open_left: bool, open_right: bool, visit: Visit) {
    if !text.iter().any(|&symbol| is_bar(symbol)) {
        return;
    }
    let (mut run, mut run_start, mut room) = (Vec::new(), 0, None);
    for (start, field) in parts(text, is_bar) {
        let (is_first, is_last) = (start == 0, start + field.len() == text.len());
        // With no outer bars, one field holds the end of one board's row and the start of the next one's.
        if let (&[end, ' ', .., ' ', begin], true) = (trimmed(field), open_left && open_right)
            && trimmed(&trimmed(field)[1..]).len() == 1
        {
            run.push(end);
            visit(run_start, &run);
            (run, run_start, room) = (vec![begin], start, None);
            continue;
        }
        let symbol = match trimmed(field) {
            _ if (is_first && !open_left) || (is_last && !open_right) => None,
            [] => (is_last || !field.is_empty()).then_some(' '),
            token => square(token).filter(|&symbol| token.len() == 1 || symbol != '-'),
        };
        // Squares are equally wide, which tells an empty one from the gap between two boards.
        let is_plain = symbol.is_some_and(|symbol| !is_wide(symbol) && !matches!(symbol, TRUE | FALSE));
        let width = (is_plain && !is_first && !is_last).then_some(field.len());
        let fits = width.is_none() || room.is_none() || width == room;
        match symbol.filter(|_| fits) {
            Some(symbol) => {
                run_start = if run.is_empty() { start } else { run_start };
                run.push(symbol);
                room = room.or(width);
            }
            None => {
                visit(run_start, &run);
                run.clear();
                room = None;
            }
        }
    }
    visit(run_start, &run);
}

fn spaced(text: &[char], visit: Visit) {
    let is_gap = |symbol| matches!(symbol, ' ' | '\t' | ',' | ';');
    let (mut run, mut run_start) = (Vec::new(), 0);
    let (mut last_start, mut last_end, mut usual) = (0, 0, None);
    let tokens = parts(text, |symbol| is_gap(symbol) || is_punctuation(symbol));
    for (start, token) in tokens.filter(|(_, token)| !token.is_empty()) {
        let between = &text[last_end..start];
        let symbol = square(token).filter(|_| last_end == 0 || !between.is_empty());
        // Words are padded to line up, so their gaps vary a little.
        let gap = between.iter().map(|&symbol| if symbol == '\t' { 8 } else { 1 }).sum::<usize>();
        let gap = if matches!(symbol, Some(TRUE | FALSE)) { gap.max(3) } else { gap };
        if symbol.is_none()
            || !between.iter().all(|&symbol| is_gap(symbol))
            || usual.is_some_and(|usual| gap > usual)
        {
            visit(run_start, &run);
            run.clear();
        } else if usual.is_some_and(|usual| gap < usual) {
            // The wider gap came after something that stands before the row.
            run.drain(..run.len() - 1);
            run_start = last_start;
        }
        usual = (!run.is_empty()).then_some(gap);
        run_start = if run.is_empty() { start } else { run_start };
        run.extend(symbol);
        (last_start, last_end) = (start, start + token.len());
    }
    visit(run_start, &run);
}

fn packed(text: &[char], visit: Visit) {
    for (start, word) in parts(text, |symbol| symbol == ' ' || is_punctuation(symbol)) {
        let mut truths = Vec::new();
        let mut rest = word;
        let begins =
            |rest: &[char], truth: &str| rest.get(..truth.len()).is_some_and(|head| spells(head, truth));
        while let Some((truth, symbol)) =
            [("true", TRUE), ("false", FALSE)].into_iter().find(|(truth, _)| begins(rest, truth))
        {
            truths.push(symbol);
            rest = &rest[truth.len()..];
        }
        visit(start, if rest.is_empty() { &truths } else { word });
    }
}

fn gapped(text: &[char], wide: bool, visit: Visit) {
    if let Some(&separator @ ('\t' | ',')) = text.get(1)
        && text.iter().skip(1).step_by(2).all(|&symbol| symbol == separator)
    {
        return visit(0, &text.iter().step_by(2).copied().collect::<Vec<_>>());
    }
    // One bar or arrow in the very middle stands between two boards, which are told apart later.
    let middle = text.len() / 2;
    let divider = match text.get(middle.saturating_sub(1)..=middle) {
        Some(['-' | '=', '>']) => middle - 1..middle + 1,
        Some(&[' ', bar]) if is_bar(bar) && text.iter().filter(|&&symbol| is_bar(symbol)).count() == 1 => {
            middle..middle + 1
        }
        _ => 0..0,
    };
    if !divider.is_empty() {
        let mut joined = text.to_vec();
        joined[divider].fill(' ');
        return gapped(&joined, wide, visit);
    }
    for (start, run) in parts(text, is_punctuation) {
        if wide { visit(start, &widened(run)) } else { visit(start, run) }
    }
}

/// `text` with a symbol for each column that it takes on a terminal.
pub(super) fn widened(text: &[char]) -> Vec<char> {
    text.iter().flat_map(|&symbol| std::iter::repeat_n(symbol, 1 + usize::from(is_wide(symbol)))).collect()
}

/// The barred form, open on a side where lines show a square's symbol outside the bars.
fn barred_form(lines: &[Line]) -> Form {
    let mut seen = [(); 3].map(|()| FxHashSet::default());
    for line in lines.iter().filter(|line| line.text.iter().filter(|&&symbol| is_bar(symbol)).count() >= 2) {
        for (start, field) in parts(&line.text, is_bar) {
            let side = if start == 0 { 0 } else { 1 + usize::from(start + field.len() == line.text.len()) };
            seen[side].extend(square(trimmed(field)));
        }
    }
    let [left, inner, right] = seen;
    let is_open = |side: FxHashSet<char>| !side.is_disjoint(&inner);
    Form::Barred { open_left: is_open(left), open_right: is_open(right) }
}

#[derive(Default)]
struct Tally {
    last_line: usize,
    last_run: Vec<char>,
    /// Rows with critters that differ from the row above. Repeated debug text and ruled lines do not.
    varied: usize,
    /// The same, but with other lines between them.
    scattered: usize,
    lively: usize,
    empty: usize,
    /// Varied rows that are not all digits.
    drawn: usize,
}

impl Tally {
    fn add(&mut self, line: usize, run: &[char]) {
        let distance = if self.last_run.is_empty() { usize::MAX } else { line - self.last_line };
        if is_uniform(run) {
            let reach = if run[0] == '-' { 1 } else { 2 };
            self.empty +=
                usize::from((emptiness(run[0]) > 0 || self.lively > 0) && (1..=reach).contains(&distance));
        } else if !run.iter().any(|symbol| ('3'..='9').contains(symbol)) {
            self.lively += 1;
            self.scattered += usize::from(distance > 2 && run != self.last_run);
            if distance <= 2 && run != self.last_run {
                self.varied += 1;
                self.drawn += usize::from(!run.iter().all(char::is_ascii_digit));
            }
        }
        self.last_line = line;
        self.last_run.clear();
        self.last_run.extend(run);
    }
}

/// The styles that could be the output's, the best first.
pub(super) fn styles(lines: &[Line], symbols: Option<&Symbols>) -> Vec<Style> {
    let mut forms = vec![barred_form(lines), Form::Spaced, Form::Packed, Form::Gapped { wide: false }];
    if lines.iter().flat_map(|line| &line.text).any(|&symbol| is_wide(symbol)) {
        forms.push(Form::Gapped { wide: true });
    }
    let mut styles = Vec::new();
    for form in forms {
        let mut tallies: FxHashMap<usize, Tally> = FxHashMap::default();
        for (index, line) in lines.iter().enumerate() {
            form.runs(&line.text, symbols, &mut |_, run| {
                tallies.entry(run.len()).or_default().add(index, run)
            });
        }
        styles.extend(tallies.into_iter().map(|(width, tally)| {
            // Digits are often neighbor counts beside the real board, and nearly any row also reads as gapped.
            let numeric = tally.drawn == 0 && tally.last_run.iter().all(char::is_ascii_digit);
            let rows = if tally.drawn > 0 { tally.drawn } else { tally.varied };
            let weight = if form.is_gapped() { 2 * width.div_ceil(2).min(8) } else { 3 * width.min(8) };
            let score = (rows * 8 + tally.empty + tally.scattered / 4) * weight / if numeric { 3 } else { 1 };
            Style { form, width, numeric, lively: tally.lively, rows: tally.lively + tally.empty, score }
        }));
    }
    styles.sort_by_key(|style| std::cmp::Reverse(style.score));
    let best = styles.first().map_or(0, |style| style.score);
    styles.retain(|style| style.score > best / 4);
    styles.truncate(4);
    styles
}
