mod fuzz;
mod questions;
mod reading;
mod refusals;
mod round_trips;
mod rule_families;
mod saving;
mod surroundings;
mod threads;

use super::{Format, Opened, Pattern, ReadError, ReadOptions, Reading, read, write};
use crate::life::{Critter, Progress};

fn try_read(bytes: impl AsRef<[u8]>) -> Result<Opened, ReadError> {
    read(bytes.as_ref(), "sample", &ReadOptions::default(), &Progress::default())
}

fn read_as(text: &str, reading: Reading) -> Result<Opened, ReadError> {
    read(text.as_bytes(), "sample", &ReadOptions { reading, ..ReadOptions::default() }, &Progress::default())
}

fn opened(text: &str) -> Opened {
    try_read(text).unwrap_or_else(|error| panic!("{error}, in {text:?}"))
}

fn written(format: Format, pattern: &Pattern) -> String {
    let mut bytes = Vec::new();
    write(format, pattern, &mut bytes, &Progress::default()).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The world, and then the board or the bounds with `/` between rows.
fn shown(opened: &Opened) -> String {
    let biosphere = &opened.pattern.biosphere;
    let mut text = format!("{}: ", biosphere.world());
    for (extent, place) in
        biosphere.extent().into_iter().flat_map(|extent| extent.places().map(move |place| (extent, place)))
    {
        if place.column == extent.left && place.row > extent.top {
            text.push('/');
        }
        text.push(biosphere.critter_at(place).map_or('.', Critter::appearance));
    }
    text
}

/// The seeds of a property test. `BIOSPHERE_FUZZ_CASES` raises their number for a longer search.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("BIOSPHERE_FUZZ_CASES").map_or(usual, |cases| cases.parse().unwrap())
}
