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
fn a_read_only_folder_leaves_the_old_file() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let folder = &tempfile::tempdir().unwrap();
    let set_mode = |mode| fs::set_permissions(folder, fs::Permissions::from_mode(mode)).unwrap();
    fs::write(folder.path().join("a.rle"), GLIDER).unwrap();
    // Root may write anywhere, so there another user runs a copy of the program.
    let is_root = fs::metadata(folder).unwrap().uid() == 0;
    let mut program =
        std::process::Command::new(if is_root { "./biosphere" } else { env!("CARGO_BIN_EXE_biosphere") });
    if is_root {
        // A copy made by this process could still be open in another test's fork when it is run.
        assert_cmd::Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_biosphere"))
            .arg(folder.path())
            .assert()
            .success();
        program.uid(65_534).gid(65_534);
    }
    set_mode(0o555);
    program.args(["run", "a.rle", "-g", "1", "-o", "a.rle"]).current_dir(folder);
    let ended = Ended::of(&mut program.into());
    set_mode(0o755);
    ended.assert_refused("no permission");
    assert_eq!(read(folder, "a.rle"), GLIDER.as_bytes());
}
