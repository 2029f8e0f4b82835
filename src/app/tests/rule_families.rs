//! The window under the further rule families, and in the further kinds of world.

use super::*;
use crate::life::{Edges, State};

fn rule(window: &TestWindow) -> String {
    window.biosphere().rule().to_string()
}

fn state_at(window: &TestWindow, row: i64, column: i64) -> u8 {
    window.biosphere().cell(row, column).state()
}

/// The squares that are lit as neighbors, in reading order.
fn lit(window: &TestWindow) -> Vec<(i64, i64)> {
    let is_lit = |fill: egui::Color32, stroke: f32| stroke == 1.0 && fill.a() == 31;
    let centers = window.shapes().filter_map(|shape| match shape {
        egui::Shape::Rect(rect) if is_lit(rect.fill, rect.stroke.width) => Some(rect.rect.center()),
        egui::Shape::Path(path) if is_lit(path.fill, path.stroke.width) => {
            Some(shape.visual_bounding_rect().center())
        }
        _ => None,
    });
    let mut places: Vec<_> = centers.map(|center| window.projection().world_from_screen(center)).collect();
    places.sort();
    places.into_iter().map(|place| (place.row, place.column)).collect()
}

#[test]
fn the_first_screen_has_nothing_of_the_other_families() {
    let window = TestWindow::new();
    assert!(window.shows("Regular") && window.shows("Fertile"));
    assert!(
        ["States", "Stage", "Shapes", "Mark where critters lived"].iter().all(|text| !window.shows(text))
    );
}

#[test]
fn debug_names_the_shape_and_the_editor_switches_it() {
    let mut window = TestWindow::with("x = 6, y = 6, rule = B3-j/S23:P6,6\n$2b2o$bo!");
    window.press(Key::D);
    window.hover((2, 2));
    window.expect("3 neighbors in shape j, and B3-j leaves that out");
    assert_eq!(window.texts_in(window.projection().rect_of_square(Place::new(2, 2)))[0], "3j");
    window.press_with(CTRL | Modifiers::SHIFT, Key::R);
    window.click("Born with 3j");
    assert_eq!(rule(&window), "B3/S23");
    window.click("Shapes of 2");
    window.click("Survives with 2i");
    assert_eq!(rule(&window), "B3/S2-i3");
}

#[test]
fn pointing_lights_the_real_neighborhood() {
    let lit_around = |rule: &str, square| {
        let mut window = TestWindow::with(&format!("x = 0, y = 0, rule = {rule}\n!"));
        window.press(Key::D);
        window.hover(square);
        lit(&window)
    };
    assert_eq!(lit_around("B2/S34H:P8,8", (3, 3)), [(2, 2), (2, 3), (3, 2), (3, 4), (4, 3), (4, 4)]);
    assert_eq!(lit_around("B13/S13V:K8*,6", (0, 1)), [(0, 0), (0, 2), (1, 1), (5, 6)]);
    assert_eq!(lit_around("R5,C0,S2,B3,NC:P14,14", (6, 6)).len(), 96);
}

#[test]
fn hexagons_are_drawn_where_they_are_clicked() {
    let mut window = TestWindow::with("x = 0, y = 0, rule = B2/S34H:P8,8\n!");
    assert!(window.projection().has_hexagons() && window.square((7, 0)).x < window.square((0, 0)).x);
    window.drag(&[(7, 0)]);
    window.drag(&[(0, 7)]);
    assert_eq!(
        window.biosphere().critters().into_keys().collect::<Vec<_>>(),
        [Place::new(0, 7), Place::new(7, 0)]
    );
    window.press_with(CTRL, Key::A);
    window.press(Key::X);
    window.expect("This rule tells directions apart");
}

#[test]
fn a_rule_files_states_are_drawn_from_a_palette_and_explained_by_its_table() {
    let mut window = TestWindow::with("x = 0, y = 0, rule = WireWorld:P8,6\n!");
    assert!(window.harness.query_by_label("Fertile").is_none());
    window.drag(&[(1, 1)]);
    window.click_button("Copper");
    window.drag(&[(1, 2), (1, 4)]);
    window.click("States");
    window.click("2  Tail");
    window.drag(&[(1, 0)]);
    assert_eq!([0, 1, 2, 3].map(|column| state_at(&window, 1, column)), [2, 1, 3, 3]);
    window.press(Key::D);
    window.hover((1, 2));
    window.expect("copper next to 1 × head and 1 × copper fits line 33");
    window.expect("0 births, 0 deaths and 3 changes");
    window.expect("(row, column), the table's line, next state");
    window.press(Key::Enter);
    assert_eq!([0, 1, 2, 3].map(|column| state_at(&window, 1, column)), [3, 2, 1, 3]);
}

#[test]
fn one_command_turns_history_on_and_after_a_warning_off() {
    let mut window = TestWindow::with(GLIDER);
    window.menu("Edit", "Mark where critters lived");
    window.press(Key::Enter);
    window.expect("5 live, 2 marked");
    window.menu("Edit", "Mark where critters lived");
    assert!(rule(&window) == "LifeHistory" && window.shows("no state for 2 marked squares"));
    window.press(Key::Enter);
    assert_eq!((rule(&window).as_str(), window.biosphere().counts().occupied), ("B3/S23", 5));
    window.press_with(CTRL, Key::Z);
    assert_eq!(window.biosphere().state_counts()[State::TWO.index()], 2);
}

#[test]
fn a_well_known_rule_is_found_by_search_and_has_an_example() {
    let mut window = TestWindow::with(GLIDER);
    window.press_with(CTRL | Modifiers::SHIFT, Key::R);
    window.click("Named rules");
    window.fill_in("Search rules", "bosc");
    assert!(!window.shows("HighLife (B36/S23)"));
    window.press(Key::Enter);
    assert_eq!((rule(&window).as_str(), window.generation()), ("R5,C0,M1,S34..58,B34..45,NM", 0));
    window.click("Open an example: Bosco's bug");
    window.expect("spaceship, 2c/3 orthogonal");
}

#[test]
fn the_dialog_makes_a_klein_bottle() {
    let mut window = TestWindow::new();
    window.press_with(CTRL, Key::B);
    window.click("Other edges");
    window.click("Klein bottle");
    window.click("Left and right");
    window.click("Apply");
    assert_eq!(window.biosphere().world().edges(), Edges::Klein);
    let pattern = crate::files::Pattern { biosphere: window.biosphere().clone(), ..Default::default() };
    assert_eq!(pattern.rulestring(), "LifeFertile:K10,10*");
    window.press(Key::C);
    window.expect("not possible on a board whose edges join with a twist");
}

#[test]
fn a_pasted_rule_file_becomes_the_rule() {
    let mut window = TestWindow::with(GLIDER);
    window.paste("@RULE Age\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n");
    window.press(Key::Enter);
    assert_eq!((rule(&window).as_str(), window.biosphere().counts().higher), ("Age", 2));
}

#[test]
fn the_help_spells_the_boards_rule_in_its_own_letter_case() {
    let mut window = TestWindow::with("x = 1, y = 1, rule = MAPOJqSAg:P8,6\no!");
    window.press(Key::F1);
    assert!(window.harness.query_by_label("MAPOJqSAg").is_some() && !window.shows("MAPOJQSAG"));
}

#[test]
fn a_long_rule_leaves_room_in_the_status_bar() {
    let mut window = TestWindow::launch(Launch::default(), [800.0, 600.0]);
    window.drop_text("map.rle", &format!("x = 1, y = 1, rule = MAP{}Q\no!", "ARYXf".repeat(17)));
    assert!(window.harness.get_by_label_contains("Rule MAPARYXf").rect().right() < 680.0);
}
