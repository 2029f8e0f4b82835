//! Notices and progress, which float over the canvas so that the board does not move.

use egui::{Align, Align2, Area, Frame, Id, Label, Layout, Order, ProgressBar, Rect, Stroke, Ui, vec2};

use crate::app::action::Action;
use crate::app::command::{Commands, WindowCommand};
use crate::app::lesson::TabScreen;
use crate::app::state::AppState;
use crate::app::tasks::TaskProgress;
use crate::app::theme::Palette;
use crate::life::grouped;

/// Work that ends within this many seconds gets no progress bar.
const PROGRESS_DELAY: f64 = 0.25;

pub(crate) fn messages(ui: &Ui, over: Rect, state: &AppState, commands: &mut Commands) {
    let (palette, progress) = (Palette::of(ui), slow_work(ui, state));
    if progress.is_none() && state.shown_notices().next().is_none() {
        return;
    }
    // Messages cover the heading rather than squares. A lesson's heading has buttons, so there they cover
    // the legend.
    let (pivot, anchor) = match state.tab().screen {
        TabScreen::Board => (Align2::CENTER_TOP, over.center_top() + vec2(0.0, 3.0)),
        _ => (Align2::CENTER_BOTTOM, over.center_bottom() - vec2(0.0, 2.0)),
    };
    Area::new(Id::unique("messages")).order(Order::Middle).pivot(pivot).fixed_pos(anchor).show(
        ui.ctx(),
        |ui| {
            ui.set_width((over.width() - 14.0).clamp(240.0, 620.0));
            for notice in state.shown_notices() {
                card(ui, if notice.is_error { palette.dies } else { palette.line }, &notice.text, |ui| {
                    if ui.button("OK").clicked() {
                        commands.push(WindowCommand::DismissNotice(notice.text.clone()));
                    }
                });
            }
            if let Some((label, fraction)) = progress {
                card(ui, palette.line, &label, |ui| {
                    if ui.button("Cancel").clicked() {
                        commands.push(Action::Cancel);
                    }
                    let bar = ProgressBar::new(fraction)
                        .desired_width(110.0)
                        .desired_height(8.0)
                        .fill(palette.accent);
                    let room = vec2(110.0, ui.spacing().interact_size.y);
                    ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
                        ui.add(bar).accessible_name("Progress")
                    });
                });
            }
        },
    );
}

fn slow_work(ui: &Ui, state: &AppState) -> Option<(String, f32)> {
    let task = state
        .task_progress()
        .map(|TaskProgress { label, fraction, .. }| (format!("{label}…"), fraction.unwrap_or_default()));
    let jump = state
        .tab()
        .simulation
        .destination()
        .map(|(goal, fraction)| (format!("Going to generation {}…", grouped(goal)), fraction));
    let fetch = state
        .tab()
        .simulation
        .fetch_progress()
        .map(|fraction| ("Finding the previous generation…".to_owned(), fraction));
    let (id, now) = (Id::unique("busy since"), ui.input(|input| input.time));
    let Some(work) = task.or(jump).or(fetch) else {
        ui.data_mut(|data| data.remove::<f64>(id));
        return None;
    };
    ui.ctx().request_repaint_after_secs(0.1);
    Some(work).filter(|_| now - ui.data_mut(|data| *data.get_temp_mut_or(id, now)) > PROGRESS_DELAY)
}

/// `buttons` are laid out from the right.
fn card(ui: &mut Ui, outline: egui::Color32, text: &str, buttons: impl FnOnce(&mut Ui)) {
    Frame::popup(ui.style())
        .stroke(Stroke::new(1.5, outline))
        .inner_margin(egui::Margin::symmetric(10, 5))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    buttons(ui);
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        ui.add_space(4.0);
                        let label = ui.add(Label::new(text).wrap());
                        ui.ctx().accesskit_node_builder(label.id, |node| {
                            node.set_live(egui::accesskit::Live::Polite)
                        });
                        ui.add_space(3.0);
                    });
                });
            });
        });
}
