//! Carries out commands. Widgets never change the window's state themselves.

mod clipboard;
mod documents;
mod drawing;
mod learning;
mod quitting;
mod saving;
mod selection;
mod view;

pub(super) use documents::first_work;
use egui::ViewportCommand;
pub(super) use quitting::Quitting;
use std::time::Instant;

use super::App;
use super::action::Action;
use super::command::AppCommand;
use super::dialogs::{Dialog, ExportDialog, FillDialog, GoToDialog, WorldDialog};
use super::editor::Tool;
use super::lesson::{LessonCommand, TabScreen};
use crate::engine::{Biosphere, Turn};
use crate::files::Format;
use crate::life::{Critter, Rule, World};
use crate::simulation::{DocumentState, Simulation, Speed};

impl App {
    pub(super) fn apply(&mut self, command: AppCommand) {
        let state = &mut self.state;
        match command {
            AppCommand::Do(action) if state.is_enabled(action) => self.perform(action),
            AppCommand::Do(_) | AppCommand::Nothing => {}
            AppCommand::Show(dialog) => self.show_dialog(*dialog),
            AppCommand::CloseDialog => self.dialog = self.waiting_dialogs.pop_front(),
            AppCommand::Say(text) => state.notices.say(text),
            AppCommand::DismissNotice(index) => state.notices.dismiss(index),
            AppCommand::ChangeSettings(settings) => state.settings = settings,
            AppCommand::SetSpeed(speed) => state.settings.speed = speed,
            AppCommand::GoTo(undo, generation) => state.simulation.go_to(undo, generation),

            AppCommand::Look(camera) => self.look(camera),
            AppCommand::Pan { rows, columns } => self.pan(rows, columns),
            AppCommand::Hover(place) => state.editor.hovered = place,
            AppCommand::PointAt(place) => self.point_at(place),
            AppCommand::Find(region) => self.find(region),

            AppCommand::Press(press) => self.press(press),
            AppCommand::DragTo(place) => self.drag_to(place),
            AppCommand::Release => self.release(),
            AppCommand::MoveCursor { rows, columns, selecting } => self.move_cursor(rows, columns, selecting),
            AppCommand::MoveSelection { rows, columns } => self.nudge_selection(rows, columns),
            AppCommand::Fill(region, soup) => self.fill(region, soup),
            AppCommand::SetWorld(world, rule) => self.set_world(world, rule),
            AppCommand::Edited(edited) => self.take_edit(*edited),
            AppCommand::Pasted(text) => self.pasted(text),
            AppCommand::Copied { text, cut } => self.copied(text, cut),

            AppCommand::OpenEntry(index) => self.open_entry(index),
            AppCommand::StampEntry(index) => self.stamp_entry(index),
            AppCommand::Pick(purpose) => self.pick(purpose),
            AppCommand::Picked(purpose, path) => self.picked(purpose, path),
            AppCommand::Load(source, reading) => self.load(source, reading),
            AppCommand::Loaded(source, opened, stamp) => self.loaded(source, *opened, stamp),
            AppCommand::SaveAs(format) => self.save_as(format),
            AppCommand::Write(path, save) => self.write(path, save),
            AppCommand::Saved(save, outcome) => self.saved(&save, outcome),
            AppCommand::WriteExport(path, export) => self.write_export(path, export),

            AppCommand::Recover(path) => self.recover(path),
            AppCommand::Recovered(file, outcome) => self.recovered(file, outcome),
            AppCommand::Discard(path) => self.discard(&path),
            AppCommand::DismissOffers => state.announces_unsaved_boards = false,

            AppCommand::Learn(command) => self.learn(command),

            AppCommand::AskBeforeQuitting(failure) => self.ask_before_quitting(failure),
            AppCommand::Close => self.close(),
        }
        let editor = &mut self.state.editor;
        editor.floating.put_down_if_stale(self.state.simulation.current(), editor.selection);
    }

    /// A question that comes from finished work waits for its turn, and never replaces the one on view.
    fn show_dialog(&mut self, dialog: Dialog) {
        match self.dialog {
            Some(_) => self.waiting_dialogs.push_back(dialog),
            None => self.dialog = Some(dialog),
        }
    }

    pub(super) fn apply_outcome(&mut self, outcome: Result<AppCommand, String>) {
        match outcome {
            Ok(command) => self.apply(command),
            Err(message) => self.state.notices.fail(message),
        }
    }

    fn perform(&mut self, action: Action) {
        let state = &mut self.state;
        let (settings, simulation) = (&mut state.settings, &mut state.simulation);
        let on_board = matches!(state.screen, TabScreen::Board);
        if !matches!(action, Action::Fit | Action::ZoomIn | Action::ZoomOut | Action::Debug | Action::Cancel)
        {
            // A drag belongs to the board as it was when the button went down.
            state.editor.drag = None;
        }
        if matches!(action, Action::Step | Action::Run) {
            settings.hint = false;
        }
        match action {
            Action::Open => self.pick(self.state.screen.file_purpose()),
            Action::OpenClipboard | Action::Paste => {
                self.asked_to_open_clipboard = (action == Action::OpenClipboard).then(Instant::now);
                self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            Action::NewPlane => self.open(DocumentState::untitled(Biosphere::new(World::OPEN, Rule::LIFE))),
            Action::Recover => self.dialog = Some(Dialog::Recover),
            Action::Save => self.save(),
            Action::SaveAs => self.save_as(self.state.simulation.document().format().unwrap_or(Format::Rle)),
            Action::Export => self.dialog = Some(Dialog::Export(ExportDialog::picture(state))),
            Action::Worksheet => self.dialog = Some(Dialog::Export(ExportDialog::worksheet(state))),
            Action::Notes => self.dialog = Some(Dialog::Notes),
            Action::Settings => self.dialog = Some(Dialog::Settings),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Quit => self.quit(),

            Action::Undo => self.undo_or_redo(Simulation::undo),
            Action::Redo => self.undo_or_redo(Simulation::redo),
            Action::Cut => self.copy(Format::Rle, true),
            Action::Copy => self.copy(Format::Rle, false),
            Action::CopyGrid => self.copy(Format::Dashes, false),
            Action::Delete => {
                state.editor.selection.into_iter().for_each(|region| self.delete("Delete", region))
            }
            Action::SelectAll => state.editor.selection = simulation.current().extent(),
            Action::Cancel => self.cancel(),
            Action::RotateRight => self.turn(Turn::Clockwise),
            Action::RotateLeft => self.turn(Turn::Counterclockwise),
            Action::FlipLeftRight => self.turn(Turn::LeftRight),
            Action::FlipTopBottom => self.turn(Turn::TopBottom),
            Action::MakeRegular => self.change_kind("Make regular", Critter::Regular),
            Action::MakeFertile => self.change_kind("Make fertile", Critter::Fertile),
            Action::Clear => self.clear(),
            Action::RandomFill => {
                self.dialog = Some(Dialog::Fill(FillDialog::new(state, self.canvas.visible())))
            }
            Action::World => {
                simulation.pause();
                self.dialog = Some(Dialog::World(WorldDialog::new(simulation.current())));
            }

            Action::RegularBrush => self.take_tool(Tool::Brush(Critter::Regular)),
            Action::FertileBrush => self.take_tool(Tool::Brush(Critter::Fertile)),
            Action::Eraser => self.take_tool(Tool::Eraser),
            Action::Selector => self.take_tool(Tool::Selector),
            Action::ApplyBrush => self.apply_brush(),

            Action::Fit => self.fit(),
            Action::ZoomIn => self.zoom(2.0),
            Action::ZoomOut => self.zoom(0.5),
            Action::Follow => {
                settings.follow ^= true;
                if settings.follow {
                    self.keep_pattern_in_view();
                }
            }
            Action::Debug => {
                settings.mode.toggle_debug();
                state.shows_census &= !settings.mode.is_debug();
            }
            Action::SideBySide => settings.side_by_side ^= true,
            Action::Grid => settings.grid ^= true,
            Action::Ages => settings.ages ^= true,
            Action::Trails => settings.trails ^= true,
            Action::Library => settings.library ^= true,
            Action::Timeline => settings.timeline ^= true,

            Action::Step if !on_board => self.learn(LessonCommand::Forward),
            Action::Back if !on_board => self.learn(LessonCommand::Backward),
            Action::Step => simulation.step(),
            Action::Back => simulation.back(),
            Action::Run if simulation.is_running() => simulation.pause(),
            Action::Run => simulation.run(),
            Action::Reset => self.changing_document(|simulation| simulation.reset()),
            Action::GoTo => self.dialog = Some(Dialog::GoTo(GoToDialog::default())),
            Action::Faster => settings.speed = Speed::at_level(settings.speed.level() + 1),
            Action::Slower => settings.speed = Speed::at_level(settings.speed.level().saturating_sub(1)),
            Action::StopWhenSettled => settings.stop_when_settled ^= true,
            Action::StopWhenCycling => settings.stop_when_cycling ^= true,

            Action::Checker => self.start_checker(),
            Action::Predict => self.start_prediction(),
            Action::Census => state.shows_census ^= true,
        }
    }

    /// Takes back one thing at a time, the most pressing first.
    fn cancel(&mut self) {
        let state = &mut self.state;
        if let Some(kind) = state.tasks.cancel_shown() {
            if !kind.writes_a_file() {
                state.notices.say("Canceled.");
            }
        } else if state.simulation.can_cancel_request() {
            state.simulation.cancel_request();
        } else if state.editor.drag.take().is_some() || state.editor.pending_stamp.take().is_some() {
            // That was all.
        } else if !state.notices.all().is_empty() && state.editor.selection.is_none() {
            state.notices.clear();
        } else if matches!(state.screen, TabScreen::Board) {
            (state.editor.selection, state.editor.cursor) = (None, None);
        } else {
            self.learn(LessonCommand::Leave);
        }
    }
}
