//! The picture of one square, in indexed color.

use super::glyphs::PlacedText;
use crate::engine::Shade;
use crate::life::{Rule, State, StateColor};

/// Squares from this many pixels up have room for a symbol.
const SMALLEST_WITH_SYMBOL: u32 = 12;
/// The steps from a square's color to that of its ink, for smooth text.
const TINTS: u8 = 7;
/// The colors that squares can have, each with its ink: empty, about to see a birth, blue, orange, and then
/// the stages of fading.
const LIGHT_COLORS: [(u32, u32); 10] = [
    (0xFF_FFFF, 0x5A_6470),
    (0xD6_EAF6, 0x00_4A75),
    (0x00_72B2, 0xFF_FFFF),
    (0xE6_9F00, 0x1A_1A1A),
    (0xAD_76D1, 0x1A_1A1A),
    (0xB6_85D6, 0x1A_1A1A),
    (0xBF_94DC, 0x1A_1A1A),
    (0xC8_A2E1, 0x1A_1A1A),
    (0xD1_B1E7, 0x1A_1A1A),
    (0xDA_C0EC, 0x1A_1A1A),
];
const DARK_COLORS: [(u32, u32); LIGHT_COLORS.len()] = [
    (0x10_1217, 0xAF_B7C4),
    (0x1F_3A52, 0x9B_D3F5),
    (0x56_B4E9, 0x06_141D),
    (0xE6_9F00, 0x1A_1A1A),
    (0x84_55AD, 0xE8_EBF0),
    (0x77_4D9E, 0xE8_EBF0),
    (0x6A_458E, 0xE8_EBF0),
    (0x5C_3E7F, 0xE8_EBF0),
    (0x4F_366F, 0xE8_EBF0),
    (0x42_2E60, 0xE8_EBF0),
];
const BLUE: u8 = 2;
const ORANGE: u8 = 3;
const FIRST_FADING: u8 = 4;

pub(super) const GRID: u8 = LIGHT_COLORS.len() as u8 * TINTS;
/// The steps from a lone critter to the greatest density, in a pixel that covers many squares.
const DENSITIES: u8 = 16;
/// How many such steps a lone critter stands out from an empty square.
const FAINTEST: u32 = 7;

const _: () = assert!(GRID + 3 * DENSITIES < super::lzw::UNCHANGED);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PictureTheme {
    #[default]
    Light,
    Dark,
}

/// Red, green and blue for each index.
pub(super) fn palette(theme: PictureTheme) -> Vec<u8> {
    let (colors, grid) = match theme {
        PictureTheme::Light => (LIGHT_COLORS, 0xD0_D5DB),
        PictureTheme::Dark => (DARK_COLORS, 0x2C_313A),
    };
    let channels = |color: u32| [16, 8, 0].map(|shift| color >> shift & 0xFF);
    let ramp = |(ground, ink), first: u32, count: u8| {
        let last = first + u32::from(count) - 1;
        (first..=last).flat_map(move |tint| {
            let mix = move |(ground, ink): (u32, u32)| (ground * (last - tint) + ink * tint) / last;
            channels(ground).into_iter().zip(channels(ink)).map(mix)
        })
    };
    let squares = colors.into_iter().flat_map(|colors| ramp(colors, 0, TINTS));
    let zoomed_out = colors[BLUE.into()..=FIRST_FADING.into()]
        .iter()
        .flat_map(|&(color, _)| ramp((colors[0].0, color), FAINTEST, DENSITIES));
    squares.chain(channels(grid)).chain(zoomed_out).map(|channel| channel as u8).collect()
}

/// The position in [`LIGHT_COLORS`] of a state's color.
fn color_index(color: StateColor) -> u8 {
    match color {
        StateColor::Blue => BLUE,
        StateColor::Orange => ORANGE,
        StateColor::Fading(share) => {
            FIRST_FADING + (share * f32::from(LIGHT_COLORS.len() as u8 - 1 - FIRST_FADING)).round() as u8
        }
    }
}

/// The index for a pixel that covers many squares: the hue tells the state, and the strength the density.
pub(super) fn shaded(shade: Shade, rule: Rule) -> u8 {
    if shade.state.is_empty() {
        return 0;
    }
    let hue = color_index(rule.style(shade.state).color).min(FIRST_FADING) - BLUE;
    // Life is sparse, so most steps go to low densities, and a quarter full is as strong as it gets.
    let strength = ((shade.density * 64.0).log2() / 4.0).clamp(0.0, 1.0);
    let step = (strength * f32::from(DENSITIES - 1)).round() as u8;
    GRID + 1 + hue * DENSITIES + step
}

/// Everything that decides how a square looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct SquareContent {
    pub state: State,
    pub count: Option<u8>,
    pub is_birth: bool,
}

impl SquareContent {
    /// `side` rows of `side` palette indexes. A grid line takes the top row and the left column.
    pub fn sprite(self, rule: Rule, side: u32, grid: bool) -> Vec<u8> {
        let style = (!self.state.is_empty()).then(|| rule.style(self.state));
        let ground = style.as_ref().map_or(u8::from(self.is_birth), |style| color_index(style.color));
        let border = u32::from(grid);
        let ink = self.ink(style.map(|style| style.symbol), side, border);
        let pixel = |row: u32, column: u32| {
            if row < border || column < border {
                return GRID;
            }
            ground * TINTS + (ink[(row * side + column) as usize] * f32::from(TINTS - 1)).round() as u8
        };
        (0..side * side).map(|index| pixel(index / side, index % side)).collect()
    }

    /// How much of each pixel is ink. A count takes the middle and sends the symbol to a corner.
    fn ink(self, symbol: Option<char>, side: u32, border: u32) -> Vec<f32> {
        let mut ink = vec![0.0_f32; (side * side) as usize];
        // The center and the height are shares of the square inside its grid line.
        let mut draw = |text: String, center: [f32; 2], height: f32| {
            let inner = (side - border) as f32;
            let center = center.map(|share| border as f32 + share * inner);
            let label = PlacedText { text: &text, center, height: height * inner, max_width: 0.8 * inner };
            ink.iter_mut().zip(label.coverage(side as usize)).for_each(|(ink, more)| *ink = ink.max(more));
        };
        if let Some(symbol) = symbol.filter(|_| side >= SMALLEST_WITH_SYMBOL) {
            let (center, height) =
                if self.count.is_some() { ([0.18, 0.21], 0.29) } else { ([0.5, 0.5], 0.58) };
            draw(symbol.to_string(), center, height);
        }
        if let Some(count) = self.count {
            draw(count.to_string(), [0.5, 0.55], 0.5);
        }
        ink
    }
}
