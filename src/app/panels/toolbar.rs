use egui::{Atom, AtomExt, Button, DragValue, Rect, RichText, Ui, Vec2, vec2};

use super::state_palette;
use crate::app::action::Action;
use crate::app::canvas::swatch;
use crate::app::command::{Commands, ToolCommand, WindowCommand};
use crate::app::editor::Tool;
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::{action_button, fixed_label, level_slider, run_button};
use crate::life::State;
use crate::simulation::Speed;

/// Below this width the tools get a row of their own.
const ONE_ROW: f32 = 1130.0;
const STAGE_WIDTH: f32 = 76.0;
const HEIGHT: f32 = 28.0;
const SWATCH: f32 = 18.0;

pub(crate) fn toolbar(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    ui.spacing_mut().interact_size.y = HEIGHT;
    let rule = state.tab().drawing_rule();
    let stage_width = match state_palette::is_needed(rule) {
        true => state_palette::EXTRA_WIDTH,
        false if has_stages(state) => STAGE_WIDTH,
        false => 0.0,
    };
    let fits_one_row = ui.available_width() >= ONE_ROW + stage_width;
    ui.horizontal(|ui| {
        time(ui, state, commands);
        if fits_one_row {
            ui.separator();
            tools(ui, state, commands);
        }
    });
    if !fits_one_row {
        ui.horizontal(|ui| tools(ui, state, commands));
    }
    ui.add_space(3.0);
}

fn time(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    action_button(ui, Button::new("Open"), Action::Open, state, commands);
    action_button(ui, Button::new("Save"), Action::Save, state, commands);
    ui.separator();
    for action in [Action::Reset, Action::Back, Action::Step] {
        action_button(ui, Button::new(action.label()), action, state, commands);
    }
    run_button(ui, state, commands);
    ui.add_space(4.0);
    let label = ui.label("Speed");
    let mut level = state.settings.speed.level().into();
    if level_slider(ui, 110.0, &mut level, Speed::FLAT_OUT.level().into())
        .labelled_by(label.id)
        .on_hover_text("Generations a second, then a frame (+ and -)")
        .changed()
    {
        commands.push(WindowCommand::SetSpeed(Speed::at_level(level as u8)));
    }
    fixed_label(ui, 88.0, RichText::new(state.settings.speed.to_string()).weak());
}

fn tools(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    brushes(ui, state, commands);
    action_button(ui, Button::new("Select"), Action::Selector, state, commands);
    action_button(ui, Button::new("Hand"), Action::Hand, state, commands);
    ui.separator();
    action_button(ui, Button::new("Debug"), Action::Debug, state, commands);
}

/// The brushes have their critters' colors and symbols, so they serve as the legend.
pub(super) fn brushes(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let rule = state.tab().drawing_rule();
    let has_palette = state_palette::is_needed(rule);
    if has_palette {
        state_palette::show(ui, state, commands);
    }
    let brushes = [Action::FirstBrush, Action::SecondBrush].into_iter().zip(rule.states());
    for (action, paint) in brushes.filter(|_| !has_palette) {
        let button = Button::new((Atom::default().atom_size(Vec2::splat(SWATCH)), state.label(action)));
        let rect = action_button(ui, button, action, state, commands).rect;
        let center = rect.left_center() + vec2(ui.spacing().button_padding.x + SWATCH / 2.0, 0.0);
        swatch(
            ui,
            Rect::from_center_size(center, Vec2::splat(SWATCH + 2.0)),
            Palette::of(ui).look(rule, paint),
        );
    }
    if has_stages(state) {
        stage_field(ui, state, commands);
    }
    action_button(ui, Button::new("Erase"), Action::Eraser, state, commands);
}

/// Whether the rule has more stages of dying than the second brush shows.
fn has_stages(state: &AppState) -> bool {
    let rule = state.tab().drawing_rule();
    rule.last_state() > State::TWO && !state_palette::is_needed(rule)
}

/// Chooses which of the higher states the second brush paints. Stage 1 is state 2.
fn stage_field(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let rule = state.tab().drawing_rule();
    let mut stage = state.tab().editor.tool.higher_state_under(rule).0 - 1;
    let field = DragValue::new(&mut stage).range(1..=rule.last_state().0 - 1).speed(0.1).prefix("stage ");
    let response = ui.add_sized([STAGE_WIDTH, HEIGHT], field).accessible_name("Stage");
    if response.on_hover_text("Type or drag to choose the stage that is drawn").changed() {
        commands.push(ToolCommand::Choose(Tool::Brush(State(stage + 1))));
    }
}
