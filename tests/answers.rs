//! `biosphere identify`, `census` and `search`, and the exports of `biosphere run -o`, as a user runs them.
#![cfg(test)]

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::{Value, json};

/// Runs in `patterns/`.
fn biosphere(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_biosphere"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns")).args(arguments.split(' '));
    command
}

fn complaint(assert: &Assert) -> String {
    String::from_utf8_lossy(&assert.get_output().stderr).into_owned()
}

fn answer(command: &mut Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).unwrap()
}

fn exported(arguments: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    biosphere(arguments).arg("-o").arg(&path).assert().success();
    fs::read(path).unwrap()
}

#[test]
fn identify_prints_json_for_each_kind() {
    for (arguments, json) in [
        ("spaceships/glider.rle", r#"{"kind":"spaceship","period":4,"since":0,"dx":1,"dy":1}"#),
        ("spaceships/loafer.rle", r#"{"kind":"spaceship","period":7,"since":0,"dx":-1,"dy":0}"#),
        ("methuselahs/diehard.rle", r#"{"kind":"extinct","period":null,"since":130,"dx":0,"dy":0}"#),
        ("starters/empty.rle", r#"{"kind":"extinct","period":null,"since":0,"dx":0,"dy":0}"#),
        ("starters/fertile-bloom.rle", r#"{"kind":"still","period":1,"since":29,"dx":0,"dy":0}"#),
        (
            "spaceships/glider.rle --edges wrap --size 10x10",
            r#"{"kind":"oscillator","period":40,"since":0,"dx":0,"dy":0}"#,
        ),
        (
            "guns/gosper-glider-gun.rle --limit 1e3",
            r#"{"kind":"unknown","period":null,"since":null,"dx":0,"dy":0,"searched":1000}"#,
        ),
    ] {
        let printed = biosphere(&format!("identify --json {arguments}")).assert().success().stderr("");
        assert!(
            printed.get_output().stdout.starts_with(json.trim_end_matches('}').as_bytes()),
            "{arguments}"
        );
    }
}

#[test]
fn identify_gives_the_long_run_or_the_measurements() {
    for (file, expected) in [
        (
            "methuselahs/r-pentomino",
            json!([null, null, null, {"kind": "settles", "since": 1103, "population": 116}]),
        ),
        ("guns/gosper-glider-gun", json!([null, null, null, {"kind": "gun", "period": 30}])),
        (
            "puffers/blinker-puffer",
            json!([null, null, null, {"kind": "puffer", "period": 8, "dx": -4, "dy": 0}]),
        ),
        ("oscillators/blinker", json!(["xp2_7", 4.0, 0.8, null])),
        ("spaceships/glider", json!(["xq4_153", 4.0, null, null])),
    ] {
        let answer = answer(&mut biosphere(&format!("identify {file}.rle")));
        assert_eq!(
            json!(["apgcode", "heat", "volatility", "long_run"].map(|field| &answer[field])),
            expected
        );
    }
    biosphere("identify oscillators/blinker.rle --details").assert().stdout(
        "period 2 from generation 0\nBounding box  3x3\nPopulation    3\nHeat          4\nVolatility    0.80\n\
         apgcode       xp2_7\n",
    );
}

#[test]
fn run_writes_an_apgcode_or_says_why_not() {
    biosphere("run spaceships/glider.rle -g 3 --to apgcode").assert().success().stdout("xq4_153\n");
    let refused = biosphere("run methuselahs/acorn.rle --to apgcode").assert().code(2).stdout("");
    assert!(complaint(&refused).contains("settles at generation 5,206"));
}

#[test]
fn census_lists_the_most_common_first() {
    let objects = &answer(&mut biosphere("census methuselahs/r-pentomino.rle -g 1103"))["objects"];
    assert_eq!(objects[0], json!({"apgcode": "xs4_33", "name": "Block", "count": 8}));
    assert_eq!(objects.as_array().unwrap().len(), 7);
    biosphere("census parts/eater-1.rle").assert().stdout("1  Eater   xs7_178c\n1  Glider  xq4_153\n");
    biosphere("census starters/empty.rle").assert().success().stdout("no objects\n");
}

#[test]
fn a_search_is_the_same_on_one_thread_and_in_two_parts() {
    let whole = answer(&mut biosphere("search --soups 80 --seed x --symmetry c2_4"));
    assert_eq!(whole["soups"], 80);
    assert_eq!(answer(&mut biosphere("search --soups 80 --seed x --symmetry C2_4 --threads 1")), whole);
    assert_ne!(answer(&mut biosphere("search --soups 80 --seed y --symmetry C2_4")), whole);

    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("search.json");
    biosphere("search --soups 30 --seed x --symmetry C2_4 --resume").arg(&saved).assert().success();
    assert_eq!(answer(biosphere("search --soups 80 --resume").arg(&saved)), whole);

    let before = fs::read(&saved).unwrap();
    assert!(
        complaint(&biosphere("search --seed y --resume").arg(&saved).assert().code(2)).contains("--seed x")
    );
    assert_eq!(fs::read(&saved).unwrap(), before);
    fs::write(&saved, "precious").unwrap();
    assert!(
        complaint(&biosphere("search --resume").arg(&saved).assert().code(2)).contains("not a saved search")
    );
    assert_eq!(fs::read_to_string(&saved).unwrap(), "precious");
}

#[test]
fn a_stored_search_goes_on_as_if_it_had_never_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("search.json");
    fs::write(&saved, include_str!("stored/v1/search.json")).unwrap();
    let whole = answer(&mut biosphere("search --soups 10 --seed stored"));
    assert_eq!(answer(biosphere("search --soups 10 --resume").arg(&saved)), whole);
}

#[test]
fn a_printed_soup_lives_as_long_as_the_search_said() {
    let longest = &answer(&mut biosphere("search --soups 40"))["longest_lived"][0];
    let soup = biosphere(&format!("search --print-soup {}", longest["soup"])).assert().success();
    let fate = answer(biosphere("identify -").write_stdin(soup.get_output().stdout.clone()));
    assert_eq!(fate["long_run"]["since"], longest["generations"]);
}

#[test]
fn a_search_says_what_it_gave_up_and_what_it_cannot_do() {
    let exploded = biosphere("search --soups 2 --rule Seeds").assert().success();
    assert!(complaint(&exploded).contains("gave up on 2 of 2 soups"));
    for (arguments, cause) in [
        ("--rule 23/3/4", "two states"),
        ("--rule B3/S23:T20,20", "open plane"),
        ("--soups -1", "whole number"),
    ] {
        assert!(complaint(&biosphere(&format!("search {arguments}")).assert().code(2)).contains(cause));
    }
}

#[test]
fn identify_reads_standard_input_and_answers_alike_on_every_engine() {
    for engine in ["auto", "tiles", "hashlife"] {
        let mut command = biosphere(&format!("identify - --engine {engine}"));
        command.write_stdin("x = 10, y = 1\n10o!").assert().success().stdout("period 15 from generation 2\n");
    }
    biosphere("identify still-lifes/block.rle --rule B/S").assert().stdout("dies out at generation 1\n");
}

#[test]
fn identify_says_when_it_gave_up_early_or_cannot_read() {
    let gave_up = biosphere("identify other-rules/rule-30.rle").assert().success();
    assert!(gave_up.get_output().stdout.starts_with(b"no cycle found within"));
    assert!(complaint(&gave_up).contains("--limit"));
    assert!(
        complaint(&biosphere("identify missing.rle").assert().code(2).stdout("")).contains("missing.rle")
    );
}

#[test]
fn run_exports_by_extension() {
    let animation = exported("run spaceships/glider.rle -g 8", "run.gif");
    assert_eq!(gif::DecodeOptions::new().read_info(&animation[..]).unwrap().into_iter().flatten().count(), 9);

    let picture = exported("run starters/fertile-bloom.rle", "board.png");
    assert_eq!(
        png::Decoder::new(std::io::Cursor::new(picture)).read_info().unwrap().info().size(),
        (481, 481)
    );

    let table = String::from_utf8(exported("run methuselahs/r-pentomino.rle -g 1103", "table.csv")).unwrap();
    assert_eq!(table.lines().count(), 1 + 1104);
    assert!(table.lines().last().unwrap().starts_with("1103,116,116,0,"));
}

#[test]
fn an_absurd_export_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    // Left to itself, a picture is scaled down to fit.
    for (name, options) in [("old.gif", &[][..]), ("old.csv", &[]), ("old.png", &["--cell-size", "1"])] {
        let path = folder.path().join(name);
        fs::write(&path, "precious").unwrap();
        biosphere("run guns/gosper-glider-gun.rle -g 1e9 -o").arg(&path).args(options).assert().code(2);
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    }
}
