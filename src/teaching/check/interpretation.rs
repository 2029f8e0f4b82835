//! One way to read an output, and how its boards fare under the rule.

use super::read::{BoardLayout, Trust};
use super::replay::{self, Bug};
use super::run::PrintedRun;
use super::{Mistake, Symbols};

/// The boards of an output, the meaning of its symbols, and what is wrong if it is read so.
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
    pub trust: Trust,
}

impl Interpretation {
    pub fn new(run: PrintedRun, symbols: Symbols, layout: &BoardLayout, trust: Trust) -> Self {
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

    pub fn total_errors(&self) -> usize {
        self.errors.iter().sum()
    }

    /// Orders the interpretations of a wrong output, the one that explains it best first.
    pub fn rank(&self) -> impl Ord + use<> {
        let is_named = self.fitting_bugs.iter().any(|bug| bug.mistake() != Mistake::WrongThresholds);
        let unexplained = if self.fitting_bugs.is_empty() { self.total_errors() } else { 0 };
        (self.fitting_bugs.is_empty(), self.stop_reason.is_some(), !is_named, unexplained)
    }
}
