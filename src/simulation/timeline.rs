use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::Biosphere;

const MAX_ERAS: usize = 256;
const MAX_SAMPLES: usize = 2048;

/// Names one era for as long as the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EraId(u64);

/// The generations from one edit to the next. All of them follow from the first by the rule.
#[derive(Debug)]
pub(crate) struct Era {
    pub id: EraId,
    pub first: Biosphere,
    bytes: usize,
}

impl Era {
    fn new(first: Biosphere, bytes: usize) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { id: EraId(NEXT_ID.fetch_add(1, Relaxed)), first, bytes })
    }
}

/// One point of the population plot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub generation: u64,
    pub regular: f32,
    pub fertile: f32,
    /// Births and deaths, known where the generation before was seen too.
    pub changes: Option<(f32, f32)>,
}

impl Sample {
    pub(super) fn of(biosphere: &Biosphere, previous: Option<&Biosphere>) -> Self {
        let previous = previous.filter(|previous| previous.generation() + 1 == biosphere.generation());
        let changes = previous.map(|previous| biosphere.changes_from(previous));
        Self {
            generation: biosphere.generation(),
            regular: biosphere.population().regular() as f32,
            fertile: biosphere.population().fertile() as f32,
            changes: changes.map(|(births, deaths)| (births as f32, deaths as f32)),
        }
    }
}

/// One biosphere's past: enough to replay any generation of it, and to plot them.
#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    /// In order, and never empty.
    eras: Vec<Arc<Era>>,
    /// In order, and never empty. The last is the farthest generation that was reached.
    samples: Arc<Vec<Sample>>,
}

impl Timeline {
    pub(super) fn new(first: Biosphere) -> Self {
        Self { samples: Arc::new(vec![Sample::of(&first, None)]), eras: vec![Era::new(first, 0)] }
    }

    pub fn first_generation(&self) -> u64 {
        self.eras[0].first.generation()
    }

    pub fn last_generation(&self) -> u64 {
        self.samples.last().map_or(0, |sample| sample.generation)
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Changes with every edit, and with nothing else that leaves the edits in place.
    pub fn revision(&self) -> EraId {
        self.era_at(u64::MAX).id
    }

    pub fn era_at(&self, generation: u64) -> &Era {
        &self.eras[self.eras.partition_point(|era| era.first.generation() <= generation).saturating_sub(1)]
    }

    pub(super) fn edits_after(&self, generation: u64) -> impl Iterator<Item = &Biosphere> {
        self.eras.iter().map(|era| &era.first).filter(move |first| first.generation() > generation)
    }

    pub(super) fn has_era(&self, id: EraId) -> bool {
        self.eras.binary_search_by_key(&id, |era| era.id).is_ok()
    }

    /// What a copy costs beyond the biospheres in it.
    pub(super) fn own_bytes(&self) -> usize {
        size_of_val(self.samples()) + size_of_val(self.eras.as_slice())
    }

    /// Starts a new future at `edited`. Past `budget` bytes, the oldest eras are forgotten.
    pub(super) fn branch(&mut self, edited: Biosphere, budget: usize) {
        self.cut(edited.generation());
        self.record(Sample::of(&edited, None));
        let bytes = self.eras.last().map_or(0, |era| edited.bytes_beyond(&era.first));
        self.eras.push(Era::new(edited, bytes));
        while self.eras.len() > MAX_ERAS || self.eras[1..].iter().map(|era| era.bytes).sum::<usize>() > budget
        {
            self.eras.remove(0);
            let first = self.first_generation();
            Arc::make_mut(&mut self.samples).retain(|sample| sample.generation >= first);
        }
    }

    /// Stepping on from `generation` follows the rule alone, so edits that lay ahead go.
    pub(super) fn drop_edits_after(&mut self, generation: u64) {
        let next_edit = self.edits_after(generation).next().map(Biosphere::generation);
        if let Some(edited) = next_edit {
            self.cut(edited);
        }
    }

    /// Forgets `generation` and all after it.
    pub(super) fn cut(&mut self, generation: u64) {
        self.eras.retain(|era| era.first.generation() < generation);
        Arc::make_mut(&mut self.samples).retain(|sample| sample.generation < generation);
    }

    pub(super) fn record(&mut self, sample: Sample) {
        let samples = Arc::make_mut(&mut self.samples);
        match samples.binary_search_by_key(&sample.generation, |known| known.generation) {
            Ok(index) => samples[index].changes = sample.changes.or(samples[index].changes),
            Err(index) => samples.insert(index, sample),
        }
        if let [first, .., last] = samples[..]
            && samples.len() > MAX_SAMPLES
        {
            let gap = (last.generation - first.generation).div_ceil(MAX_SAMPLES as u64 / 2);
            samples.dedup_by(|later, kept| {
                later.generation - kept.generation < gap && later.generation < last.generation
            });
        }
    }
}
