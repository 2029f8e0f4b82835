use std::path::{Path, PathBuf};

/// What the dialog is to show.
pub(crate) struct PickerRequest<'a> {
    pub title: &'a str,
    /// The folder to start in, which must exist.
    pub folder: Option<&'a Path>,
    /// The name to suggest, if a file is to be written.
    pub new_name: Option<String>,
    pub picks_folder: bool,
    /// Each filter has a label and its extensions.
    pub filters: Vec<(&'static str, Vec<String>)>,
}

pub(crate) enum PickerAnswer {
    Picked(PathBuf),
    Canceled,
    /// The system has no file dialog.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Unavailable,
}
