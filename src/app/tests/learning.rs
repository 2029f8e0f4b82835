//! The checker's screen and the prediction exercise.

use super::*;

/// What a program prints for three turns from `start`, if it takes the edges to be these.
fn output(start: &Biosphere, edges: crate::life::Edges) -> String {
    let start = start.with_world(crate::life::World::board(10, 10, edges).unwrap()).0;
    let board = |turn| {
        let board = start.advanced(turn).unwrap();
        let symbol = |row, column| board.cell(row, column).to_string();
        let rows = (0..10).map(|row| (0..10).map(|column| symbol(row, column)).collect::<String>() + "\n");
        format!("Turn {turn}\n{}Press Enter\n", rows.collect::<String>())
    };
    (0..4).map(board).collect()
}

#[test]
fn the_checker_names_the_bug_explains_squares_and_rechecks_a_changed_file() {
    use crate::life::Edges::{Dead, Wrap};
    let start = crate::teaching::check::TestBoard::ALL[0].biosphere();
    let mut window = TestWindow::on('7');
    window.menu("Learn", "Check my program");
    window.drop_text("out.txt", &output(&start, Wrap));
    for text in [
        "is the first wrong board",
        "Likely bug (wraps)",
        "Expected generation 1",
        "Your program printed",
        "but the output shows",
    ] {
        assert!(window.shows(text), "{text}");
    }
    window.hover((0, 0));
    assert!(window.shows("Row 0, column 0: 3 neighbors, so a critter is born"));
    window.click("Next");
    assert!(window.shows("Generation 2 of 3"));
    window.press(Key::Backspace);
    assert!(window.shows("Generation 1 of 3"));

    window.click("Rule, edges and reading");
    (0..20).for_each(|_| window.frame());
    window.click("Wrap");
    assert!(window.shows("All 4 boards follow the rule"));
    window.write("out.txt", &(output(&start, Dead) + "Bye\n"));
    window.expect("Likely bug (no-wrap)");

    window.click("Back to the board");
    assert_eq!(window.picture(), ".*./..*/***");
}

#[test]
fn pasted_output_is_checked_and_prose_is_unreadable() {
    let mut window = TestWindow::on('7');
    let printed = output(window.biosphere(), crate::life::Edges::Dead);
    window.press_with(CTRL, Key::K);
    window.paste("Traceback (most recent call last):");
    assert!(window.shows("could not be checked"));
    window.paste(&printed);
    assert!(window.shows("All 4 boards follow the rule") && window.shows("could not have revealed"));
    (0..20).for_each(|_| window.frame());
    window.harness.get_by_label("Open Test board with fertile critters").click_accesskit();
    window.settle();
    assert_eq!(*window.biosphere(), crate::teaching::check::TestBoard::ALL[1].biosphere());
}

#[test]
fn a_prediction_gets_a_score_and_a_reason_for_each_miss() {
    let mut window = TestWindow::on('6');
    let board = window.biosphere().clone();
    window.menu("Learn", "Predict");
    window.drag(&[(1, 0)]);
    window.drag(&[(7, 7)]);
    window.click("Reveal the answer");
    assert!(window.shows("You found 1 of 2 critters, with 1 extra mark."));
    assert!(window.shows("Row 7, column 7: 0 neighbors, so the square stays empty. You marked a critter."));
    assert!(
        window.shows(
            "Row 2, column 1: 1 regular + 1 fertile x 2 = 3, so a critter is born. You left it empty."
        )
    );
    window.click("Try again");
    window.drag(&[(7, 7)]);
    window.drag(&[(2, 1)]);
    window.press(Key::Enter);
    assert!(window.shows("You found 2 of 2 critters. Perfect!"));
    window.click("Predict the one after");
    assert!(window.shows("Your generation 2"));
    window.press(Key::Escape);
    assert_eq!(*window.biosphere(), board);
}

#[test]
fn a_prediction_shows_no_counts_until_it_is_revealed() {
    let mut window = TestWindow::on('7');
    window.press(Key::D);
    window.press_with(CTRL, Key::P);
    let digits = |window: &TestWindow| {
        let on_a_board = |clipped: &&egui::epaint::ClippedShape| {
            clipped.clip_rect.size() == window.projection().rect.size()
        };
        window
            .harness
            .output()
            .shapes
            .iter()
            .filter(on_a_board)
            .filter(|clipped| matches!(clipped.shape, egui::Shape::Text(_)))
            .count()
    };
    assert_eq!(digits(&window), 0);
    window.press(Key::Enter);
    assert!(digits(&window) >= 100);
}
