//! The MAP notation: a binary digit for every way in which a square and its neighbors can be alive, in base 64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::life::NeighborSet;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The number of characters for each neighborhood.
pub(super) const LENGTHS: [(usize, NeighborSet); 3] =
    [(86, NeighborSet::MOORE), (22, NeighborSet::HEXAGONAL), (6, NeighborSet::VON_NEUMANN)];

/// Where a rule of two states stands, on which the meaning of a hexagonal map depends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Alone,
    /// As the base of a Generations, History or Super rule.
    Beneath,
}

/// What each entry of a map is about: whether the square is alive, and which neighbors are.
///
/// An entry's number has a binary digit for each square, in reading order. For a hexagonal rule that stands alone,
/// Golly takes the bottom row first and the top row last.
pub(super) fn entries(adjacent: NeighborSet, setting: Setting) -> impl Iterator<Item = (bool, NeighborSet)> {
    const MIDDLE: usize = 8;
    let order = match (adjacent, setting) {
        (NeighborSet::HEXAGONAL, Setting::Alone) => [6, 7, 5, 3, MIDDLE, 4, 2, 0, 1],
        _ => [0, 1, 2, 3, MIDDLE, 4, 5, 6, 7],
    };
    (0..2usize << adjacent.len()).map(move |entry| {
        let squares = order.into_iter().rev().filter(|&square| square == MIDDLE || adjacent.has(square));
        let alive: usize = squares.enumerate().map(|(digit, square)| (entry >> digit & 1) << square).sum();
        (alive >> MIDDLE == 1, NeighborSet(alive as u8))
    })
}

pub(super) fn decode(digits: &str) -> Option<impl Iterator<Item = bool> + use<>> {
    Some(
        BASE64
            .decode(digits)
            .ok()?
            .into_iter()
            .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1)),
    )
}

pub(super) fn encode(outcomes: &[bool]) -> String {
    let byte = |eight: &[bool]| eight.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    BASE64.encode(outcomes.chunks(8).map(byte).collect::<Vec<u8>>())
}
