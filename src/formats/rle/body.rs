//! The runs of an RLE file.
//!
//! Nearly all of a large file is a letter with a count of at most 8. Those go through
//! [`FastPath`], which has no branch that depends on the cells. [`RunReader::token`] reads the rest.

use super::LETTERS;
use crate::formats::errors::{first_character, quoted};
use crate::formats::rulestring::FileStates;
use crate::formats::strip_writer::{MAX_SHORT_RUN_SQUARES, SHORT_RUN, ShortRun, StripWriter};
use crate::formats::{Notes, Problem};
use crate::life::{Place, StripSink};

/// Reads runs up to the `!`, and gives the text after it, if there is one. A row begins at the byte `at`.
pub(super) fn read<'a>(
    body: &'a str,
    at: usize,
    row_start: Place,
    states: FileStates,
    notes: &mut Notes,
    writer: &mut StripWriter<'_, impl StripSink + ?Sized>,
) -> Result<Option<&'a str>, Problem> {
    let fast_path = FastPath::new(states);
    writer.move_to(row_start)?;
    let mut reader = RunReader { body, at, row_start, states, notes, writer };
    loop {
        match reader.token()? {
            AfterToken::More => reader.at = fast_path.read(body.as_bytes(), reader.at, reader.writer)?,
            AfterToken::EndMark => return Ok(Some(&body[reader.at..])),
            AfterToken::EndOfText => return Ok(None),
        }
    }
}

/// The state that a letter stands for by itself. Old files of two states mark some live cells with `x` to `z`.
fn state(letter: u8, states: FileStates) -> Option<u64> {
    match letter {
        b'b' | b'.' => Some(0),
        b'o' => Some(1),
        b'x'..=b'z' if !matches!(states, FileStates::UpTo(_)) => Some(1),
        b'A'..=b'X' => Some(u64::from(letter - b'A') + 1),
        _ => None,
    }
}

enum AfterToken {
    More,
    EndMark,
    EndOfText,
}

struct RunReader<'a, 'p, S: ?Sized> {
    body: &'a str,
    /// Always between two tokens.
    at: usize,
    row_start: Place,
    states: FileStates,
    notes: &'a mut Notes,
    writer: &'a mut StripWriter<'p, S>,
}

impl<S: StripSink + ?Sized> RunReader<'_, '_, S> {
    /// Reads a count, if any, and the symbol after it.
    fn token(&mut self) -> Result<AfterToken, Problem> {
        let body = self.body;
        let (mut count, mut start) = (None::<u64>, self.at);
        while let Some(&byte) = body.as_bytes().get(self.at) {
            let at = self.at;
            self.at += 1;
            if count.is_none() {
                start = at;
            }
            match byte {
                b'0'..=b'9' => {
                    let longer = count
                        .unwrap_or(0)
                        .checked_mul(10)
                        .and_then(|tens| tens.checked_add((byte - b'0').into()));
                    let too_long = || {
                        Problem::at(
                            &body[start..],
                            "this run is longer than the plane, whose coordinates end at 2^62",
                        )
                    };
                    count = Some(longer.ok_or_else(too_long)?);
                }
                b' ' | b'\t' | b'\n' => {}
                b'!' => return Ok(AfterToken::EndMark),
                _ if count == Some(0) => {
                    return Err(Problem::unexpected(&body[start..=start], "a count of 1 or more"));
                }
                b'$' => {
                    self.row_start.row = self.row_start.row.saturating_add_unsigned(count.unwrap_or(1));
                    self.writer.report(body, &body[at..])?;
                    return self.writer.move_to(self.row_start).map(|()| AfterToken::More);
                }
                b'p'..=b'y' if matches!(self.states, FileStates::UpTo(_)) => {
                    let state = self.two_letter_state(at)?;
                    return self.run(state, count.unwrap_or(1), start, at).map(|()| AfterToken::More);
                }
                _ => match state(byte, self.states) {
                    Some(state) => {
                        return self.run(state, count.unwrap_or(1), start, at).map(|()| AfterToken::More);
                    }
                    None => self.at = at + self.skippable(at)?,
                },
            }
        }
        match count {
            Some(_) => Err(Problem::at(&body[start..], "the file ends after a count, so it is cut off")),
            None => Ok(AfterToken::EndOfText),
        }
    }

    /// Reads the capital after the small letter at `at`. Together they give a state past 24, from `pA` for 25.
    fn two_letter_state(&mut self, at: usize) -> Result<u64, Problem> {
        // Mail may have broken the line between the two.
        let rest = self.body[self.at..].trim_start();
        let Some(capital @ b'A'..=b'X') = rest.bytes().next() else {
            return Err(Problem::unexpected(first_character(rest), "the second letter of a state, A to X,"));
        };
        self.at = self.body.len() - rest.len() + 1;
        Ok(u64::from(LETTERS) * u64::from(self.body.as_bytes()[at] - b'o') + u64::from(capital - b'A') + 1)
    }

    /// The run's count is at `start`, and its letters, which have just been read, at `at`.
    fn run(&mut self, number: u64, length: u64, start: usize, at: usize) -> Result<(), Problem> {
        let letters = &self.body[at..self.at];
        let state = self.states.meaning(number);
        let state = state.map_err(|why| {
            Problem::at(letters, format!("{} is state {number}, but {why}", quoted(letters)))
        })?;
        self.writer.run(state, length).map_err(|problem| match problem {
            Problem::Text { message, .. } => Problem::at(&self.body[start..], message),
            other => other,
        })
    }

    /// The length of the comment line or of the unusual space at `at`.
    fn skippable(&mut self, at: usize) -> Result<usize, Problem> {
        let (before, rest) = self.body.split_at(at);
        let character = first_character(rest);
        if character == "#" && before.trim_end_matches([' ', '\t']).ends_with('\n') {
            let line = rest.lines().next().unwrap_or(rest);
            self.notes.take_hash_line(line);
            Ok(line.len())
        } else if character.trim().is_empty() || character == "\u{200b}" {
            Ok(character.len())
        } else {
            let letters = if self.states == FileStates::Two { "b, o" } else { "a dot, A, B" };
            Err(Problem::unexpected(character, &format!("a count, {letters}, $ or !")))
        }
    }
}

/// Tables that turn each pair of neighboring bytes into a run without a branch.
///
/// `BEFORE[first] & keep[second]` is the run's length, which is 0 if the second byte is a digit or a space.
/// If the pair needs more care, the result has a flag above `LENGTH`, and [`RunReader::token`] takes over.
struct FastPath {
    keep: [u8; 256],
    runs: [ShortRun; 256],
}

const LENGTH: u8 = 0x0f;
const ALWAYS: u8 = 0x40;
const AFTER_DIGIT: u8 = 0x80;

const BEFORE: [u8; 256] = {
    let mut table = [1 | ALWAYS; 256];
    let mut digit = 0;
    while digit <= 9 {
        table[(b'0' + digit) as usize] = digit | ALWAYS | AFTER_DIGIT;
        digit += 1;
    }
    table
};

impl FastPath {
    /// Two bytes give at most one run.
    const MAX_BYTES: usize = MAX_SHORT_RUN_SQUARES / SHORT_RUN * 2;

    fn new(states: FileStates) -> Self {
        let mut tables = Self { keep: [ALWAYS; 256], runs: [[0; SHORT_RUN]; 256] };
        for byte in 0..=u8::MAX {
            if let Some(Ok(state)) = state(byte, states).map(|number| states.meaning(number)) {
                tables.keep[usize::from(byte)] = LENGTH;
                tables.runs[usize::from(byte)] = [state.0; SHORT_RUN];
            } else if matches!(byte, b'1'..=b'8' | b' ' | b'\n') {
                tables.keep[usize::from(byte)] = AFTER_DIGIT;
            }
        }
        tables
    }

    /// Paints the plain tokens from `start`, which follows a token, and gives where they end.
    // By itself the loop keeps all its variables in registers.
    #[inline(never)]
    fn read(
        &self,
        bytes: &[u8],
        start: usize,
        writer: &mut StripWriter<'_, impl StripSink + ?Sized>,
    ) -> Result<usize, Problem> {
        let mut before = usize::from(BEFORE[0]);
        let runs = bytes[start..bytes.len().min(start + Self::MAX_BYTES)].iter().map_while(|&byte| {
            let byte = usize::from(byte);
            let length = std::mem::replace(&mut before, BEFORE[byte].into()) & usize::from(self.keep[byte]);
            (length <= LENGTH.into()).then_some((&self.runs[byte], length))
        });
        let end = start + writer.short_runs(runs)?;
        Ok(end - usize::from(bytes[end - 1].is_ascii_digit()))
    }
}
