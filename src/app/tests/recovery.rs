//! What one window leaves for the next.

use std::fs;

use super::*;
use crate::app::age_theme::AgeTheme;
use crate::app::camera::Camera;
use crate::app::settings::{FillChoices, ScrollChoice};
use crate::life::{Edges, World};
use crate::simulation::Speed;

pub(super) fn window_in(storage: &Path, file: Option<PathBuf>) -> TestWindow {
    TestWindow::launch(
        Launch { file, storage: Some(storage.to_owned()), native_dialogs: false },
        [1200.0, 800.0],
    )
}

/// A window with one critter drawn on an empty board.
pub(super) fn doodle(storage: &Path, square: (i64, i64)) -> TestWindow {
    let mut window = window_in(storage, None);
    window.type_symbol('1');
    window.drag(&[square]);
    window
}

fn files_ending(storage: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(storage.join("boards")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.to_str().unwrap().ends_with(ending)).collect()
}

#[test]
fn the_next_launch_has_the_board_its_start_the_view_and_the_settings() {
    let storage = tempfile::tempdir().unwrap();
    let mut first = window_in(storage.path(), None);
    first.type_symbol('8');
    first.drag(&[(5, 5)]);
    let start = first.biosphere().clone();
    [Key::Enter, Key::Enter, Key::D, Key::ArrowUp].into_iter().for_each(|key| first.press(key));
    first.type_symbol('+');
    let (board, camera, settings) =
        (first.biosphere().clone(), first.tab().camera, first.state().settings.clone());
    drop(first);

    let mut second = window_in(storage.path(), None);
    assert_eq!(
        (second.biosphere(), second.tab().camera, &second.state().settings),
        (&board, camera, &settings)
    );
    assert_eq!(second.state().window_title(), "Fertile bloom (unsaved) - Biosphere");
    assert!(second.state().unsaved_boards.is_empty() && second.tab().simulation.undo_label().is_none());
    second.press(Key::Backspace);
    assert_eq!(*second.biosphere(), start.advanced(1).unwrap());
    second.click("Reset");
    assert_eq!(*second.biosphere(), start);
    drop(second);
    assert_eq!(files_ending(storage.path(), ".board").len(), 1);
}

#[test]
fn unsaved_work_keeps_its_twisted_board_and_a_rule_whose_file_is_gone() {
    let (storage, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let table = "@RULE Grow\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0102\n";
    fs::write(folder.path().join("Grow.rule"), table).unwrap();
    let path = folder.path().join("seed.rle");
    fs::write(&path, "x = 10, y = 10, rule = Grow:K10*+1,10\n5.A!").unwrap();
    let mut first = window_in(storage.path(), Some(path));
    first.drag(&[(5, 5)]);
    first.press(Key::Enter);
    let board = first.biosphere().clone();
    assert_eq!((board.population().total(), board.world().edges()), (6, Edges::Klein));
    drop((first, folder));
    assert_eq!(*window_in(storage.path(), None).biosphere(), board);
}

#[test]
fn launching_with_a_file_puts_it_in_a_tab_beside_unsaved_work() {
    let storage = tempfile::tempdir().unwrap();
    drop(doodle(storage.path(), (3, 4)));
    let file = storage.path().join("glider.rle");
    fs::write(&file, GLIDER).unwrap();
    drop(window_in(storage.path(), Some(file.clone())));

    let mut window = window_in(storage.path(), Some(file));
    assert_eq!(window.tab_titles(), ["Untitled", "glider.rle"]);
    assert_eq!(window.picture(), ".*./..*/***");
    window.click("Tab Untitled (unsaved)");
    assert_eq!((window.picture().as_str(), window.at(3, 4)), ("*", Some(Critter::Regular)));
}

#[test]
fn unsaved_work_whose_tab_was_closed_can_be_restored_or_discarded() {
    let storage = tempfile::tempdir().unwrap();
    let mut first = doodle(storage.path(), (3, 4));
    first.type_symbol('7');
    first.click("Close Untitled");
    assert!(first.shows("kept under File, Unsaved work"));
    drop(first);

    let mut second = window_in(storage.path(), None);
    assert_eq!(second.picture(), ".*./..*/***");
    second.menu("File", "Unsaved work");
    second.click("Restore");
    assert!(second.at(3, 4).is_some() && second.picture() == "*");
    second.type_symbol('7');
    second.click("Close Untitled");
    drop(second);

    let mut third = window_in(storage.path(), None);
    third.menu("File", "Unsaved work");
    third.click("Discard");
    drop(third);
    assert!(window_in(storage.path(), None).state().unsaved_boards.is_empty());
}

#[test]
fn two_open_windows_keep_their_own_work() {
    let storage = tempfile::tempdir().unwrap();
    let mut first = doodle(storage.path(), (1, 1));
    first.wait_for("a recovery file", |_| !files_ending(storage.path(), ".board").is_empty());
    let second = doodle(storage.path(), (2, 2));
    assert!(second.state().unsaved_boards.is_empty());
    drop((first, second));

    let third = window_in(storage.path(), None);
    let critters = third.state().tabs.iter().flat_map(|tab| tab.biosphere().critters());
    let both: Vec<_> = critters.map(|(place, _)| place.row).collect();
    assert!(both == [1, 2] || both == [2, 1], "{both:?}");
}

#[test]
fn damaged_files_are_set_aside_with_a_notice() {
    for kept_bytes in [|_| 10, |length| length - 3] as [fn(usize) -> usize; 2] {
        let storage = tempfile::tempdir().unwrap();
        drop(doodle(storage.path(), (3, 4)));
        let file = files_ending(storage.path(), ".board").remove(0);
        let whole = fs::read(&file).unwrap();
        let cut = &whole[..kept_bytes(whole.len())];
        fs::write(&file, cut).unwrap();
        fs::write(storage.path().join("settings.json"), "{\"vers").unwrap();

        let window = window_in(storage.path(), None);
        assert_eq!(window.harness.query_all_by_label_contains("set aside").count(), 2);
        assert_eq!(fs::read(&files_ending(storage.path(), ".damaged")[0]).unwrap(), cut);
    }
}

#[test]
fn files_from_a_later_release_are_left_alone() {
    let storage = tempfile::tempdir().unwrap();
    let (settings, later) = (storage.path().join("settings.json"), "{\"version\":99,\"theme\":[]}");
    fs::write(&settings, later).unwrap();
    let mut window = window_in(storage.path(), None);
    assert!(window.shows("a later release"));
    window.press(Key::D);
    drop(window);
    assert_eq!(fs::read_to_string(settings).unwrap(), later);
}

/// The samples stand for what users have on disk. They must never be edited, only added to.
#[test]
fn version_1_files_open_whole() {
    let storage = tempfile::tempdir().unwrap();
    fs::create_dir(storage.path().join("boards")).unwrap();
    fs::write(storage.path().join("settings.json"), include_bytes!("../../../tests/stored/v1/settings.json"))
        .unwrap();
    fs::write(
        storage.path().join("boards/0-0.board"),
        include_bytes!("../../../tests/stored/v1/sample.board"),
    )
    .unwrap();

    let mut window = window_in(storage.path(), None);
    let (settings, document) = (&window.state().settings, window.tab().simulation.document());
    assert!(settings.mode.is_debug() && settings.swap_enter_and_space && settings.trails && !settings.hint);
    assert_eq!(
        (settings.theme, settings.speed, settings.memory_mib),
        (crate::app::settings::ThemeChoice::Dark, Speed::at_rate(20), 512)
    );
    assert_eq!(settings.recent_files, [Path::new("patterns/sample.rle")]);
    assert_eq!(
        (document.notes.name.as_deref(), document.format()),
        (Some("Sample"), Some(crate::files::Format::Rle))
    );
    assert_eq!(window.state().window_title(), "sample.rle (unsaved) - Biosphere");
    assert!(matches!(window.tab().camera, Camera::Free { center: Place { row: 3, column: 5 }, .. }));
    assert_eq!(window.biosphere().world(), World::board(11, 7, Edges::Dead).unwrap());
    assert_eq!((window.generation(), window.picture().as_str()), (3, "!*.../**.../...../....*/....*/....*"));
    window.press(Key::Backspace);
    assert_eq!(window.picture(), "!*..../**..../....../....../...***");
    window.click("Reset");
    assert_eq!((window.generation(), window.picture().as_str()), (0, "!*/**"));
}

#[test]
fn version_1_tabs_open_in_their_order_with_the_optional_settings() {
    let storage = tempfile::tempdir().unwrap();
    let (samples, boards) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1/tabs"), storage.path().join("boards"));
    fs::create_dir(&boards).unwrap();
    for sample in fs::read_dir(samples).unwrap().flatten() {
        let is_settings = sample.file_name() == "settings.json";
        fs::copy(sample.path(), if is_settings { storage.path() } else { &boards }.join(sample.file_name()))
            .unwrap();
    }
    let window = window_in(storage.path(), None);
    let settings = &window.state().settings;
    assert_eq!(
        (settings.age_theme, settings.scroll, settings.text_size),
        (AgeTheme::Forest, ScrollChoice::Pan, 110)
    );
    assert!(!settings.animate && settings.timeline_open && settings.folders == [Path::new("patterns")]);
    assert_eq!(
        settings.fill,
        FillChoices {
            density: Some(20),
            fertile: Some(5),
            size: Some([64, 32]),
            seed: Some(7),
            symmetry: Default::default()
        }
    );
    assert_eq!(window.tab_titles(), ["Untitled", "Glider to block", "Fertile bloom"]);
    assert_eq!(
        (window.state().window_title().as_str(), window.generation()),
        ("Glider to block - Biosphere", 2)
    );
}

#[test]
fn an_edit_that_the_user_went_back_from_is_kept() {
    let storage = tempfile::tempdir().unwrap();
    let mut first = window_in(storage.path(), None);
    first.type_symbol('7');
    first.go_to("5");
    first.drag(&[(9, 0)]);
    let edited = first.biosphere().clone();
    first.click("Reset");
    drop(first);

    let mut second = window_in(storage.path(), None);
    assert_eq!(second.generation(), 0);
    second.go_to("5");
    assert_eq!(*second.biosphere(), edited);
}

#[test]
fn a_launch_whose_file_fails_does_not_displace_the_last_board() {
    let storage = tempfile::tempdir().unwrap();
    let mut first = window_in(storage.path(), None);
    first.type_symbol('7');
    first.go_to("12");
    drop(first);
    assert!(window_in(storage.path(), Some("typo.rle".into())).shows("typo.rle"));
    assert_eq!(window_in(storage.path(), None).generation(), 12);
}

#[test]
fn a_cleared_drawing_is_on_offer_at_once_until_undo_brings_it_back() {
    let storage = tempfile::tempdir().unwrap();
    let mut window = doodle(storage.path(), (3, 4));
    window.press_with(CTRL, Key::N);
    assert_eq!(window.state().unsaved_boards.len(), 1);
    window.press_with(CTRL, Key::Z);
    assert!(window.state().unsaved_boards.is_empty() && window.picture() == "*");
}

#[test]
#[cfg(unix)]
fn a_store_that_cannot_be_written_warns_and_tries_again_at_the_end() {
    let storage = tempfile::tempdir().unwrap();
    let mut window = window_in(storage.path(), None);
    let (boards, away) = (storage.path().join("boards"), storage.path().join("away"));
    fs::rename(&boards, &away).unwrap();
    window.type_symbol('1');
    window.drag(&[(3, 4)]);
    window.expect("cannot be kept for next time");
    fs::rename(&away, &boards).unwrap();
    drop(window);
    assert_eq!(window_in(storage.path(), None).picture(), "*");
}
