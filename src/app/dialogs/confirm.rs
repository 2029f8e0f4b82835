use egui::Ui;

use crate::app::command::{Command, Commands};

/// Reasons to think again before a file is written.
pub(crate) struct Confirmation {
    doubts: Vec<String>,
    command: Option<Command>,
}

impl Confirmation {
    pub fn new(doubts: Vec<String>, command: Command) -> Self {
        Self { doubts, command: Some(command) }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        for doubt in &self.doubts {
            ui.label(doubt);
        }
        if super::agree(ui, "Save anyway", true, commands)
            && let Some(command) = self.command.take()
        {
            commands.finish_dialog(command);
        }
    }
}
