//! The picture of one square, in indexed color.

use super::glyphs::PlacedText;
use super::palette::{GRID, PicturePalette};
use crate::life::{CountLabel, Rule, State};

/// Squares from this many pixels up have room for a symbol.
const SMALLEST_WITH_SYMBOL: u32 = 12;
/// Everything that decides how a square looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct SquareContent {
    pub state: State,
    pub count: Option<CountLabel>,
    pub is_birth: bool,
}

impl SquareContent {
    /// `side` rows of `side` palette indexes. A grid line takes the top row and the left column.
    pub fn sprite(self, rule: Rule, palette: &PicturePalette, side: u32, grid: bool) -> Vec<u8> {
        let style = (!self.state.is_empty()).then(|| rule.style(self.state));
        let ground =
            if self.is_birth && style.is_none() { palette.birth() } else { palette.ground(self.state) };
        let border = u32::from(grid);
        let ink = self.ink(style.map(|style| style.symbol).filter(|&symbol| symbol != ' '), side, border);
        let pixel = |row: u32, column: u32| {
            if row < border || column < border {
                return GRID;
            }
            palette.inked(ground, ink[(row * side + column) as usize])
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
