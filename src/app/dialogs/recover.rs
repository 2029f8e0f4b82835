use std::time::SystemTime;

use egui::{Align, Label, Layout, RichText, Ui};

use crate::app::command::{Command, Commands};
use crate::app::state::State;
use crate::life::counted;

pub(super) fn show(ui: &mut Ui, state: &State, commands: &mut Commands) {
    ui.label(if state.offers.is_empty() {
        "There is none left."
    } else {
        "These boards were edited and never saved."
    });
    super::scrolling(ui, |ui| {
        for offer in &state.offers {
            ui.separator();
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    if ui.button("Discard").on_hover_text("Delete it for good").clicked() {
                        commands.push(Command::Discard(offer.path.clone()));
                    }
                    if ui.button("Restore").clicked() {
                        commands.finish_dialog(Command::Recover(offer.path.clone()));
                    }
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        ui.add(Label::new(format!("{}, {}", offer.title, age(offer.written))).truncate());
                        ui.add(Label::new(RichText::new(&offer.summary).small().weak()).truncate());
                    });
                });
            });
        }
    });
    super::footer(ui, |ui| {
        if ui.button("Close").clicked() {
            commands.push(Command::CloseDialog);
        }
        if state.offers.len() > 1 && ui.button("Delete all for good").clicked() {
            state.offers.iter().for_each(|offer| commands.push(Command::Discard(offer.path.clone())));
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
