//! Outputs with one wrong square that some other reading would find correct.

use super::printing::{OutputSetting, drawn, titled};
use super::*;
use crate::life::{Critter, Place};

/// A correct run from `picture`, and the same with a critter too many at `place` in one `generation`.
fn right_and_wrong(
    picture: &str,
    size: Size,
    boards: usize,
    generation: usize,
    place: Place,
) -> [Vec<DenseBoard>; 2] {
    let right = correct_run(&plain::picture(picture), size, Edges::Dead, boards);
    let mut wrong = right.clone();
    wrong[generation].set(place, Some(Critter::Regular));
    [right, wrong]
}

#[test]
fn generations_are_not_stacked_into_taller_boards_that_hide_a_wrong_square() {
    let [right, wrong] = right_and_wrong("/..........**/..........**", size(13, 6), 6, 1, Place::new(4, 8));
    let stripped = |boards: &[DenseBoard]| drawn("stripped", OutputSetting::BlankLines, boards);
    assert_correct(&checked(&stripped(&right)), 6);
    assert_unreadable(&checked(&stripped(&wrong)), "--size says which");

    // Two of these boards with nothing between them make a square, which is the first size to be tried.
    let [right, wrong] = right_and_wrong("/.**/.**", size(12, 6), 6, 1, Place::new(3, 8));
    let run_together = |boards: &[DenseBoard]| titled(boards, |_| "@".into()).replace("@\n", "");
    assert_eq!(checked(&run_together(&right)).verdict, Verdict::Correct);
    assert_unreadable(&checked(&run_together(&wrong)), "right if they are 12x12 and wrong if they are 12x6");
    let report = check(&run_together(&wrong), &Options { size: Some(size(12, 6)), ..Options::default() });
    assert_eq!(report.errors, [0, 1, 0, 0, 0, 0]);
}

#[test]
fn a_wrong_first_step_is_not_taken_for_the_start_shown_twice() {
    let mut boards = correct_run(&plain::picture("..**/..*"), size(5, 5), Edges::Dead, 3);
    assert_correct(&checked(&drawn("boxed", OutputSetting::StackedPairs, &boards)), 3);
    boards[1].set(Place::new(1, 3), None);
    for setting in [OutputSetting::StackedPairs, OutputSetting::SideBySide] {
        assert_unreadable(&checked(&drawn("boxed", setting, &boards)), "a step with one wrong square");
    }
}

#[test]
fn two_symbols_are_not_both_critters_if_that_hides_every_change() {
    let [_, wrong] = right_and_wrong("/.**/.**", size(5, 5), 5, 4, Place::new(3, 1));
    let text = drawn("emoji with selectors", OutputSetting::Titles, &wrong);
    let wrapping = Options { edges: Some(Edges::Wrap), ..Options::default() };
    assert_unreadable(&check(&text, &wrapping), "--symbols");
    let report = check(&text, &Options { symbols: "◻◼".parse().ok(), ..wrapping });
    assert_eq!(report.errors, [0, 0, 0, 0, 1]);
}
