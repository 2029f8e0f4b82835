use egui::Ui;

use super::controls;
use crate::app::command::{Commands, DocumentCommand};
use crate::app::tab::Tab;
use crate::engine::Biosphere;
use crate::life::{parse_generations, sentence};

pub(crate) struct SetGenerationDialog {
    text: String,
    needs_focus: bool,
}

impl Default for SetGenerationDialog {
    fn default() -> Self {
        Self { text: String::new(), needs_focus: true }
    }
}

impl SetGenerationDialog {
    fn number_for(&self, board: &Biosphere) -> Result<u64, String> {
        let number = parse_generations(self.text.trim())?;
        if board.rule().alternates() && number % 2 != board.generation() % 2 {
            return Err("under this B0 rule, an even generation must stay even and an odd one odd".to_owned());
        }
        Ok(number)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, tab: &Tab, commands: &mut Commands) {
        controls::first_field(ui, &mut self.text, "Generation", &mut self.needs_focus);
        let number = self.number_for(tab.biosphere());
        match &number {
            Err(cause) if !self.text.trim().is_empty() => controls::problem(ui, sentence(cause)),
            _ => drop(ui.weak("The board stays as it is, and becomes the start. Undo brings its past back.")),
        }
        self.needs_focus |= number.is_err() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if controls::confirm_buttons(ui, "Set", number.is_ok(), commands)
            && let Ok(number) = number
        {
            commands.finish_dialog(DocumentCommand::StartHere("Generation number", number));
        }
    }
}
