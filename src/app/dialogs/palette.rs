use egui::{Button, Key, Modifiers, RichText, ScrollArea, Ui, vec2};

use super::controls;
use crate::app::action::Action;
use crate::app::command::Commands;
use crate::app::panels::MENUS;
use crate::app::state::AppState;
use crate::app::widgets::{has_words, name_rank, take_up_and_down};

const LIST_HEIGHT: f32 = 280.0;

/// Finds any action by its name, its menu or its tooltip.
pub(crate) struct PaletteDialog {
    search: String,
    /// The line that Enter chooses.
    line: usize,
    needs_focus: bool,
}

impl Default for PaletteDialog {
    fn default() -> Self {
        Self { search: String::new(), line: 0, needs_focus: true }
    }
}

impl PaletteDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        let lines = take_up_and_down(ui);
        let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let is_new_search =
            controls::first_field(ui, &mut self.search, "Command", &mut self.needs_focus).changed();
        let found = matching(&self.search, state);
        self.line = if is_new_search {
            0
        } else {
            self.line.saturating_add_signed(lines).min(found.len().saturating_sub(1))
        };
        let current = found.get(self.line).copied();
        let mut chosen = current.filter(|&action| is_entered && state.is_enabled(action));

        // The list keeps its height, so that the field does not move while the user types.
        let height = LIST_HEIGHT.min(ui.ctx().content_rect().height() - 200.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for &action in &found {
                    let check = if state.is_on(action) == Some(true) { " (on)" } else { "" };
                    let button = Button::selectable(
                        current == Some(action),
                        format!("{}{check}", state.label(action)),
                    );
                    let button = button.shortcut_text(state.shortcut(action).unwrap_or_default());
                    let response = ui.add_enabled(
                        state.is_enabled(action),
                        button.min_size(vec2(ui.available_width(), 0.0)),
                    );
                    if current == Some(action) && (lines != 0 || is_new_search) {
                        response.scroll_to_me(None);
                    }
                    chosen = chosen.or(response.clicked().then_some(action));
                }
            },
        );
        let about = match current {
            Some(action) if state.is_enabled(action) => state.tooltip(action),
            Some(action) => format!("Not possible now: {}", state.tooltip(action)),
            None => "No command matches.".to_owned(),
        };
        ui.add(egui::Label::new(RichText::new(about).weak()).truncate());
        if let Some(action) = chosen {
            commands.finish_dialog(action);
        }
    }
}

/// The actions whose words have those of `search`. The best match of a name is first.
fn matching(search: &str, state: &AppState) -> Vec<Action> {
    let matches = |&action: &Action| {
        let menu = MENUS.iter().find(|(_, groups)| groups.iter().any(|group| group.contains(&action)));
        let words = [
            state.label(action).as_str(),
            action.label(),
            &state.tooltip(action),
            menu.map_or("", |menu| menu.0),
        ]
        .join(" ");
        action != Action::FindCommand && has_words(&words, search)
    };
    let mut found: Vec<_> = Action::ALL.iter().copied().filter(matches).collect();
    found.sort_by_cached_key(|&action| {
        (name_rank(&state.label(action), search.trim()), !state.is_enabled(action))
    });
    found
}
