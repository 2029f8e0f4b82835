//! `biosphere identify` and the exports of `biosphere run -o`, as a user runs them.
#![cfg(test)]

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

/// Runs in `patterns/`.
fn biosphere(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_biosphere"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/patterns")).args(arguments.split(' '));
    command
}

fn complaint(assert: &Assert) -> String {
    String::from_utf8_lossy(&assert.get_output().stderr).into_owned()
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
        biosphere(&format!("identify --json {arguments}"))
            .assert()
            .success()
            .stdout(format!("{json}\n"))
            .stderr("");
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
    let gave_up = biosphere("identify puffers/puffer-train.rle").assert().success();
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
