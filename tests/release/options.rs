//! The options for the world and for stepping, in each subcommand that takes them.

use serde_json::json;

use crate::process::{BLINKER, Folder, GLIDER, NONSENSE_RULE, assert_fields, biosphere};

fn summary(flags: &str, pattern: &str) -> String {
    biosphere(&format!("run - --to summary {flags}"), pattern).succeeds()
}

#[test]
fn rule_overrides_the_file() {
    assert_fields(&summary("--rule HighLife", GLIDER), json!({"rule": "B36/S23"}));
    assert_fields(&summary("--rule B3/S -g 1", BLINKER), json!({"rule": "B3/S", "population": 2}));
}

#[test]
fn edges_override_the_file() {
    assert_fields(&summary("--edges dead", GLIDER), json!({"edges": "dead", "columns": 10, "rows": 10}));
    assert_fields(&summary("--edges Wrap", BLINKER), json!({"edges": "wrap", "columns": 5, "rows": 3}));
    assert_fields(&summary("--edges open", BLINKER), json!({"edges": "open", "columns": null}));
}

#[test]
fn size_centers_an_open_pattern_and_keeps_the_top_left_of_a_board() {
    assert_fields(
        &summary("--size 20x10", GLIDER),
        json!({"edges": "dead", "columns": 20, "rows": 10, "bounds": [9, 4, 11, 6]}),
    );
    assert_fields(&summary("--size 20", BLINKER), json!({"columns": 20, "rows": 20, "bounds": [1, 1, 3, 1]}));
    biosphere("run - --size 2x2", GLIDER).is_refused();
}

#[test]
fn list_says_how_to_read_coordinates() {
    let list = "8 9\n2 3\n4 6\n";
    biosphere("run -", list).is_refused();
    for (reading, columns, rows, bounds) in [
        ("row-col-0", 10, 10, [3, 2, 9, 8]),
        ("row-col-1", 10, 10, [2, 1, 8, 7]),
        ("col-row-0", 10, 10, [2, 3, 8, 9]),
        ("col-row-1", 10, 10, [1, 2, 7, 8]),
        ("size-row-col-0", 9, 8, [3, 2, 6, 4]),
        ("size-row-col-1", 9, 8, [2, 1, 5, 3]),
        ("size-col-row-0", 8, 9, [2, 3, 4, 6]),
        ("size-col-row-1", 8, 9, [1, 2, 3, 5]),
    ] {
        let expected = json!({"columns": columns, "rows": rows, "bounds": bounds});
        assert_fields(&summary(&format!("--list {reading}"), list), expected);
    }
}

#[test]
fn identify_play_and_check_take_the_options_for_the_world() {
    // Under this rule, two critters give birth between them, here across the edge.
    let flags = "--list row-col-0 --rule B2/S --edges wrap --size 6x5";
    let (before, after) =
        ("------\n------\n-X---X\n------\n------\n", "------\nX-----\nX-----\nX-----\n------\n");
    let folder = Folder::new().with("list.txt", "2 1\n2 5\n");

    let played = folder.run(&format!("play list.txt {flags}"), "\n").succeeds();
    assert!(played.contains("B2/S, 6x5, wrapping edges") && played.contains("3 critters"), "{played}");

    let identity = folder.run(&format!("identify list.txt --json {flags} --limit 1"), "").succeeds();
    assert_fields(&identity, json!({"kind": "unknown"}));
    let identity = folder.run("identify list.txt --json --list row-col-0 --limit 1", "").succeeds();
    assert_fields(&identity, json!({"kind": "extinct"}));

    let output = format!("Generation 0\n{before}Generation 1\n{after}");
    let report = folder.run(&format!("check - --json --start list.txt {flags}"), output).succeeds();
    assert_fields(&report, json!({"verdict": "correct", "boards": 2}));
}

#[test]
fn results_do_not_depend_on_the_options_for_stepping() {
    for flags in [
        "--engine auto",
        "--engine tiles",
        "--engine hashlife",
        "--engine HashLife",
        "--threads 0",
        "--threads 3",
        "--memory 64",
    ] {
        assert_fields(&summary(&format!("-g 400 {flags}"), GLIDER), json!({"bounds": [100, 100, 102, 102]}));
        let identity = biosphere(&format!("identify - --json {flags}"), GLIDER).succeeds();
        assert_fields(&identity, json!({"kind": "spaceship", "period": 4}));
    }
}

#[test]
fn a_bad_value_exits_with_2() {
    let folder = Folder::new().with("block.txt", "----\n-XX-\n-XX-\n----\n\n----\n-XX-\n-XX-\n----\n");
    let folder = folder.with("glider.rle", GLIDER);
    let rule = format!("--rule {NONSENSE_RULE}");
    for command in ["run glider.rle", "identify glider.rle", "play glider.rle", "check block.txt"] {
        folder.run(command, "").succeeds();
        for flags in [&rule, "--edges nonsense", "--size 0x5", "--size nonsense", "--list nonsense"] {
            folder.run(&format!("{command} {flags}"), "").is_refused();
        }
    }
    for command in ["run glider.rle", "identify glider.rle"] {
        for flags in ["--edges open --size 9x9", "--engine nonsense", "--threads nonsense", "--memory 0"] {
            folder.run(&format!("{command} {flags}"), "").is_refused();
        }
    }
}
