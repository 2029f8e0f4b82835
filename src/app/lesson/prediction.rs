use egui::{Button, RichText, Ui};

use super::LessonCommand;
use crate::app::canvas::BoardView;
use crate::app::command::Commands;
use crate::app::panels::{brushes, explain_square};
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::section;
use crate::engine::Biosphere;
use crate::life::grouped;
use crate::teaching::Score;

/// The screen on which the user marks the next generation by hand.
pub(crate) struct Prediction {
    pub given: Biosphere,
    pub marks: Biosphere,
    /// It is `None` until the answer is revealed.
    pub score: Option<Score>,
}

impl Prediction {
    pub fn new(given: Biosphere) -> Result<Self, String> {
        Score::check_size(&given)?;
        Ok(Self { marks: Biosphere::new(given.world(), given.rule()), given, score: None })
    }

    pub fn views(&self) -> Vec<BoardView<'_>> {
        let generation = self.given.generation();
        let wrong = self.score.iter().flat_map(|score| &score.misses).map(|miss| miss.place).collect();
        let marks =
            BoardView::titled(format!("Your generation {}", grouped(generation + 1)), Some(&self.marks));
        vec![
            BoardView::titled(format!("Generation {}", grouped(generation)), Some(&self.given)),
            BoardView { counts: None, wrong, ..marks },
        ]
    }

    pub(super) fn panel(&self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        let Some(score) = &self.score else {
            ui.label("On the right-hand board, mark every square that will hold a critter after one step: the survivors, each of its kind, and the newborns.");
            ui.horizontal(|ui| brushes(ui, state, commands));
            ui.separator();
            if ui.add(Button::new("Reveal the answer")).clicked() {
                commands.push(LessonCommand::Forward);
            }
            return;
        };
        let palette = Palette::of(ui);
        ui.label(RichText::new(score.to_string()).size(16.0).color(if score.misses.is_empty() {
            palette.born
        } else {
            palette.text
        }));
        ui.horizontal(|ui| {
            if ui.button("Predict the one after").clicked() {
                commands.push(LessonCommand::Forward);
            }
            if ui.button("Try again").clicked() {
                commands.push(LessonCommand::Backward);
            }
        });
        ui.separator();
        explain_square(ui, Some(&self.given), None, state.editor.pointed());
        if !score.misses.is_empty() {
            section(ui, "Misses");
            super::reasons(ui, score.misses.iter().map(|miss| (miss.place, miss.reason.as_str())), commands);
        }
    }
}
