//! Folders of pattern files beside the library.

use std::fs;

use super::recovery::window_in;
use super::*;

/// Adds a folder with three patterns, a bad file and some that are no patterns.
fn add_folder(window: &mut TestWindow) {
    fs::create_dir_all(window.folder.path().join("mine/Ships")).unwrap();
    for (name, text) in [
        ("Block.RLE", "2o$2o!"),
        ("a-blinker.cells", "OOO"),
        ("broken.rle", "x = 3, y = 3\nbo$2?o!"),
        ("Ships/glider.rle", GLIDER),
        ("photo.png", ""),
        (".hidden.rle", "o!"),
    ] {
        window.write(&format!("mine/{name}"), text);
    }
    window.click("Add folder");
    window.type_path("mine");
    window.expect("4 files");
}

#[test]
fn up_and_down_go_through_a_folder_and_past_a_bad_file_which_is_marked() {
    let mut window = TestWindow::new();
    add_folder(&mut window);
    window.expect("broken.rle, cannot be opened");
    window.expect("glider.rle, 5 critters, B3/S23");
    for picture in ["***", "**/**", "**/**"] {
        window.press(Key::ArrowDown);
        assert_eq!(window.picture(), picture);
    }
    assert!(window.shows("Could not read") && window.shows("line 2"));
    window.press(Key::ArrowDown);
    assert!(window.state().window_title() == "glider.rle - Biosphere" && !window.shows("Could not read"));
    window.press(Key::Enter);
    assert_eq!(window.generation(), 1, "the board keeps its other keys");
    (0..2).for_each(|_| window.press(Key::ArrowUp));
    assert!(window.tab_titles() == ["Block.RLE"] && window.state().settings.recent_files.is_empty());
}

#[test]
fn a_search_has_the_names_of_files_and_folders_and_a_click_opens_one() {
    let mut window = TestWindow::new();
    add_folder(&mut window);
    window.press_with(CTRL, Key::F);
    window.send(Event::Text("SHIP gli".into()));
    window.expect("1 of 4 files");
    assert!(!window.shows("Block.RLE"));
    window.click("glider.rle");
    assert_eq!(window.picture(), ".*./..*/***");
}

#[test]
fn a_folder_is_kept_for_next_time_until_it_is_removed_and_may_be_gone_by_then() {
    let storage = tempfile::tempdir().unwrap();
    add_folder(&mut window_in(storage.path(), None));
    let mut window = window_in(storage.path(), None);
    window.click("mine");
    window.expect("cannot be read");
    window.click("Remove");
    assert!(window.state().settings.folders.is_empty() && window.shows("Stamp Glider"));
}

#[test]
fn gollys_patterns_are_offered_and_of_thousands_of_files_only_those_on_view_are_shown() {
    let mut window = TestWindow::new();
    (0..2000).for_each(|number| drop(window.write(&format!("{number:04}.rle"), GLIDER)));
    assert!(!window.shows("Golly"));
    window.state_mut().golly_folder = Some(window.folder.path().to_owned());
    window.press_with(CTRL | Modifiers::SHIFT, Key::L);
    window.expect("2,000 files");
    (0..30).for_each(|_| window.press(Key::ArrowDown));
    window.expect("0029.rle, 5 critters");
    assert!(window.shows("Golly") && window.harness.query_all_by_role(Role::ListItem).count() < 20);
    assert!(window.state().settings.folders.is_empty() && !window.shows("Remove"));
    window.press_with(CTRL | Modifiers::SHIFT, Key::L);
    assert!(window.shows("Stamp Glider"));
}

#[test]
fn up_and_down_go_through_the_library_too() {
    let mut window = TestWindow::on('7');
    window.press_with(CTRL, Key::F);
    window.press(Key::ArrowDown);
    assert_eq!(window.tab_titles(), ["Fertile bloom"]);

    window.fill_in("Search patterns", "glider");
    window.press(Key::ArrowDown);
    assert_eq!(window.tab_titles(), ["Glider"], "the best match of a name is first");
    window.press(Key::ArrowDown);
    let second = window.tab_titles();
    window.press(Key::Enter);
    assert!(window.tab_titles() == second && second != ["Glider"]);
}
