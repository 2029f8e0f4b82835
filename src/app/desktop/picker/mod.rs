//! The system's file dialog, awaited off the window's thread.

mod request;
#[cfg(target_os = "linux")]
mod zenity;

use std::pin::Pin;

pub(crate) use request::{PickerAnswer, PickerRequest};
use rfd::{AsyncFileDialog, FileHandle};
use winit::window::Window;

use crate::files::PATTERN_EXTENSIONS;

/// The filters for opening a pattern on a system that [`std::env::consts::OS`] calls `os`.
pub(crate) fn pattern_filters(os: &str) -> Vec<(&'static str, Vec<String>)> {
    let spelled = |extension: &str| match os {
        // On Linux a filter is a glob, in which letter case matters.
        "linux" => {
            extension.chars().map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase())).collect()
        }
        _ => extension.to_owned(),
    };
    match os {
        // macOS merges all filters into one, so any filter would put other files out of reach.
        "macos" => Vec::new(),
        _ => vec![("Patterns", PATTERN_EXTENSIONS.map(spelled).into()), ("All files", vec!["*".to_owned()])],
    }
}

/// Opens the dialog over `parent`, which some systems allow only on the window's thread.
/// The returned function waits for the answer, on any thread.
pub(crate) fn ask(
    request: &PickerRequest<'_>,
    parent: Option<&Window>,
) -> impl FnOnce() -> PickerAnswer + Send + use<> {
    let mut dialog = AsyncFileDialog::new().set_title(request.title);
    if let Some(parent) = parent {
        dialog = dialog.set_parent(parent);
    }
    if let Some(folder) = request.folder {
        dialog = dialog.set_directory(folder);
    }
    for (label, extensions) in &request.filters {
        dialog = dialog.add_filter(*label, extensions);
    }
    // On Linux nothing happens until this is awaited.
    let answer: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match &request.new_name {
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None if request.picks_folder => Box::pin(dialog.pick_folder()),
        None => Box::pin(dialog.pick_file()),
    };
    #[cfg(target_os = "linux")]
    let zenity = zenity::Zenity::new(request, parent);
    move || {
        #[cfg(target_os = "linux")]
        if !super::portal::has_file_dialog() {
            return zenity.ask();
        }
        pollster::block_on(answer)
            .map_or(PickerAnswer::Canceled, |file| PickerAnswer::Picked(file.path().to_owned()))
    }
}

#[test]
fn on_every_system_any_file_can_be_chosen() {
    assert!(pattern_filters("macos").is_empty());
    for (os, rle) in [("linux", "[rR][lL][eE]"), ("windows", "rle")] {
        let filters = pattern_filters(os);
        assert_eq!((filters[0].1[0].as_str(), filters[1].1[0].as_str()), (rle, "*"));
    }
}
