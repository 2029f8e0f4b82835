//! Checks the boards that someone's Life program printed, and names its likely bug.
//!
//! [`read`] offers the ways in which the text could be read, [`choose`] settles on one, and [`replay`] steps its
//! boards by the rule and by each known mistake. Every sentence for the user is made here, for window and
//! command line alike.

mod audience;
mod choose;
mod doubts;
mod error_pattern;
mod interpretation;
mod matrix;
mod mistake;
mod open;
mod options;
mod read;
mod replay;
mod report;
mod run;
mod test_boards;
#[cfg(test)]
mod tests;

pub(crate) use audience::Audience;
pub(crate) use mistake::{Diagnosis, Mistake};
pub(crate) use options::Options;

pub(crate) use crate::formats::Symbols;
pub(crate) use report::{Generation, Report, Verdict, WrongSquare};
pub(crate) use test_boards::TestBoard;

use crate::life::MEBIBYTE;

/// Longer output comes from a program that never stopped, and a shorter run would show the same bugs.
const MAX_MEBIBYTES: usize = 16;

/// Judges `text`, which is whatever a program printed.
pub(crate) fn check(text: &str, options: &Options) -> Report {
    if let Err(refusal) = options.rule() {
        return Report::unreadable(refusal.to_string());
    }
    if text.len() > MAX_MEBIBYTES * MEBIBYTE {
        return Report::unreadable(format!(
            "the output is longer than {MAX_MEBIBYTES} MiB; check a shorter run"
        ));
    }
    if text.trim().is_empty() {
        return Report::unreadable("the output is empty");
    }
    let mut report = match choose::interpret(text, options) {
        Ok(interpretation) => Report::new(interpretation, options.audience),
        Err(reason) => Report::unreadable(reason),
    };
    report.notes.extend(crash_note(text));
    report
}

/// A sentence that points out a crash, which the verdict would not show if the boards before it are right.
fn crash_note(text: &str) -> Option<String> {
    let signs = ["Traceback (most recent call last)", "Exception in thread", "Segmentation fault"];
    let position = signs.into_iter().filter_map(|sign| text.find(sign)).min()?;
    Some(format!("The program crashed: see line {}.", text[..position].matches('\n').count() + 1))
}
