//! A growing array for the engines' bulk data.
//!
//! A `Vec` of a gigabyte sits in small pages and starts anywhere in a cache line. A large slab is mapped
//! from the system instead. It takes addresses for at most twice what it holds, since Windows commits
//! memory for them and a limit on address space counts them.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::life::{Halt, MEBIBYTE};

/// Up to this size a slab lies on the heap, so that small patterns make no system calls.
const HEAP_BYTES: usize = MEBIBYTE / 8;
/// A slab of this size or more gets huge pages, which would weigh on a smaller one.
const HUGE_PAGE: usize = 2 * MEBIBYTE;
const CACHE_LINE: usize = 64;

/// Starts on a cache line. New items are zero.
pub(super) struct Slab<T> {
    storage: Storage,
    len: usize,
    /// The most items that it is expected to hold.
    limit: usize,
    items: PhantomData<T>,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u8; CACHE_LINE]);

enum Storage {
    Heap(Vec<Line>),
    Mapped(MmapMut),
}

impl Storage {
    /// Makes room for `needed` bytes, and for up to `wanted` if the system allows. The first `kept` stay,
    /// and the rest are zero.
    fn grow(&mut self, kept: usize, needed: usize, wanted: usize) -> Result<(), Halt> {
        if let Self::Heap(lines) = self
            && needed <= HEAP_BYTES
        {
            lines.resize((2 * needed).div_ceil(CACHE_LINE), Line([0; CACHE_LINE]));
            return Ok(());
        }
        // The system starts a whole number of huge pages on the border of one.
        let rounded = |size: usize| if size > HUGE_PAGE { size.next_multiple_of(HUGE_PAGE) } else { size };
        self.map(kept, rounded(wanted))
            .or_else(|_| self.map(kept, rounded(needed)))
            .map_err(|_| Halt::Memory)?;
        #[cfg(target_os = "linux")]
        if let Self::Mapped(map) = self
            && needed >= HUGE_PAGE
        {
            // Only a hint: without huge pages the slab is slower, no more.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(())
    }

    #[cfg_attr(target_os = "linux", expect(unsafe_code))]
    fn map(&mut self, kept: usize, size: usize) -> std::io::Result<()> {
        // Linux moves the pages without copying them.
        #[cfg(target_os = "linux")]
        if let Self::Mapped(map) = self {
            // SAFETY: remapping is unsafe past the end of a file, and no file backs this map.
            return unsafe { map.remap(size, memmap2::RemapOptions::new().may_move(true)) };
        }
        let mut map = MmapMut::map_anon(size)?;
        map[..kept].copy_from_slice(&self.bytes()[..kept]);
        *self = Self::Mapped(map);
        Ok(())
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Heap(lines) => bytemuck::cast_slice(lines),
            Self::Mapped(map) => map,
        }
    }

    #[inline]
    fn bytes_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(lines) => bytemuck::cast_slice_mut(lines),
            Self::Mapped(map) => map,
        }
    }
}

impl<T: Pod> Slab<T> {
    pub fn new(limit: usize) -> Self {
        Self { storage: Storage::Heap(Vec::new()), len: 0, limit, items: PhantomData }
    }

    /// Makes it at least `len` items long.
    pub fn grow_to(&mut self, len: usize) -> Result<(), Halt> {
        let needed = len.checked_mul(size_of::<T>()).ok_or(Halt::Memory)?;
        if needed > self.storage.bytes().len() {
            let wanted = needed.saturating_mul(2).min(self.limit.saturating_mul(size_of::<T>())).max(needed);
            self.storage.grow(self.len * size_of::<T>(), needed, wanted)?;
        }
        self.len = self.len.max(len);
        Ok(())
    }
}

impl<T: Pod> Deref for Slab<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.storage.bytes()[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Slab<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.storage.bytes_mut()[..self.len * size_of::<T>()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slab_keeps_its_items_as_it_grows_and_takes_addresses_for_little_more() {
        let mut slab = Slab::<u64>::new(1 << 40);
        for len in (0..22).map(|doublings| (1 << doublings) + 1) {
            let old = slab.len();
            slab.grow_to(len).unwrap();
            assert!(
                slab[..old].iter().copied().eq(1..=old as u64) && slab[old..].iter().all(|&item| item == 0)
            );
            assert!(slab.storage.bytes().len() <= 2 * size_of_val(&*slab) + HUGE_PAGE);
            slab.iter_mut().zip(1..).for_each(|(item, number)| *item = number);
        }
    }
}
