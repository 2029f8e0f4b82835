//! Works out in which form and width an output prints its rows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::OutputLine;
use super::form::RowForm;
use super::symbol::{is_uniform, is_wide, looks_empty, square};
use crate::formats::Symbols;
use crate::formats::grid::syntax::BarredLine;

/// How many of the best styles are worth trying.
const MAX_STYLES: usize = 4;

/// A form and a width that many lines share.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowStyle {
    pub form: RowForm,
    pub width: usize,
    /// Whether the rows are made of digits.
    pub is_numeric: bool,
    /// How many rows hold more than one symbol, and so show a critter.
    pub mixed_rows: usize,
    /// How many rows there are, mixed or empty.
    pub rows: usize,
    score: usize,
}

/// The styles that could be the output's, the best first.
pub(super) fn likeliest(lines: &[OutputLine], symbols: Option<&Symbols>) -> Vec<RowStyle> {
    let mut forms =
        vec![barred_form(lines), RowForm::Spaced, RowForm::Packed, RowForm::WithBlanks { wide: false }];
    if lines.iter().any(|line| line.text.contains(is_wide)) {
        forms.push(RowForm::WithBlanks { wide: true });
    }
    let mut styles = Vec::new();
    for form in forms {
        let mut by_width: FxHashMap<usize, StyleEvidence> = FxHashMap::default();
        for (index, line) in lines.iter().enumerate() {
            form.segments(&line.text, symbols, |_, segment| {
                by_width.entry(segment.len()).or_default().add(index, segment)
            });
        }
        styles.extend(by_width.into_iter().map(|(width, evidence)| evidence.style(form, width)));
    }
    styles.sort_by_key(|style| std::cmp::Reverse(style.score));
    let best = styles.first().map_or(0, |style| style.score);
    styles.retain(|style| style.score > best / 4);
    styles.truncate(MAX_STYLES);
    styles
}

/// The barred form, open on a side where lines show a square's symbol outside the bars.
fn barred_form(lines: &[OutputLine]) -> RowForm {
    let mut seen = [(); 3].map(|()| FxHashSet::default());
    for (part, _, field) in
        lines.iter().filter_map(|line| BarredLine::of(&line.text)).flat_map(BarredLine::fields)
    {
        seen[part as usize].extend(square(field.trim_matches(' ')));
    }
    let [before, inside, after] = seen;
    RowForm::Barred { open_left: !before.is_disjoint(&inside), open_right: !after.is_disjoint(&inside) }
}

/// Counts of the segments of one form and width.
///
/// The best sign of a board is a mixed row just below a different one. Ruled lines are not mixed, and debug text
/// repeats itself.
#[derive(Default)]
struct StyleEvidence {
    last_line: usize,
    last_segment: Vec<char>,
    /// Rows of more than one symbol, other than neighbor counts.
    mixed: usize,
    /// Mixed rows that differ from the row just above.
    varied: usize,
    /// Varied rows that are not all digits.
    varied_without_digits: usize,
    /// Mixed rows that differ from the row before, with other lines between the two.
    scattered: usize,
    /// Rows of one symbol just below another row.
    empty: usize,
}

impl StyleEvidence {
    fn add(&mut self, line: usize, segment: &[char]) {
        let distance = if self.last_segment.is_empty() { usize::MAX } else { line - self.last_line };
        if is_uniform(segment) {
            // Dashes on every second line are the ruled lines of a box.
            let reach = if segment[0] == '-' { 1 } else { 2 };
            self.empty +=
                usize::from((looks_empty(segment[0]) || self.mixed > 0) && (1..=reach).contains(&distance));
        } else if !segment.iter().any(|symbol| ('3'..='9').contains(symbol)) {
            self.mixed += 1;
            self.scattered += usize::from(distance > 2 && segment != self.last_segment);
            if distance <= 2 && segment != self.last_segment {
                self.varied += 1;
                self.varied_without_digits += usize::from(!segment.iter().all(char::is_ascii_digit));
            }
        }
        self.last_line = line;
        self.last_segment.clear();
        self.last_segment.extend(segment);
    }

    fn style(&self, form: RowForm, width: usize) -> RowStyle {
        let is_numeric =
            self.varied_without_digits == 0 && self.last_segment.iter().all(char::is_ascii_digit);
        let varied = if self.varied_without_digits > 0 { self.varied_without_digits } else { self.varied };
        // Nearly any row also reads as one with blanks, so that form weighs less.
        let weight = if form.has_blanks() { 2 * width.div_ceil(2).min(8) } else { 3 * width.min(8) };
        // Digits are often neighbor counts beside the real board, so they weigh less too.
        let score = (varied * 8 + self.empty + self.scattered / 4) * weight / if is_numeric { 3 } else { 1 };
        RowStyle { form, width, is_numeric, mixed_rows: self.mixed, rows: self.mixed + self.empty, score }
    }
}
