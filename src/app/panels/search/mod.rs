//! The soup search: its recipe, its run, and the gallery of what it has found.

mod gallery;
mod run;

use egui::{Button, ComboBox, Grid, RichText, Slider, TextEdit, Ui};

use crate::app::action::Action;
use crate::app::command::Commands;
use crate::app::state::AppState;
use crate::app::widgets::{closable_section, drop_down, field};
use crate::life::{Rule, counted, sentence};
use crate::study::{Recipe, SoupSymmetry};
use gallery::{Gallery, open_soup};
use run::SearchRun;

/// It belongs to the window, so that its soups can be opened in any tab.
pub(crate) struct SearchPanel {
    draft: Recipe,
    search: Option<(SearchRun, Gallery)>,
}

impl Default for SearchPanel {
    fn default() -> Self {
        let seed = fastrand::u32(1..100_000).to_string();
        Self {
            draft: Recipe { rule: Rule::LIFE, seed, symmetry: SoupSymmetry::ALL[0], fertile_percent: 0 },
            search: None,
        }
    }
}

impl SearchPanel {
    /// A search takes every core, so it does not go on out of sight.
    pub fn pause(&mut self) {
        self.search.iter_mut().for_each(|(run, _)| run.pause());
    }

    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        closable_section(ui, "Soup search", Action::SoupSearch, commands);
        ui.spacing_mut().item_spacing.y = 6.0;
        let Some((run, gallery)) = &mut self.search else { return self.show_recipe(ui, state) };
        run.collect();
        let is_over = ui.horizontal(|ui| {
            let label = if run.is_running() { "Stop" } else { "Resume" };
            if ui.add(Button::new(label).min_size([76.0, 0.0].into())).clicked() {
                if run.is_running() { run.pause() } else { run.resume(state.tasks.waker()) }
            }
            ui.button("New search").on_hover_text("Drop these finds, and choose other soups").clicked()
        });
        let (recipe, findings) = (&run.recipe, &run.findings);
        let average = findings.objects_per_soup().map(|average| format!(", {average:.1} objects each"));
        ui.label(format!("{}{}", counted(findings.soups, "soup"), average.unwrap_or_default()));
        ui.label(RichText::new(summary(recipe)).size(12.0).weak());
        if let Some(cause) = &run.failure {
            ui.label(cause);
        }
        if let Some((phrase, soup)) = findings.given_up_phrase().zip(findings.first_given_up) {
            ui.label(RichText::new(sentence(phrase)).size(13.0));
            if ui.button("Open the first of those").clicked() {
                open_soup(recipe, soup, "The search gave up on it.", commands);
            }
        }
        gallery.show(ui, recipe, findings, commands);
        if is_over.inner {
            self.search = None;
        }
    }

    fn show_recipe(&mut self, ui: &mut Ui, state: &AppState) {
        let draft = &mut self.draft;
        draft.rule = state.biosphere().rule().unmarked();
        let advice = format!(
            "Runs random 16x16 soups under this tab's rule, {}, and collects what they leave.",
            draft.rule
        );
        ui.label(RichText::new(advice).size(13.0).weak());
        ui.spacing_mut().slider_width = 84.0;
        Grid::new("recipe").num_columns(2).spacing([10.0, 8.0]).show(ui, |ui| {
            let label = ui.label("Symmetry");
            let list =
                ComboBox::from_id_salt("soup symmetry").selected_text(draft.symmetry.name).width(140.0);
            let choices = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for symmetry in SoupSymmetry::ALL {
                    ui.selectable_value(
                        &mut draft.symmetry,
                        symmetry,
                        format!("{}: {}", symmetry.name, symmetry.description()),
                    );
                }
            };
            drop_down(ui, list, choices).labelled_by(label.id).on_hover_text(draft.symmetry.description());
            ui.end_row();
            if draft.rule.is_life_like() {
                field(ui, "Fertile", Slider::new(&mut draft.fertile_percent, 0..=100).suffix("%"));
            } else {
                draft.fertile_percent = 0;
            }
            field(ui, "Seed", TextEdit::singleline(&mut draft.seed).desired_width(132.0))
                .on_hover_text("The same seed gives the same soups");
        });
        let obstacle = draft.obstacle();
        if ui.add_enabled(obstacle.is_none(), Button::new("Start the search")).clicked() {
            self.search = Some((SearchRun::start(draft.clone(), state.tasks.waker()), Gallery::default()));
        }
        if let Some(obstacle) = obstacle {
            ui.label(sentence(obstacle));
        }
    }
}

/// Such as `B3/S23, C1, seed 7, 10% fertile`.
fn summary(recipe: &Recipe) -> String {
    let fertile = (recipe.fertile_percent > 0).then(|| format!(", {}% fertile", recipe.fertile_percent));
    format!("{}, {}, seed {}{}", recipe.rule, recipe.symmetry.name, recipe.seed, fertile.unwrap_or_default())
}
