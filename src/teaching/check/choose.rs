//! Settles on one interpretation of an output, or on why none can be trusted.
//!
//! Misreading a correct program makes it look buggy, but misreading anything seldom makes it follow the rule. So the
//! first choice is an interpretation that follows the rule, and the second is one that a known mistake explains. Failing
//! both, only a [`Trust::Plain`] one may call the program wrong. If one follows the rule but is too far-fetched to accept,
//! the output is unreadable and not wrong.

use super::read::{self, BoardLayout, ScannedOutput, Trust};
use super::replay::{self, Bug};
use super::run::{MAX_WORK, PrintedRun};
use super::{Audience, Mistake, Options, Symbols};
use crate::life::counted;

/// The longest stride to suggest.
const MAX_STRIDE: u32 = 100;

fn several_readings(audience: Audience) -> String {
    format!(
        "the boards could be read in several ways, and none that follows the rule or a known mistake is certain; \
         {} settle how to read them",
        audience.options(&["Size", "Symbols"])
    )
}

/// One way to read an output: its boards, the meaning of its symbols, and what is wrong if it is read so.
pub(super) struct Interpretation {
    pub run: PrintedRun,
    pub symbols: Symbols,
    /// For each board, how many squares are wrong.
    pub errors: Vec<usize>,
    /// The known bugs that reproduce every board, if any board is wrong.
    pub fitting_bugs: Vec<Bug>,
    /// Why the boards end before the output does.
    pub stop_reason: Option<String>,
    /// A stride at which the boards would be right.
    pub stride: Option<u32>,
    trust: Trust,
}

impl Interpretation {
    fn new(run: PrintedRun, symbols: Symbols, layout: &BoardLayout, trust: Trust) -> Self {
        let wrong =
            |index| run.step(index).map_or(0, |step| run.expected(&step).differences(step.to).count());
        let errors: Vec<usize> = (0..run.printed.len()).map(wrong).collect();
        let fitting_bugs =
            if errors.iter().any(|&count| count > 0) { replay::fitting_bugs(&run) } else { Vec::new() };
        Self {
            run,
            symbols,
            errors,
            fitting_bugs,
            stop_reason: layout.stop_reason.clone(),
            stride: None,
            trust,
        }
    }

    fn total_errors(&self) -> usize {
        self.errors.iter().sum()
    }

    /// Orders the interpretations of a wrong output, the one that explains it best first.
    fn rank(&self) -> impl Ord + use<> {
        let is_named = self.fitting_bugs.iter().any(|bug| bug.mistake() != Mistake::WrongThresholds);
        let unexplained = if self.fitting_bugs.is_empty() { self.total_errors() } else { 0 };
        (self.fitting_bugs.is_empty(), self.stop_reason.is_some(), !is_named, unexplained)
    }
}

/// What has been learned from the interpretations that were tried so far.
#[derive(Default)]
struct InterpretationSearch {
    /// The best interpretation that finds a wrong board.
    wrong: Option<Interpretation>,
    /// Why the first one to fail did so.
    reason: Option<String>,
    /// Why the output must not be called wrong: some interpretation follows the rule, but could not be accepted.
    doubt: Option<String>,
    /// How many squares have been stepped.
    work: u64,
}

/// The best interpretation of `text`, or the reason why it is unreadable.
pub(super) fn interpret(text: &str, options: &Options) -> Result<Interpretation, String> {
    let mut search = InterpretationSearch::default();
    for output in read::scan(text, options)? {
        for layout in &output.layouts {
            match search.try_layout(&output, layout, options) {
                Ok(Some(correct)) => return search.accept_correct(correct, options.audience),
                Ok(None) => {}
                Err(reason) => search.note_failure(reason),
            }
        }
    }
    if let Some(doubt) = search.doubt.filter(|_| search.wrong.is_some()) {
        return Err(doubt);
    }
    match search.wrong {
        Some(wrong) if wrong.fitting_bugs.is_empty() && options.stride.is_none() => {
            with_stride(wrong, options.audience)
        }
        Some(wrong) => Ok(wrong),
        None => Err(search.reason.unwrap_or_else(|| several_readings(options.audience))),
    }
}

impl InterpretationSearch {
    fn note_failure(&mut self, reason: String) {
        self.reason.get_or_insert(reason);
    }

    /// Tries each interpretation of `layout`, and stops at one that covers the whole output and follows the rule.
    fn try_layout(
        &mut self,
        output: &ScannedOutput,
        layout: &BoardLayout,
        options: &Options,
    ) -> Result<Option<Interpretation>, String> {
        let too_few = || {
            layout.stop_reason.clone().unwrap_or_else(|| {
                format!("only one board was found, so there is no step to check. If it is several with nothing between \
                 them, {} tells them apart", options.audience.options(&["Size"]))
            })
        };
        if layout.is_empty() {
            return Err(too_few());
        }
        for (symbols, trust) in read::meanings(output, layout, options)? {
            for printed in read::timelines(output, layout, &symbols, options.stride) {
                if self.work > 4 * MAX_WORK {
                    // An interpretation that was never tried might have been right.
                    self.wrong.take_if(|wrong| wrong.fitting_bugs.is_empty());
                    return Err(several_readings(options.audience));
                }
                let run = match PrintedRun::new(printed, options) {
                    Ok(run) => run,
                    Err(reason) => {
                        self.note_failure(reason);
                        continue;
                    }
                };
                let work = |step: super::run::Transition| {
                    u64::from(step.generations) * step.to.squares().len() as u64
                };
                self.work += run.steps().map(work).sum::<u64>();
                let is_suspect = options.symbols.is_none() && has_full_board(&run);
                let trust = if is_suspect { trust.at_most(Trust::Likely) } else { trust };
                let interpretation =
                    Interpretation::new(run, symbols.clone(), layout, trust.at_most(layout.trust));
                let has_step = interpretation.run.steps().any(|step| step.generations > 0);
                let is_convincing = interpretation.run.has_lasting_life()
                    && (interpretation.total_errors() == 0 || interpretation.run.has_many_changes());
                if interpretation.trust == Trust::Guess && !is_convincing {
                    if has_step && interpretation.total_errors() == 0 && interpretation.stop_reason.is_none()
                    {
                        self.doubt.get_or_insert_with(|| several_readings(options.audience));
                    }
                    continue;
                }
                match (interpretation.total_errors(), &interpretation.stop_reason) {
                    (0, _) if !has_step => self.note_failure(too_few()),
                    (0, None) => {
                        let Some(gap) = missing_board(&interpretation.run) else {
                            return Ok(Some(interpretation));
                        };
                        self.doubt = Some(gap.clone());
                        return Err(gap);
                    }
                    (0, Some(stop_reason)) => {
                        let boards = counted(interpretation.errors.len() as u64, "board");
                        self.note_failure(format!("{stop_reason}. The {boards} before it follow the rule"));
                    }
                    (_, Some(stop_reason))
                        if interpretation.fitting_bugs.is_empty()
                            || !interpretation.run.has_many_changes() =>
                    {
                        self.note_failure(stop_reason.clone())
                    }
                    _ if options.symbols.is_none() && is_striped(&interpretation.run) => {
                        self.note_failure(several_readings(options.audience))
                    }
                    _ if interpretation.fitting_bugs.is_empty() && interpretation.trust != Trust::Plain => {
                        self.note_failure(several_readings(options.audience))
                    }
                    _ if self.wrong.as_ref().is_some_and(|best| best.rank() <= interpretation.rank()) => {}
                    _ => self.wrong = Some(interpretation),
                }
            }
        }
        Ok(None)
    }

    /// Accepts a `correct` interpretation, unless it only cuts away the squares that a more natural one finds wrong.
    fn accept_correct(self, correct: Interpretation, audience: Audience) -> Result<Interpretation, String> {
        let Some(wrong) = self.wrong.filter(|wrong| wrong.run.program.world != correct.run.program.world)
        else {
            return Ok(correct);
        };
        let skips_border = wrong.fitting_bugs.iter().any(|bug| bug.mistake() == Mistake::SkipsBorder);
        match (correct.run.program.world.size(), wrong.run.program.world.size()) {
            (Some(right), Some(other)) if skips_border || correct.trust == Trust::MayHideBug => Err(format!(
                "the output does not show the size of its boards. They are right if they are {right} and wrong if \
                 they are {other}; {} says which",
                audience.options(&["Size"])
            )),
            _ => Ok(correct),
        }
    }
}

/// A board with no empty square suggests that something else was taken for a board or a critter.
fn has_full_board(run: &PrintedRun) -> bool {
    run.printed.iter().any(|printed| !printed.board.squares().contains(&None))
}

/// Whether every board is all stripes, as when the lines of a box or spaced empty squares are taken for critters.
fn is_striped(run: &PrintedRun) -> bool {
    run.printed.iter().all(|printed| {
        let is_full = |first| printed.board.lines().skip(first).step_by(2).all(|row| !row.contains(&None));
        // The first row may follow a prompt, which shifts it.
        let has_equal_rows = || {
            let rows = || printed.board.lines().skip(1);
            rows().zip(rows().skip(1)).all(|(above, row)| above == row && row.iter().flatten().count() >= 3)
        };
        printed.board.rows() > 3 && (is_full(0) || is_full(1) || has_equal_rows())
    })
}

/// Says where the titles skip a number and then go on one by one, which suggests that a board could not be read.
fn missing_board(run: &PrintedRun) -> Option<String> {
    let pair = run
        .printed
        .windows(2)
        .find(|pair| pair[0].gap.is_some_and(|gap| gap > 1) && pair[1].gap == Some(1))?;
    Some(format!(
        "by the titles, a board is missing before line {}. The others follow the rule",
        pair[0].line
    ))
}

/// Checks whether boards that no known mistake explains are right, but several generations apart.
fn with_stride(mut wrong: Interpretation, audience: Audience) -> Result<Interpretation, String> {
    let run = &wrong.run;
    let steps = || run.steps().filter(|step| step.index > 0);
    let Some(first) = steps().next().filter(|first| !first.to.is_empty()) else { return Ok(wrong) };
    let longest =
        (MAX_WORK / (run.printed.len() * first.to.squares().len()) as u64).min(MAX_STRIDE.into()) as u32;
    let mut board = run.program.advance(first.from, 1);
    let stride = (2..=longest).find(|_| {
        board = run.program.advance(&board, 1);
        board == *first.to
    });
    let stride =
        stride.filter(|&stride| steps().all(|step| run.program.advance(step.from, stride) == *step.to));
    match stride {
        // A program that numbers its boards has said how far apart they are meant to be.
        Some(stride) if !run.printed.iter().skip(1).any(|printed| printed.is_numbered) => Err(format!(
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
