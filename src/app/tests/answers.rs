//! What a pattern becomes, its census, and the soup search.

use super::*;

const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!";

#[test]
fn the_fate_in_the_status_bar_opens_the_panel_that_says_more() {
    let mut window = TestWindow::with(R_PENTOMINO);
    window.expect("settles at generation 1,103 with 116 critters");
    window.click_at(window.harness.get_by_label_contains("settles at generation").rect().center());
    window.expect("Beehive");
    window.click("Go to generation 1,103");
    assert_eq!(window.biosphere().population().total(), 116);
}

#[test]
fn an_oscillator_is_measured_and_its_apgcode_copied() {
    let mut window = TestWindow::with("x = 10, y = 1\n10o!");
    window.press(Key::B);
    for text in ["16x9", "12 to 40", "22.4", "PERIOD OF EACH SQUARE"] {
        window.expect(text);
    }
    window.click("Copy apgcode");
    assert_eq!(window.clipboard, "xp15_4r4z4r4");
}

#[test]
fn copy_as_apgcode_says_why_a_pattern_has_none() {
    let mut window = TestWindow::with(GLIDER);
    window.menu("Edit", "Copy as apgcode");
    assert_eq!(window.clipboard, "xq4_153");
    window.drop_text("r.rle", R_PENTOMINO);
    window.menu("Edit", "Copy as apgcode");
    window.expect("Only a still life, an oscillator or a spaceship has an apgcode");
    assert_eq!(window.clipboard, "xq4_153");
}

#[test]
fn the_census_goes_back_to_when_an_object_formed() {
    let mut window = TestWindow::on('7');
    window.go_to("60");
    window.press(Key::C);
    window.expect("Block 1");
    window.click("Block");
    window.click("Go back to when it formed");
    window.expect("It formed at generation 21.");
    assert_eq!(window.generation(), 21);
}

#[test]
fn a_search_is_stopped_and_resumed_and_a_click_opens_a_soup() {
    let mut window = TestWindow::new();
    window.menu("Build", "Soup search");
    window.fill_in("Seed", "test");
    window.click("Start the search");
    window.expect(", soup ");
    window.click("Stop");
    let count = |window: &TestWindow| {
        let node = window.harness.get_by_label_contains("objects each").accesskit_node();
        node.label().or(node.value()).unwrap()
    };
    let stopped = count(&window);
    window.click("Resume");
    window.wait_for("more soups", |window| count(window) != stopped);
    window.click("Stop");

    window.click("Longest-lived");
    let row = window.harness.get_all_by_label_contains(", soup ").next().unwrap();
    let (label, position) = (row.accesskit_node().label().unwrap(), row.rect().center());
    window.click_at(position);
    let words: Vec<_> = label.split(' ').collect();
    assert_eq!(window.tab().simulation.document().title(), format!("Soup {}", words[4]));
    window.expect(&format!("generation {}", words[1]));
}
