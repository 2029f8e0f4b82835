//! The question before a quit that would lose work.

use egui::Ui;

use crate::app::command::{AppCommand, Commands};
use crate::app::file_purpose::FilePurpose;
use crate::app::save_request::SaveRequest;
use crate::app::state::AppState;
use crate::app::store::WriteFailure;
use crate::files::Format;

pub(super) fn show(ui: &mut Ui, failure: &WriteFailure, state: &AppState, commands: &mut Commands) {
    ui.label(format!("Quitting now loses the unsaved edits to {}.", failure.unsaved_titles.join(", ")));
    ui.weak(&failure.cause);
    let is_on_view = state.simulation.state().is_unsaved();
    if failure.unsaved_titles.len() > usize::from(is_on_view) {
        ui.label("Undo brings back an earlier board, so that you can save it.");
    }
    let save = || {
        let mut save = SaveRequest::of(&state.simulation, Format::Rle);
        save.then_quit = true;
        AppCommand::Pick(FilePurpose::Save(save))
    };
    super::footer(ui, |ui| {
        if is_on_view && ui.add(super::main_button(ui, "Save and quit…")).clicked() {
            commands.finish_dialog(save());
        }
        if ui.button("Cancel").clicked() {
            commands.push(AppCommand::CloseDialog);
        }
        if ui.button("Quit anyway").clicked() {
            commands.finish_dialog(AppCommand::Close);
        }
    });
}
