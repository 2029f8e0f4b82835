use egui::{Button, RichText, Ui, vec2};

use crate::app::command::{Commands, ToolCommand};
use crate::life::Place;

/// Lists sentences about squares. A click on one puts the cursor on its square.
/// Returns the square of the one that the user points at.
pub(super) fn reasons<'a>(
    ui: &mut Ui,
    reasons: impl ExactSizeIterator<Item = (Place, &'a str)>,
    commands: &mut Commands,
) -> Option<Place> {
    const MAX_LISTED: usize = 100;
    let unlisted = reasons.len().saturating_sub(MAX_LISTED);
    let mut lit = None;
    for (place, reason) in reasons.take(MAX_LISTED) {
        lit = square_line(ui, Button::new(RichText::new(reason).size(13.0)).wrap(), place, commands).or(lit);
    }
    if unlisted > 0 {
        ui.weak(format!("And {unlisted} more. Point at a marked square for its reason."));
    }
    lit
}

/// A line of a list that is about one square. Returns that square while the user points at the line.
pub(super) fn square_line(
    ui: &mut Ui,
    line: Button<'_>,
    place: Place,
    commands: &mut Commands,
) -> Option<Place> {
    let response = ui.add(line.frame_when_inactive(false).min_size(vec2(ui.available_width(), 0.0)));
    if response.clicked() {
        commands.push(ToolCommand::PointAt(place));
    }
    (response.hovered() || response.has_focus()).then_some(place)
}
