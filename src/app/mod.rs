//! The window.
//!
//! Each frame, [`App`] takes in finished work and keys, lets the widgets read [`State`] and push
//! commands, and applies those. Stepping, reading and writing all happen on other threads.

mod action;
mod apply;
mod camera;
mod canvas;
mod command;
mod desktop;
mod dialogs;
mod editor;
mod export_request;
mod file_purpose;
mod floating;
mod keyboard;
mod launch;
mod lesson;
mod notices;
mod panels;
mod save_request;
mod settings;
mod shortcut;
mod state;
mod store;
mod tasks;
#[cfg(test)]
mod tests;
mod theme;
mod title_bar;
mod widgets;

use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use std::time::Instant;

use apply::Quitting;
use camera::Camera;
use canvas::Canvas;
use command::{AppCommand, Commands, TextSource};
use dialogs::Dialog;
use egui::{CentralPanel, Context, Frame, Panel, ThemePreference, Ui};
pub use launch::Launch;
pub(crate) use launch::open_window;
use lesson::TabScreen;
use panels::{CensusPanel, InspectorPanel, LibraryPanel, TimelinePanel};
use settings::ThemeChoice;
use state::AppState;
use store::DiskStore;
use tasks::{TaskKind, Tasks};
use theme::Palette;

use crate::engine::Biosphere;
use crate::files::Reading;
use crate::simulation::{DocumentId, Pacing, Simulation, StopReason, Waker};

/// The window: it owns the biosphere, through its simulation, and all that shows it.
pub struct App {
    state: AppState,
    ctx: Context,
    store: Option<DiskStore>,
    recovery_file: store::RecoveryFile,
    native_dialogs: bool,
    /// The parent of the system's dialogs. Tests have none.
    window: Weak<winit::window::Window>,
    quitting: Quitting,
    /// When the clipboard's text was asked for to be opened, not pasted.
    asked_to_open_clipboard: Option<Instant>,
    /// The empty board that is shown while the launch opens something.
    stand_in: Option<DocumentId>,
    keyboard_owner: keyboard::KeyboardOwner,
    title_bar: title_bar::TitleBar,
    dialog: Option<Dialog>,
    waiting_dialogs: VecDeque<Dialog>,
    canvas: Canvas,
    library: LibraryPanel,
    inspector: InspectorPanel,
    census: CensusPanel,
    timeline: TimelinePanel,
}

impl App {
    /// Starts on the file that `launch` names, or else where the last window left off.
    pub fn new(ctx: &Context, launch: Launch) -> Self {
        theme::install(ctx);
        let repainted = ctx.clone();
        let waker: Waker = Arc::new(move || repainted.request_repaint());
        let (store, found) = launch.storage.map(|folder| DiskStore::open(folder, &waker)).unzip();
        let found = found.unwrap_or_default();
        let is_first_launch = launch.file.is_none() && found.last_open.is_none();
        let work = apply::first_work(is_first_launch);
        let stand_in = (!is_first_launch).then_some(work.document.id);
        let state = AppState {
            camera: Camera::fitting(&work.current),
            simulation: Simulation::new(work, waker.clone()),
            settings: found.settings,
            editor: editor::Editor::default(),
            screen: TabScreen::Board,
            shows_census: false,
            tasks: Tasks::new(waker),
            notices: notices::Notices::default(),
            announces_unsaved_boards: true,
            accepts_dropped_files: true,
            unsaved_boards: found.unsaved_boards,
        };
        let mut app = Self {
            state,
            ctx: ctx.clone(),
            store,
            recovery_file: store::RecoveryFile::default(),
            native_dialogs: launch.native_dialogs,
            window: Weak::new(),
            quitting: Quitting::No,
            asked_to_open_clipboard: None,
            stand_in,
            keyboard_owner: keyboard::KeyboardOwner::default(),
            title_bar: title_bar::TitleBar::default(),
            dialog: None,
            waiting_dialogs: VecDeque::new(),
            canvas: Canvas::default(),
            library: LibraryPanel::default(),
            inspector: InspectorPanel::default(),
            census: CensusPanel::default(),
            timeline: TimelinePanel::default(),
        };
        match (launch.file, found.last_open) {
            (Some(file), _) => app.apply(AppCommand::Load(TextSource::File(file), Reading::default())),
            (None, Some(last_open)) => app.apply(AppCommand::Recover(last_open)),
            (None, None) => {}
        }

        app
    }

    /// The generation on view.
    pub fn biosphere(&self) -> &Biosphere {
        self.state.biosphere()
    }

    /// One whole frame, for running without eframe.
    pub fn run_frame(&mut self, ui: &mut Ui) {
        self.catch_up();
        self.interact(ui);
    }

    fn interact(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let mut commands = Commands::default();
        keyboard::read(&ctx, self.keyboard_owner, &self.state, &mut commands);
        if let Some(path) = ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            commands.push(AppCommand::Picked(self.state.screen.file_purpose(), path));
        }
        self.apply_all(&mut commands);
        self.update_window(&ctx);
        self.show(ui, &mut commands);
        self.apply_all(&mut commands);
        self.keyboard_owner = keyboard::KeyboardOwner::of(&ctx, self.dialog.is_some());
    }

    /// Takes in what the threads have finished. This goes on while the window is hidden.
    fn catch_up(&mut self) {
        for outcome in self.state.tasks.take_finished() {
            self.apply_outcome(outcome);
        }
        self.intercept_close();
        self.poll_simulation();
        self.watch_checked_file();
        if let Some(store) = &mut self.store {
            store.take_problems().into_iter().for_each(|problem| self.state.notices.warn(problem));
        }
        self.remember();
    }

    fn poll_simulation(&mut self) {
        let state = &mut self.state;
        let held = state.editor.drag.is_some() || state.tasks.is_busy_with(TaskKind::Editing);
        let before = state.biosphere().generation();
        let pacing = Pacing {
            shares_stepping: state.tasks.is_busy_with(TaskKind::Exporting),
            ..state.settings.pacing()
        };
        let stop = state.simulation.poll(pacing, held);
        let generation = crate::life::grouped(state.biosphere().generation());
        match stop {
            Some(StopReason::Settled) if state.biosphere().is_empty() => {
                state.notices.say(format!("Paused: no critters are left at generation {generation}."));
            }
            Some(StopReason::Settled) => {
                state.notices.say(format!("Paused: nothing changes after generation {generation}."))
            }
            Some(StopReason::Cycling) => {
                state.notices.say(format!("Paused: generation {generation} repeats an earlier one."))
            }
            Some(StopReason::Failed(message)) => state.notices.fail(message),
            None => {}
        }
        if state.settings.follow && state.biosphere().generation() != before {
            self.keep_pattern_in_view();
        }
    }

    /// An untouched stand-in is nothing to keep or to go back to.
    fn is_standing_in(&self) -> bool {
        let simulation = &self.state.simulation;
        self.stand_in == Some(simulation.document().id)
            && simulation.undo_label().is_none()
            && simulation.redo_label().is_none()
    }

    fn remember(&mut self) {
        let is_standing_in = self.is_standing_in();
        let (Some(store), AppState { simulation, settings, camera, unsaved_boards, .. }) =
            (&mut self.store, &mut self.state)
        else {
            return;
        };
        store.autosave_settings(settings);
        if !is_standing_in {
            let is_moving = simulation.is_running() || simulation.destination().is_some();
            self.recovery_file.update(simulation.state(), *camera, is_moving, store, unsaved_boards);
        }
    }

    fn apply_all(&mut self, commands: &mut Commands) {
        let commands = commands.take();
        if !commands.is_empty() {
            commands.into_iter().for_each(|command| self.apply(command));
            self.poll_simulation();
            self.ctx.request_repaint();
        }
    }

    fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let state = &self.state;
        let on_board = matches!(state.screen, TabScreen::Board);
        Panel::top("bars").show(ui, |ui| {
            panels::menu_bar(ui, state, commands);
            if on_board {
                panels::toolbar(ui, state, commands);
            }
        });
        if on_board {
            Panel::bottom("status").show(ui, |ui| panels::status_bar(ui, state));
            if state.settings.timeline {
                let panel = Panel::bottom("timeline").resizable(false);
                panel.show(ui, |ui| self.timeline.show(ui, state, commands));
            }
            let explains = state.settings.mode.is_debug() || state.shows_census;
            // In a small window the board needs the room more than the library does.
            if state.settings.library && (!explains || ui.available_width() >= 900.0) {
                let panel = Panel::left("library").default_size(228.0).size_range(190.0..=360.0);
                panel.show(ui, |ui| self.library.show(ui, state, commands));
            }
            if explains {
                Panel::right("inspector").resizable(false).exact_size(panels::SIDE_WIDTH).show(ui, |ui| {
                    if state.shows_census {
                        self.census.show(ui, state, commands);
                    } else {
                        self.inspector.show(ui, state, self.canvas.visible(), commands);
                    }
                });
            }
        } else {
            Panel::right("lesson").resizable(false).exact_size(lesson::SIDE_WIDTH).show(ui, |ui| {
                lesson::side_panel(ui, state, commands);
            });
        }
        let frame = Frame::new().fill(Palette::of(ui).backdrop).inner_margin(egui::Margin::symmetric(10, 6));
        let center =
            CentralPanel::default().frame(frame).show(ui, |ui| self.canvas.show(ui, state, commands));
        panels::messages(ui, center.response.rect, state, commands);
        if let Some(dialog) = &mut self.dialog {
            dialog.show(ui.ctx(), state, commands);
        }
    }

    fn update_window(&mut self, ctx: &Context) {
        ctx.set_theme(match self.state.settings.theme {
            ThemeChoice::System => ThemePreference::System,
            ThemeChoice::Light => ThemePreference::Light,
            ThemeChoice::Dark => ThemePreference::Dark,
        });
        self.state.settings.window_size = (ctx.content_rect().size() * ctx.zoom_factor()).round().into();
        self.update_title_bar();
        if let Some(wait) = self.state.notices.expire() {
            ctx.request_repaint_after(wait);
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.catch_up();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.interact(ui);
    }
}

impl Drop for App {
    /// Whichever way the window ended, a save is finished and the store gets the last board.
    fn drop(&mut self) {
        self.quitting = Quitting::Agreed;
        self.state.simulation.pause();
        self.remember();
        for outcome in self.state.tasks.finish_writing() {
            self.apply_outcome(outcome);
        }
        self.remember();
    }
}
