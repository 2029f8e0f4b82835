use egui::{Button, RichText, Slider, Ui, vec2};

use crate::app::action::Action;
use crate::app::command::{Commands, WindowCommand};
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::{action_button, fixed_label};
use crate::life::Critter;
use crate::simulation::Speed;

/// Below this width the tools get a row of their own.
const ONE_ROW: f32 = 1080.0;
const HEIGHT: f32 = 28.0;

pub(crate) fn toolbar(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    ui.spacing_mut().interact_size.y = HEIGHT;
    let fits_one_row = ui.available_width() >= ONE_ROW;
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
    let palette = Palette::of(ui);
    let icon = if state.tab().simulation.is_running() { '⏸' } else { '▶' };
    let label = RichText::new(format!("{icon} {}", state.label(Action::Run)))
        .color(palette.on_critter(Critter::Regular));
    let run = Button::new((egui::Atom::grow(), label, egui::Atom::grow()))
        .gap(0.0)
        .fill(palette.critter(Critter::Regular));
    action_button(ui, run.min_size(vec2(84.0, HEIGHT)), Action::Run, state, commands);

    ui.add_space(4.0);
    let label = ui.label("Speed");
    let mut level = state.settings.speed.level();
    ui.spacing_mut().slider_width = 130.0;
    let slider = Slider::new(&mut level, Speed::SLOWEST.level()..=Speed::FLAT_OUT.level())
        .show_value(false)
        .smart_aim(false);
    if ui
        .add(slider)
        .labelled_by(label.id)
        .on_hover_text("Generations a second, then a frame (+ and -)")
        .changed()
    {
        commands.push(WindowCommand::SetSpeed(Speed::at_level(level)));
    }
    fixed_label(ui, 88.0, RichText::new(state.settings.speed.to_string()).weak());
}

fn tools(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    brushes(ui, state, commands);
    action_button(ui, Button::new("Select"), Action::Selector, state, commands);
    ui.separator();
    action_button(ui, Button::new("Debug"), Action::Debug, state, commands);
}

pub(super) fn brushes(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    for (action, critter) in
        [(Action::RegularBrush, Critter::Regular), (Action::FertileBrush, Critter::Fertile)]
    {
        action_button(ui, Button::new(format!("{critter} {}", action.label())), action, state, commands);
    }
    action_button(ui, Button::new("Erase"), Action::Eraser, state, commands);
}
