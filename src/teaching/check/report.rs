//! What the checker tells the user about one output.

use super::interpretation::Interpretation;
use super::matrix::DenseBoard;
use super::mistake::listed;
use super::run::PrintedRun;
use super::{Audience, Diagnosis, Mistake, error_pattern, read, replay};
use crate::engine::Biosphere;
use crate::life::{Critter, Edges, Halt, Place, World, counted, sentence};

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
    /// Every known mistake that reproduces all the boards of a wrong output.
    pub diagnoses: Vec<Diagnosis>,
    /// If no known mistake does, sentences that say so and what the wrong squares have in common.
    pub gathering: Option<String>,
    /// The mistakes with which a program would have printed this correct output too.
    pub unrevealed: Vec<Mistake>,
    /// For each generation, how many of its squares are wrong.
    pub errors: Vec<usize>,
    run: Option<PrintedRun>,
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

impl Report {
    /// `reason` is a sentence that may lack its capital and its period.
    pub fn unreadable(reason: impl AsRef<str>) -> Self {
        Self {
            verdict: Verdict::Unreadable,
            headline: "The output could not be checked.".into(),
            reason: Some(sentence(reason.as_ref())),
            notes: Vec::new(),
            diagnoses: Vec::new(),
            gathering: None,
            unrevealed: Vec::new(),
            errors: Vec::new(),
            run: None,
        }
    }

    pub(super) fn new(interpretation: Interpretation, audience: Audience) -> Self {
        let notes = notes(&interpretation, audience);
        let Interpretation { run, errors, fitting_bugs, .. } = interpretation;
        let first_wrong = errors.iter().position(|&count| count > 0);
        let headline = match first_wrong {
            None if errors.len() == 1 => "The one board follows the rule.".to_owned(),
            None => format!("All {} follow the rule.", counted(errors.len() as u64, "board")),
            Some(index) => format!(
                "Generation {index} (line {}) {}: {}.",
                run.printed[index].line,
                match run.start {
                    Some((_, 0)) if index == 0 => "is not the start",
                    _ => "is the first wrong board",
                },
                counted(errors[index] as u64, "wrong square"),
            ),
        };
        let diagnosis = |bugs| Diagnosis::new(bugs, run.program.rule, audience);
        let is_unexplained = first_wrong.is_some() && fitting_bugs.is_empty();
        Self {
            verdict: if first_wrong.is_some() { Verdict::Wrong } else { Verdict::Correct },
            headline,
            reason: None,
            notes,
            diagnoses: fitting_bugs.chunk_by(|a, b| a.mistake() == b.mistake()).map(diagnosis).collect(),
            gathering: is_unexplained.then(|| {
                format!("No known mistake reproduces these boards. {}", error_pattern::describe(&run))
            }),
            unrevealed: if first_wrong.is_none() { replay::unrevealed(&run) } else { Vec::new() },
            errors,
            run: Some(run),
        }
    }

    pub const fn boards(&self) -> usize {
        self.errors.len()
    }

    pub fn first_wrong(&self) -> Option<usize> {
        self.errors.iter().position(|&count| count > 0)
    }

    /// For a correct output, a sentence that leads into [`unrevealed`](Self::unrevealed) or says that there is none.
    pub fn coverage(&self) -> Option<&'static str> {
        (self.verdict == Verdict::Correct).then_some(if self.unrevealed.is_empty() {
            "This run would have revealed every known mistake."
        } else {
            "This run could not have revealed a program that:"
        })
    }

    /// The wrong squares of a generation, in reading order.
    pub fn wrong_squares(&self, generation: usize) -> Vec<WrongSquare> {
        let Some((run, step)) = self.run.as_ref().and_then(|run| Some((run, run.step(generation)?))) else {
            return Vec::new();
        };
        let (expected, previous) = (run.expected(&step), previous(run, generation));
        let square = |on_board: Place| {
            let place = on_board.offset(run.origin.row, run.origin.column);
            let (expected, found) = (expected.critter_at(on_board), step.to.critter_at(on_board));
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
        expected.differences(step.to).map(square).collect()
    }

    /// A generation as biospheres, or `None` past the last.
    pub fn generation(&self, generation: usize) -> Option<Generation> {
        let run = self.run.as_ref()?;
        let found = &run.printed.get(generation)?.board;
        let expected = run.step(generation).map(|step| run.expected(&step));
        let number = generation as u64;
        Some(Generation {
            previous: previous(run, generation)
                .and_then(|board| biosphere(run, &board, number.saturating_sub(1)).ok()),
            expected: biosphere(run, expected.as_ref().unwrap_or(found), number).ok()?,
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

fn world(run: &PrintedRun) -> World {
    if run.edges == Edges::Open { World::OPEN } else { run.program.world }
}

fn biosphere(run: &PrintedRun, board: &DenseBoard, generation: u64) -> Result<Biosphere, Halt> {
    let critters =
        board.critters().map(|(place, critter)| (place.offset(run.origin.row, run.origin.column), critter));
    Ok(Biosphere::from_critters(world(run), run.program.rule.into(), critters)?.with_generation(generation))
}

fn phrase(critter: Option<Critter>) -> String {
    critter.map_or("an empty square".into(), |critter| format!("a {} critter", critter.name()))
}

fn notes(interpretation: &Interpretation, audience: Audience) -> Vec<String> {
    let run = &interpretation.run;
    let (boards, symbols) =
        (counted(run.printed.len() as u64, "board"), read::describe(&interpretation.symbols));
    let mut notes = vec![format!("Read {boards} ({}, {}) with {symbols}.", world(run), run.program.rule)];
    if let Some((_, 1..)) = run.start {
        notes
            .push("The start itself is not printed, so the first board is checked as a step from it.".into());
    }
    if run.printed.iter().any(|printed| printed.omits_middle) {
        notes.push("Of the boards that stand side by side, only the outer two were checked. What stands between them was taken to show the changes.".into());
    }
    let gaps = || run.printed.iter().filter_map(|printed| printed.gap);
    match (gaps().min(), gaps().max()) {
        (Some(least), Some(most @ 2..)) if least == most => {
            notes.push(format!("The boards are {most} generations apart."))
        }
        (_, Some(2..)) => notes.push("The boards are as many generations apart as their titles say.".into()),
        _ => {}
    }
    let restarts = run.printed.iter().skip(1).filter(|printed| printed.gap.is_none());
    let lines: Vec<String> = restarts.take(10).map(|printed| format!("line {}", printed.line)).collect();
    if !lines.is_empty() {
        notes.push(format!(
            "The program's count starts over on {}, so a new run begins there.",
            listed(&lines, "and")
        ));
    }
    notes.extend(interpretation.stride.map(|stride| {
        format!(
            "Each board is {stride} generations after the one before. If that is intended, {}.",
            audience.choose("Stride", stride)
        )
    }));
    notes.extend(
        interpretation
            .stop_reason
            .as_ref()
            .map(|stop_reason| format!("The rest was not checked, because {stop_reason}.")),
    );
    notes
}
