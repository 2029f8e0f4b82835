//! Presses, drags and the keyboard's cursor.

use crate::app::App;
use crate::app::canvas::board_id;
use crate::app::editor::{BrushStroke, Drag, Press, Tool};
use crate::app::floating::LiftedSelection;
use crate::app::lesson::TabScreen;
use crate::life::{Place, Region};
use crate::simulation::UndoStep;

impl App {
    pub(super) fn take_tool(&mut self, tool: Tool) {
        let editor = &mut self.state.editor;
        (editor.tool, editor.pending_stamp) = (tool, None);
    }

    pub(super) fn press(&mut self, press: Press) {
        let state = &mut self.state;
        let editor = &mut state.editor;
        editor.cursor = None;
        if editor.pending_stamp.is_some() && press.erasing {
            editor.pending_stamp = None;
        } else if editor.pending_stamp.is_some() {
            self.stamp(press.place);
        } else if editor.tool == Tool::Selector && !press.erasing {
            let (from, board) = (press.place, state.simulation.current());
            editor.drag = Some(match editor.selection.filter(|selection| selection.contains(from)) {
                Some(selection) => {
                    let lifted = editor
                        .floating_at(board, selection)
                        .unwrap_or_else(|| LiftedSelection::lift(board, selection));
                    Drag::Move { from, to: from, lifted: lifted.into() }
                }
                None => Drag::Select { from, moved: false },
            });
        } else if self.canvas.project(state.camera).is_some_and(|projection| projection.scale > 0) {
            state.notices.say("Zoom in to draw: here one pixel covers several squares.");
        } else {
            self.begin_stroke(press);
        }
    }

    fn begin_stroke(&mut self, press: Press) {
        let state = &mut self.state;
        if let Some(board) = state.screen.drawn_on(&state.simulation) {
            state.editor.drag = Some(Drag::Stroke(BrushStroke::begin(board, press, state.editor.tool)));
            self.drag_to(press.place);
        }
    }

    pub(super) fn drag_to(&mut self, place: Place) {
        let state = &mut self.state;
        match &mut state.editor.drag {
            Some(Drag::Stroke(stroke)) => {
                let Some(board) = state.screen.drawn_on(&state.simulation) else { return };
                let painted = stroke.extend_to(board, place);
                let is_changed = !painted.same_critters(board);
                if let TabScreen::Prediction(prediction) = &mut state.screen {
                    prediction.marks = painted;
                } else if is_changed {
                    let undo =
                        if stroke.has_changed_board { UndoStep::Continued } else { UndoStep::New("Draw") };
                    stroke.has_changed_board = true;
                    state.simulation.edit(undo, &painted);
                }
            }
            Some(Drag::Select { from, moved }) => {
                *moved |= place != *from;
                if *moved {
                    state.editor.selection = Region::between(*from, place)
                        .intersection(state.simulation.current().world().region());
                }
            }
            Some(Drag::Move { to, .. }) => *to = place,
            None => {}
        }
    }

    pub(super) fn release(&mut self) {
        match self.state.editor.drag.take() {
            Some(Drag::Select { moved: false, .. }) => self.state.editor.selection = None,
            Some(Drag::Move { from, to, .. }) if from != to => {
                self.move_selection(to.row - from.row, to.column - from.column)
            }
            _ => {}
        }
    }

    /// The first press only shows the cursor, under the pointer or in the middle of the view.
    pub(super) fn move_cursor(&mut self, rows: i64, columns: i64, selecting: bool) {
        let world = self.state.screen.board(&self.state.simulation).world().region();
        let projection = self.canvas.project(self.state.camera);
        let editor = &mut self.state.editor;
        let from = world.clamp(
            editor
                .cursor
                .or(editor.hovered)
                .or(projection.map(|view| view.visible().center()))
                .unwrap_or_default(),
        );
        let to =
            if editor.cursor.is_some() || selecting { world.clamp(from.offset(rows, columns)) } else { from };
        if selecting && matches!(self.state.screen, TabScreen::Board) {
            // The corner opposite the cursor stays put.
            let opposite = |region: Region| {
                let other = |at: i64, first: i64, last: i64| {
                    [(first, last), (last, first)].into_iter().find(|ends| ends.0 == at).map(|ends| ends.1)
                };
                Some(Place::new(
                    other(from.row, region.top, region.bottom)?,
                    other(from.column, region.left, region.right)?,
                ))
            };
            editor.selection = Some(Region::between(editor.selection.and_then(opposite).unwrap_or(from), to));
        }
        self.point_at(to);
        // Screen readers announce the focused board's label, which names the cursor's square.
        self.ctx.memory_mut(|memory| memory.request_focus(board_id()));
    }

    pub(super) fn point_at(&mut self, place: Place) {
        (self.state.editor.cursor, self.state.editor.hovered) = (Some(place), None);
        let projection = self.canvas.project(self.state.camera);
        if let Some(projection) =
            projection.filter(|view| !view.rect.expand(1.0).contains_rect(view.rect_of_square(place)))
        {
            self.look(projection.centered_on(place));
        }
    }

    pub(super) fn apply_brush(&mut self) {
        let editor = &mut self.state.editor;
        match editor.pointed() {
            None => self.move_cursor(0, 0, false),
            Some(place) if editor.pending_stamp.is_some() => self.stamp(place),
            Some(place) if editor.tool == Tool::Selector => {
                editor.selection = Region::between(place, place)
                    .intersection(self.state.simulation.current().world().region());
            }
            Some(place) => {
                self.begin_stroke(Press { place, erasing: false, straight: false });
                self.release();
            }
        }
    }
}
