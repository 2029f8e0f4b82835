use egui::{Label, RichText, Ui};

use super::controls;
use crate::app::command::Commands;
use crate::app::tab::Tab;

/// Laying out more letters would stall the window. The rest is still saved with the pattern.
const MAX_LETTERS: usize = 60_000;

pub(super) fn show(ui: &mut Ui, tab: &Tab, commands: &mut Commands) {
    let document = tab.simulation.document();
    let notes = &document.notes;
    controls::scrolling(ui, |ui| {
        ui.style_mut().interaction.selectable_labels = true;
        ui.label(RichText::new(notes.name.clone().unwrap_or_else(|| document.title())).size(16.0));
        if let Some(author) = &notes.author {
            ui.label(format!("By {author}"));
        }
        if let Some(file) = &document.file {
            ui.weak(file.path.display().to_string());
        }
        let comments: String =
            notes.comments.iter().flat_map(|line| line.chars().chain(['\n'])).take(MAX_LETTERS).collect();
        ui.add(
            Label::new(if comments.is_empty() { "It has no comments." } else { comments.trim_end() }).wrap(),
        );
    });
    controls::close_button(ui, commands);
}
