//! Damaged files: each is refused in one line, or opens as something that can be saved again.

use fastrand::Rng;

use super::questions::UNSETTLED;
use super::reading::{BOARD_GLIDERS, OPEN_GLIDERS};
use super::rule_families::SAMPLES;
use super::{opened, seeds, written};
use crate::files::{Format, ListReading, ReadOptions, Reading, read};
use crate::life::{MEBIBYTE, Progress, Region};

const LISTS: [&str; 4] = ["5 5\n1 2\n3 4\n-1 -1\n", "4\n4\n2\n0 0\n3 3\n", "[(1, 2), (3, -4)]", "x,y\n2,3\n"];

const SPLINTERS: [&str; 26] = [
    "> ",
    "`",
    "\n",
    "\r",
    " ",
    "\t",
    "\u{a0}",
    "\u{e9}",
    "\u{4e16}",
    "│",
    "!",
    "$",
    "#",
    "|",
    ",",
    "[",
    "]",
    "=",
    "-",
    "0",
    ":T3",
    "#P ",
    "32768",
    "4611686018427387903",
    "9223372036854775807",
    "18446744073709551615",
];

fn sample(random: &mut Rng) -> &'static [u8] {
    random
        .choice([&OPEN_GLIDERS[..], &BOARD_GLIDERS, &LISTS, &SAMPLES, &UNSETTLED.map(|case| case.0)].concat())
        .unwrap()
        .as_bytes()
}

fn mutated(random: &mut Rng) -> Vec<u8> {
    let mut bytes = sample(random).to_vec();
    for _ in 0..random.usize(1..5) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..4));
        let other = sample(random);
        let replacement = match random.usize(..7) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            2 => bytes[start..end].repeat(random.usize(2..40)),
            3 => other[random.usize(..other.len())..].iter().take(random.usize(..30)).copied().collect(),
            4 => {
                bytes.truncate(start);
                continue;
            }
            _ => random.choice(SPLINTERS).unwrap().into(),
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

/// Whether a message refuses just what it asks for, as `found "***", where "*" would do` would.
fn contradicts_itself(message: &str) -> bool {
    let found = message.split_once("found \"").and_then(|(_, rest)| rest.split_once("\", where "));
    let stray = found
        .is_some_and(|(found, wanted)| found.chars().all(|symbol| wanted.contains(&format!("\"{symbol}\""))));
    let size = message.split_once("the size says ").is_some_and(|(_, rest)| {
        let numbers: Vec<_> = rest.split([' ', ',']).filter(|word| word.parse::<u64>().is_ok()).collect();
        matches!(numbers[..], [a, b, c, d] if (a, b) == (c, d) || (a, b) == (d, c))
    });
    stray || size
}

#[test]
fn no_damaged_file_panics_or_opens_as_something_unsavable() {
    for seed in seeds(20_000) {
        let random = &mut Rng::with_seed(seed);
        let bytes = mutated(random);
        let reading = Reading {
            list: ListReading::all().nth(random.usize(..9)),
            symbols: ["ox", " 0", "012", "-X!", "#>"]
                .get(random.usize(..20))
                .map(|text| text.parse().unwrap()),
            lines: ["2-3", "1", "3-"].get(random.usize(..30)).map(|text| text.parse().unwrap()),
        };
        let options = ReadOptions { memory: MEBIBYTE, reading, ..ReadOptions::default() };
        let name = if seed % 16 == 0 { "damaged.cells" } else { "damaged" };
        let check = || match read(&bytes, name, &options, &Progress::default()) {
            Err(error) => {
                let message = error.to_string();
                assert!(message.len() < 1000 && !message.contains(char::is_control), "{message}");
                assert!(!contradicts_itself(&message), "{message}");
                error.grid_question().inspect(|question| drop(question.choices(question.board)));
            }
            Ok(found) if found.pattern.biosphere.counts().occupied < 10_000 => {
                let biosphere = &found.pattern.biosphere;
                if let Some(place) =
                    biosphere.bounds().map(Region::top_left).filter(|_| !biosphere.rule().is_life_like())
                    && let Ok(next) = biosphere.advanced(1)
                {
                    let forecast = biosphere.forecast(place);
                    assert_eq!(next.state_at(place), forecast.next(), "{}", forecast.reason());
                }
                let format = if seed % 2 == 0 { Format::Rle } else { Format::Macrocell };
                assert_eq!(opened(&written(format, &found.pattern)).pattern, found.pattern);
            }
            Ok(_) => {}
        };
        assert!(std::panic::catch_unwind(check).is_ok(), "seed {seed}: {}", bytes.escape_ascii());
    }
}
