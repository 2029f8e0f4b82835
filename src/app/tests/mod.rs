//! The real [`App`], driven through egui_kittest as a user would drive it.

mod actions;
mod answers;
mod board;
mod building;
mod editing;
mod files;
mod folders;
mod generations;
mod layers;
mod learning;
mod lecture;
mod looks;
mod monkey;
mod moving;
mod recovery;
mod rule;
mod rule_families;
mod saving;
mod slow_motion;
mod tab_commands;
mod tabs;
mod time;

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role, ViewportCommand};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::camera::Projection;
use super::command::IntoAppCommand;
use super::state::AppState;
use super::tab::Tab;
use super::tasks::{TaskKind, Tasks};
use super::{App, Launch};
use crate::engine::Biosphere;
use crate::life::{Critter, Place};

const CTRL: Modifiers = Modifiers::COMMAND;
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

struct TestWindow {
    harness: Harness<'static, App>,
    /// For the files that a test opens and saves.
    folder: tempfile::TempDir,
    clipboard: String,
    was_closed: bool,
    is_full_screen: bool,
}

impl TestWindow {
    fn launch(launch: Launch, size: [f32; 2]) -> Self {
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0);
        let harness = builder.build_eframe(|creation| App::new(&creation.egui_ctx, launch));
        let mut window = Self {
            harness,
            folder: tempfile::tempdir().unwrap(),
            clipboard: String::new(),
            was_closed: false,
            is_full_screen: false,
        };
        window.settle();
        window
    }

    fn new() -> Self {
        Self::launch(Launch::default(), [1200.0, 800.0])
    }

    /// A window on the starting biosphere that has this key.
    fn on(key: char) -> Self {
        let mut window = Self::new();
        window.type_symbol(key);
        window
    }

    /// A window on a file with this text.
    fn with(text: &str) -> Self {
        let mut window = Self::new();
        window.drop_text("start.txt", text);
        window
    }

    fn state(&self) -> &AppState {
        &self.harness.state().state
    }

    /// The tab on view.
    fn tab(&self) -> &Tab {
        self.state().tab()
    }

    fn tab_titles(&self) -> Vec<String> {
        self.state().tabs.iter().map(|tab| tab.simulation.document().title()).collect()
    }

    fn state_mut(&mut self) -> &mut AppState {
        &mut self.harness.state_mut().state
    }

    fn tab_mut(&mut self) -> &mut Tab {
        let id = self.tab().id;
        self.state_mut().tabs.get_mut(id).unwrap()
    }

    /// Applies a command to the tab on view.
    fn apply(&mut self, command: impl IntoAppCommand) {
        let command = command.for_tab(self.tab().id);
        self.harness.state_mut().apply(command);
    }

    fn biosphere(&self) -> &Biosphere {
        self.harness.state().biosphere()
    }

    fn generation(&self) -> u64 {
        self.biosphere().generation()
    }

    fn at(&self, row: i64, column: i64) -> Option<Critter> {
        self.biosphere().critter_at(Place::new(row, column))
    }

    /// The critters within their bounds, with `/` between rows.
    fn picture(&self) -> String {
        let Some(bounds) = self.biosphere().bounds() else { return String::new() };
        let symbol = |row, column| self.biosphere().symbol_at(Place::new(row, column));
        let row = |row| (bounds.left..=bounds.right).map(|column| symbol(row, column)).collect::<String>();
        (bounds.top..=bounds.bottom).map(row).collect::<Vec<_>>().join("/")
    }

    /// Runs one frame, and plays the part of the system: its clipboard, full screen, and closing the window.
    fn frame(&mut self) {
        self.harness.step();
        let output = self.harness.output();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            match command {
                ViewportCommand::RequestPaste => self.harness.event(Event::Paste(self.clipboard.clone())),
                ViewportCommand::Close => self.was_closed = true,
                ViewportCommand::Fullscreen(is_on) => self.is_full_screen = *is_on,
                _ => {}
            }
        }
    }

    fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
        self.frame();
    }

    /// The limit is there to end a hang, not to time anything.
    #[track_caller]
    fn wait_for(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "never came to pass: {what}");
            std::thread::sleep(Duration::from_millis(1));
            self.frame();
        }
    }

    /// Lets all work but a run finish.
    fn settle(&mut self) {
        for _ in 0..3 {
            self.frame();
            self.wait_for("the end of all work", |window| {
                let is_idle =
                    |tab: &Tab| tab.tasks.progress().is_none() && tab.simulation.destination().is_none();
                window.state().tasks.progress().is_none() && window.state().tabs.iter().all(is_idle)
            });
        }
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.settle();
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn type_symbol(&mut self, symbol: char) {
        self.send(Event::Text(symbol.into()));
        self.settle();
    }

    /// Clicks the topmost control whose label starts so.
    #[track_caller]
    fn click(&mut self, label: &str) {
        let is_it = |node: &egui_kittest::Node<'_>| {
            let node = node.accesskit_node();
            node.role() != Role::Label
                && node
                    .label()
                    .is_some_and(|found| found.trim_start_matches(['▶', '⏸', ' ']).starts_with(label))
        };
        let node = self.harness.query_all_by_label_contains(label).rfind(is_it).expect(label);
        assert!(!node.accesskit_node().is_disabled(), "{label} is disabled");
        self.click_at(node.rect().center());
    }

    /// Clicks the first button that has exactly this label.
    #[track_caller]
    fn click_button(&mut self, label: &str) {
        let button = self.harness.get_all_by_role_and_label(Role::Button, label).next().unwrap().rect();
        self.click_at(button.center());
    }

    #[track_caller]
    fn menu(&mut self, title: &str, item: &str) {
        self.click_button(title);
        self.click(item);
    }

    /// Replaces the text of the field with this name.
    #[track_caller]
    fn fill_in(&mut self, name: &str, text: &str) {
        let is_field = |node: &egui_kittest::Node<'_>| {
            matches!(node.accesskit_node().role(), Role::TextInput | Role::SpinButton)
        };
        self.harness.query_all_by_label(name).find(is_field).expect(name).focus();
        self.settle();
        self.press_with(CTRL, Key::A);
        self.send(Event::Text(text.into()));
        self.settle();
    }

    fn type_path(&mut self, name: &str) {
        let path = self.folder.path().join(name);
        self.fill_in("Path", path.to_str().unwrap());
        self.press(Key::Enter);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        self.wait_for(text, |window| window.shows(text));
    }

    /// The shapes of the last frame.
    fn shapes(&self) -> impl Iterator<Item = &egui::Shape> {
        self.harness.output().shapes.iter().map(|clipped| &clipped.shape)
    }

    /// The texts that were painted with their middle in `rect`.
    fn texts_in(&self, rect: egui::Rect) -> Vec<String> {
        let text = |shape: &egui::Shape| match shape {
            egui::Shape::Text(text) if rect.contains(text.visual_bounding_rect().center()) => {
                Some(text.galley.text().to_owned())
            }
            _ => None,
        };
        self.shapes().filter_map(text).collect()
    }

    fn projection(&self) -> Projection {
        self.harness.state().layout.canvas().project(self.tab().camera).unwrap()
    }

    fn square(&self, (row, column): (i64, i64)) -> Pos2 {
        self.projection().rect_of_square(Place::new(row, column)).center()
    }

    fn hover(&mut self, square: (i64, i64)) {
        self.send(Event::PointerMoved(self.square(square)));
        self.settle();
    }

    fn drag_on_screen(&mut self, button: PointerButton, modifiers: Modifiers, path: &[Pos2]) {
        self.send(Event::PointerMoved(path[0]));
        self.send(Event::PointerButton { pos: path[0], button, pressed: true, modifiers });
        path[1..].iter().for_each(|&position| self.send(Event::PointerMoved(position)));
        self.send(Event::PointerButton { pos: path[path.len() - 1], button, pressed: false, modifiers });
        self.settle();
    }

    fn click_at(&mut self, position: Pos2) {
        self.drag_on_screen(PointerButton::Primary, Modifiers::NONE, &[position]);
    }

    /// Drags through the squares. A single square makes it a click.
    fn drag(&mut self, squares: &[(i64, i64)]) {
        let path: Vec<_> = squares.iter().map(|&square| self.square(square)).collect();
        self.drag_on_screen(PointerButton::Primary, Modifiers::NONE, &path);
    }

    fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.into()));
        self.settle();
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn drop_text(&mut self, name: &str, text: &str) {
        let file = TestFile(self.write(name, text));
        self.harness.input_mut().dropped_files.push(Arc::new(file));
        self.settle();
    }
}

/// Starts a task that ends in `outcome` once the returned sender is dropped, canceled or not.
fn start_slow<C: Send + 'static>(tasks: &mut Tasks<C>, kind: TaskKind, outcome: C) -> mpsc::Sender<()> {
    let (release, released) = mpsc::channel();
    tasks.start(kind, move |_| {
        let _ = released.recv();
        Ok(outcome)
    });
    release
}

#[derive(Debug)]
struct TestFile(PathBuf);

impl egui::DroppedFile for TestFile {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
