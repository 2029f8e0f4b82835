//! One step, square by square.

use super::*;
use crate::app::lesson::SlowMotion;
use crate::life::plain;

fn on_a_blinker() -> TestWindow {
    let mut window = TestWindow::with("x = 3, y = 1, rule = B3/S23:P5,5\n3o!");
    window.press(Key::M);
    window
}

fn screen(window: &TestWindow) -> &SlowMotion {
    window.tab().screen.slow_motion().unwrap()
}

#[test]
fn it_counts_on_the_previous_board_and_writes_on_the_new_one() {
    let mut window = on_a_blinker();
    (0..7).for_each(|_| window.press(Key::Enter));
    assert!(
        window.shows("Row 1, column 2: 3 neighbors, so a critter is born") && window.shows("Square 8 of 25")
    );
    assert_eq!(screen(&window).written.critters(), plain::picture("/..*"));
    assert_eq!(screen(&window).counted_on, *window.biosphere());
    window.press(Key::Backspace);
    assert!(screen(&window).written.is_empty());

    window.drag(&[(4, 4)]);
    assert!(screen(&window).written.same_critters(&window.biosphere().advanced(1).unwrap()));
    window.press(Key::Enter);
    assert!(window.shows("Written on the new board: generation 2") && window.shows("Square 1 of 25"));
    window.press(Key::Escape);
    assert_eq!((window.generation(), window.picture().as_str()), (0, "***"));
}

#[test]
fn it_plays_pauses_and_is_scrubbed() {
    let mut window = on_a_blinker();
    window.press(Key::Space);
    window.wait_for("the third square", |window| screen(window).index() == 2);
    window.click("Pause");
    let paused_at = screen(&window).index();
    (0..60).for_each(|_| window.frame());
    assert_eq!(screen(&window).index(), paused_at);

    // A tap on a touchpad can come and go within one frame.
    let pos = window.harness.get_by_role_and_label(Role::Slider, "Square").rect().center();
    let tap = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
    window.send(Event::PointerMoved(pos));
    window.harness.input_mut().events.extend(tap);
    window.settle();
    assert!(window.shows("Row 2, column 2: 2 neighbors, so the critter survives"));
    (0..5).for_each(|_| window.type_symbol('+'));
    window.press(Key::Space);
    window.expect("That was the last square");
    assert!(!screen(&window).is_playing && window.generation() == 0);
}

#[test]
fn in_place_the_blinker_goes_wrong_from_its_first_birth_on() {
    let mut window = on_a_blinker();
    window.press(Key::I);
    window.drag(&[(1, 3)]);
    assert!(window.shows("Row 1, column 3: 3 neighbors, so a critter is born"));
    assert!(window.shows("Wrong! The previous board says: 2 neighbors, so the square stays empty"));
    assert_eq!(screen(&window).counted_on.critters(), plain::picture("/..*/.***"));
    window.drag(&[(4, 4)]);
    assert_eq!(screen(&window).counted_on.critters(), plain::picture("/..**/.*.*"));
    assert_eq!(screen(&window).written.critters(), plain::picture("/..*/..*/..*"));
    assert!(window.shows("5 wrong squares"));
    window.click("Update in place");
    assert!(screen(&window).wrong.is_empty());
}

#[test]
fn a_large_pattern_needs_a_selection() {
    let mut window = TestWindow::with("x = 81, y = 81\n3o80$80bo!");
    window.press(Key::M);
    assert!(window.tab().screen.is_board() && window.shows("select a smaller part"));
    window.press(Key::S);
    window.drag(&[(-1, 0), (1, 2)]);
    window.menu("Learn", "Slow motion");
    assert!(window.shows("Square 1 of 9"));
}
