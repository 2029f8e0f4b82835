//! Writes a line for each row and a symbol for each square.

use std::io::{self, Write};

use crate::formats::{PatternOutput, WriteError};
use crate::life::{Critter, MAX_BOARD_SIDE, Progress, grouped};

/// `symbols` stand for empty, regular and fertile. `heading` comes first, unless the grid is refused.
pub(in crate::formats) fn write(
    output: PatternOutput<'_>,
    symbols: [u8; 3],
    heading: &str,
    out: &mut impl Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let Some(extent) = output.extent() else { return Ok(out.write_all(heading.as_bytes())?) };
    if extent.columns().max(extent.rows()) > MAX_BOARD_SIDE.into() {
        return Err(WriteError::refused(format!(
            "the pattern spans {} columns and {} rows, and a grid takes up to {} of each; RLE or macrocell would do",
            grouped(extent.columns()),
            grouped(extent.rows()),
            grouped(MAX_BOARD_SIDE)
        )));
    }
    out.write_all(heading.as_bytes())?;
    let mut line = vec![symbols[0]; extent.columns() as usize];
    let (mut row, rule) = (extent.top, output.info.rule);
    let mut write_rows_before = |end: i64, line: &mut [u8]| -> io::Result<()> {
        while row < end {
            out.write_all(line)?;
            out.write_all(b"\n")?;
            line.fill(symbols[0]);
            row += 1;
        }
        Ok(())
    };
    output.strips(progress, |strip| {
        write_rows_before(strip.start.row, &mut line)?;
        for (place, state) in strip.critters() {
            line[(place.column - extent.left) as usize] =
                symbols[1 + usize::from(rule.critter(state) == Some(Critter::Fertile))];
        }
        Ok(())
    })?;
    Ok(write_rows_before(extent.bottom + 1, &mut line)?)
}
