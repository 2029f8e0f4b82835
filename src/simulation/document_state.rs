use super::document::{Document, DocumentFile};
use super::timeline::{Sample, SegmentId, Timeline};
use crate::engine::Biosphere;
use crate::files::{Notes, Pattern};

/// The point of a timeline that a file or the library holds. The later generations of the same segment
/// follow from it by the rule, so they count as saved too.
#[derive(Clone, Debug)]
pub(crate) struct SavePoint {
    segment: SegmentId,
    generation: u64,
    /// The board itself, if it is known. An edit that brings it back is no unsaved work.
    board: Option<Biosphere>,
}

/// A document with its boards. Undo swaps one of these for another, and a recovery file is written from one.
///
/// A clone is cheap, because it shares the boards.
#[derive(Clone, Debug)]
pub(crate) struct DocumentState {
    pub document: Document,
    /// The board that Reset returns to.
    pub start: Biosphere,
    /// The generation on view.
    pub current: Biosphere,
    pub(super) timeline: Timeline,
    pub(super) saved: Option<SavePoint>,
}

impl DocumentState {
    /// A pattern that was just opened. It counts as saved until it is edited.
    pub fn opened(Pattern { biosphere, notes }: Pattern, file: Option<DocumentFile>) -> Self {
        let document = Document::new(notes, file);
        let (start, generation) = (biosphere.clone(), biosphere.generation());
        Self::restored(document, start, biosphere.clone(), biosphere, []).saved_at(Some(generation))
    }

    /// A document with no name and no file.
    pub fn untitled(biosphere: Biosphere) -> Self {
        Self::opened(Pattern { biosphere, notes: Notes::default() }, None)
    }

    /// Builds an unsaved state from the boards that a recovery file keeps.
    pub fn restored(
        document: Document,
        start: Biosphere,
        last_edit: Biosphere,
        current: Biosphere,
        later_edits: impl IntoIterator<Item = Biosphere>,
    ) -> Self {
        let mut timeline = Timeline::new(last_edit);
        timeline.record(Sample::of(&current, None));
        later_edits.into_iter().for_each(|edit| timeline.start_segment(edit, usize::MAX));
        Self { document, start, current, timeline, saved: None }
    }

    /// Marks the newest edit as saved at `generation`, or as never saved.
    pub fn saved_at(self, generation: Option<u64>) -> Self {
        let segment = self.timeline.last_segment();
        let edit = &self.timeline.segment_at(u64::MAX).first;
        let board = (generation == Some(edit.generation())).then(|| edit.clone());
        Self { saved: generation.map(|generation| SavePoint { segment, generation, board }), ..self }
    }

    /// Makes `edited` the generation on view, and the last. The timeline's edits may take `budget` bytes.
    pub(super) fn edit(&mut self, edited: Biosphere, budget: usize) {
        if self.document.file.is_none() && self.start.is_empty() && !edited.is_empty() {
            // The name and the comments were those of an empty board.
            self.document.notes = Default::default();
        }
        if edited.generation() <= self.start.generation() {
            self.start = edited.clone();
        }
        self.timeline.start_segment(edited.clone(), budget);
        if let Some(saved) = self.saved.as_mut().filter(|saved| saved.board.as_ref() == Some(&edited)) {
            saved.segment = self.timeline.last_segment();
        }
        self.current = edited;
    }

    /// The edit from which the generation on view follows by the rule.
    pub fn last_edit(&self) -> &Biosphere {
        &self.timeline.segment_at(self.current.generation()).first
    }

    /// The edits at later generations, which exist if the user has gone back from them.
    pub fn later_edits(&self) -> impl Iterator<Item = &Biosphere> {
        self.timeline.edits_after(self.current.generation())
    }

    /// What saving the generation on view would cover.
    pub fn save_point(&self) -> SavePoint {
        let generation = self.current.generation();
        SavePoint {
            segment: self.timeline.segment_at(generation).id,
            generation,
            board: Some(self.current.clone()),
        }
    }

    /// The generation that was saved, unless there has been an edit since.
    pub fn saved_generation(&self) -> Option<u64> {
        let saved = self.saved.as_ref()?;
        (saved.segment == self.timeline.last_segment()).then_some(saved.generation)
    }

    /// Whether there is an edit that no file holds.
    pub fn is_edited(&self) -> bool {
        self.saved_generation().is_none()
    }

    /// Whether there is such an edit, or the generation on view is earlier than the saved one.
    pub fn is_unsaved(&self) -> bool {
        self.saved_generation().is_none_or(|saved| self.current.generation() < saved)
    }
}
