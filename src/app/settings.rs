use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::age_theme::AgeTheme;
use super::desktop::address_space;
use crate::engine::StepOptions;
use crate::life::{DEFAULT_MEMORY, MEBIBYTE, Mode, Symmetry, cores};
use crate::simulation::{MemoryBudget, Pacing, Speed};

const MAX_RECENT_FILES: usize = 10;
pub(crate) const MEMORY_RANGE: std::ops::RangeInclusive<usize> = 16..=1 << 20;
/// The sizes of text and controls, in percent.
pub(crate) const TEXT_SIZES: [u16; 8] = [80, 90, 100, 110, 125, 150, 175, 200];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ThemeChoice {
    #[default]
    System,
    Light,
    Dark,
}

/// What scrolling over the board does. With Ctrl it always zooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ScrollChoice {
    /// Two fingers pan, and a wheel zooms.
    #[default]
    Automatic,
    Zoom,
    Pan,
}

/// What the user last set in Random fill. Where there is `None`, the dialog suggests a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FillChoices {
    pub density: Option<u8>,
    pub fertile: Option<u8>,
    /// The columns and rows of a fill on the open plane.
    pub size: Option<[u32; 2]>,
    pub seed: Option<u64>,
    pub symmetry: Symmetry,
}

/// What the user has chosen. The fields' names are the keys in the settings file, so they must not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub theme: ThemeChoice,
    #[serde(rename = "debug", with = "stored_mode")]
    pub mode: Mode,
    #[serde(rename = "generations_a_second", with = "stored_speed")]
    pub speed: Speed,
    pub stop_when_settled: bool,
    pub stop_when_cycling: bool,
    pub swap_enter_and_space: bool,
    pub memory_mib: usize,
    pub follow: bool,
    pub side_by_side: bool,
    pub grid: bool,
    pub ages: bool,
    pub trails: bool,
    pub age_theme: AgeTheme,
    pub animate: bool,
    pub live_verdict: bool,
    pub scroll: ScrollChoice,
    /// In percent.
    pub text_size: u16,
    pub library: bool,
    pub timeline: bool,
    /// Whether the timeline is a full plot, and not a slim strip.
    pub timeline_open: bool,
    /// Whether the hint for beginners is shown. It goes once the user has run or stepped a board.
    pub hint: bool,
    pub window_size: [f32; 2],
    /// The latest is first.
    pub recent_files: Vec<PathBuf>,
    /// The folders of patterns beside the library.
    pub folders: Vec<PathBuf>,
    pub fill: FillChoices,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeChoice::default(),
            mode: Mode::default(),
            speed: Speed::default(),
            stop_when_settled: true,
            stop_when_cycling: false,
            swap_enter_and_space: false,
            memory_mib: DEFAULT_MEMORY / MEBIBYTE,
            follow: false,
            side_by_side: false,
            grid: true,
            ages: false,
            trails: false,
            age_theme: AgeTheme::default(),
            animate: true,
            live_verdict: true,
            scroll: ScrollChoice::default(),
            text_size: 100,
            library: true,
            timeline: true,
            timeline_open: false,
            hint: true,
            window_size: [1200.0, 800.0],
            recent_files: Vec::new(),
            folders: Vec::new(),
            fill: FillChoices::default(),
        }
    }
}

impl Settings {
    /// The memory budget of all tabs together, in bytes.
    pub fn memory(&self) -> usize {
        let chosen = self.memory_mib.clamp(*MEMORY_RANGE.start(), *MEMORY_RANGE.end());
        chosen.saturating_mul(MEBIBYTE).min(address_space::largest_budget())
    }

    pub fn pacing(&self, memory: MemoryBudget) -> Pacing {
        Pacing {
            speed: self.speed,
            stop_when_settled: self.stop_when_settled,
            stop_when_cycling: self.stop_when_cycling,
            needs_previous: self.side_by_side || self.mode.is_debug(),
            shares_stepping: false,
            options: StepOptions {
                memory: memory.0,
                threads: Some(cores::all_but_one()),
                ..StepOptions::default()
            },
        }
    }

    /// The next of [`TEXT_SIZES`] in one direction, or the last one there.
    pub fn next_text_size(&self, larger: bool) -> u16 {
        let mut sizes = TEXT_SIZES.into_iter();
        let next = if larger {
            sizes.find(|&size| size > self.text_size)
        } else {
            sizes.rfind(|&size| size < self.text_size)
        };
        next.unwrap_or(self.text_size)
    }

    /// Turns to another color theme, and shows it.
    pub const fn choose_age_theme(&mut self, theme: AgeTheme) {
        self.age_theme = theme;
        if !self.ages && !self.trails {
            (self.ages, self.trails) = (true, true);
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        // JSON cannot hold a path that is not Unicode.
        if path.to_str().is_some() {
            self.recent_files.retain(|known| known != path);
            self.recent_files.insert(0, path.to_owned());
            self.recent_files.truncate(MAX_RECENT_FILES);
        }
    }
}

mod stored_mode {
    use super::{Deserialize, Mode};

    pub fn serialize<S: serde::Serializer>(mode: &Mode, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(mode.is_debug())
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Mode, D::Error> {
        let mut mode = Mode::default();
        if bool::deserialize(deserializer)? {
            mode.toggle_debug();
        }
        Ok(mode)
    }
}

/// A speed is stored as a rate, or as null for flat out, so that the slider's levels are free to change.
mod stored_speed {
    use super::{Deserialize, Serialize, Speed};

    pub fn serialize<S: serde::Serializer>(speed: &Speed, serializer: S) -> Result<S::Ok, S::Error> {
        speed.rate().serialize(serializer)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Speed, D::Error> {
        Ok(Option::deserialize(deserializer)?.map_or(Speed::FLAT_OUT, Speed::at_rate))
    }
}
