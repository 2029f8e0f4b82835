use egui::{CursorIcon, Event, PointerButton, Popup, Pos2, Ui, Vec2};

use crate::app::camera::Projection;
use crate::app::command::{Commands, DrawCommand, ToolCommand, ViewCommand};
use crate::app::editor::{Press, Tool};
use crate::app::tab::Tab;

/// Scrolling this many points doubles the size of a square.
const POINTS_TO_DOUBLE: f64 = 150.0;

/// Turns the mouse into commands. It reads each event, not egui's summary of the frame, so a stroke
/// starts on the press and follows the pointer however slow the frame was.
#[derive(Default)]
pub(super) struct PointerInput {
    drawing: Option<PointerButton>,
    panning: bool,
    /// The click that closes a menu must not draw.
    menu_was_open: bool,
}

impl PointerInput {
    /// Only the last of `boards` can be drawn on.
    pub fn read(&mut self, ui: &Ui, boards: &[Projection], tab: &Tab, commands: &mut Commands) {
        let Some(main) = boards.last() else { return };
        let is_covered = std::mem::replace(&mut self.menu_was_open, Popup::is_any_open(ui.ctx()))
            || !ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
        let board_at = |position: Pos2| {
            let is_on_top =
                !is_covered && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id());
            boards.iter().find(|board| is_on_top && board.rect.contains(position))
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Middle, pressed, .. } => {
                    self.panning = pressed && board_at(pos).is_some()
                }
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed: true,
                    modifiers,
                } if self.drawing.is_none() && board_at(pos) == Some(main) => {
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

        let (position, moved, scrolled, pinched) = ui.input(|input| {
            (
                input.pointer.hover_pos(),
                input.pointer.delta(),
                input.smooth_scroll_delta().y,
                input.zoom_delta(),
            )
        });
        let hovered = position.and_then(|position| Some((position, board_at(position)?)));
        let factor = f64::from(pinched) * (f64::from(scrolled) / POINTS_TO_DOUBLE).exp2();
        if self.panning && moved != Vec2::ZERO {
            commands.push(ViewCommand::Look(main.panned(moved)));
        } else if let Some((position, board)) = hovered.filter(|_| factor != 1.0) {
            commands.push(ViewCommand::Look(board.zoomed(factor, position)));
        }

        let Tab { simulation, editor, screen, .. } = tab;
        let world = screen.board(simulation).world().region();
        let place = hovered
            .map(|(position, board)| board.world_from_screen(position))
            .filter(|&place| world.contains(place));
        // A pointer that is not moving does not take over from the keyboard's cursor.
        let is_resting = moved == Vec2::ZERO && editor.cursor.is_some() && editor.hovered.is_none();
        if place != editor.hovered && !is_resting {
            commands.push(ToolCommand::Hover(place));
        }
        if self.panning {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if let Some(place) = place.filter(|_| editor.tool == Tool::Selector) {
            let on_selection = editor.selection.is_some_and(|selection| selection.contains(place));
            ui.ctx().set_cursor_icon(if on_selection { CursorIcon::Move } else { CursorIcon::Crosshair });
        }
    }

    fn release_if(&mut self, is_up: impl Fn(PointerButton) -> bool, commands: &mut Commands) {
        if self.drawing.take_if(|held| is_up(*held)).is_some() {
            commands.push(DrawCommand::Release);
        }
    }
}
