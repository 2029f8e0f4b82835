//! How readers hand over critters: left to right, a run at a time.
//!
//! The writer puts one state number for each square into a short buffer. It packs the buffer into strips for
//! the sink when the buffer is full, or when the reader moves elsewhere. A short run therefore costs one wide
//! store and no branch, whatever its length.

use super::{MAX_CRITTERS, Problem};
use crate::life::{Halt, PatternSink, Place, Progress, Region, State, StateBits, Strip, StripSink, grouped};

/// How many squares the buffer holds. It is a power of two.
const BUFFER: usize = 4096;
/// The most squares in a [`ShortRun`].
pub(super) const SHORT_RUN: usize = 8;
/// How many squares the runs of one [`StripWriter::short_runs`] may cover.
pub(super) const MAX_SHORT_RUN_SQUARES: usize = BUFFER / 2;

/// A state's number, repeated. What is written past the run's end is overwritten or ignored.
pub(super) type ShortRun = [u8; SHORT_RUN];

pub(super) struct StripWriter<'a, S: ?Sized = dyn PatternSink + 'a> {
    pub sink: &'a mut S,
    pub progress: &'a Progress,
    /// The place of the buffer's first square.
    start: Place,
    buffer: [u8; BUFFER + 64],
    length: usize,
    critters: u64,
}

impl<'a, S: StripSink + ?Sized> StripWriter<'a, S> {
    pub fn new(sink: &'a mut S, progress: &'a Progress) -> Self {
        let (start, buffer) = (Place::default(), [0; BUFFER + 64]);
        Self { sink, progress, start, buffer, length: 0, critters: 0 }
    }

    /// Where the next square is painted.
    pub const fn place(&self) -> Place {
        self.start.offset(0, self.length as i64)
    }

    /// Reports that reading has come to `part`, a slice of `text`, and fails once it is canceled.
    pub fn report(&self, text: &str, part: &str) -> Result<(), Halt> {
        self.progress
            .report(part.as_ptr().addr().saturating_sub(text.as_ptr().addr()) as u64, text.len() as u64);
        self.progress.check()
    }

    pub fn move_to(&mut self, place: Place) -> Result<(), Problem> {
        self.flush()?;
        self.start = place;
        Ok(())
    }

    /// Paints one square.
    pub fn put(&mut self, state: impl Into<State>) -> Result<(), Problem> {
        if self.length == BUFFER {
            self.flush()?;
        }
        self.buffer[self.length] = state.into().0;
        self.length += 1;
        Ok(())
    }

    /// Puts one critter of state 1 anywhere.
    pub fn put_at(&mut self, place: Place) -> Result<(), Problem> {
        self.send(&Strip::single(place, State::ONE))
    }

    /// Paints a run of any length.
    pub fn run(&mut self, state: State, mut length: u64) -> Result<(), Problem> {
        if length <= 64 && self.length + 64 <= BUFFER {
            self.buffer[self.length..][..64].fill(state.0);
            self.length += length as usize;
            return Ok(());
        }
        self.flush()?;
        if !state.is_empty() {
            check_count(self.critters.saturating_add(length))?;
            while length > 0 {
                let width = length.min(64);
                self.send(&Strip {
                    start: self.start,
                    bits: StateBits::filled(state, u64::MAX >> (64 - width)),
                })?;
                self.start = self.start.offset(0, width as i64);
                length -= width;
            }
        }
        self.start.column = self.start.column.saturating_add_unsigned(length);
        Ok(())
    }

    /// Paints runs of up to [`SHORT_RUN`] squares, and of up to [`MAX_SHORT_RUN_SQUARES`] in all. Gives their number.
    #[inline]
    pub fn short_runs<'d>(
        &mut self,
        runs: impl Iterator<Item = (&'d ShortRun, usize)>,
    ) -> Result<usize, Problem> {
        if self.length + MAX_SHORT_RUN_SQUARES >= BUFFER {
            // Only whole strips go, so that those of a long row keep lining up with the sink's tiles.
            let rest = self.length % 64;
            self.length -= rest;
            let kept: [u8; 64] = std::array::from_fn(|index| self.buffer[self.length + index]);
            self.flush()?;
            self.buffer[..64].copy_from_slice(&kept);
            self.length = rest;
        }
        let (mut end, mut count) = (self.length, 0);
        for (run, length) in runs {
            // The remainder changes nothing, but spares the bounds check.
            self.buffer[end % BUFFER..][..SHORT_RUN].copy_from_slice(run);
            end += length;
            count += 1;
        }
        self.length = end;
        Ok(count)
    }

    /// Hands what is painted to the sink. The next square is painted where it would have been.
    pub fn flush(&mut self) -> Result<(), Problem> {
        let length = std::mem::take(&mut self.length);
        self.buffer[length..][..64].fill(0);
        for index in 0..length.div_ceil(64) {
            let bits = StateBits::from_numbers(&self.buffer.as_chunks().0[index]);
            if bits.occupied() != 0 {
                self.send(&Strip { start: self.start.offset(0, 64 * index as i64), bits })?;
            }
        }
        self.start = self.start.offset(0, length as i64);
        Ok(())
    }

    /// Hands over a strip that is not empty, past the buffer.
    #[inline(always)]
    pub fn send(&mut self, strip: &Strip) -> Result<(), Problem> {
        if !Region::PLANE.contains(strip.start.offset(0, strip.bits.occupied().ilog2().into())) {
            return Err(Halt::Outside.into());
        }
        self.critters += u64::from(strip.bits.occupied().count_ones());
        check_count(self.critters)?;
        self.progress.check()?;
        Ok(self.sink.strip(strip)?)
    }
}

fn check_count(critters: u64) -> Result<(), Problem> {
    if critters <= MAX_CRITTERS {
        return Ok(());
    }
    Err(Problem::new(format!("the pattern has more critters than the limit of {}", grouped(MAX_CRITTERS))))
}
