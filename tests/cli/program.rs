//! What is the same for every subcommand.

use std::process::{Command, Stdio};

use super::biosphere;

/// Elsewhere there is always a display.
#[cfg(target_os = "linux")]
#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_points_to_the_terminal_commands() {
    let home = tempfile::tempdir().unwrap();
    let folders =
        ["HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"].map(|name| (name, home.path()));
    let ended = super::Ended::of(super::command("").envs(folders));
    for phrase in ["display", "biosphere run", "biosphere play"] {
        ended.assert_refused(phrase);
    }
}

#[test]
fn completions_and_the_manual_cover_the_subcommands_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(biosphere(&format!("completions {shell}"), "").printed().contains("generations"), "{shell}");
    }
    let manual = biosphere("manual", "").printed();
    assert!(manual.contains(".TH biosphere 1") && manual.contains("\\-\\-generations"), "{manual}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in [
        "run tests/cases/dashes.txt -g 1e9 --all",
        "run tests/cases/glider.mc --to mc",
        "play",
        "manual",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut program = Command::new(env!("CARGO_BIN_EXE_biosphere"));
        let output = program.args(arguments.split(' ')).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}
