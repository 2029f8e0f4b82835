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

#[cfg(unix)]
#[test]
fn no_message_prints_the_escape_codes_of_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let name = "a\x1b[2J\u{9b}\x07.txt";
    std::fs::write(folder.path().join(name), "prose").unwrap();
    std::fs::write(folder.path().join("ok.rle"), "o!").unwrap();
    for arguments in [
        "run NAME",
        "run ok.rle -o NAME/b.rle",
        "run ok.rle -o b.NAME.x",
        "run ok.rle NAME",
        "check NAME",
        "check .",
        "check . --csv",
    ] {
        let mut command = super::command(&arguments.replace("NAME", name));
        let ended = super::Ended::of(command.current_dir(&folder).env("CLICOLOR_FORCE", "1"));
        let text = ended.out + &ended.errors;
        assert!(text.contains("a\u{fffd}[2J\u{fffd}\u{fffd}"), "{arguments}: {text:?}");
    }
}

#[cfg(unix)]
#[test]
fn checking_a_folder_reports_a_pipe_in_it_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    assert_cmd::Command::new("mkfifo").arg(folder.path().join("pipe")).assert().success();
    std::fs::copy("tests/check/transcripts/correct.dots.txt", folder.path().join("right.txt")).unwrap();
    let mut command = super::command("check .");
    let ended = super::Ended::of(command.current_dir(&folder).timeout(std::time::Duration::from_secs(60)));
    assert!(
        ended.out.contains("a pipe or a device") && ended.out.contains("1 correct, 0 wrong, 1 unreadable"),
        "{ended:?}"
    );
}
