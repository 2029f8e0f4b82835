//! Stepping, running, going back and the fate.

use super::*;
use crate::app::action::Action;
use crate::app::camera::Camera;
use crate::app::command::{EditCommand, TimeCommand};
use crate::life::{Edges, Rule, World};
use crate::simulation::{Speed, UndoStep};

impl TestWindow {
    pub(super) fn go_to(&mut self, generation: &str) {
        self.press_with(CTRL, Key::G);
        self.fill_in("Generation", generation);
        self.press(Key::Enter);
    }

    fn flat_out(&mut self) {
        let slider = self.harness.get_by_role(Role::Slider).rect();
        self.click_at(slider.right_center() - egui::vec2(1.0, 0.0));
        assert!(self.shows("Flat out"));
    }

    fn run_until_it_stops(&mut self) {
        self.send(Event::Key {
            key: Key::Space,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
        self.wait_for("a stop", |window| !window.tab().simulation.is_running());
        self.send(Event::Key {
            key: Key::Space,
            physical_key: None,
            pressed: false,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
        self.settle();
    }
}

#[test]
fn step_back_and_reset_work_from_the_toolbar_and_the_keys() {
    let mut window = TestWindow::on('7');
    let start = window.biosphere().clone();
    window.click("Step");
    window.press(Key::Enter);
    window.press(Key::Enter);
    assert!(window.shows("Generation 3"));
    window.click("Back");
    window.press(Key::Backspace);
    assert_eq!(*window.biosphere(), start.advanced(1).unwrap());
    window.click("Reset");
    assert_eq!(*window.biosphere(), start);
    window.press_with(CTRL, Key::Z);
    assert_eq!(window.generation(), 1);
    window.press_with(CTRL, Key::R);
    assert_eq!(*window.biosphere(), start);
}

#[test]
fn a_run_takes_edits_and_pauses() {
    let mut window = TestWindow::with("x = 3, y = 1, rule = B3/S23:P12,12\n3o!");
    assert!(window.shows("5 a second"));
    (0..5).for_each(|_| window.type_symbol('+'));
    assert!(window.shows("60 a second"));
    window.click("Run");
    window.wait_for("some generations", |window| window.generation() > 2);
    window.drag(&[(0, 0), (0, 1), (1, 1), (1, 0)]);
    let edited = window.generation();
    window.wait_for("more generations", |window| window.generation() > edited + 2);
    window.click("Pause");
    assert!(window.shows("7 critters") && window.at(1, 1).is_some() && !window.tab().simulation.is_running());
    window.type_symbol('+');
    assert!(window.shows("2 a frame"));
    window.type_symbol('-');
    assert_eq!(window.state().settings.speed, Speed::at_rate(60));
}

#[test]
fn even_flat_out_a_run_stops_at_the_first_still_or_empty_generation() {
    for (key, generation, fate) in
        [('7', 21, "still from 21"), ('8', 29, "still from 29"), ('4', 4, "dies out at generation 4")]
    {
        let mut window = TestWindow::on(key);
        window.expect(fate);
        assert_eq!(window.generation(), 0);
        window.flat_out();
        window.run_until_it_stops();
        assert_eq!(window.generation(), generation);
        assert!(window.shows("Paused"));
    }
}

#[test]
fn a_run_can_stop_on_a_cycle_or_go_on_through_stillness() {
    let mut window = TestWindow::with("x = 10, y = 1\n10o!");
    window.expect("period 15 from generation 2");
    window.menu("Run", "Stop when cycling");
    window.flat_out();
    window.run_until_it_stops();
    assert_eq!(window.generation(), 17);

    window.type_symbol('7');
    window.menu("Run", "Stop when empty or still");
    window.press(Key::Space);
    window.wait_for("a run past the end", |window| window.generation() > 100);
}

#[test]
fn back_goes_exactly_one_generation_after_a_long_fast_run() {
    let mut window = TestWindow::with("x = 3, y = 3\nb2o$2o$bo!");
    let start = window.biosphere().clone();
    window.flat_out();
    window.press(Key::Space);
    window.wait_for("a long run", |window| window.generation() > 1_000_000);
    window.press(Key::Space);
    let reached = window.generation();
    for back in 1..=3 {
        window.press(Key::Backspace);
        assert_eq!(*window.biosphere(), start.advanced(reached - back).unwrap());
    }
}

#[test]
fn go_to_takes_powers_and_the_view_can_follow() {
    let mut window = TestWindow::with(GLIDER);
    window.expect("spaceship, c/4 diagonal");
    window.press(Key::K);
    window.go_to("2^30");
    assert_eq!(
        (window.picture().as_str(), window.at(1 << 28, (1 << 28) + 1)),
        (".*./..*/***", Some(Critter::Regular))
    );
    assert!(window.projection().visible().encloses(window.biosphere().bounds().unwrap()));
    window.go_to("-50");
    window.go_to("+1e1");
    assert_eq!(window.generation(), (1 << 30) - 40);
    window.go_to("soon");
    assert!(window.shows("is no number of generations"));
    window.press(Key::Escape);
    window.go_to("2^62");
    window.press(Key::Enter);
    assert!(window.shows("generations end at 2^62") && window.generation() == 1 << 62);
}

#[test]
fn a_long_jump_shows_progress_and_can_be_canceled() {
    let mut window = TestWindow::with("x = 4, y = 4, rule = B34/S34:T200,200\n4o$ob2o$2obo$b3o!");
    window.menu("Edit", "Random fill");
    window.click("Fill");
    window.press_with(CTRL, Key::G);
    window.fill_in("Generation", "1e15");
    window.harness.key_press(Key::Enter);
    window.expect("Going to generation 1,000,000,000,000,000");
    window.frame();
    window.harness.get_by_label("Cancel").click_accesskit();
    window.settle();
    assert!(window.generation() < 1_000_000_000 && !window.shows("Going to"));
}

#[test]
fn the_timeline_goes_to_the_past_where_an_edit_starts_a_new_future() {
    let mut window = TestWindow::on('7');
    let start = window.biosphere().clone();
    window.go_to("30");
    let plot = window.harness.get_by_label("Timeline").rect();
    let along = |share| plot.lerp_inside(egui::vec2(share, 0.5));
    window.drag_on_screen(PointerButton::Primary, Modifiers::NONE, &[along(0.9), along(0.6), along(0.335)]);
    assert_eq!(*window.biosphere(), start.advanced(10).unwrap());
    let samples = window.tab().simulation.timeline().samples();
    assert_eq!((samples[1].in_state_one, samples[1].changes), (5.0, Some((2.0, 2.0))));

    window.drag(&[(0, 0)]);
    assert!(window.tab().simulation.timeline().last_generation() == 10);
    window.press(Key::Backspace);
    assert_eq!(*window.biosphere(), start.advanced(9).unwrap());
    (0..2).for_each(|_| window.press_with(CTRL, Key::Z));
    assert!(window.tab().simulation.timeline().last_generation() == 30 && window.at(0, 0).is_none());
}

#[test]
fn the_previous_generation_is_shown_beside_the_current_even_after_a_jump() {
    let mut window = TestWindow::with(GLIDER);
    let start = window.biosphere().clone();
    window.go_to("100000");
    window.menu("View", "Previous and current");
    assert!(window.shows("Previous: generation 99,999") && window.shows("Current: generation 100,000"));
    window.wait_for("the previous generation", |window| window.tab().simulation.previous().is_some());
    assert_eq!(window.tab().simulation.previous(), Some(&start.advanced(99_999).unwrap()));
}

#[test]
fn a_setting_swaps_enter_and_space() {
    let mut window = TestWindow::with(GLIDER);
    window.menu("File", "Settings");
    window.click("Space steps");
    window.click("Dark");
    window.click("Close");
    window.press(Key::Space);
    assert_eq!((window.generation(), window.tab().simulation.is_running()), (1, false));
    window.press(Key::Enter);
    assert!(window.tab().simulation.is_running() && window.harness.ctx.theme() == egui::Theme::Dark);
}

#[test]
fn young_critters_are_paler_and_dead_ones_leave_a_trail() {
    let mut window = TestWindow::with("x = 3, y = 1, rule = B3/S23:P5,5\n3o!");
    window.menu("View", "Color by age");
    window.menu("View", "Fading trails");
    window.menu("View", "Animate steps");
    window.press(Key::Enter);
    let lightness = |square| {
        let fill = |shape: &egui::epaint::ClippedShape| match &shape.shape {
            egui::Shape::Rect(rect)
                if (rect.rect.center() - window.square(square)).length() < 2.0
                    && rect.rect.width() < 130.0 =>
            {
                Some(rect.fill.r())
            }
            _ => None,
        };
        window.harness.output().shapes.iter().find_map(fill).unwrap_or(0)
    };
    let [young, old, trail, never] = [(1, 2), (2, 2), (2, 1), (0, 0)].map(lightness);
    assert!(young > old && old > trail && trail > never, "{young} {old} {trail} {never}");
}

#[test]
fn a_cycling_board_reaches_any_generation() {
    let mut window = TestWindow::new();
    let start = window.biosphere().clone();
    window.go_to("1e15");
    assert!(window.biosphere().same_critters(&start.advanced(28 + 1_000_000_000_000_000 % 28).unwrap()));
}

#[test]
fn so_does_one_whose_period_takes_long_to_step() {
    let mut window = TestWindow::with("x = 3, y = 3, rule = B3/S23:T250,251\nbo$2bo$3o!");
    let start = window.biosphere().clone();
    window.go_to("1e15");
    assert!(
        window.biosphere().same_critters(&start.advanced(1_000_000_000_000_000 % (4 * 250 * 251)).unwrap())
    );
}

#[test]
fn the_status_bar_shows_a_far_generation_whole() {
    let mut window = TestWindow::new();
    window.go_to("2^61");
    let is_whole = |shape: &egui::epaint::ClippedShape| {
        matches!(&shape.shape, egui::Shape::Text(text)
            if text.galley.text() == "Generation 2,305,843,009,213,693,952" && !text.galley.elided)
    };
    assert!(window.harness.output().shapes.iter().any(is_whole));
}

#[test]
fn a_blinker_goes_far_ahead_and_one_back() {
    let mut window = TestWindow::with("3o!");
    window.go_to("1e15");
    window.press(Key::Backspace);
    assert_eq!((window.generation(), window.picture().as_str()), (999_999_999_999_999, "*/*/*"));
}

#[test]
fn the_timeline_opens_has_numbers_on_its_axes_and_reads_out_the_pointed_generation() {
    let mut window = TestWindow::with("x = 3, y = 3\nb2o$2o$bo!");
    (0..12).for_each(|_| window.press(Key::Enter));
    let slim = window.harness.get_by_label("Timeline").rect();
    window.send(Event::PointerMoved(slim.lerp_inside(egui::vec2(0.1, 0.5))));
    window.expect("Generation 3: 9 critters, 2 births, 0 deaths");
    assert!(slim.height() < 30.0 && window.texts_in(slim).contains(&"20".to_owned()));

    window.press(Key::G);
    let tall = window.harness.get_by_label("Timeline").rect();
    let left_axis = window.texts_in(tall.with_max_x(tall.left() + 52.0));
    assert!(tall.height() > 100.0 && left_axis == ["0", "5", "10", "15"], "{left_axis:?}");
    assert!(window.shows("births") && !window.shows("fertile"));
}

#[test]
fn passing_a_change_of_board_in_time_fits_the_view_and_ends_the_selection() {
    let mut window = TestWindow::launch(Launch::default(), [1000.0, 700.0]);
    window.drop_text("blinker.txt", "-----\n-XXX-\n-----\n");
    window.press(Key::Enter);
    let large = World::board(40, 30, Edges::Dead).unwrap();
    window.apply(EditCommand::SetWorld(large, Rule::LIFE));
    for (command, columns) in [(TimeCommand::Back, 5), (TimeCommand::GoTo(UndoStep::New("Go"), 1), 40)] {
        window.apply(Action::SelectAll);
        window.apply(command);
        window.settle();
        let board = window.biosphere().world().region();
        assert_eq!((board.columns(), window.tab().editor.selection), (columns, None));
        assert_eq!(window.tab().camera, Camera::Fit(board));
    }
}
