//! What the checker tells the user about one output.

use super::interpretation::Interpretation;
use super::matrix::DenseBoard;

use super::diagnosis::{self, Account, Assignment};
use super::run::PrintedRun;
use super::{Audience, Diagnosis, Finding, Mistake, error_pattern, notes};
use crate::engine::Biosphere;
use crate::life::{Critter, Halt, Place, Region, counted, sentence};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Correct,
    Wrong,
    Unreadable,
}

impl Verdict {
    /// The name in JSON and CSV, which scripts rely on.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
        }
    }
}

/// What checking one output found. Generations count its boards in order from 0.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub verdict: Verdict,
    /// The verdict in one sentence.
    pub headline: String,
    /// Why the output is unreadable, as a sentence.
    pub reason: Option<String>,
    /// Sentences on how the output was read.
    pub notes: Vec<String>,
    /// Each mistake that alone reproduces all the boards of a wrong output.
    pub mistakes: Vec<Mistake>,
    pub diagnosis: Option<Diagnosis>,
    /// For a wrong output without one, the options that would make it right, or what its wrong squares have in common.
    pub gathering: Option<String>,
    /// The mistakes with which a program would have printed this correct output too.
    pub unrevealed: Vec<Mistake>,
    /// For each generation, how many of its squares are wrong.
    pub errors: Vec<usize>,
    /// The line on which the program's crash shows.
    pub crash_line: Option<usize>,
    /// One for each size of board, in order.
    pub(super) runs: Vec<PrintedRun>,
}

/// One board of an output beside what it should have been.
#[derive(Clone, Debug)]
pub(crate) struct Generation {
    /// The generation whose neighbor counts decide this one. The first board has none.
    pub previous: Option<Biosphere>,
    /// The same as `found` for a first board that there is no start to compare with.
    pub expected: Biosphere,
    pub found: Biosphere,
    pub wrong: Vec<WrongSquare>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrongSquare {
    pub place: Place,
    pub expected: Option<Critter>,
    pub found: Option<Critter>,
    /// A sentence that begins with the row and the column.
    pub reason: String,
}

impl Generation {
    /// The part of the boards to show where there is room for so many `columns` and `rows`: all of them, or the squares
    /// around the first wrong one.
    pub fn region_to_show(&self, columns: i64, rows: i64) -> Region {
        let first = self.wrong.first().map(|square| square.place);
        let focus = first.or(self.found.bounds().map(Region::center)).unwrap_or_default();
        let extents = [&self.expected, &self.found].into_iter().filter_map(Biosphere::extent);
        let whole = extents.fold(Region::of(focus), Region::union);
        // No wrong square lies above the first, so that one stands near the top.
        let above = if first.is_some() { 2 } else { rows / 2 };
        let top = (focus.row - above).min(whole.bottom + 1 - rows).max(whole.top);
        let left = (focus.column - columns / 2).min(whole.right + 1 - columns).max(whole.left);
        Region::between(Place::new(top, left), whole.clamp(Place::new(top + rows - 1, left + columns - 1)))
    }
}

impl Report {
    /// `reason` is a sentence that may lack its capital and its period.
    pub fn unreadable(reason: impl AsRef<str>) -> Self {
        Self {
            verdict: Verdict::Unreadable,
            headline: "The output could not be checked.".into(),
            reason: Some(sentence(reason.as_ref())),
            notes: Vec::new(),
            mistakes: Vec::new(),
            diagnosis: None,
            crash_line: None,
            gathering: None,
            unrevealed: Vec::new(),
            errors: Vec::new(),
            runs: Vec::new(),
        }
    }

    pub(super) fn new(interpretation: Interpretation, audience: Audience) -> Self {
        let notes = notes::on(&interpretation);
        let Interpretation { run, errors, inference, innocent_reading, .. } = interpretation;
        let first_wrong = errors.iter().position(|&count| count > 0);
        let gathering =
            (first_wrong.is_some() && inference.accounts.is_empty()).then(|| match innocent_reading {
                Some(reading) => reading.sentences(audience),
                None if inference.lacks_evidence => {
                    format!(
                        "Too few squares are wrong to name the mistake; a busier start would show more. {}",
                        error_pattern::describe(&run)
                    )
                }
                None => {
                    let inside = inference.inside.as_ref().map(|account| {
                        let explanation = Finding::explain_all(&diagnosis::findings(account, audience));
                        format!(
                            "One mistake explains them away from the edges, so mend it first. {explanation}"
                        )
                    });
                    format!(
                        "No known mistake reproduces these boards. {}",
                        inside.unwrap_or_else(|| error_pattern::describe(&run))
                    )
                }
            });
        Self {
            verdict: if first_wrong.is_some() { Verdict::Wrong } else { Verdict::Correct },
            headline: String::new(),
            reason: None,
            notes,
            mistakes: single_mistakes(&inference.accounts),
            diagnosis: diagnose(&run, inference.accounts, audience),
            gathering,
            unrevealed: if first_wrong.is_none() { diagnosis::unrevealed(&run) } else { Vec::new() },
            crash_line: None,
            errors,
            runs: vec![run],
        }
        .with_headline()
    }

    /// The report on this output and then `rest`, whose boards have another size. It is `None` if that is unreadable.
    pub(super) fn followed_by(mut self, mut rest: Self) -> Option<Self> {
        let line = rest.runs.first().filter(|_| rest.boards() > 1)?.printed[0].line;
        self.notes.push(format!("A new run on a board of another size begins on line {line}."));
        self.notes.append(&mut rest.notes);
        self.errors.append(&mut rest.errors);
        self.runs.append(&mut rest.runs);
        self.unrevealed.retain(|mistake| rest.unrevealed.contains(mistake));
        if self.verdict == Verdict::Correct {
            (self.verdict, self.mistakes, self.diagnosis, self.gathering) =
                (rest.verdict, rest.mistakes, rest.diagnosis, rest.gathering);
        }
        Some(self.with_headline())
    }

    fn with_headline(self) -> Self {
        let headline =
            match self.first_wrong().and_then(|generation| Some((generation, self.locate(generation)?))) {
                None if self.boards() == 1 => "The one board follows the rule.".to_owned(),
                None => format!("All {} follow the rule.", counted(self.boards() as u64, "board")),
                Some((generation, (run, index))) => format!(
                    "Generation {generation} (line {}) {}: {}.",
                    run.printed[index].line_of(run.expected_and_found(index).map(|(_, found)| found)),
                    match run.start {
                        Some((_, 0)) if index == 0 => "is not the start",
                        _ => "is the first wrong board",
                    },
                    counted(self.errors[generation] as u64, "wrong square"),
                ),
            };
        Self { headline, ..self }
    }

    /// The run that holds a `generation`, and its index there.
    fn locate(&self, mut generation: usize) -> Option<(&PrintedRun, usize)> {
        for run in &self.runs {
            match generation.checked_sub(run.printed.len()) {
                Some(later) => generation = later,
                None => return Some((run, generation)),
            }
        }
        None
    }

    /// The report for an assignment in which `mistake` is none.
    pub(super) fn without_unrevealed(mut self, mistake: Mistake) -> Self {
        self.unrevealed.retain(|&other| other != mistake);
        self
    }

    pub const fn boards(&self) -> usize {
        self.errors.len()
    }

    /// The generations from the start to the last board of the first run.
    pub fn generations(&self) -> u32 {
        self.runs.first().map_or(0, PrintedRun::generations)
    }

    pub fn crash_sentence(&self) -> Option<String> {
        self.crash_line.map(|line| format!("The program crashed: see line {line}."))
    }

    /// The notes, and then that the program crashed if it did.
    pub fn notes_and_crash(&self) -> impl Iterator<Item = String> {
        self.notes.iter().cloned().chain(self.crash_sentence())
    }

    /// Whether the first board is the start that was given, or is explained as a step from it.
    pub fn begins_with_start(&self) -> bool {
        self.errors.first().is_some_and(|&errors| errors == 0 || self.diagnosis.is_some())
    }

    /// The kinds of mistake in the simplest account, or else why there is none, on one line. A crash comes first.
    pub fn remark(&self) -> String {
        let crash = self.crash_line.map(|line| format!("crashed on line {line}"));
        let mistakes = self.diagnosis.as_ref().map(|diagnosis| match self.mistakes[..] {
            [] => Mistake::ids(&Finding::mistakes(&diagnosis.findings)).join(" + "),
            _ => Mistake::ids(&self.mistakes).join(", "),
        });
        let rest = mistakes.or(self.reason.clone()).or(self.gathering.clone());
        crash.into_iter().chain(rest).collect::<Vec<_>>().join("; ")
    }

    pub fn first_wrong(&self) -> Option<usize> {
        self.errors.iter().position(|&count| count > 0)
    }

    /// For a correct output, a sentence that leads into [`unrevealed`](Self::unrevealed) or says that there is none.
    pub fn coverage(&self) -> Option<&'static str> {
        (self.verdict == Verdict::Correct).then_some(if self.unrevealed.is_empty() {
            "This run would have revealed every common mistake."
        } else {
            "This run could not have revealed a program that:"
        })
    }

    /// The wrong squares of a generation, in reading order.
    pub fn wrong_squares(&self, generation: usize) -> Vec<WrongSquare> {
        let Some((run, generation)) = self.locate(generation) else { return Vec::new() };
        let Some((expected, shown)) = run.expected_and_found(generation) else { return Vec::new() };
        let previous = previous(run, generation);
        let square = |on_board: Place| {
            let place = on_board.offset(run.origin.row, run.origin.column);
            let (expected, found) = (expected.critter_at(on_board), shown.critter_at(on_board));
            let explanation = match &previous {
                Some(previous) => run.program.forecast(previous, on_board).with_place(place).explanation(),
                None => {
                    format!("Row {}, column {}: the start has {}", place.row, place.column, phrase(expected))
                }
            };
            let shown = match (expected, found) {
                (None, Some(_)) if previous.is_some() => "a critter".to_owned(),
                (Some(expected), Some(found)) if previous.is_some() => {
                    format!("it {}, not {}", found.name(), expected.name())
                }
                _ => phrase(found),
            };
            WrongSquare {
                place,
                expected,
                found,
                reason: format!("{explanation}, but the output shows {shown}."),
            }
        };
        expected.differences(shown).map(square).collect()
    }

    /// A generation as biospheres, or `None` past the last.
    pub fn generation(&self, generation: usize) -> Option<Generation> {
        let (run, index) = self.locate(generation)?;
        let (expected, found) = run.expected_and_found(index)?;
        let number = generation as u64;
        Some(Generation {
            previous: previous(run, index)
                .and_then(|board| biosphere(run, &board, number.saturating_sub(1)).ok()),
            expected: biosphere(run, &expected, number).ok()?,
            found: biosphere(run, found, number).ok()?,
            wrong: self.wrong_squares(generation),
        })
    }
}

/// The board one generation before this one, which is not printed if the stride is more than 1.
fn previous(run: &PrintedRun, generation: usize) -> Option<DenseBoard> {
    let step = run.step(generation)?;
    Some(run.program.advance(step.from, step.generations.checked_sub(1)?))
}

fn biosphere(run: &PrintedRun, board: &DenseBoard, generation: u64) -> Result<Biosphere, Halt> {
    let critters =
        board.critters().map(|(place, critter)| (place.offset(run.origin.row, run.origin.column), critter));
    Ok(Biosphere::from_critters(run.world(), run.program.rule.into(), critters)?.with_generation(generation))
}

fn phrase(critter: Option<Critter>) -> String {
    critter.map_or("an empty square".into(), |critter| format!("a {} critter", critter.name()))
}

/// The mistakes that each reproduce every board. A rare one is left out where a common one does.
fn single_mistakes(accounts: &[Account]) -> Vec<Mistake> {
    let has_common = accounts.iter().any(Account::is_common);
    let singles =
        accounts.iter().filter(|account| account.bugs.len() == 1 && account.is_common() == has_common);
    let mut mistakes: Vec<Mistake> = singles.map(|account| account.bugs[0].mistake()).collect();
    mistakes.sort();
    mistakes.dedup();
    mistakes
}

/// Puts `accounts` in words, leaving out those that read or behave like a simpler one.
fn diagnose(run: &PrintedRun, mut accounts: Vec<Account>, audience: Audience) -> Option<Diagnosis> {
    const MAX_ACCOUNTS: usize = 4;
    let mut told = Vec::new();
    accounts.retain(|account| {
        let findings = diagnosis::findings(account, audience);
        let is_new = !told.contains(&findings) && told.len() < MAX_ACCOUNTS;
        told.extend(is_new.then_some(findings));
        is_new
    });
    let start = diagnosis::telling_start(Assignment::of(run), &mut accounts);
    let mut findings = accounts.iter().map(|account| diagnosis::findings(account, audience));
    Some(Diagnosis {
        findings: findings.next()?,
        alternatives: findings.collect(),
        telling_start: start.and_then(|start| biosphere(run, &start, 0).ok()),
    })
}
