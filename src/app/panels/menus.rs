use egui::{
    Atom, AtomExt, Button, Key, MenuBar, Modifiers, Popup, Rect, Response, ScrollArea, Stroke, StrokeKind,
    Ui, Vec2, vec2,
};

use super::TabStrip;
use crate::app::action::Action::{self, *};
use crate::app::age_theme::AgeTheme;
use crate::app::command::{Commands, PickCommand, ToolCommand, WindowCommand};
use crate::app::file_purpose::FilePurpose;
use crate::app::save_request::SaveRequest;
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::action_button;
use crate::files::Format;
use crate::life::Symmetry;

/// The side of a switch's check box.
const CHECK: f32 = 14.0;

/// The group that is folded into a submenu.
const COPIES_FOR_PROGRAMS: &[Action] =
    &[CopyPython, CopyJava, CopyC, CopyDigits, CopyCsv, CopyJson, CopyLike];

/// Each menu's groups of actions.
pub(crate) const MENUS: [(&str, &[&[Action]]); 8] = [
    (
        "File",
        &[
            &[NewTab, NewPlane, Open, OpenClipboard, Recover],
            &[AddFolder, RemoveFolder],
            &[Save, SaveAs, Export],
            &[Notes, Settings],
            &[CloseTab, Quit],
        ],
    ),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[Clear, RandomFill, World, Rule, History],
            &[Cut, Copy, CopyGrid, CopyApgcode, Paste, Delete, SelectAll],
            COPIES_FOR_PROGRAMS,
            &[RotateRight, RotateLeft, FlipLeftRight, FlipTopBottom, MakeFirstState, MakeSecondState],
        ],
    ),
    (
        "View",
        &[
            &[Fit, ZoomIn, ZoomOut, Follow],
            &[Debug, SideBySide, Info, Census],
            &[Grid, Animate, Ages, Trails, NextAgeTheme],
        ],
    ),
    (
        "Run",
        &[
            &[Step, Run, Back, Reset, GoTo],
            &[SetGeneration, MakeStart],
            &[Faster, Slower],
            &[StopWhenSettled, StopWhenCycling],
        ],
    ),
    (
        "Build",
        &[
            &[AdvanceAlone, RewindAlone, LiveVerdict],
            &[PasteOr, PasteCopy, PasteXor],
            &[ClearOutside, ShrinkSelection, Invert],
            &[DrawSymmetric, Compare],
            &[SoupSearch],
        ],
    ),
    ("Learn", &[&[SlowMotion, InPlace], &[Checker, Predict], &[GradeClass, Worksheet]]),
    (
        "Window",
        &[
            &[Library, SearchPatterns, NextFolder],
            &[Timeline, TallTimeline],
            &[FullScreen, LargerText, SmallerText, UsualText],
            &[NextTab, PreviousTab],
        ],
    ),
    ("Help", &[&[FindCommand, Help]]),
];

pub(crate) fn menu_bar(ui: &mut Ui, tabs: &mut TabStrip, state: &AppState, commands: &mut Commands) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (title, groups) in MENUS {
            let opener = ui.menu_button(title, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.spacing_mut().button_padding.x = 8.0;
                ui.set_min_width(250.0);
                let room = ui.ctx().content_rect().height() - 50.0;
                ScrollArea::vertical()
                    .max_height(room)
                    .min_scrolled_height(room)
                    .show(ui, |ui| menu(ui, groups, state, commands));
            });
            if ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F10)) {
                opener.response.request_focus();
            }
            open_on_down(ui, &opener.response);
        }
        tabs.show(ui, state, commands);
    });
}

/// egui opens a menu only by Enter or Space, and would move the focus to the toolbar for Down.
fn open_on_down(ui: &Ui, title: &Response) {
    let menu = Popup::default_response_id(title);
    if title.has_focus()
        && !Popup::is_id_open(ui.ctx(), menu)
        && ui.input(|input| input.key_pressed(Key::ArrowDown))
    {
        Popup::open_id(ui.ctx(), menu);
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
}

fn menu(ui: &mut Ui, groups: &[&[Action]], state: &AppState, commands: &mut Commands) {
    for (index, group) in groups.iter().enumerate() {
        if *group == COPIES_FOR_PROGRAMS && index > 0 {
            ui.menu_button("Copy for a program", |ui| menu(ui, &[group], state, commands));
            continue;
        }
        if index > 0 {
            ui.separator();
        }
        for &action in *group {
            let keys = state.shortcut(action).unwrap_or_default();
            let button = match state.is_on(action) {
                Some(_) => Button::new((Atom::default().atom_size(Vec2::splat(CHECK)), state.label(action))),
                None => Button::new(state.label(action)),
            };
            let rect = action_button(ui, button.shortcut_text(keys), action, state, commands).rect;
            if let Some(is_on) = state.is_on(action) {
                check_box(
                    ui,
                    Rect::from_center_size(
                        rect.left_center() + vec2(8.0 + CHECK / 2.0, 0.0),
                        Vec2::splat(CHECK),
                    ),
                    is_on,
                );
            }
            match action {
                Open => recent_files(ui, state, commands),
                SaveAs => formats(ui, state, commands),
                Trails => age_themes(ui, state, commands),
                DrawSymmetric => symmetries(ui, state, commands),
                Compare => other_tabs(ui, state, commands),
                _ => {}
            }
        }
    }
}

fn check_box(ui: &Ui, rect: Rect, is_on: bool) {
    let palette = Palette::of(ui);
    ui.painter().rect_stroke(rect, 3.0, (1.0, palette.weak_text), StrokeKind::Inside);
    if is_on {
        let points = [(0.22, 0.52), (0.43, 0.74), (0.78, 0.28)].map(|(x, y)| rect.lerp_inside(vec2(x, y)));
        ui.painter().line(points.into(), Stroke::new(1.6, palette.accent));
    }
}

fn recent_files(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let recent = &state.settings.recent_files;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    commands.push(PickCommand::Picked(FilePurpose::Open, path.clone()));
                }
            }
        });
    });
}

fn formats(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    ui.add_enabled_ui(state.is_enabled(SaveAs), |ui| {
        ui.menu_button("Save in a format", |ui| {
            for format in Format::ALL {
                if ui
                    .add(Button::new(format.label()).shortcut_text(format!(".{}", format.extension())))
                    .clicked()
                {
                    commands.push(PickCommand::Ask(FilePurpose::Save(SaveRequest::of(
                        &state.tab().simulation,
                        format,
                    ))));
                }
            }
        });
    });
}

fn age_themes(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    ui.menu_button("Color theme", |ui| {
        for theme in AgeTheme::ALL {
            if ui.radio(state.settings.age_theme == theme, theme.name()).clicked() {
                let mut settings = state.settings.clone();
                settings.choose_age_theme(theme);
                commands.push(WindowCommand::ChangeSettings(settings));
            }
        }
    });
}

fn symmetries(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let chosen = state.tab().editor.symmetry.map_or(Symmetry::None, |drawing| drawing.symmetry);
    ui.add_enabled_ui(state.is_enabled(DrawSymmetric), |ui| {
        ui.menu_button("Symmetry", |ui| {
            for symmetry in Symmetry::ALL {
                if ui.radio(chosen == symmetry, symmetry.label()).clicked() {
                    commands.push(ToolCommand::SetSymmetry(symmetry));
                }
            }
        });
    });
}

/// With only one other tab there is nothing to choose.
fn other_tabs(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    if state.tabs.iter().len() > 2 && state.is_enabled(Compare) {
        ui.menu_button("Tab to compare with", |ui| {
            for tab in state.tabs.iter().filter(|tab| tab.id != state.tab().id) {
                if ui.radio(state.tab().editor.compared == Some(tab.id), tab.marked_title()).clicked() {
                    commands.push(ToolCommand::Compare(Some(tab.id)));
                }
            }
        });
    }
}
