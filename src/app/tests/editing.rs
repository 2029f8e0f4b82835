//! Selections, the clipboard, stamps and the keyboard's cursor.

use super::*;
use crate::life::Region;

/// A 10x10 board with an L of both kinds at (1, 1), selected.
fn selected() -> TestWindow {
    let mut window = TestWindow::with("\n !\n *\n **\n");
    window.click("Select");
    window.drag(&[(1, 1), (3, 2)]);
    window
}

#[test]
fn a_selection_turns_flips_and_changes_kind_and_each_can_be_undone() {
    let mut window = selected();
    for (item, picture) in [
        ("Rotate clockwise", "**!/*.."),
        ("Rotate counterclockwise", "..*/!**"),
        ("Flip left to right", ".!/.*/**"),
        ("Flip top to bottom", "**/*./!."),
        ("Make regular", "*./*./**"),
        ("Make fertile", "!./!./!!"),
        ("Delete", ""),
    ] {
        window.press(Key::Escape);
        window.drag(&[(1, 1), (3, 2)]);
        window.menu("Edit", item);
        assert_eq!(window.picture(), picture, "{item}");
        window.press_with(CTRL, Key::Z);
        assert_eq!(window.picture(), "!./*./**", "{item}");
    }
}

#[test]
fn a_selection_moves_by_dragging_and_by_keys_but_not_off_the_board() {
    let mut window = selected();
    window.drag(&[(2, 2), (6, 8)]);
    assert_eq!((window.at(5, 7), window.picture().as_str()), (Some(Critter::Fertile), "!./*./**"));
    window.press_with(Modifiers::ALT, Key::ArrowRight);
    window.press_with(Modifiers::ALT, Key::ArrowRight);
    assert!(window.at(5, 8).is_some() && window.shows("would not fit"));
    assert_eq!(window.picture(), "!./*./**");
}

#[test]
fn the_cut_that_windows_sends_for_a_quick_shift_delete_clears_outside() {
    let mut window = TestWindow::with("\n !\n *\n **\n");
    window.click("Select");
    window.drag(&[(1, 1), (2, 2)]);
    let events =
        [Event::ModifiersChanged(Modifiers::SHIFT), Event::Cut, Event::ModifiersChanged(Modifiers::NONE)];
    window.harness.input_mut().events.extend(events);
    window.frame();
    window.settle();
    assert_eq!(window.picture(), "!/*");
}

#[test]
fn a_cut_pastes_as_a_ghost_that_turns_and_stamps_until_escape() {
    let mut window = selected();
    window.send(Event::Cut);
    window.settle();
    assert!(window.picture().is_empty() && window.clipboard.contains("B$A$2A!"), "{}", window.clipboard);
    window.menu("Edit", "Paste");
    window.type_symbol('>');
    window.press(Key::X);
    assert_eq!(window.picture(), "");
    window.drag(&[(2, 2)]);
    window.drag(&[(2, 6)]);
    assert_eq!(window.picture(), "!**.!**/..*...*");
    window.press(Key::Escape);
    window.drag(&[(8, 8)]);
    assert_eq!(window.picture(), "!**.!**/..*...*");
}

#[test]
fn copying_takes_the_selection_or_else_everything() {
    let mut window = selected();
    window.menu("Edit", "Copy as text grid");
    assert_eq!(window.clipboard, "!-\nX-\nXX\n");
    window.type_symbol('7');
    window.send(Event::Copy);
    window.settle();
    let copied = window.biosphere().clone();
    window.type_symbol('1');
    window.menu("File", "Open clipboard");
    assert_eq!(*window.biosphere(), copied);
}

#[test]
fn a_paste_takes_any_format_and_refuses_prose() {
    let mut window = TestWindow::on('1');
    window.paste("0,1,0\r\n1,1,1\r\n");
    window.drag(&[(5, 5)]);
    assert_eq!(window.picture(), ".*./***");
    window.press(Key::Escape);
    window.paste("Dear class, see you on Monday.");
    assert!(window.shows("clipboard") && window.tab().editor.pending_stamp.is_none());
}

#[test]
fn a_seeded_fill_of_a_selection_is_repeatable_and_stays_inside() {
    let pictures = [(); 2].map(|()| {
        let mut window = TestWindow::on('1');
        window.press(Key::S);
        window.drag(&[(2, 2), (6, 7)]);
        window.menu("Edit", "Random fill");
        window.fill_in("Seed", "42");
        window.click("Fill");
        assert!(
            Region { left: 2, top: 2, right: 7, bottom: 6 }.encloses(window.biosphere().bounds().unwrap())
        );
        window.picture()
    });
    assert_eq!(pictures[0], pictures[1]);
}

#[test]
fn the_keyboard_alone_edits_and_the_square_is_announced() {
    let mut window = TestWindow::on('1');
    window.press_with(Modifiers::SHIFT, Key::ArrowDown);
    let Place { row, column } = window.tab().editor.cursor.unwrap();
    window.press(Key::T);
    window.press_with(Modifiers::SHIFT, Key::ArrowRight);
    window.type_symbol('!');
    window.press(Key::T);
    assert_eq!(window.picture(), "*!");
    assert!(
        window
            .harness
            .get_by_label(&format!("Board, row {row}, column {}: fertile", column + 1))
            .is_focused()
    );
    window.press_with(CTRL | Modifiers::SHIFT, Key::ArrowLeft);
    window.press(Key::X);
    assert_eq!(window.picture(), "!*");
    window.press(Key::Enter);
    assert_eq!(window.generation(), 1);
}

#[test]
fn a_library_entry_opens_on_its_own_world_or_is_stamped_into_this_one() {
    let mut window = TestWindow::on('1');
    window.fill_in("Search patterns", "still beehive");
    window.click("Stamp Beehive");
    window.drag(&[(4, 4)]);
    assert!(window.shows("6 critters") && window.shows("10x10"));
    window.fill_in("Search patterns", "gosper");
    window.click("Gosper glider gun");
    assert!(window.shows("36 critters") && window.shows("open plane"));
}

#[test]
fn a_selection_of_trillions_of_squares_is_edited_or_refused_at_once() {
    let mut nodes = "[M2]\n**$**$\n".to_owned();
    (4..=24).for_each(|level| nodes += &format!("{level} {0} {0} {0} {0}\n", level - 3));
    let mut window = TestWindow::with(&nodes);
    let population = window.biosphere().population().total();
    assert!(population > 1_000_000_000_000);
    window.press_with(CTRL, Key::A);
    window.type_symbol('>');
    window.menu("Edit", "Make fertile");
    assert_eq!(window.biosphere().population().fertile(), population);
    window.send(Event::Copy);
    window.expect("too many for the clipboard");
    window.menu("Edit", "Random fill");
    window.click("Fill");
    assert!(window.shows("Random fill is not possible"));
    window.press(Key::Delete);
    assert!(window.biosphere().is_empty());
}

#[test]
fn the_census_names_objects_and_a_click_finds_them() {
    let mut window = TestWindow::with("x = 3, y = 3\nb2o$2o$bo!");
    window.go_to("1103");
    window.menu("View", "Census");
    for row in ["Block 8", "Glider 6", "Beehive 4", "Blinker 4", "Boat 1", "Loaf 1", "Ship 1"] {
        window.expect(row);
    }
    window.click("Loaf");
    let found = window.tab().editor.selection.unwrap();
    assert_eq!(window.biosphere().cropped(found).population().total(), 7);
    assert!(window.projection().visible().encloses(found));
}

/// A selected domino in the top left, with a critter of each kind in its way.
fn before_obstacles() -> TestWindow {
    let mut window = TestWindow::with("X-!-X---\nX-------\n--------\n");
    window.click("Select");
    window.drag(&[(0, 0), (1, 0)]);
    window
}

#[test]
fn a_nudged_selection_floats_over_other_critters_and_is_one_undo() {
    let mut window = before_obstacles();
    (0..6).for_each(|_| window.press_with(Modifiers::ALT, Key::ArrowRight));
    assert_eq!(window.picture(), "!.*.*/....*");
    assert!(window.shows("floats over"));
    window.press_with(CTRL, Key::Z);
    assert_eq!(window.picture(), "*.!.*/*....");
    assert_eq!(window.tab().editor.selection.map(|region| region.left), Some(0));
    window.press_with(CTRL, Key::Y);
    assert_eq!(window.picture(), "!.*.*/....*");
}

#[test]
fn what_lies_beneath_a_floating_selection_is_not_dragged_turned_copied_or_deleted() {
    let mut window = before_obstacles();
    window.drag(&[(0, 0), (0, 2)]);
    window.drag(&[(0, 2), (0, 4)]);
    assert_eq!(window.picture(), "!.*/..*");
    window.type_symbol('>');
    window.press_with(Modifiers::ALT, Key::ArrowLeft);
    window.press_with(Modifiers::ALT, Key::ArrowDown);
    assert_eq!(window.picture(), "!.*/.**");
    window.press_with(CTRL, Key::Z);
    window.menu("Edit", "Make fertile");
    window.menu("Edit", "Copy as text grid");
    assert_eq!(window.clipboard, "!!\n");
    window.press(Key::Delete);
    assert_eq!(window.picture(), "!.*");
}

#[test]
fn a_selection_that_was_put_down_is_part_of_the_board() {
    let mut window = before_obstacles();
    (0..2).for_each(|_| window.press_with(Modifiers::ALT, Key::ArrowRight));
    window.press(Key::Escape);
    window.drag(&[(0, 2), (1, 2)]);
    window.press_with(Modifiers::ALT, Key::ArrowRight);
    assert_eq!(window.picture(), "**/*.");
    window.press_with(CTRL, Key::Z);
    assert_eq!(window.picture(), "*.*/*..");
}
