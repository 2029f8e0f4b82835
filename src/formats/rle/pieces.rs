//! Reads the rows of a large RLE file on several threads.
//!
//! A piece of text that follows a `$` can be read without knowing its row. Any thread may take the next piece and
//! keep its strips, and the caller's thread hands those on in order. It stops at the first piece that is not just valid
//! runs, and leaves the rest to the ordinary reader, so comments and errors come out as they do on one thread.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::sync_channel;
use std::thread;

use super::body;
use crate::formats::rulestring::FileStates;
use crate::formats::strip_writer::StripWriter;
use crate::formats::{Notes, Problem};
use crate::life::{Halt, Place, Progress, Region, State, StateBits, Strip, StripSink, cores};

/// A piece ends with the first `$` after this many bytes.
const PIECE_BYTES: usize = 64 * 1024;
/// With fewer pieces for it, a thread is not worth starting.
const PIECES_PER_THREAD: usize = 4;
/// More than this would only wait for the one that hands on their strips.
const MOST_THREADS: usize = 8;
/// A few bytes can stand for millions of critters, and those are not kept.
const MOST_STRIPS: usize = PIECE_BYTES / 4;

/// Reads whole rows from the start of `body`. Gives how many bytes that took, and where the next row starts.
pub(super) fn read(
    body: &str,
    top_left: Place,
    states: FileStates,
    limit: Option<NonZero<usize>>,
    writer: &mut StripWriter<'_>,
) -> Result<(usize, Place), Problem> {
    let useful = (body.len() / PIECE_BYTES / PIECES_PER_THREAD).min(MOST_THREADS);
    let threads = if useful > 1 { useful.min(limit.unwrap_or_else(cores::all).get()) } else { 1 };
    if threads == 1 {
        return Ok((0, top_left));
    }
    let (texts, taken) = (cut(body), AtomicUsize::new(0));
    let read_next = || {
        let index = taken.fetch_add(1, Relaxed);
        Some((index, Piece::read(texts.get(index)?, top_left.column, states)))
    };
    thread::scope(|scope| {
        let (sender, receiver) = sync_channel(2 * threads);
        for sender in std::iter::repeat_n(sender, threads - 1) {
            let help = move || std::iter::from_fn(read_next).try_for_each(|piece| sender.send(piece));
            // If the system refuses a thread, the others take its pieces.
            let _ = thread::Builder::new().name("reading".into()).spawn_scoped(scope, help);
        }
        let (mut at, mut row_start, mut ready) = (0, top_left, BTreeMap::new());
        for (index, text) in texts.iter().enumerate() {
            while !ready.contains_key(&index)
                && let Some((index, piece)) =
                    receiver.try_recv().ok().or_else(read_next).or_else(|| receiver.recv().ok())
            {
                ready.insert(index, piece);
            }
            let Some(piece) = ready.remove(&index).flatten() else { break };
            let Some(next_row) = row_start.row.checked_add(piece.rows) else { break };
            piece.hand_on(row_start.row, writer)?;
            (at, row_start.row) = (at + text.len(), next_row);
            writer.report(body, &body[at..])?;
        }
        Ok((at, row_start))
    })
}

/// Leaves out what follows the last piece.
fn cut(mut body: &str) -> Vec<&str> {
    let next_piece = || {
        let length = PIECE_BYTES + memchr::memchr(b'$', body.as_bytes().get(PIECE_BYTES..)?)? + 1;
        let piece;
        (piece, body) = body.split_at(length);
        Some(piece)
    };
    std::iter::from_fn(next_piece).collect()
}

/// The strips of some rows, which count from 0.
#[derive(Default)]
struct Piece {
    rows: i64,
    /// Those that have only state 1, in a quarter of the room.
    plain: Vec<(Place, u64)>,
    with_higher_states: Vec<Strip>,
}

impl Piece {
    fn read(text: &str, left: i64, states: FileStates) -> Option<Self> {
        if memchr::memchr2(b'#', b'!', text.as_bytes()).is_some() {
            return None;
        }
        let (mut piece, progress) = (Self::default(), Progress::default());
        let (mut writer, start) = (StripWriter::new(&mut piece, &progress), Place { row: 0, column: left });
        body::read(text, 0, start, states, &mut Notes::default(), &mut writer).ok()?;
        let end = writer.place();
        Region::PLANE.contains(end).then_some(Self { rows: end.row, ..piece })
    }

    fn hand_on(&self, top: i64, writer: &mut StripWriter<'_>) -> Result<(), Problem> {
        for &(start, squares) in &self.plain {
            writer
                .send(&Strip { start: start.offset(top, 0), bits: StateBits::filled(State::ONE, squares) })?;
        }
        for strip in &self.with_higher_states {
            writer.send(&Strip { start: strip.start.offset(top, 0), ..*strip })?;
        }
        Ok(())
    }
}

impl StripSink for Piece {
    #[inline]
    fn strip(&mut self, strip: &Strip) -> Result<(), Halt> {
        match strip.bits.higher() {
            0 => self.plain.push((strip.start, strip.bits.occupied())),
            _ => self.with_higher_states.push(*strip),
        }
        if self.plain.len() + self.with_higher_states.len() > MOST_STRIPS {
            Err(Halt::Memory)
        } else {
            Ok(())
        }
    }
}
