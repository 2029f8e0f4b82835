use egui::Ui;

use crate::app::command::{AppCommand, Commands};

/// Shows warnings about writing a file, and writes it only if the user confirms.
pub(crate) struct ConfirmDialog {
    warnings: Vec<String>,
    command: Option<AppCommand>,
}

impl ConfirmDialog {
    pub fn new(warnings: Vec<String>, command: AppCommand) -> Self {
        Self { warnings, command: Some(command) }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        for warning in &self.warnings {
            ui.label(warning);
        }
        if super::confirm_buttons(ui, "Save anyway", true, commands)
            && let Some(command) = self.command.take()
        {
            commands.finish_dialog(command);
        }
    }
}
