//! The system's file dialog, awaited off the window's thread.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::exporting::Export;
use crate::files::Format;

const PATTERN_EXTENSIONS: [&str; 10] =
    ["rle", "txt", "cells", "lif", "life", "mc", "gz", "csv", "json", "apg"];
/// Nobody cancels a dialog this fast, so it never came up.
const TOO_FAST_FOR_A_PERSON: Duration = Duration::from_millis(250);

/// What a file is wanted for.
#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    Open,
    Check,
    CheckStart,
    /// In this format, unless the name's extension says another.
    Save(Format),
    Export(Export),
}

impl Purpose {
    pub const fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Check => "Open your program's output",
            Self::CheckStart => "Open your program's starting board",
            Self::Save(_) => "Save the board",
            Self::Export(_) => "Export to a file",
        }
    }

    /// The extension of the file to be written, if one is.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Check | Self::CheckStart => None,
            Self::Save(format) => Some(format.extension()),
            Self::Export(export) => Some(export.extension()),
        }
    }
}

pub(crate) enum Answer {
    Picked(PathBuf),
    Canceled,
    /// The system has no file dialog.
    Unavailable,
}

/// Opens the dialog, which some systems allow only on the window's thread.
/// The returned function waits for the answer, on any thread.
pub(crate) fn ask(
    purpose: &Purpose,
    folder: Option<&Path>,
    name: &str,
) -> impl FnOnce() -> Answer + Send + use<> {
    let mut dialog = AsyncFileDialog::new().set_title(purpose.title());
    if let Some(folder) = folder {
        dialog = dialog.set_directory(folder);
    }
    if matches!(purpose, Purpose::Open) {
        dialog = dialog
            .add_filter("Patterns", &PATTERN_EXTENSIONS.map(in_any_case))
            .add_filter("All files", &["*"]);
    }
    FALLBACK_FAILED.store(false, Relaxed);
    let asked = Instant::now();
    let answer: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose.extension() {
        Some(_) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    };
    move || match pollster::block_on(answer) {
        Some(file) => Answer::Picked(file.path().to_owned()),
        None if FALLBACK_FAILED.load(Relaxed) || asked.elapsed() < TOO_FAST_FOR_A_PERSON => {
            Answer::Unavailable
        }
        None => Answer::Canceled,
    }
}

/// Filters are case-sensitive globs on Linux, and plain extensions elsewhere.
fn in_any_case(extension: &str) -> String {
    if cfg!(target_os = "linux") {
        extension.chars().map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase())).collect()
    } else {
        extension.to_owned()
    }
}

static FALLBACK_FAILED: AtomicBool = AtomicBool::new(false);

/// rfd answers as for Cancel when its last resort, zenity, is missing; only its log tells the two apart.
pub(crate) fn watch_for_missing_dialogs() {
    struct Watch;

    impl log::Log for Watch {
        fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
            metadata.target().starts_with("rfd")
        }

        fn log(&self, record: &log::Record<'_>) {
            if self.enabled(record.metadata()) && record.args().to_string().contains("zenity") {
                FALLBACK_FAILED.store(true, Relaxed);
            }
        }

        fn flush(&self) {}
    }

    if log::set_logger(&Watch).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}
