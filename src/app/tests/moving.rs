//! Panning and zooming with a wheel, a touchpad and the hand.

use egui::{MouseWheelSource, MouseWheelUnit, TouchPhase, Vec2, vec2};

use super::*;

/// Scrolls over the board. Returns how far the square under the pointer moved, and by what factor it grew.
fn scroll(
    window: &mut TestWindow,
    unit: MouseWheelUnit,
    deltas: &[Vec2],
    modifiers: Modifiers,
) -> (Vec2, f64) {
    window.press(Key::F);
    window.hover((1, 1));
    let (position, size) = (window.square((1, 1)), window.projection().square);
    for &delta in deltas {
        window.send(Event::MouseWheel {
            unit,
            delta,
            phase: TouchPhase::Move,
            source: MouseWheelSource::Unknown,
            modifiers,
        });
    }
    (0..40).for_each(|_| window.frame());
    (window.square((1, 1)) - position, window.projection().square / size)
}

#[test]
fn two_fingers_pan_and_a_wheel_or_ctrl_zooms() {
    use MouseWheelUnit::{Line, Point};
    let mut window = TestWindow::with(GLIDER);
    let (moved, grown) = scroll(&mut window, Point, &[vec2(30.0, -20.0)], Modifiers::NONE);
    assert!((moved - vec2(30.0, -20.0)).length() < 2.0 && grown == 1.0, "{moved:?}");
    // The whole line in the middle of this gesture could have come from a wheel.
    let (moved, grown) =
        scroll(&mut window, Line, &[vec2(0.0, 0.37), vec2(0.0, 1.0), vec2(0.0, 0.21)], Modifiers::NONE);
    assert!(moved.y > 20.0 && grown == 1.0, "{moved:?}");

    for (unit, delta, modifiers) in
        [(Line, 1.0, Modifiers::NONE), (Line, 0.75, Modifiers::NONE), (Point, 40.0, CTRL)]
    {
        let (moved, grown) = scroll(&mut window, unit, &[vec2(0.0, delta)], modifiers);
        assert!(moved.length() < 3.0 && grown > 1.05, "{delta}: {moved:?} {grown}");
    }
}

#[test]
fn a_pinch_zooms() {
    let mut window = TestWindow::with(GLIDER);
    window.hover((1, 1));
    let size = window.projection().square;
    window.send(Event::Zoom(2.0));
    assert!(window.projection().square >= 2.0 * size);
}

#[test]
fn a_setting_overrules_the_guess() {
    let mut window = TestWindow::with(GLIDER);
    for (choice, unit, zooms) in
        [("Pans", MouseWheelUnit::Line, false), ("Zooms", MouseWheelUnit::Point, true)]
    {
        window.menu("File", "Settings");
        window.click(choice);
        window.click("Close");
        let (moved, grown) =
            scroll(&mut window, unit, &[vec2(0.0, if zooms { 40.0 } else { 1.0 })], Modifiers::NONE);
        assert_eq!((grown > 1.0, moved.y > 10.0), (zooms, !zooms), "{choice}");
    }
}

#[test]
fn the_hand_drags_the_view_and_draws_nothing() {
    let mut window = TestWindow::with(GLIDER);
    window.press(Key::H);
    let from = window.square((0, 0));
    window.drag_on_screen(
        PointerButton::Primary,
        Modifiers::NONE,
        &[from, from + vec2(20.0, 5.0), from + vec2(70.0, 40.0)],
    );
    window.press(Key::T);
    assert!(window.square((0, 0)).distance(from + vec2(70.0, 40.0)) < 1.5);
    assert_eq!(window.picture(), ".*./..*/***");
}
