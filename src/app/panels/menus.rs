use egui::{Button, MenuBar, ScrollArea, Ui};

use crate::app::action::Action::{self, *};
use crate::app::command::{Command, Commands};
use crate::app::picker::Purpose;
use crate::app::state::State;
use crate::app::widgets::action_button;
use crate::files::Format;

/// Each menu's groups of actions.
pub(crate) const MENUS: [(&str, &[&[Action]]); 6] = [
    ("File", &[&[Open, OpenClipboard, Recover], &[Save, SaveAs, Export], &[Notes, Settings], &[Quit]]),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[Clear, RandomFill, World],
            &[Cut, Copy, CopyGrid, Paste, Delete, SelectAll],
            &[RotateRight, RotateLeft, FlipLeftRight, FlipTopBottom, MakeRegular, MakeFertile],
        ],
    ),
    (
        "View",
        &[&[Fit, ZoomIn, ZoomOut, Follow], &[Debug, SideBySide], &[Grid, Ages, Trails], &[Library, Timeline]],
    ),
    ("Run", &[&[Step, Run, Back, Reset, GoTo], &[Faster, Slower], &[StopWhenSettled, StopWhenCycling]]),
    ("Learn", &[&[Checker, Predict, Worksheet], &[Census]]),
    ("Help", &[&[Help]]),
];

pub(crate) fn menu_bar(ui: &mut Ui, state: &State, commands: &mut Commands) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (title, groups) in MENUS {
            ui.menu_button(title, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.spacing_mut().button_padding.x = 8.0;
                ui.set_min_width(250.0);
                let room = ui.ctx().content_rect().height() - 50.0;
                ScrollArea::vertical()
                    .max_height(room)
                    .min_scrolled_height(room)
                    .show(ui, |ui| menu(ui, groups, state, commands));
            });
        }
    });
}

fn menu(ui: &mut Ui, groups: &[&[Action]], state: &State, commands: &mut Commands) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &action in *group {
            let button =
                Button::new(state.label(action)).shortcut_text(state.shortcut(action).unwrap_or_default());
            action_button(ui, button, action, state, commands);
            match action {
                Open => recent_files(ui, state, commands),
                SaveAs => formats(ui, state, commands),
                _ => {}
            }
        }
    }
}

fn recent_files(ui: &mut Ui, state: &State, commands: &mut Commands) {
    let recent = &state.settings.recent_files;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    commands.push(Command::Picked(Purpose::Open, path.clone()));
                }
            }
        });
    });
}

fn formats(ui: &mut Ui, state: &State, commands: &mut Commands) {
    ui.add_enabled_ui(state.is_enabled(SaveAs), |ui| {
        ui.menu_button("Save in a format", |ui| {
            for format in Format::ALL {
                if ui
                    .add(Button::new(format.label()).shortcut_text(format!(".{}", format.extension())))
                    .clicked()
                {
                    commands.push(Command::Pick(Purpose::Save(format)));
                }
            }
        });
    });
}
