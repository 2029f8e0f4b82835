use std::path::{Path, PathBuf};

use egui::Ui;

use crate::app::command::{Command, Commands};
use crate::app::purpose::Purpose;

/// Stands in for the system's file dialog where there is none.
pub(crate) struct PathDialog {
    purpose: Purpose,
    text: String,
    is_new: bool,
}

impl PathDialog {
    pub fn new(purpose: Purpose, suggestion: &Path) -> Self {
        Self { purpose, text: suggestion.display().to_string(), is_new: true }
    }

    pub(super) const fn title(&self) -> &'static str {
        self.purpose.title()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        ui.label("This system has no file dialog, so type the file's path. On Linux, installing zenity gives you one.");
        super::first_field(ui, &mut self.text, "Path", &mut self.is_new);
        let path = self.path();
        let label = match self.purpose.document() {
            None => "Open file",
            Some(_) if path.is_file() => {
                super::problem(ui, "That file already exists, and would be replaced.");
                "Replace file"
            }
            Some(_) => "Write file",
        };
        if super::agree(ui, label, path.file_name().is_some(), commands) {
            commands.finish_dialog(Command::Picked(self.purpose.clone(), path));
        }
    }

    /// As a shell would take it: file managers copy paths in quotes, and people type `~`.
    fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let in_home = text.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
        in_home.unwrap_or_else(|| text.into())
    }
}
