//! The tool, the keyboard's cursor, the selection and the pending stamp.

use egui::Context;

use crate::app::camera::Projection;
use crate::app::canvas::board_id;
use crate::app::command::{Commands, EditCommand, TimeCommand, ToolCommand, ViewCommand};
use crate::app::editor::{DrawingSymmetry, Editor};
use crate::app::notices::Notices;
use crate::engine::Biosphere;
use crate::life::{Place, Region, Symmetry, sentence};

pub(crate) struct ToolHandler<'a> {
    pub editor: &'a mut Editor,
    pub notices: &'a mut Notices,
    pub next: &'a mut Commands,
    /// The board that the camera shows.
    pub board: &'a Biosphere,
    /// False during a lesson, which has no selection.
    pub on_board: bool,
    pub projection: Option<Projection>,
    pub ctx: &'a Context,
}

impl ToolHandler<'_> {
    pub fn apply(&mut self, command: ToolCommand) {
        let editor = &mut *self.editor;
        match command {
            ToolCommand::Choose(tool) => (editor.tool, editor.pending_stamp) = (tool, None),
            ToolCommand::Hover(place) => editor.hovered = place,
            ToolCommand::PointAt(place) => self.point_at(place),
            ToolCommand::MoveCursor { rows, columns, selecting } => {
                self.move_cursor(rows, columns, selecting)
            }
            ToolCommand::SelectAll => editor.selection = self.board.extent(),
            ToolCommand::Find(region) => {
                editor.selection = region.intersection(self.board.world().region());
                self.next.push(ViewCommand::ShowRegion(region));
            }
            ToolCommand::Deselect => (editor.selection, editor.cursor) = (None, None),
            ToolCommand::ShrinkSelection => self.shrink_selection(),
            ToolCommand::Nudge { rows, columns } => {
                if let Some(stamp) = &mut editor.pending_stamp {
                    stamp.anchor = stamp.anchor.offset(-rows, -columns);
                } else if editor.selection.is_some() {
                    // A run would put the selection down after each press.
                    self.next.push(TimeCommand::Pause);
                    self.next.push(EditCommand::MoveSelection { rows, columns });
                }
            }
            ToolCommand::TurnStamp(turn) => {
                if let Some(Err(halt)) = editor.pending_stamp.as_mut().map(|stamp| stamp.turn(turn)) {
                    self.notices.fail(sentence(halt));
                }
            }
            ToolCommand::StampStepped(before, stepped) => {
                if let Some(stamp) =
                    editor.pending_stamp.as_mut().filter(|stamp| stamp.critters.is_clone_of(&before))
                {
                    *stamp = *stepped;
                }
            }
            ToolCommand::SetPasteMode(mode) => editor.paste_mode = mode,
            ToolCommand::SetSymmetry(symmetry) => self.set_symmetry(symmetry),
            ToolCommand::Compare(tab) => editor.compared = tab,
            ToolCommand::PutStampAway => editor.pending_stamp = None,
            ToolCommand::CancelDrag => editor.drag = None,
        }
    }

    fn shrink_selection(&mut self) {
        let Some(region) = self.editor.selection else { return };
        let selected = self
            .editor
            .floating_at(self.board, region)
            .map_or_else(|| self.board.cropped(region), |lifted| lifted.critters);
        match selected.bounds() {
            Some(bounds) => self.editor.selection = Some(bounds),
            None => self.notices.say("There are no critters in the selection."),
        }
    }

    /// The center is that of the selection, or stays where it was, or is that of the board or the view.
    fn set_symmetry(&mut self, symmetry: Symmetry) {
        let (editor, board) = (&mut *self.editor, self.board.world().size().map(|size| size.region()));
        let middle = Region::of(self.projection.map(|view| view.visible().center()).unwrap_or_default());
        let region = editor.selection.or(editor.symmetry.map(|old| old.region)).or(board).unwrap_or(middle);
        editor.symmetry = (symmetry != Symmetry::None).then_some(DrawingSymmetry { symmetry, region });
    }

    /// The first press only shows the cursor, under the pointer or in the middle of the view.
    fn move_cursor(&mut self, rows: i64, columns: i64, selecting: bool) {
        let (editor, world) = (&mut *self.editor, self.board.world().region());
        let middle = self.projection.map(|view| view.visible().center());
        let from = world.clamp(editor.cursor.or(editor.hovered).or(middle).unwrap_or_default());
        let to =
            if editor.cursor.is_some() || selecting { world.clamp(from.offset(rows, columns)) } else { from };
        if selecting && self.on_board {
            let fixed_corner = editor.selection.and_then(|selection| opposite_corner(selection, from));
            editor.selection = Some(Region::between(fixed_corner.unwrap_or(from), to));
        }
        self.point_at(to);
        // Screen readers announce the focused board's label, which names the cursor's square.
        self.ctx.memory_mut(|memory| memory.request_focus(board_id()));
    }

    fn point_at(&mut self, place: Place) {
        (self.editor.cursor, self.editor.hovered) = (Some(place), None);
        self.next.push(ViewCommand::ShowSquare(place));
    }
}

/// Returns `None` if `corner` is not a corner of `region`.
fn opposite_corner(region: Region, corner: Place) -> Option<Place> {
    let other_end = |at: i64, first: i64, last: i64| {
        [(first, last), (last, first)].into_iter().find(|ends| ends.0 == at).map(|ends| ends.1)
    };
    Some(Place::new(
        other_end(corner.row, region.top, region.bottom)?,
        other_end(corner.column, region.left, region.right)?,
    ))
}
