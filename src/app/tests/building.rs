//! The edits that people build with, and the live verdict.

use super::*;
use crate::app::command::ViewCommand;
use crate::life::Region;

const GUN: &str = include_str!("../../../patterns/guns/gosper-glider-gun.rle");

impl TestWindow {
    fn verdict(&mut self) -> String {
        self.expect("Verdict: ");
        let node = self.harness.get_by_label_contains("Verdict: ").accesskit_node();
        node.label().or(node.value()).unwrap().replace("Verdict: ", "")
    }

    /// Nudges the paste through so many lanes and phases, until the verdict starts so.
    #[track_caller]
    fn aim(&mut self, lanes: usize, phases: usize, wanted: &str) {
        let mut seen = Vec::new();
        for _ in 0..lanes {
            for _ in 0..phases {
                seen.push(self.verdict());
                if seen[seen.len() - 1].starts_with(wanted) {
                    return;
                }
                self.type_symbol('.');
            }
            (0..phases).for_each(|_| self.type_symbol(','));
            self.press_with(Modifiers::ALT, Key::ArrowRight);
        }
        panic!("{wanted} is not among {seen:?}");
    }

    fn select(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.click("Select");
        self.drag(&[from, to]);
    }

    /// Zooms out, and gives the square so far from the pattern's bottom right.
    fn beyond_the_pattern(&mut self, rows: i64, columns: i64) -> (i64, i64) {
        let bounds = self.biosphere().bounds().unwrap();
        self.apply(ViewCommand::ShowRegion(bounds.grown(30)));
        self.settle();
        (bounds.bottom + rows, bounds.right + columns)
    }
}

#[test]
fn two_gliders_are_aimed_to_make_a_block_without_a_run() {
    let mut window = TestWindow::with(GLIDER);
    let square = window.beyond_the_pattern(6, -4);
    window.paste("x = 3, y = 3\n3o$o$bo!");
    window.hover(square);
    assert_eq!(window.verdict(), "Touches nothing");
    window.aim(20, 4, "Leaves a block at generation");
    let generation = window.verdict().rsplit(' ').next().unwrap().to_owned();
    assert_eq!(window.generation(), 0);

    window.drag(&[square]);
    window.press(Key::Escape);
    window.go_to(&generation);
    assert_eq!(window.picture(), "**/**");
}

#[test]
fn an_eater_is_put_in_a_guns_stream_without_a_run() {
    let mut window = TestWindow::with(GUN);
    let square = window.beyond_the_pattern(12, -1);
    window.paste("x = 4, y = 4\n2o$obo$2bo$2b2o!");
    window.hover(square);
    window.aim(8, 1, "The stream is eaten: period 30");
    window.drag(&[square]);
    window.press(Key::Escape);
    window.expect("period 30 from generation");
    assert!(!window.shows("Verdict: "));
}

#[test]
fn the_verdict_can_be_switched_off() {
    let mut window = TestWindow::on('1');
    window.paste("XX\nXX");
    window.hover((4, 4));
    assert_eq!(window.verdict(), "Stays still");
    window.press(Key::V);
    assert!(!window.shows("Verdict: "));
}

#[test]
fn a_selection_steps_by_itself_and_the_generation_stays() {
    let mut window = TestWindow::with("---------\n-XXX--XXX\n---------\n");
    window.select((0, 0), (2, 4));
    window.type_symbol('.');
    assert_eq!((window.picture().as_str(), window.generation()), ("*....../*...***/*......", 0));
    window.type_symbol(',');
    assert_eq!(window.picture(), "***..***");
    window.type_symbol(',');
    assert_eq!(window.picture(), "*....../*...***/*......");
}

#[test]
fn what_has_no_past_says_so_and_stays() {
    let mut window = TestWindow::with("x = 3, y = 3\nb2o$2o$bo!");
    window.press_with(CTRL, Key::A);
    window.type_symbol(',');
    window.expect("only still lifes, oscillators and spaceships have a past");
    assert_eq!(window.picture(), ".**/**./.*.");
}

#[test]
fn each_paste_mode_meets_the_board_in_its_own_way() {
    for (mode, expected) in [("or", "****"), ("copy", "*.**"), ("xor", "***")] {
        let mut window = TestWindow::with("------\n-XX-X-\n------\n");
        window.menu("Build", &format!("Paste mode: {mode}"));
        window.paste("x = 3, y = 1\nobo!");
        window.drag(&[(1, 2)]);
        assert_eq!(window.picture(), expected, "{mode}");
    }
}

#[test]
fn a_selection_is_shrunk_inverted_and_kept_alone() {
    let mut window = TestWindow::with("X-----\n--X---\n---X--\n-----!\n");
    window.select((0, 1), (3, 4));
    window.menu("Build", "Shrink selection");
    assert_eq!(window.tab().editor.selection, Some(Region { left: 2, top: 1, right: 3, bottom: 2 }));
    window.menu("Build", "Invert");
    assert_eq!(window.picture(), "*...../...*../..*.../.....!");
    window.press_with(Modifiers::SHIFT, Key::Delete);
    assert_eq!(window.picture(), ".*/*.");
    (0..2).for_each(|_| window.press_with(CTRL, Key::Z));
    assert_eq!(window.picture(), "*...../..*.../...*../.....!");
}

#[test]
fn the_generation_is_set_or_made_the_start_and_undo_brings_the_past_back() {
    let mut window = TestWindow::with(GLIDER);
    window.go_to("6");
    let picture = window.picture();
    window.menu("Run", "Make this the start");
    window.press(Key::Enter);
    window.press_with(CTRL, Key::R);
    assert_eq!((window.generation(), window.picture()), (0, picture.clone()));

    window.menu("Run", "Set the generation");
    window.fill_in("Generation", "1e3");
    window.press(Key::Enter);
    assert_eq!((window.generation(), window.picture()), (1000, picture));

    while window.generation() != 6 {
        assert!(window.tab().simulation.undo_label().is_some());
        window.press_with(CTRL, Key::Z);
    }
    window.press_with(CTRL, Key::R);
    assert_eq!(window.picture(), ".*./..*/***");
}

#[test]
fn a_stroke_repeats_with_the_symmetry_and_is_one_undo() {
    let mut window = TestWindow::with("----\n----\n----\n----\n");
    window.menu("Build", "Draw with symmetry");
    window.drag(&[(0, 0), (1, 0)]);
    assert_eq!(window.picture(), "*..*/*..*");
    window.press_with(CTRL, Key::Z);
    window.menu("Build", "Symmetry");
    window.click("Quarter turn");
    window.drag(&[(0, 1)]);
    assert_eq!(window.picture(), ".*../...*/*.../..*.");
}

#[test]
fn two_tabs_are_compared() {
    let mut window = TestWindow::with("XX--\nXX--\n");
    window.menu("File", "New tab");
    window.drop_text("other.txt", "XX--\n--X-\n");
    window.menu("Build", "Compare with another tab");
    window.expect("1 critter only here");
    window.expect("2 critters only in start");
    window.drag(&[(1, 0), (1, 1)]);
    window.drag(&[(1, 2)]);
    window.expect("Every square is the same as in start");
}
