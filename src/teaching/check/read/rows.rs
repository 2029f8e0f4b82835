//! Collects the rows of one style and stacks those that belong together.

use rustc_hash::FxHashSet;

use super::super::Symbols;
use super::form::Style;
use super::symbol::{BREAK, MARK, emptiness, is_uniform, trimmed, trimmed_end};
use super::{Line, MIN_SIDE};

/// One line's share of the boards that stand side by side.
#[derive(Clone)]
pub(super) struct Row {
    pub line: usize,
    pub runs: Vec<Vec<char>>,
    /// Whether words, such as a prompt, stand before it.
    prompted: bool,
}

impl Row {
    /// The symbol that this row repeats, if it could be a ruled line and no row of a board.
    pub fn ruling(&self) -> Option<char> {
        let mut symbols = self.runs.iter().flatten().filter(|&&symbol| symbol != ' ');
        let first = *symbols.next()?;
        let spans = |run: &Vec<char>| run.chunks(2).rev().skip(1).all(|pair| pair.contains(&first));
        let is_ruled = matches!(emptiness(first), 0 | 2) && !first.is_ascii_digit();
        (is_ruled && symbols.all(|&symbol| symbol == first) && self.runs.iter().all(spans)).then_some(first)
    }
}

pub(super) struct Stack {
    /// Rows with nothing between them. A block is usually one board, or several side by side.
    pub blocks: Vec<Vec<Row>>,
    pub style: Style,
    /// The first line that looks like a row but has another length, and what to say of it.
    pub stray: Option<(usize, String)>,
}

struct Scanner<'a> {
    lines: &'a [Line],
    style: Style,
    symbols: Option<&'a Symbols>,
    /// The symbols of the rows that hold more than one.
    alphabet: FxHashSet<char>,
}

pub(super) fn stack(lines: &[Line], style: &Style, symbols: Option<&Symbols>) -> Option<Stack> {
    let mut scanner = Scanner { lines, style: *style, symbols, alphabet: FxHashSet::default() };
    let mut rows: Vec<Row> =
        (0..lines.len()).filter_map(|line| scanner.row(line, &lines[line].text)).collect();
    let is_digits = |run: &[char]| run.iter().all(char::is_ascii_digit);
    let is_near = |index: usize, other: usize| {
        rows.get(other).is_some_and(|row| row.line.abs_diff(rows[index].line) <= 2)
    };
    let is_scattered = (0..rows.len()).all(|index| !is_near(index, index + 1));
    let stacked = (0..rows.len())
        .filter(|&index| is_scattered || is_near(index, index + 1) || is_near(index, index.wrapping_sub(1)));
    let mixed = stacked
        .flat_map(|index| &rows[index].runs)
        .filter(|run| !is_uniform(run) && is_digits(run) == style.numeric);
    scanner.alphabet = mixed.flatten().copied().collect();
    // Ruled lines of a symbol of their own are no rows, and neither are neighbor counts beside a drawn board.
    for row in &mut rows {
        row.runs.retain(|run| match is_uniform(run) {
            true if scanner.alphabet.is_empty() => emptiness(run[0]) > 0,
            true => scanner.alphabet.contains(&run[0]) || (style.numeric && is_digits(run)),
            false => is_digits(run) == style.numeric,
        });
    }
    rows.retain(|row| !row.runs.is_empty());
    let apart = |distance| rows.windows(2).filter(|pair| pair[1].line - pair[0].line == distance).count();
    let spacing = if apart(2) > apart(1) { 2 } else { 1 };
    let mut blocks: Vec<Vec<Row>> = rows
        .chunk_by(|above, below| scanner.belong_together(above, below, spacing))
        .map(<[Row]>::to_vec)
        .collect();
    scanner.recover_prompted_rows(&mut blocks, spacing);
    let is_decoration = |row: &Row| {
        row.ruling().is_some() || row.prompted || row.runs.iter().all(|run| is_uniform(run) && run[0] == ' ')
    };
    // Where debug lines come between the rows, a row that stands alone is still a row.
    if blocks.iter().any(|block| block.len() >= MIN_SIDE) {
        blocks.retain(|block| block.len() >= MIN_SIDE || !block.iter().all(is_decoration));
    }
    blocks.retain(|block| style.numeric || !block.iter().flat_map(|row| &row.runs).all(|run| is_digits(run)));
    let stray = scanner.stray(&blocks);
    peel_frame(&mut blocks);
    (blocks.iter().flatten().count() >= MIN_SIDE).then_some(Stack { blocks, style: *style, stray })
}

impl Scanner<'_> {
    fn row(&self, line: usize, text: &[char]) -> Option<Row> {
        let mut row = Row { line, runs: Vec::new(), prompted: false };
        self.style.form.runs(text, self.symbols, &mut |start, run| {
            if run.len() == self.style.width {
                row.prompted |=
                    row.runs.is_empty() && text[..start].iter().any(|symbol| symbol.is_alphabetic());
                row.runs.push(run.to_vec());
            }
        });
        (!row.runs.is_empty()).then_some(row)
    }

    fn belong_together(&self, above: &Row, below: &Row, spacing: usize) -> bool {
        let between = &self.lines[above.line + 1..below.line];
        let labels = self.lines[above.line].label.zip(self.lines[below.line].label);
        between.len() < spacing
            && !between
                .iter()
                .flat_map(|line| &line.text)
                .any(|&symbol| symbol.is_alphanumeric() || symbol == BREAK)
            && above.runs.len() == below.runs.len()
            && (above.prompted || !below.prompted)
            && labels.is_none_or(|(above, below)| below > above)
    }

    /// With input from a file or a pipe, no line break follows a prompt, so a board's first row ends the prompt's line.
    fn recover_prompted_rows(&self, blocks: &mut [Vec<Row>], spacing: usize) {
        let recover = |index: usize| {
            let first = &blocks[index][0];
            let line = first.line.checked_sub(spacing)?;
            let is_taken = index > 0 && blocks[index - 1].last().is_some_and(|row| row.line >= line);
            let (text, model) = (&self.lines[line].text, &self.lines[first.line].text);
            let (prompt, tail) = text.split_at(text.len().checked_sub(model.len()).filter(|_| !is_taken)?);
            let unlabeled =
                tail.iter().zip(model).map(|(&own, &below)| if below == MARK { MARK } else { own });
            let row = self.row(line, &unlabeled.collect::<Vec<_>>())?;
            let is_known = |symbol: &char| self.alphabet.contains(symbol) || first.runs[0].contains(symbol);
            let fits = row.runs.len() == first.runs.len()
                && row.runs.iter().flatten().all(|symbol| is_known(symbol) || *symbol == '!');
            (fits && !prompt.iter().all(is_known)).then_some(row)
        };
        let found: Vec<Option<Row>> = (0..blocks.len()).map(recover).collect();
        // A title that ends in a ruled line is no row, unless the board is short of one.
        let shows_life = found.iter().flatten().flat_map(|row| &row.runs).any(|run| !is_uniform(run));
        let tallest = blocks.iter().map(Vec::len).max().unwrap_or(0);
        for (block, row) in blocks.iter_mut().zip(found) {
            let Some(row) = row else { continue };
            if shows_life
                || row.ruling().is_none()
                || block.len() < tallest
                || block.len() + 1 == self.style.width
            {
                block.insert(0, row);
            }
        }
    }

    fn stray(&self, blocks: &[Vec<Row>]) -> Option<(usize, String)> {
        let taken: FxHashSet<usize> = blocks.iter().flatten().map(|row| row.line).collect();
        let (first, width) = (blocks.first()?[0].line, self.style.width);
        (0..self.lines.len()).filter(|line| !taken.contains(line)).find_map(|line| {
            let Line { text, number, .. } = &self.lines[line];
            let is_letter = |symbol: &char| symbol.is_alphabetic() && !self.alphabet.contains(symbol);
            let mut length = None;
            self.style.form.runs(text, self.symbols, &mut |_, run| {
                // Before the first board, a menu may show small patterns or a logo.
                let is_near =
                    if line + 1 < first { run.len().abs_diff(width) <= 2 } else { run.len() * 2 >= width };
                let is_known =
                    |symbol: &char| self.alphabet.contains(symbol) && !('3'..='9').contains(symbol);
                let is_ruled = self.style.form.is_gapped()
                    && Row { line, runs: vec![run.to_vec()], prompted: false }.ruling().is_some();
                if is_near && run.len() != width && !is_uniform(run) && !is_ruled && run.iter().all(is_known)
                {
                    length = Some(run.len());
                }
            });
            let length = length.filter(|_| !text.windows(2).any(|pair| pair.iter().all(is_letter)))?;
            Some((line, format!("the row on line {number} is {length} wide, but the others are {width}")))
        })
    }
}

/// Removes a frame that is drawn with a symbol such as `#`: its sides here, its top and bottom as ruled lines later.
fn peel_frame(blocks: &mut [Vec<Row>]) {
    let runs = || blocks.iter().flatten().flat_map(|row| &row.runs);
    let Some(first) = runs().next() else { return };
    let right = trimmed_end(first).len();
    let left = right - trimmed(first).len();
    let Some(&side) = first.get(left).filter(|_| right >= left + MIN_SIDE + 2) else { return };
    let is_framed =
        |run: &Vec<char>| run[left] == side && run[right - 1] == side && trimmed(run).len() == right - left;
    // A frame goes all the way around, or is not the commonest symbol; otherwise these are empty squares.
    let inside = || runs().filter(|run| !is_uniform(run)).flat_map(|run| &run[left + 1..right - 1]);
    let is_background = || inside().filter(|&&symbol| symbol == side).count() * 2 > inside().count();
    let has_empty = || inside().any(|&symbol| emptiness(symbol) > 0);
    if emptiness(side) == 0
        && runs().all(is_framed)
        && (has_empty() || !inside().any(|&symbol| symbol == side))
        && !is_background()
    {
        for run in blocks.iter_mut().flatten().flat_map(|row| &mut row.runs) {
            *run = run[left + 1..right - 1].to_vec();
        }
    }
}
