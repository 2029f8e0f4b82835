//! Takes the place of the two brushes under a rule whose states each have a meaning of their own.

use egui::{Atom, AtomExt, Button, ComboBox, Rect, Response, Ui, Vec2, vec2};

use crate::app::canvas::swatch;
use crate::app::command::{Commands, ToolCommand};
use crate::app::editor::Tool;
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::life::{HigherStates, Rule, State, capitalized};

/// How much wider it is than the brushes.
pub(super) const EXTRA_WIDTH: f32 = 170.0;
/// So many states have a button. The list has them all.
const BUTTONS: usize = 6;
const SWATCH: f32 = 20.0;
const LIST_WIDTH: f32 = 150.0;

pub(super) fn is_needed(rule: Rule) -> bool {
    matches!(rule.higher_states(), HigherStates::Marks | HigherStates::Numbered)
}

pub(super) fn show(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let rule = state.biosphere().rule();
    let (paint, name) =
        (state.tab().editor.tool.paint_under(rule), |state| capitalized(&rule.style(state).name));
    let mut choose_on_click = |response: Response, state| {
        if response.clicked() {
            commands.push(ToolCommand::Choose(Tool::Brush(state)));
        }
    };
    let room = || Atom::default().atom_size(Vec2::splat(SWATCH));
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 4.0);
        for state in rule.states().take(BUTTONS) {
            let button = with_swatch(ui, Button::new(room()).selected(state == paint), rule, state);
            choose_on_click(
                button.accessible_name(name(state)).on_hover_text(format!("{} (state {state})", name(state))),
                state,
            );
        }
    });
    let chosen = if paint.is_empty() { "States".to_owned() } else { name(paint) };
    let list =
        ComboBox::from_id_salt("states").selected_text(chosen).width(LIST_WIDTH).height(400.0).truncate();
    let list = ui.allocate_ui(vec2(LIST_WIDTH, ui.available_height()), |ui| {
        list.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for state in rule.states() {
                let line = Button::selectable(state == paint, (room(), format!("{state}  {}", name(state))));
                choose_on_click(with_swatch(ui, line, rule, state), state);
            }
        })
    });
    list.inner.response.accessible_name("States");
}

/// Adds `button`, which starts with room for the swatch.
fn with_swatch(ui: &mut Ui, button: Button<'_>, rule: Rule, state: State) -> Response {
    let response = ui.add(button);
    let center = response.rect.left_center() + vec2(ui.spacing().button_padding.x + SWATCH / 2.0, 0.0);
    swatch(ui, Rect::from_center_size(center, Vec2::splat(SWATCH)), Palette::of(ui).look(rule, state));
    response
}
