//! Tabs as a user meets them.

use std::fs;

use super::recovery::{doodle, window_in};
use super::*;
use crate::app::command::EditCommand;
use crate::engine::Soup;
use crate::life::{MEBIBYTE, Region, Symmetry};

#[test]
fn a_pattern_takes_the_place_of_an_unedited_one_and_gets_a_new_tab_beside_an_edited_one() {
    let mut window = TestWindow::on('7');
    window.press(Key::Enter);
    window.type_symbol('1');
    assert!(window.tab_titles() == ["Empty"] && !window.shows("Tab Empty"));
    window.drag(&[(3, 4)]);
    window.type_symbol('7');
    assert_eq!(window.tab_titles(), ["Untitled", "Glider to block"]);
    window.click("Tab Untitled (unsaved)");
    assert_eq!(window.picture(), "*");
}

#[test]
fn each_tab_has_its_own_timeline_and_undo() {
    let mut window = TestWindow::on('7');
    (0..3).for_each(|_| window.press(Key::Enter));
    window.press_with(CTRL | Modifiers::SHIFT, Key::T);
    window.drag(&[(3, 4)]);
    (0..3).for_each(|_| window.press_with(CTRL, Key::Z));
    assert!(window.biosphere().is_empty() && window.tab().simulation.timeline().last_generation() == 0);
    window.press_with(Modifiers::CTRL, Key::Tab);
    assert_eq!((window.generation(), window.tab().simulation.timeline().last_generation()), (3, 3));
    window.press_with(CTRL, Key::W);
    assert_eq!(window.tab_titles(), ["Untitled"]);
}

#[test]
fn without_a_store_closing_an_edited_tab_asks_first() {
    let mut window = TestWindow::on('1');
    window.drag(&[(3, 4)]);
    window.type_symbol('7');
    window.click("Close Untitled");
    window.click("Cancel");
    assert_eq!(window.tab_titles().len(), 2);
    window.click("Close Untitled");
    window.click("Close anyway");
    assert_eq!(window.tab_titles(), ["Glider to block"]);
}

#[test]
fn all_tabs_come_back_in_order_after_a_quit_or_a_kill() {
    let (storage, after_kill) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut window = doodle(storage.path(), (3, 4));
    window.type_symbol('7');
    window.go_to("2");
    window.menu("File", "New tab");
    window.type_symbol('8');
    window.press_with(CTRL, Key::PageUp);

    // A kill leaves the files as they are while the window is open.
    window.harness.state().store.as_ref().unwrap().write_queue().write_now().unwrap();
    fs::create_dir(after_kill.path().join("boards")).unwrap();
    for file in fs::read_dir(storage.path().join("boards")).unwrap().flatten() {
        fs::write(
            after_kill.path().join("boards").join(file.file_name()),
            fs::read(file.path()).unwrap_or_default(),
        )
        .unwrap();
    }
    drop(window);

    for folder in [&storage, &after_kill, &storage] {
        let window = window_in(folder.path(), None);
        assert_eq!(window.tab_titles(), ["Untitled", "Glider to block", "Fertile bloom"]);
        assert_eq!(
            (window.state().window_title().as_str(), window.generation()),
            ("Glider to block - Biosphere", 2)
        );
    }
}

#[test]
fn a_hidden_tab_waits_and_its_memory_comes_out_of_the_budget() {
    let mut window = TestWindow::new();
    let whole = window.state().memory().0;
    window.menu("File", "New open plane");
    let soup = Soup { alive_percent: 35, state_two_percent: 0, seed: 1, symmetry: Symmetry::None };
    window.apply(EditCommand::Fill(Region::between(Place::new(0, 0), Place::new(2999, 2999)), soup));
    window.settle();
    window.press(Key::Space);
    window.press_with(CTRL | Modifiers::SHIFT, Key::T);
    assert!(window.state().memory().0 < whole - MEBIBYTE);
    let waiting_at = window.state().tabs.iter().next().unwrap().biosphere().generation();
    window.press_with(CTRL, Key::W);
    assert_eq!(window.state().memory().0, whole);
    window.wait_for("the run going on", |window| window.generation() > waiting_at);
}

#[test]
fn only_real_edits_count_as_unsaved() {
    let mut window = TestWindow::new();
    window.clipboard = GLIDER.into();
    window.menu("File", "Open clipboard");
    window.wait_for("the pattern", |window| window.picture() == ".*./..*/***");
    let is_unsaved = |window: &TestWindow| window.state().window_title().contains("unsaved");
    assert!(!is_unsaved(&window));
    window.drag(&[(0, 0)]);
    assert!(is_unsaved(&window));
    window.drag(&[(0, 0)]);
    assert!(!is_unsaved(&window));
}

#[test]
fn notices_leave_with_their_pattern() {
    let mut window = TestWindow::with("x = 3, y = 1, rule = B3/S23\n3o");
    assert!(window.shows("may be cut off"));
    window.menu("File", "New tab");
    assert!(!window.shows("may be cut off"));
    window.menu("Window", "Next tab");
    assert!(window.shows("may be cut off"));
    window.type_symbol('7');
    assert!(!window.shows("may be cut off"));
}
