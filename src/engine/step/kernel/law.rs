//! A rule as bit-parallel logic.

use super::Lanes;
use crate::life::Rule;

/// For each square, how many of it and its western and eastern neighbors are set.
#[derive(Clone, Copy)]
pub(super) struct RowSum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Lanes> RowSum<V> {
    /// `west` and `east` are the same rows of the tiles on either side.
    #[inline(always)]
    pub fn of(west: V, own: V, east: V) -> Self {
        let (western, eastern) = (own.western(west), own.eastern(east));
        Self { ones: V::parity(western, eastern, own), twos: V::majority(western, eastern, own) }
    }
}

/// For each square, how many of its 3x3 block are set: `ones + 2 * (carry + twos) + 4 * fours`.
#[derive(Clone, Copy)]
pub(in crate::engine::step) struct BlockSum<V> {
    ones: V,
    carry: V,
    twos: V,
    fours: V,
}

impl<V: Lanes> BlockSum<V> {
    #[inline(always)]
    pub(super) fn of(north: RowSum<V>, own: RowSum<V>, south: RowSum<V>) -> Self {
        Self {
            ones: V::parity(north.ones, south.ones, own.ones),
            carry: V::majority(north.ones, south.ones, own.ones),
            twos: V::parity(north.twos, south.twos, own.twos),
            fours: V::majority(north.twos, south.twos, own.twos),
        }
    }

    /// The sum in binary, lowest bit first.
    #[inline(always)]
    fn bits(self) -> [V; 4] {
        let carried = self.carry & self.twos;
        [self.ones, self.carry ^ self.twos, self.fours ^ carried, self.fours & carried]
    }
}

/// What decides the next generation where no critter is fertile.
pub(in crate::engine::step) trait Law {
    fn next<V: Lanes>(&self, alive: V, sum: BlockSum<V>) -> V;
}

/// B3/S23, which needs a third of the logic of a [`Table`].
pub(in crate::engine::step) struct Life;

impl Law for Life {
    #[inline(always)]
    fn next<V: Lanes>(&self, alive: V, sum: BlockSum<V>) -> V {
        V::life(alive, sum.ones, sum.carry, sum.twos, sum.fours)
    }
}

/// Any rule.
#[derive(Clone)]
pub(in crate::engine::step) struct Table {
    birth: Outcomes,
    survival: Outcomes,
    pub is_life: bool,
}

impl Table {
    pub fn new(rule: Rule) -> Self {
        Self {
            birth: Outcomes::new(|sum| rule.gives_birth(sum)),
            survival: Outcomes::new(|sum| sum > 0 && rule.lets_survive(sum - 1)),
            is_life: rule == Rule::LIFE,
        }
    }

    /// The next occupied squares, where `fertile` counts once more toward a birth.
    #[inline(always)]
    pub(super) fn next_weighted<V: Lanes>(&self, alive: V, sum: BlockSum<V>, fertile: BlockSum<V>) -> V {
        let (count, extra) = (sum.bits(), fertile.bits());
        let (mut weight, mut carry) = (count, V::splat(0));
        for bit in 0..4 {
            weight[bit] = V::parity(count[bit], extra[bit], carry);
            carry = V::majority(count[bit], extra[bit], carry);
        }
        let past_nine = carry | (weight[3] & (weight[1] | weight[2]));
        alive.select(self.survival.at(count), self.birth.at(weight).without(past_nine))
    }
}

impl Law for Table {
    #[inline(always)]
    fn next<V: Lanes>(&self, alive: V, sum: BlockSum<V>) -> V {
        let bits = sum.bits();
        alive.select(self.survival.at(bits), self.birth.at(bits))
    }
}

/// Yes or no for each sum of a 3x3 block. Each word is all ones or all zeros.
#[derive(Clone)]
struct Outcomes {
    by_sum: [u64; 10],
    /// The same as a polynomial: an outcome is the XOR of the terms whose index has only bits of its sum.
    terms: [u64; 10],
}

impl Outcomes {
    fn new(holds: impl Fn(u8) -> bool) -> Self {
        let by_sum: [u64; 10] = std::array::from_fn(|sum| if holds(sum as u8) { u64::MAX } else { 0 });
        let term =
            |index: usize| (0..10).filter(|sum| sum & !index == 0).fold(0, |term, sum| term ^ by_sum[sum]);
        Self { by_sum, terms: std::array::from_fn(term) }
    }

    /// The outcome for each square, for a sum up to 9.
    #[inline(always)]
    fn at<V: Lanes>(&self, [ones, twos, fours, eights]: [V; 4]) -> V {
        let under_four = Self::choose(twos, self.pair(2, ones), self.pair(0, ones));
        let from_four = Self::choose(twos, self.pair(6, ones), self.pair(4, ones));
        Self::choose(eights, self.pair(8, ones), Self::choose(fours, from_four, under_four))
    }

    #[inline(always)]
    fn pair<V: Lanes>(&self, even: usize, ones: V) -> V {
        let words = if V::SELECTS_AT_ONCE { &self.by_sum } else { &self.terms };
        Self::choose(ones, V::splat(words[even + 1]), V::splat(words[even]))
    }

    /// Where a select takes three instructions, a step of the polynomial takes two.
    #[inline(always)]
    fn choose<V: Lanes>(bit: V, set: V, clear: V) -> V {
        if V::SELECTS_AT_ONCE { bit.select(set, clear) } else { clear ^ (bit & set) }
    }
}
