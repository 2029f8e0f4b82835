//! `biosphere run`.

use std::io::Cursor;
use std::process::Stdio;

use serde_json::json;

use crate::process::{BLINKER, Folder, GLIDER, assert_fields, biosphere, first_columns};

/// One regular and two fertile critters, which give two births and die.
const FERTILE: &str = "----\n-X--\n!---\n----\n-!--\n";

#[test]
fn generations_may_be_spelled_in_several_ways() {
    for (flag, generation) in [
        ("", 0),
        ("-g 3", 3),
        ("-g3", 3),
        ("--generations 1000", 1000),
        ("--generations=1,000", 1000),
        ("-g 1_000", 1000),
        ("-g 1e6", 1_000_000),
        ("-g 2.5e3", 2500),
        ("-g 2^62", 1_u64 << 62),
    ] {
        let summary = biosphere(&format!("run - --to summary {flag}"), GLIDER).succeeds();
        assert_fields(&summary, json!({"generation": generation, "population": 5}));
    }
}

#[test]
fn each_format_prints_its_text() {
    for (format, pattern, text) in [
        ("critters", FERTILE, "    \n *  \n!   \n    \n !  \n"),
        ("dashes", FERTILE, FERTILE),
        ("rle", GLIDER, GLIDER),
        ("RLE", FERTILE, "x = 4, y = 5, rule = LifeFertile:P4,5\n$.A$B2$.B!\n"),
        ("life106", GLIDER, "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
    ] {
        assert_eq!(biosphere(&format!("run - --to {format}"), pattern).succeeds(), text);
    }
    let plaintext = biosphere("run - --to cells", GLIDER).succeeds();
    let rows = plaintext.lines().filter(|line| !line.starts_with('!')).map(|row| row.trim_end_matches('.'));
    assert_eq!(rows.collect::<Vec<_>>(), [".O", "..O", "OOO"]);
    let macrocell = biosphere("run - --to mc", FERTILE).succeeds();
    assert!(macrocell.starts_with("[M2]"), "{macrocell}");
    assert_eq!(biosphere("run - --to dashes", macrocell).succeeds(), FERTILE);
}

#[test]
fn a_board_prints_as_critters_and_the_plane_as_rle() {
    assert_eq!(biosphere("run - -g 1", BLINKER).succeeds(), "  *  \n  *  \n  *  \n");
    assert_eq!(biosphere("run - -g 4", GLIDER).succeeds(), format!("#CXRLE Pos=1,1 Gen=4\n{GLIDER}"));
}

#[test]
fn all_prints_each_generation_under_its_number() {
    assert_eq!(
        biosphere("run - -g 1 --all --to dashes", BLINKER).succeeds(),
        format!("Generation 0\n{BLINKER}Generation 1\n--X--\n--X--\n--X--\n")
    );
}

#[test]
fn the_summary_has_its_fields() {
    assert_fields(
        &biosphere("run - --to summary", FERTILE).succeeds(),
        json!({
            "generation": 0, "population": 3, "fertile": 2, "rule": "B3/S23",
            "edges": "dead", "columns": 4, "rows": 5, "bounds": [0, 1, 1, 4],
        }),
    );
    assert_fields(
        &biosphere("run - -g 1 --to summary", "x = 1, y = 1\no!").succeeds(),
        json!({
            "generation": 1, "population": 0, "fertile": 0, "rule": "B3/S23",
            "edges": "open", "columns": null, "rows": null, "bounds": null,
        }),
    );
}

#[test]
fn the_extension_picks_what_is_saved() {
    let folder = Folder::new().with("glider.rle", GLIDER);
    for (flags, name, format) in [
        ("-o a.rle", "a.rle", "rle"),
        ("--output a.mc", "a.mc", "mc"),
        ("-o a.cells", "a.cells", "cells"),
        ("-o a.lif", "a.lif", "life106"),
        ("-o a.life", "a.life", "life106"),
        ("-o a.txt", "a.txt", "critters"),
        ("-o a.json", "a.json", "summary"),
        ("-o b.txt --to dashes", "b.txt", "dashes"),
        ("-o c", "c.rle", "rle"),
        ("-o c --to mc", "c.mc", "mc"),
    ] {
        assert_eq!(folder.run(&format!("run glider.rle {flags}"), "").succeeds(), "");
        assert_eq!(folder.text(name), folder.run(&format!("run glider.rle --to {format}"), "").succeeds());
    }
    folder.run("run glider.rle -o c", "").is_refused();
    assert_eq!(folder.run("run glider.rle -o -", "").succeeds(), GLIDER);
}

#[test]
fn a_name_that_ends_in_gz_is_packed() {
    let folder = Folder::new();
    folder.run("run - -o a.rle.gz", GLIDER).succeeds();
    assert!(folder.bytes("a.rle.gz").starts_with(b"\x1f\x8b"));
    assert_eq!(folder.run("run a.rle.gz", "").succeeds(), GLIDER);
}

/// The file that `run` saves from a pattern with these flags.
fn saved(pattern: &str, name: &str, flags: &str) -> Vec<u8> {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("run - -o {name} {flags}"), pattern).succeeds(), "");
    folder.bytes(name)
}

#[test]
fn a_population_table_has_its_columns() {
    let table = String::from_utf8(saved(FERTILE, "a.csv", "-g 2")).unwrap();
    assert_eq!(
        first_columns(&table, 6),
        [
            ["generation", "population", "regular", "fertile", "births", "deaths"],
            ["0", "3", "1", "2", "", ""],
            ["1", "2", "2", "0", "2", "3"],
            ["2", "0", "0", "0", "0", "2"],
        ]
    );
}

#[test]
fn a_png_follows_its_flags() {
    let picture = |flags| saved(BLINKER, "a.png", flags);
    let size = |flags| png::Decoder::new(Cursor::new(picture(flags))).read_info().unwrap().info().size();
    assert_eq!(size("--cell-size 20"), (101, 61));
    assert_eq!(size("--cell-size 1 --no-grid"), (5, 3));
    assert_eq!(size("--cell-size 256 --no-grid"), (1280, 768));
    assert_ne!(picture("--counts"), picture(""));
    assert_ne!(picture("-g 1"), picture(""));
}

#[test]
fn a_gif_follows_its_flags() {
    let animation = |flags: &str| saved(BLINKER, "a.gif", &format!("-g 2 --cell-size 16 {flags}"));
    let frames = |flags| {
        let decoder = gif::Decoder::new(Cursor::new(animation(flags))).unwrap();
        let width = decoder.width();
        (width, decoder.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>())
    };
    // A delay is in hundredths of a second.
    assert_eq!(frames("--fps 1"), (81, vec![100; 3]));
    assert_eq!(frames("--fps 50 --no-grid"), (80, vec![2; 3]));
    assert_eq!(animation(""), animation("--fps 8"));
    assert_ne!(animation(""), animation("--counts"));
}

#[test]
fn a_worksheet_follows_its_flags() {
    let sheet = |flags| String::from_utf8(saved(BLINKER, "a.svg", flags)).unwrap();
    assert!(sheet("").contains("<svg"));
    assert_eq!(sheet(""), sheet("-g 3"));
    assert_ne!(sheet(""), sheet("-g 2"));
    assert_ne!(sheet(""), sheet("--answers"));
}

#[test]
fn a_notice_stays_out_of_the_result() {
    let outcome = biosphere("run -", GLIDER.replace('!', ""));
    assert_eq!(outcome.succeeds(), GLIDER);
    assert_ne!(outcome.stderr, "");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new().with("blinker.txt", BLINKER);
    let mut command = folder.command("run blinker.txt --all -g 1e6");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn bad_input_or_usage_exits_with_2() {
    biosphere("run -", "These words hold no pattern.\n").is_refused();
    for arguments in [
        "",
        "missing.rle",
        "- --nonsense",
        "- -g nonsense",
        "- -g 2^64",
        "- --to nonsense",
        "- -o a.nonsense",
        "- -o missing/a.rle",
        "- -o a.png --cell-size 0",
        "- -o a.gif --fps 0",
    ] {
        biosphere(&format!("run {arguments}"), GLIDER).is_refused();
    }
}
