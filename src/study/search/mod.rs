//! A soup search: runs random soups on every core, and counts what they leave.
//!
//! The outcomes are added in the order of the soups, so the findings are the same on any number of threads,
//! and wherever a search was stopped and resumed.

mod findings;
mod recipe;
mod soup;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::census::Namer;
use super::runner::Runner;
use crate::engine::{Engine, StepOptions};
use crate::life::{Halt, Progress, cores};
pub(crate) use findings::{Find, Findings, Lifespan};
pub(crate) use recipe::{Recipe, SoupSymmetry};

/// Goes on until `findings` has `goal` soups, and shows it to `watch` after each. After an error it holds
/// those that were done.
pub(crate) fn search(
    recipe: &Recipe,
    findings: &mut Findings,
    goal: u64,
    threads: Option<NonZero<usize>>,
    progress: &Progress,
    watch: &mut dyn FnMut(&Findings),
) -> Result<(), Halt> {
    let options = StepOptions { engine: Engine::Tiles, threads: NonZero::new(1), ..StepOptions::default() };
    let (first, runner) = (findings.soups, &Runner::new(options, progress));
    let (taken, to_beat) = (&AtomicU64::new(first), &AtomicU64::new(findings.lifespan_to_beat()));
    thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for _ in 0..cores::up_to(threads).get() {
            let sender = sender.clone();
            scope.spawn(move || {
                let mut namer = Namer::new(recipe.rule, runner);
                let numbers = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed) + 1);
                for number in numbers.take_while(|&number| number <= goal) {
                    let outcome = recipe
                        .soup(number)
                        .and_then(|soup| soup::run(&soup, to_beat.load(Relaxed), &mut namer, runner));
                    if sender.send((number, outcome)).is_err() {
                        return;
                    }
                }
            });
        }
        drop(sender);
        let mut early = BTreeMap::new();
        for (number, outcome) in outcomes {
            early.insert(number, outcome?);
            while let Some(outcome) = early.remove(&(findings.soups + 1)) {
                findings.add(outcome);
                to_beat.store(findings.lifespan_to_beat(), Relaxed);
                progress.report(findings.soups - first, goal - first);
                watch(findings);
            }
        }
        Ok(())
    })
}
