//! A table's items while several threads read them and add to them. All of HashLife's `unsafe` is here.
//!
//! A key is written once, into a [`FreeSlot`] that only one thread holds. Other threads learn of the slot only
//! through a store with `Release` ordering that follows, of an index entry or of a future, and HashLife makes
//! up no slot but 0, which is never written. So no key is read while it is written. All that changes later is
//! the [`Memo`], which is atomic.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::offset_of;
use std::sync::atomic::AtomicU32;

use bytemuck::Zeroable;

use super::node::{HashedBranch, Memo, Quadrants};
use super::occupancy::FreeSlot;
use super::table::Key;
use crate::engine::step::kernel::prefetch_at;

#[derive(Clone, Copy)]
pub(super) struct Items<'a, K: Key> {
    first: *mut K::Item,
    len: usize,
    borrowed: PhantomData<&'a K>,
}

// SAFETY: the items are plain data, and the module says why no access races.
unsafe impl<K: Key> Sync for Items<'_, K> {}

impl<'a, K: Key> Items<'a, K> {
    pub fn new(items: &'a mut [K::Item]) -> Self {
        const { assert!(size_of::<K>() <= size_of::<K::Item>() && align_of::<K>() <= align_of::<K::Item>()) };
        Self { first: items.as_mut_ptr(), len: items.len(), borrowed: PhantomData }
    }

    #[inline(always)]
    fn item(self, slot: usize) -> *mut K::Item {
        assert!(slot < self.len);
        self.first.wrapping_add(slot)
    }

    #[inline(always)]
    pub fn key(self, slot: usize) -> &'a K {
        // SAFETY: the item is in bounds and has room for a key, any bits make one, and it is no longer written.
        unsafe { &*self.item(slot).cast() }
    }

    #[inline(always)]
    pub fn write(self, slot: &FreeSlot, key: &K) {
        let item = self.item(slot.get());
        // SAFETY: the item is in bounds and has room for a key, and no other thread knows of a free slot.
        unsafe {
            item.write(K::Item::zeroed());
            item.cast::<K>().write(*key);
        }
    }

    #[inline(always)]
    pub fn prefetch(self, slot: usize) {
        prefetch_at(self.first.wrapping_add(slot));
    }
}

impl<'a> Items<'a, Quadrants> {
    #[inline(always)]
    pub fn memo(self, slot: usize) -> &'a Memo {
        const START: usize = offset_of!(HashedBranch, future);
        const { assert!(START + size_of::<Memo>() == size_of::<HashedBranch>() && align_of::<Memo>() == 4) };
        // SAFETY: a memo has the layout of the end of a branch, which is only reached through it while shared.
        unsafe { &*self.item(slot).byte_add(START).cast() }
    }
}

/// The same numbers, for several threads.
pub(super) fn as_atomic<const N: usize>(rows: &mut [[u32; N]]) -> &[[AtomicU32; N]] {
    const { assert!(align_of::<AtomicU32>() == align_of::<u32>()) };
    // SAFETY: the two have one layout, and the exclusive borrow keeps all other access away.
    unsafe { std::slice::from_raw_parts(rows.as_mut_ptr().cast(), rows.len()) }
}
