//! The earlier generations with which each new one is compared.

use crate::engine::Biosphere;
use crate::life::SquareCounts;
use crate::study::Cycle;

pub(super) const MAX_KEPT: usize = 32;

/// What two generations must share before their critters are worth comparing.
#[derive(PartialEq, Eq)]
pub(super) struct Measurements {
    pub counts: SquareCounts,
    columns_and_rows: Option<(u64, u64)>,
}

pub(super) struct Snapshot {
    pub biosphere: Biosphere,
    pub measurements: Measurements,
}

impl Snapshot {
    pub fn new(biosphere: Biosphere) -> Self {
        let columns_and_rows = biosphere.bounds().map(|bounds| (bounds.columns(), bounds.rows()));
        Self { measurements: Measurements { counts: biosphere.counts(), columns_and_rows }, biosphere }
    }

    pub fn cycle_to(&self, later: &Self) -> Option<Cycle> {
        (self.measurements == later.measurements)
            .then(|| Cycle::between(&self.biosphere, &later.biosphere))?
    }
}

/// The start and every `spacing`-th generation after it. The spacing doubles when they take too much room.
pub(super) struct KeptSnapshots {
    pub kept: Vec<Snapshot>,
    pub spacing: u64,
    memory: usize,
}

impl KeptSnapshots {
    pub fn new(start: &Biosphere, memory: usize) -> Self {
        Self { kept: vec![Snapshot::new(start.clone())], spacing: 1, memory }
    }

    pub fn find(&self, now: &Snapshot) -> Option<(usize, Cycle)> {
        self.kept.iter().enumerate().find_map(|(index, snapshot)| Some((index, snapshot.cycle_to(now)?)))
    }

    pub fn keep(&mut self, snapshot: Snapshot) {
        let room = (self.memory / snapshot.biosphere.bytes().max(1)).clamp(2, MAX_KEPT);
        self.kept.push(snapshot);
        while self.kept.len() > room {
            self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }
}
