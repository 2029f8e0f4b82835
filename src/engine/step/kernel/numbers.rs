//! Vectors as rows of numbers, for the sums of Larger than Life.

use bytemuck::Pod;

use super::Lanes;

/// An unsigned number of 8, 16 or 32 bits, whose arithmetic wraps around.
pub(in crate::engine::step) trait Number: Pod + Ord + Into<u32> {
    fn wrapped(number: u32) -> Self;

    /// A word that is filled with `number`.
    #[inline(always)]
    fn repeated(number: i32) -> u64 {
        let ones = u64::MAX / u64::from(Self::wrapped(u32::MAX).into());
        u64::from(Self::wrapped(number.cast_unsigned()).into()) * ones
    }
}

impl Number for u8 {
    #[inline(always)]
    fn wrapped(number: u32) -> Self {
        number as Self
    }
}

impl Number for u16 {
    #[inline(always)]
    fn wrapped(number: u32) -> Self {
        number as Self
    }
}

impl Number for u32 {
    #[inline(always)]
    fn wrapped(number: u32) -> Self {
        number
    }
}

/// How many numbers a vector holds.
#[inline(always)]
pub(in crate::engine::step) const fn numbers_in<V: Lanes, T: Number>() -> usize {
    V::ROWS * 8 / size_of::<T>()
}

#[inline(always)]
pub(in crate::engine::step) fn load<V: Lanes, T: Number>(numbers: &[T]) -> V {
    let mut words = [0; 8];
    bytemuck::cast_slice_mut(&mut words[..V::ROWS]).copy_from_slice(&numbers[..numbers_in::<V, T>()]);
    V::load(&words)
}

#[inline(always)]
pub(in crate::engine::step) fn store<V: Lanes, T: Number>(vector: V, numbers: &mut [T]) {
    numbers[..numbers_in::<V, T>()].copy_from_slice(bytemuck::cast_slice(&vector.words()[..V::ROWS]));
}

/// Each pair of numbers `combined`, for an instruction set that has no instruction of its own for that.
#[inline(always)]
pub(super) fn pairwise<V: Lanes, T: Number>(a: V, b: V, combined: impl Fn(u32, u32) -> u32) -> V {
    let (mut words, others) = (a.words(), b.words());
    let (numbers, others): (&mut [T], &[T]) =
        (bytemuck::cast_slice_mut(&mut words), bytemuck::cast_slice(&others));
    for index in 0..numbers_in::<V, T>() {
        numbers[index] = T::wrapped(combined(numbers[index].into(), others[index].into()));
    }
    V::load(&words)
}
