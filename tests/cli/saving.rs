use std::fs;

use tempfile::TempDir;

use super::{Ended, GLIDER, command};

fn run_in(folder: &TempDir, arguments: &str) -> Ended {
    Ended::of(command(&format!("run {arguments}")).current_dir(folder).write_stdin(GLIDER))
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn the_extension_picks_the_format() {
    let folder = &tempfile::tempdir().unwrap();
    for (name, start) in [
        ("a.RLE", &b"#CXRLE"[..]),
        ("a.mc", b"[M2]"),
        ("a.cells", b"!Name"),
        ("a.lif", b"#Life 1.06"),
        ("a.txt", b" * \n"),
        ("a.rle.gz", b"\x1f\x8b"),
        ("a.json", b"{\"generation\":4"),
        ("a.png", b"\x89PNG"),
        ("a.gif", b"GIF89a"),
        ("a.csv", b"generation,"),
        ("a.svg", b"<"),
    ] {
        assert_eq!(run_in(folder, &format!("- -g 4 -o {name}")).printed(), "");
        assert!(read(folder, name).starts_with(start), "{name}");
    }
    run_in(folder, "- --to dashes -o a.txt").printed();
    assert_eq!(read(folder, "a.txt"), b"-X-\n--X\nXXX\n");
    run_in(folder, "- -o a.doc").assert_refused(".doc names no format");
    run_in(folder, "- -o a.png --to rle").assert_refused("--to");
}

#[test]
fn picture_options_reach_the_picture() {
    let folder = &tempfile::tempdir().unwrap();
    let saved = |name: &str, options: &str| {
        run_in(folder, &format!("- --size 5x4 -g 2 -o {name} {options}")).printed();
        read(folder, name)
    };
    let bare = saved("a.png", "--cell-size 20 --no-grid");
    assert_eq!(bare[16..24], [0, 0, 0, 100, 0, 0, 0, 80], "the width and the height");
    assert_ne!(saved("a.png", "--cell-size 20 --no-grid --counts"), bare);
    assert_ne!(saved("a.png", "--cell-size 20"), bare);
    assert_ne!(saved("a.gif", "--fps 2"), saved("a.gif", ""));
    let note = |fps: u32| run_in(folder, &format!("- --size 5x4 -g 2 -o a.gif --fps {fps}")).errors;
    assert!(note(30).contains("30 frames a second is rounded to 33.3") && !note(25).contains("rounded"));
    assert_ne!(saved("a.svg", "--answers"), saved("a.svg", ""));
    assert_eq!(String::from_utf8(saved("a.csv", "")).unwrap().lines().count(), 4);
}

#[test]
fn a_missing_extension_is_added_without_replacing_another_file() {
    let folder = &tempfile::tempdir().unwrap();
    assert!(run_in(folder, "- -o glider").errors.contains("glider.rle"));
    run_in(folder, "- -g 1 -o glider").assert_refused("glider.rle already exists");
    assert_eq!(read(folder, "glider.rle"), GLIDER.as_bytes());
    run_in(folder, "- -o glider --to mc").printed();
    assert!(read(folder, "glider.mc").starts_with(b"[M2]"));
}

#[test]
fn a_file_can_be_stepped_in_place_and_says_what_it_loses() {
    let folder = &tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.cells"), "OOO\n").unwrap();
    let ended = run_in(folder, "a.cells -g 1 -o a.cells");
    assert!(ended.errors.contains("the generation number (1)"), "{ended:?}");
    assert_eq!(read(folder, "a.cells"), b"!Name:\nO\nO\nO\n");
}

/// A limit on file size makes a real write fail halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let folder = &tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "old").unwrap();
    let mut shell = assert_cmd::Command::new("sh");
    shell.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" run - --size 900x900 -o a.txt",
        env!("CARGO_BIN_EXE_biosphere"),
    ]);
    Ended::of(shell.current_dir(folder).write_stdin(GLIDER)).assert_refused("a.txt: ");
    assert_eq!(read(folder, "a.txt"), b"old");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_only_with_the_right_to_write_both_it_and_its_folder() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let folder = &tempfile::tempdir().unwrap();
    let set_mode =
        |name, mode| fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(mode)).unwrap();
    fs::write(folder.path().join("a.rle"), GLIDER).unwrap();
    // Root may write anywhere, so there another user runs a copy of the program.
    let is_root = fs::metadata(folder).unwrap().uid() == 0;
    if is_root {
        // A copy made by this process could still be open in another test's fork when it is run.
        assert_cmd::Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_biosphere"))
            .arg(folder.path())
            .assert()
            .success();
    }
    // The second file can be written, but only by its group.
    for (folder_mode, file_mode, phrase) in
        [(0o555, 0o666, "to write in its folder"), (0o777, 0o464, "to write to the file")]
    {
        let mut program =
            std::process::Command::new(if is_root { "./biosphere" } else { env!("CARGO_BIN_EXE_biosphere") });
        if is_root {
            program.uid(65_534).gid(65_534);
        }
        set_mode("a.rle", file_mode);
        set_mode(".", folder_mode);
        program.args(["run", "a.rle", "-g", "1", "-o", "a.rle"]).current_dir(folder);
        let ended = Ended::of(&mut program.into());
        set_mode(".", 0o755);
        ended.assert_refused(&format!("no permission {phrase}"));
        assert_eq!(read(folder, "a.rle"), GLIDER.as_bytes());
    }
}

#[cfg(unix)]
#[test]
fn a_descriptor_is_written_where_the_shell_left_it() {
    let folder = &tempfile::tempdir().unwrap();
    for script in [
        "echo one > log; \"$0\" run - -o /dev/stdout >> log; echo two >> log",
        "echo one > log; \"$0\" run - -o /dev/fd/3 3>> log; echo two >> log",
        "ln -s /dev/stderr link.rle; { echo one >&2; \"$0\" run - -o link.rle; echo two >&2; } 2> log",
    ] {
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_biosphere")]);
        Ended::of(shell.current_dir(folder).write_stdin(GLIDER)).printed();
        assert_eq!(read(folder, "log"), format!("one\n{GLIDER}two\n").as_bytes(), "{script}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_during_a_save_leaves_the_old_file_and_no_other() {
    use std::os::unix::process::ExitStatusExt;
    let folder = &tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.rle"), GLIDER).unwrap();
    let files = || fs::read_dir(folder).unwrap().count();
    // The hangup is ignored, as under `nohup`, so the second signal is the one that ends it.
    let script = "trap '' HUP; exec \"$0\" run a.rle -g 1e15 --all -o a.rle";
    let mut shell = std::process::Command::new("sh");
    let mut child =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_biosphere")]).current_dir(folder).spawn().unwrap();
    while files() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    let kill = format!("kill -HUP {0}; kill -TERM {0}", child.id());
    assert_cmd::Command::new("sh").args(["-c", &kill]).assert().success();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!((files(), read(folder, "a.rle")), (1, GLIDER.into()));
}

#[test]
fn an_empty_plane_opens_again_from_every_format() {
    let folder = &tempfile::tempdir().unwrap();
    fs::write(folder.path().join("dot.rle"), "o!").unwrap();
    for target in ["a.txt", "a.txt --to dashes", "a.rle", "a.mc", "a.cells", "a.lif"] {
        run_in(folder, &format!("dot.rle -g 1 -o {target}")).printed();
        let name = target.split(' ').next().unwrap();
        assert!(
            run_in(folder, &format!("{name} --to summary")).printed().contains("\"population\":0"),
            "{target}"
        );
    }
}
