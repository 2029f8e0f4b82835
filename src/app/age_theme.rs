//! The color themes for ages and trails.

use egui::Color32;
use serde::{Deserialize, Serialize};

use super::theme::{Palette, rgb};
use crate::life::StateColor;

/// None of them is orange, which stays the color of fertile critters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum AgeTheme {
    #[default]
    Plain,
    Ocean,
    Forest,
    Sunset,
}

impl AgeTheme {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Ocean, Self::Forest, Self::Sunset];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Plain => "Plain",
            Self::Ocean => "Ocean",
            Self::Forest => "Forest",
            Self::Sunset => "Sunset",
        }
    }

    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// A critter's fill at an `age` from 0 to 1. A fading color already shows the passing of time, and
    /// a rule's own colors tell its states apart.
    pub fn critter(self, palette: &Palette, color: StateColor, age: f32) -> Color32 {
        match (color, self.colors(palette)) {
            (StateColor::Fading(_) | StateColor::Own(_), _) => palette.fill(color),
            (StateColor::Blue, Some([young, grown, ..])) if age < 0.5 => {
                young.lerp_to_gamma(grown, 2.0 * age)
            }
            (StateColor::Blue, Some([_, grown, old, _])) => grown.lerp_to_gamma(old, 2.0 * age - 1.0),
            _ => palette.fill(color).lerp_to_gamma(Color32::WHITE, 0.55 * (1.0 - age)),
        }
    }

    /// A trail is faint, so that it is never taken for a critter. A fresh one has a strength of 1.
    pub fn trail(self, palette: &Palette, strength: f32) -> Color32 {
        self.colors(palette).map_or(palette.weak_text, |[.., trail]| trail).gamma_multiply(0.3 * strength)
    }

    /// The colors of a newborn, a grown and an old critter, and of a trail.
    fn colors(self, palette: &Palette) -> Option<[Color32; 4]> {
        let colors = match (self, palette.is_dark) {
            (Self::Plain, _) => return None,
            (Self::Ocean, false) => [0x14b8c4, 0x1672d4, 0x1b2a80, 0x2f8fe0],
            (Self::Ocean, true) => [0xd5fff7, 0x35cfe0, 0x5580ff, 0x2f6bff],
            (Self::Forest, false) => [0x7fbf1f, 0x22924a, 0x0d4a3c, 0x8f7a3a],
            (Self::Forest, true) => [0xf0ffb0, 0x7fdc5a, 0x1fa37a, 0x4f9e3a],
            (Self::Sunset, false) => [0xff5c8a, 0xb8289c, 0x461c8c, 0xe0559b],
            (Self::Sunset, true) => [0xffe3ea, 0xff5f9e, 0xa066ff, 0xc03ad0],
        };
        Some(colors.map(rgb))
    }
}
