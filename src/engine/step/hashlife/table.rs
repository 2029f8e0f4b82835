//! A set that holds each distinct item once and names it by a 32-bit slot.
//!
//! Items lie in the order of their making, which keeps those used together close. The index is open
//! addressed; an entry is a slot, with spare bits of the hash above it, so a search rarely reads an
//! item that it does not want. Items never move, and the index can be rebuilt from them a piece at
//! a time, so growing and collecting can both be canceled.

use std::hint::select_unpredictable;

use bytemuck::Pod;

use crate::engine::step::kernel::prefetch;
use crate::engine::step::slab::Slab;
use crate::life::{Halt, Progress};

/// The index is at most half full, and slots must fit in 31 bits.
const MAX_CAPACITY: usize = 1 << 30;

pub(super) trait TableItem: Pod {
    fn hash(&self) -> u64;

    fn is_same(&self, other: &Self) -> bool;
}

/// One bit a slot.
#[derive(Default)]
pub(super) struct SlotSet {
    words: Vec<u64>,
    count: usize,
}

impl SlotSet {
    /// Returns whether the mark is new.
    pub fn set(&mut self, slot: usize) -> bool {
        let is_new = !self.has(slot);
        self.words[slot / 64] |= 1 << (slot % 64);
        self.count += usize::from(is_new);
        is_new
    }

    #[inline]
    pub fn has(&self, slot: usize) -> bool {
        self.words.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }

    /// The share of the slots that are marked.
    pub fn share_of<T: TableItem>(&self, table: &NodeTable<T>) -> f64 {
        self.count as f64 / table.capacity() as f64
    }
}

/// Slot 0 is never given out, and stays zero.
pub(super) struct NodeTable<T> {
    items: Slab<T>,
    index: Slab<u32>,
    /// What the last collection kept.
    kept: SlotSet,
    /// Every slot before this one is taken; later ones are if they were kept.
    next: usize,
    /// The slots that the index still lacks.
    unindexed: std::ops::Range<usize>,
}

impl<T: TableItem> NodeTable<T> {
    pub fn new(memory: usize) -> Self {
        let items = Slab::new((memory / size_of::<T>()).min(MAX_CAPACITY));
        Self { items, index: Slab::new(0), kept: SlotSet::default(), next: 1, unindexed: 0..0 }
    }

    pub fn capacity(&self) -> usize {
        self.items.len()
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// The slots in use, with their items.
    pub fn taken(&self) -> impl Iterator<Item = (usize, &T)> {
        self.items.iter().enumerate().skip(1).filter(|&(slot, _)| slot < self.next || self.kept.has(slot))
    }

    pub fn is_full(&self) -> bool {
        self.next >= self.capacity()
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.capacity())
    }

    fn bytes_for(capacity: usize) -> usize {
        capacity * size_of::<T>() + Self::index_size(capacity) * size_of::<u32>() + capacity / 4
    }

    fn index_size(capacity: usize) -> usize {
        let size = (2 * capacity).next_power_of_two();
        // While memory hardly matters, growing fourfold saves half of the rebuilding.
        if size < 1 << 20 && size.ilog2() % 2 == 1 { 2 * size } else { size }
    }

    /// Makes more room, if the table then takes no more than `memory`.
    pub fn grow(&mut self, memory: usize) -> bool {
        let old = self.capacity();
        let fits = |&capacity: &usize| capacity <= MAX_CAPACITY && Self::bytes_for(capacity) <= memory;
        let Some(capacity) = [old + old / 4 + 256, old + old / 16 + 16].into_iter().find(fits) else {
            return false;
        };
        let grown = self.items.grow_to(capacity).is_ok();
        if grown && Self::index_size(capacity) != self.index.len() {
            self.drop_index();
        }
        grown
    }

    pub fn blank_marks(&self) -> SlotSet {
        SlotSet { words: vec![0; self.capacity().div_ceil(64)], count: 0 }
    }

    /// Frees every slot that is not marked.
    pub fn keep(&mut self, marks: SlotSet) {
        (self.kept, self.next) = (marks, 1);
        self.drop_index();
    }

    fn drop_index(&mut self) {
        self.index = Slab::new(0);
        self.unindexed = 1..self.capacity().min(self.next.max(64 * self.kept.words.len()));
    }

    /// The table, ready for lookups. If this is canceled, the next call goes on where it stopped.
    pub fn indexed(&mut self, progress: &Progress) -> Result<IndexedTable<'_, T>, Halt> {
        const BATCH: usize = 64;
        self.index.grow_to(Self::index_size(self.items.len()))?;
        let table = IndexedTable {
            items: &mut self.items,
            index: &mut self.index,
            kept: &self.kept,
            next: &mut self.next,
        };
        let mut batch = Vec::new();
        while !self.unindexed.is_empty() {
            progress.check()?;
            let taken = self
                .unindexed
                .by_ref()
                .take(BATCH)
                .filter(|&slot| slot < *table.next || table.kept.has(slot));
            batch.extend(taken.map(|slot| (slot, table.hash_and_prefetch(&table.items[slot]))));
            for (slot, hash) in batch.drain(..) {
                let (mut position, tag, mask) = table.probe(hash);
                while table.index[position] != 0 {
                    position = (position + 1) & mask as usize;
                }
                table.index[position] = tag | slot as u32;
            }
        }
        Ok(table)
    }
}

/// A [`NodeTable`] whose index is whole.
pub(super) struct IndexedTable<'a, T> {
    pub items: &'a mut [T],
    index: &'a mut [u32],
    kept: &'a SlotSet,
    next: &'a mut usize,
}

impl<T: TableItem> IndexedTable<'_, T> {
    /// Where a search starts, the hash's bits in an entry, and the slot's.
    #[inline(always)]
    fn probe(&self, hash: u64) -> (usize, u32, u32) {
        let mask = (self.index.len() - 1) as u32;
        (((hash >> 32) as u32 & mask) as usize, hash as u32 & !mask, mask)
    }

    /// Hashes an item and starts to fetch its part of the index, so that several waits overlap.
    #[inline(always)]
    pub fn hash_and_prefetch(&self, item: &T) -> u64 {
        let hash = item.hash();
        prefetch(&self.index[self.probe(hash).0]);
        hash
    }

    /// Starts to fetch the item that a search will most likely compare with.
    #[inline(always)]
    pub fn prefetch_likely_match(&self, hash: u64) {
        let (position, tag, mask) = self.probe(hash);
        let (first, second) = (self.index[position], self.index[(position + 1) & mask as usize]);
        let if_tagged = |entry: u32, other| select_unpredictable(entry & !mask == tag, entry & mask, other);
        prefetch(&self.items[if_tagged(first, if_tagged(second, 0)) as usize]);
    }

    /// The item's slot, or `None` if it is new and the table is full.
    #[inline(always)]
    pub fn intern(&mut self, item: &T, hash: u64) -> Option<u32> {
        let (mut position, tag, mask) = self.probe(hash);
        loop {
            let entry = self.index[position];
            if entry == 0 {
                break;
            }
            if entry & !mask == tag && self.items[(entry & mask) as usize].is_same(item) {
                return Some(entry & mask);
            }
            position = (position + 1) & mask as usize;
        }
        while self.kept.has(*self.next) {
            *self.next += 1;
        }
        let slot = *self.next;
        *self.items.get_mut(slot)? = *item;
        *self.next += 1;
        self.index[position] = tag | slot as u32;
        Some(slot as u32)
    }
}

/// Spreads every bit of two words over one.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    product as u64 ^ (product >> 64) as u64
}
