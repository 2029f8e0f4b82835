use egui::{RichText, ScrollArea, Ui};

use crate::app::action::Action;
use crate::app::command::{Commands, EditCommand, OpenCommand};
use crate::app::rule_editor::{RuleEditor, panel_field_id};
use crate::app::state::AppState;
use crate::app::widgets::closable_section;
use crate::files::library;
use crate::life::Rule;

/// Changes the rule at once, while the pattern goes on running.
#[derive(Default)]
pub(crate) struct RulePanel {
    editor: RuleEditor,
}

impl RulePanel {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        closable_section(ui, "Rule", Action::Rule, commands);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            let (rule, folders) = (state.biosphere().rule(), state.tab().simulation.document().rule_folders());
if let Some(typed) = self.editor.show(ui, panel_field_id(), rule, &folders) { commands.push(EditCommand::AskForRule(typed)); }
if let Some((index, entry)) = library::example_for(rule).filter(|_| rule != Rule::LIFE) && ui.button(format!("Open an example: {}", entry.name)).on_hover_text(&entry.description).clicked() {
commands.push(OpenCommand::OpenEntry(index));
}
            let advice = "Type or paste a rule such as B36/S23, 345/2/4 or HighLife, and press Enter. A change counts from this generation on, and Undo takes it back.";
            ui.label(RichText::new(advice).size(13.0).weak());
        });
    }
}
