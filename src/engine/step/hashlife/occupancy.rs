//! Which slots of a table are taken. Threads take free ones 64 at a time, so they seldom meet.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::sieve::Picked;

/// How many words of slots a thread enters into the index at a time.
const WORDS_TO_INDEX: usize = 8;

pub(super) struct Occupancy {
    /// One bit a slot. That of slot 0 means nothing.
    taken: Vec<AtomicU64>,
    /// The first word that no thread has been given. It is past the end once one has asked in vain.
    next_word: AtomicUsize,
    /// The first word that a thread gave back with free slots.
    returned_word: AtomicUsize,
    /// The words whose slots the index still lacks.
    first_unindexed: AtomicUsize,
    end_of_unindexed: usize,
}

impl Occupancy {
    pub fn of(taken: Vec<AtomicU64>) -> Self {
        Self {
            next_word: usize::from(taken.is_empty()).into(),
            returned_word: 0.into(),
            first_unindexed: 0.into(),
            end_of_unindexed: 0,
            taken,
        }
    }

    pub fn is_taken(&self, slot: usize) -> bool {
        self.taken_in(slot / 64) >> (slot % 64) & 1 == 1
    }

    fn taken_in(&self, word: usize) -> u64 {
        self.taken[word].load(Relaxed) & !u64::from(word == 0)
    }

    pub fn is_full(&self) -> bool {
        self.next_word.load(Relaxed) > self.taken.len()
    }

    pub fn grow_to(&mut self, capacity: usize) {
        self.next_word = self.taken.len().min(*self.next_word.get_mut()).into();
        self.taken.resize_with(capacity / 64, AtomicU64::default);
    }

    /// Offers the slots again that threads gave back.
    pub fn rewind(&mut self) {
        let returned = std::mem::replace(self.returned_word.get_mut(), usize::MAX);
        self.next_word.fetch_min(returned, Relaxed);
    }

    pub fn forget_index(&mut self) {
        (self.first_unindexed, self.end_of_unindexed) = (0.into(), self.taken.len());
    }

    /// Roughly, how many slots the index lacks.
    pub fn unindexed(&self) -> usize {
        64 * self.end_of_unindexed.saturating_sub(self.first_unindexed.load(Relaxed))
    }

    /// Visits some of the taken slots that the index lacks, which the caller must enter. Returns whether any were left.
    #[inline(always)]
    pub fn take_unindexed(&self, mut visit: impl FnMut(usize)) -> bool {
        if self.unindexed() == 0 {
            return false;
        }
        let first = self.first_unindexed.fetch_add(WORDS_TO_INDEX, Relaxed);
        for word in first..self.end_of_unindexed.min(first + WORDS_TO_INDEX) {
            Picked { first: 64 * word, bits: self.taken_in(word) }.for_each(&mut visit);
        }
        true
    }
}

/// A slot that only its holder knows of.
pub(super) struct FreeSlot(usize);

impl FreeSlot {
    pub const fn get(&self) -> usize {
        self.0
    }
}

/// The free slots of one thread. What is left of them goes back when this is dropped.
pub(super) struct FreeSlots<'a> {
    occupancy: &'a Occupancy,
    word: usize,
    free: u64,
}

impl<'a> FreeSlots<'a> {
    pub const fn new(occupancy: &'a Occupancy) -> Self {
        Self { occupancy, word: 0, free: 0 }
    }

    /// The next slot, which stays free until it is [taken](Self::take). `None` if the table is full.
    #[inline(always)]
    pub fn next(&mut self) -> Option<FreeSlot> {
        while self.free == 0 {
            self.word = self.occupancy.next_word.fetch_add(1, Relaxed);
            let taken = self.occupancy.taken.get(self.word)?;
            self.free = !taken.load(Relaxed) & !u64::from(self.word == 0);
            taken.store(u64::MAX, Relaxed);
        }
        Some(FreeSlot(64 * self.word + self.free.trailing_zeros() as usize))
    }

    #[inline(always)]
    pub fn take(&mut self, slot: FreeSlot) -> u32 {
        self.free &= self.free - 1;
        slot.0 as u32
    }
}

impl Drop for FreeSlots<'_> {
    fn drop(&mut self) {
        if self.free != 0 {
            self.occupancy.taken[self.word].store(!self.free, Relaxed);
            self.occupancy.returned_word.fetch_min(self.word, Relaxed);
        }
    }
}
