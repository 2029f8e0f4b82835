//! The core loop: drawing, looking and explaining.

use super::*;
use crate::life::{Edges, World};

#[test]
fn the_first_launch_shows_fertile_critters_a_hint_and_a_legend() {
    let window = TestWindow::new();
    assert_eq!(window.biosphere().world(), World::default());
    assert!(window.biosphere().population().fertile() > 0);
    for text in ["Click squares to draw", "Fertile", "Generation 0", "10x10, dead edges", "Rule B3/S23"] {
        assert!(window.shows(text), "{text}");
    }
    assert!(!window.state().settings.mode.is_debug());
}

#[test]
fn number_keys_and_the_library_pick_starting_biospheres() {
    let mut window = TestWindow::on('7');
    assert_eq!(window.picture(), ".*./..*/***");
    window.click("Fertile bloom");
    assert_eq!(window.picture(), ".!*!/..../*...");
    assert!(window.shows("2 regular, 2 fertile"));
    window.press_with(CTRL, Key::Z);
    assert_eq!(window.picture(), ".*./..*/***");
}

#[test]
fn a_click_places_the_brushs_critter_or_removes_it() {
    let mut window = TestWindow::on('1');
    window.drag(&[(2, 3)]);
    assert_eq!(window.at(2, 3), Some(Critter::Regular));
    window.click_button("Fertile");
    window.drag(&[(2, 3)]);
    assert_eq!(window.at(2, 3), Some(Critter::Fertile));
    window.drag(&[(2, 3)]);
    assert_eq!(window.at(2, 3), None);
    window.click("Regular");
    window.drag(&[(9, 9)]);
    assert_eq!(window.picture(), "*");
    window.click("Erase");
    window.drag(&[(9, 9)]);
    assert_eq!(window.picture(), "");
}

#[test]
fn a_drag_paints_without_gaps_and_is_one_step_of_undo() {
    let mut window = TestWindow::on('1');
    window.drag(&[(0, 0), (0, 4), (2, 6)]);
    assert_eq!(window.picture(), "*****../.....*./......*");
    window.drag_on_screen(
        PointerButton::Secondary,
        Modifiers::NONE,
        &[window.square((0, 1)), window.square((0, 3))],
    );
    assert_eq!(window.picture(), "*...*../.....*./......*");
    window.press_with(CTRL, Key::Z);
    window.press_with(CTRL, Key::Z);
    assert_eq!(window.picture(), "");
    window.press_with(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.picture(), "*****../.....*./......*");
}

#[test]
fn shift_draws_a_straight_line_whatever_way_the_hand_takes() {
    let mut window = TestWindow::on('1');
    let path = [(1, 1), (8, 0), (4, 4)].map(|square| window.square(square));
    window.drag_on_screen(PointerButton::Primary, Modifiers::SHIFT, &path);
    assert_eq!(window.picture(), "*.../.*../..*./...*");
}

#[test]
fn the_click_that_closes_a_menu_does_not_draw() {
    let mut window = TestWindow::on('1');
    window.click("Help");
    window.drag(&[(8, 8)]);
    assert_eq!(window.picture(), "");
}

#[test]
fn the_view_zooms_at_the_pointer_pans_and_fits() {
    let mut window = TestWindow::on('7');
    let (fitted, pointer) = (window.projection(), window.square((2, 7)));
    window.hover((2, 7));
    window.send(Event::Zoom(1.5));
    let (unit, phase, source) =
        (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, egui::MouseWheelSource::Wheel);
    let pinched = window.projection().square;
    window.send(Event::MouseWheel {
        unit,
        delta: egui::vec2(0.0, 6.0),
        phase,
        source,
        modifiers: Modifiers::NONE,
    });
    window.settle();
    assert!(fitted.square < pinched && pinched < window.projection().square);
    assert_eq!(window.projection().world_from_screen(pointer), Place::new(2, 7));

    let before = window.square((5, 5));
    window.drag_on_screen(
        PointerButton::Middle,
        Modifiers::NONE,
        &[pointer, pointer + egui::vec2(-40.0, 30.0)],
    );
    assert!((window.square((5, 5)) - before - egui::vec2(-40.0, 30.0)).length() < 1.5);
    let before = window.square((5, 5));
    window.press(Key::ArrowLeft);
    assert!(window.square((5, 5)).x > before.x);
    window.press(Key::F);
    assert_eq!((window.projection(), window.picture().as_str()), (fitted, ".*./..*/***"));
    window.type_symbol('[');
    assert!(window.projection().square <= fitted.square / 2.0);
    window.type_symbol(']');
    assert_eq!(window.projection().square, fitted.square);
}

#[test]
fn editing_is_exact_far_from_the_origin() {
    let far = 1 << 61;
    let mut window = TestWindow::with(&format!("#CXRLE Pos={far},-{far}\n{GLIDER}"));
    window.drag(&[(-far, far)]);
    assert_eq!((window.picture().as_str(), window.at(-far, far)), ("**./..*/***", Some(Critter::Regular)));
}

#[test]
fn a_pattern_a_trillion_wide_fits_and_asks_for_a_zoom_before_drawing() {
    let mut window = TestWindow::with("#Life 1.06\n0 0\n1000000000000 5\n");
    assert!(window.projection().visible().encloses(window.biosphere().bounds().unwrap()));
    window.click_at(window.projection().rect.center());
    assert!(window.shows("Zoom in to draw") && window.shows("2 critters"));
}

#[test]
fn debug_mode_explains_a_square_and_lists_the_changes_as_edits_happen() {
    let mut window = TestWindow::on('8');
    window.click("Debug");
    window.hover((3, 1));
    assert!(window.shows("Row 3, column 1: 1 regular + 1 fertile x 2 = 3, so a critter is born"));
    assert!(window.shows("(3, 1) weight 3, born") && window.shows("(2, 2) count 1, dies of loneliness"));
    window.drag(&[(4, 1)]);
    window.hover((3, 1));
    assert!(
        window.shows("Row 3, column 1: 1 fertile x 2 = 2, so the square stays empty")
            && !window.shows("(3, 1)")
    );
    window.press(Key::Enter);
    window.hover((2, 2));
    assert!(window.shows("In the last step a critter died here of loneliness: 1 neighbor."));
    window.press_with(Modifiers::SHIFT, Key::D);
    assert!(!window.shows("Row 2, column 2:"));
}

#[test]
fn the_overlay_draws_the_deciding_count_on_every_square() {
    let mut window = TestWindow::with("x = 3, y = 2, rule = LifeFertile:P3,2\nBA$2.A!");
    window.press(Key::D);
    let projection = window.projection();
    let digit = |shape: &egui::epaint::ClippedShape| match &shape.shape {
        egui::Shape::Text(text) if shape.clip_rect == projection.rect => Some((
            projection.world_from_screen(text.visual_bounding_rect().center()),
            text.galley.text().to_owned(),
        )),
        _ => None,
    };
    let by_square: std::collections::BTreeMap<_, _> =
        window.harness.output().shapes.iter().filter_map(digit).collect();
    assert_eq!(by_square.into_values().collect::<String>(), "122341");
    (0..3).for_each(|_| window.type_symbol('['));
    assert!(window.shows("Counts, vivid at a change"));
}

#[test]
fn neighbors_are_explained_across_wrapped_edges() {
    let mut window = TestWindow::with("x = 7, y = 5, rule = B3/S23:T7,5\no5bo4$o!");
    window.press(Key::D);
    window.hover((4, 6));
    assert!(
        window.shows("Row 4, column 6: 3 neighbors, so a critter is born")
            && window.shows("(4, 6) count 3, born")
    );
}

#[test]
fn resizing_keeps_the_critters_and_warns_before_cutting_any_off() {
    let mut window = TestWindow::on('7');
    window.menu("Edit", "Size, edges and rule");
    window.fill_in("Columns", "30");
    window.click("Wrap");
    window.click("Born with 6");
    assert!(window.harness.query_by_value("HighLife").is_some() && !window.shows("cut off"));
    window.click("Apply");
    assert_eq!(window.biosphere().world(), World::board(30, 10, Edges::Wrap).unwrap());
    assert!(
        window.shows("30x10, wrapping edges") && window.shows("Rule B36/S23") && window.at(1, 4).is_some()
    );

    window.press_with(CTRL, Key::B);
    window.fill_in("Rows", "3");
    assert!(window.shows("3 critters would be cut off"));
    window.click("Cut off and apply");
    assert_eq!(window.picture(), "*./.*");
    window.menu("Edit", "Undo Board change");
    assert_eq!(window.picture(), ".*./..*/***");
}

#[test]
fn clear_and_random_fill_start_over_and_can_be_undone() {
    let mut window = TestWindow::on('7');
    window.click("Step");
    window.menu("Edit", "Clear");
    assert_eq!((window.picture().as_str(), window.generation()), ("", 0));
    window.menu("Edit", "Random fill");
    window.fill_in("Density", "100");
    window.fill_in("Share of fertile", "100");
    window.click("Fill");
    assert!(window.shows("0 regular, 100 fertile"));
    (0..2).for_each(|_| window.press_with(CTRL, Key::Z));
    assert_eq!((window.picture().as_str(), window.generation()), ("*.*/.**/.*.", 1));
}

#[test]
fn keys_do_nothing_while_a_text_field_has_the_keyboard() {
    let mut window = TestWindow::on('7');
    window.fill_in("Search patterns", "gosper");
    assert!(window.shows("Gosper glider gun") && !window.shows("Fertile bloom"));
    [Key::Q, Key::D, Key::Space, Key::Backspace, Key::Enter].into_iter().for_each(|key| window.press(key));
    assert!(
        !window.was_closed
            && !window.state().settings.mode.is_debug()
            && !window.tab().simulation.is_running()
    );
    assert!(window.shows("Generation 0") && window.shows("36 critters"), "Enter opens the match");
    window.press_with(Modifiers::SHIFT, Key::Q);
    assert!(window.was_closed);
}

#[test]
fn enter_presses_a_focused_button_or_steps_but_never_both() {
    let mut window = TestWindow::on('7');
    window.harness.get_by_role_and_label(Role::Button, "Debug").focus();
    window.settle();
    window.press(Key::Enter);
    assert_eq!((window.state().settings.mode.is_debug(), window.generation()), (true, 0));
    window.press(Key::Escape);
    window.press(Key::Enter);
    assert_eq!((window.state().settings.mode.is_debug(), window.generation()), (true, 1));
}

#[test]
fn a_paused_window_asks_for_no_more_frames() {
    let mut window = TestWindow::on('7');
    window.press(Key::D);
    window.press(Key::Enter);
    window.expect("still from 21");
    window.wait_for("rest", |window| {
        window
            .harness
            .output()
            .viewport_output
            .values()
            .all(|viewport| viewport.repaint_delay == Duration::MAX)
    });
}

#[test]
fn random_fill_adds_fertile_critters_only_to_a_board_that_has_some_and_remembers_what_was_set() {
    let fill = |window: &mut TestWindow, fields: &[(&str, &str)]| {
        window.press_with(CTRL, Key::Num5);
        fields.iter().for_each(|(name, text)| window.fill_in(name, text));
        window.click("Fill");
        window.biosphere().clone()
    };
    let board = "x = 1, y = 1, rule = LifeFertile:P40,40\n";
    assert!(fill(&mut TestWindow::with(&format!("{board}B!")), &[]).population().fertile() > 0);

    let mut window = TestWindow::with(&format!("{board}A!"));
    let sparse = fill(&mut window, &[("Density", "10")]);
    let again = fill(&mut window, &[]);
    assert!(sparse.population().fertile() == 0 && again.population().total() < 260 && again != sparse);
    let seeded = fill(&mut window, &[("Seed", "7"), ("Share of fertile", "50")]);
    window.press_with(CTRL, Key::N);
    assert!(seeded.population().fertile() > 0 && fill(&mut window, &[]) == seeded);
}
