//! State numbers, one at a time and 64 at a time.

use std::fmt;

/// What a square holds, as a number that only the rule gives a meaning. Under every rule 0 is empty, and
/// 1 is the critter that a file of two states has. The states above 1 are called the higher states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct State(pub u8);

impl State {
    pub const EMPTY: Self = Self(0);
    pub const ONE: Self = Self(1);
    pub const TWO: Self = Self(2);

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number, for looking the state up in a table.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether a square of this state is set in a bit plane. See [`StateBits`].
    pub const fn is_in_plane(self, plane: usize) -> bool {
        !self.is_empty() && (plane == 0 || (self.0 - 1) >> (plane - 1) & 1 == 1)
    }

    /// How many bit planes hold every state up to this one.
    pub const fn plane_count(self) -> usize {
        1 + (u8::BITS - self.0.saturating_sub(1).leading_zeros()) as usize
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The bit planes that 256 states take.
pub(crate) const MAX_PLANES: usize = State(u8::MAX).plane_count();

/// The states of 64 squares, as one word for each bit plane.
///
/// Plane 0 has the occupied squares. The planes after it, the upper planes, have each occupied square's
/// state less one, lowest bit first. A pattern that has only state 1 therefore needs only plane 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct StateBits(pub [u64; MAX_PLANES]);

impl StateBits {
    /// `state` on the given squares, and nothing on the others.
    #[inline]
    pub fn filled(state: State, squares: u64) -> Self {
        Self::from_planes(state.plane_count(), |plane| if state.is_in_plane(plane) { squares } else { 0 })
    }

    /// The first `count` planes from `word`, and the rest blank.
    #[inline]
    pub fn from_planes(count: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        let mut bits = Self::default();
        for (plane, slot) in bits.0.iter_mut().enumerate().take(count) {
            *slot = word(plane);
        }
        bits
    }

    /// From one state number for each square.
    #[inline(always)]
    pub fn from_numbers(numbers: &[u8; 64]) -> Self {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        let eights = bytemuck::cast::<_, [u64; 8]>(*numbers).map(u64::from_le);
        // The product gathers the low bit of each of eight bytes in its top byte.
        let gather = |bytes: u64| (bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let digits = |digit: usize| eights.iter().rfold(0, |word, bytes| word << 8 | gather(bytes >> digit));
        let in_any = eights.iter().fold(0, |all, bytes| all | bytes);
        let mut bits = Self::default();
        if in_any & !LOW_BITS == 0 {
            bits.0[0] = digits(0);
            return bits;
        }
        // Patterns with fertile critters are common enough for a short way of their own.
        if in_any & !(3 * LOW_BITS) == 0 {
            let (ones, twos) = (digits(0), digits(1));
            bits.0[..3].copy_from_slice(&[ones | twos, twos & !ones, twos & ones]);
            return bits;
        }
        // One is subtracted from all the numbers at once. Only the empty squares still borrow at the end.
        let mut borrow = u64::MAX;
        for digit in 0..8 {
            let word = if in_any >> digit & LOW_BITS == 0 { 0 } else { digits(digit) };
            bits.0[digit + 1] = word ^ borrow;
            borrow &= !word;
        }
        bits.0[0] = u64::MAX;
        Self(bits.0.map(|word| word & !borrow))
    }

    #[inline]
    pub const fn occupied(&self) -> u64 {
        self.0[0]
    }

    /// The squares that are in a higher state.
    #[inline]
    pub fn higher(&self) -> u64 {
        self.0[1..].iter().fold(0, |all, word| all | word)
    }

    /// The number of planes up to the last that is not blank, and at least one.
    #[inline]
    pub fn plane_count(&self) -> usize {
        // Most patterns have no more than two planes, so the others are tested all at once.
        if self.0[2..].iter().fold(0, |all, word| all | word) == 0 {
            return 1 + usize::from(self.0[1] != 0);
        }
        self.0.iter().rposition(|&word| word != 0).unwrap_or(0) + 1
    }

    #[inline]
    pub fn state_at(&self, bit: u32) -> State {
        if self.higher() >> bit & 1 == 0 {
            return State((self.occupied() >> bit & 1) as u8);
        }
        State(self.0[1..].iter().rfold(0u8, |number, word| number << 1 | (word >> bit & 1) as u8) + 1)
    }

    /// Each state that is present, with its squares.
    #[inline]
    pub fn by_state(self) -> impl Iterator<Item = (State, u64)> {
        let mut rest = self.occupied();
        std::iter::from_fn(move || {
            let state = self.state_at((rest != 0).then(|| rest.trailing_zeros())?);
            let squares = self.squares_in(state);
            rest &= !squares;
            Some((state, squares))
        })
    }

    /// The squares that are in `state`.
    #[inline]
    pub fn squares_in(&self, state: State) -> u64 {
        if state == State::ONE {
            return self.occupied() & !self.higher();
        }
        self.0.iter().zip(Self::filled(state, u64::MAX).0).fold(u64::MAX, |same, (a, b)| same & !(a ^ b))
    }

    /// With the occupied squares of `top` laid over these.
    #[inline]
    pub fn overlaid(&self, top: &Self) -> Self {
        Self(std::array::from_fn(|plane| self.0[plane] & !top.occupied() | top.0[plane]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_comes_back_from_its_planes() {
        for first in [0, 64, 128, 192] {
            let state = |bit: u32| State(first + bit as u8);
            let bits = (0..64).fold(StateBits::default(), |bits, bit| {
                bits.overlaid(&StateBits::filled(state(bit), 1 << bit))
            });
            assert!(
                (0..64)
                    .all(|bit| bits.state_at(bit) == state(bit) && bits.squares_in(state(bit)) == 1 << bit)
            );
            assert_eq!(StateBits::from_numbers(&std::array::from_fn(|bit| state(bit as u32).0)), bits);
            assert_eq!(bits.plane_count(), state(63).plane_count());
        }
        for states in 2..=5 {
            let numbers = std::array::from_fn(|bit| bit as u8 % states);
            let bits = StateBits::from_numbers(&numbers);
            assert_eq!(std::array::from_fn(|bit| bits.state_at(bit as u32).0), numbers);
            assert_eq!(bits.plane_count(), State(states - 1).plane_count());
        }
        assert_eq!([0, 1, 2, 3, 4, 5, 255].map(|number| State(number).plane_count()), [1, 1, 2, 3, 3, 4, 9]);
    }
}
