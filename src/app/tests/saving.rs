//! A save or an export writes what it was asked for, says what it did, and comes before a quit.

use std::fs;

use super::recovery::doodle;
use super::*;
use crate::app::command::{AppCommand, ViewCommand, WindowCommand, WriteCommand};

const BLOCK: &str = "x = 2, y = 2\n2o$2o!";

#[test]
fn a_save_writes_the_board_that_was_on_view_when_it_was_asked_for() {
    let storage = tempfile::tempdir().unwrap();
    let mut window = doodle(storage.path(), (3, 4));
    window.menu("File", "Save as");
    window.drop_text("block.rle", BLOCK);
    window.type_path("dot.rle");
    assert!(window.read("dot.rle").contains("3$4bo!"), "{}", window.read("dot.rle"));
    assert_eq!(window.state().window_title(), "block.rle - Biosphere");
    assert!(window.state().unsaved_boards.is_empty());
    window.press_with(CTRL, Key::PageUp);
    assert_eq!(window.state().window_title(), "dot.rle - Biosphere");
}

#[test]
fn files_dropped_under_the_question_neither_replace_it_nor_get_saved() {
    let mut window = TestWindow::with(GLIDER);
    window.write("start.txt", "changed elsewhere");
    window.press_with(CTRL, Key::S);
    window.drop_text("block.rle", BLOCK);
    window.drop_text("list.txt", "1 1\n1 2\n1 3\n");
    window.click("Save anyway");
    assert!(window.read("start.txt").contains("bo$2bo$3o!"));
    assert!(window.picture() == "**/**" && window.shows("How should this list be read?"));
}

#[test]
fn an_export_keeps_its_board_and_a_dialog_about_the_board_goes_with_it() {
    let mut window = TestWindow::with(GLIDER);
    window.press_with(CTRL, Key::E);
    window.drop_text("block.rle", BLOCK);
    window.click("Populations");
    window.click("Choose a file");
    window.type_path("run.csv");
    assert!(window.read("run.csv").contains("\n0,5,"));

    window.menu("Edit", "Random fill");
    window.drop_text("glider.rle", GLIDER);
    assert!(!window.shows("Density") && window.picture() == ".*./..*/***");
}

#[test]
fn escape_too_late_to_stop_a_save_does_not_call_it_canceled() {
    let mut window = TestWindow::new();
    let release = start_slow(
        &mut window.state_mut().tasks,
        TaskKind::Saving,
        AppCommand::Window(WindowCommand::Say("Saved after all.".into())),
    );
    window.send(Event::Key {
        key: Key::Escape,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    window.frame();
    assert!(!window.shows("Canceled"));
    drop(release);
    window.expect("Saved after all.");
}

#[test]
fn escape_stops_an_export_and_leaves_no_file() {
    let mut window = TestWindow::with("x = 3, y = 3, rule = B1/S1\nb2o$2o$bo!");
    window.press_with(CTRL, Key::E);
    window.click("Populations");
    window.fill_in("Steps", "1000000");
    window.click("Choose a file");
    window.fill_in("Path", window.folder.path().join("run.csv").to_str().unwrap());
    window.harness.key_press(Key::Enter);
    window.wait_for("the export", |window| window.state().tasks.is_busy_with(TaskKind::Exporting));
    window.frame();
    window.press(Key::Escape);
    assert!(window.shows("No file was written"));
    assert_eq!(fs::read_dir(window.folder.path()).unwrap().count(), 1);
}

#[test]
fn a_paste_leaves_a_slow_open_alone_and_another_open_says_that_it_ends_it() {
    let mut window = TestWindow::new();
    let _release = start_slow(&mut window.tab_mut().tasks, TaskKind::Opening, ViewCommand::Fit.into());
    window.send(Event::Paste(GLIDER.into()));
    window.wait_for("the paste", |window| window.tab().editor.pending_stamp.is_some());
    assert!(window.tab().tasks.is_busy_with(TaskKind::Opening));
    window.type_symbol('3');
    assert!(window.shows("still opening was canceled"));
}

#[test]
fn an_empty_plane_saved_as_a_grid_opens_again() {
    let mut window = TestWindow::new();
    window.menu("File", "New open plane");
    window.menu("File", "Save as");
    window.type_path("nothing.txt");
    window.click("Save anyway");
    let text = window.read("nothing.txt");
    window.drop_text("again.txt", &text);
    assert!(window.state().window_title().starts_with("again.txt") && window.biosphere().is_empty());
}

#[test]
fn quitting_asks_nothing_once_the_store_has_the_work() {
    let storage = tempfile::tempdir().unwrap();
    let mut window = doodle(storage.path(), (3, 4));
    window.press(Key::Q);
    assert!(window.was_closed);
    let boards = fs::read_dir(storage.path().join("boards")).unwrap();
    assert!(boards.flatten().any(|file| fs::read_to_string(file.path()).unwrap().contains("1 critter at")));
}

#[test]
#[cfg(unix)]
fn quitting_asks_when_unsaved_work_cannot_be_kept() {
    let storage = tempfile::tempdir().unwrap();
    let failing = || {
        let window = super::recovery::window_in(storage.path(), None);
        fs::remove_dir_all(storage.path().join("boards")).unwrap();
        window
    };
    let mut unedited = failing();
    unedited.press(Key::Q);
    assert!(unedited.was_closed);
    drop(unedited);

    for answer in ["Quit anyway", "Save and quit"] {
        let mut window = failing();
        window.type_symbol('1');
        window.drag(&[(3, 4)]);
        window.press(Key::Q);
        assert!(!window.was_closed && window.shows("loses the unsaved edits to Untitled"));
        window.click("Cancel");

        let viewport = window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.events.push(egui::ViewportEvent::Close);
        window.settle();
        assert!(!window.was_closed);
        window.click(answer);
        if answer != "Quit anyway" {
            window.type_path("dot.rle");
            assert!(window.read("dot.rle").contains("3$4bo!"));
        }
        assert!(window.was_closed, "{answer}");
    }
}

#[test]
fn quitting_waits_for_a_save_and_stays_if_that_fails() {
    let mut window = TestWindow::new();
    let save = crate::app::save_request::SaveRequest::of(&window.tab().simulation, crate::files::Format::Rle);
    let failed = WriteCommand::Saved(save, Err("the disk is full".into())).for_tab(window.tab().id);
    let release = start_slow(&mut window.state_mut().tasks, TaskKind::Saving, failed);
    window.harness.key_press(Key::Q);
    (0..3).for_each(|_| window.frame());
    drop(release);
    window.settle();
    assert!(!window.was_closed && window.shows("Not saved: the disk is full"));
}
