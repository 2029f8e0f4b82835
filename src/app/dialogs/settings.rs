use egui::{ComboBox, DragValue, Grid, Ui};

use super::controls;
use crate::app::action::Action;
use crate::app::command::{Commands, WindowCommand};
use crate::app::settings::{MEMORY_RANGE, ScrollChoice, TEXT_SIZES, ThemeChoice};
use crate::app::state::AppState;
use crate::app::widgets::{drop_down, field};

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
        let label = ui.label("Text size");
        ui.horizontal(|ui| {
            let list = ComboBox::from_id_salt("text size").selected_text(format!("{}%", settings.text_size));
            let list = drop_down(ui, list, |ui| {
                for size in TEXT_SIZES {
                    ui.selectable_value(&mut settings.text_size, size, format!("{size}%"));
                }
            });
            list.labelled_by(label.id);
            let keys = [Action::LargerText, Action::SmallerText, Action::UsualText]
                .map(|action| state.shortcut(action).unwrap_or_default());
            ui.weak(keys.join(", "));
        });
        ui.end_row();
        ui.label("Scrolling");
        ui.horizontal(|ui| {
            for (choice, label, tooltip) in [
                (ScrollChoice::Automatic, "Automatic", "Two fingers pan, and a wheel zooms"),
                (ScrollChoice::Zoom, "Zooms", "Any scrolling zooms"),
                (ScrollChoice::Pan, "Pans", "Any scrolling pans, and with Ctrl it zooms"),
            ] {
                ui.radio_value(&mut settings.scroll, choice, label).on_hover_text(tooltip);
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
    ui.checkbox(&mut settings.animate, "Animate births and deaths at low speeds");
    ui.checkbox(&mut settings.swap_enter_and_space, "Space steps and Enter runs, as in Golly");
    if settings != state.settings {
        commands.push(WindowCommand::ChangeSettings(settings));
    }
    controls::close_button(ui, commands);
}
