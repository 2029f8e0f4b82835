//! The words around the boards: the pattern's name above, and the legend below.

use egui::{Align, Align2, Button, FontId, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use super::LARGE_SQUARE;
use super::squares::SquarePainter;
use crate::app::action::Action;
use crate::app::camera::Projection;
use crate::app::command::Commands;
use crate::app::editor::Tool;
use crate::app::lesson::TabScreen;
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::action_button;
use crate::life::{Fate, Rule, State, StateColor, grouped};

pub(super) const LEGEND_HEIGHT: f32 = 28.0;

/// The heading is always two lines high, so that the board does not move when the words change.
pub(crate) fn board_heading(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let document = state.tab().simulation.document();
    let is_edited = state.tab().simulation.state().is_edited();
    let name =
        document.notes.name.as_deref().filter(|&name| document.file.is_some() && name != document.title());
    let details = [name, document.notes.author.as_deref(), is_edited.then_some("edited")];
    let details = details.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            action_button(
                ui,
                Button::new("About").frame_when_inactive(false),
                Action::Notes,
                state,
                commands,
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(document.title()).heading()).truncate());
                ui.add(Label::new(RichText::new(details).weak()).truncate());
            });
        });
    });
    let line = match advice(state) {
        Some(advice) => RichText::new(advice).color(Palette::of(ui).accent),
        // The comments describe the pattern before the edit, so they are left out.
        None if is_edited => RichText::new(" "),
        None => RichText::new(format!("{} ", summary(&document.notes.comments))).weak(),
    };
    ui.add(Label::new(line).truncate());
    ui.add_space(4.0);
}

/// The start of the comments, on one line. Some files have thousands of lines of them.
fn summary(comments: &[String]) -> String {
    let words = comments.iter().flat_map(|comment| comment.split_whitespace());
    words.flat_map(|word| word.chars().chain([' '])).take(400).collect()
}

fn advice(state: &AppState) -> Option<String> {
    let key = |action| state.shortcut(action).unwrap_or_default();
    if state.tab().editor.pending_stamp.is_some() {
        Some("Click to stamp. < and > rotate, X and Y flip, Esc puts it away.".to_owned())
    } else if state.tab().editor.floating.parts_of(state.biosphere()).is_some() {
        Some("The selection floats over the other critters. Esc puts it down.".to_owned())
    } else if state.tab().editor.tool == Tool::Selector {
        Some("Drag to select, and drag inside to move. The Edit menu copies, turns and fills.".to_owned())
    } else {
        let (step, run) = (key(Action::Step), key(Action::Run));
        state.settings.hint.then(|| {
            format!(
                "Click squares to draw. {step} steps, {run} runs, and D shows why each critter lives or dies."
            )
        })
    }
}

pub(super) fn legend(ui: &mut Ui, rect: Rect, projection: &Projection, rule: Rule, state: &AppState) {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    let (palette, ui) = (Palette::of(&ui), &mut ui);
    ui.spacing_mut().item_spacing.x = 4.0;
    let debug = state.settings.mode.is_debug();
    if debug && projection.scale == 0 && projection.square < LARGE_SQUARE {
        note(ui, "Too small for digits, so colored by count:");
        for (count, &color) in palette.counts.iter().enumerate() {
            let swatch = ui.allocate_exact_size(vec2(20.0, 18.0), Sense::hover()).0;
            let ink = if egui::Rgba::from(color).intensity() > 0.18 {
                egui::Color32::BLACK
            } else {
                egui::Color32::WHITE
            };
            let text =
                if count + 1 == palette.counts.len() { format!("{count}+") } else { count.to_string() };
            ui.painter().rect_filled(swatch, 3.0, color);
            ui.painter().text(swatch.center(), Align2::CENTER_CENTER, text, FontId::proportional(12.0), ink);
        }
        if rule.has_dying_states() {
            ui.add_space(6.0);
            entry(ui, rule.family().higher_states_name(), |squares, square| {
                squares.body(square, palette.count(None))
            });
        }
        return;
    }
    for (example, name) in [State::ONE, State::TWO].into_iter().zip(rule.state_names()) {
        let look = palette.look(rule, example);
        entry(ui, &name, |squares, square| {
            squares.body(square, look.fill);
            squares.symbol(square, look.symbol, look.ink);
        });
    }
    let has_wrong_squares = match &state.tab().screen {
        TabScreen::Board => false,
        TabScreen::Checker(_) => true,
        TabScreen::Prediction(prediction) => prediction.score.is_some(),
    };
    if has_wrong_squares {
        entry(ui, "wrong", |squares, square| squares.wrong(square.shrink(1.0)));
        if debug {
            note(ui, "Digits are the counts that decided each square.");
        }
    } else if projection.scale > 0 {
        let side = grouped(1u64 << projection.scale);
        note(
            ui,
            &format!(
                "Each dot is {side} squares wide. F fits the pattern.{}",
                if debug { " Zoom in for counts." } else { "" }
            ),
        );
    } else if debug {
        entry(ui, "born next", |squares, square| squares.fate(square, Fate::Born));
        entry(ui, "dies next", |squares, square| {
            squares.body(square, palette.blue);
            squares.fate(square, Fate::Lonely);
        });
        if rule.is_life_like() {
            entry(ui, "counts a fertile twice", |squares, square| {
                squares.digit(square, 3, true, palette.orange_text)
            });
        } else {
            note(ui, rule.family().higher_states_effect());
        }
    } else if state.settings.ages || state.settings.trails {
        if state.settings.ages {
            entry(ui, "newborn", |squares, square| squares.body(square, palette.aged(StateColor::Blue, 0.0)));
        }
        if state.settings.trails {
            entry(ui, "died lately", |squares, square| squares.body(square, palette.trail(1.0)));
        }
    } else {
        note(ui, rule.family().higher_states_effect());
    }
}

fn entry(ui: &mut Ui, text: &str, draw: impl FnOnce(&mut SquarePainter<'_>, Rect)) {
    let square = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover()).0;
    draw(&mut SquarePainter::new(ui.painter(), Palette::of(ui)), square);
    note(ui, text);
    ui.add_space(6.0);
}

fn note(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).truncate());
}
