//! Typing, pasting and choosing a rule.

use super::*;
use crate::life::{Edges, World};

fn rule(window: &TestWindow) -> String {
    window.biosphere().rule().to_string()
}

#[test]
fn the_status_bar_changes_the_rule_while_the_pattern_runs() {
    let mut window = TestWindow::with(GLIDER);
    window.press(Key::Space);
    window.click("Rule B3/S23");
    window.send(Event::Text("23/36".into()));
    window.press(Key::Enter);
    assert!(rule(&window) == "B36/S23" && !window.harness.state().dialogs.is_open());
    window.click("Born with 8");
    assert_eq!(rule(&window), "B368/S23");
    let generation = window.generation();
    window.wait_for("the run going on", |window| window.generation() > generation);
}

#[test]
fn a_bad_rule_is_refused_with_its_cause_and_escape_drops_what_was_typed() {
    let mut window = TestWindow::with(GLIDER);
    window.press_with(CTRL | Modifiers::SHIFT, Key::R);
    window.paste("B39/S23");
    window.press(Key::Enter);
    assert!(rule(&window) == "B3/S23" && window.shows("B39/S23"));
    window.press(Key::Q);
    assert!(!window.was_closed, "the field keeps the keyboard");
    window.fill_in("Rule", "Seeds");
    window.press(Key::Escape);
    assert!(rule(&window) == "B3/S23" && !window.shows("B39/S23"));
    window.press(Key::Escape);
    assert!(!window.shows("Born with"));
}

#[test]
fn a_rule_pasted_on_the_board_says_first_what_it_would_lose_and_can_be_undone() {
    let mut window = TestWindow::new();
    let before = window.biosphere().clone();
    window.paste("rule = 345/2/4:T10,6\n");
    assert!(window.shows("The new board cuts off 14 critters") && window.shows("16 fertile critters"));
    assert_eq!(*window.biosphere(), before);
    window.click("Change it anyway");
    assert_eq!(
        (rule(&window).as_str(), window.biosphere().world()),
        ("345/2/4", World::board(10, 6, Edges::Wrap).unwrap())
    );

    window.press_with(CTRL, Key::Z);
    assert_eq!(*window.biosphere(), before);
}

#[test]
fn the_dialog_takes_a_typed_rule_but_shows_a_loss_before_it_applies_one() {
    let mut window = TestWindow::new();
    window.press_with(CTRL, Key::B);
    window.fill_in("Rule", "highlife");
    window.press(Key::Enter);
    assert_eq!(rule(&window), "B36/S23");
    window.press_with(CTRL, Key::B);
    window.fill_in("Rule", "Brian's Brain");
    window.press(Key::Enter);
    assert!(rule(&window) == "B36/S23" && window.shows("Undo takes that back"));
    window.press(Key::Enter);
    assert_eq!(rule(&window), "/2/3");
}

#[test]
fn the_palette_hands_the_keyboard_to_the_rules_field() {
    let mut window = TestWindow::with(GLIDER);
    window.press_with(CTRL | Modifiers::SHIFT, Key::P);
    window.fill_in("Command", "change the rule");
    window.press(Key::Enter);
    window.paste("Seeds");
    window.press(Key::Enter);
    assert_eq!((rule(&window).as_str(), window.generation()), ("B2/S", 0));
}
