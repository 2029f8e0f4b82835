//! Vectors of rows. The arithmetic is written once, against [`Lanes`].

use std::ops::{BitAnd, BitOr, BitXor};

use super::numbers::{Number, numbers_in, pairwise};

/// Consecutive rows of 64 squares each, topmost first.
pub(in crate::engine::step) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const ROWS: usize;
    /// Whether [`select`](Self::select) is one instruction.
    const SELECTS_AT_ONCE: bool = false;
    /// Whether [`northern`](Self::northern) and [`southern`](Self::southern) cost more than a trip through memory.
    const SHIFTS_ROWS_SLOWLY: bool = false;

    /// Every row is `word`.
    fn splat(word: u64) -> Self;

    /// The first [`ROWS`](Self::ROWS) of `rows`.
    fn load(rows: &[u64]) -> Self;

    fn store(self, rows: &mut [u64]);

    /// Each square's western neighbor. The first column comes from the last of `west`.
    fn western(self, west: Self) -> Self;

    /// Each square's eastern neighbor. The last column comes from the first of `east`.
    fn eastern(self, east: Self) -> Self;

    /// The square two to the east of each.
    fn second_eastern(self, east: Self) -> Self;

    /// Each square's northern neighbor. The first row comes from the last of `north`.
    fn northern(self, north: Self) -> Self;

    /// Each square's southern neighbor. The last row comes from the first of `south`.
    fn southern(self, south: Self) -> Self;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// The low bit of `a + b + c`.
    #[inline(always)]
    fn parity(a: Self, b: Self, c: Self) -> Self {
        a ^ b ^ c
    }

    /// The high bit of `a + b + c`.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a & b) | ((a ^ b) & c)
    }

    /// `set` where `self` is set, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        // Written with an inverse, a loop would hold that inverse too, and run out of registers.
        clear ^ (self & (set ^ clear))
    }

    /// Life, from a square and the sum of its 3x3 block, which is `ones + 2 * (carry + twos) + 4 * fours`.
    #[inline(always)]
    fn life(alive: Self, ones: Self, carry: Self, twos: Self, fours: Self) -> Self {
        // An odd sum must be 3, which is one pair. An even one must be 4, which is two, on a critter.
        let has_wrong_parity = carry ^ twos ^ ones;
        ((alive | ones) & (fours ^ (carry | twos))).without(has_wrong_parity)
    }

    /// The sum of each pair of numbers.
    #[inline(always)]
    fn plus<T: Number>(self, other: Self) -> Self {
        pairwise::<Self, T>(self, other, u32::wrapping_add)
    }

    #[inline(always)]
    fn times<T: Number>(self, other: Self) -> Self {
        pairwise::<Self, T>(self, other, u32::wrapping_mul)
    }

    /// A bit for each number that is no larger than that of `other`.
    #[inline(always)]
    fn at_most<T: Number>(self, other: Self) -> u64 {
        let (words, others) = (self.words(), other.words());
        let (numbers, others): (&[T], &[T]) = (bytemuck::cast_slice(&words), bytemuck::cast_slice(&others));
        (0..numbers_in::<Self, T>())
            .fold(0, |bits, index| bits | u64::from(numbers[index] <= others[index]) << index)
    }

    /// The rows, in the first [`ROWS`](Self::ROWS) words.
    #[inline(always)]
    fn words(self) -> [u64; 8] {
        let mut words = [0; 8];
        self.store(&mut words);
        words
    }

    /// The columns that have a square set in any row.
    #[inline(always)]
    fn columns(self) -> u64 {
        self.words().iter().fold(0, |all, row| all | row)
    }
}

/// The portable vector: one row.
impl Lanes for u64 {
    const ROWS: usize = 1;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn load(rows: &[u64]) -> Self {
        rows[0]
    }

    #[inline(always)]
    fn store(self, rows: &mut [u64]) {
        rows[0] = self;
    }

    #[inline(always)]
    fn western(self, west: Self) -> Self {
        self << 1 | west >> 63
    }

    #[inline(always)]
    fn eastern(self, east: Self) -> Self {
        self >> 1 | east << 63
    }

    #[inline(always)]
    fn second_eastern(self, east: Self) -> Self {
        self >> 2 | east << 62
    }

    #[inline(always)]
    fn northern(self, north: Self) -> Self {
        north
    }

    #[inline(always)]
    fn southern(self, south: Self) -> Self {
        south
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
}
