use std::fmt;
use std::ops::RangeInclusive;

/// A set of counts, as ranges that rise and do not touch. It displays as HROT lists them, such as `2,5-7`.
#[derive(Clone)]
pub(crate) struct CountRanges(Vec<RangeInclusive<i32>>);

impl CountRanges {
    pub(super) fn new(mut ranges: Vec<RangeInclusive<i32>>) -> Self {
        ranges.retain(|range| !range.is_empty());
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self(ranges)
    }

    pub fn ranges(&self) -> &[RangeInclusive<i32>] {
        &self.0
    }

    pub fn has(&self, count: i32) -> bool {
        self.0
            .get(self.0.partition_point(|range| *range.end() < count))
            .is_some_and(|range| range.contains(&count))
    }

    /// The other counts within `limits`.
    pub(super) fn complement(&self, limits: &RangeInclusive<i32>) -> Self {
        let starts = [*limits.start()].into_iter().chain(self.0.iter().map(|range| range.end() + 1));
        let ends = self.0.iter().map(|range| range.start() - 1).chain([*limits.end()]);
        Self::new(starts.zip(ends).map(|(start, end)| start..=end).collect())
    }

    /// With each count taken from `full`.
    pub(super) fn mirrored(&self, full: i32) -> Self {
        Self::new(self.0.iter().map(|range| full - range.end()..=full - range.start()).collect())
    }
}

impl fmt::Display for CountRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = self.0.iter().map(|range| match (range.start(), range.end()) {
            (start, end) if start == end => start.to_string(),
            (start, end) => format!("{start}-{end}"),
        });
        f.write_str(&spelled.collect::<Vec<_>>().join(","))
    }
}
