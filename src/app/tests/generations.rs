//! The window under a Generations rule, where critters are live or dying.

use super::*;
use crate::app::command::EditCommand;
use crate::life::{Rule, State};

/// Star Wars on an 8x6 board: two live critters side by side, with two stages of dying behind them.
const SHIP: &str = "#CXRLE Pos=-1,-1\nx = 2, y = 3, rule = 345/2/4:P8,6\n2A$2B$2C!";

fn states(window: &TestWindow) -> Vec<(i64, i64, u8)> {
    window
        .biosphere()
        .critters()
        .into_iter()
        .map(|(place, state)| (place.row, place.column, state.0))
        .collect()
}

#[test]
fn a_ship_opens_steps_and_is_explained_in_the_rules_own_words() {
    let mut window = TestWindow::with(SHIP);
    window.expect("2 live, 4 dying");
    assert!(
        window.shows("Live")
            && window.harness.query_by_label("Fertile").is_none()
            && !window.shows("A fertile critter")
    );
    window.press(Key::D);
    window.expect("2 births and 2 deaths");
    for (square, words) in [
        ((1, 3), "2 live neighbors, so a critter is born"),
        ((2, 3), "1 live neighbor, so the critter starts dying of loneliness"),
        ((3, 3), "dying, stage 1 of 2, so it goes on to the next stage"),
        ((4, 3), "dying, stage 2 of 2, so the square will be empty"),
    ] {
        window.hover(square);
        window.expect(words);
    }
    window.press(Key::Enter);
    assert_eq!(states(&window), [(1, 3, 1), (1, 4, 1), (2, 3, 2), (2, 4, 2), (3, 3, 3), (3, 4, 3)]);
}

#[test]
fn the_brushes_paint_every_stage_and_follow_a_change_of_rule() {
    let mut window = TestWindow::with("x = 0, y = 0, rule = 23/3/256:P8,6\n!");
    window.drag(&[(0, 0)]);
    window.click("Dying");
    window.drag(&[(0, 1)]);
    window.fill_in("Stage", "254");
    window.press(Key::Enter);
    window.drag(&[(0, 2), (0, 3)]);
    window.drag(&[(0, 3)]);
    assert_eq!(states(&window), [(0, 0, 1), (0, 1, 2), (0, 2, 255)]);

    window.type_symbol('1');
    assert!(!window.shows("Stage"));
    window.drag(&[(0, 0)]);
    assert_eq!(window.at(0, 0), Some(Critter::Fertile));
}

#[test]
fn a_rule_with_fewer_stages_warns_first_and_can_be_undone() {
    let mut window = TestWindow::with(SHIP);
    let before = window.biosphere().clone();
    window.press_with(CTRL, Key::B);
    assert!(!window.shows("has no state for"));
    window.fill_in("Stages of dying", "1");
    window.press(Key::Enter);
    window.expect("The rule 345/2/3 has no state for 2 dying critters");
    window.click("Apply");
    assert_eq!(
        (window.biosphere().rule().to_string().as_str(), window.picture().as_str()),
        ("345/2/3", "**/~~")
    );
    window.press_with(CTRL, Key::Z);
    assert_eq!(*window.biosphere(), before);
}

#[test]
fn a_paste_from_another_family_says_what_it_loses_and_never_turns_fertile() {
    let mut window = TestWindow::on('1');
    window.paste(SHIP);
    window.expect("has no state for 4 dying critters");
    window.drag(&[(5, 5)]);
    assert_eq!(window.picture(), "**");

    let mut window = TestWindow::with("x = 0, y = 0, rule = /2/3:P8,6\n!");
    window.paste("-!-\nXXX\n---");
    window.expect("turns 1 fertile critter live");
    window.drag(&[(3, 3)]);
    assert_eq!(window.picture(), ".*./***");
}

#[test]
fn a_fill_makes_only_live_critters_and_a_selection_can_be_made_dying() {
    let mut window = TestWindow::with(SHIP);
    window.press_with(CTRL, Key::Num5);
    assert!(!window.shows("Share of fertile"));
    window.click("Fill");
    let filled = window.biosphere().counts();
    assert!(filled.occupied > 0 && filled.higher == 0);
    window.press_with(CTRL, Key::A);
    window.menu("Edit", "Make dying");
    assert!(window.biosphere().critters().values().all(|&state| state == State::TWO));
    assert_eq!(window.biosphere().counts().occupied, filled.occupied);
}

#[test]
fn every_stage_comes_back_from_a_save_and_from_the_recovery_file() {
    let storage = tempfile::tempdir().unwrap();
    let launch = || {
        TestWindow::launch(
            Launch { storage: Some(storage.path().into()), ..Launch::default() },
            [1200.0, 800.0],
        )
    };
    let mut window = launch();
    window.drop_text("ship.rle", SHIP);
    window.press(Key::Enter);
    window.press_with(CTRL, Key::S);
    let (saved, text) = (window.biosphere().clone(), window.read("ship.rle"));
    assert_eq!((saved.generation(), TestWindow::with(&text).biosphere()), (1, &saved));

    window.drag(&[(5, 0)]);
    let edited = window.biosphere().clone();
    drop(window);
    assert_eq!(*launch().biosphere(), edited);
}

#[test]
fn predicting_is_refused_with_the_reason() {
    let mut window = TestWindow::with(SHIP);
    window.press_with(CTRL, Key::P);
    window.expect("needs a Life-like rule");
    assert!(window.tab().screen.is_board());
}

#[test]
fn a_text_grid_and_a_paste_that_outlasts_its_rule_say_what_they_lose() {
    let mut window = TestWindow::with(SHIP);
    window.menu("Edit", "Copy as text grid");
    window.expect("cannot hold 4 dying critters");

    window.paste(SHIP);
    window.apply(EditCommand::SetWorld(window.biosphere().world(), Rule::LIFE));
    window.state_mut().notices.clear();
    window.settle();
    window.drag(&[(2, 1)]);
    window.expect("has no state for 4 dying critters");
    assert_eq!((window.biosphere().counts().occupied, window.biosphere().counts().higher), (4, 0));
}

#[test]
fn the_plot_does_not_call_earlier_dying_critters_fertile() {
    let mut window = TestWindow::with(SHIP);
    let star_wars = window.biosphere().rule();
    window.press(Key::Enter);
    window.apply(EditCommand::SetWorld(window.biosphere().world(), Rule::LIFE));
    window.settle();
    let samples = window.tab().simulation.timeline().samples();
    let plotted = |rule| samples.iter().map(|sample| sample.higher_under(rule)).collect::<Vec<_>>();
    assert_eq!((plotted(Rule::LIFE), plotted(star_wars)), (vec![None, Some(0.0)], vec![Some(4.0), None]));
}

#[test]
fn a_selection_is_made_dying_at_the_chosen_stage_and_the_help_explains_the_rule() {
    let mut window = TestWindow::with(SHIP);
    window.fill_in("Stage", "2");
    window.press(Key::Enter);
    window.click("Dying");
    window.press_with(CTRL, Key::A);
    window.menu("Edit", "Make dying");
    assert_eq!(window.biosphere().critters().into_values().collect::<Vec<_>>(), [State(3); 6]);
    window.press(Key::F1);
    window.expect("Otherwise it starts dying");
}

#[test]
fn a_rule_can_be_chosen_from_the_list_with_taps_that_take_no_time() {
    let mut window = TestWindow::launch(Launch::default(), [800.0, 600.0]);
    let tap_list = |window: &mut TestWindow| {
        let pos = window.harness.get_by_label("Named rules").rect().center();
        window.send(Event::PointerMoved(pos));
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let tap = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        window.harness.input_mut().events.extend(tap);
        window.settle();
    };
    // Seeds lies over the dialog, which must not cover a list that opens again.
    for name in ["Morley", "Seeds", "Morley"] {
        window.press_with(CTRL, Key::B);
        tap_list(&mut window);
        window.click(name);
        window.click("Apply");
        assert_eq!(window.biosphere().rule().name(), Some(name));
    }
}
