//! The picture of one square, in indexed color. Symbols and digits are strokes, so they fit any size.

use crate::engine::Shade;
use crate::life::{Rule, State, StateColor};

/// Squares from this many pixels up have room for `*` and `!`.
const SMALLEST_WITH_SYMBOL: u32 = 12;
/// The steps from a square's color to that of its ink, for smooth strokes.
const TINTS: u8 = 7;
/// The colors that squares can have, each with its ink: empty, about to see a birth, blue, orange, and then
/// the stages of fading.
const COLORS: [(u32, u32); 10] = [
    (0xFF_FFFF, 0x5A_6470),
    (0xD6_EAF6, 0x00_4A75),
    (0x00_72B2, 0xFF_FFFF),
    (0xE6_9F00, 0x1A_1A1A),
    (0xC2_5E98, 0x1A_1A1A),
    (0xCB_77A8, 0x1A_1A1A),
    (0xD4_90B8, 0x1A_1A1A),
    (0xDD_A8C8, 0x1A_1A1A),
    (0xE6_BED7, 0x1A_1A1A),
    (0xEE_D3E4, 0x1A_1A1A),
];
const BLUE: u8 = 2;
const ORANGE: u8 = 3;
const FIRST_FADING: u8 = 4;
const GRID_COLOR: u32 = 0xD0_D5DB;
pub(super) const GRID: u8 = COLORS.len() as u8 * TINTS;
/// The steps from a lone critter to a crowd, in a pixel that covers many squares.
const DENSITIES: u8 = 16;
/// How many such steps a lone critter stands out from an empty square.
const FAINTEST: u32 = 7;

const _: () = assert!(GRID + 3 * DENSITIES < super::lzw::UNCHANGED);

/// Red, green and blue for each index.
pub(super) fn palette() -> Vec<u8> {
    let channels = |color: u32| [16, 8, 0].map(|shift| color >> shift & 0xFF);
    let ramp = |(ground, ink), first: u32, count: u8| {
        let last = first + u32::from(count) - 1;
        (first..=last).flat_map(move |tint| {
            let mix = move |(ground, ink): (u32, u32)| (ground * (last - tint) + ink * tint) / last;
            channels(ground).into_iter().zip(channels(ink)).map(mix)
        })
    };
    let squares = COLORS.into_iter().flat_map(|colors| ramp(colors, 0, TINTS));
    let crowds = COLORS[BLUE.into()..=FIRST_FADING.into()]
        .iter()
        .flat_map(|&(color, _)| ramp((COLORS[0].0, color), FAINTEST, DENSITIES));
    squares.chain(channels(GRID_COLOR)).chain(crowds).map(|channel| channel as u8).collect()
}

/// The position in [`COLORS`] of a state's color.
fn color_index(color: StateColor) -> u8 {
    match color {
        StateColor::Blue => BLUE,
        StateColor::Orange => ORANGE,
        StateColor::Fading(share) => {
            FIRST_FADING + (share * f32::from(COLORS.len() as u8 - 1 - FIRST_FADING)).round() as u8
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
pub(super) struct Face {
    pub state: State,
    pub count: Option<u8>,
    pub is_birth: bool,
}

impl Face {
    /// `side` rows of `side` palette indexes. A grid line takes the top row and the left column.
    pub fn sprite(self, rule: Rule, side: u32, grid: bool) -> Vec<u8> {
        let style = (!self.state.is_empty()).then(|| rule.style(self.state));
        let ground = style.as_ref().map_or(u8::from(self.is_birth), |style| color_index(style.color));
        let border = u32::from(grid);
        let (strokes, inner) = (self.strokes(style.map(|style| style.symbol), side), (side - border) as f32);
        let pixel = |row: u32, column: u32| {
            if row < border || column < border {
                return GRID;
            }
            let point = [column, row].map(|along| ((along - border) as f32 + 0.5) / inner);
            let depth = strokes.iter().map(|stroke| stroke.depth(point)).fold(f32::MIN, f32::max);
            ground * TINTS + ((depth * inner + 0.5).clamp(0.0, 1.0) * f32::from(TINTS - 1)).round() as u8
        };
        (0..side * side).map(|index| pixel(index / side, index % side)).collect()
    }

    /// A count takes the middle and sends the symbol to a corner.
    fn strokes(self, symbol: Option<char>, side: u32) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        if let Some(symbol) = symbol.filter(|_| side >= SMALLEST_WITH_SYMBOL) {
            let (center, height) =
                if self.count.is_some() { ([0.19, 0.21], 0.22) } else { ([0.5, 0.5], 0.46) };
            strokes.extend(glyph(symbol, center, height, height * 0.1));
        }
        let digits = self.count.map(|count| count.to_string()).unwrap_or_default();
        for (index, digit) in digits.char_indices() {
            let across = 0.5 + 0.36 * (index as f32 - (digits.len() - 1) as f32 / 2.0);
            strokes.extend(glyph(digit, [across, 0.54], 0.4, 0.038));
        }
        strokes
    }
}

/// A line with round ends, in a square whose side is 1.
struct Stroke {
    from: [f32; 2],
    to: [f32; 2],
    radius: f32,
}

impl Stroke {
    /// How far inside the stroke a point is; negative outside.
    fn depth(&self, point: [f32; 2]) -> f32 {
        let from_start = |[x, y]: [f32; 2]| (x - self.from[0], y - self.from[1]);
        let ((x, y), (across, down)) = (from_start(point), from_start(self.to));
        let length_squared = (across * across + down * down).max(f32::EPSILON);
        let along = ((x * across + y * down) / length_squared).clamp(0.0, 1.0);
        self.radius - (x - along * across).hypot(y - along * down)
    }
}

fn glyph(symbol: char, center: [f32; 2], height: f32, radius: f32) -> impl Iterator<Item = Stroke> {
    // Lines split by commas, through points of a column and a row from 0 to 8.
    let lines = match symbol {
        '*' => "40 48,02 86,06 82",
        '!' => "40 45,48 48",
        '0' => "30 50 71 77 58 38 17 11 30",
        '1' => "22 50 58",
        '2' => "11 30 50 71 73 18 78",
        '3' => "11 30 50 71 73 54 44,54 75 77 58 38 17",
        '4' => "68 60 06 86",
        '5' => "70 20 14 33 53 74 77 58 38 17",
        '6' => "60 40 21 13 17 38 58 77 74 53 33 14",
        '7' => "10 70 38",
        '8' => "34 13 11 30 50 71 73 54 34 15 17 38 58 77 75 54",
        _ => "28 48 67 75 71 50 30 11 14 35 55 74",
    };
    let width = if symbol == '*' { height * 0.87 } else { height * 0.72 };
    let point = move |text: &str| {
        let along =
            |axis: usize, size| center[axis] + (f32::from(text.as_bytes()[axis] - b'0') / 8.0 - 0.5) * size;
        [along(0, width), along(1, height)]
    };
    lines.split(',').flat_map(move |line| {
        let points = line.split(' ').map(point);
        points.clone().zip(points.skip(1)).map(move |(from, to)| Stroke { from, to, radius })
    })
}
