//! The line below the boards: advice or a legend on the left, and on the right what the user points at.

use egui::{Align, Align2, FontId, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use super::LARGE_SQUARE;
use super::comparison::Comparison;
use super::squares::{DigitWeight, SquarePainter, swatch};
use super::texture::has_count_colors;
use crate::app::action::Action;
use crate::app::camera::Projection;
use crate::app::editor::Tool;
use crate::app::lesson::TabScreen;
use crate::app::paste::PasteMode;
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::engine::Biosphere;
use crate::life::{CountLabel, Fate, HigherStates, Place, Region, State, StateColor, counted, grouped};

const SWATCH: f32 = 18.0;

pub(super) fn height(state: &AppState) -> f32 {
    if is_lecture(state) { 44.0 } else { 22.0 }
}

fn is_lecture(state: &AppState) -> bool {
    state.mode.full_screen.is_some() && state.tab().screen.is_board()
}

/// Remembers the selection's population, since counting a huge one takes longer than a frame should.
#[derive(Default)]
pub(super) struct Footer {
    counted: Option<(Biosphere, Region, u128)>,
}

impl Footer {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        projection: &Projection,
        comparison: Option<Result<[String; 2], String>>,
        state: &AppState,
    ) {
        let mut ui =
            ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 4.0;
        if is_lecture(state) {
            return lecture_line(&mut ui, state);
        }
        let pointed = state.tab().editor.pointed();
        let pointed = pointed.map(|Place { row, column }| format!("Row {row}, column {column}"));
        let readout: Vec<_> = self.selection(state).into_iter().chain(pointed).collect();
        if !readout.is_empty() {
            ui.add(Label::new(RichText::new(readout.join("  ·  ")).small()).truncate());
            ui.add_space(8.0);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.set_clip_rect(ui.max_rect());
            let comparison = comparison
                .filter(|_| state.tab().screen.is_board() && state.tab().editor.pending_stamp.is_none());
            match advice(state, projection) {
                _ if let Some(Err(text)) = &comparison => note(ui, text),
                _ if let Some(Ok(texts)) = &comparison => {
                    for (text, color) in texts.iter().zip(Comparison::colors(Palette::of(ui))) {
                        entry(ui, text, |squares, square| squares.body(square, color));
                    }
                }
                Some(advice) => drop(ui.add(
                    Label::new(RichText::new(advice).size(13.0).color(Palette::of(ui).accent)).truncate(),
                )),
                None => legend(ui, projection, state),
            }
        });
    }

    fn selection(&mut self, state: &AppState) -> Option<String> {
        let (board, editor) = (state.biosphere(), &state.tab().editor);
        let region = editor.selection.filter(|_| state.tab().screen.is_board());
        self.counted.take_if(|(counted, within, _)| !counted.is_clone_of(board) || Some(*within) != region);
        let region = region?;
        let (.., critters) = self.counted.get_or_insert_with(|| {
            let selected = editor.floating.parts_of(board).map_or(board, |lifted| &lifted.critters);
            (board.clone(), region, selected.cropped(region).population().total())
        });
        Some(format!(
            "Selection {}x{}, {}",
            grouped(region.columns()),
            grouped(region.rows()),
            counted(*critters, "critter")
        ))
    }
}

/// In full screen, the pointed square's explanation, or else the keys.
fn lecture_line(ui: &mut Ui, state: &AppState) {
    let key = |action| state.shortcut(action).unwrap_or_default();
    let text = match state.tab().editor.pointed().filter(|_| state.shows_counts()) {
        Some(place) => RichText::new(state.biosphere().forecast(place).explanation()).size(26.0),
        None => {
            let (step, run) = (key(Action::Step), key(Action::Run));
            RichText::new(format!(
                "{step} steps  ·  {run} runs  ·  D counts  ·  M slow motion  ·  Esc leaves"
            ))
            .size(16.0)
            .weak()
        }
    };
    ui.centered_and_justified(|ui| ui.add(Label::new(text).truncate()));
}

fn advice(state: &AppState, projection: &Projection) -> Option<String> {
    let (key, editor) = (|action| state.shortcut(action).unwrap_or_default(), &state.tab().editor);
    if !state.tab().screen.is_board() {
        None
    } else if editor.pending_stamp.is_some() {
        let mode = match editor.paste_mode {
            PasteMode::Or => "",
            PasteMode::Copy => " in copy mode",
            PasteMode::Xor => " in xor mode",
        };
        Some(format!("Click to stamp{mode}; Esc ends.  Turn: < > X Y   Step: , .   Nudge: Alt+arrows"))
    } else if editor.floating.parts_of(state.biosphere()).is_some() {
        Some("The selection floats over the other critters. Esc puts it down.".to_owned())
    } else if editor.tool == Tool::Selector {
        Some("Drag to select, and drag inside to move. The Edit menu copies, turns and fills.".to_owned())
    } else if let Some(drawing) = editor.symmetry.filter(|_| !state.shows_counts()) {
        Some(format!(
            "Drawing with symmetry: {}. The Build menu changes it.",
            drawing.symmetry.label().to_lowercase()
        ))
    } else {
        let (step, run) = (key(Action::Step), key(Action::Run));
        let hint = || format!("Click squares to draw. {step} steps, {run} runs, and D explains each square.");
        (state.settings.hint && !state.shows_counts() && projection.scale == 0).then(hint)
    }
}

/// The brushes are the legend of the states, so those are named here only in a lesson.
fn legend(ui: &mut Ui, projection: &Projection, state: &AppState) {
    let (screen, settings, palette) = (&state.tab().screen, &state.settings, Palette::of(ui));
    let board = screen.board(&state.tab().simulation);
    let (rule, has_higher_states) = (board.rule(), board.counts().higher > 0);
    if state.shows_counts() && projection.scale == 0 && projection.square < LARGE_SQUARE {
        return count_colors(ui, board);
    }
    if !screen.is_board() && has_higher_states {
        for (example, name) in [State::ONE, State::TWO].into_iter().zip(rule.state_names()) {
            let square = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::hover()).0;
            swatch(ui, square, palette.look(rule, example));
            note(ui, name);
        }
    }
    let wrong = |ui: &mut Ui| entry(ui, "wrong", |squares, square| squares.wrong(square.shrink(1.0)));
    match screen {
        TabScreen::SlowMotion(screen) => {
            entry(ui, "neighbor", |squares, square| squares.neighbor(square));
            entry(ui, "not written yet", |squares, square| squares.body(square, palette.unwritten()));
            if screen.is_in_place() {
                entry(ui, "overwritten too early", |squares, square| squares.overwritten(square));
                wrong(ui);
            }
        }
        TabScreen::Prediction(prediction) if prediction.score.is_none() => {}
        TabScreen::Checker(_) | TabScreen::Prediction(_) => {
            wrong(ui);
            if state.shows_counts() {
                note(ui, "Digits are the counts that decided each square.");
            }
        }
        TabScreen::Board if projection.scale > 0 => {
            let (side, counts) = (
                grouped(1u64 << projection.scale),
                if state.shows_counts() { " Zoom in for counts." } else { "" },
            );
            note(ui, &format!("Each dot is {side} squares wide. F fits the pattern.{counts}"));
        }
        TabScreen::Board if state.shows_counts() => fates(ui, board),
        TabScreen::Board if settings.ages || settings.trails => {
            let theme = settings.age_theme;
            for (name, age) in [("newborn", 0.0), ("old", 1.0)].into_iter().filter(|_| settings.ages) {
                entry(ui, name, |squares, square| {
                    squares.body(square, theme.critter(palette, StateColor::Blue, age))
                });
            }
            if settings.trails {
                entry(ui, "died lately", |squares, square| squares.body(square, theme.trail(palette, 1.0)));
            }
        }
        TabScreen::Board if has_higher_states => note(ui, rule.higher_states().effect()),
        TabScreen::Board => {}
    }
}

fn fates(ui: &mut Ui, board: &Biosphere) {
    let palette = Palette::of(ui);
    entry(ui, "born next", |squares, square| squares.fate(square, Fate::Born));
    entry(ui, "dies next", |squares, square| {
        squares.body(square, palette.blue);
        squares.fate(square, Fate::Lonely);
    });
    if let Some(file) = board.rule().as_file() {
        entry(ui, "changes next", |squares, square| squares.fate(square, Fate::Changes));
        note(
            ui,
            if file.is_table() {
                "A number is the line of the rule's table that fits."
            } else {
                "A number is the next state."
            },
        );
    } else if !board.rule().is_life_like() {
        note(ui, board.rule().higher_states().effect());
    } else if board.counts().higher > 0 {
        entry(ui, "counts a fertile twice", |squares, square| {
            squares.digit(square, CountLabel { count: 3, shape: None }, true, DigitWeight::Bold, palette.text)
        });
    }
}

fn count_colors(ui: &mut Ui, board: &Biosphere) {
    let palette = Palette::of(ui);
    if !has_count_colors(board.rule()) {
        let changes = board.rule().as_file().map(|_| ("changes next", Fate::Changes));
        for (name, fate) in
            [("born next", Fate::Born), ("dies next", Fate::Lonely)].into_iter().chain(changes)
        {
            entry(ui, name, |squares, square| squares.body(square, palette.change(fate)));
        }
        return note(ui, "Zoom in for the numbers.");
    }
    note(ui, "Counts, vivid at a change:");
    for (count, &color) in palette.counts.iter().enumerate() {
        let square = ui.allocate_exact_size(vec2(20.0, SWATCH), Sense::hover()).0;
        let text = if count + 1 == palette.counts.len() { format!("{count}+") } else { count.to_string() };
        ui.painter().rect_filled(square, 3.0, color);
        ui.painter().text(
            square.center(),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(12.0),
            Palette::ink_on(color),
        );
    }
    if board.rule().higher_states() == HigherStates::Dying {
        entry(ui, "dying", |squares, square| squares.body(square, palette.count(None)));
    }
}

fn entry(ui: &mut Ui, text: &str, draw: impl FnOnce(&mut SquarePainter<'_>, Rect)) {
    let square = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::hover()).0;
    draw(&mut SquarePainter::new(ui.painter(), Palette::of(ui)), square);
    note(ui, text);
}

fn note(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).truncate());
    ui.add_space(6.0);
}
