use egui::{Button, RichText, Ui};

use super::inspector::explain_square;
use super::reasons::reasons;
use super::toolbar::brushes;
use crate::app::command::{Commands, LessonCommand};
use crate::app::lesson::Prediction;
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::section;
use crate::life::Place;

/// Returns the square whose miss the user points at.
pub(super) fn show(
    ui: &mut Ui,
    prediction: &Prediction,
    state: &AppState,
    commands: &mut Commands,
) -> Option<Place> {
    let Some(score) = &prediction.score else {
        ui.label("On the second board, mark every square that will hold a critter after one step: the survivors, each of its kind, and the newborns.");
        ui.horizontal(|ui| brushes(ui, state, commands));
        ui.separator();
        if ui.add(Button::new("Reveal the answer")).clicked() {
            commands.push(LessonCommand::Forward);
        }
        return None;
    };
    let palette = Palette::of(ui);
    ui.label(RichText::new(score.to_string()).size(16.0).color(if score.misses.is_empty() {
        palette.born
    } else {
        palette.text
    }));
    ui.horizontal(|ui| {
        if ui.button("Predict the one after").clicked() {
            commands.push(LessonCommand::Forward);
        }
        if ui.button("Try again").clicked() {
            commands.push(LessonCommand::Backward);
        }
    });
    ui.separator();
    explain_square(ui, Some(&prediction.given), None, state.tab().editor.pointed());
    if !score.misses.is_empty() {
        section(ui, "Misses");
    }
    reasons(ui, score.misses.iter().map(|miss| (miss.place, miss.reason.as_str())), commands)
}
