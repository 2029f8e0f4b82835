//! `--help`, `--version`, `biosphere completions`, `biosphere manual`, and the program without a subcommand.

use crate::process::biosphere;

const SUBCOMMANDS: [&str; 6] = ["run", "play", "identify", "check", "completions", "manual"];

#[test]
fn every_subcommand_is_listed_and_has_help() {
    for flag in ["-h", "--help", "help"] {
        let help = biosphere(flag, "").succeeds();
        for name in SUBCOMMANDS {
            assert!(help.lines().any(|line| line.trim_start().starts_with(name)), "{name} in {help}");
            let arguments = if flag == "help" { format!("help {name}") } else { format!("{name} {flag}") };
            assert!(biosphere(&arguments, "").succeeds().contains(&format!(" {name}")), "{arguments}");
        }
    }
}

#[test]
fn the_version_follows_the_name() {
    for flag in ["-V", "--version"] {
        assert_eq!(biosphere(flag, "").succeeds(), format!("biosphere {}\n", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn completions_prints_a_script_for_each_shell() {
    for (shell, command) in [
        ("bash", "complete -F"),
        ("zsh", "#compdef biosphere"),
        ("fish", "complete -c biosphere"),
        ("elvish", "edit:completion:arg-completer[biosphere]"),
        ("powershell", "Register-ArgumentCompleter"),
    ] {
        let script = biosphere(&format!("completions {shell}"), "").succeeds();
        assert!(script.contains(command) && script.contains("generations"), "{shell}");
    }
}

#[test]
fn manual_prints_a_man_page_with_every_subcommand() {
    let page = biosphere("manual", "").succeeds().to_lowercase();
    assert!(page.contains(".th biosphere 1"), "{page}");
    for name in SUBCOMMANDS {
        assert!(page.contains(&format!("biosphere {name}")), "{name}");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in ["--nonsense", "completions", "completions nonsense", "manual --nonsense"] {
        biosphere(arguments, "").is_refused();
    }
}

/// Other systems always have a display, so the window would open.
#[cfg(target_os = "linux")]
#[test]
fn the_window_exits_with_2_without_a_display() {
    let folder = crate::process::Folder::new().with("glider.rle", crate::process::GLIDER);
    for arguments in ["", "glider.rle"] {
        let outcome = folder.run(arguments, "");
        outcome.is_refused();
        // A usage error has the same status, but does not speak of a display.
        assert!(outcome.stderr.contains("display"), "{outcome:?}");
    }
}
