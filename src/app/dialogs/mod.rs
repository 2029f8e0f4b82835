//! Modal dialogs. Each keeps its own draft, and pushes a command when the user agrees.

mod confirm;
mod export;
mod fill;
mod go_to;
mod help;
mod notes;
mod path;
mod quit;
mod reading;
mod recover;
mod settings;
mod world;

pub(crate) use confirm::ConfirmDialog;
use egui::{
    Align, Button, Context, Frame, Id, Key, Layout, Modal, Modifiers, Popup, RichText, ScrollArea, Ui,
};
pub(crate) use export::ExportDialog;
pub(crate) use fill::FillDialog;
pub(crate) use go_to::GoToDialog;
pub(crate) use path::PathDialog;
pub(crate) use reading::ReadingDialog;
pub(crate) use world::{WorldDialog, edges_choice};

use super::command::{AppCommand, Commands};
use super::state::AppState;
use super::store::WriteFailure;
use super::theme::Palette;
use crate::life::Critter;

pub(crate) enum Dialog {
    Confirm(ConfirmDialog),
    Export(ExportDialog),
    Fill(FillDialog),
    GoTo(GoToDialog),
    Help,
    Notes,
    Path(PathDialog),
    Quit(WriteFailure),
    Reading(ReadingDialog),
    Recover,
    Settings,
    World(WorldDialog),
}

impl Dialog {
    /// Whether agreeing to it acts on whichever board is on view.
    pub const fn changes_the_board(&self) -> bool {
        matches!(self, Self::Fill(_) | Self::GoTo(_) | Self::World(_))
    }

    pub fn show(&mut self, ctx: &Context, state: &AppState, commands: &mut Commands) {
        let (title, width) = match self {
            Self::Confirm(_) => ("Before saving", 420.0),
            Self::Export(export) => (export.title(), 420.0),
            Self::Fill(_) => ("Random fill", 380.0),
            Self::GoTo(_) => ("Go to generation", 380.0),
            Self::Help => ("Rules and keys", 680.0),
            Self::Notes => ("About this pattern", 560.0),
            Self::Path(path) => (path.title(), 520.0),
            Self::Quit(_) => ("Your work cannot be kept for next time", 460.0),
            Self::Reading(reading) => (reading.title(), 600.0),
            Self::Recover => ("Unsaved work", 560.0),
            Self::Settings => ("Settings", 420.0),
            Self::World(_) => ("Size, edges and rule", 470.0),
        };
        let frame = Frame::popup(&ctx.global_style()).inner_margin(16).corner_radius(8);
        let modal = Modal::new(Id::unique("dialog").with(title)).frame(frame).show(ctx, |ui| {
            ui.set_width(f32::min(width, ctx.content_rect().width() - 64.0));
            ui.spacing_mut().item_spacing = egui::vec2(10.0, 8.0);
            ui.heading(title);
            match self {
                Self::Confirm(dialog) => dialog.show(ui, commands),
                Self::Export(dialog) => dialog.show(ui, commands),
                Self::Fill(dialog) => dialog.show(ui, commands),
                Self::GoTo(dialog) => dialog.show(ui, state, commands),
                Self::Help => help::show(ui, state, commands),
                Self::Notes => notes::show(ui, state, commands),
                Self::Path(dialog) => dialog.show(ui, commands),
                Self::Quit(failure) => quit::show(ui, failure, state, commands),
                Self::Reading(dialog) => dialog.show(ui, state, commands),
                Self::Recover => recover::show(ui, state, commands),
                Self::Settings => settings::show(ui, state, commands),
                Self::World(dialog) => dialog.show(ui, state, commands),
            }
        });
        if modal.should_close() {
            commands.push(AppCommand::CloseDialog);
        }
    }
}

/// Cancel, and the button that does what the dialog is for. Tells whether the user agreed, by
/// that button or by Enter.
fn confirm_buttons(ui: &mut Ui, label: &str, is_possible: bool, commands: &mut Commands) -> bool {
    // A control with the focus keeps Enter, but a text field lets go of the focus on Enter.
    let enter_is_free = ui.memory(|memory| memory.focused().is_none()) && !Popup::is_any_open(ui.ctx());
    let entered = enter_is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let clicked = footer(ui, |ui| {
        let clicked = ui.add_enabled(is_possible, main_button(ui, label)).clicked();
        if ui.button("Cancel").clicked() {
            commands.push(AppCommand::CloseDialog);
        }
        clicked
    });
    is_possible && (clicked || entered)
}

fn main_button(ui: &Ui, label: &str) -> Button<'static> {
    let palette = Palette::of(ui);
    Button::new(RichText::new(label).color(palette.on_critter(Critter::Regular)))
        .fill(palette.critter(Critter::Regular))
}

fn close_button(ui: &mut Ui, commands: &mut Commands) {
    if footer(ui, |ui| ui.button("Close").clicked()) {
        commands.push(AppCommand::CloseDialog);
    }
}

fn footer<T>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(4.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner).inner
}

/// A dialog's body that scrolls rather than push the buttons off the window.
fn scrolling(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    let room = ui.ctx().content_rect().height() - 170.0;
    ui.spacing_mut().scroll =
        egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::solid() };
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).auto_shrink([false, true]).show(
        ui,
        |ui| {
            // Text takes no focus, so without this the keyboard could not reach the end of it.
            for (key, points) in
                [(Key::ArrowUp, 40.0), (Key::ArrowDown, -40.0), (Key::PageUp, room), (Key::PageDown, -room)]
            {
                if ui.input(|input| input.key_pressed(key)) {
                    ui.scroll_with_delta(egui::vec2(0.0, points));
                }
            }
            body(ui);
        },
    );
}

/// A text field that has the keyboard when its dialog opens.
fn first_field(ui: &mut Ui, text: &mut String, name: &str, needs_focus: &mut bool) {
    let field = egui::TextEdit::singleline(text).desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0));
    let response = ui.add(field).accessible_name(name);
    if !ui.is_sizing_pass() && std::mem::take(needs_focus) {
        response.request_focus();
    }
}

fn problem(ui: &mut Ui, text: impl Into<String>) {
    ui.colored_label(ui.visuals().error_fg_color, text.into());
}
