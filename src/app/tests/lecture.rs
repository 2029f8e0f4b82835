//! Full screen and the text size.

use super::*;

#[test]
fn f11_shows_the_board_alone_with_its_generation_and_counts_and_escape_brings_all_back() {
    let mut window = TestWindow::on('7');
    let square = window.projection().square;
    window.press(Key::F11);
    window.press(Key::Enter);
    assert!(window.is_full_screen && !window.shows("Search patterns") && !window.shows("Debug"));
    assert!(window.harness.get_by_label("Generation 1").rect().height() > 40.0 && window.shows("5 critters"));
    let has_counts = |window: &TestWindow| window.texts_in(window.projection().rect).len() >= 100;
    assert!(has_counts(&window) && window.projection().square > square);
    window.press(Key::D);
    assert!(!has_counts(&window));

    window.press(Key::Escape);
    assert!(
        !window.is_full_screen
            && window.projection().square == square
            && !window.state().settings.mode.is_debug()
    );
}

#[test]
fn the_text_size_has_keys_that_work_in_a_dialog_and_stops_at_what_fits() {
    let mut window = TestWindow::new();
    let (speed, zoom) =
        (window.state().settings.speed, |window: &TestWindow| window.harness.ctx.zoom_factor());
    window.menu("File", "Settings");
    assert!(window.shows("Ctrl+Plus, Ctrl+Minus, Ctrl+0") || cfg!(target_os = "macos"));
    window.press_with(CTRL, Key::Equals);
    window.press_with(CTRL | Modifiers::SHIFT, Key::Plus);
    assert_eq!((window.state().settings.text_size, zoom(&window)), (125, 1.25));
    window.press(Key::Escape);
    (0..4).for_each(|_| window.press_with(CTRL, Key::Plus));
    assert!(zoom(&window) == 1.5 && window.shows("has room for only 150%"));
    window.press_with(CTRL, Key::Num0);
    window.press_with(CTRL, Key::Minus);
    assert_eq!((zoom(&window), window.state().settings.speed), (0.9, speed));
}

#[test]
fn full_screen_scales_everything_to_a_large_screen_and_a_search_leaves_it() {
    let mut window = TestWindow::launch(Launch::default(), [1920.0, 1080.0]);
    window.press(Key::F11);
    assert_eq!(window.harness.ctx.zoom_factor(), 1.5);
    window.press_with(CTRL, Key::F);
    window.press(Key::Q);
    assert!(!window.is_full_screen && !window.was_closed && window.harness.ctx.zoom_factor() == 1.0);
}
