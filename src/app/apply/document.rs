//! Replaces a tab's board, and keeps its editor and its camera in step with the new one.

use super::edit::MOVE;
use crate::app::command::{DocumentCommand, FinishedEdit, TabCommand};
use crate::app::floating::FloatingSelection;
use crate::app::lesson::TabScreen;
use crate::app::tab::Tab;
use crate::app::tasks::{TaskKind, Tasks};
use crate::engine::Biosphere;
use crate::simulation::{DocumentState, Simulation, UndoStep};

pub(super) const OPENING_CANCELED: &str = "The pattern that was still opening was canceled.";

pub(crate) fn apply(command: DocumentCommand, tab: &mut Tab) {
    match command {
        DocumentCommand::Commit(edit) => commit(*edit, tab),
        DocumentCommand::Clear => {
            let empty = Biosphere::new(tab.biosphere().world(), tab.biosphere().rule());
            start_document("Clear", &empty, &mut tab.simulation);
        }
        DocumentCommand::StartHere(label, generation) => {
            tab.simulation.start_here(UndoStep::New(label), generation)
        }
        DocumentCommand::Reset => change_and_refit(tab, Simulation::reset),
        DocumentCommand::Undo => undo_or_redo(tab, Simulation::undo),
        DocumentCommand::Redo => undo_or_redo(tab, Simulation::redo),
    }
}

/// Puts another document in the tab, as a step of undo.
pub(super) fn replace(state: DocumentState, tab: &mut Tab) {
    tab.screen.change_to(TabScreen::Board, &mut tab.left_checker);
    tab.editor.pending_stamp = None;
    tab.notices.clear();
    let undo = if tab.shows_placeholder() { UndoStep::Continued } else { UndoStep::New("Open") };
    change_and_refit(tab, |simulation| simulation.open(undo, state));
}

/// Cancels a pattern that is still being read, so that it cannot replace one that was asked for later.
/// Returns whether the user is to be told, which is not so for a file that was only being looked at.
pub(super) fn cancel_opening(tasks: &mut Tasks<TabCommand>) -> bool {
    let was_opening = tasks.is_busy_with(TaskKind::Opening);
    tasks.cancel(TaskKind::Opening);
    tasks.cancel(TaskKind::Browsing);
    was_opening
}

fn commit(edit: FinishedEdit, tab: &mut Tab) {
    let FinishedEdit { label, from, to, selection, starts_document, lifted } = edit;
    if !tab.biosphere().is_clone_of(&from) {
        return tab.notices.warn(format!("{label} was dropped, because the board changed meanwhile."));
    }
    let continues_move =
        label == MOVE && tab.editor.floating.is_moving && tab.simulation.undo_label() == Some(MOVE);
    let is_changed = to != from;
    if starts_document {
        start_document(label, &to, &mut tab.simulation);
    } else if is_changed {
        let undo = if continues_move { UndoStep::Continued } else { UndoStep::New(label) };
        change_and_refit(tab, |simulation| simulation.edit(undo, &to));
    }
    let (board, editor) = (tab.biosphere().clone(), &mut tab.editor);
    (editor.selection, editor.drag) = (selection, None);
    match lifted {
        Some([before, after]) => {
            editor.floating.record((from, before), (board, after), continues_move);
            editor.floating.is_moving = continues_move || label == MOVE && is_changed;
        }
        None => editor.floating = FloatingSelection::default(),
    }
}

/// Makes `biosphere` a new document, so that Save cannot write it over the old one's file.
fn start_document(label: &'static str, biosphere: &Biosphere, simulation: &mut Simulation) {
    simulation.open(UndoStep::New(label), DocumentState::untitled(biosphere.with_generation(0)));
}

/// A floating selection goes back or forward with the board.
fn undo_or_redo(tab: &mut Tab, change: fn(&mut Simulation)) {
    tab.tasks.cancel(TaskKind::Editing);
    change_and_refit(tab, change);
    let editor = &mut tab.editor;
    editor.floating.is_moving = false;
    if let Some(lifted) = editor.floating.parts_of(tab.simulation.current()) {
        editor.selection = Some(lifted.region);
    }
}

/// Makes a change. If it brings another document or another world, the selection goes and the view is fitted.
fn change_and_refit(tab: &mut Tab, change: impl FnOnce(&mut Simulation)) {
    let before = tab.simulation.document().id;
    change(&mut tab.simulation);
    if tab.simulation.document().id == before { tab.refit_if_world_changed() } else { tab.refit() }
}
