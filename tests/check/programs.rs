//! The real output of the Python and Java programs beside this file.

use assert_cmd::Command;
use serde_json::json;

use super::{biosphere, here, verdict};

/// Runs a program on the fertile test board in every style, without a bug and with each of `bugs`.
fn check_all(program: impl Fn() -> Command, styles: &[&str], bugs: &[&str]) {
    let (_, start) = biosphere(&["check", "--test-board", "fertile"], "");
    for style in styles {
        for &bug in ["none"].iter().chain(bugs) {
            let run = program().args([style, bug]).write_stdin(start.clone()).assert().success();
            let found = verdict(run.get_output().stdout.clone(), &[]);
            let expected = if bug == "none" { json!(["correct", 5, []]) } else { json!(["wrong", 5, [bug]]) };
            assert_eq!(
                json!([found["verdict"], found["boards"], found["mistakes"]]),
                expected,
                "{style}: {found}"
            );
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn python_output() {
    let python = || {
        let mut command = Command::new("python3");
        command.env("PYTHONUTF8", "1").arg(here("programs/life.py"));
        command
    };
    check_all(
        python,
        &["stripped", "prompt", "list", "pprint", "emoji", "color", "counts"],
        &[
            "in-place",
            "counts-self",
            "wraps",
            "negative-index",
            "skips-border",
            "no-diagonals",
            "wrong-thresholds",
            "never-updates",
        ],
    );
}

#[test]
#[ignore = "needs Java"]
fn java_output() {
    let classes = tempfile::tempdir().unwrap();
    Command::new("javac").arg("-d").arg(classes.path()).arg(here("programs/Life.java")).assert().success();
    let java = || {
        let mut command = Command::new("java");
        command.arg("-cp").arg(classes.path()).arg("Life");
        command
    };
    check_all(
        java,
        &["pairs", "arrays", "deep", "printf", "plain"],
        &[
            "missing-neighbor",
            "transposed",
            "fertile-double-for-survival",
            "fertile-single-for-birth",
            "fertile-becomes-regular",
        ],
    );
}
