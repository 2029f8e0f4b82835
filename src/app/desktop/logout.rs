//! Keeps the board when the process ends without the window being closed.

use std::io::Write;
use std::sync::{Arc, OnceLock};

use crate::app::store::Pending;
use crate::files;
use crate::life::printable;

static PENDING: OnceLock<Arc<Pending>> = OnceLock::new();

/// Has what is `pending` written before a signal or the loss of the display ends the process. Neither
/// waits for the window's thread, which may be stuck on a display that is gone.
pub(crate) fn keep_work_at_logout(pending: Arc<Pending>) {
    if PENDING.set(pending).is_ok() {
        files::on_termination(|| write_pending());
        #[cfg(unix)]
        #[expect(unsafe_code)]
        // Xlib calls `exit` when the X server goes away, and so does macOS at a logout.
        // SAFETY: the function lives as long as the process, and catches any panic of its writing.
        unsafe {
            libc::atexit(write_pending);
        }
    }
}

extern "C" fn write_pending() {
    let failure = PENDING.get().and_then(|pending| pending.write_now().err());
    if let Some(failure) = failure.filter(|failure| !failure.unsaved_titles.is_empty()) {
        let _ = writeln!(
            std::io::stderr(),
            "error: unsaved work could not be kept: {}",
            printable(failure.cause)
        );
    }
}
