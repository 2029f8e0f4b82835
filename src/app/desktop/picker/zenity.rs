//! The file dialog of a Linux desktop without a portal. rfd can start zenity too, but gives it no parent
//! window, and answers for a missing zenity as it does for Cancel.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use super::request::{PickerAnswer, PickerRequest};

/// A dialog that has yet to be shown.
pub(super) struct Zenity {
    command: Command,
    parent: Option<xproto::Window>,
}

impl Zenity {
    pub fn new(request: &PickerRequest<'_>, parent: Option<&Window>) -> Self {
        let mut command = Command::new("zenity");
        command.args(["--file-selection", "--title", request.title]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        if let Some(folder) = request.folder {
            command.current_dir(folder);
        }
        if request.picks_folder {
            // Without a folder to start in, the dialog shows the recent files, where its OK is disabled.
            let start = request.folder.map(Path::to_owned).or_else(dirs::home_dir).unwrap_or_default();
            command.args(["--directory", "--filename"]).arg(start.join(""));
        }
        if let Some(name) = &request.new_name {
            command.args(["--save", "--confirm-overwrite", &format!("--filename={name}")]);
        }
        for (label, extensions) in &request.filters {
            let glob =
                |extension: &String| if extension == "*" { "*".to_owned() } else { format!("*.{extension}") };
            let globs: Vec<String> = extensions.iter().map(glob).collect();
            command.arg(format!("--file-filter={label} | {}", globs.join(" ")));
        }
        let parent = match parent.and_then(|window| window.window_handle().ok()).map(|it| it.as_raw()) {
            Some(RawWindowHandle::Xlib(handle)) => xproto::Window::try_from(handle.window).ok(),
            _ => None,
        };
        Self { command, parent }
    }

    /// Shows the dialog, and blocks until it closes.
    pub fn ask(mut self) -> PickerAnswer {
        /// zenity's exit status for Cancel. Any other failure means that the dialog did not work.
        const CANCELED: i32 = 1;
        let Ok(mut zenity) = self.command.spawn() else { return PickerAnswer::Unavailable };
        if let Some(parent) = self.parent {
            // The dialog still works without a parent.
            let _ = give_parent(&mut zenity, parent);
        }
        match zenity.wait_with_output() {
            Ok(mut output) if output.status.success() => {
                output.stdout.pop_if(|byte| *byte == b'\n');
                PickerAnswer::Picked(OsString::from_vec(output.stdout).into())
            }
            Ok(output) if output.status.code().is_none_or(|status| status == CANCELED) => {
                PickerAnswer::Canceled
            }
            _ => PickerAnswer::Unavailable,
        }
    }
}

/// Waits for zenity's X11 window, and has the window manager keep it above `parent`.
/// zenity's own `--attach` has no effect on a file dialog.
fn give_parent(zenity: &mut Child, parent: xproto::Window) -> Result<(), Box<dyn Error>> {
    let (x11, screen) = x11rb::connect(None)?;
    let numbers = |window, name: &str| -> Result<Vec<u32>, Box<dyn Error>> {
        let name = x11.intern_atom(false, name.as_bytes())?.reply()?.atom;
        let value = x11.get_property(false, window, name, AtomEnum::ANY, 0, u32::MAX / 4)?.reply()?;
        Ok(value.value32().into_iter().flatten().collect())
    };
    while zenity.try_wait()?.is_none() {
        let windows = numbers(x11.setup().roots[screen].root, "_NET_CLIENT_LIST")?;
        let is_zenity = |window: &u32| numbers(*window, "_NET_WM_PID").is_ok_and(|id| id == [zenity.id()]);
        if let Some(dialog) = windows.into_iter().find(is_zenity) {
            let (name, kind) = (AtomEnum::WM_TRANSIENT_FOR, AtomEnum::WINDOW);
            return Ok(x11.change_property32(PropMode::REPLACE, dialog, name, kind, &[parent])?.check()?);
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}
