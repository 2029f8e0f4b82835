use egui::{CursorIcon, Event, InputState, PointerButton, Popup, Pos2, Ui, Vec2};

use super::scrolling::ScrollGesture;
use crate::app::camera::{Camera, Projection};
use crate::app::command::{Commands, DrawCommand, SlowMotionCommand, ToolCommand, ViewCommand};
use crate::app::editor::{Press, Tool};
use crate::app::state::AppState;
use crate::app::tab::Tab;

/// Scrolling this many points doubles the size of a square.
const POINTS_TO_DOUBLE: f64 = 150.0;

/// Turns the mouse into commands. It reads each event, not egui's summary of the frame, so a stroke
/// starts on the press and follows the pointer however slow the frame was.
#[derive(Default)]
pub(super) struct PointerInput {
    drawing: Option<PointerButton>,
    panning: Option<PointerButton>,
    scrolling: ScrollGesture,
    /// The click that closes a menu must not draw.
    menu_was_open: bool,
}

impl PointerInput {
    /// Only the last of `boards` can be drawn on.
    pub fn read(&mut self, ui: &Ui, boards: &[Projection], state: &AppState, commands: &mut Commands) {
        let Tab { simulation, editor, screen, .. } = state.tab();
        let has_hand = editor.tool == Tool::Hand && editor.pending_stamp.is_none();
        let Some(main) = boards.last() else { return };
        let is_covered = std::mem::replace(&mut self.menu_was_open, Popup::is_any_open(ui.ctx()))
            || !ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
        let board_at = |position: Pos2| {
            let is_on_top =
                !is_covered && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id());
            boards.iter().find(|board| is_on_top && board.rect.contains(position))
        };
        let mut grabbed_at = None;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }
                    if let Some(screen) = screen.slow_motion() =>
                {
                    let index =
                        board_at(pos).and_then(|board| screen.walk.index_of(board.world_from_screen(pos)));
                    index.into_iter().for_each(|index| commands.push(SlowMotionCommand::GoTo(index)));
                }
                Event::PointerButton { pos, button, pressed: true, .. }
                    if button == PointerButton::Middle || button == PointerButton::Primary && has_hand =>
                {
                    self.panning = board_at(pos).map(|_| button);
                    grabbed_at = Some(pos);
                }
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed: true,
                    modifiers,
                } if self.drawing.is_none()
                    && screen.slow_motion().is_none()
                    && board_at(pos) == Some(main) =>
                {
                    self.drawing = Some(button);
                    let (erasing, straight) = (button == PointerButton::Secondary, modifiers.shift);
                    commands.push(DrawCommand::Press(Press {
                        place: main.world_from_screen(pos),
                        erasing,
                        straight,
                    }));
                }
                Event::PointerMoved(position) if self.drawing.is_some() => {
                    commands.push(DrawCommand::DragTo(
                        main.world_from_screen(main.rect.shrink(0.5).clamp(position)),
                    ));
                }
                _ => {}
            }
            if let Event::PointerButton { button, pressed: false, .. } = event {
                self.release_if(|held| held == button, commands);
            }
        }
        // A release event can be lost, as when another window takes the pointer.
        self.release_if(|held| !ui.input(|input| input.pointer.button_down(held)), commands);

        let (position, moved) = ui.input(|input| (input.pointer.hover_pos(), input.pointer.delta()));
        let hovered = position.and_then(|position| Some((position, board_at(position)?)));
        // In the frame of the press, only the way since then counts.
        let dragged = grabbed_at.zip(position).map_or(moved, |(from, to)| to - from);
        let camera = ui.input(|input| {
            let scrolled = hovered.and_then(|(position, board)| self.scrolled(input, position, board, state));
            self.panning.filter(|_| dragged != Vec2::ZERO).map(|_| main.panned(dragged)).or(scrolled)
        });
        if let Some(camera) = camera {
            commands.push(ViewCommand::Look(camera));
        }
        self.panning.take_if(|held| !ui.input(|input| input.pointer.button_down(*held)));

        let world = screen.board(simulation).world().region();
        let place = hovered
            .map(|(position, board)| board.world_from_screen(position))
            .filter(|&place| world.contains(place));
        // A pointer that is not moving does not take over from the keyboard's cursor.
        let is_resting = moved == Vec2::ZERO && editor.cursor.is_some() && editor.hovered.is_none();
        if place != editor.hovered && !is_resting {
            commands.push(ToolCommand::Hover(place));
        }
        if self.panning.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if has_hand && hovered.is_some() && screen.slow_motion().is_none() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        } else if let Some(place) = place.filter(|_| editor.tool == Tool::Selector) {
            let on_selection = editor.selection.is_some_and(|selection| selection.contains(place));
            ui.ctx().set_cursor_icon(if on_selection { CursorIcon::Move } else { CursorIcon::Crosshair });
        }
    }

    /// The camera after this frame's scrolling or pinching at `position`, if there was any.
    fn scrolled(
        &mut self,
        input: &InputState,
        position: Pos2,
        board: &Projection,
        state: &AppState,
    ) -> Option<Camera> {
        let (pans, scrolled) =
            (self.scrolling.pans(input, state.settings.scroll), input.smooth_scroll_delta());
        let turned = if pans { 0.0 } else { f64::from(scrolled.y) };
        let factor = f64::from(input.zoom_delta()) * (turned / POINTS_TO_DOUBLE).exp2();
        if factor != 1.0 {
            Some(board.zoomed(factor, position))
        } else {
            (pans && scrolled != Vec2::ZERO).then(|| board.panned(scrolled))
        }
    }

    fn release_if(&mut self, is_up: impl Fn(PointerButton) -> bool, commands: &mut Commands) {
        if self.drawing.take_if(|held| is_up(*held)).is_some() {
            commands.push(DrawCommand::Release);
        }
    }
}
