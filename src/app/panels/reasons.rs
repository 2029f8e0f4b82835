use egui::{Button, RichText, Ui};

use crate::app::command::{Commands, ToolCommand};
use crate::life::Place;

/// Lists sentences about squares. A click on one points at its square.
pub(super) fn reasons<'a>(
    ui: &mut Ui,
    reasons: impl ExactSizeIterator<Item = (Place, &'a str)>,
    commands: &mut Commands,
) {
    const MAX_LISTED: usize = 100;
    let unlisted = reasons.len().saturating_sub(MAX_LISTED);
    for (place, reason) in reasons.take(MAX_LISTED) {
        if ui.add(Button::new(RichText::new(reason).size(13.0)).frame(false).wrap()).clicked() {
            commands.push(ToolCommand::PointAt(place));
        }
    }
    if unlisted > 0 {
        ui.weak(format!("And {unlisted} more. Point at a marked square for its reason."));
    }
}
