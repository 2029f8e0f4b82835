use egui::{Align, Button, Color32, FontId, Label, Layout, RichText, Ui, vec2};

use crate::app::action::Action;
use crate::app::command::Commands;
use crate::app::state::AppState;
use crate::app::widgets::{action_button, fixed_label, population_text};
use crate::life::grouped;

/// A part that outgrows its share widens in steps of this many points.
const WIDENING: f32 = 8.0;
/// What the rule's button takes beyond its text.
const BUTTON_PADDING: f32 = 28.0;

/// Each part has a fixed share of the width, so a growing number moves nothing until it outgrows its share.
pub(crate) fn status_bar(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let biosphere = state.biosphere();
    let fate = match state.tab().simulation.identity() {
        Some(Ok(identity)) => identity.to_string(),
        Some(Err(cause)) => format!("fate unknown: {cause}"),
        None => "working out its fate…".to_owned(),
    };
    ui.horizontal(|ui| {
        let width = ui.available_width() - 3.0 * 18.0;
        let size = if width < 950.0 { 12.0 } else { 14.0 };
        let room_for = |ui: &Ui, text: &str, share: f32| {
            let needed = ui
                .painter()
                .layout_no_wrap(text.to_owned(), FontId::proportional(size), Color32::PLACEHOLDER)
                .size()
                .x;
            (share * width).max((needed / WIDENING).ceil() * WIDENING).min(ui.available_width())
        };
        for (share, text) in [
            (0.15, format!("Generation {}", grouped(biosphere.generation()))),
            (0.2, population_text(biosphere)),
        ] {
            fixed_label(ui, room_for(ui, &text, share), RichText::new(text).size(size));
            ui.separator();
        }
        let (world, rule) = (biosphere.world().to_string(), format!("Rule {}", biosphere.rule()));
        // A MAP rule has up to 89 characters, and must leave room for what the board becomes.
        let room = vec2(
            room_for(ui, &format!("{world}{rule}"), 0.25).min(0.38 * width) + BUTTON_PADDING,
            ui.spacing().interact_size.y,
        );
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(room);
            ui.spacing_mut().button_padding.y = 1.0;
            ui.spacing_mut().interact_size.y = 20.0;
            ui.add(Label::new(RichText::new(world).size(size)).truncate());
            action_button(
                ui,
                Button::new(RichText::new(rule).size(size)).truncate(),
                Action::Rule,
                state,
                commands,
            );
        });
        ui.separator();
        ui.spacing_mut().button_padding = vec2(3.0, 1.0);
        let fate = Button::new(RichText::new(fate).size(size)).frame_when_inactive(false).truncate();
        action_button(ui, fate, Action::Info, state, commands);
    });
}
