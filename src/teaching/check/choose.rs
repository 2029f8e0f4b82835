//! Settles on one reading of an output, or on why none can be trusted.
//!
//! A wrong reading of a correct program looks like a bug, while a wrong reading of anything almost never follows
//! the rule by chance. So a reading that follows the rule wins, then one that a known mistake explains, and only
//! a plain reading may convict without either. A reading that follows the rule but is too far-fetched to acquit
//! still forbids a conviction.

use super::read::{self, Layout, Page, Trust};
use super::replay::{self, Bug};
use super::run::{MAX_WORK, Run};
use super::{Audience, Mistake, Options, Symbols};
use crate::life::counted;

/// The longest stride to suggest.
const MAX_STRIDE: u32 = 100;

fn unsure(audience: Audience) -> String {
    format!(
        "the boards could be read in several ways, and none that follows the rule or a known mistake is certain; \
         {} settle how to read them",
        audience.options(&["Size", "Symbols"])
    )
}

/// The boards of an output and how they fare.
pub(super) struct Reading {
    pub run: Run,
    pub symbols: Symbols,
    /// For each board, how many squares are wrong.
    pub errors: Vec<usize>,
    pub culprits: Vec<Bug>,
    /// Why the boards end before the output does.
    pub flaw: Option<String>,
    /// A stride at which the boards would be right.
    pub stride: Option<u32>,
    trust: Trust,
}

impl Reading {
    fn new(run: Run, symbols: Symbols, layout: &Layout, trust: Trust) -> Self {
        let wrong =
            |index| run.step(index).map_or(0, |step| run.expected(&step).differences(step.to).count());
        let errors: Vec<usize> = (0..run.frames.len()).map(wrong).collect();
        let culprits =
            if errors.iter().any(|&count| count > 0) { replay::culprits(&run) } else { Vec::new() };
        Self { run, symbols, errors, culprits, flaw: layout.flaw.clone(), stride: None, trust }
    }

    fn total_errors(&self) -> usize {
        self.errors.iter().sum()
    }

    /// Lower is a better account of a wrong output.
    fn rank(&self) -> impl Ord + use<> {
        let is_named = self.culprits.iter().any(|bug| bug.mistake() != Mistake::WrongThresholds);
        let unexplained = if self.culprits.is_empty() { self.total_errors() } else { 0 };
        (self.culprits.is_empty(), self.flaw.is_some(), !is_named, unexplained)
    }
}

#[derive(Default)]
struct Contest {
    /// The best reading so far that finds a wrong board.
    wrong: Option<Reading>,
    /// The first reason that a reading failed.
    reason: Option<String>,
    /// Why no reading may convict: another one, which could not be accepted, follows the rule.
    doubt: Option<String>,
    work: u64,
}

pub(super) fn reading(text: &str, options: &Options) -> Result<Reading, String> {
    let mut contest = Contest::default();
    for page in read::pages(text, options)? {
        for layout in &page.layouts {
            match contest.try_layout(&page, layout, options) {
                Ok(Some(correct)) => return contest.acquit(correct, options.audience),
                Ok(None) => {}
                Err(reason) => contest.fail(reason),
            }
        }
    }
    if let Some(doubt) = contest.doubt.filter(|_| contest.wrong.is_some()) {
        return Err(doubt);
    }
    match contest.wrong {
        Some(wrong) if wrong.culprits.is_empty() && options.stride.is_none() => {
            with_stride(wrong, options.audience)
        }
        Some(wrong) => Ok(wrong),
        None => Err(contest.reason.unwrap_or_else(|| unsure(options.audience))),
    }
}

impl Contest {
    fn fail(&mut self, reason: String) {
        self.reason.get_or_insert(reason);
    }

    /// A reading of `layout` that is whole and correct, if there is one.
    fn try_layout(
        &mut self,
        page: &Page,
        layout: &Layout,
        options: &Options,
    ) -> Result<Option<Reading>, String> {
        let too_few = || {
            layout.flaw.clone().unwrap_or_else(|| {
                format!("only one board was found, so there is no step to check. If it is several with nothing between \
                 them, {} tells them apart", options.audience.options(&["Size"]))
            })
        };
        if layout.is_empty() {
            return Err(too_few());
        }
        for (symbols, trust) in read::meanings(page, layout, options)? {
            for frames in read::timelines(page, layout, &symbols, options.stride) {
                if self.work > 4 * MAX_WORK {
                    // A reading that was never tried might have been right.
                    self.wrong.take_if(|wrong| wrong.culprits.is_empty());
                    return Err(unsure(options.audience));
                }
                let run = match Run::new(frames, options) {
                    Ok(run) => run,
                    Err(reason) => {
                        self.fail(reason);
                        continue;
                    }
                };
                let work =
                    |step: super::run::Step| u64::from(step.generations) * step.to.squares().len() as u64;
                self.work += run.steps().map(work).sum::<u64>();
                let is_odd = options.symbols.is_none() && has_full_board(&run);
                let trust = if is_odd { trust.max(Trust::Likely) } else { trust };
                let reading = Reading::new(run, symbols.clone(), layout, trust.max(layout.trust));
                let has_step = reading.run.steps().any(|step| step.generations > 0);
                let is_convincing =
                    reading.run.is_telling() && (reading.total_errors() == 0 || reading.run.is_eventful());
                if reading.trust == Trust::Guess && !is_convincing {
                    if has_step && reading.total_errors() == 0 && reading.flaw.is_none() {
                        self.doubt.get_or_insert_with(|| unsure(options.audience));
                    }
                    continue;
                }
                match (reading.total_errors(), &reading.flaw) {
                    (0, _) if !has_step => self.fail(too_few()),
                    (0, None) => {
                        let Some(gap) = gap_in(&reading.run) else { return Ok(Some(reading)) };
                        self.doubt = Some(gap.clone());
                        return Err(gap);
                    }
                    (0, Some(flaw)) => {
                        let boards = counted(reading.errors.len() as u64, "board");
                        self.fail(format!("{flaw}. The {boards} before it follow the rule"));
                    }
                    (_, Some(flaw)) if reading.culprits.is_empty() || !reading.run.is_eventful() => {
                        self.fail(flaw.clone())
                    }
                    _ if options.symbols.is_none() && is_ruled(&reading.run) => {
                        self.fail(unsure(options.audience))
                    }
                    _ if reading.culprits.is_empty() && reading.trust != Trust::Plain => {
                        self.fail(unsure(options.audience))
                    }
                    _ if self.wrong.as_ref().is_some_and(|best| best.rank() <= reading.rank()) => {}
                    _ => self.wrong = Some(reading),
                }
            }
        }
        Ok(None)
    }

    /// Accepts a `correct` reading, unless it only cuts away the squares that a more natural one finds wrong.
    fn acquit(self, correct: Reading, audience: Audience) -> Result<Reading, String> {
        let Some(wrong) = self.wrong.filter(|wrong| wrong.run.program.world != correct.run.program.world)
        else {
            return Ok(correct);
        };
        let skips_border = wrong.culprits.iter().any(|bug| bug.mistake() == Mistake::SkipsBorder);
        match (correct.run.program.world.size(), wrong.run.program.world.size()) {
            (Some(right), Some(other)) if skips_border || correct.trust == Trust::Rival => Err(format!(
                "the output does not show the size of its boards. They are right if they are {right} and wrong if \
                 they are {other}; {} says which",
                audience.options(&["Size"])
            )),
            _ => Ok(correct),
        }
    }
}

/// A board with no empty square suggests that something else was taken for a board or a critter.
fn has_full_board(run: &Run) -> bool {
    run.frames.iter().any(|frame| !frame.board.squares().contains(&None))
}

/// Whether every board is all stripes, as when the lines of a box or spaced empty squares are taken for critters.
fn is_ruled(run: &Run) -> bool {
    run.frames.iter().all(|frame| {
        let is_full = |first| frame.board.lines().skip(first).step_by(2).all(|row| !row.contains(&None));
        // The first row may follow a prompt, which shifts it.
        let is_striped = || {
            let rows = || frame.board.lines().skip(1);
            rows().zip(rows().skip(1)).all(|(above, row)| above == row && row.iter().flatten().count() >= 3)
        };
        frame.board.rows() > 3 && (is_full(0) || is_full(1) || is_striped())
    })
}

/// A count that leaps and then goes on one by one has most likely lost a board that could not be read.
fn gap_in(run: &Run) -> Option<String> {
    let pair = run
        .frames
        .windows(2)
        .find(|pair| pair[0].gap.is_some_and(|gap| gap > 1) && pair[1].gap == Some(1))?;
    Some(format!(
        "by the titles, a board is missing before line {}. The others follow the rule",
        pair[0].line
    ))
}

/// Looks whether the boards of an unexplained reading are right but several generations apart.
fn with_stride(mut wrong: Reading, audience: Audience) -> Result<Reading, String> {
    let run = &wrong.run;
    let steps = || run.steps().filter(|step| step.index > 0);
    let Some(first) = steps().next().filter(|first| !first.to.is_empty()) else { return Ok(wrong) };
    let longest =
        (MAX_WORK / (run.frames.len() * first.to.squares().len()) as u64).min(MAX_STRIDE.into()) as u32;
    let mut board = run.program.advance(first.from, 1);
    let stride = (2..=longest).find(|_| {
        board = run.program.advance(&board, 1);
        board == *first.to
    });
    let stride =
        stride.filter(|&stride| steps().all(|step| run.program.advance(step.from, stride) == *step.to));
    match stride {
        // A program that numbers its boards has said how far apart they are meant to be.
        Some(stride) if !run.frames.iter().skip(1).any(|frame| frame.is_numbered) => Err(format!(
            "each board is {stride} generations after the one before. If that is intended, {}; if not, {}",
            audience.choose("Stride", stride),
            match audience {
                Audience::CommandLine => "--stride 1 shows the wrong squares",
                Audience::Window => "the program steps too often between boards",
            }
        )),
        _ => {
            wrong.stride = stride;
            Ok(wrong)
        }
    }
}
