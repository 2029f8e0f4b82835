//! With two tabs in one window, a command reaches only the tab that it names.

use std::fs;

use super::recovery::window_in;
use super::*;
use crate::app::action::Action;
use crate::app::camera::Camera;
use crate::app::command::{EditCommand, OpenCommand, TabCommand, WriteCommand};
use crate::app::save_request::SaveRequest;
use crate::app::store;
use crate::app::tab_id::TabId;
use crate::app::text_source::TextSource;
use crate::files::{Format, Reading, library};
use crate::life::{DEFAULT_MEMORY, Progress, Region};
use crate::simulation::{DocumentId, DocumentState};

/// What a command could change in a tab.
#[derive(Debug, PartialEq)]
struct TabContents {
    document: DocumentId,
    board: Biosphere,
    camera: Camera,
    selection: Option<Region>,
    undo_and_redo: [Option<&'static str>; 2],
    recovery_file: Vec<u8>,
}

struct TwoTabs {
    window: TestWindow,
    /// The tab on view, which starts with a glider and a step to undo.
    front: TabId,
    /// The other tab, which starts with "Fertile bloom".
    back: TabId,
    _storage: tempfile::TempDir,
}

impl TwoTabs {
    fn new() -> Self {
        let storage = tempfile::tempdir().unwrap();
        let mut window = window_in(storage.path(), None);
        window.type_symbol('7');
        let bloom = DocumentState::opened(library::starters()[7].pattern.clone(), None);
        let tab = Tab::new(bloom, window.state().tasks.waker());
        let (front, back) = (window.tab().id, tab.id);
        window.state_mut().tabs.add(tab);
        window.settle();
        Self { window, front, back, _storage: storage }
    }

    fn tab(&self, id: TabId) -> &Tab {
        self.window.state().tabs.get(id).unwrap()
    }

    /// Applies a command, and lets the work of every tab finish.
    fn apply(&mut self, id: TabId, command: impl IntoAppCommand) {
        self.window.harness.state_mut().apply(command.for_tab(id));
        self.window.settle();
    }

    /// Writes all recovery files, and returns the path of the tab's.
    fn recovery_file(&self, id: TabId) -> PathBuf {
        let store = self.window.harness.state().store.as_ref().unwrap();
        store.write_queue().write_now().unwrap();
        store.recovery_path(self.tab(id).simulation.document().id)
    }

    fn recovered_board(&self, id: TabId) -> Biosphere {
        let board = store::read_recovery_file(&self.recovery_file(id), DEFAULT_MEMORY, &Progress::default());
        board.unwrap().state.current
    }

    fn contents(&self, id: TabId) -> TabContents {
        let Tab { simulation, camera, editor, .. } = self.tab(id);
        TabContents {
            document: simulation.document().id,
            board: simulation.current().clone(),
            camera: *camera,
            selection: editor.selection,
            undo_and_redo: [simulation.undo_label(), simulation.redo_label()],
            recovery_file: fs::read(self.recovery_file(id)).unwrap(),
        }
    }

    fn load(&self, text: &str) -> OpenCommand {
        OpenCommand::Load(TextSource::File(self.window.write("loaded.rle", text)), Reading::default())
    }
}

fn delete_all() -> EditCommand {
    EditCommand::Delete("Delete", Region::between(Place::new(0, 0), Place::new(9, 9)))
}

#[test]
fn an_edit_an_undo_and_a_step_reach_only_their_tab_and_its_recovery_file() {
    let mut tabs = TwoTabs::new();
    for (named, other) in [(tabs.back, tabs.front), (tabs.front, tabs.back)] {
        let (start, untouched) = (tabs.tab(named).biosphere().clone(), tabs.contents(other));

        tabs.apply(named, delete_all());
        assert!(tabs.tab(named).biosphere().is_empty() && tabs.recovered_board(named).is_empty());
        assert_eq!(tabs.contents(other), untouched);

        tabs.apply(named, Action::Undo);
        assert_eq!((tabs.tab(named).biosphere(), &tabs.recovered_board(named)), (&start, &start));
        assert_eq!(tabs.contents(other), untouched);

        tabs.apply(named, Action::Step);
        let stepped = start.advanced(1).unwrap();
        assert_eq!((tabs.tab(named).biosphere(), &tabs.recovered_board(named)), (&stepped, &stepped));
        assert_eq!(tabs.contents(other), untouched);
    }
}

#[test]
fn a_background_result_goes_to_the_tab_that_asked_even_if_another_is_on_view_by_then() {
    let mut tabs = TwoTabs::new();
    let untouched = tabs.contents(tabs.back);
    let load = tabs.load("3o!");
    tabs.window.apply(load);
    assert!(tabs.tab(tabs.front).tasks.is_busy_with(TaskKind::Opening));
    tabs.window.state_mut().tabs.select(tabs.back);
    tabs.window.settle();
    assert_eq!(tabs.contents(tabs.back), untouched);
    assert_eq!(tabs.window.state().window_title(), "Fertile bloom - Biosphere");

    tabs.window.state_mut().tabs.select(tabs.front);
    assert_eq!(tabs.window.picture(), "***");
}

#[test]
fn a_recovery_file_is_restored_into_the_tab_that_is_named() {
    let mut tabs = TwoTabs::new();
    let untouched = tabs.contents(tabs.front);
    tabs.apply(tabs.back, delete_all());
    let file = tabs.recovery_file(tabs.back);
    tabs.apply(tabs.back, Action::Clear);
    let unsaved: Vec<_> = tabs.window.state().unsaved_boards.iter().map(|board| &board.path).collect();
    assert!(unsaved == [&file] && !tabs.tab(tabs.back).simulation.state().is_unsaved());

    tabs.apply(tabs.back, TabCommand::Restore(file));
    assert!(
        tabs.tab(tabs.back).simulation.state().is_unsaved() && tabs.window.state().unsaved_boards.is_empty()
    );
    assert_eq!(tabs.contents(tabs.front), untouched);
}

#[test]
fn a_dialog_acts_on_the_tab_that_it_was_opened_for_and_closes_with_it() {
    let mut tabs = TwoTabs::new();
    let untouched = tabs.contents(tabs.front);
    tabs.apply(tabs.back, Action::GoTo);
    tabs.window.fill_in("Generation", "3");
    tabs.window.press(Key::Enter);
    assert_eq!(tabs.tab(tabs.back).biosphere().generation(), 3);
    assert_eq!(tabs.contents(tabs.front), untouched);

    tabs.apply(tabs.back, Action::RandomFill);
    assert!(tabs.window.shows("Density"));
    tabs.window.state_mut().tabs.remove(tabs.back);
    tabs.window.settle();
    assert!(!tabs.window.shows("Density"));
}

#[test]
fn commands_for_a_tab_that_is_gone_change_nothing_but_its_save_is_still_written() {
    let mut tabs = TwoTabs::new();
    let (gone, untouched) = (tabs.back, tabs.contents(tabs.front));
    let save = SaveRequest::of(&tabs.tab(gone).simulation, Format::Rle);
    tabs.window.state_mut().tabs.remove(gone);

    tabs.apply(gone, delete_all());
    tabs.apply(gone, Action::Undo);
    tabs.apply(gone, Action::Step);
    tabs.apply(gone, tabs.load("3o!"));
    tabs.apply(gone, WriteCommand::Save(tabs.window.folder.path().join("bloom.rle"), save));
    assert_eq!(tabs.contents(tabs.front), untouched);
    assert!(tabs.window.read("bloom.rle").contains("Fertile bloom"));
}
