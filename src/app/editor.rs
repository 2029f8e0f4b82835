//! The state of editing: the tool, the selection, the pattern to be stamped, and the drag in progress.

use super::floating::{FloatingSelection, LiftedSelection};
use super::paste::{PasteMode, PendingStamp};
use super::tab_id::TabId;
use crate::engine::Biosphere;
use crate::life::{Place, Region, Rule, State, Symmetry};

/// The longest gap in a stroke that is filled with a line. A longer one can only come from moving the view.
const LONGEST_LINE: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Brush(State),
    Eraser,
    Selector,
    Hand,
}

impl Tool {
    /// The state that the tool paints under `rule`. The rule can change under a brush, which then paints
    /// the nearest state that there is.
    pub fn paint_under(self, rule: Rule) -> State {
        match self {
            Self::Brush(state) => state.min(rule.last_state()),
            Self::Eraser | Self::Selector | Self::Hand => State::EMPTY,
        }
    }

    /// The higher state that is chosen: the brush's if it has one, and otherwise state 2.
    pub fn higher_state_under(self, rule: Rule) -> State {
        self.paint_under(rule).max(State::TWO).min(rule.last_state())
    }
}

/// A button going down on a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pub place: Place,
    /// Whether it is the right button.
    pub erasing: bool,
    /// Whether Shift is held.
    pub straight: bool,
}

/// The brush also paints the images of each square about the middle of `region`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DrawingSymmetry {
    pub symmetry: Symmetry,
    pub region: Region,
}

/// One tab's tools. Nothing here is part of the document, so undo does not restore it.
pub(crate) struct Editor {
    pub tool: Tool,
    pub selection: Option<Region>,
    pub floating: FloatingSelection,
    pub pending_stamp: Option<PendingStamp>,
    pub paste_mode: PasteMode,
    pub symmetry: Option<DrawingSymmetry>,
    /// The tab whose differences from this one are marked.
    pub compared: Option<TabId>,
    pub drag: Option<Drag>,
    /// The keyboard's cursor, which appears when it is first moved.
    pub cursor: Option<Place>,
    /// The square under the pointer. Moving the cursor clears it, so the device that was used last counts.
    pub hovered: Option<Place>,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::Brush(State::ONE),
            selection: None,
            floating: FloatingSelection::default(),
            pending_stamp: None,
            paste_mode: PasteMode::default(),
            symmetry: None,
            compared: None,
            drag: None,
            cursor: None,
            hovered: None,
        }
    }
}

impl Editor {
    /// The square that the user points at, with the mouse or the keyboard.
    pub fn pointed(&self) -> Option<Place> {
        self.hovered.or(self.cursor)
    }

    /// The selected critters and those beneath them, if a selection floats over `region` of `board`.
    pub fn floating_at(&self, board: &Biosphere, region: Region) -> Option<LiftedSelection> {
        self.floating.parts_of(board).filter(|lifted| lifted.region == region).cloned()
    }
}

pub(crate) enum Drag {
    Stroke(BrushStroke),
    Select {
        from: Place,
        moved: bool,
    },
    /// The selection is lifted off the board, and dropped on release.
    Move {
        from: Place,
        to: Place,
        lifted: Box<LiftedSelection>,
    },
}

/// Painting or erasing, from a press to its release.
pub(crate) struct BrushStroke {
    paint: State,
    symmetry: Option<DrawingSymmetry>,
    from: Place,
    /// For a straight line, the board before the stroke. The line is drawn on it anew whenever its end moves.
    before_line: Option<Biosphere>,
    pub has_changed_board: bool,
}

impl BrushStroke {
    /// A stroke that starts on the brush's own state removes critters.
    pub fn begin(board: &Biosphere, press: Press, tool: Tool, symmetry: Option<DrawingSymmetry>) -> Self {
        let paint = tool.paint_under(board.rule());
        let erases = press.erasing || !press.straight && board.state_at(press.place) == paint;
        Self {
            paint: if erases { State::EMPTY } else { paint },
            symmetry,
            from: press.place,
            before_line: press.straight.then(|| board.clone()),
            has_changed_board: false,
        }
    }

    /// Continues the stroke to `to`, and returns `board` with that part painted.
    pub fn extend_to(&mut self, board: &Biosphere, to: Place) -> Biosphere {
        let mut painted = self.before_line.as_ref().unwrap_or(board).clone();
        let DrawingSymmetry { symmetry, region } =
            self.symmetry.unwrap_or(DrawingSymmetry { symmetry: Symmetry::None, region: Region::of(to) });
        for place in line(self.from, to).flat_map(|place| symmetry.images(place, region)) {
            // The parts of a stroke that miss the board paint nothing.
            let _ = painted.set(place, self.paint);
        }
        if self.before_line.is_none() {
            self.from = to;
        }
        painted
    }
}

/// The squares from one place to another, each touching the next.
fn line(from: Place, to: Place) -> impl Iterator<Item = Place> {
    let steps = from.row.abs_diff(to.row).max(from.column.abs_diff(to.column));
    let steps = if steps > LONGEST_LINE { 0 } else { steps };
    (0..=steps).map(move |step| {
        let back = |from: i64, to: i64| {
            (from.wrapping_sub(to) as f64 * step as f64 / steps.max(1) as f64).round() as i64
        };
        to.offset(back(from.row, to.row), back(from.column, to.column))
    })
}
