//! Where the board is, and what is drawn on and around it.

use egui::{Color32, Rect, Shape};

use super::*;
use crate::app::age_theme::AgeTheme;
use crate::app::camera::Camera;
use crate::app::command::ViewCommand;

const BLINKER: &str = "x = 3, y = 1, rule = B3/S23:P5,5\n3o!";

impl TestWindow {
    fn board_rect(&self) -> Rect {
        self.projection().rect_of(self.biosphere().extent().unwrap())
    }

    /// The width and the color of the first rounded body that is painted on a square.
    fn body_on(&self, square: (i64, i64)) -> Option<(f32, Color32)> {
        self.shapes().find_map(|shape| match shape {
            Shape::Rect(body)
                if body.rect.center().distance(self.square(square)) < 2.0 && body.rect.width() < 130.0 =>
            {
                Some((body.rect.width(), body.fill))
            }
            _ => None,
        })
    }

    fn look_at(&mut self, center: Place, zoom: f64) {
        self.apply(ViewCommand::Look(Camera::Free { center, within: [0.5; 2], zoom }));
        self.settle();
    }

    /// Takes a step, and stops at the first frame that shows it.
    fn start_step(&mut self) {
        (0..15).for_each(|_| self.frame());
        let next = self.generation() + 1;
        self.apply(crate::app::action::Action::Step);
        self.wait_for("the step", |window| window.generation() == next);
        self.frame();
    }
}

#[test]
fn the_first_board_is_at_least_600_points_wide() {
    assert!(TestWindow::new().board_rect().width() >= 600.0);
}

#[test]
fn no_side_panel_moves_or_covers_the_board() {
    for size in [[800.0, 600.0], [1040.0, 700.0], [1200.0, 800.0], [1280.0, 720.0], [1920.0, 1080.0]] {
        let mut window = TestWindow::launch(Launch::default(), size);
        let changes: [fn(&mut TestWindow); 5] = [
            |_| {},
            |window| window.press_with(CTRL, Key::L),
            |window| window.drop_text("wide.rle", "x = 60, y = 1\n60o!"),
            |window| window.press(Key::P),
            |window| window.type_symbol('['),
        ];
        for (index, change) in changes.into_iter().enumerate() {
            change(&mut window);
            let before = window.board_rect();
            for key in [Key::D, Key::C, Key::C, Key::D] {
                window.press(key);
                assert_eq!(window.board_rect(), before, "{size:?}, change {index}");
                assert!(window.projection().rect.contains_rect(before), "{size:?}, change {index}");
            }
        }
    }
}

#[test]
fn a_birth_grows_in_and_a_death_fades_out_and_then_no_frame_is_asked_for() {
    let mut window = TestWindow::with(BLINKER);
    let (whole, blue) = window.body_on((2, 2)).unwrap();
    window.start_step();
    let [born, died] = [(1, 2), (2, 1)].map(|square| window.body_on(square).unwrap());
    assert!(born.0 < whole && born.1 == blue && died.0 == whole && died.1.a() < 255, "{born:?} {died:?}");
    assert_eq!(window.picture(), "*/*/*");

    (0..9).for_each(|_| window.frame());
    assert_eq!([(1, 2), (2, 1)].map(|square| window.body_on(square)), [Some((whole, blue)), None]);
    window.wait_for("rest", |window| !window.harness.ctx.has_requested_repaint());
}

#[test]
fn small_squares_are_animated_too() {
    let mut window = TestWindow::with(BLINKER);
    window.look_at(Place::new(2, 2), 8.0);
    let changing = |window: &TestWindow| {
        window.shapes().find_map(|shape| match shape {
            Shape::Mesh(mesh)
                if mesh.texture_id == egui::TextureId::default()
                    && window.board_rect().contains_rect(mesh.calc_bounds()) =>
            {
                Some(mesh.calc_bounds())
            }
            _ => None,
        })
    };
    window.start_step();
    assert_eq!(changing(&window), Some(window.board_rect().shrink(8.0)));
    (0..9).for_each(|_| window.frame());
    assert_eq!(changing(&window), None);
}

#[test]
fn a_setting_turns_the_animation_off() {
    let mut window = TestWindow::with(BLINKER);
    window.menu("File", "Settings");
    window.click("Animate births");
    window.click("Close");
    window.start_step();
    assert_eq!([(1, 2), (2, 1)].map(|square| window.body_on(square)), [window.body_on((2, 2)), None]);
}

#[test]
fn counts_that_change_something_are_larger_than_the_rest() {
    let mut window = TestWindow::with(BLINKER);
    window.press(Key::D);
    let height = |square| {
        window.shapes().find_map(|shape| match shape {
            Shape::Text(text)
                if text.visual_bounding_rect().center().distance(window.square(square)) < 3.0 =>
            {
                Some(text.galley.size().y)
            }
            _ => None,
        })
    };
    let [born, dies, survives, stays_empty] =
        [(1, 2), (2, 1), (2, 2), (1, 1)].map(|square| height(square).unwrap());
    assert!(born == dies && survives == stays_empty && born > 1.5 * survives);
}

#[test]
fn pointing_at_a_line_of_the_list_lights_and_explains_its_square() {
    let mut window = TestWindow::with(BLINKER);
    window.press(Key::D);
    let is_lit = |window: &TestWindow| {
        let square = window.projection().rect_of_square(Place::new(3, 2));
        window.shapes().any(
            |shape| matches!(shape, Shape::Rect(frame) if frame.rect == square && frame.stroke.width > 5.0),
        )
    };
    assert!(!is_lit(&window));
    window.send(Event::PointerMoved(window.harness.get_by_label_contains("(3, 2)").rect().center()));
    window.settle();
    assert!(is_lit(&window) && window.shows("Row 3, column 2: 3 neighbors"));
    window.hover((0, 0));
    assert!(!is_lit(&window));
}

#[test]
fn every_tenth_line_is_heavier() {
    let mut window = TestWindow::with("x = 1, y = 1, rule = B3/S23:P25,3\no!");
    window.frame();
    let upright = |shape: &Shape| match shape {
        Shape::LineSegment { points: [top, bottom], stroke }
            if bottom.y - top.y == window.board_rect().height() =>
        {
            Some((window.projection().world_from_screen(*top).column, stroke.color))
        }
        _ => None,
    };
    let lines: std::collections::BTreeMap<_, _> = window.shapes().filter_map(upright).collect();
    let heavier: Vec<_> =
        lines.iter().filter(|(_, color)| **color != lines[&1]).map(|(column, _)| *column).collect();
    assert_eq!(heavier, [0, 10, 20]);
}

#[test]
fn the_pointers_place_and_the_selections_size_and_population_are_shown() {
    let mut window = TestWindow::with(BLINKER);
    window.hover((4, 1));
    assert!(window.shows("Row 4, column 1"));
    window.press(Key::S);
    window.drag(&[(1, 0), (2, 2)]);
    assert!(window.shows("Selection 3x2, 2 critters"));
}

#[test]
fn both_rulers_write_numbers_one_way() {
    let mut window = TestWindow::with(GLIDER);
    for halvings in 4..44 {
        window.look_at(Place::new(0, 0), 0.5f64.powi(halvings));
        let board = window.projection().rect;
        let above = window.texts_in(Rect::from_x_y_ranges(board.x_range(), board.top() - 16.0..=board.top()));
        let left =
            window.texts_in(Rect::from_x_y_ranges(board.left() - 54.0..=board.left(), board.y_range()));
        assert!(above.len() > 2 && left.len() > 2, "{above:?} {left:?}");
        let exponent = |label: &String| label.split_once('e').map(|(_, exponent)| exponent.to_owned());
        let exponents: std::collections::HashSet<_> =
            above.iter().chain(&left).filter(|label| *label != "0").map(exponent).collect();
        assert_eq!(exponents.len(), 1, "{above:?} {left:?}");
    }
}

#[test]
fn a_color_theme_turns_ages_on_and_recolors_them() {
    let mut window = TestWindow::with(BLINKER);
    let mut colors = vec![window.body_on((2, 2)).unwrap().1];
    for _ in 1..AgeTheme::ALL.len() {
        window.press(Key::A);
        let color = window.body_on((2, 2)).unwrap().1;
        assert!(window.state().settings.trails && !colors.contains(&color));
        colors.push(color);
    }
    window.menu("View", "Color theme");
    window.click("Ocean");
    assert_eq!(window.body_on((2, 2)).unwrap().1, colors[1]);
}

#[test]
fn a_pattern_without_fertile_critters_has_no_word_of_them_and_on_the_plane_no_asterisks() {
    let slanted_lines = |window: &TestWindow| {
        let is_slanted = |shape: &&Shape| matches!(shape, Shape::LineSegment { points: [from, to], .. } if from.x != to.x && from.y != to.y && window.projection().rect.contains(*from));
        window.shapes().filter(is_slanted).count()
    };
    let mut window = TestWindow::with(GLIDER);
    window.press(Key::G);
    assert!(window.shows("5 critters") && !window.shows("fertile") && slanted_lines(&window) == 0);
    window.press(Key::W);
    window.drag(&[(0, 0)]);
    assert!(window.shows("5 regular, 1 fertile") && slanted_lines(&window) == 10);
    assert_eq!(slanted_lines(&TestWindow::with(BLINKER)), 6);
}
