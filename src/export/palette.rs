//! The indexed colors of a picture: those of the squares with their inks, the grid's, and those for zooming out.

use crate::engine::Shade;
use crate::life::{Rule, State, StateColor, brightness};

/// The most steps from a square's color to that of its ink, for smooth text.
const MAX_TINTS: u8 = 7;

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
const BLUE: usize = 2;
const ORANGE: usize = 3;
const FIRST_FADING: usize = 4;

pub(super) const GRID: u8 = LIGHT_COLORS.len() as u8 * MAX_TINTS;
/// A rule with more colors than this shows the nearest one for each of the others.
const MAX_COLORS: usize = GRID as usize / 2;

/// The steps from a lone critter to the greatest density, in a pixel that covers many squares.
const DENSITIES: u8 = 16;
/// How many such steps a lone critter stands out from an empty square.
const FAINTEST: u32 = 7;

const _: () = assert!(GRID + 2 * DENSITIES < super::lzw::UNCHANGED);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PictureTheme {
    #[default]
    Light,
    Dark,
}

type Rgb = [u8; 3];

fn rgb(color: u32) -> Rgb {
    let [_, rgb @ ..] = color.to_be_bytes();
    rgb
}

pub(super) struct PicturePalette {
    /// The colors of squares, each with its ink. The first two are for an empty square and a coming birth.
    colors: Vec<(Rgb, Rgb)>,
    /// For each state, its place among those.
    by_state: Vec<u8>,
    grid: Rgb,
    /// The colors of state 1 and of the higher states, in a pixel that covers many squares.
    zoomed_out: [Rgb; 2],
}

impl PicturePalette {
    pub fn new(rule: Rule, theme: PictureTheme) -> Self {
        let (usual, grid) = match theme {
            PictureTheme::Light => (LIGHT_COLORS, 0xD0_D5DB),
            PictureTheme::Dark => (DARK_COLORS, 0x2C_313A),
        };
        let usual = usual.map(|(ground, ink)| (rgb(ground), rgb(ink)));
        let with_ink = |color: StateColor| match color {
            StateColor::Blue => usual[BLUE],
            StateColor::Orange => usual[ORANGE],
            StateColor::Fading(share) => {
                usual[FIRST_FADING + (share * (usual.len() - 1 - FIRST_FADING) as f32).round() as usize]
            }
            StateColor::Own(own) => {
                let ground = own.on(usual[0].0);
                (ground, if brightness(ground) > 128.0 { [0; 3] } else { [255; 3] })
            }
        };
        let (mut colors, mut by_state) = (usual[..BLUE].to_vec(), vec![0]);
        for color in rule.states().map(|state| with_ink(rule.style(state).color)) {
            if colors.len() < MAX_COLORS && !colors.contains(&color) {
                colors.push(color);
            }
            let distance = |index: &usize| {
                (0..3)
                    .map(|part| u32::from(colors[*index].0[part].abs_diff(color.0[part])).pow(2))
                    .sum::<u32>()
            };
            by_state.push((BLUE..colors.len()).min_by_key(distance).unwrap_or(0) as u8);
        }
        let zoomed_out = rule.zoomed_out_colors().map(|color| with_ink(color).0);
        Self { colors, by_state, grid: rgb(grid), zoomed_out }
    }

    fn tints(&self) -> u8 {
        (GRID / self.colors.len() as u8).min(MAX_TINTS)
    }

    /// Red, green and blue for each index.
    pub fn channels(&self) -> Vec<u8> {
        let ramp = |(ground, ink): (Rgb, Rgb), first: u32, count: u8| {
            let last = first + u32::from(count) - 1;
            (first..=last).flat_map(move |tint| {
                [0, 1, 2].map(|part| {
                    ((u32::from(ground[part]) * (last - tint) + u32::from(ink[part]) * tint) / last) as u8
                })
            })
        };
        let mut channels: Vec<u8> =
            self.colors.iter().flat_map(|&colors| ramp(colors, 0, self.tints())).collect();
        channels.resize(3 * usize::from(GRID), 0);
        channels.extend(self.grid);
        channels.extend(
            self.zoomed_out.iter().flat_map(|&color| ramp((self.colors[0].0, color), FAINTEST, DENSITIES)),
        );
        channels
    }

    /// The index for a square in `state`, where it has no ink.
    pub fn ground(&self, state: State) -> u8 {
        self.by_state[state.index()] * self.tints()
    }

    /// The same for an empty square that is about to see a birth.
    pub fn birth(&self) -> u8 {
        self.tints()
    }

    /// The index for a pixel of that `ground` of which `share` is ink.
    pub fn inked(&self, ground: u8, share: f32) -> u8 {
        ground + (share * f32::from(self.tints() - 1)).round() as u8
    }
}

/// The index for a pixel that covers many squares: the hue tells the state, and the strength the density.
pub(super) fn shaded(shade: Shade) -> u8 {
    if shade.state.is_empty() {
        return 0;
    }
    let hue = u8::from(shade.state > State::ONE);
    // Life is sparse, so most steps go to low densities, and a quarter full is as strong as it gets.
    let strength = ((shade.density * 64.0).log2() / 4.0).clamp(0.0, 1.0);
    let step = (strength * f32::from(DENSITIES - 1)).round() as u8;
    GRID + 1 + hue * DENSITIES + step
}
