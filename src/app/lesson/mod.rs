//! The screens that take the board's place for a lesson: checking a program, and predicting a step.

mod checker;
mod checker_panel;
mod prediction;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use checker::{CheckResult, Checker, ProgramOutput};
use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
pub(crate) use prediction::Prediction;

use super::action::Action;
use super::command::{AppCommand, Commands};
use super::file_purpose::FilePurpose;
use super::state::AppState;
use super::widgets::action_button;
use crate::engine::Biosphere;
use crate::life::Place;
use crate::simulation::Simulation;
use crate::teaching::check::{Options, TestBoard};

pub(crate) const SIDE_WIDTH: f32 = 304.0;

pub(crate) enum TabScreen {
    Board,
    Checker(Box<Checker>),
    Prediction(Box<Prediction>),
}

pub(crate) enum LessonCommand {
    Leave,
    /// The next generation; in a prediction, first the answer.
    Forward,
    Backward,
    ShowGeneration(usize),
    CheckText(Arc<str>),
    SetOptions(Box<Options>),
    SetStart(PathBuf, Biosphere),
    Checked(Box<CheckResult>),
    CopyTestBoard(TestBoard),
    OpenTestBoard(TestBoard),
}

impl TabScreen {
    /// The board that the camera is about.
    pub fn board<'a>(&'a self, simulation: &'a Simulation) -> &'a Biosphere {
        match self {
            Self::Board => None,
            Self::Checker(checker) => checker.shown.as_ref().map(|(_, generation)| &generation.found),
            Self::Prediction(prediction) => Some(&prediction.given),
        }
        .unwrap_or(simulation.current())
    }

    /// What a brush paints on, if anything.
    pub fn drawn_on<'a>(&'a self, simulation: &'a Simulation) -> Option<&'a Biosphere> {
        match self {
            Self::Board => Some(simulation.current()),
            Self::Prediction(prediction) if prediction.score.is_none() => Some(&prediction.marks),
            _ => None,
        }
    }

    /// What an opened or dropped file is taken for.
    pub const fn file_purpose(&self) -> FilePurpose {
        if matches!(self, Self::Checker(_)) { FilePurpose::Check } else { FilePurpose::Open }
    }
}

pub(crate) fn heading(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    let title = if matches!(state.screen, TabScreen::Checker(_)) {
        "Check my program"
    } else {
        "Predict the next generation"
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Back to the board").on_hover_text("Leave this screen (Escape)").clicked() {
                commands.push(LessonCommand::Leave);
            }
            action_button(ui, Button::new("Counts"), Action::Debug, state, commands);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(title).heading()).truncate())
            });
        });
    });
    if let TabScreen::Checker(checker) = &state.screen {
        checker_panel::above_boards(ui, checker, state, commands);
    }
}

pub(crate) fn side_panel(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    ui.add_space(6.0);
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match &state.screen {
        TabScreen::Board => {}
        TabScreen::Checker(checker) => checker_panel::show(ui, checker, state, commands),
        TabScreen::Prediction(prediction) => prediction.panel(ui, state, commands),
    });
}

/// Sentences about squares. A click on one points at its square.
fn reasons<'a>(
    ui: &mut Ui,
    reasons: impl ExactSizeIterator<Item = (Place, &'a str)>,
    commands: &mut Commands,
) {
    const MOST_LISTED: usize = 100;
    let unlisted = reasons.len().saturating_sub(MOST_LISTED);
    for (place, reason) in reasons.take(MOST_LISTED) {
        if ui.add(Button::new(RichText::new(reason).size(13.0)).frame(false).wrap()).clicked() {
            commands.push(AppCommand::PointAt(place));
        }
    }
    if unlisted > 0 {
        ui.weak(format!("And {unlisted} more. Point at a marked square for its reason."));
    }
}
