use egui::{Grid, Label, RichText, Ui};

use super::controls;
use crate::app::action::{Action, GESTURES};
use crate::app::command::Commands;
use crate::app::rule_editor;
use crate::app::state::AppState;
use crate::app::widgets::section;

const RULES: [(&str, &str); 5] = [
    ("0 or 1 neighbors", "A critter dies of loneliness."),
    ("2 or 3 neighbors", "A critter survives, and keeps its kind."),
    ("4 to 8 neighbors", "A critter dies of overcrowding."),
    ("Exactly 3", "A regular critter is born on an empty square."),
    ("Fertile (!)", "Counts as two toward a birth, and as one toward survival. It is never born."),
];

pub(super) fn show(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let keys = Action::ALL.iter().filter_map(|action| {
        let names: Vec<_> = action
            .shortcuts(state.settings.swap_enter_and_space)
            .iter()
            .map(|shortcut| shortcut.name())
            .collect();
        (!names.is_empty()).then(|| (names.join(" or "), state.tooltip(*action)))
    });
    controls::scrolling(ui, |ui| {
        ui.label(
            "In Life, each square has eight neighbors. All births and deaths of a generation happen at once.",
        );
        let rule = state.biosphere().rule();
        if !rule.is_life_like() {
            // A title is set in capitals, which would change what a rule's letters mean.
            let text = rule.to_string();
            let rows = [("Written as", text.as_str())].into_iter().chain(rule_editor::description(rule));
            table(ui, "This board's rule", rows);
        }
        table(ui, "The rules of Life", RULES.into_iter());
        table(ui, "Mouse and arrows", GESTURES.into_iter());
        table(ui, "Keys", keys);
        ui.weak(concat!(
            "Biosphere ",
            env!("CARGO_PKG_VERSION"),
            ". Starting biospheres 1 to 8 are from James Tam's assignment at the University of Calgary."
        ));
    });
    controls::close_button(ui, commands);
}

fn table(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (impl Into<String>, impl Into<String>)>) {
    section(ui, title);
    Grid::new(title).num_columns(2).min_col_width(160.0).min_row_height(18.0).spacing([12.0, 3.0]).show(
        ui,
        |ui| {
            for (term, meaning) in rows {
                ui.label(RichText::new(term).color(crate::app::theme::Palette::of(ui).accent));
                ui.add(Label::new(meaning.into()).wrap());
                ui.end_row();
            }
        },
    );
}
