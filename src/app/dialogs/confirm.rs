use egui::Ui;

use super::controls;
use crate::app::command::{Commands, EditCommand, WriteCommand};
use crate::files::TypedRule;

/// Shows warnings about something, and does it only if the user confirms.
pub(crate) struct ConfirmDialog {
    warnings: Vec<String>,
    intent: Intent,
}

enum Intent {
    /// The command is taken when it is confirmed.
    Write(Option<WriteCommand>),
    ChangeRule(TypedRule),
}

impl ConfirmDialog {
    pub fn before_saving(warnings: Vec<String>, command: WriteCommand) -> Self {
        Self { warnings, intent: Intent::Write(Some(command)) }
    }

    pub fn before_rule_change(mut warnings: Vec<String>, rule: TypedRule) -> Self {
        warnings.push("Undo takes that back.".to_owned());
        Self { warnings, intent: Intent::ChangeRule(rule) }
    }

    pub(super) const fn changes_the_board(&self) -> bool {
        matches!(self.intent, Intent::ChangeRule(_))
    }

    pub(super) const fn title(&self) -> &'static str {
        if self.changes_the_board() { "Before changing the rule" } else { "Before saving" }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        for warning in &self.warnings {
            ui.label(warning);
        }
        let label = if self.changes_the_board() { "Change it anyway" } else { "Save anyway" };
        if controls::confirm_buttons(ui, label, true, commands) {
            match &mut self.intent {
                Intent::Write(command) => {
                    command.take().into_iter().for_each(|command| commands.finish_dialog(command))
                }
                Intent::ChangeRule(rule) => commands.finish_dialog(EditCommand::SetRule(*rule)),
            }
        }
    }
}
