//! Files that must be refused, with a message that names the cause.

use super::try_read;
use crate::files::{ReadOptions, read};
use crate::life::{MEBIBYTE, Progress};

#[test]
fn each_refusal_names_its_cause_and_its_place() {
    let cases: &[(&[u8], &str)] = &[
        (b"", "empty"),
        (b"\n\n", "empty"),
        (b"Only a title\n", "no pattern"),
        (b"# Only a comment\n", "no pattern"),
        (b"Good job!", "no pattern"),
        (b"boo! said the ghost", "no pattern"),
        (b"0 1\n1 0 1\n1 1 1\n", "this row has 2 squares"),
        (b"PK\x03\x04", "zip"),
        (b"NaN;1;0\n0;0;1\n", "found \"NaN\", where 0 or 1"),
        (b"#DIV/0!,1,0\n0,0,1\n", "line 1, column 1"),
        (b"0 1 about 0\n0 0 1 0\n", "line 1, column 5"),
        (b"01\n01\n\n11\n00\n", "one board a file"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x4b", "cut off"),
        (b"\xff\xfeo\0!", "UTF-16"),
        (b"\x7fELF\x02\x01\x01\0\0\x01", "binary"),
        (b"#!/bin/sh\necho '*'\n", "script"),
        (b"\xef\xbb\xbf\n <HTML>", "HTML"),
        (b"x = 1, y = 1, rule = 23/03/4\no!", "B0"),
        (b"x = 1, y = 1, rule = B2-z/S12History\no!", "B2-z/S12History"),
        (b"x = 1, y = 1, rule = B3/S23:T40000,20\no!", "32,768"),
        (b"x = 1, y = 1, ruel = B36/S23\no!", "line 1, column 15"),
        (b"x = 2, y = 1, rule = LifeHistory\nAG!", "state 7"),
        (b"x = 2, y = 1, rule = LifeFertile\nAC!", "state 3"),
        (b"x = 2, y = 1\nAB!", "LifeFertile"),
        (b"x = 2, y = 1\no$\n 2o?o!", "line 3, column 4: found \"?\""),
        (b"bo$2bkko$\n3o!", "line 1, column 6"),
        (b"x = 2, y = 1\no0o!", "a count of 1 or more"),
        (b"x = 2, y = 1\no$12", "cut off"),
        (b"x = 1, y = 1\n500000001o!", "500,000,000"),
        (b"x = 1, y = 1\n4611686018427387904bo!", "2^62"),
        (b"x = 1, y = 1\n18446744073709551615$o!", "2^62"),
        (b"#CXRLE Gen=4611686018427387905\nx = 1, y = 1\no!", "2^62"),
        (b"x = 9, y = 1, rule = B3/S23:T4,4\n7o!", "3 critters outside"),
        (b"#Life 1.06\n0 0\n1\n", "line 3"),
        (b"#Life 1.05\n#P 0 0\n*.x\n", "line 3, column 3"),
        (b"!Name: A\n.O\nO O\n", "line 3, column 2"),
        (b"[M2]\n*$\n.*$\n4 0 0 0 1\n", "cut off"),
        (b"[M2]\n*$\n5 0 0 0 1\n", "level 3"),
        (b"[M2]\n.........*$\n", "8x8"),
        (b"[M2]\n#R NoSuchWorld\n1 0 0 0 3\n", "NoSuchWorld.rule"),
        (b"xq4_15?", "column 7"),
        (b" *T\n*  *\n", "line 1, column 3"),
        (b"##T\n.#.\n", "line 1, column 3"),
        (b"-X-\n-O-\n", "line 2, column 2"),
        (b"-X-\n-0-\n", "line 2, column 2"),
        (b"*\n\t*\n", "a tab"),
        (b"0 1 0\n0 2 0\n", "line 2, column 3"),
        (b"true flase\ntrue true\n", "line 1, column 6"),
        (b"010\n01\n010\n", "line 2, column 1: this row has 2 squares"),
        (b"-X-\n-X-\n\n---\nXXX\n", "line 3"),
        (b"2 3\n-X-\n-X-\n-X-\n-X-\n", "has 4 rows and 3 columns"),
        (b"[[0,1],[1,", "cut off"),
        (b"{\"rows\": [[0,1],[1,", "cut off"),
        (b"{\"name\": \"Dot\", \"size\": [3, 4]}", "has no pattern"),
        (b"*,*,*\n***\n*,,*\n", "line 2, column 1: \"***\" is several squares in one"),
        (b"0 1 0\n0 0 1\n1\n", "this row has 1 square"),
        (b"0,0,1,2\n1,0\n2,1\n0,2\n", "line 1, column 7"),
        (b":table: Not a diagram.\n\t-----\n\t20  May 2013\n", "no diagram"),
        (b"My notes\n*****\nSome words here\n", "line 3"),
        (b"4\n-X--\n--X-\n", "the size says 4 by 4"),
        (b"2 3\n101\n010\n111\n011\n", "the size says 2 by 3"),
        (b">..\n.>.\n..>\n", "which is a critter"),
        (b":marked: With letters.\n\t*.a\n\t***\n", "line 2"),
        (b"! Test\n1k@!\n3.Q\n", "line 3, column 3"),
        (b"| |*|\n| |*\n", "line 2"),
        (b"2 3\n4 5\n6 seven\n", "line 3"),
        (b"3\n3\n2 2\n7 7\n", "outside the size"),
    ];
    let wrong = cases.iter().filter_map(|&(bytes, phrase)| {
        let outcome = try_read(bytes).map(|opened| super::shown(&opened)).map_err(|error| error.to_string());
        let is_right =
            outcome.as_ref().is_err_and(|message| message.starts_with("sample") && message.contains(phrase));
        (!is_right).then(|| format!("{}: {outcome:?}", bytes.escape_ascii()))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_grid_past_the_longest_side_is_refused() {
    for text in [
        "-".repeat(32_769),
        "0,".repeat(1 << 20),
        "\n".repeat(200_000) + "*",
        "-\n".repeat(32_769),
        "*\n".repeat(200_000),
    ] {
        assert!(try_read(text).unwrap_err().to_string().contains("32,768"));
    }
    assert!(try_read("-".repeat(32_768)).is_ok());
}

#[test]
fn an_opened_pattern_never_takes_more_than_its_budget() {
    let mut random = fastrand::Rng::with_seed(1);
    for reach in [1 << 10, 1 << 20, 1 << 60] {
        let pairs: String = (0..500)
            .map(|_| format!("{} {}\n", random.i64(-reach..reach), random.i64(-reach..reach)))
            .collect();
        let text = format!("#Life 1.06\n{pairs}");
        let bytes = try_read(&text).unwrap().pattern.biosphere.bytes();
        let within = |memory| {
            read(
                text.as_bytes(),
                "far",
                &ReadOptions { memory, ..ReadOptions::default() },
                &Progress::default(),
            )
        };
        assert!(within(bytes - 1).unwrap_err().is_out_of_memory() && within(2 * bytes).is_ok(), "{reach}");
    }
}

#[test]
fn reading_keeps_to_the_budget_and_can_be_canceled() {
    let message = |memory, progress: &Progress| {
        read(b"1000000o!", "row", &ReadOptions { memory, ..ReadOptions::default() }, progress)
            .err()
            .map(|error| error.to_string())
    };
    let progress = Progress::default();
    assert!(message(MEBIBYTE, &progress).unwrap().contains("memory budget"));
    assert_eq!(message(20 * MEBIBYTE, &progress), None);
    progress.cancel();
    assert_eq!(message(20 * MEBIBYTE, &progress).unwrap(), "row: canceled");
}
