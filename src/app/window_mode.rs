use std::path::PathBuf;

/// What the window shows around the board, apart from what the settings keep.
#[derive(Default)]
pub(crate) struct WindowMode {
    /// It takes the place of Debug's panel.
    pub side_panel: Option<SidePanel>,
    pub full_screen: Option<FullScreen>,
    /// The folder that is listed in the library's place.
    pub folder: Option<PathBuf>,
    /// The largest text size in percent that the window has room for.
    pub largest_text: u16,
    /// The widget that a command wants to give the keyboard to. A dialog holds on to that for a frame after it
    /// closes.
    pub wanted_focus: Option<egui::Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SidePanel {
    Census,
    Info,
    Rule,
    Search,
}

/// The view for a lecture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FullScreen {
    /// It stands in for Debug, so that the window is as it was afterward.
    pub shows_counts: bool,
}
