//! A set that holds each distinct key once and names it by a 32-bit slot.
//!
//! Items lie in the order of their making, which keeps those used together close. They never move, and the
//! index can be rebuilt from them a piece at a time, so growing and collecting can both be canceled.
//! Lookups go through a [`SharedTable`].

use std::sync::atomic::AtomicU64;

use bytemuck::Pod;

use super::items::Items;
use super::occupancy::Occupancy;
use super::shared_table::{Bucket, ENTRIES_PER_BUCKET, SharedTable};
use crate::engine::step::slab::Slab;
use crate::life::Halt;

/// The index is at most half full, and its entries need a bit beside the slot.
const MAX_CAPACITY: usize = 1 << 30;

/// What an item is found by.
pub(super) trait Key: Pod + Send + Sync {
    /// It starts with the key. Whatever follows is zero in a new item.
    type Item: Pod + Send;

    fn hash(&self) -> u64;

    fn is_same(&self, other: &Self) -> bool;
}

/// One bit a slot.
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
        self.words[slot / 64] >> (slot % 64) & 1 == 1
    }

    /// The share of the slots that are marked.
    pub fn share(&self) -> f64 {
        self.count as f64 / (64 * self.words.len()) as f64
    }
}

/// Slot 0 is never given out, and stays zero. The capacity is a multiple of 64.
pub(super) struct NodeTable<K: Key> {
    items: Slab<K::Item>,
    index: Slab<Bucket>,
    occupancy: Occupancy,
}

impl<K: Key> NodeTable<K> {
    pub fn new(memory: usize) -> Self {
        let items = Slab::new((memory / size_of::<K::Item>()).min(MAX_CAPACITY));
        Self { items, index: Slab::new(0), occupancy: Occupancy::of(Vec::new()) }
    }

    pub fn capacity(&self) -> usize {
        self.items.len()
    }

    pub fn items_mut(&mut self) -> &mut [K::Item] {
        &mut self.items
    }

    pub fn shared_items(&mut self) -> Items<'_, K> {
        Items::new(&mut self.items)
    }

    /// The slots in use, with their items.
    pub fn taken(&self) -> impl Iterator<Item = (usize, &K::Item)> {
        self.items.iter().enumerate().filter(|&(slot, _)| self.occupancy.is_taken(slot))
    }

    pub fn is_full(&self) -> bool {
        self.occupancy.is_full()
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.capacity())
    }

    pub fn bytes_for(capacity: usize) -> usize {
        capacity * size_of::<K::Item>() + Self::buckets_for(capacity) * size_of::<Bucket>() + capacity / 4
    }

    fn buckets_for(capacity: usize) -> usize {
        let entries = (2 * capacity).next_power_of_two();
        // While memory hardly matters, growing fourfold saves half of the rebuilding.
        (if entries < 1 << 20 && entries.ilog2() % 2 == 1 { 2 * entries } else { entries })
            / ENTRIES_PER_BUCKET
    }

    /// Makes more room, if the table then takes no more than `memory`.
    pub fn grow(&mut self, memory: usize) -> bool {
        let old = self.capacity();
        let fits = |&capacity: &usize| capacity <= MAX_CAPACITY && Self::bytes_for(capacity) <= memory;
        let wanted = [old + old / 4 + 256, old + old / 16 + 1].map(|capacity| capacity.next_multiple_of(64));
        let Some(capacity) = wanted.into_iter().find(fits) else { return false };
        if self.items.grow_to(capacity).is_err() {
            return false;
        }
        if Self::buckets_for(capacity) != self.index.len() {
            self.drop_index();
        }
        self.occupancy.grow_to(capacity);
        true
    }

    pub fn blank_marks(&self) -> SlotSet {
        SlotSet { words: vec![0; self.capacity() / 64], count: 0 }
    }

    /// Frees every slot that is not marked.
    pub fn keep(&mut self, marks: SlotSet) {
        self.occupancy = Occupancy::of(marks.words.into_iter().map(AtomicU64::new).collect());
        self.drop_index();
    }

    fn drop_index(&mut self) {
        self.index = Slab::new(0);
        self.occupancy.forget_index();
    }

    /// The table for any number of threads. Its index is whole only after [`SharedTable::rebuild_index`].
    pub fn share(&mut self) -> Result<SharedTable<'_, K>, Halt> {
        self.index.grow_to(Self::buckets_for(self.items.len()))?;
        Ok(SharedTable::new(&mut self.items, &mut self.index, &mut self.occupancy))
    }
}

/// Spreads every bit of two words over one.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    product as u64 ^ (product >> 64) as u64
}
