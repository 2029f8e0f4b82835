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
    /// From the sums of these rows and of the vectors before and after them.
    #[inline(always)]
    pub(super) fn of(before: RowSum<V>, own: RowSum<V>, after: RowSum<V>) -> Self {
        let (north_ones, south_ones) = (own.ones.northern(before.ones), own.ones.southern(after.ones));
        let (north_twos, south_twos) = (own.twos.northern(before.twos), own.twos.southern(after.twos));
        Self {
            ones: V::parity(north_ones, south_ones, own.ones),
            carry: V::majority(north_ones, south_ones, own.ones),
            twos: V::parity(north_twos, south_twos, own.twos),
            fours: V::majority(north_twos, south_twos, own.twos),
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

/// Any rule. Each entry is all ones or all zeros, and is indexed by the sum of a 3x3 block.
#[derive(Clone)]
pub(in crate::engine::step) struct Table {
    birth: [u64; 10],
    survival: [u64; 10],
    pub is_life: bool,
}

impl Table {
    pub fn new(rule: Rule) -> Self {
        let mask = |holds| if holds { u64::MAX } else { 0 };
        Self {
            birth: std::array::from_fn(|sum| mask(rule.gives_birth(sum as u8))),
            survival: std::array::from_fn(|sum| mask(sum > 0 && rule.lets_survive(sum as u8 - 1))),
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
        alive.select(look_up(&self.survival, count), look_up(&self.birth, weight).without(past_nine))
    }
}

impl Law for Table {
    #[inline(always)]
    fn next<V: Lanes>(&self, alive: V, sum: BlockSum<V>) -> V {
        let bits = sum.bits();
        alive.select(look_up(&self.survival, bits), look_up(&self.birth, bits))
    }
}

/// `table[index]` for each square, for an index up to 9.
#[inline(always)]
fn look_up<V: Lanes>(table: &[u64; 10], [ones, twos, fours, eights]: [V; 4]) -> V {
    #[inline(always)]
    fn pair<V: Lanes>(table: &[u64; 10], even: usize, ones: V) -> V {
        ones.select(V::splat(table[even + 1]), V::splat(table[even]))
    }
    let under_four = twos.select(pair(table, 2, ones), pair(table, 0, ones));
    let under_eight = twos.select(pair(table, 6, ones), pair(table, 4, ones));
    eights.select(pair(table, 8, ones), fours.select(under_eight, under_four))
}
