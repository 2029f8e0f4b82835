use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::Biosphere;
use crate::life::Rule;

const MAX_SEGMENTS: usize = 256;
const MAX_SAMPLES: usize = 2048;

/// Identifies a segment for as long as the program runs. A newer segment has a greater id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SegmentId(u64);

/// The generations from one edit to the next. All of them follow from the first by the rule.
#[derive(Debug)]
pub(crate) struct Segment {
    pub id: SegmentId,
    pub first: Biosphere,
    bytes: usize,
}

impl Segment {
    fn new(first: Biosphere, bytes: usize) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { id: SegmentId(NEXT_ID.fetch_add(1, Relaxed)), first, bytes })
    }
}

/// One point of the population plot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub generation: u64,
    /// The rule that gives the states their meaning. An edit may change it along the timeline.
    pub rule: Rule,
    /// The two parts of [`Rule::split`].
    pub in_state_one: f32,
    in_higher_states: f32,
    /// The births and deaths, which are known only if the generation before was seen too.
    pub changes: Option<(f32, f32)>,
}

impl Sample {
    /// The critters in the higher states, unless those meant something else than they do under `rule`.
    pub fn higher_under(&self, rule: Rule) -> Option<f32> {
        (self.rule.higher_states() == rule.higher_states()).then_some(self.in_higher_states)
    }

    pub(super) fn of(biosphere: &Biosphere, previous: Option<&Biosphere>) -> Self {
        let previous = previous.filter(|previous| previous.generation() + 1 == biosphere.generation());
        let [in_state_one, in_higher_states] =
            biosphere.rule().split(biosphere.counts()).map(|count| count as f32);
        let changes = previous.map(|previous| biosphere.changes_from(previous));
        Self {
            generation: biosphere.generation(),
            rule: biosphere.rule(),
            in_state_one,
            in_higher_states,
            changes: changes.map(|(births, deaths)| (births as f32, deaths as f32)),
        }
    }
}

/// A biosphere's past: a segment for each edit, from which any generation can be replayed, and samples of
/// the population for the plot.
#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    /// Sorted by generation, and never empty.
    segments: Vec<Arc<Segment>>,
    /// Sorted by generation, and never empty. The last is the farthest generation that was reached.
    samples: Arc<Vec<Sample>>,
}

impl Timeline {
    pub(super) fn new(first: Biosphere) -> Self {
        Self { samples: Arc::new(vec![Sample::of(&first, None)]), segments: vec![Segment::new(first, 0)] }
    }

    pub fn first_generation(&self) -> u64 {
        self.segments[0].first.generation()
    }

    pub fn last_generation(&self) -> u64 {
        self.samples.last().map_or(0, |sample| sample.generation)
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The segment of the newest edit. It changes only when an edit is made or dropped.
    pub fn last_segment(&self) -> SegmentId {
        self.segment_at(u64::MAX).id
    }

    pub fn segment_at(&self, generation: u64) -> &Segment {
        &self.segments[self
            .segments
            .partition_point(|segment| segment.first.generation() <= generation)
            .saturating_sub(1)]
    }

    pub(super) fn edits_after(&self, generation: u64) -> impl Iterator<Item = &Biosphere> {
        self.segments
            .iter()
            .map(|segment| &segment.first)
            .filter(move |first| first.generation() > generation)
    }

    pub(super) fn has_segment(&self, id: SegmentId) -> bool {
        self.segments.binary_search_by_key(&id, |segment| segment.id).is_ok()
    }

    /// What a copy costs beyond the biospheres in it.
    pub(super) fn own_bytes(&self) -> usize {
        size_of_val(self.samples()) + size_of_val(self.segments.as_slice())
    }

    /// What the edits after the first one take.
    pub(super) fn edit_bytes(&self) -> usize {
        self.segments[1..].iter().map(|segment| segment.bytes).sum()
    }

    /// Replaces everything from the generation of `edited` on. The oldest segments are dropped to fit
    /// `budget`.
    pub(super) fn start_segment(&mut self, edited: Biosphere, budget: usize) {
        self.truncate(edited.generation());
        self.record(Sample::of(&edited, None));
        let bytes = self.segments.last().map_or(0, |segment| edited.bytes_beyond(&segment.first));
        self.segments.push(Segment::new(edited, bytes));
        while self.segments.len() > MAX_SEGMENTS || self.edit_bytes() > budget {
            self.segments.remove(0);
            let first = self.first_generation();
            Arc::make_mut(&mut self.samples).retain(|sample| sample.generation >= first);
        }
    }

    /// Forgets the edits after `generation`, so that stepping on from it follows the rule alone.
    pub(super) fn drop_edits_after(&mut self, generation: u64) {
        let next_edit = self.edits_after(generation).next().map(Biosphere::generation);
        if let Some(edited) = next_edit {
            self.truncate(edited);
        }
    }

    /// Forgets `generation` and all after it.
    pub(super) fn truncate(&mut self, generation: u64) {
        self.segments.retain(|segment| segment.first.generation() < generation);
        Arc::make_mut(&mut self.samples).retain(|sample| sample.generation < generation);
    }

    /// Adds a sample, and thins the samples evenly when there are too many.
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
