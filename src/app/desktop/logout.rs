//! A last chance to act when the process ends without the window being closed.

use std::sync::OnceLock;

use crate::files;

static HANDLER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Calls `handler` before a signal or the loss of the display ends the process. Only the first handler is
/// kept.
///
/// The handler must not wait for the window's thread, which may be stuck on a display that is gone.
pub(crate) fn at_logout(handler: impl Fn() + Send + Sync + 'static) {
    if HANDLER.set(Box::new(handler)).is_ok() {
        files::on_termination(|| call_handler());
        #[cfg(unix)]
        #[expect(unsafe_code)]
        // Xlib calls `exit` when the X server goes away, and so does macOS at a logout.
        // SAFETY: the function lives as long as the process, and a panic cannot unwind out of `extern "C"`.
        unsafe {
            libc::atexit(call_handler);
        }
    }
}

extern "C" fn call_handler() {
    if let Some(handler) = HANDLER.get() {
        handler();
    }
}
