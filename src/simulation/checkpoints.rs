use super::timeline::{Segment, SegmentId, Timeline};
use crate::engine::Biosphere;

const MAX_CHECKPOINTS: usize = 1024;

/// Generations that are kept to shorten a replay. Any of them may be dropped, so undo does not restore them.
///
/// When there are too many, they are thinned so that each gap is in proportion to its distance from the
/// current generation. Recent generations are all kept, and distant ones are farther apart.
#[derive(Default)]
pub(super) struct Checkpoints {
    /// Sorted by segment, then by generation.
    kept: Vec<Checkpoint>,
}

struct Checkpoint {
    segment: SegmentId,
    biosphere: Biosphere,
    bytes: usize,
}

impl Checkpoint {
    fn key(&self) -> (SegmentId, u64) {
        (self.segment, self.biosphere.generation())
    }
}

impl Checkpoints {
    /// The latest known generation of `segment` up to `generation`.
    pub fn nearest<'a>(&'a self, segment: &'a Segment, generation: u64) -> &'a Biosphere {
        let before = &self.kept[..self.kept.partition_point(|kept| kept.key() <= (segment.id, generation))];
        before.last().filter(|kept| kept.segment == segment.id).map_or(&segment.first, |kept| &kept.biosphere)
    }

    /// Keeps `biosphere`, which takes `bytes`, and thins the others to fit `budget`.
    pub fn keep(&mut self, timeline: &Timeline, biosphere: Biosphere, bytes: usize, budget: usize) {
        let now = biosphere.generation();
        let checkpoint = Checkpoint { segment: timeline.segment_at(now).id, biosphere, bytes };
        if let Err(index) = self.kept.binary_search_by_key(&checkpoint.key(), Checkpoint::key) {
            self.kept.insert(index, checkpoint);
        }
        self.thin(timeline, now, budget);
    }

    /// Drops the checkpoints that are least useful at generation `now`, until the rest fit `budget`.
    pub fn thin(&mut self, timeline: &Timeline, now: u64, budget: usize) {
        while self.kept.len() > MAX_CHECKPOINTS || self.bytes() > budget {
            let worth = |index: usize| self.worth(index, timeline, now);
            let worths = (0..self.kept.len()).map(|index| (worth(index), index));
            let Some((_, least)) = worths.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            self.kept.remove(least);
        }
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|kept| kept.bytes).sum()
    }

    /// How useful a checkpoint is: the gap that dropping it would leave, divided by its distance from `now`.
    fn worth(&self, index: usize, timeline: &Timeline, now: u64) -> f64 {
        let (segment, generation) = self.kept[index].key();
        if !timeline.has_segment(segment) {
            return 0.0;
        }
        let beside = |index: usize| {
            self.kept.get(index).filter(|kept| kept.segment == segment).map(|kept| kept.key().1)
        };
        let before =
            beside(index.wrapping_sub(1)).unwrap_or(timeline.segment_at(generation).first.generation());
        let after = beside(index + 1).unwrap_or(generation);
        after.saturating_sub(before) as f64 / (now.abs_diff(generation) as f64 + 0.001)
    }
}
