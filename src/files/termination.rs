//! Tidying up when the process is told to end: by Ctrl+C, `kill`, a logout or a closed terminal.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The temporary files of the saves that are under way.
static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, its file is removed if the process is told to end.
pub(super) struct TemporaryFileGuard(PathBuf);

impl TemporaryFileGuard {
    /// Makes the file and notes it in one go, so that no signal falls between the two.
    pub fn create<T: AsRef<Path>, E>(make: impl FnOnce() -> Result<T, E>) -> Result<(T, Self), E> {
        let mut temporary_files = temporary_files();
        let file = make()?;
        let path = file.as_ref().to_owned();
        temporary_files.push(path.clone());
        Ok((file, Self(path)))
    }
}

impl Drop for TemporaryFileGuard {
    fn drop(&mut self) {
        temporary_files().retain(|path| *path != self.0);
    }
}

/// Holding the result keeps other threads from starting or finishing a save before the process ends.
fn remove_temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    let temporary_files = temporary_files();
    temporary_files.iter().for_each(|path| drop(std::fs::remove_file(path)));
    temporary_files
}

/// From now on, a request to end runs `clean_up` on a thread of its own and removes unfinished files.
/// The process then ends as it would have. If the system refuses all that, it just ends.
#[cfg(unix)]
pub(crate) fn on_termination(clean_up: impl Fn() + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let (started, has_started) = std::sync::mpsc::channel::<()>();
    let _ = std::thread::Builder::new().name("signals".into()).spawn(move || {
        let wanted = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
        drop(started);
        if let Some(signal) = signals.forever().next() {
            clean_up();
            let _lock = remove_temporary_files();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    let _ = has_started.recv();
}

#[cfg(windows)]
pub(crate) fn on_termination(clean_up: impl Fn() + Send + 'static) {
    /// What Windows itself reports for a program that Ctrl+C ended.
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();
    let _ = ctrlc::set_handler(move || {
        clean_up();
        let _lock = remove_temporary_files();
        std::process::exit(STATUS_CONTROL_C_EXIT);
    });
}

/// Whether our parent asked that `signal` should not end us, as `nohup` does.
#[cfg(unix)]
#[expect(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
