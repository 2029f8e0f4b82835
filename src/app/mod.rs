//! The window.
//!
//! In each frame, [`App`] collects finished work, reads the keys, lets the widgets read [`AppState`] and push
//! commands, and routes each command to the module in `apply` that carries it out. Stepping, reading and
//! writing happen on other threads.
//!
//! The modules here import each other one way, in the order that `app/tests/layers.rs` lists.

mod action;
mod age_theme;
mod apply;
mod background_answer;
mod camera;
mod canvas;
mod command;
mod copy_request;
mod desktop;
mod dialogs;
mod editor;
mod export_request;
mod file_purpose;
mod floating;
mod keyboard;
mod launch;
mod layout;
mod lesson;
mod notices;
mod panels;
mod paste;
mod phase;
mod rule_editor;
mod save_request;
mod settings;
mod shortcut;
mod state;
mod store;
mod tab;
mod tab_id;
mod tabs;
mod tasks;
#[cfg(test)]
mod tests;
mod text_source;
mod theme;
mod title_bar;
mod widgets;
mod window_mode;
mod window_size;

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use apply::checker::CheckerHandler;
use apply::clipboard::{ClipboardHandler, ClipboardRequest};
use apply::draw::DrawHandler;
use apply::edit::EditHandler;
use apply::lesson::LessonHandler;
use apply::open::OpenHandler;
use apply::pick::PickHandler;
use apply::quit::{QuitHandler, QuitState};
use apply::tabs::TabsHandler;
use apply::tool::ToolHandler;
use apply::window::WindowHandler;
use apply::write::WriteHandler;
use command::{AppCommand, Commands, IntoAppCommand, OpenCommand, PickCommand, QuitCommand, TabCommand};
use dialogs::Dialogs;
use egui::{Context, ThemePreference, Ui, ViewportCommand};
use keyboard::KeyboardOwner;
pub(crate) use launch::open_window;
use layout::WindowLayout;
use lesson::TabScreen;
use notices::Notices;
use settings::ThemeChoice;
use state::AppState;
use store::DiskStore;
use tab::Tab;
use tab_id::TabId;
use tabs::Tabs;
use tasks::{TaskKind, Tasks};
use text_source::TextSource;
use title_bar::TitleBar;
use window_mode::WindowMode;

use crate::engine::Biosphere;
use crate::files::{Reading, library};
use crate::simulation::{DocumentState, Pacing, Waker};

/// How a window starts. The default touches nothing outside the process.
#[derive(Default)]
pub struct Launch {
    /// A pattern to open.
    pub file: Option<PathBuf>,
    /// The folder for settings and recovery files.
    pub storage: Option<PathBuf>,
    /// Whether to try the system's file dialog before asking for a typed path.
    pub native_dialogs: bool,
}

/// The window. It owns the tabs, and through them the biospheres.
pub struct App {
    state: AppState,
    dialogs: Dialogs,
    layout: WindowLayout,
    title_bar: TitleBar,
    keyboard_owner: KeyboardOwner,
    held_modifiers: egui::Modifiers,
    clipboard_request: ClipboardRequest,
    quit_state: QuitState,
    store: Option<DiskStore>,
    ctx: Context,
    /// The real window, which is the parent of the system's dialogs. Tests have none.
    window: Weak<winit::window::Window>,
    native_dialogs: bool,
}

impl App {
    /// Starts on the file that `launch` names, or else where the last window left off.
    pub fn new(ctx: &Context, launch: Launch) -> Self {
        theme::install(ctx);
        let repainted = ctx.clone();
        let waker: Waker = Arc::new(move || repainted.request_repaint());
        let open_store = |folder| DiskStore::open(folder, launch.file.as_deref(), &waker);
        let (store, session) = launch.storage.map(open_store).unzip();
        let session = session.unwrap_or_default();
        let on_view = if launch.file.is_some() { session.tabs.len() } else { session.on_view };
        let load = |file| OpenCommand::Load(TextSource::File(file), Reading::default()).into();
        let first_commands: Vec<_> =
            session.tabs.into_iter().map(TabCommand::Restore).chain(launch.file.map(load)).collect();
        // The very first launch shows the last of the starting biospheres.
        let tab = match library::starters().last().filter(|_| first_commands.is_empty()) {
            Some(entry) => Tab::new(DocumentState::opened(entry.pattern.clone(), None), &waker),
            None => Tab::with_placeholder(&waker),
        };
        let mut app = Self {
            state: AppState {
                tabs: Tabs::new(tab),
                settings: session.settings,
                tasks: Tasks::new(waker.clone()),
                notices: Notices::default(),
                mode: WindowMode::default(),
                golly_folder: None,
                unsaved_boards: session.unsaved_boards,

                accepts_dropped_files: true,
            },
            dialogs: Dialogs::default(),
            layout: WindowLayout::default(),
            title_bar: TitleBar::default(),
            keyboard_owner: KeyboardOwner::default(),
            held_modifiers: egui::Modifiers::NONE,
            clipboard_request: ClipboardRequest::default(),
            quit_state: QuitState::NotAsked,
            store,
            ctx: ctx.clone(),
            window: Weak::new(),
            native_dialogs: launch.native_dialogs,
        };
        for (index, command) in first_commands.into_iter().enumerate() {
            let tabs = &mut app.state.tabs;
            let id = if index == 0 { tabs.current().id } else { tabs.add(Tab::with_placeholder(&waker)).id };
            if index == on_view {
                tabs.select(id);
            }
            app.apply(command.for_tab(id));
        }
        app
    }

    /// The generation on view.
    pub fn biosphere(&self) -> &Biosphere {
        self.state.biosphere()
    }

    /// One whole frame, for running without eframe.
    pub fn run_frame(&mut self, ui: &mut Ui) {
        self.collect_results();
        self.interact(ui);
    }

    /// Collects what the threads have finished. This goes on while the window is hidden.
    fn collect_results(&mut self) {
        let mut outcomes = Vec::new();
        for tab in self.state.tabs.iter_mut() {
            for outcome in tab.take_finished() {
                match outcome {
                    Ok(command) => outcomes.push(Ok(command.for_tab(tab.id))),
                    Err(message) => tab.notices.fail(message),
                }
            }
        }
        outcomes.extend(self.state.tasks.take_finished());
        self.apply_outcomes(outcomes);
        // The window's close button must not lose work either, so it acts as Quit does.
        if self.quit_state != QuitState::Closing && self.ctx.input(|input| input.viewport().close_requested())
        {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.apply(AppCommand::Quit(QuitCommand::Request));
        }
        self.poll_simulations();
        if let Some(store) = &mut self.store {
            store.take_problems().into_iter().for_each(|problem| self.state.notices.warn(problem));
        }
        self.autosave();
    }

    /// Applies the keys, and then shows the widgets and applies their commands.
    fn interact(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let mut commands = Commands::new(self.state.tab().id);
        keyboard::read(&ctx, self.keyboard_owner, &mut self.held_modifiers, &self.state, &mut commands);
        if let Some(path) = ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
            commands.push(PickCommand::Picked(self.state.tab().screen.file_purpose(), path));
        }
        self.apply_input(commands.into_list());
        self.update_window(&ctx);

        let mut commands = Commands::new(self.state.tab().id);
        self.layout.show(ui, &self.state, &mut commands);
        let mut commands = commands.into_list();
        commands.extend(self.dialogs.show(&ctx, &self.state));
        self.apply_input(commands);
        self.keyboard_owner = KeyboardOwner::of(&ctx, self.dialogs.is_open());
    }

    fn update_window(&mut self, ctx: &Context) {
        if let Some(widget) = self.state.mode.wanted_focus {
            ctx.request_repaint();
            if ctx.memory(|memory| memory.top_modal_layer().is_none()) || self.dialogs.is_open() {
                self.state.mode.wanted_focus = None;
                ctx.memory_mut(|memory| memory.request_focus(widget));
            }
        }
        ctx.set_theme(match self.state.settings.theme {
            ThemeChoice::System => ThemePreference::System,
            ThemeChoice::Light => ThemePreference::Light,
            ThemeChoice::Dark => ThemePreference::Dark,
        });
        let is_full_screen = self.state.mode.full_screen.is_some();
        self.state.mode.largest_text =
            window_size::scale_text(ctx, self.state.settings.text_size, is_full_screen);
        if !is_full_screen && ctx.input(|input| input.viewport().fullscreen) != Some(true) {
            self.state.settings.window_size = window_size::current(ctx).into();
        }
        self.title_bar.update(ctx, &self.state, self.window.upgrade().as_deref());
        let waits = [self.state.notices.expire(), self.state.tabs.current_mut().notices.expire()];
        if let Some(wait) = waits.into_iter().flatten().min() {
            ctx.request_repaint_after(wait);
        }
    }

    fn poll_simulations(&mut self) {
        let on_view = self.state.tab().id;
        self.state.tabs.iter_mut().for_each(|tab| tab.simulation.set_hidden(tab.id != on_view));
        let memory = self.state.memory();
        let AppState { tabs, settings, tasks, .. } = &mut self.state;
        let pacing =
            Pacing { shares_stepping: tasks.is_busy_with(TaskKind::Exporting), ..settings.pacing(memory) };
        for tab in tabs.iter_mut() {
            let before = tab.biosphere().generation();
            if let Some(reason) = tab.poll_simulation(pacing) {
                apply::time::announce_stop(reason, tab.simulation.current(), &mut tab.notices);
            }
            if settings.follow && tab.biosphere().generation() != before {
                let projection = self.layout.canvas().project(tab.camera);
                apply::view::keep_pattern_in_view(&mut tab.camera, tab.simulation.current(), projection);
            }
        }
    }

    /// Queues whatever has changed among the settings and the tabs to be written.
    fn autosave(&mut self) {
        if let Some(store) = &mut self.store {
            store.autosave_settings(&self.state.settings);
            let document = |tab: &Tab| tab.simulation.document().id;
            let documents: Vec<_> = self.state.tabs.iter().map(document).collect();
            store.autosave_tabs(&documents, document(self.state.tab()));
            self.state.tabs.iter_mut().for_each(|tab| tab.autosave(store, &mut self.state.unsaved_boards));
        }
    }

    fn apply_input(&mut self, commands: Vec<AppCommand>) {
        if !commands.is_empty() {
            commands.into_iter().for_each(|command| self.apply(command));
            self.poll_simulations();
            self.ctx.request_repaint();
        }
    }

    fn apply_outcomes(&mut self, outcomes: Vec<Result<AppCommand, String>>) {
        for outcome in outcomes {
            match outcome {
                Ok(command) => self.apply(command),
                Err(message) => self.state.notices.fail(message),
            }
        }
    }

    /// Applies a command and all that follow from it.
    fn apply(&mut self, command: AppCommand) {
        self.route(command);
        for Tab { editor, simulation, .. } in self.state.tabs.iter_mut() {
            editor.floating.put_down_if_stale(simulation.current(), editor.selection);
        }
    }

    /// Lends the command's handler what it needs, and then routes the commands that the handler pushed.
    fn route(&mut self, command: AppCommand) {
        // The command may replace a document or quit, so the store first gets the latest state of each tab.
        self.autosave();
        let mut follow_ups = Commands::new(command.tab().unwrap_or(self.state.tab().id));
        let (next, dialogs, store) = (&mut follow_ups, &mut self.dialogs, self.store.as_ref());
        let memory = self.state.memory();
        let AppState { tabs, settings, tasks, notices, mode, golly_folder, unsaved_boards, .. } =
            &mut self.state;
        match command {
            AppCommand::Tab(id, command) => self.route_to_tab(id, command, next),
            AppCommand::Pick(id, command) => {
                let (document, window) = (tabs.get(id).map(|tab| tab.simulation.document()), &self.window);
                let native_dialogs = self.native_dialogs;
                PickHandler { tasks, dialogs, notices, next, settings, document, window, native_dialogs }
                    .apply(command);
            }
            AppCommand::Write(id, command) => {
                let simulation = tabs.get_mut(id).map(|tab| &mut tab.simulation);
                WriteHandler { simulation, tasks, settings, notices, next, memory }.apply(command);
            }
            AppCommand::Tabs(id, command) => {
                TabsHandler { tabs, dialogs, notices, unsaved_boards, store }.apply(id, command)
            }
            AppCommand::Window(command) => {
                let (tab_notices, golly_folder, ctx) =
                    (&mut tabs.current_mut().notices, golly_folder.as_ref(), &self.ctx);
                WindowHandler { settings, mode, tasks, dialogs, notices, tab_notices, golly_folder, ctx }
                    .apply(command);
            }
            AppCommand::Recovery(command) => apply::recovery::apply(command, unsaved_boards, store),
            AppCommand::Quit(command) => {
                let (state, ctx) = (&mut self.quit_state, &self.ctx);
                QuitHandler { state, tabs, tasks, dialogs, store, ctx }.apply(command);
            }
        }
        follow_ups.into_list().into_iter().for_each(|command| self.route(command));
    }

    fn route_to_tab(&mut self, id: TabId, command: TabCommand, next: &mut Commands) {
        let (memory, store) = (self.state.memory(), self.store.as_ref());
        let AppState { tabs, settings, unsaved_boards, .. } = &mut self.state;
        let Some(tab) = tabs.get_mut(id) else { return };
        let (ctx, canvas, document) = (&self.ctx, self.layout.canvas(), tab.simulation.document().id);
        let Tab { simulation, camera, editor, screen, left_checker, tasks, notices, .. } = tab;
        let projection = canvas.project(*camera);
        match command {
            TabCommand::Do(action) => return apply::action::expand(action, id, &self.state, next),
            TabCommand::ShowDialog(kind) => self.dialogs.open(kind, tab, settings, canvas.visible()),
            TabCommand::Time(command) => apply::time::apply(command, tab),
            TabCommand::View(command) => {
                apply::view::apply(command, camera, screen.board(simulation), projection)
            }
            TabCommand::Tool(command) => {
                let (board, on_board) = (screen.board(simulation), screen.is_board());
                ToolHandler { editor, notices, next, board, on_board, projection, ctx }.apply(command);
            }
            TabCommand::Draw(command) => {
                DrawHandler { simulation, editor, screen, notices, next, projection }.apply(command);
            }
            TabCommand::Edit(command) => {
                let (board, on_board) = (simulation.current(), screen.is_board());
                EditHandler {
                    tasks,
                    notices,
                    dialogs: &mut self.dialogs,
                    next,
                    board,
                    on_board,
                    editor,
                    memory,
                }
                .apply(command);
            }
            TabCommand::Document(command) => apply::document::apply(command, tab),
            TabCommand::Open(command) => {
                OpenHandler { tab, settings, dialogs: &mut self.dialogs, next, memory }.apply(command);
            }
            TabCommand::Clipboard(command) => {
                let request = &mut self.clipboard_request;
                ClipboardHandler { request, tasks, notices, next, simulation, editor, screen, ctx }
                    .apply(command);
            }
            TabCommand::Lesson(command) => {
                let board = simulation.current();
                LessonHandler { screen, left_checker, editor, tasks, notices, next, board }.apply(command);
            }
            TabCommand::Checker(command) => {
                if let TabScreen::Checker(checker) = screen {
                    CheckerHandler { checker, editor, tasks, notices, next, memory }.apply(command);
                }
            }
            TabCommand::SlowMotion(command) => apply::slow_motion::apply(command, screen, camera, notices),
            TabCommand::Restore(file) => apply::recovery::start_restoring(file, tab, settings, store),
            TabCommand::Restored(file, outcome) => {
                apply::recovery::finish_restoring(&file, outcome, unsaved_boards, notices, store, next);
            }
            TabCommand::Census(command) => apply::census::apply(command, tab, memory, next),
            TabCommand::CancelTask => apply::window::cancel_task(tasks, notices),
        }
        // The dialogs and the notices were about the document before.
        if tab.simulation.document().id != document {
            self.dialogs.close_board_dialogs(id);
            tab.notices.clear();
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.collect_results();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.interact(ui);
    }
}

impl Drop for App {
    /// Whichever way the window ended, a save is finished and the store gets the last boards.
    fn drop(&mut self) {
        self.quit_state = QuitState::Closing;
        self.state.tabs.iter_mut().for_each(|tab| tab.simulation.pause());
        self.autosave();
        let outcomes = self.state.tasks.finish_writing();
        self.apply_outcomes(outcomes);
        self.autosave();
    }
}
