use egui::Ui;

use super::controls;
use crate::app::command::{Commands, TimeCommand};
use crate::app::tab::Tab;
use crate::life::{grouped, parse_generations, sentence};
use crate::simulation::UndoStep;

pub(crate) struct GoToDialog {
    text: String,
    needs_focus: bool,
}

impl Default for GoToDialog {
    fn default() -> Self {
        Self { text: String::new(), needs_focus: true }
    }
}

impl GoToDialog {
    fn goal(&self, now: u64, first: u64) -> Result<u64, String> {
        let text = self.text.trim();
        let goal = match text.split_at_checked(1) {
            Some(("-", back)) => now.checked_sub(parse_generations(back)?),
            Some(("+", on)) => Some(now + parse_generations(on)?),
            _ => Some(parse_generations(text)?),
        };
        goal.filter(|&goal| goal >= first)
            .ok_or_else(|| format!("this board's past starts at generation {}", grouped(first)))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, tab: &Tab, commands: &mut Commands) {
        controls::first_field(ui, &mut self.text, "Generation", &mut self.needs_focus);
        let goal = self.goal(tab.biosphere().generation(), tab.simulation.timeline().first_generation());
        // Enter takes the focus from the field, so it is given back for a wrong number to be corrected.
        self.needs_focus |= goal.is_err() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        match &goal {
            _ if self.text.trim().is_empty() => {
                drop(ui.weak("Such as 500, 1e9 or 2^30; or from here, -50 or +50."))
            }
            Ok(goal) => drop(ui.weak(format!(
                "From {} to {}.",
                grouped(tab.biosphere().generation()),
                grouped(*goal)
            ))),
            Err(cause) => controls::problem(ui, sentence(cause)),
        }
        if controls::confirm_buttons(ui, "Go", goal.is_ok(), commands)
            && let Ok(goal) = goal
        {
            commands.finish_dialog(TimeCommand::GoTo(UndoStep::New("Go to generation"), goal));
        }
    }
}
