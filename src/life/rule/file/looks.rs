//! A rule file's `@NAMES` and `@COLORS`. As in Golly, a line that makes no sense there is passed over.

use super::sections::Section;

use crate::life::rule::style::mixed;

/// The colors of the states that a file gives none, in turn.
const USUAL_COLORS: [u32; 8] =
    [0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x7a5cf0, 0x8a8a3a];
const LONGEST_NAME: usize = 60;

/// The name of each state, from the empty one.
pub(super) fn names(text: &str, state_count: usize) -> Vec<String> {
    let usual = |state| if state == 0 { "empty".to_owned() } else { format!("state {state}") };
    let mut names: Vec<String> = (0..state_count).map(usual).collect();
    for line in Section::find(text, &["@NAMES"]).into_iter().flat_map(|section| section.lines) {
        if let Some((state, given)) = line.text.split_once(char::is_whitespace)
            && let Some(name) = state.parse().ok().and_then(|state: usize| names.get_mut(state))
        {
            *name = given.trim().chars().take(LONGEST_NAME).collect();
        }
    }
    names
}

/// The color of each state, from the empty one.
pub(super) fn colors(text: &str, state_count: usize) -> Vec<[u8; 3]> {
    let usual = |state: usize| {
        let [_, rgb @ ..] = USUAL_COLORS[state.saturating_sub(1) % USUAL_COLORS.len()].to_be_bytes();
        rgb
    };
    let mut colors: Vec<[u8; 3]> = (0..state_count).map(usual).collect();
    for line in Section::find(text, &["@COLORS"]).into_iter().flat_map(|section| section.lines) {
        let numbers: Vec<u8> =
            line.words(",").map_while(|word| word.text.parse::<u8>().ok()).take(6).collect();
        match numbers[..] {
            [r1, g1, b1, r2, g2, b2] => {
                for (index, color) in colors[1..].iter_mut().enumerate() {
                    *color =
                        mixed([r1, g1, b1], [r2, g2, b2], index as f32 / (state_count - 2).max(1) as f32);
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < state_count => {
                colors[usize::from(state)] = [red, green, blue];
            }
            _ => {}
        }
    }
    colors
}
