use egui::Ui;

use super::controls;
use crate::app::command::{Commands, WriteCommand};

/// Shows warnings about writing a file, and writes it only if the user confirms.
pub(crate) struct ConfirmDialog {
    warnings: Vec<String>,
    command: Option<WriteCommand>,
}

impl ConfirmDialog {
    pub fn new(warnings: Vec<String>, command: WriteCommand) -> Self {
        Self { warnings, command: Some(command) }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        for warning in &self.warnings {
            ui.label(warning);
        }
        if controls::confirm_buttons(ui, "Save anyway", true, commands)
            && let Some(command) = self.command.take()
        {
            commands.finish_dialog(command);
        }
    }
}
