//! The table of actions against the menus, the manual and the smallest window.

use std::collections::HashSet;

use super::*;
use crate::app::action::{Action, GESTURES};
use crate::app::command::TabCommand;
use crate::app::panels::MENUS;

#[test]
fn no_two_actions_share_a_shortcut() {
    let mut seen = HashSet::new();
    for shortcut in Action::ALL.iter().flat_map(|action| action.shortcuts(false)) {
        assert!(seen.insert(shortcut.name()), "{}", shortcut.name());
    }
}

#[test]
fn every_action_is_in_a_menu_or_is_a_tool() {
    let in_menus: HashSet<_> = MENUS.iter().flat_map(|(_, groups)| groups.concat()).collect();
    let others: Vec<_> =
        Action::ALL.iter().filter(|action| !in_menus.contains(action)).map(|action| action.label()).collect();
    assert_eq!(others, ["Cancel", "Regular", "Fertile", "Erase", "Select", "Hand", "Apply brush"]);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "the manual names Ctrl, where macOS has Cmd")]
fn the_manual_lists_exactly_the_tables_keys() {
    let keys = Action::ALL.iter().filter(|action| !action.shortcuts(false).is_empty()).map(|action| {
        let names: Vec<_> =
            action.shortcuts(false).iter().map(|shortcut| format!("`{}`", shortcut.name())).collect();
        format!("| {} | {} |", names.join(" or "), action.tooltip())
    });
    let expected: Vec<_> =
        GESTURES.iter().map(|(gesture, meaning)| format!("| {gesture} | {meaning} |")).chain(keys).collect();
    let is_row = |line: &&str| {
        line.starts_with('|') && !line.ends_with("What it does |") && !line.starts_with("| ---")
    };
    let listed: Vec<_> = include_str!("../../../docs/keys.md").lines().filter(is_row).collect();
    assert!(listed == expected, "docs/keys.md should list:\n{}", expected.join("\n"));
}

#[test]
fn help_shows_the_rules_and_the_keys() {
    let mut window = TestWindow::new();
    window.press(Key::F1);
    assert!(window.shows("dies of loneliness") && window.shows("Go forward one generation"));
    window.press(Key::Escape);
    assert!(!window.shows("dies of loneliness"));
}

/// The harness itself fails on a control without a name, and on a missing glyph.
#[test]
fn at_800x600_every_screen_and_dialog_keeps_its_buttons_in_the_window() {
    let mut window = TestWindow::launch(Launch::default(), [800.0, 600.0]);
    let check = |window: &TestWindow, what: &dyn std::fmt::Debug| {
        for button in window.harness.query_all_by_role(Role::Button) {
            let (rect, label) = (button.rect(), button.accesskit_node().label().unwrap_or_default());
            let scrolls = crate::files::library::entries().iter().any(|entry| label.ends_with(&entry.name))
                || label.starts_with('(')
                || window.shows("Find a command") && window.harness.state().dialogs.is_open();
            assert!(
                rect.left() >= 0.0 && rect.right() <= 800.5 && (scrolls || rect.bottom() <= 600.0),
                "{what:?}: {label} at {rect:?}"
            );
        }
    };
    for &action in Action::ALL.iter().filter(|&&action| action != Action::Quit) {
        window.apply(TabCommand::Do(action));
        window.settle();
        check(&window, &action);
        (0..3).for_each(|_| window.press(Key::Escape));
    }
    for (title, _) in MENUS {
        window.click_button(title);
        check(&window, &title);
        window.press(Key::Escape);
    }
}

#[test]
fn tab_reaches_the_menus_the_toolbar_the_library_and_the_board() {
    let mut window = TestWindow::on('7');
    window.press(Key::Enter);
    let mut reached = HashSet::new();
    for _ in 0..2 * crate::files::library::entries().len() + 80 {
        for pressed in [true, false] {
            window.send(Event::Key {
                key: Key::Tab,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
        }
        reached.extend(
            window
                .harness
                .query_all_by(|node| node.is_focused())
                .filter_map(|node| node.accesskit_node().label()),
        );
    }
    for label in [
        "File",
        "Help",
        "Open",
        "Back",
        "Speed",
        "Erase",
        "Debug",
        "Search patterns",
        "Stamp Glider",
        "Gosper glider gun",
        "About",
        "Board",
    ] {
        assert!(reached.contains(label), "{label} is not among {reached:?}");
    }
}

#[test]
fn a_letter_counts_by_what_it_types_and_not_by_its_place() {
    let mut window = TestWindow::new();
    let mut type_on = |key, text: &str| {
        for pressed in [true, false] {
            let events = &mut window.harness.input_mut().events;
            events.push(Event::Key {
                key,
                physical_key: Some(key),
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
            events.extend((pressed && !text.is_empty()).then(|| Event::Text(text.into())));
        }
        window.settle();
        (window.was_closed, window.state().settings.mode.is_debug())
    };
    for (key, text) in [(Key::Q, "@"), (Key::Q, "Ω"), (Key::Q, ""), (Key::D, "ð")] {
        assert_eq!(type_on(key, text), (false, false), "{text}");
    }
    assert_eq!(type_on(Key::D, "в"), (false, true));
    assert_eq!(type_on(Key::Q, "Q"), (true, true));
}

#[test]
fn the_palette_finds_every_action_by_its_name() {
    let mut window = TestWindow::on('7');
    window.press_with(CTRL | Modifiers::SHIFT, Key::P);
    for &action in Action::ALL.iter().filter(|&&action| action != Action::FindCommand) {
        window.fill_in("Command", action.label().trim_end_matches('…'));
        // The tooltip of the line that Enter would choose is below the list.
        assert!(window.shows(&window.state().tooltip(action)), "{action:?}");
    }
}

#[test]
fn the_palette_is_worked_by_keys_and_leaves_what_is_not_possible_alone() {
    let mut window = TestWindow::on('7');
    window.press_with(CTRL | Modifiers::SHIFT, Key::P);
    window.fill_in("Command", "zzz");
    assert!(window.shows("No command matches"));
    window.fill_in("Command", "cut");
    window.press(Key::Enter);
    assert!(window.shows("Not possible now"));
    window.fill_in("Command", "stop when");
    window.press(Key::ArrowDown);
    window.press(Key::Enter);
    assert!(window.state().settings.stop_when_cycling && window.state().settings.stop_when_settled);
    assert!(window.generation() == 0 && !window.harness.state().dialogs.is_open());
}

#[test]
fn f10_and_the_arrows_open_a_menu() {
    let mut window = TestWindow::new();
    [Key::F10, Key::ArrowRight, Key::ArrowRight, Key::ArrowDown]
        .into_iter()
        .for_each(|key| window.press(key));
    assert!(window.shows("Keep pattern in view"));
}
