//! Verdicts for scripts and spreadsheets. Fields may be added, but never renamed or moved.

use std::io;

use serde::Serialize;

use crate::life::{Critter, printable};
use crate::teaching::check::{Report, WrongSquare};

pub(super) const CSV_HEADER: &str =
    "file,verdict,boards,first_wrong,wrong_squares,mistakes,unrevealed,reason\n";

#[derive(Serialize)]
struct VerdictRecord<'a> {
    file: &'a str,
    verdict: &'static str,
    boards: usize,
    mistakes: Vec<&'static str>,
    first_wrong: Option<FirstWrong>,
    unrevealed: Vec<&'static str>,
    reason: Option<&'a str>,
}

#[derive(Serialize)]
struct FirstWrong {
    generation: usize,
    cells: Vec<WrongCell>,
}

#[derive(Serialize)]
struct WrongCell {
    row: i64,
    col: i64,
    expected: &'static str,
    found: &'static str,
}

impl<'a> VerdictRecord<'a> {
    fn new(file: &'a str, report: &'a Report) -> Self {
        let cell = |square: WrongSquare| WrongCell {
            row: square.place.row,
            col: square.place.column,
            expected: Critter::name_or_empty(square.expected),
            found: Critter::name_or_empty(square.found),
        };
        let cells = |generation| report.wrong_squares(generation).into_iter().map(cell).collect();
        Self {
            file,
            verdict: report.verdict.id(),
            boards: report.boards(),
            mistakes: report.diagnoses.iter().map(|diagnosis| diagnosis.mistake.id()).collect(),
            first_wrong: report
                .first_wrong()
                .map(|generation| FirstWrong { generation, cells: cells(generation) }),
            unrevealed: report.unrevealed.iter().map(|mistake| mistake.id()).collect(),
            reason: report.reason.as_deref().or(report.gathering.as_deref()),
        }
    }
}

pub(super) fn json(file: &str, report: &Report) -> io::Result<String> {
    Ok(serde_json::to_string(&VerdictRecord::new(file, report))? + "\n")
}

pub(super) fn csv(file: &str, report: &Report) -> io::Result<String> {
    let record = VerdictRecord::new(file, report);
    let first_wrong = record.first_wrong.as_ref();
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize((
        as_text(record.file),
        record.verdict,
        record.boards,
        first_wrong.map(|first| first.generation),
        first_wrong.map(|first| first.cells.len()),
        record.mistakes.join(" "),
        record.unrevealed.join(" "),
        record.reason.map(as_text),
    ))?;
    Ok(String::from_utf8_lossy(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?).into_owned())
}

/// A leading apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date.
fn as_text(field: &str) -> String {
    // The table may be printed to a terminal. Quoting takes care of line breaks and tabs.
    let shown =
        |part: &str| if part.starts_with(['\n', '\r', '\t']) { part.to_owned() } else { printable(part) };
    let field: String = field.split_inclusive(|_| true).map(shown).collect();
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@']) || field.starts_with(['\t', '\r']);
    let is_number = field.chars().all(|symbol| symbol.is_ascii_digit() || ".,-/:eE ".contains(symbol));
    if is_formula || is_number { format!("'{field}") } else { field }
}
