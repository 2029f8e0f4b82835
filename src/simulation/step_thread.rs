//! The stepping thread. It is idle, or works on one [`RequestHandle`] until that ends or is dropped.

use std::sync::{Arc, mpsc};
use std::thread;

use super::job::{Waker, catch_panic};
use super::step_request::{RequestHandle, SharedRequest, StepMode, StepOutcome};
use super::step_worker::StepWorker;
use crate::engine::{Biosphere, StepOptions, Stepper};

enum StepMessage {
    Step(Biosphere, StepOptions, Arc<SharedRequest>),
    ReleaseMemory,
}

/// The window's handle to the thread, which ends when this is dropped.
pub(super) struct StepThread(mpsc::Sender<StepMessage>);

impl StepThread {
    pub fn spawn(waker: Waker) -> Self {
        let (sender, messages) = mpsc::channel();
        // If the thread does not start, each request fails with a message.
        let _ = thread::Builder::new().name("stepping".into()).spawn(move || serve(&messages, &waker));
        Self(sender)
    }

    pub fn request(&self, from: Biosphere, mode: StepMode, goal: u64, options: StepOptions) -> RequestHandle {
        let request = RequestHandle::new(mode, goal, options.memory);
        if self.0.send(StepMessage::Step(from, options, request.shared())).is_err() {
            request.shared().finish(StepOutcome::Failed("The stepping thread is not running.".into()));
        }
        request
    }

    /// Makes the thread drop its idle stepper, once the request in progress has ended.
    pub fn release_memory(&self) {
        let _ = self.0.send(StepMessage::ReleaseMemory);
    }
}

/// A stepper that is kept between requests, because HashLife's cache speeds up the next one.
struct IdleStepper {
    stepper: Stepper,
    options: StepOptions,
    /// The snapshot of the generation that the stepper holds, if one was made.
    snapshot: Option<Biosphere>,
}

impl IdleStepper {
    fn resume_at(mut self, from: &Biosphere) -> Stepper {
        if !self.snapshot.is_some_and(|snapshot| snapshot.is_clone_of(from)) {
            self.stepper.load(from);
        }
        self.stepper
    }
}

fn serve(messages: &mpsc::Receiver<StepMessage>, waker: &Waker) {
    let mut idle: Option<IdleStepper> = None;
    for message in messages {
        let StepMessage::Step(from, options, request) = message else {
            idle = None;
            continue;
        };
        if request.progress.is_canceled() {
            continue;
        }
        let reusable = idle.take().filter(|idle| idle.options == options);
        let outcome = catch_panic(|| {
            let stepper = reusable.map_or_else(|| Stepper::new(&from, options), |idle| idle.resume_at(&from));
            let mut worker = StepWorker { stepper, latest: from, request: &request, waker };
            let outcome = worker.carry_out();
            let StepWorker { stepper, latest, .. } = worker;
            let snapshot = Some(latest).filter(|latest| latest.generation() == stepper.generation());
            idle = Some(IdleStepper { stepper, options, snapshot });
            outcome.map_err(|halt| format!("Stopped: {halt}."))
        });
        request.finish(outcome.unwrap_or_else(StepOutcome::Failed));
        waker();
    }
}
