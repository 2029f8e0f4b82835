//! Small controls that several panels share.

use egui::{Align, Button, Label, Layout, Response, RichText, Ui, vec2};

use super::action::Action;
use super::command::Commands;
use super::state::AppState;
use crate::life::Edges;

/// Adds `button` as the control for `action`: enabled, marked and explained as the table says.
pub(crate) fn action_button(
    ui: &mut Ui,
    button: Button<'_>,
    action: Action,
    state: &AppState,
    commands: &mut Commands,
) -> Response {
    let button = match state.is_on(action) {
        Some(on) => button.selected(on),
        None => button,
    };
    let shortcut = state.shortcut(action).map(|keys| format!(" ({keys})")).unwrap_or_default();
    let tooltip = format!("{}{shortcut}", state.tooltip(action));
    let response = ui
        .add_enabled(state.is_enabled(action), button)
        .on_hover_text(&tooltip)
        .on_disabled_hover_text(tooltip);
    if response.clicked() {
        commands.push(action);
    }
    response
}

/// A label that keeps its width whatever it says, so that nothing beside it jumps.
pub(crate) fn fixed_label(ui: &mut Ui, width: f32, text: impl Into<RichText>) -> Response {
    let size = vec2(width, ui.spacing().interact_size.y);
    let label = |ui: &mut Ui| {
        ui.set_min_size(size);
        ui.add(Label::new(text.into()).truncate())
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), label).inner
}

/// One row of a two-column grid: a label, and the control that it names.
pub(crate) fn field(ui: &mut Ui, label: &str, control: impl egui::Widget) -> Response {
    let label = ui.label(label);
    let response = ui.add(control).labelled_by(label.id);
    ui.end_row();
    response
}

/// Radio buttons for the kind of edges.
pub(crate) fn edges_choice(ui: &mut Ui, edges: &mut Edges) {
    ui.horizontal(|ui| {
        for (choice, label, tooltip) in [
            (Edges::Dead, "Dead", "Nothing lives outside the board"),
            (Edges::Wrap, "Wrap", "Opposite sides touch"),
            (Edges::Open, "Open", "There is no board: the plane goes on"),
        ] {
            ui.radio_value(edges, choice, label).on_hover_text(tooltip);
        }
    });
}

/// The title of a part of a panel.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.6));
}
