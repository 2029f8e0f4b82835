//! Settles on one interpretation of an output, or on why none can be trusted.
//!
//! Misreading a correct program makes it look buggy, but misreading anything seldom makes it follow the rule. So the
//! first choice is an interpretation that follows the rule, and the second is one that a known mistake explains. Failing
//! both, only a [`Trust::Plain`] one may call the program wrong. If one follows the rule but is too far-fetched to accept,
//! the output is unreadable and not wrong.

use super::interpretation::Interpretation;
use super::read::{self, BoardLayout, ScannedOutput, Trust};
use super::run::{MAX_WORK, PrintedRun, Transition};
use super::{Audience, Mistake, Options, doubts};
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
                Ok(Some(correct)) => {
                    return match doubts::hidden_by_stacking(&output, layout, &correct, options) {
                        Some(wrong) => Err(doubts::two_sizes(&correct.run, &wrong, options.audience)),
                        None => search.accept_correct(correct, options.audience),
                    };
                }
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
                let work = |step: Transition| u64::from(step.generations) * step.to.squares().len() as u64;
                self.work += run.steps().map(work).sum::<u64>();
                let is_suspect = options.symbols.is_none() && doubts::has_full_board(&run);
                let trust = if is_suspect { trust.at_most(Trust::Likely) } else { trust };
                let interpretation =
                    Interpretation::new(run, symbols.clone(), layout, trust.at_most(layout.trust));
                let has_step = interpretation.run.steps().any(|step| step.generations > 0);
                let is_convincing = interpretation.run.has_lasting_life()
                    && (interpretation.total_errors() == 0 || interpretation.run.has_many_changes())
                    && !layout.hides_all_changes(&symbols);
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
                        let run = &interpretation.run;
                        let Some(doubt) = doubts::missing_board(run).or_else(|| doubts::unclear_repeat(run))
                        else {
                            return Ok(Some(interpretation));
                        };
                        self.doubt = Some(doubt.clone());
                        return Err(doubt);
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
                    _ if options.symbols.is_none() && doubts::is_striped(&interpretation.run) => {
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
        if skips_border || correct.trust == Trust::MayHideBug {
            return Err(doubts::two_sizes(&correct.run, &wrong.run, audience));
        }
        Ok(correct)
    }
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
