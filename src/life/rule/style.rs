//! How states are named and colored.

use crate::life::{Critter, State};

/// How one state is named and drawn.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StateStyle {
    /// Such as `regular`.
    pub name: String,
    /// What stands for it in text and in pictures. It may be a blank.
    pub symbol: char,
    pub color: StateColor,
}

impl StateStyle {
    /// The symbol where there are no colors, so that a blank would not do.
    pub const fn text_symbol(&self) -> char {
        if self.symbol == ' ' { ',' } else { self.symbol }
    }

    /// A live critter in state 1, and after it `stage_count` stages of dying.
    pub(super) fn live_or_dying(state: State, stage_count: u8) -> Self {
        let stage = state.0.saturating_sub(1);
        let name = match (stage, stage_count) {
            (0, _) => {
                let symbol = Critter::Regular.appearance();
                return Self { name: "live".to_owned(), symbol, color: StateColor::Blue };
            }
            (_, 0 | 1) => "dying".to_owned(),
            _ => format!("dying, stage {stage}"),
        };
        let share = f32::from(stage - 1) / f32::from(stage_count.saturating_sub(1).max(1));
        Self { name, symbol: '~', color: StateColor::Fading(share) }
    }
}

/// A color by its role, which each theme and the exports turn into a color of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StateColor {
    Blue,
    Orange,
    /// Purple, on its way to the board's color: 0 is the first stage, and 1 the last.
    Fading(f32),
    Own(OwnColor),
}

/// A color that a rule gives one of its states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OwnColor {
    pub rgb: [u8; 3],
    /// Whether it only tints the board, as a trail does.
    pub is_tint: bool,
}

impl OwnColor {
    /// How much of a tint's color shows.
    const TINT: f32 = 0.3;
    /// The least difference in brightness from the board, out of 255.
    const LEAST_CONTRAST: f32 = 60.0;

    /// The color to draw on a board of the color `board`. Rule files choose theirs for one board, mostly a
    /// black one, so a color that would vanish is made darker or lighter.
    pub fn on(self, board: [u8; 3]) -> [u8; 3] {
        if self.is_tint {
            return mixed(board, self.rgb, Self::TINT);
        }
        let opposite = if brightness(board) > 128.0 { [0; 3] } else { [255; 3] };
        let toward_opposite = (brightness(opposite) - brightness(board)).signum();
        let lacking = Self::LEAST_CONTRAST - (brightness(self.rgb) - brightness(board)) * toward_opposite;
        let room = (brightness(opposite) - brightness(self.rgb)).abs().max(1.0);
        mixed(self.rgb, opposite, (lacking / room).clamp(0.0, 1.0))
    }
}

/// From 0 to 255.
pub(crate) fn brightness([red, green, blue]: [u8; 3]) -> f32 {
    0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
}

/// The color that lies `share` of the way between two.
pub(super) fn mixed(from: [u8; 3], to: [u8; 3], share: f32) -> [u8; 3] {
    [0, 1, 2].map(|part| (f32::from(from[part]) * (1.0 - share) + f32::from(to[part]) * share).round() as u8)
}

#[test]
fn a_color_changes_only_where_it_would_vanish() {
    let on = |rgb, board| OwnColor { rgb, is_tint: false }.on(board);
    assert_eq!(on([255; 3], [255; 3]), [195; 3]);
    assert_eq!(on([0; 3], [16; 3]), [76; 3]);
    assert_eq!([[255; 3], [16; 3]].map(|board| on([255, 128, 0], board)), [[255, 128, 0]; 2]);
}
