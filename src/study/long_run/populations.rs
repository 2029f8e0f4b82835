//! The population over time. It proves nothing, but it tells which period is worth trying to prove.

/// Later samples are not kept, and so no longer give hints.
const MAX_SAMPLES: usize = 1 << 22;
/// For how many generations the changes must have repeated to be a hint.
const MIN_REPEAT: u64 = 36;

/// The population at the start and at every `stride`-th generation after it.
pub(super) struct Populations {
    samples: Vec<i64>,
    stride: u64,
}

impl Populations {
    pub const fn new(stride: u64) -> Self {
        Self { samples: Vec::new(), stride }
    }

    pub fn push(&mut self, population: u128) {
        if self.samples.len() < MAX_SAMPLES {
            self.samples.push(population as i64);
        }
    }

    /// The period that is worth trying to prove, if one is.
    pub fn period(&self) -> Option<u64> {
        if self.samples.len() == MAX_SAMPLES {
            return None;
        }
        let (repeat, long) = (self.longest_repeat(), self.samples.len() / 4);
        let period = match repeat {
            Some((period, length)) if length >= long => Some(period),
            _ => self.period_of_growth(long).or(repeat.map(|(period, _)| period)),
        };
        period.map(|period| period as u64 * self.stride)
    }

    /// The shortest period in which each of the last `length` samples has grown as much as in the period before.
    /// The swings of a stream of lightweight spaceships grow with it, so there the changes never repeat.
    fn period_of_growth(&self, length: usize) -> Option<usize> {
        let (samples, last) = (&self.samples, self.samples.len() - 1);
        let grows_evenly = |&period: &usize| {
            let growth = |sample: usize| samples[sample] - samples[sample - period];
            growth(last) > 0 && (0..length).all(|back| growth(last - back) == growth(last - back - period))
        };
        (1..=length).find(grows_evenly).filter(|_| length as u64 * self.stride >= MIN_REPEAT)
    }

    /// The period in which the latest changes have repeated for the longest, if they have three times over,
    /// and for how long. Both are in samples.
    fn longest_repeat(&self) -> Option<(usize, usize)> {
        let latest: Vec<i64> = self.samples.windows(2).rev().map(|pair| pair[1] - pair[0]).collect();
        // This is the Z algorithm: `matched[n]` changes are the same as those `n` samples before them.
        let mut matched = vec![0; latest.len() / 3 + 1];
        let (mut from, mut to, mut best) = (0, 0, None);
        for period in 1..matched.len() {
            let known = if period < to { matched[period - from].min(to - period) } else { 0 };
            let more = latest[known..].iter().zip(&latest[period + known..]).take_while(|(a, b)| a == b);
            let length = known + more.count();
            matched[period] = length;
            if period + length > to {
                (from, to) = (period, period + length);
            }
            let is_hint = length >= 2 * period && length as u64 * self.stride >= MIN_REPEAT;
            if is_hint && best.is_none_or(|best| length > matched[best]) {
                best = Some(period);
            }
        }
        best.map(|period| (period, matched[period]))
    }

    /// The steps before which the population cannot have settled into `period`.
    pub fn unsettled_steps(&self, period: u64) -> u64 {
        let later = self.samples.iter().skip((period / self.stride) as usize);
        let last = self.samples.iter().zip(later).rposition(|(a, b)| a != b);
        last.map_or(0, |sample| sample as u64 * self.stride + 1)
    }
}
