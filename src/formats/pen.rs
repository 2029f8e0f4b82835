//! How readers put critters down: left to right, a run at a time.
//!
//! The pen paints one byte a square into a short line, and packs that into strips when it is full
//! or the pen moves. A short run then costs one wide store and no branch, whatever its length.

use super::{MAX_CRITTERS, Problem};
use crate::life::{Critter, Halt, PatternSink, Place, Progress, Region, Strip, grouped};

/// How many squares the line holds. A power of two.
const LINE: usize = 4096;
/// The longest run that one [`Dab`] paints.
pub(super) const DAB: usize = 8;
/// How many squares the runs of one [`Pen::dab_all`] may cover.
pub(super) const DAB_ROOM: usize = LINE / 2;

/// Ink for a short run. What it paints past the run's end is painted over or ignored.
pub(super) type Dab = [u8; DAB];

/// Bit 0 stands for occupied and bit 1 for fertile.
pub(super) const fn ink(critter: Option<Critter>) -> u8 {
    match critter {
        None => 0,
        Some(Critter::Regular) => 1,
        Some(Critter::Fertile) => 3,
    }
}

pub(super) struct Pen<'a> {
    pub sink: &'a mut dyn PatternSink,
    pub progress: &'a Progress,
    /// The place of the line's first square.
    start: Place,
    line: [u8; LINE + 64],
    length: usize,
    critters: u64,
}

impl<'a> Pen<'a> {
    pub fn new(sink: &'a mut dyn PatternSink, progress: &'a Progress) -> Self {
        Self { sink, progress, start: Place::default(), line: [0; LINE + 64], length: 0, critters: 0 }
    }

    /// Reports that reading has come to `part`, a slice of `text`, and fails once it is canceled.
    pub fn report(&self, text: &str, part: &str) -> Result<(), Halt> {
        self.progress
            .report(part.as_ptr().addr().saturating_sub(text.as_ptr().addr()) as u64, text.len() as u64);
        self.progress.check()
    }

    pub fn move_to(&mut self, place: Place) -> Result<(), Problem> {
        self.lift()?;
        self.start = place;
        Ok(())
    }

    /// Paints one square.
    pub fn put(&mut self, critter: Option<Critter>) -> Result<(), Problem> {
        if self.length == LINE {
            self.lift()?;
        }
        self.line[self.length] = ink(critter);
        self.length += 1;
        Ok(())
    }

    /// Puts one regular critter anywhere.
    pub fn dot(&mut self, place: Place) -> Result<(), Problem> {
        self.send(Strip::single(place, Critter::Regular))
    }

    /// Paints a run of any length.
    pub fn run(&mut self, critter: Option<Critter>, mut length: u64) -> Result<(), Problem> {
        if length <= 64 && self.length + 64 <= LINE {
            self.line[self.length..][..64].fill(ink(critter));
            self.length += length as usize;
            return Ok(());
        }
        self.lift()?;
        if critter.is_some() {
            check_count(self.critters.saturating_add(length))?;
            while length > 0 {
                let width = length.min(64);
                let occupied = u64::MAX >> (64 - width);
                let fertile = if critter == Some(Critter::Fertile) { occupied } else { 0 };
                self.send(Strip { start: self.start, occupied, fertile })?;
                self.start = self.start.offset(0, width as i64);
                length -= width;
            }
        }
        self.start.column = self.start.column.saturating_add_unsigned(length);
        Ok(())
    }

    /// Paints runs of up to [`DAB`] squares, and of up to [`DAB_ROOM`] in all. Gives their number.
    #[inline]
    pub fn dab_all<'d>(&mut self, runs: impl Iterator<Item = (&'d Dab, u8)>) -> Result<usize, Problem> {
        if self.length + DAB_ROOM >= LINE {
            // Only whole strips go, so that those of a long row keep lining up with the sink's tiles.
            let rest = self.length % 64;
            self.length -= rest;
            let kept: [u8; 64] = std::array::from_fn(|index| self.line[self.length + index]);
            self.lift()?;
            self.line[..64].copy_from_slice(&kept);
            self.length = rest;
        }
        let (mut end, mut count) = (self.length, 0);
        for (dab, length) in runs {
            // The remainder changes nothing, but spares the bounds check.
            self.line[end % LINE..][..DAB].copy_from_slice(dab);
            end += usize::from(length);
            count += 1;
        }
        self.length = end;
        Ok(count)
    }

    /// Hands what is painted to the sink. The pen stays where it is.
    pub fn lift(&mut self) -> Result<(), Problem> {
        let length = std::mem::take(&mut self.length);
        self.line[length..][..64].fill(0);
        for first in (0..length).step_by(64) {
            let (occupied, fertile) = packed(&self.line[first..][..64]);
            if occupied != 0 {
                self.send(Strip { start: self.start.offset(0, first as i64), occupied, fertile })?;
            }
        }
        self.start = self.start.offset(0, length as i64);
        Ok(())
    }

    fn send(&mut self, strip: Strip) -> Result<(), Problem> {
        if !Region::PLANE.contains(strip.start.offset(0, strip.occupied.ilog2().into())) {
            return Err(Halt::Outside.into());
        }
        self.critters += u64::from(strip.occupied.count_ones());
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

/// The occupied and the fertile bits of 64 painted squares.
fn packed(squares: &[u8]) -> (u64, u64) {
    // The product gathers the low bit of each of eight bytes in its top byte.
    let gather = |bytes: u64| (bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    squares.as_chunks().0.iter().rfold((0, 0), |(occupied, fertile), &bytes| {
        let bytes = u64::from_le_bytes(bytes);
        (occupied << 8 | gather(bytes), fertile << 8 | gather(bytes >> 1))
    })
}
