use std::collections::VecDeque;

/// Undo and redo as swaps of whole states, which share what they have in common.
pub(super) struct History<State> {
    past: VecDeque<Entry<State>>,
    future: Vec<Entry<State>>,
}

struct Entry<State> {
    /// What undoing or redoing this entry is called.
    label: &'static str,
    state: State,
    bytes: usize,
}

impl<State> History<State> {
    pub fn new() -> Self {
        Self { past: VecDeque::new(), future: Vec::new() }
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        self.past.back().map(|entry| entry.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.future.last().map(|entry| entry.label)
    }

    pub fn latest(&self) -> Option<&State> {
        self.past.back().map(|entry| &entry.state)
    }

    /// Records `state` as what the next undo returns to. `bytes` is what it does not share with the
    /// entry before. The oldest entries go to fit `budget`, but never this one.
    pub fn record(&mut self, label: &'static str, state: State, bytes: usize, budget: usize) {
        self.future.clear();
        self.past.push_back(Entry { label, state, bytes });
        let mut total: usize = self.past.iter().map(|entry| entry.bytes).sum();
        while total > budget && self.past.len() > 1 {
            total -= self.past.pop_front().map_or(0, |entry| entry.bytes);
        }
    }

    pub fn undo(&mut self, current: &mut State) {
        if let Some(mut entry) = self.past.pop_back() {
            std::mem::swap(&mut entry.state, current);
            self.future.push(entry);
        }
    }

    pub fn redo(&mut self, current: &mut State) {
        if let Some(mut entry) = self.future.pop() {
            std::mem::swap(&mut entry.state, current);
            self.past.push_back(entry);
        }
    }

    /// The oldest first.
    pub fn past(&self) -> impl DoubleEndedIterator<Item = &State> {
        self.past.iter().map(|entry| &entry.state)
    }

    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut State> {
        self.past.iter_mut().chain(&mut self.future).map(|entry| &mut entry.state)
    }
}
