//! Writing RLE. A board is written whole, so that any program puts its critters where they were.

use std::io::{self, Write};

use crate::formats::rulestring::origin;
use crate::formats::{Output, WriteError};
use crate::life::{Place, Progress, Region, Strip};

const LINE_WIDTH: usize = 70;

pub(in crate::formats) fn write(
    output: Output<'_>,
    out: &mut impl Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let (setting, extent) = (output.setting, output.extent());
    let top_left = extent.map_or_else(Place::default, Region::top_left);
    if top_left != Place::default() || setting.generation > 0 {
        let center = origin(setting.world);
        write!(out, "#CXRLE Pos={},{}", top_left.column - center.column, top_left.row - center.row)?;
        if setting.generation > 0 {
            write!(out, " Gen={}", setting.generation)?;
        }
        writeln!(out)?;
    }
    setting.notes.write(["#N ", "#O ", "#C "], out)?;
    let (columns, rows) = extent.map_or((0, 0), |extent| (extent.columns(), extent.rows()));
    writeln!(out, "x = {columns}, y = {rows}, rule = {}", output.rulestring())?;
    let letters = if output.has_fertile() { *b".AB" } else { *b"boo" };
    let mut runs =
        Runs { out, letters, left: top_left.column, end: top_left, letter: b'$', length: 0, width: 0 };
    output.strips(progress, |strip| runs.add_strip(strip))?;
    runs.add(b'!', 1)?;
    runs.write_run()?;
    Ok(writeln!(out)?)
}

struct Runs<'a, W> {
    out: &'a mut W,
    /// For empty, regular and fertile.
    letters: [u8; 3],
    left: i64,
    /// The square after the last one added.
    end: Place,
    /// The run that may still grow.
    letter: u8,
    length: u64,
    /// How much of the line is written.
    width: usize,
}

impl<W: Write> Runs<'_, W> {
    fn add_strip(&mut self, strip: Strip) -> io::Result<()> {
        if strip.start.row > self.end.row {
            self.add(b'$', strip.start.row.abs_diff(self.end.row))?;
            self.end = Place::new(strip.start.row, self.left);
        }
        let mut rest = strip.occupied;
        while rest != 0 {
            let bit = rest.trailing_zeros();
            let is_fertile = strip.fertile >> bit & 1 == 1;
            let same_kind = if is_fertile { strip.fertile } else { rest & !strip.fertile };
            let length = (same_kind >> bit).trailing_ones();
            let column = strip.start.column + i64::from(bit);
            self.add(self.letters[0], column.abs_diff(self.end.column))?;
            self.add(self.letters[1 + usize::from(is_fertile)], length.into())?;
            self.end.column = column + i64::from(length);
            rest &= u64::MAX.unbounded_shl(bit + length);
        }
        Ok(())
    }

    fn add(&mut self, letter: u8, length: u64) -> io::Result<()> {
        if letter != self.letter && length > 0 {
            self.write_run()?;
            (self.letter, self.length) = (letter, 0);
        }
        self.length += length;
        Ok(())
    }

    fn write_run(&mut self) -> io::Result<()> {
        if self.length == 0 {
            return Ok(());
        }
        let mut token = [self.letter; 22];
        let (mut start, mut count) = (token.len() - 1, if self.length > 1 { self.length } else { 0 });
        while count > 0 {
            start -= 1;
            token[start] = b'0' + (count % 10) as u8;
            count /= 10;
        }
        self.width += token.len() - start;
        if self.width > LINE_WIDTH {
            self.width = token.len() - start;
            start -= 1;
            token[start] = b'\n';
        }
        self.out.write_all(&token[start..])
    }
}
