//! `biosphere play`, with its keys piped in.

use crate::process::{BLINKER, Folder, biosphere};

fn played(keys: &str) -> String {
    Folder::new().with("blinker.txt", BLINKER).run("play blinker.txt", keys).succeeds()
}

#[test]
fn the_menu_keeps_its_nine_keys() {
    let menu = biosphere("play", "").succeeds();
    for entry in [
        "1  Empty",
        "2  One critter",
        "3  Single birth",
        "4  Middle pattern",
        "5  Edges and corners",
        "6  Fertile birth",
        "7  Glider to block",
        "8  Fertile bloom",
        "9  Fertile fountain",
    ] {
        assert!(menu.contains(entry), "{menu}");
    }
    let game = biosphere("play", "nonsense\n6\n").succeeds();
    assert!(game.contains("\n2 ! . . . . . . . . .\n"), "{game}");
}

#[test]
fn enter_steps_and_shows_both_boards_side_by_side() {
    let game = played("\n");
    let has_line = |line: &str| game.lines().any(|found| found.split_whitespace().eq(line.split(' ')));
    assert!(has_line("Previous: generation 0 Current: generation 1"), "{game}");
    assert!(has_line("1 . * * * . 1 . . * . ."), "{game}");
    assert!(!game.contains("generation 2") && played("\n\n").contains("generation 2"));
}

#[test]
fn d_turns_the_debug_lines_on_and_off() {
    for (keys, has_lines) in [("\n", false), ("d\n\n", true), ("D\n\n", true), ("d\nd\n\n", false)] {
        assert_eq!(played(keys).contains("Row 0, column 2"), has_lines, "{keys:?}");
    }
}

#[test]
fn q_or_the_end_of_input_quits() {
    for keys in ["", "q\n\n", "Q\n\n", "quit\n\n"] {
        let game = played(keys);
        assert!(game.contains("generation 0") && !game.contains("generation 1"), "{keys:?}");
    }
}

#[test]
fn the_pattern_may_come_from_standard_input() {
    let game = biosphere("play -", BLINKER).succeeds();
    assert!(game.contains("\n1 . * * * .\n"), "{game}");
}

#[test]
fn bad_input_or_usage_exits_with_2() {
    for arguments in ["play -", "play missing.rle", "play --nonsense"] {
        biosphere(arguments, "These words hold no pattern.\n").is_refused();
    }
}
