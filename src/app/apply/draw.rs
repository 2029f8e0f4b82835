//! Presses and drags on the board.

use crate::app::camera::Projection;
use crate::app::command::{Commands, DrawCommand, EditCommand, ToolCommand};
use crate::app::editor::{BrushStroke, Drag, Editor, Press, Tool};
use crate::app::floating::LiftedSelection;
use crate::app::lesson::TabScreen;
use crate::app::notices::Notices;
use crate::life::{Place, Region};
use crate::simulation::{Simulation, UndoStep};

pub(crate) struct DrawHandler<'a> {
    pub simulation: &'a mut Simulation,
    pub editor: &'a mut Editor,
    /// In a prediction, the brush paints the screen's marks and not the simulation's board.
    pub screen: &'a mut TabScreen,
    pub notices: &'a mut Notices,
    pub next: &'a mut Commands,
    pub projection: Option<Projection>,
}

impl DrawHandler<'_> {
    pub fn apply(&mut self, command: DrawCommand) {
        match command {
            DrawCommand::Press(press) => self.press(press),
            DrawCommand::DragTo(place) => self.drag_to(place),
            DrawCommand::Release => self.release(),
            DrawCommand::ApplyBrush => self.apply_brush(),
        }
    }

    fn press(&mut self, press: Press) {
        let editor = &mut *self.editor;
        editor.cursor = None;
        if editor.pending_stamp.is_some() && press.erasing {
            editor.pending_stamp = None;
        } else if editor.pending_stamp.is_some() {
            self.next.push(EditCommand::Stamp(press.place));
        } else if editor.tool == Tool::Selector && !press.erasing {
            let (from, board) = (press.place, self.simulation.current());
            editor.drag = Some(match editor.selection.filter(|selection| selection.contains(from)) {
                Some(selection) => {
                    let lifted = editor
                        .floating_at(board, selection)
                        .unwrap_or_else(|| LiftedSelection::lift(board, selection));
                    Drag::Move { from, to: from, lifted: lifted.into() }
                }
                None => Drag::Select { from, moved: false },
            });
        } else if self.projection.is_some_and(|projection| projection.scale > 0) {
            self.notices.say("Zoom in to draw: here one pixel covers several squares.");
        } else {
            self.begin_stroke(press);
        }
    }

    fn begin_stroke(&mut self, press: Press) {
        if let Some(board) = self.screen.drawn_on(self.simulation) {
            let symmetry = self.editor.symmetry.filter(|_| self.screen.is_board());
            self.editor.drag =
                Some(Drag::Stroke(BrushStroke::begin(board, press, self.editor.tool, symmetry)));
            self.drag_to(press.place);
        }
    }

    fn drag_to(&mut self, place: Place) {
        match &mut self.editor.drag {
            Some(Drag::Stroke(stroke)) => {
                let Some(board) = self.screen.drawn_on(self.simulation) else { return };
                let painted = stroke.extend_to(board, place);
                let is_changed = !painted.same_critters(board);
                if let TabScreen::Prediction(prediction) = self.screen {
                    prediction.marks = painted;
                } else if is_changed {
                    let undo =
                        if stroke.has_changed_board { UndoStep::Continued } else { UndoStep::New("Draw") };
                    stroke.has_changed_board = true;
                    self.simulation.edit(undo, &painted);
                }
            }
            Some(Drag::Select { from, moved }) => {
                *moved |= place != *from;
                if *moved {
                    let dragged = Region::between(*from, place);
                    self.select(dragged);
                }
            }
            Some(Drag::Move { to, .. }) => *to = place,
            None => {}
        }
    }

    fn release(&mut self) {
        match self.editor.drag.take() {
            Some(Drag::Select { moved: false, .. }) => self.editor.selection = None,
            Some(Drag::Move { from, to, .. }) if from != to => {
                let (rows, columns) = (to.row - from.row, to.column - from.column);
                self.next.push(EditCommand::MoveSelection { rows, columns });
            }
            _ => {}
        }
    }

    fn apply_brush(&mut self) {
        match self.editor.pointed() {
            None => self.next.push(ToolCommand::MoveCursor { rows: 0, columns: 0, selecting: false }),
            Some(place) if self.editor.pending_stamp.is_some() => self.next.push(EditCommand::Stamp(place)),
            Some(_) if self.editor.tool == Tool::Hand => {}
            Some(place) if self.editor.tool == Tool::Selector => self.select(Region::of(place)),
            Some(place) => {
                self.begin_stroke(Press { place, erasing: false, straight: false });
                self.release();
            }
        }
    }

    fn select(&mut self, region: Region) {
        self.editor.selection = region.intersection(self.simulation.current().world().region());
    }
}
