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
use super::command::Command;
use super::dialogs::{Dialog, ExportDialog, FillDialog, GoToDialog, WorldDialog};
use super::editor::Tool;
use super::learn::{LearnCommand, Screen};
use crate::engine::{Biosphere, Turn};
use crate::files::Format;
use crate::life::{Critter, Rule, World};
use crate::simulation::{Simulation, Speed};

impl App {
    pub(super) fn apply(&mut self, command: Command) {
        let state = &mut self.state;
        match command {
            Command::Do(action) if state.is_enabled(action) => self.perform(action),
            Command::Do(_) | Command::Nothing => {}
            Command::Show(dialog) => self.show_dialog(*dialog),
            Command::CloseDialog => self.dialog = self.waiting_dialogs.pop_front(),
            Command::Say(text) => state.notices.say(text),
            Command::DismissNotice(index) => state.notices.dismiss(index),
            Command::ChangeSettings(settings) => state.settings = settings,
            Command::SetSpeed(speed) => state.settings.speed = speed,
            Command::GoTo(undo, generation) => state.simulation.go_to(undo, generation),

            Command::Look(camera) => self.look(camera),
            Command::Pan { rows, columns } => self.pan(rows, columns),
            Command::Hover(place) => state.editor.hovered = place,
            Command::PointAt(place) => self.point_at(place),
            Command::Find(region) => self.find(region),

            Command::Press(press) => self.press(press),
            Command::DragTo(place) => self.drag_to(place),
            Command::Release => self.release(),
            Command::MoveCursor { rows, columns, selecting } => self.move_cursor(rows, columns, selecting),
            Command::MoveSelection { rows, columns } => self.nudge_selection(rows, columns),
            Command::Fill(region, soup) => self.fill(region, soup),
            Command::SetWorld(world, rule) => self.set_world(world, rule),
            Command::Edited(edited) => self.take_edit(*edited),
            Command::Pasted(text) => self.pasted(text),
            Command::Copied { text, cut } => self.copied(text, cut),

            Command::OpenEntry(index) => self.open_entry(index),
            Command::StampEntry(index) => self.stamp_entry(index),
            Command::Pick(purpose) => self.pick(purpose),
            Command::Picked(purpose, path) => self.picked(purpose, path),
            Command::Load(source, reading) => self.load(source, reading),
            Command::Loaded(source, opened, stamp) => self.loaded(source, *opened, stamp),
            Command::SaveAs(format) => self.save_as(format),
            Command::Write(path, save) => self.write(path, save),
            Command::Saved(save, outcome) => self.saved(&save, outcome),
            Command::WriteExport(path, export) => self.write_export(path, export),

            Command::Recover(path) => self.recover(path),
            Command::Recovered(file, outcome) => self.recovered(file, outcome),
            Command::Discard(path) => self.discard(&path),
            Command::DismissOffers => state.announces_offers = false,

            Command::Learn(command) => self.learn(command),

            Command::AskBeforeQuitting(failure) => self.ask_before_quitting(failure),
            Command::Close => self.close(),
        }
        let editor = &mut self.state.editor;
        editor.floating.follow(self.state.simulation.current(), editor.selection);
    }

    /// A question that comes from finished work waits for its turn, and never replaces the one on view.
    fn show_dialog(&mut self, dialog: Dialog) {
        match self.dialog {
            Some(_) => self.waiting_dialogs.push_back(dialog),
            None => self.dialog = Some(dialog),
        }
    }

    pub(super) fn apply_outcome(&mut self, outcome: Result<Command, String>) {
        match outcome {
            Ok(command) => self.apply(command),
            Err(message) => self.state.notices.fail(message),
        }
    }

    fn perform(&mut self, action: Action) {
        let state = &mut self.state;
        let (settings, simulation) = (&mut state.settings, &mut state.simulation);
        let on_board = matches!(state.screen, Screen::Board);
        if !matches!(action, Action::Fit | Action::ZoomIn | Action::ZoomOut | Action::Debug | Action::Cancel)
        {
            // A drag belongs to the board as it was when the button went down.
            state.editor.drag = None;
        }
        if matches!(action, Action::Step | Action::Run) {
            settings.hint = false;
        }
        match action {
            Action::Open => self.pick(self.state.screen.purpose_of_files()),
            Action::OpenClipboard | Action::Paste => {
                self.asked_to_open_clipboard = (action == Action::OpenClipboard).then(Instant::now);
                self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            Action::NewPlane => self.open(documents::untitled(Biosphere::new(World::OPEN, Rule::LIFE))),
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

            Action::Step if !on_board => self.learn(LearnCommand::Forward),
            Action::Back if !on_board => self.learn(LearnCommand::Backward),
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
        } else if state.simulation.cancel_trip()
            || state.editor.drag.take().is_some()
            || state.editor.ghost.take().is_some()
        {
            // That was all.
        } else if !state.notices.all().is_empty() && state.editor.selection.is_none() {
            state.notices.clear();
        } else if matches!(state.screen, Screen::Board) {
            (state.editor.selection, state.editor.cursor) = (None, None);
        } else {
            self.learn(LearnCommand::Leave);
        }
    }
}
