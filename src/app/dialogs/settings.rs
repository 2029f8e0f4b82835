use egui::{DragValue, Grid, Ui};

use super::controls;
use crate::app::command::{Commands, WindowCommand};
use crate::app::settings::{MEMORY_RANGE, ThemeChoice};
use crate::app::state::AppState;
use crate::app::widgets::field;

pub(super) fn show(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let mut settings = state.settings.clone();
    Grid::new("settings").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| {
        ui.label("Theme");
        ui.horizontal(|ui| {
            for (theme, label) in [
                (ThemeChoice::System, "As the system"),
                (ThemeChoice::Light, "Light"),
                (ThemeChoice::Dark, "Dark"),
            ] {
                ui.radio_value(&mut settings.theme, theme, label);
            }
        });
        ui.end_row();
        let memory = DragValue::new(&mut settings.memory_mib)
            .range(MEMORY_RANGE)
            .speed(16)
            .suffix(" MiB")
            .update_while_editing(false);
        field(ui, "Memory budget", memory).on_hover_text(
            "For all tabs together. An opened pattern may take a quarter of what the other tabs leave",
        );
    });
    ui.checkbox(&mut settings.swap_enter_and_space, "Space steps and Enter runs, as in Golly");
    if settings != state.settings {
        commands.push(WindowCommand::ChangeSettings(settings));
    }
    controls::close_button(ui, commands);
}
