use egui::{Align, Label, Layout, RichText, Ui, vec2};

use crate::app::action::Action;
use crate::app::command::{Commands, SlowMotionCommand};
use crate::app::lesson::SlowMotion;
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::{fixed_label, level_slider, run_button, with_keys};
use crate::life::{counted, grouped};

/// A square with nothing on or around it is passed this many times faster.
const BLANK_SPEEDUP: f64 = 4.0;

/// The explanation of the square that is being decided, and the controls that move from square to square.
#[derive(Default)]
pub(crate) struct SlowMotionPanel {
    /// While it plays, the time at which the current square came.
    arrived: Option<f64>,
}

impl SlowMotionPanel {
    pub fn show(&mut self, ui: &mut Ui, screen: &SlowMotion, state: &AppState, commands: &mut Commands) {
        self.keep_pace(ui, screen, commands);
        ui.add_space(6.0);
        explanation(ui, screen, state.mode.full_screen.is_some());
        scrubber(ui, screen, commands);
        ui.spacing_mut().interact_size.y = 28.0;
        ui.horizontal(|ui| controls(ui, screen, state, commands));
        ui.add_space(4.0);
    }

    fn keep_pace(&mut self, ui: &Ui, screen: &SlowMotion, commands: &mut Commands) {
        if !screen.is_playing {
            self.arrived = None;
            return;
        }
        let now = ui.input(|input| input.time);
        let arrived = self.arrived.get_or_insert(now);
        let mut passed = 0;
        for forecast in &screen.forecasts()[screen.index()..] {
            let stay = 1.0 / f64::from(screen.pace) / if forecast.is_blank() { BLANK_SPEEDUP } else { 1.0 };
            if now < *arrived + stay {
                ui.ctx().request_repaint_after_secs((*arrived + stay - now) as f32);
                break;
            }
            // Time during which the window was hidden is not made up for.
            (*arrived, passed) = ((*arrived + stay).max(now - 0.1), passed + 1);
        }
        if passed > 0 {
            commands.push(SlowMotionCommand::Advance(passed));
        }
    }
}

/// It keeps its height, so that the boards stay put.
fn explanation(ui: &mut Ui, screen: &SlowMotion, is_large: bool) {
    let ([found, right], palette) = (screen.found_and_right(), Palette::of(ui));
    let size = (ui.available_width() / 50.0).clamp(14.0, if is_large { 28.0 } else { 19.0 }).round();
    let remark = if found.next() != right.next() {
        RichText::new(format!("Wrong! The previous board says: {}.", right.reason())).color(palette.dies)
    } else if found.deciding_count() != right.deciding_count() {
        RichText::new(format!("Right only by luck. The previous board says: {}.", right.cause()))
            .color(palette.orange_text)
    } else if screen.index() == screen.last_index() {
        RichText::new("That was the last square. Step goes on to the next generation.").weak()
    } else if screen.is_in_place() {
        RichText::new("Each result goes straight onto the only board, where later squares count it.").weak()
    } else {
        RichText::new("Each result goes onto the new board, so the previous one stays as it was.").weak()
    };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::top_down(Align::Center), |ui| {
        ui.add(Label::new(RichText::new(found.explanation()).size(size)).truncate());
        ui.add(Label::new(remark.size((size * 0.85).round())).truncate());
    });
}

fn scrubber(ui: &mut Ui, screen: &SlowMotion, commands: &mut Commands) {
    const LABEL_WIDTH: f32 = 150.0;
    ui.horizontal(|ui| {
        let mut index = screen.index();
        fixed_label(
            ui,
            LABEL_WIDTH,
            format!("Square {} of {}", grouped(index as u64 + 1), grouped(screen.last_index() as u64 + 1)),
        );
        if level_slider(ui, ui.available_width(), &mut index, screen.last_index())
            .accessible_name("Square")
            .changed()
        {
            commands.push(SlowMotionCommand::GoTo(index));
        }
    });
}

fn controls(ui: &mut Ui, screen: &SlowMotion, state: &AppState, commands: &mut Commands) {
    for (action, label, tooltip) in
        [(Action::Back, "Back", "Go back one square"), (Action::Step, "Step", "Go on one square")]
    {
        if ui.button(label).on_hover_text(with_keys(tooltip, action, state)).clicked() {
            commands.push(action);
        }
    }
    run_button(ui, state, commands);
    let (label, mut doublings) = (ui.label("Speed"), screen.pace.ilog2() as usize);
    if level_slider(ui, 70.0, &mut doublings, SlowMotion::PACES.end().ilog2() as usize)
        .labelled_by(label.id)
        .on_hover_text("Squares a second (+ and -)")
        .changed()
    {
        commands.push(SlowMotionCommand::SetPace(1 << doublings));
    }
    fixed_label(ui, 78.0, RichText::new(format!("{} a second", screen.pace)).weak());
    ui.separator();
    let mut is_in_place = screen.is_in_place();
    let tooltip = with_keys(Action::InPlace.tooltip(), Action::InPlace, state);
    if ui.checkbox(&mut is_in_place, Action::InPlace.label()).on_hover_text(tooltip).changed() {
        commands.push(Action::InPlace);
    }
    if screen.is_in_place() {
        let wrong = RichText::new(counted(screen.wrong.len() as u64, "wrong square"));
        ui.add(
            Label::new(if screen.wrong.is_empty() {
                wrong.weak()
            } else {
                wrong.color(Palette::of(ui).dies)
            })
            .truncate(),
        );
    }
}
