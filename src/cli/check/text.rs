//! Verdicts for people.

use crate::engine::Biosphere;
use crate::life::{Critter, Place, Region, counted, printable};
use crate::teaching::check::{Generation, Report, TestBoard, Verdict};

const LINE_WIDTH: usize = 100;
/// Three boards of this many columns fit side by side.
const SHOWN_COLUMNS: i64 = 12;
const SHOWN_ROWS: i64 = 24;
const LISTED_SQUARES: usize = 100;

/// The table for several files, with a line for each.
pub(super) struct SummaryTable {
    name_width: usize,
}

impl SummaryTable {
    pub fn new(names: &[String]) -> Self {
        Self { name_width: names.iter().map(|name| name.chars().count()).fold("File".len(), usize::max) }
    }

    pub fn header(&self) -> String {
        self.line(["File", "Verdict", "Boards", "First wrong", "Mistake or reason"])
    }

    pub fn row(&self, name: &str, report: &Report) -> String {
        let mistakes: Vec<&str> = report.diagnoses.iter().map(|diagnosis| diagnosis.mistake.id()).collect();
        let remark = report.reason.clone().or(report.gathering.clone()).unwrap_or(mistakes.join(", "));
        let first_wrong = report.first_wrong().map(|generation| generation.to_string()).unwrap_or_default();
        let boards = if report.boards() > 0 { report.boards().to_string() } else { String::new() };
        self.line([name, report.verdict.id(), &boards, &first_wrong, &remark])
    }

    fn line(&self, [name, verdict, boards, first_wrong, remark]: [&str; 5]) -> String {
        let line =
            format!("{name:0$}  {verdict:10}  {boards:>6}  {first_wrong:>11}  {remark}", self.name_width);
        printable(line.trim_end()) + "\n"
    }
}

pub(super) fn totals(verdicts: &[Verdict]) -> String {
    let count = |kind: Verdict| {
        format!("{} {}", verdicts.iter().filter(|&&verdict| verdict == kind).count(), kind.id())
    };
    let counts = [Verdict::Correct, Verdict::Wrong, Verdict::Unreadable].map(count);
    format!("{}: {}", counted(verdicts.len() as u64, "file"), counts.join(", "))
}

/// The whole report on one file.
pub(super) fn full_report(name: &str, report: &Report) -> String {
    let mut text = format!("{}: {}\n", printable(name), report.verdict.id());
    text += &wrapped(report.reason.as_ref().unwrap_or(&report.headline), "");
    text.extend(report.notes.iter().map(|note| wrapped(note, "")));
    if let Some(generation) = report.first_wrong().and_then(|first| report.generation(first)) {
        text += &format!("\n{}\n", pictures(&generation));
        text.extend(
            generation.wrong.iter().take(LISTED_SQUARES).map(|square| format!("  {}\n", square.reason)),
        );
        if generation.wrong.len() > LISTED_SQUARES {
            text += &format!("  And {} more, which --json lists.\n", generation.wrong.len() - LISTED_SQUARES);
        }
    }
    for diagnosis in &report.diagnoses {
        let certainty = if report.diagnoses.len() == 1 { "Likely" } else { "Possible" };
        text += &format!("\n{certainty} mistake: {}\n", diagnosis.mistake.id());
        text +=
            &(wrapped(&diagnosis.explanation, "  ") + &wrapped(&format!("Hint: {}", diagnosis.hint), "  "));
    }
    text.extend(report.gathering.iter().map(|gathering| format!("\n{}", wrapped(gathering, ""))));
    text.extend(report.coverage().map(|coverage| format!("\n{coverage}\n")));
    text.extend(
        report.unrevealed.iter().map(|mistake| format!("  {} ({})\n", mistake.summary(), mistake.id())),
    );
    if !report.unrevealed.is_empty() {
        let kinds = TestBoard::ALL.map(|board| format!("--test-board {}", board.id)).join(" and ");
        text += &wrapped(&format!("{} {kinds} print them.", TestBoard::ADVICE), "");
    }
    text
}

/// The boards side by side, or their part around the first wrong square, with wrong squares in brackets.
fn pictures(generation: &Generation) -> String {
    let first = generation.wrong.first().map_or(Place::default(), |square| square.place);
    let extents = [&generation.expected, &generation.found].into_iter().filter_map(Biosphere::extent);
    let whole = extents.fold(Region::between(first, first), Region::union);
    let top = (first.row - 2).min(whole.bottom + 1 - SHOWN_ROWS).max(whole.top);
    let left = (first.column - SHOWN_COLUMNS / 2).min(whole.right + 1 - SHOWN_COLUMNS).max(whole.left);
    let columns = left..=whole.right.min(left + SHOWN_COLUMNS - 1);

    let mut boards = vec![("Expected", &generation.expected, false), ("Found", &generation.found, true)];
    boards.splice(..0, generation.previous.iter().map(|previous| ("Previous", previous, false)));
    let line = |label: String, part: &dyn Fn(&(&str, &Biosphere, bool)) -> String| {
        let width = (2 * columns.clone().count()).max("Previous".len() + 1);
        let parts: Vec<String> = boards.iter().map(|board| format!("{:width$}", part(board))).collect();
        format!("{label:>4}{}", parts.join("   ")).trim_end().to_owned() + "\n"
    };
    let squares = |is_marked: bool, symbol: &dyn Fn(i64) -> (String, bool)| -> String {
        let square = |column| match symbol(column) {
            (symbol, true) if is_marked => format!("[{symbol}]"),
            (symbol, _) if is_marked => format!(" {symbol} "),
            (symbol, _) => format!(" {symbol}"),
        };
        columns.clone().map(square).collect()
    };
    let mut text = line(String::new(), &|(title, ..)| format!(" {title}"));
    text += &line(String::new(), &|&(.., is_marked)| {
        squares(is_marked, &|column| ((column % 10).abs().to_string(), false))
    });
    for row in top..=whole.bottom.min(top + SHOWN_ROWS - 1) {
        text += &line(row.to_string(), &|&(_, board, is_marked)| {
            squares(is_marked, &|column| {
                let place = Place::new(row, column);
                let is_wrong = generation.wrong.binary_search_by_key(&place, |square| square.place).is_ok();
                (board.critter_at(place).map_or('.', Critter::appearance).to_string(), is_wrong)
            })
        });
    }
    if (left, *columns.end()) != (0, whole.right) {
        text += &format!("     These are columns {left} to {}.\n", columns.end());
    }
    text
}

fn wrapped(text: &str, indent: &str) -> String {
    let mut lines = vec![String::new()];
    for word in printable(text).split(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = format!("{indent}{word}"),
            Some(line) if line.chars().count() + word.chars().count() < LINE_WIDTH => {
                *line += &format!(" {word}")
            }
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n") + "\n"
}
