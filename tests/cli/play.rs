use super::biosphere;

#[test]
fn the_menu_asks_again_after_a_bad_choice() {
    let out = biosphere("play", &b"0\nten\n\xff\n\n3\nq\n"[..]).printed();
    assert!(out.contains("3  Single birth"), "{out}");
    assert_eq!(out.matches("is not on the menu").count(), 4);
    assert!(out.contains("\n2 . . . * . . . . . .\n"), "{out}");
}

#[test]
fn enter_shows_the_previous_and_the_current_board_side_by_side() {
    let out = biosphere("play", "6\r\n\r\n").printed();
    assert!(out.contains("Previous: generation 0    Current: generation 1\n"), "{out}");
    assert!(out.contains("\n2 ! . . . . . . . . .     2 . * . . . . . . . .\n"), "{out}");
    assert!(!out.contains("Row "));
}

#[test]
fn d_toggles_the_debug_lines_in_either_case() {
    let out = biosphere("play", "6\nD\n\nd\n\n").printed();
    assert!(out.contains("Row 1, column 0: 1 regular + 1 fertile x 2 = 3, so a critter is born\n"), "{out}");
    assert!(out.contains("Row 4, column 1: 0 neighbors, so the critter dies of loneliness\n"));
    assert!(!out.split_once("Debug is off").unwrap().1.contains("Row "));
}

#[test]
fn q_or_the_end_of_input_quits() {
    for keys in ["", "q\n1\n\n", "7\n", "7\nQ\n\n", "7\nwhat\n"] {
        assert!(!biosphere("play", keys).printed().contains("Current"), "{keys:?}");
    }
}

#[test]
fn a_file_and_options_replace_the_menu() {
    let out = biosphere("play tests/cases/coordinates.lif --rule B2/S", "\n").printed();
    assert!(out.starts_with("B2/S, open plane."), "{out}");
    assert!(out.contains("-8 . . . . .") && out.contains("-8 . * . * .\n"), "{out}");
    biosphere("play tests/cases/glider.mc --size 300x300", "").assert_refused("biosphere run");
}
