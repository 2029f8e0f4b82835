use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::thread;

use crate::life::Progress;

/// Tells the window that a thread has news for it.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// One piece of work on a thread of its own. Dropping the job cancels it.
pub(crate) struct Job<T> {
    progress: Progress,
    outcome: mpsc::Receiver<Result<T, String>>,
}

impl<T: Send + 'static> Job<T> {
    /// An error of `work` is the message for the user, and so is a panic.
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Progress) -> Result<T, String> + Send + 'static) -> Self {
        let (sender, outcome) = mpsc::channel();
        let progress = Progress::default();
        let (theirs, waker, fallback) = (progress.clone(), waker.clone(), sender.clone());
        let started = thread::Builder::new().spawn(move || {
            if sender.send(guarded(|| work(&theirs))).is_ok() {
                waker();
            }
        });
        if let Err(error) = started {
            let _ = fallback.send(Err(format!("The system could not start a thread: {error}")));
        }
        Self { progress, outcome }
    }

    /// The outcome, once.
    pub fn poll(&self) -> Option<Result<T, String>> {
        self.outcome.try_recv().ok()
    }

    /// Asks the work to end early. Its outcome still comes.
    pub fn cancel(&self) {
        self.progress.cancel();
    }

    pub fn is_canceled(&self) -> bool {
        self.progress.is_canceled()
    }

    /// Blocks until the work ends.
    pub fn wait(self) -> Option<Result<T, String>> {
        self.outcome.recv().ok()
    }

    pub fn fraction(&self) -> Option<f32> {
        self.progress.fraction()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// For a thread whose work nobody waits for: lets the window and the run go first.
pub(crate) fn step_aside() {
    // Only on Linux is niceness a thread's own. Should it fail, the thread just competes as before.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

/// Turns a panic into a message. Workers own copies of what they touch, so the board is safe.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<&str>().copied().or_else(|| Some(panic.downcast_ref::<String>()?));
        Err(format!("Biosphere hit a bug ({}). Your board is kept.", cause.unwrap_or("no details")))
    })
}
