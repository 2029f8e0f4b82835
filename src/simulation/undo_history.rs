use std::collections::VecDeque;

/// Undo and redo, which swap the current state for a whole recorded one.
///
/// Recording a state forgets everything that could be redone. States share their boards, so an entry costs
/// only what differs from the entry before.
pub(super) struct UndoHistory<T> {
    past: VecDeque<UndoEntry<T>>,
    future: Vec<UndoEntry<T>>,
}

struct UndoEntry<T> {
    /// What undoing or redoing this entry is called.
    label: &'static str,
    state: T,
    bytes: usize,
}

impl<T> UndoHistory<T> {
    pub fn new() -> Self {
        Self { past: VecDeque::new(), future: Vec::new() }
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        self.past.back().map(|entry| entry.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.future.last().map(|entry| entry.label)
    }

    pub fn latest(&self) -> Option<&T> {
        self.past.back().map(|entry| &entry.state)
    }

    /// Records `state` as what the next undo returns to. `bytes` is what it does not share with the
    /// entry before. The oldest entries are dropped to fit `budget`, but never this one.
    pub fn record(&mut self, label: &'static str, state: T, bytes: usize, budget: usize) {
        self.future.clear();
        self.past.push_back(UndoEntry { label, state, bytes });
        let mut total = self.bytes();
        while total > budget && self.past.len() > 1 {
            total -= self.past.pop_front().map_or(0, |entry| entry.bytes);
        }
    }

    pub fn bytes(&self) -> usize {
        self.past.iter().chain(&self.future).map(|entry| entry.bytes).sum()
    }

    pub fn undo(&mut self, current: &mut T) {
        if let Some(mut entry) = self.past.pop_back() {
            std::mem::swap(&mut entry.state, current);
            self.future.push(entry);
        }
    }

    pub fn redo(&mut self, current: &mut T) {
        if let Some(mut entry) = self.future.pop() {
            std::mem::swap(&mut entry.state, current);
            self.past.push_back(entry);
        }
    }

    /// The states that undo can reach, the oldest first.
    pub fn past(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.past.iter().map(|entry| &entry.state)
    }

    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.past.iter_mut().chain(&mut self.future).map(|entry| &mut entry.state)
    }
}
