//! The line above the board: the pattern's name, or in full screen its generation.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use crate::app::action::Action;
use crate::app::command::Commands;
use crate::app::state::AppState;
use crate::app::widgets::{action_button, population_text};
use crate::life::grouped;

/// The sizes of the text in full screen.
const GENERATION_TEXT: f32 = 40.0;
const POPULATION_TEXT: f32 = 28.0;

/// The heading keeps its height whatever it says, so that the board does not move.
pub(crate) fn board_heading(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if state.mode.full_screen.is_some() { numbers(ui, state) } else { name(ui, state, commands) }
        });
    });
}

fn name(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let document = state.tab().simulation.document();
    let name =
        document.notes.name.as_deref().filter(|&name| document.file.is_some() && name != document.title());
    // The comments describe the pattern before an edit.
    let about = if state.tab().simulation.state().is_edited() {
        "edited".to_owned()
    } else {
        summary(&document.notes.comments)
    };
    let details =
        [name, document.notes.author.as_deref(), Some(about.as_str()).filter(|about| !about.is_empty())];
    let details = details.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    action_button(ui, Button::new("About").frame_when_inactive(false), Action::Notes, state, commands);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(RichText::new(document.title()).heading()).truncate());
        ui.add(Label::new(RichText::new(details).size(13.0).weak()).truncate());
    });
}

fn numbers(ui: &mut Ui, state: &AppState) {
    let biosphere = state.biosphere();
    ui.set_height(GENERATION_TEXT * 1.3);
    ui.add_space(12.0);
    ui.add(Label::new(RichText::new(population_text(biosphere)).size(POPULATION_TEXT).weak()).truncate());
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add_space(12.0);
        ui.add(
            Label::new(
                RichText::new(format!("Generation {}", grouped(biosphere.generation())))
                    .size(GENERATION_TEXT),
            )
            .truncate(),
        );
    });
}

/// The start of the comments, on one line. Some files have thousands of lines of them.
fn summary(comments: &[String]) -> String {
    let words = comments.iter().flat_map(|comment| comment.split_whitespace());
    words.flat_map(|word| word.chars().chain([' '])).take(400).collect()
}
