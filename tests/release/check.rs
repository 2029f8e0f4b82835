//! `biosphere check`, as an autograder calls it.

use serde_json::{Value, json};

use crate::process::{Folder, assert_fields, biosphere, first_columns};

const ACROSS: &str = ".....\n.....\n.***.\n.....\n.....\n";
const UPRIGHT: &str = ".....\n..*..\n..*..\n..*..\n.....\n";
/// `UPRIGHT` with a critter missing and a stray one.
const DAMAGED: &str = ".....\n..*..\n..*..\n.....\n....*\n";

fn output(boards: &[&str]) -> String {
    boards.join("\n")
}

/// One submission for each verdict.
fn class() -> Folder {
    Folder::new()
        .with("class/correct.txt", output(&[ACROSS, UPRIGHT, ACROSS]))
        .with("class/unreadable.txt", "The program crashed.\n")
        .with("class/wrong.txt", output(&[ACROSS, DAMAGED]))
}

fn field(line: &str, name: &str) -> Value {
    serde_json::from_str::<Value>(line).unwrap()[name].take()
}

/// Later releases may know more mistakes, so a list of them is only searched.
fn lists(line: &str, name: &str, mistake: &str) -> bool {
    field(line, name).as_array().unwrap().contains(&json!(mistake))
}

#[test]
fn the_worst_verdict_is_the_exit_status_in_every_style() {
    let class = class();
    for style in ["", "--json", "--csv", "--details"] {
        for (outputs, status) in [
            ("class/correct.txt", 0),
            ("class/wrong.txt", 1),
            ("class/unreadable.txt", 2),
            ("missing.txt", 2),
            ("class/wrong.txt class/correct.txt", 1),
            ("class", 2),
        ] {
            let report = class.run(&format!("check {outputs} {style}"), "").exits_with(status);
            assert!(outputs.split(' ').all(|name| report.contains(name)), "{report}");
        }
    }
}

#[test]
fn a_correct_output_has_its_fields() {
    let line = class().run("check class/correct.txt --json", "").succeeds();
    assert_fields(
        &line,
        json!({
            "file": "class/correct.txt", "verdict": "correct", "boards": 3,
            "mistakes": [], "first_wrong": null, "reason": null,
        }),
    );
    assert!(lists(&line, "unrevealed", "wraps") && !lists(&line, "unrevealed", "in-place"), "{line}");
}

#[test]
fn a_wrong_output_has_its_fields() {
    let cells = json!([
        {"row": 3, "col": 2, "expected": "regular", "found": "empty"},
        {"row": 4, "col": 4, "expected": "empty", "found": "regular"},
    ]);
    assert_fields(
        &biosphere("check - --json", output(&[ACROSS, DAMAGED])).exits_with(1),
        json!({
            "file": "-", "verdict": "wrong", "boards": 2, "mistakes": [],
            "first_wrong": {"generation": 1, "cells": cells}, "unrevealed": [],
        }),
    );
}

#[test]
fn an_unreadable_output_has_its_fields() {
    let line = class().run("check class/unreadable.txt --json", "").exits_with(2);
    assert_fields(
        &line,
        json!({"verdict": "unreadable", "boards": 0, "mistakes": [], "first_wrong": null, "unrevealed": []}),
    );
    assert!(field(&line, "reason").is_string(), "{line}");
}

#[test]
fn a_folder_gives_a_line_of_json_for_each_file_in_order() {
    let lines = class().run("check class --json", "").exits_with(2);
    let verdicts: Vec<_> = lines.lines().map(|line| field(line, "verdict")).collect();
    assert_eq!(verdicts, ["correct", "unreadable", "wrong"]);
}

#[test]
fn the_csv_has_its_columns() {
    let class = class().with("=stuck.txt", output(&[ACROSS, ACROSS]));
    let table = class.run("check class/correct.txt class/unreadable.txt =stuck.txt --csv", "").exits_with(2);
    let [heading, correct, unreadable, stuck] = &first_columns(&table, 8)[..] else { panic!("{table}") };
    assert_eq!(heading.join(","), "file,verdict,boards,first_wrong,wrong_squares,mistakes,unrevealed,reason");
    assert_eq!(correct[..6], ["class/correct.txt", "correct", "3", "", "", ""]);
    assert!(correct[6].split(' ').any(|id| id == "wraps") && correct[7].is_empty(), "{table}");
    assert_eq!(unreadable[..7], ["class/unreadable.txt", "unreadable", "0", "", "", "", ""]);
    assert_ne!(unreadable[7], "");
    // The apostrophe keeps a spreadsheet from taking the name for a formula.
    assert_eq!(stuck[..5], ["'=stuck.txt", "wrong", "2", "1", "4"]);
    assert!(stuck[5].split(' ').any(|id| id == "never-updates"), "{table}");
}

#[test]
fn details_gives_the_whole_report_of_each_file() {
    let class = class();
    let report = class.run("check class/wrong.txt", "").exits_with(1);
    let both =
        |style| class.run(&format!("check class/correct.txt class/wrong.txt {style}"), "").exits_with(1);
    assert!(both("--details").contains(&report) && !both("").contains(&report));
}

#[test]
fn start_has_the_first_board_checked() {
    let folder = Folder::new().with("start.txt", ACROSS).with("other.txt", DAMAGED);
    let boards = output(&[ACROSS, UPRIGHT, ACROSS]);
    folder.run("check - --start start.txt", boards.as_str()).succeeds();
    folder.run("check - --start other.txt --stride 1", boards.as_str()).exits_with(1);
}

#[test]
fn symbols_say_which_is_the_critter() {
    let boards = output(&[ACROSS, UPRIGHT, ACROSS]).replace('.', "-");
    biosphere("check - --symbols -*", boards.as_str()).succeeds();
    biosphere("check - --symbols -*!", boards.as_str()).succeeds();
    biosphere("check - --symbols *-", boards.as_str()).exits_with(1);
}

#[test]
fn stride_is_the_distance_between_boards() {
    biosphere("check - --stride 2", output(&[ACROSS, ACROSS])).succeeds();
    biosphere("check - --stride 1", output(&[ACROSS, ACROSS])).exits_with(1);
}

/// One step of a student's program on a 10x10 board, with the mistake that has this id.
fn step_with(mistake: &str, board: &[Vec<char>]) -> Vec<Vec<char>> {
    let mut next = board.to_vec();
    for (row, column) in (0..10_usize).flat_map(|row| (0..10_usize).map(move |column| (row, column))) {
        let source = if mistake == "in-place" { &next } else { board };
        let locate = |index: usize, offset: isize| match (index.checked_add_signed(offset), mistake) {
            (None, "wraps" | "negative-index") => Some(9),
            (Some(10), "wraps") => Some(0),
            (index, _) => index.filter(|&index| index < 10),
        };
        let neighbors: Vec<char> = (-1..=1)
            .flat_map(|down| (-1..=1).map(move |across| (down, across)))
            .filter(|&(down, across)| match (down, across) {
                (0, 0) => mistake == "counts-self",
                (1, 1) if mistake == "missing-neighbor" => false,
                _ => mistake != "no-diagonals" || down == 0 || across == 0,
            })
            .filter_map(|(down, across)| Some(source[locate(row, down)?][locate(column, across)?]))
            .collect();
        let count = neighbors.iter().filter(|&&square| square != '.').count();
        let weight = count + neighbors.iter().filter(|&&square| square == '!').count();
        let for_birth = if mistake == "fertile-single-for-birth" { count } else { weight };
        let for_survival = if mistake == "fertile-double-for-survival" { weight } else { count };
        let is_border = [row, column].iter().any(|index| [0, 9].contains(index));
        let square = match board[row][column] {
            old if mistake == "never-updates" || mistake == "skips-border" && is_border => old,
            '.' if for_birth == 3 || mistake == "wrong-thresholds" && for_birth == 6 => '*',
            '!' if (2..=3).contains(&for_survival) && mistake == "fertile-becomes-regular" => '*',
            old if (2..=3).contains(&for_survival) => old,
            _ => '.',
        };
        let (row, column) = if mistake == "transposed" { (column, row) } else { (row, column) };
        next[row][column] = square;
    }
    next
}

/// What that program prints for three generations of a test board.
fn output_with(mistake: &str, kind: &str) -> String {
    let start = biosphere(&format!("check --test-board {kind}"), "").succeeds();
    let start: Vec<Vec<char>> = start.lines().map(|row| row.chars().collect()).collect();
    let boards = std::iter::successors(Some(start), |board| Some(step_with(mistake, board)));
    let rows =
        |board: Vec<Vec<char>>| board.into_iter().map(String::from_iter).collect::<Vec<_>>().join("\n");
    (0..4).zip(boards).map(|(number, board)| format!("Generation {number}\n{}\n", rows(board))).collect()
}

#[test]
fn each_mistake_keeps_its_id() {
    for (mistake, kind, flags) in [
        ("in-place", "regular", ""),
        ("counts-self", "regular", ""),
        ("wraps", "regular", ""),
        ("no-wrap", "regular", "--edges wrap"),
        ("negative-index", "regular", ""),
        ("skips-border", "regular", ""),
        ("no-diagonals", "regular", ""),
        ("missing-neighbor", "regular", ""),
        ("wrong-thresholds", "regular", ""),
        ("transposed", "regular", ""),
        ("never-updates", "regular", ""),
        ("fertile-double-for-survival", "fertile", ""),
        ("fertile-single-for-birth", "fertile", ""),
        ("fertile-becomes-regular", "fertile", ""),
    ] {
        let line = biosphere(&format!("check - --json {flags}"), output_with(mistake, kind)).exits_with(1);
        assert!(lists(&line, "mistakes", mistake), "{mistake}: {line}");
    }
    biosphere("check -", output_with("none", "fertile")).succeeds();
}

#[test]
fn a_wrong_square_may_be_fertile() {
    let line = biosphere("check - --json", output_with("fertile-becomes-regular", "fertile")).exits_with(1);
    let cell = &field(&line, "first_wrong")["cells"][0];
    assert_eq!([&cell["expected"], &cell["found"]], ["fertile", "regular"]);
}

#[test]
fn a_test_board_is_ten_rows_of_ten_squares() {
    for (kind, symbols) in [("regular", ".*"), ("fertile", ".*!")] {
        let board = biosphere(&format!("check --test-board {kind}"), "").succeeds();
        assert_eq!(board.lines().map(str::len).collect::<Vec<_>>(), [10; 10]);
        assert!(board.lines().flat_map(str::chars).all(|square| symbols.contains(square)), "{board}");
        assert!(symbols.chars().all(|symbol| board.contains(symbol)), "{board}");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in [
        "",
        "- --nonsense",
        "- --json --csv",
        "- --stride 0",
        "- --start missing.rle",
        "--test-board nonsense",
    ] {
        biosphere(&format!("check {arguments}"), output(&[ACROSS, UPRIGHT])).is_refused();
    }
}
