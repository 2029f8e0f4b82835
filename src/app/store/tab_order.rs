//! The order of a window's tabs. It has a file of its own, so that changing tabs rewrites no board.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::versioned::{VERSION, parse_versioned};

/// Tabs are named by their recovery files.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TabOrder {
    version: u32,
    pub boards: Vec<String>,
    pub on_view: String,
}

impl TabOrder {
    pub const fn new(boards: Vec<String>, on_view: String) -> Self {
        Self { version: VERSION, boards, on_view }
    }

    /// A window with one tab has no such file. If it is missing or damaged, the boards still come back.
    pub fn read(boards: &Path, window: &str) -> Self {
        std::fs::read(path(boards, window))
            .ok()
            .and_then(|json| parse_versioned(&json).ok())
            .unwrap_or_default()
    }
}

pub(super) fn path(boards: &Path, window: &str) -> PathBuf {
    boards.join(format!("{window}.tabs"))
}
