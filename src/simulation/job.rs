use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::thread;

use crate::life::Progress;

/// Asks the window for a frame, so that it collects what a thread has finished.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// One piece of work on a thread of its own. Dropping the job cancels it.
pub(crate) struct BackgroundJob<T> {
    progress: Progress,
    outcome: mpsc::Receiver<Result<T, String>>,
}

impl<T: Send + 'static> BackgroundJob<T> {
    /// An error of `work` is a message for the user. A panic is turned into one.
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Progress) -> Result<T, String> + Send + 'static) -> Self {
        let (sender, outcome) = mpsc::channel();
        let progress = Progress::default();
        let (job_progress, waker, fallback) = (progress.clone(), waker.clone(), sender.clone());
        let started = thread::Builder::new().spawn(move || {
            if sender.send(catch_panic(|| work(&job_progress))).is_ok() {
                waker();
            }
        });
        if let Err(error) = started {
            let _ = fallback.send(Err(format!("The system could not start a thread: {error}")));
        }
        Self { progress, outcome }
    }

    /// Takes the outcome if the work has ended. Later calls give `None`.
    pub fn take_outcome(&self) -> Option<Result<T, String>> {
        self.outcome.try_recv().ok()
    }

    /// Asks the work to end early. Its outcome still arrives.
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

impl<T> Drop for BackgroundJob<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Lets the window and the run go before the calling thread, for work that nobody waits for.
pub(crate) fn lower_thread_priority() {
    // Only Linux sets niceness for each thread. If the call fails, the thread keeps its priority.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

/// Turns a panic into a message. Workers own copies of what they touch, so the board is safe.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<&str>().copied().or_else(|| Some(panic.downcast_ref::<String>()?));
        Err(format!("Biosphere hit a bug ({}). Your board is kept.", cause.unwrap_or("no details")))
    })
}
