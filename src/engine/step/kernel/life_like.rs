//! The kernels for Life-like rules. The one upper plane has the fertile critters.

use super::sums::SlidingSums;
use super::{
    BlockSum, Change, Differences, Lanes, RuleLogic, Surrounded, Surroundings, Workspace, step_by_sums,
};
use crate::engine::tree::Plane;
use crate::life::LifeLike;

/// A rule that needs only each square and the sum of its 3x3 block.
pub(super) trait SumRule: Clone {
    fn next<V: Lanes>(&self, alive: V, sum: BlockSum<V>) -> V;
}

/// B3/S23, which needs a third of the logic of a [`CountTable`], and takes that only for fertile critters.
#[derive(Clone)]
pub(super) struct Life(CountTable);

impl Life {
    pub fn new() -> Self {
        Self(CountTable::new(LifeLike::LIFE))
    }
}

impl SumRule for Life {
    #[inline(always)]
    fn next<V: Lanes>(&self, alive: V, sum: BlockSum<V>) -> V {
        V::life(alive, sum.ones, sum.carry, sum.twos, sum.fours)
    }
}

impl RuleLogic for Life {
    type UpperPlanes = [Plane; 1];

    const MAKES_HIGHER_STATES: bool = false;

    #[inline(always)]
    fn upper_count(&self) -> usize {
        1
    }

    #[inline(always)]
    fn step_plain<V: Lanes>(
        &self,
        tile: &Surroundings<'_>,
        next: &mut Plane,
        workspace: &mut Workspace,
    ) -> Change {
        step_by_sums::<V>(self, tile, next, workspace)
    }

    #[inline(always)]
    fn step_states<V: Lanes, P: Surrounded>(
        &self,
        plane: impl Fn(usize) -> P,
        next_occupied: &mut Plane,
        next_upper: &mut [Plane],
        workspace: &mut Workspace,
    ) -> Change {
        self.0.step_states::<V, P>(plane, next_occupied, next_upper, workspace)
    }
}

/// Any counts for birth and survival.
#[derive(Clone)]
pub(super) struct CountTable {
    birth: Outcomes,
    survival: Outcomes,
    /// For each of their terms, that for birth in bit 0 and that for survival in bit 1.
    both_terms: [u8; 10],
}

impl CountTable {
    pub fn new(rule: LifeLike) -> Self {
        let birth = Outcomes::new(|sum| rule.gives_birth(sum));
        // The sum of a critter's block includes the critter.
        let survival = Outcomes::new(|sum| sum > 0 && rule.lets_survive(sum - 1));
        let both_terms = std::array::from_fn(|term| (birth.terms[term] & 1 | survival.terms[term] & 2) as u8);
        Self { birth, survival, both_terms }
    }

    /// The next occupied squares, where `fertile` counts once more toward a birth.
    #[inline(always)]
    fn next_weighted<V: Lanes>(&self, alive: V, sum: BlockSum<V>, fertile: BlockSum<V>) -> V {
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

impl SumRule for CountTable {
    #[inline(always)]
    fn next<V: Lanes>(&self, alive: V, sum: BlockSum<V>) -> V {
        let bits = sum.bits();
        if V::SELECTS_AT_ONCE {
            return alive.select(self.survival.at(bits), self.birth.at(bits));
        }
        // Two polynomials would need more constants than there are registers. One does for both, if each of its
        // terms is loaded from the four things that it can be.
        let choices = [V::splat(0), V::splat(u64::MAX) ^ alive, alive, V::splat(u64::MAX)];
        at_sum(
            #[inline(always)]
            |term| choices[usize::from(self.both_terms[term] & 3)],
            bits,
        )
    }
}

impl RuleLogic for CountTable {
    type UpperPlanes = [Plane; 1];

    const MAKES_HIGHER_STATES: bool = false;

    #[inline(always)]
    fn upper_count(&self) -> usize {
        1
    }

    #[inline(always)]
    fn step_plain<V: Lanes>(
        &self,
        tile: &Surroundings<'_>,
        next: &mut Plane,
        workspace: &mut Workspace,
    ) -> Change {
        step_by_sums::<V>(self, tile, next, workspace)
    }

    #[inline(always)]
    fn step_states<V: Lanes, P: Surrounded>(
        &self,
        plane: impl Fn(usize) -> P,
        next_occupied: &mut Plane,
        next_upper: &mut [Plane],
        _: &mut Workspace,
    ) -> Change {
        let (occupied, fertile) = (plane(0), plane(1));
        let (occupied, fertile) = (&occupied.surroundings(), &fertile.surroundings());
        let (mut counts, mut extras) = (SlidingSums::<V>::new(occupied), SlidingSums::<V>::new(fertile));
        let (next_fertile, mut differences) = (&mut next_upper[0], Differences::new());
        for vector in 0..64 / V::ROWS {
            let row = vector * V::ROWS;
            let (count, extra) = (counts.sum_at(occupied, row), extras.sum_at(fertile, row));
            let alive = self.next_weighted(V::load(&occupied.own[row..]), count, extra);
            differences.replace(next_occupied, row, alive);
            differences.replace(next_fertile, row, alive & V::load(&fertile.own[row..]));
        }
        differences.finish()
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
    fn at<V: Lanes>(&self, bits: [V; 4]) -> V {
        let words = if V::SELECTS_AT_ONCE { &self.by_sum } else { &self.terms };
        at_sum(
            #[inline(always)]
            |index| V::splat(words[index]),
            bits,
        )
    }
}

/// Picks from ten entries by the bits of a sum. They are outcomes where a select is one instruction, and else terms.
#[inline(always)]
fn at_sum<V: Lanes>(entry: impl Fn(usize) -> V, [ones, twos, fours, eights]: [V; 4]) -> V {
    /// Where a select takes three instructions, a step of the polynomial takes two.
    #[inline(always)]
    fn choose<V: Lanes>(bit: V, set: V, clear: V) -> V {
        if V::SELECTS_AT_ONCE { bit.select(set, clear) } else { clear ^ (bit & set) }
    }
    let under_four = choose(twos, choose(ones, entry(3), entry(2)), choose(ones, entry(1), entry(0)));
    let from_four = choose(twos, choose(ones, entry(7), entry(6)), choose(ones, entry(5), entry(4)));
    choose(eights, choose(ones, entry(9), entry(8)), choose(fours, from_four, under_four))
}
