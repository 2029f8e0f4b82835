//! A growing array for the engines' bulk data.
//!
//! A `Vec` of a gigabyte stalls and needs twice its size when it grows, and sits in small pages. A
//! slab moves only while it is small: after that it reserves addresses for all that it may ever
//! hold, which cost no memory until they are written.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::{MmapMut, MmapOptions};

use crate::life::{Halt, MEBIBYTE};

/// Up to this size a slab lies on the heap, so that small patterns make no system calls.
const HEAP_BYTES: usize = MEBIBYTE / 8;
/// Huge pages start here, so that they do not weigh on small slabs.
#[cfg(target_os = "linux")]
const HUGE_PAGES_FROM: usize = MEBIBYTE / 2;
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
    /// At least `needed` zero bytes, and up to `wanted` if the system allows.
    fn new(needed: usize, wanted: usize) -> Result<Self, Halt> {
        if needed <= HEAP_BYTES {
            return Ok(Self::Heap(vec![Line([0; CACHE_LINE]); (2 * needed).div_ceil(CACHE_LINE)]));
        }
        let mut sizes = [wanted, wanted / 8, 2 * needed, needed].into_iter().filter(|&size| size >= needed);
        let map = sizes.find_map(|size| MmapOptions::new().len(size).no_reserve_swap().map_anon().ok());
        let map = map.ok_or(Halt::Memory)?;
        #[cfg(target_os = "linux")]
        if let Some(length) = map.len().checked_sub(HUGE_PAGES_FROM) {
            // Only a hint: without huge pages the slab is slower, no more.
            let _ = map.advise_range(memmap2::Advice::HugePage, HUGE_PAGES_FROM, length);
        }
        Ok(Self::Mapped(map))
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
            let mut storage = Storage::new(needed, self.limit.saturating_mul(size_of::<T>()))?;
            let kept = self.len * size_of::<T>();
            storage.bytes_mut()[..kept].copy_from_slice(&self.storage.bytes()[..kept]);
            self.storage = storage;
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
