//! A large RLE file, read on several threads and on one.

use std::num::NonZero;

use super::*;
use crate::life::MEBIBYTE;

/// About a megabyte of random rows, with lines that break anywhere.
fn rows(letters: &[&str], seed: u64) -> String {
    let (mut random, mut text) = (fastrand::Rng::with_seed(seed), String::new());
    while text.len() < MEBIBYTE {
        if random.bool() {
            text += &random.u32(1..14).to_string();
        }
        if random.u32(..30) == 0 {
            text.push('\n');
        }
        text += if random.u32(..300) == 0 { "$" } else { letters[random.usize(..letters.len())] };
    }
    text
}

/// Gives the error, if there is one.
fn assert_threads_agree(text: &str, memory: usize) -> Option<String> {
    let on = |threads| {
        let options = ReadOptions { threads: NonZero::new(threads), memory, ..ReadOptions::default() };
        read(text.as_bytes(), "sample", &options, &Progress::default())
    };
    let alone = on(1);
    for threads in [2, 16] {
        match (&alone, on(threads)) {
            (Ok(alone), Ok(shared)) => {
                assert!(alone.pattern.biosphere == shared.pattern.biosphere, "on {threads} threads");
                assert_eq!((&alone.pattern.notes, &alone.notices), (&shared.pattern.notes, &shared.notices));
            }
            (alone, shared) => assert_eq!(alone.as_ref().err(), shared.as_ref().err()),
        }
    }
    alone.err().map(|error| error.to_string())
}

#[test]
fn threads_read_the_same_squares() {
    for (rule, letters) in [("B3/S23", &["b", "o"][..]), ("23/3/40", &[".", ".", "A", "B", "pC"])] {
        let text = format!("#CXRLE Pos=-77,-1001\nx = 1, y = 1, rule = {rule}\n{}!", rows(letters, 1));
        assert_eq!(assert_threads_agree(&text, 256 * MEBIBYTE), None);
        assert!(assert_threads_agree(&text, MEBIBYTE / 8).is_some_and(|error| error.contains("memory")));
    }
}

#[test]
fn threads_make_the_same_of_anything_among_the_rows() {
    let rows = rows(&["b", "o"], 2);
    let (before, after) = rows.split_at(600_000 + rows[600_000..].find('$').unwrap() + 1);
    let long_comment = format!("\n#C {}\n", "3o$".repeat(50_000));
    let far = format!("{}$", 1u64 << 62);
    let readable =
        ["\n#C Costs 2$ or so!\n", &long_comment, "!\nx = 1, y = 1\n", "2000000o$", "99999999999$"];
    for (is_readable, inserts) in [(true, &readable[..]), (false, &["?", "0o", &far, &far.repeat(3)])] {
        for insert in inserts {
            let error =
                assert_threads_agree(&format!("x = 1, y = 1\n{before}{insert}{after}o!"), 256 * MEBIBYTE);
            assert_eq!(error.is_none(), is_readable, "{insert:.30}: {error:?}");
        }
    }
}
