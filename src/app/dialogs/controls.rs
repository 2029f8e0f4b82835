//! Controls that the dialogs share.

use egui::{Align, Button, Key, Layout, Modifiers, Popup, RichText, ScrollArea, Ui};

use crate::app::command::{Commands, WindowCommand};
use crate::app::theme::Palette;

/// Shows Cancel and the button that does what the dialog is for. Returns whether the user confirmed, by
/// that button or by Enter.
pub(super) fn confirm_buttons(ui: &mut Ui, label: &str, is_possible: bool, commands: &mut Commands) -> bool {
    // A control with the focus keeps Enter, but a text field lets go of the focus on Enter.
    let enter_is_free = ui.memory(|memory| memory.focused().is_none()) && !Popup::is_any_open(ui.ctx());
    let entered = enter_is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let clicked = footer(ui, |ui| {
        let clicked = ui.add_enabled(is_possible, main_button(ui, label)).clicked();
        if ui.button("Cancel").clicked() {
            commands.push(WindowCommand::CloseDialog);
        }
        clicked
    });
    is_possible && (clicked || entered)
}

pub(super) fn main_button(ui: &Ui, label: &str) -> Button<'static> {
    let palette = Palette::of(ui);
    Button::new(RichText::new(label).color(palette.on_blue)).fill(palette.blue)
}

pub(super) fn close_button(ui: &mut Ui, commands: &mut Commands) {
    if footer(ui, |ui| ui.button("Close").clicked()) {
        commands.push(WindowCommand::CloseDialog);
    }
}

pub(super) fn footer<T>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(4.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner).inner
}

/// A dialog's body that scrolls rather than push the buttons off the window.
pub(super) fn scrolling(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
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
pub(super) fn first_field(
    ui: &mut Ui,
    text: &mut String,
    name: &str,
    needs_focus: &mut bool,
) -> egui::Response {
    let field = egui::TextEdit::singleline(text).desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0));
    let response = ui.add(field).accessible_name(name);
    if !ui.is_sizing_pass() && std::mem::take(needs_focus) {
        response.request_focus();
    }
    response
}

pub(super) fn problem(ui: &mut Ui, text: impl Into<String>) {
    ui.colored_label(ui.visuals().error_fg_color, text.into());
}
