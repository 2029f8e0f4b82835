use super::timeline::{Era, EraId, Timeline};
use crate::engine::Biosphere;

const MAX_CHECKPOINTS: usize = 1024;

/// Generations kept to shorten a replay. Any may be dropped, so they live outside undo.
///
/// Thinning keeps gaps in proportion to their distance from the present: the last moments are all
/// there, and the far past is a short replay from the nearest one.
#[derive(Default)]
pub(super) struct Checkpoints {
    /// Sorted by key.
    kept: Vec<Checkpoint>,
}

struct Checkpoint {
    era: EraId,
    biosphere: Biosphere,
    bytes: usize,
}

impl Checkpoint {
    fn key(&self) -> (EraId, u64) {
        (self.era, self.biosphere.generation())
    }
}

impl Checkpoints {
    /// The latest known generation of `era` up to `generation`.
    pub fn nearest<'a>(&'a self, era: &'a Era, generation: u64) -> &'a Biosphere {
        let before = &self.kept[..self.kept.partition_point(|kept| kept.key() <= (era.id, generation))];
        before.last().filter(|kept| kept.era == era.id).map_or(&era.first, |kept| &kept.biosphere)
    }

    /// Keeps `biosphere`, which takes `bytes`, and thins the others to fit `budget`.
    pub fn keep(&mut self, timeline: &Timeline, biosphere: Biosphere, bytes: usize, budget: usize) {
        let now = biosphere.generation();
        let checkpoint = Checkpoint { era: timeline.era_at(now).id, biosphere, bytes };
        if let Err(index) = self.kept.binary_search_by_key(&checkpoint.key(), Checkpoint::key) {
            self.kept.insert(index, checkpoint);
        }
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

    /// The gap that dropping a checkpoint would leave, over its distance from `now`.
    fn worth(&self, index: usize, timeline: &Timeline, now: u64) -> f64 {
        let (era, generation) = self.kept[index].key();
        if !timeline.has_era(era) {
            return 0.0;
        }
        let beside =
            |index: usize| self.kept.get(index).filter(|kept| kept.era == era).map(|kept| kept.key().1);
        let before = beside(index.wrapping_sub(1)).unwrap_or(timeline.era_at(generation).first.generation());
        let after = beside(index + 1).unwrap_or(generation);
        after.saturating_sub(before) as f64 / (now.abs_diff(generation) as f64 + 0.001)
    }
}
