//! Carries out one step request, on the stepping thread.

use std::thread;
use std::time::{Duration, Instant};

use super::job::Waker;
use super::speed::{FRAME, Speed};
use super::step_request::{SharedRequest, StepMode, StepOutcome, SteppedGeneration};
use super::timeline::Sample;
use crate::engine::{Biosphere, Engine, Stepper};
use crate::life::{Halt, MAX_GENERATION};

/// The most generations in one step. Without a limit, a pattern that costs HashLife nothing would use up
/// all 2^62 generations in a second.
const MAX_STRIDE: u64 = 1 << 32;
/// A jump is made in at least this many pieces, so that the plot and the checkpoints cover it.
const JUMP_PIECES: u64 = 256;

pub(super) struct StepWorker<'a> {
    pub stepper: Stepper,
    /// The last generation that was published to the window.
    pub latest: Biosphere,
    pub request: &'a SharedRequest,
    pub waker: &'a Waker,
}

impl StepWorker<'_> {
    pub fn carry_out(&mut self) -> Result<StepOutcome, Halt> {
        match self.request.mode {
            StepMode::Run { speed, stop_when_settled, with_previous } => {
                self.run(speed, stop_when_settled, with_previous)
            }
            StepMode::Jump => self.jump(),
            StepMode::Replay => self.replay(),
        }
    }

    fn remaining(&self) -> u64 {
        self.request.goal().saturating_sub(self.stepper.generation())
    }

    fn run(
        &mut self,
        speed: Speed,
        mut stop_when_settled: bool,
        with_previous: bool,
    ) -> Result<StepOutcome, Halt> {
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
            if with_previous && step > 1 {
                let previous = self.advance(step - 1)?;
                self.publish(previous);
            }
            let next = self.advance(if with_previous { step.min(1) } else { step })?;
            if stop_when_settled && (next.is_empty() || next.same_critters(&before)) {
                if next.is_empty() || self.test_stillness(&next)? {
                    let settled = self.find_first_like(&next, earlier)?;
                    self.publish(settled);
                    return Ok(StepOutcome::Settled);
                }
                // It cycles, so it will never be still, and the test costs a reload of the engine. Under B0 the same
                // squares an odd number of generations apart show no cycle.
                stop_when_settled = step % 2 == 1 && next.rule().alternates();
            }
            self.publish(next);
            earlier = before;
            if speed == Speed::FLAT_OUT {
                stride = self.flat_out_stride(stride, started.elapsed());
            }
        }
        if self.latest.generation() == MAX_GENERATION {
            Err(Halt::Generations)
        } else {
            Ok(StepOutcome::Arrived)
        }
    }

    /// Chooses the next stride so that a step takes about two frames, of which the snapshot is a small part.
    /// HashLife gains much from long steps, so it gets more time.
    fn flat_out_stride(&self, stride: u64, took: Duration) -> u64 {
        let target = if self.stepper.engine() == Engine::HashLife { 4 * FRAME } else { 3 * FRAME / 2 };
        if took < target {
            (2 * stride).min(MAX_STRIDE)
        } else if took > 4 * target {
            stride.div_ceil(2)
        } else {
            stride
        }
    }

    fn jump(&mut self) -> Result<StepOutcome, Halt> {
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
        Ok(StepOutcome::Arrived)
    }

    /// As many whole cycles as fit in `generations`, if one is known to fit. Skipping them takes no stepping.
    fn whole_cycles(&self, generations: u64) -> Option<u64> {
        let period = self.stepper.period().filter(|&period| period <= generations)?;
        Some(generations - generations % period)
    }

    fn replay(&mut self) -> Result<StepOutcome, Halt> {
        while self.remaining() > 0 {
            let next = self.advance(1 << (self.remaining() - 1).max(1).ilog2())?;
            self.publish(next);
        }
        Ok(StepOutcome::Arrived)
    }

    /// Finds out whether a step leaves `biosphere` unchanged. The stepper ends at `biosphere`.
    fn test_stillness(&mut self, biosphere: &Biosphere) -> Result<bool, Halt> {
        // Under B0 a pattern may be left unchanged by one of two rules only.
        let alternates = biosphere.rule().alternates();
        if !alternates
            && biosphere.generation() == self.latest.generation() + 1
            && biosphere.same_critters(&self.latest)
        {
            return Ok(true);
        }
        let still = self.step_from(biosphere, 1)?.same_critters(biosphere)
            && (!alternates || self.step_from(biosphere, 2)?.same_critters(biosphere));
        self.stepper.load(biosphere);
        Ok(still)
    }

    /// Bisects for the first generation from `earlier` on that has the critters of `settled`.
    fn find_first_like(&mut self, settled: &Biosphere, mut earlier: Biosphere) -> Result<Biosphere, Halt> {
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
        self.stepper.advance(generations, &self.request.progress)?;
        Ok(self.stepper.snapshot())
    }

    /// If a limit stops the stepping, this publishes the last generation that was reached.
    fn advance(&mut self, generations: u64) -> Result<Biosphere, Halt> {
        let outcome = self.stepper.advance(generations, &self.request.progress);
        self.request.progress.check()?;
        let reached = self.stepper.snapshot();
        if outcome.is_err() {
            self.publish(reached.clone());
        }
        outcome.map(|()| reached)
    }

    fn publish(&mut self, biosphere: Biosphere) {
        let sample = Sample::of(&biosphere, Some(&self.latest));
        self.latest = biosphere.clone();
        self.request.publish(SteppedGeneration { sample, bytes: biosphere.bytes(), biosphere });
        (self.waker)();
    }

    fn sleep_until(&self, due: Instant) -> Result<(), Halt> {
        while let Some(wait) = due.checked_duration_since(Instant::now()) {
            self.request.progress.check()?;
            thread::sleep(wait.min(FRAME));
        }
        Ok(())
    }
}

#[test]
fn looking_out_for_stillness_leaves_a_blinker_in_its_engine() {
    use crate::life::{DEFAULT_MEMORY, Rule, World, plain};
    let blinker = Biosphere::from_critters(World::default(), Rule::LIFE, plain::picture(".../***")).unwrap();
    let mode = StepMode::Run { speed: Speed::FLAT_OUT, stop_when_settled: true, with_previous: false };
    let request = super::step_request::RequestHandle::new(mode, 1023, DEFAULT_MEMORY);
    let mut worker = StepWorker {
        stepper: Stepper::new(&blinker, Default::default()),
        latest: blinker,
        request: &request.shared(),
        waker: &(std::sync::Arc::new(|| {}) as Waker),
    };
    assert!(matches!(worker.carry_out(), Ok(StepOutcome::Arrived)));
    // An engine that has just been loaded knows of no cycle.
    assert_eq!(worker.stepper.period(), Some(2));
}
