//! The questions before a quit, or the closing of a tab, that would lose work.

use egui::Ui;

use super::controls;
use crate::app::command::{Commands, PickCommand, QuitCommand, TabsCommand, WindowCommand};
use crate::app::file_purpose::FilePurpose;
use crate::app::save_request::SaveRequest;
use crate::app::store::WriteFailure;
use crate::app::tab::Tab;
use crate::files::Format;

pub(super) fn show(ui: &mut Ui, failure: &WriteFailure, tab: Option<&Tab>, commands: &mut Commands) {
    ui.label(format!("Quitting now loses the unsaved edits to {}.", failure.unsaved_titles.join(", ")));
    ui.weak(&failure.cause);
    let unsaved_tab = tab.filter(|tab| tab.simulation.state().is_unsaved());
    if failure.unsaved_titles.len() > usize::from(unsaved_tab.is_some()) {
        ui.label("The other boards are in other tabs, or Undo brings them back, so that you can save them.");
    }
    controls::footer(ui, |ui| {
        if let Some(tab) = unsaved_tab
            && ui.add(controls::main_button(ui, "Save and quit…")).clicked()
        {
            let mut save = SaveRequest::of(&tab.simulation, Format::Rle);
            save.then_quit = true;
            commands.finish_dialog(PickCommand::Ask(FilePurpose::Save(save)));
        }
        if ui.button("Cancel").clicked() {
            commands.push(WindowCommand::CloseDialog);
        }
        if ui.button("Quit anyway").clicked() {
            commands.finish_dialog(QuitCommand::Close);
        }
    });
}

pub(super) fn before_closing(ui: &mut Ui, tab: &Tab, commands: &mut Commands) {
    ui.label(format!("Closing {} loses its unsaved edits.", tab.simulation.document().title()));
    ui.weak("This system names no folder in which to keep them.");
    if controls::confirm_buttons(ui, "Close anyway", true, commands) {
        commands.finish_dialog(TabsCommand::CloseAnyway(tab.id));
    }
}
