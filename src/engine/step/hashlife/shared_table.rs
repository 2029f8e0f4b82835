//! Lookups in a [`NodeTable`](super::table::NodeTable), by any number of threads and without locks.
//!
//! The index is open addressed, in buckets that fill from the front. An entry is a slot with a tag from the hash
//! above it, so a search rarely reads an item that it does not want. Entries are only ever added. Two threads that
//! add the same key therefore try for the same entry, and the one that fails finds the other's item there.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::items::{Items, as_atomic};
use super::occupancy::{FreeSlots, Occupancy};
use super::table::Key;
use crate::engine::step::kernel::prefetch;
use crate::life::Progress;

pub(super) const ENTRIES_PER_BUCKET: usize = 8;

/// An entry of 0 is free.
pub(super) type Bucket = [u32; ENTRIES_PER_BUCKET];

/// Whether other threads write to a table too. An entry is cheaper to add when none does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Company {
    Alone,
    WithOthers,
}

#[derive(Clone, Copy)]
pub(super) struct SharedTable<'a, K: Key> {
    pub items: Items<'a, K>,
    index: &'a [[AtomicU32; ENTRIES_PER_BUCKET]],
    /// The bits of an entry that hold the slot.
    slot_bits: u32,
    occupancy: &'a Occupancy,
}

impl<'a, K: Key> SharedTable<'a, K> {
    /// The index has a power of two of entries, and at least two for each item.
    pub fn new(items: &'a mut [K::Item], index: &'a mut [Bucket], occupancy: &'a mut Occupancy) -> Self {
        occupancy.rewind();
        let slot_bits = (index.len() * ENTRIES_PER_BUCKET / 2 - 1) as u32;
        Self { items: Items::new(items), index: as_atomic(index), slot_bits, occupancy }
    }

    pub fn unindexed(self) -> usize {
        self.occupancy.unindexed()
    }

    /// Enters the items that the index lacks. If this is canceled, the next call goes on where it stopped.
    pub fn rebuild_index(self, company: Company, progress: &Progress) {
        let mut batch = Vec::new();
        while !progress.is_canceled()
            && self.occupancy.take_unindexed(|slot| {
                batch.push((slot as u32, self.hash_and_prefetch(self.items.key(slot))))
            })
        {
            for (slot, hash) in batch.drain(..) {
                let mut position = self.first_free(hash);
                while self.enter(position, self.tag(hash) | slot, company).is_err() {
                    position += 1;
                }
            }
        }
    }

    #[inline(always)]
    fn bucket(self, hash: u64) -> &'a [AtomicU32; ENTRIES_PER_BUCKET] {
        &self.index[(hash >> 32) as usize & (self.index.len() - 1)]
    }

    /// It is never 0, so a free entry has no tag.
    #[inline(always)]
    fn tag(self, hash: u64) -> u32 {
        (hash as u32 & !self.slot_bits).max(self.slot_bits + 1)
    }

    /// The position after the entries that the hash's bucket has.
    #[inline(always)]
    fn first_free(self, hash: u64) -> usize {
        let taken = self.bucket(hash).iter().map(|entry| usize::from(entry.load(Acquire) != 0));
        (hash >> 32) as usize * ENTRIES_PER_BUCKET + taken.sum::<usize>()
    }

    /// Positions wrap around.
    #[inline(always)]
    fn entry(self, position: usize) -> &'a AtomicU32 {
        let entries = self.index.as_flattened();
        &entries[position & (entries.len() - 1)]
    }

    /// Fails with the entry that is there already.
    #[inline(always)]
    fn enter(self, position: usize, entry: u32, company: Company) -> Result<(), u32> {
        let place = self.entry(position);
        match place.load(Acquire) {
            0 if company == Company::Alone => {
                place.store(entry, Relaxed);
                Ok(())
            }
            0 => place.compare_exchange(0, entry, AcqRel, Acquire).map(drop),
            other => Err(other),
        }
    }

    /// Hashes a key and starts to fetch its bucket, so that several waits overlap.
    #[inline(always)]
    pub fn hash_and_prefetch(self, key: &K) -> u64 {
        let hash = key.hash();
        prefetch(&self.bucket(hash)[0]);
        hash
    }

    /// The slot that nearly always has the key if any does, or else 0. This takes no branch, since one that
    /// is mispredicted ends the overlap of the waits for memory.
    #[inline(always)]
    pub fn likely_slot(self, hash: u64) -> usize {
        let tag = self.tag(hash);
        let closest =
            self.bucket(hash).iter().fold(u32::MAX, |best, entry| best.min(entry.load(Acquire) ^ tag));
        std::hint::select_unpredictable(closest <= self.slot_bits, closest, 0) as usize
    }

    pub fn writer(self, company: Company) -> TableWriter<'a, K> {
        TableWriter { table: self, free: FreeSlots::new(self.occupancy), company }
    }
}

/// One thread's way to add to a table.
pub(super) struct TableWriter<'a, K: Key> {
    pub table: SharedTable<'a, K>,
    free: FreeSlots<'a>,
    company: Company,
}

impl<K: Key> TableWriter<'_, K> {
    /// The key's slot, or `None` if the table is full.
    #[inline(always)]
    pub fn intern(&mut self, key: &K, hash: u64) -> Option<u32> {
        let (table, tag) = (self.table, self.table.tag(hash));
        // Counted first, so that every entry before it is among those whose tags are compared.
        let first_free = table.first_free(hash);
        let mut position = match table.likely_slot(hash) {
            0 => first_free,
            slot if table.items.key(slot).is_same(key) => return Some(slot as u32),
            _ => (hash >> 32) as usize * ENTRIES_PER_BUCKET,
        };
        let slot = self.free.next()?;
        table.items.write(&slot, key);
        loop {
            let Err(entry) = table.enter(position, tag | slot.get() as u32, self.company) else {
                return Some(self.free.take(slot));
            };
            if entry ^ tag <= table.slot_bits && table.items.key((entry ^ tag) as usize).is_same(key) {
                return Some(entry ^ tag);
            }
            position += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::table::NodeTable;
    use super::*;

    /// A key whose hash is so poor that buckets overflow and tags agree all the time.
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(transparent)]
    struct Number(u32);

    impl Key for Number {
        type Item = Self;

        fn hash(&self) -> u64 {
            u64::from(self.0 / 20).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        }

        fn is_same(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }

    #[test]
    fn threads_that_race_to_add_the_same_keys_get_one_slot_for_each_while_the_table_grows() {
        const KEYS: u32 = 100_000;
        let (mut table, mut slots) = (NodeTable::<Number>::new(1 << 30), vec![Vec::new(); 8]);
        while slots.iter().any(|slots| slots.len() < KEYS as usize) {
            assert!(table.is_full() && table.grow(usize::MAX));
            let shared = table.share().unwrap();
            std::thread::scope(|scope| {
                for _ in 0..4 {
                    scope.spawn(|| shared.rebuild_index(Company::WithOthers, &Progress::default()));
                }
            });
            std::thread::scope(|scope| {
                for slots in &mut slots {
                    scope.spawn(|| {
                        let (mut writer, keys) =
                            (shared.writer(Company::WithOthers), slots.len() as u32 + 1..=KEYS);
                        slots.extend(keys.map(Number).map_while(|key| writer.intern(&key, key.hash())));
                    });
                }
            });
        }
        assert!(slots.iter().all_equal());
        assert!(slots[0].iter().map(|&slot| table.shared_items().key(slot as usize).0).eq(1..=KEYS));
        assert_eq!(table.taken().count(), KEYS as usize);
    }
}
