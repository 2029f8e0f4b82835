//! What is on the board: its objects, by name where the library has one, and by apgcode.
//!
//! A biosphere that is known to have settled is taken apart over a whole period, in [`settled`]. Of any other,
//! [`unsettled`] names what it can tell from one generation.

mod catalog;
mod formed;
mod object;
mod separate;
mod settled;
mod tally;
#[cfg(test)]
mod tests;
mod unsettled;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::runner::Runner;
use super::{Identity, LongRun, Piece};
use crate::engine::{Biosphere, StepOptions};
use crate::life::{Halt, Progress, counted, grouped};
pub(crate) use formed::formed_at;
pub(crate) use object::Object;
pub(super) use settled::Namer;
pub(super) use tally::Tally;

const MAX_CRITTERS: u128 = 250_000;

/// One object, and its critters where they stand.
pub(super) type Found = (Arc<Object>, Piece);

/// All the objects of one sort.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CensusEntry {
    pub object: Arc<Object>,
    /// In reading order. One that crosses a wrapped edge reaches off the board.
    pub pieces: Vec<Piece>,
}

/// Every critter belongs to exactly one object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    /// The most common first, and the unsettled last.
    pub entries: Vec<CensusEntry>,
}

impl Census {
    fn of(found: Vec<Found>) -> Self {
        let mut sorts = BTreeMap::<Arc<Object>, Vec<Piece>>::new();
        found.into_iter().for_each(|(object, piece)| sorts.entry(object).or_default().push(piece));
        let mut entries: Vec<_> =
            sorts.into_iter().map(|(object, pieces)| CensusEntry { object, pieces }).collect();
        entries
            .iter_mut()
            .for_each(|entry| entry.pieces.sort_by_cached_key(|piece| piece.bounds().top_left()));
        entries.sort_by_key(|entry| (entry.object.is_unsettled(), Reverse(entry.pieces.len())));
        Self { entries }
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = (&Arc<Object>, &Piece)> {
        self.entries.iter().flat_map(|entry| entry.pieces.iter().map(|piece| (&entry.object, piece)))
    }
}

/// Why there is no census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CensusError {
    #[error("a census takes up to {}, and this biosphere has {}", counted(MAX_CRITTERS, "critter"), grouped(*.0))]
    TooLarge(u128),
    #[error("a census is not possible {0}")]
    Unsupported(&'static str),
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// Counts the objects of this very generation. `identity` is that of this generation or of an earlier one,
/// and the census agrees with it.
pub(crate) fn census(
    biosphere: &Biosphere,
    identity: Option<&Identity>,
    options: StepOptions,
    progress: &Progress,
) -> Result<Census, CensusError> {
    let (biosphere, runner) = (&countable(biosphere)?, &Runner::new(options, progress));
    let namer = &mut Namer::new(biosphere.rule(), runner);
    let first_settled = identity.and_then(Identity::first_settled);
    let has_settled = first_settled.is_some_and(|first| first.generation() <= biosphere.generation());
    let cycle = identity.and_then(Identity::cycle).filter(|_| has_settled);
    let found = match (identity.and_then(|identity| identity.long_run.as_ref()), cycle) {
        (Some(LongRun::Settles { ash, .. }), _) if has_settled => {
            namer.ash(&ash.at(biosphere.generation(), runner)?)?
        }
        (Some(LongRun::Grows(sources)), _) => {
            let found = unsettled::objects(biosphere, namer, progress)?;
            sources
                .iter()
                .try_fold(found, |found, source| unsettled::with_source(found, source, biosphere, runner))?
        }
        (_, Some(cycle)) => match runner.off_the_board(biosphere, cycle)? {
            Some(open) => namer.part(&open, cycle)?,
            None => unsettled::objects_in_cycle(biosphere, cycle, namer, progress)?,
        },
        _ => unsettled::objects(biosphere, namer, progress)?,
    };
    Ok(Census::of(found))
}

/// The census of a biosphere whose fate is not known.
pub(super) fn glance(biosphere: &Biosphere, runner: &Runner) -> Result<Census, CensusError> {
    census(biosphere, None, runner.options, &runner.progress)
}

/// The same, but with no objects where a census is not possible.
pub(super) fn glance_or_nothing(biosphere: &Biosphere, runner: &Runner) -> Result<Census, Halt> {
    match glance(biosphere, runner) {
        Err(CensusError::Halted(halt)) => Err(halt),
        census => Ok(census.unwrap_or_default()),
    }
}

fn countable(biosphere: &Biosphere) -> Result<Biosphere, CensusError> {
    let biosphere = biosphere.unmarked_unless_walled();
    match biosphere.population().total() {
        _ if biosphere.rule().has_marks() => Err(CensusError::Unsupported("while there are walls")),
        population if population > MAX_CRITTERS => Err(CensusError::TooLarge(population)),
        _ => Ok(biosphere),
    }
}
