//! Writing RLE. A board is written whole, so that any program puts its critters where they were.

use std::io::{self, Write};

use super::LETTERS;

use crate::formats::{PatternOutput, WriteError, embedded_rule};
use crate::life::{Place, Progress, Region, State, Strip, World};

const LINE_WIDTH: usize = 70;

/// What follows a run's count: a letter, and for a state past 24 another before it.
type RunSymbol = (Option<u8>, u8);

const ROW_END: RunSymbol = (None, b'$');

pub(in crate::formats) fn write(
    output: PatternOutput<'_>,
    out: &mut impl Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let (info, extent) = (output.info, output.extent());
    let top_left = extent.map_or_else(Place::default, Region::top_left);
    let is_endless_board = info.world != World::OPEN && info.world.size().is_none();
    if top_left != Place::default() || info.generation > 0 || is_endless_board {
        let center = info.world.origin();
        write!(out, "#CXRLE Pos={},{}", top_left.column - center.column, top_left.row - center.row)?;
        if info.generation > 0 {
            write!(out, " Gen={}", info.generation)?;
        }
        writeln!(out)?;
    }
    info.notes.write(["#N ", "#O ", "#C "], out)?;
    let (columns, rows) = extent.map_or((0, 0), |extent| (extent.columns(), extent.rows()));
    writeln!(out, "x = {columns}, y = {rows}, rule = {}", output.rulestring())?;
    let numbers_states = output.numbers_states();
    let mut runs = RunWriter {
        out,
        numbers_states,
        left: top_left.column,
        end: top_left,
        symbol: ROW_END,
        length: 0,
        width: 0,
    };
    output.strips(progress, |strip| runs.add_strip(strip))?;
    runs.add((None, b'!'), 1)?;
    runs.write_run()?;
    writeln!(out)?;
    Ok(embedded_rule::write(info.rule, "", out)?)
}

struct RunWriter<'a, W> {
    out: &'a mut W,
    /// Whether the letters are a dot and capitals, rather than `b` and `o`.
    numbers_states: bool,
    left: i64,
    /// The square after the last one added.
    end: Place,
    /// The run that may still grow.
    symbol: RunSymbol,
    length: u64,
    /// How much of the line is written.
    width: usize,
}

impl<W: Write> RunWriter<'_, W> {
    fn symbol_of(&self, state: State) -> RunSymbol {
        match (self.numbers_states, state.0.checked_sub(1)) {
            (false, None) => (None, b'b'),
            (false, Some(_)) => (None, b'o'),
            (true, None) => (None, b'.'),
            (true, Some(index)) => {
                ((index >= LETTERS).then_some(b'o' + index / LETTERS), b'A' + index % LETTERS)
            }
        }
    }

    fn add_strip(&mut self, strip: &Strip) -> io::Result<()> {
        if strip.start.row > self.end.row {
            self.add(ROW_END, strip.start.row.abs_diff(self.end.row))?;
            self.end = Place::new(strip.start.row, self.left);
        }
        let (mut rest, higher) = (strip.bits.occupied(), strip.bits.higher());
        while rest != 0 {
            let bit = rest.trailing_zeros();
            let (state, same_state) = match higher >> bit & 1 {
                0 => (State::ONE, rest & !higher),
                _ => (strip.bits.state_at(bit), strip.bits.squares_in(strip.bits.state_at(bit))),
            };
            let length = (same_state >> bit).trailing_ones();
            let column = strip.start.column + i64::from(bit);
            self.add(self.symbol_of(State::EMPTY), column.abs_diff(self.end.column))?;
            self.add(self.symbol_of(state), length.into())?;
            self.end.column = column + i64::from(length);
            rest &= u64::MAX.unbounded_shl(bit + length);
        }
        Ok(())
    }

    fn add(&mut self, symbol: RunSymbol, length: u64) -> io::Result<()> {
        if symbol != self.symbol && length > 0 {
            self.write_run()?;
            (self.symbol, self.length) = (symbol, 0);
        }
        self.length += length;
        Ok(())
    }

    fn write_run(&mut self) -> io::Result<()> {
        if self.length == 0 {
            return Ok(());
        }
        // The token is filled from its end, and has room for a line break, 20 digits and two letters.
        let (prefix, letter) = self.symbol;
        let mut token = [letter; 23];
        let (mut start, mut count) = (token.len() - 1, if self.length > 1 { self.length } else { 0 });
        if let Some(prefix) = prefix {
            start -= 1;
            token[start] = prefix;
        }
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
