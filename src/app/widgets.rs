//! Small controls that several panels share.

use egui::{
    Align, Atom, Button, ComboBox, Key, Label, Layout, Modifiers, Response, RichText, Slider, Ui, vec2,
};

use super::action::Action;
use super::command::Commands;
use super::state::AppState;
use super::theme::Palette;
use crate::engine::Biosphere;
use crate::life::{Edges, HigherStates, counted, grouped};

/// How often the progress of a background answer is drawn anew.
pub(crate) const PROGRESS_INTERVAL: std::time::Duration = std::time::Duration::from_millis(100);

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
    let tooltip = with_keys(&state.tooltip(action), action, state);
    let response = ui
        .add_enabled(state.is_enabled(action), button)
        .on_hover_text(&tooltip)
        .on_disabled_hover_text(tooltip);
    if response.clicked() {
        commands.push(action);
    }
    response
}

/// A tooltip's `text`, followed by the keys for `action` if it has any.
pub(crate) fn with_keys(text: &str, action: Action, state: &AppState) -> String {
    state.shortcut(action).map_or_else(|| text.to_owned(), |keys| format!("{text} ({keys})"))
}

/// A drop-down list that shows all its `items` at once, in a dialog too.
pub(crate) fn drop_down(ui: &mut Ui, list: ComboBox, items: impl FnOnce(&mut Ui)) -> Response {
    let shown = list.height(f32::INFINITY).show_ui(ui, |ui| {
        // A press and release within one frame raise a dialog too, which would then cover the list.
        ui.ctx().move_to_top(ui.layer_id());
        items(ui);
    });
    shown.response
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

/// The heading of a side panel, with a button that closes it by `action`.
pub(crate) fn closable_section(ui: &mut Ui, title: &str, action: Action, commands: &mut Commands) {
    ui.horizontal(|ui| {
        section(ui, title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add(Button::new("Close").frame_when_inactive(false)).clicked() {
                commands.push(action);
            }
        });
    });
}

/// Says that work is going on, and how far it is.
pub(crate) fn working(ui: &mut Ui, what: &str, fraction: Option<f32>) {
    ui.weak(with_percent(what, fraction));
    ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
}

/// Such as `Counting… 40%`.
pub(crate) fn with_percent(what: &str, fraction: Option<f32>) -> String {
    fraction.map_or_else(|| format!("{what}…"), |fraction| format!("{what}… {:.0}%", 100.0 * fraction))
}

/// The button that starts and pauses a run. It keeps its width, so that nothing beside it jumps.
pub(crate) fn run_button(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let palette = Palette::of(ui);
    let icon = if state.tab().is_running() { '⏸' } else { '▶' };
    let label = RichText::new(format!("{icon} {}", state.label(Action::Run))).color(palette.on_blue);
    let run = Button::new((Atom::grow(), label, Atom::grow())).gap(0.0).fill(palette.blue);
    action_button(ui, run.min_size(vec2(84.0, 0.0)), Action::Run, state, commands);
}

/// Such as `22 regular, 16 fertile`, or `36 critters` if the kinds need no telling apart.
pub(crate) fn population_text(biosphere: &Biosphere) -> String {
    let rule = biosphere.rule();
    let ([first, second], [first_name, second_name]) = (rule.split(biosphere.counts()), rule.state_names());
    match (rule.higher_states(), second) {
        (HigherStates::None | HigherStates::Numbered, _) | (HigherStates::Fertile, 0) => {
            counted(first + second, "critter")
        }
        _ => format!("{} {first_name}, {} {second_name}", grouped(first), grouped(second)),
    }
}

/// Takes this frame's presses of Up and Down, and returns how many lines down they lead.
pub(crate) fn take_up_and_down(ui: &Ui) -> isize {
    let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)).cast_signed();
    presses(Key::ArrowDown) - presses(Key::ArrowUp)
}

/// Whether `text` has every word of `search`, in any letter case.
pub(crate) fn has_words(text: &str, search: &str) -> bool {
    let text = text.to_lowercase();
    search.split_whitespace().all(|word| text.contains(&word.to_lowercase()))
}

/// How well `name` matches `search`. Lower is better: the name itself, its start, its words, and then none.
pub(crate) fn name_rank(name: &str, search: &str) -> usize {
    let (name, search) = (name.trim_end_matches('…').to_lowercase(), search.to_lowercase());
    let tests = [name == search, name.starts_with(&search), has_words(&name, &search)];
    tests.into_iter().take_while(|is_passed| !is_passed).count()
}

/// A slider without a number. egui's own misses a tap whose press and release come within one frame.
pub(crate) fn level_slider(ui: &mut Ui, width: f32, level: &mut usize, last: usize) -> Response {
    ui.spacing_mut().slider_width = width;
    let mut response = ui.add(Slider::new(level, 0..=last).show_value(false).smart_aim(false));
    let tap = ui.input(|input| {
        input
            .pointer
            .interact_pos()
            .filter(|_| input.pointer.primary_pressed() && input.pointer.primary_released())
    });
    if let Some(tap) = tap.filter(|_| response.contains_pointer()) {
        let rail = response.rect.x_range().shrink(response.rect.height() / 3.0);
        *level = egui::remap_clamp(tap.x, rail, 0.0..=last as f32).round() as usize;
        response.mark_changed();
    }
    response
}
