use egui::Ui;

use crate::app::command::{Command, Commands};
use crate::app::state::State;
use crate::app::widgets::sentence;
use crate::life::{grouped, parse_generations};
use crate::simulation::Undo;

pub(crate) struct GoToDialog {
    text: String,
    is_new: bool,
}

impl Default for GoToDialog {
    fn default() -> Self {
        Self { text: String::new(), is_new: true }
    }
}

impl GoToDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, state: &State, commands: &mut Commands) {
        super::first_field(ui, &mut self.text, "Generation", &mut self.is_new);
        let first = state.simulation.timeline().first_generation();
        let goal = parse_generations(&self.text).and_then(|goal| {
            if goal < first {
                Err(format!("this board's past starts at generation {}", grouped(first)))
            } else {
                Ok(goal)
            }
        });
        match &goal {
            _ if self.text.trim().is_empty() => drop(ui.weak("Earlier or later, such as 500, 1e9 or 2^30.")),
            Ok(goal) => drop(ui.weak(format!(
                "From {} to {}.",
                grouped(state.biosphere().generation()),
                grouped(*goal)
            ))),
            Err(cause) => super::problem(ui, sentence(cause)),
        }
        if super::agree(ui, "Go", goal.is_ok(), commands)
            && let Ok(goal) = goal
        {
            commands.finish_dialog(Command::GoTo(Undo::As("Go to generation"), goal));
        }
    }
}
