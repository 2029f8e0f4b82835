//! What the window needs from the desktop around it: file dialogs, its theme, its limits and logouts.

pub(crate) mod address_space;
mod logout;
pub(crate) mod picker;
#[cfg(target_os = "linux")]
mod portal;
#[cfg(target_os = "linux")]
mod system_theme;

pub(crate) use logout::at_logout;
#[cfg(target_os = "linux")]
pub(crate) use system_theme::follow_system_theme;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

/// winit reports no dropped files on Wayland.
pub(crate) fn accepts_dropped_files(window: &Window) -> bool {
    !window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}
