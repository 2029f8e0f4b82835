//! The stepping thread.
//!
//! It is idle, or works on one [`Order`] until that is done, fails or is dropped. An order carries the
//! biosphere to start from and has an outbox of its own, so the window changes its mind by dropping
//! the order and never has to wait or sort out stale results.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::job::{Waker, guarded};
use super::speed::{FRAME, Speed};
use super::timeline::Sample;
use crate::engine::{Biosphere, Engine, StepOptions, Stepper};
use crate::life::{Halt, MAX_GENERATION, MEBIBYTE, Progress};

/// Flat out, a pattern that costs HashLife nothing would otherwise use up 2^62 generations in a second.
const MAX_STRIDE: u64 = 1 << 32;
/// A jump is made in at least this many pieces, which the plot and the checkpoints get.
const JUMP_PIECES: u64 = 256;
/// What an outbox holds for a window that is hidden or slow.
const MAX_WAITING_SHOTS: usize = 512;
const MAX_WAITING_BYTES: usize = 32 * MEBIBYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// Keep stepping. With `pairs`, each shown generation comes with the one before it.
    Run { speed: Speed, stop_when_settled: bool, pairs: bool },
    /// Go on to the goal, showing the way.
    Jump,
    /// Go on to the goal in halving steps, which leaves checkpoints for going back from it.
    Replay,
}

/// A generation on its way to the window.
pub(super) struct Shot {
    pub biosphere: Biosphere,
    pub bytes: usize,
    pub sample: Sample,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Arrived,
    /// The last shot is the first generation that is empty or still.
    Settled,
    Failed(String),
}

#[derive(Default)]
pub(super) struct Outbox {
    pub shots: VecDeque<Shot>,
    pub ending: Option<Ending>,
}

struct Shared {
    task: Task,
    goal: AtomicU64,
    progress: Progress,
    outbox: Mutex<Outbox>,
}

impl Shared {
    fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The window's end of the work in progress. Dropping it cancels the work.
pub(super) struct Order(Arc<Shared>);

impl Order {
    pub fn task(&self) -> Task {
        self.0.task
    }

    pub fn goal(&self) -> u64 {
        self.0.goal.load(Relaxed)
    }

    pub fn set_goal(&self, goal: u64) {
        self.0.goal.store(goal, Relaxed);
    }

    pub fn collect(&self) -> Outbox {
        std::mem::take(&mut self.0.outbox())
    }
}

impl Drop for Order {
    fn drop(&mut self) {
        self.0.progress.cancel();
    }
}

enum Request {
    Step(Biosphere, StepOptions, Arc<Shared>),
    ReleaseMemory,
}

/// The thread ends when this is dropped.
pub(super) struct Runner(mpsc::Sender<Request>);

impl Runner {
    pub fn spawn(waker: Waker) -> Self {
        let (sender, requests) = mpsc::channel();
        // If the thread does not start, each order fails with a message.
        let _ = thread::Builder::new().name("stepping".into()).spawn(move || serve(&requests, &waker));
        Self(sender)
    }

    pub fn order(&self, from: Biosphere, task: Task, goal: u64, options: StepOptions) -> Order {
        let shared = Arc::new(Shared {
            task,
            goal: goal.into(),
            progress: Progress::default(),
            outbox: Mutex::default(),
        });
        if self.0.send(Request::Step(from, options, shared.clone())).is_err() {
            shared.outbox().ending = Some(Ending::Failed("The stepping thread is not running.".into()));
        }
        Order(shared)
    }

    /// Has the engine dropped that is kept between orders, once the present one ends.
    pub fn release_memory(&self) {
        let _ = self.0.send(Request::ReleaseMemory);
    }
}

fn serve(requests: &mpsc::Receiver<Request>, waker: &Waker) {
    // Kept between orders for HashLife's cache, with the snapshot that it stands at, if it does.
    let mut kept: Option<(Stepper, StepOptions, Option<Biosphere>)> = None;
    for request in requests {
        let Request::Step(from, options, order) = request else {
            kept = None;
            continue;
        };
        if order.progress.is_canceled() {
            continue;
        }
        let reusable = kept.take().filter(|(_, theirs, _)| *theirs == options);
        let ending = guarded(|| {
            let stepper = match reusable {
                Some((stepper, _, Some(at))) if at.is_clone_of(&from) => stepper,
                Some((mut stepper, ..)) => {
                    stepper.load(&from);
                    stepper
                }
                None => Stepper::new(&from, options),
            };
            let mut worker = Worker {
                stepper,
                latest: from,
                order: &order,
                waker,
                outbox_bytes: MAX_WAITING_BYTES.min(options.memory / 16),
            };
            let ending = match order.task {
                Task::Run { speed, stop_when_settled, pairs } => worker.run(speed, stop_when_settled, pairs),
                Task::Jump => worker.jump(),
                Task::Replay => worker.replay(),
            };
            let at = Some(worker.latest).filter(|latest| latest.generation() == worker.stepper.generation());
            kept = Some((worker.stepper, options, at));
            ending.map_err(|halt| format!("Stopped: {halt}."))
        });
        order.outbox().ending = Some(ending.unwrap_or_else(Ending::Failed));
        waker();
    }
}

struct Worker<'a> {
    stepper: Stepper,
    /// The last generation that the window was given.
    latest: Biosphere,
    order: &'a Shared,
    waker: &'a Waker,
    outbox_bytes: usize,
}

impl Worker<'_> {
    fn remaining(&self) -> u64 {
        self.order.goal.load(Relaxed).saturating_sub(self.stepper.generation())
    }

    fn run(&mut self, speed: Speed, stop_when_settled: bool, pairs: bool) -> Result<Ending, Halt> {
        let mut stride = speed.stride().unwrap_or(1);
        let mut earlier = self.latest.clone();
        let mut due = Instant::now() + speed.interval() / 2;
        while self.remaining() > 0 {
            if speed != Speed::FLAT_OUT || stride == MAX_STRIDE {
                self.sleep_until(due)?;
            }
            let started = Instant::now();
            due = (due + speed.interval()).max(started);
            let before = self.latest.clone();
            let step = stride.min(self.remaining());
            if pairs && step > 1 {
                let previous = self.advance(step - 1)?;
                self.publish(previous);
            }
            let next = self.advance(if pairs { step.min(1) } else { step })?;
            if stop_when_settled
                && (next.is_empty() || next.same_critters(&before) && self.is_still(&next)?)
            {
                let settled = self.first_like(&next, earlier)?;
                self.publish(settled);
                return Ok(Ending::Settled);
            }
            self.publish(next);
            earlier = before;
            if speed == Speed::FLAT_OUT {
                stride = self.flat_out_stride(stride, started.elapsed());
            }
        }
        if self.latest.generation() == MAX_GENERATION { Err(Halt::Generations) } else { Ok(Ending::Arrived) }
    }

    /// Aims at about two frames a step, which keeps snapshots a small part of it.
    /// HashLife gains much from long steps, so it gets more time.
    fn flat_out_stride(&self, stride: u64, took: Duration) -> u64 {
        let patience = if self.stepper.engine() == Engine::HashLife { 4 * FRAME } else { 3 * FRAME / 2 };
        if took < patience {
            (2 * stride).min(MAX_STRIDE)
        } else if took > 4 * patience {
            stride.div_ceil(2)
        } else {
            stride
        }
    }

    fn jump(&mut self) -> Result<Ending, Halt> {
        let longest = 1 << (self.remaining() / JUMP_PIECES).max(1).ilog2();
        let mut stride = 1;
        while self.remaining() > 0 {
            let started = Instant::now();
            let next = self.advance(self.whole_cycles(longest).unwrap_or(stride).min(self.remaining()))?;
            self.publish(next);
            if started.elapsed() < 4 * FRAME || self.stepper.engine() == Engine::HashLife {
                stride = (2 * stride).min(longest);
            }
        }
        Ok(Ending::Arrived)
    }

    /// As many whole cycles as fit in `generations`, if one is known to fit. They cost nothing.
    fn whole_cycles(&self, generations: u64) -> Option<u64> {
        let period = self.stepper.period().filter(|&period| period <= generations)?;
        Some(generations - generations % period)
    }

    fn replay(&mut self) -> Result<Ending, Halt> {
        while self.remaining() > 0 {
            let next = self.advance(1 << (self.remaining() - 1).max(1).ilog2())?;
            self.publish(next);
        }
        Ok(Ending::Arrived)
    }

    fn is_still(&mut self, biosphere: &Biosphere) -> Result<bool, Halt> {
        if biosphere.generation() == self.latest.generation() + 1 && biosphere.same_critters(&self.latest) {
            return Ok(true);
        }
        let still = self.step_from(biosphere, 1)?.same_critters(biosphere);
        self.stepper.load(biosphere);
        Ok(still)
    }

    /// Bisects for the first generation from `earlier` on that has the critters of `settled`.
    fn first_like(&mut self, settled: &Biosphere, mut earlier: Biosphere) -> Result<Biosphere, Halt> {
        let mut first = if earlier.same_critters(settled) { earlier.clone() } else { settled.clone() };
        while first.generation() - earlier.generation() > 1 {
            let middle = self.step_from(&earlier, (first.generation() - earlier.generation()) / 2)?;
            if middle.same_critters(settled) {
                first = middle;
            } else {
                earlier = middle;
            }
        }
        self.stepper.load(&first);
        Ok(first)
    }

    fn step_from(&mut self, from: &Biosphere, generations: u64) -> Result<Biosphere, Halt> {
        self.stepper.load(from);
        self.stepper.advance(generations, &self.order.progress)?;
        Ok(self.stepper.snapshot())
    }

    /// At a limit, the window still gets the last good generation.
    fn advance(&mut self, generations: u64) -> Result<Biosphere, Halt> {
        let outcome = self.stepper.advance(generations, &self.order.progress);
        self.order.progress.check()?;
        let reached = self.stepper.snapshot();
        if outcome.is_err() {
            self.publish(reached.clone());
        }
        outcome.map(|()| reached)
    }

    fn publish(&mut self, biosphere: Biosphere) {
        let shot =
            Shot { sample: Sample::of(&biosphere, Some(&self.latest)), bytes: biosphere.bytes(), biosphere };
        self.latest = shot.biosphere.clone();
        let mut outbox = self.order.outbox();
        let waiting: usize = outbox.shots.iter().map(|shot| shot.bytes).sum();
        let full = outbox.shots.len() >= MAX_WAITING_SHOTS || waiting > self.outbox_bytes;
        let _freed_outside_the_lock = if full { outbox.shots.pop_front() } else { None };
        outbox.shots.push_back(shot);
        drop(outbox);
        (self.waker)();
    }

    fn sleep_until(&self, due: Instant) -> Result<(), Halt> {
        while let Some(wait) = due.checked_duration_since(Instant::now()) {
            self.order.progress.check()?;
            thread::sleep(wait.min(FRAME));
        }
        Ok(())
    }
}
