use std::time::SystemTime;

use egui::{Align, Label, Layout, RichText, Ui};

use super::controls;
use crate::app::command::{Commands, RecoveryCommand, TabCommand, WindowCommand};
use crate::app::state::AppState;
use crate::life::counted;

pub(super) fn show(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    ui.label(if state.unsaved_boards.is_empty() {
        "There is none left."
    } else {
        "These boards were edited and never saved."
    });
    controls::scrolling(ui, |ui| {
        for board in &state.unsaved_boards {
            ui.separator();
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    if ui.button("Discard").on_hover_text("Delete it for good").clicked() {
                        commands.push(RecoveryCommand::Discard(board.path.clone()));
                    }
                    if ui.button("Restore").clicked() {
                        commands.finish_dialog(TabCommand::Restore(board.path.clone()));
                    }
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        ui.add(Label::new(format!("{}, {}", board.title, age(board.written))).truncate());
                        ui.add(Label::new(RichText::new(&board.summary).small().weak()).truncate());
                    });
                });
            });
        }
    });
    controls::footer(ui, |ui| {
        if ui.button("Close").clicked() {
            commands.push(WindowCommand::CloseDialog);
        }
        if state.unsaved_boards.len() > 1 && ui.button("Delete all for good").clicked() {
            state
                .unsaved_boards
                .iter()
                .for_each(|board| commands.push(RecoveryCommand::Discard(board.path.clone())));
        }
    });
}

fn age(written: SystemTime) -> String {
    let minutes = written.elapsed().unwrap_or_default().as_secs() / 60;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => format!("{} ago", counted(minutes, "minute")),
        60..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        _ => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
