//! From a file, a stream or pasted text to a biosphere.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZero;
use std::path::Path;

use super::{Format, GridLayout, GridQuestion, ListReading, Pattern, Reading, RuleFolders, Symbols};
use crate::engine::{Builder, MemoryCheck};
use crate::formats::{self, MAX_FILE_BYTES, Problem, ReadSummary};
use crate::life::{DEFAULT_MEMORY, Halt, MEBIBYTE, Progress, Rule, World, counted, printable};

/// A pattern that needs more is measured first, so that a refusal comes before the memory is taken.
const UNMEASURED_MEMORY: usize = 256 * MEBIBYTE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReadOptions {
    /// The budget in bytes.
    pub memory: usize,
    /// The most threads; `None` for one a core.
    pub threads: Option<NonZero<usize>>,
    pub reading: Reading,
    pub rule_folders: RuleFolders,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            memory: DEFAULT_MEMORY,
            threads: None,
            reading: Reading::default(),
            rule_folders: RuleFolders::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Opened {
    pub pattern: Pattern,
    /// The format that would save it back in the same form.
    pub format: Option<Format>,
    /// Sentences about how the file was read.
    pub notices: Vec<String>,
}

/// Why a file was not opened. It displays as the whole message, which starts with the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReadError {
    name: String,
    problem: Problem,
}

impl ReadError {
    fn new(name: &str, problem: Problem) -> Self {
        Self { name: printable(name), problem }
    }

    /// Whether a larger memory budget could open the file.
    pub fn is_out_of_memory(&self) -> bool {
        self.problem == Problem::Halt(Halt::Memory)
    }

    /// The ways to read a list of coordinates, if the user must choose one.
    pub fn readings(&self) -> &[ListReading] {
        if let Problem::Ambiguous(readings) = &self.problem { readings } else { &[] }
    }

    /// What to ask the user, if the file looks like a grid that their answers could settle.
    pub fn grid_question(&self) -> Option<&GridQuestion> {
        if let Problem::Unsettled(_, question) = &self.problem { Some(question) } else { None }
    }

    /// The message without the file's name.
    pub fn cause(&self) -> String {
        self.problem.to_string()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.name, if self.problem.has_position() { ',' } else { ':' }, self.problem)
    }
}

impl std::error::Error for ReadError {}

pub(crate) fn open(path: &Path, options: &ReadOptions, progress: &Progress) -> Result<Opened, ReadError> {
    let name = path.display().to_string();
    let bytes = file_bytes(path).map_err(|problem| ReadError::new(&name, problem))?;
    let options = ReadOptions { rule_folders: options.rule_folders.beside(path), ..options.clone() };
    build(bytes.into(), &name, &options, progress)
}

/// Reads a file's bytes. `name` appears in messages, and its extension helps to tell the format.
pub(crate) fn read(
    bytes: &[u8],
    name: &str,
    options: &ReadOptions,
    progress: &Progress,
) -> Result<Opened, ReadError> {
    build(bytes.into(), name, options, progress)
}

/// Text that [`write`](super::write) made, which needs no decoding and may be past the limit on files.
pub(crate) fn read_own(
    text: &str,
    name: &str,
    options: &ReadOptions,
    progress: &Progress,
) -> Result<Opened, ReadError> {
    build_from_text(text.into(), name, options, progress)
}

pub(crate) fn read_stream(
    stream: impl Read,
    name: &str,
    options: &ReadOptions,
    progress: &Progress,
) -> Result<Opened, ReadError> {
    let bytes = stream_bytes(stream, 0).map_err(|problem| ReadError::new(name, problem))?;
    build(bytes.into(), name, options, progress)
}

/// A file's text, unpacked and decoded as a pattern's is.
pub(crate) fn read_text(path: &Path) -> Result<String, ReadError> {
    let text = file_bytes(path).and_then(formats::decode_printed);
    text.map_err(|problem| ReadError::new(&path.display().to_string(), problem))
}

/// The layout of a sample grid file. `symbols` serve only if the file does not settle its own.
pub(crate) fn read_layout(path: &Path, symbols: Option<&Symbols>) -> Result<GridLayout, ReadError> {
    let text = read_text(path)?;
    let layout = GridLayout::like(&text, None).or_else(|_| GridLayout::like(&text, symbols));
    layout.map_err(|problem| ReadError::new(&path.display().to_string(), problem))
}

pub(crate) fn read_stream_text(stream: impl Read, name: &str) -> Result<String, ReadError> {
    let text = stream_bytes(stream, 0).and_then(formats::decode_printed);
    text.map_err(|problem| ReadError::new(name, problem))
}

fn file_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    if path.is_dir() {
        return Err(Problem::new("this is a folder, not a file"));
    }
    let file = File::open(path).map_err(unreadable)?;
    match file.metadata().map_err(unreadable)?.len() {
        length if length > MAX_FILE_BYTES as u64 => Err(Problem::too_large()),
        length => stream_bytes(file, length as usize),
    }
}

/// Reads at most one byte more than the limit on files, which is enough for decoding to refuse it.
fn stream_bytes(stream: impl Read, expected: usize) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::with_capacity(expected);
    stream.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn unreadable(error: io::Error) -> Problem {
    Problem::new(match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::PermissionDenied => "you have no permission to read it".to_owned(),
        _ => format!("it cannot be read: {error}"),
    })
}

fn build(
    bytes: Cow<'_, [u8]>,
    name: &str,
    options: &ReadOptions,
    progress: &Progress,
) -> Result<Opened, ReadError> {
    let text = formats::decode(bytes).map_err(|problem| ReadError::new(name, problem))?;
    build_from_text(text, name, options, progress)
}

fn build_from_text(
    text: Cow<'_, str>,
    name: &str,
    options: &ReadOptions,
    progress: &Progress,
) -> Result<Opened, ReadError> {
    let attempt = || {
        let (builder, found) = read_within_budget(&text, name, options, progress)?;
        // The text is gone before the tree is built.
        drop(text);
        let ReadSummary { info, format, mut notices, has_states_of_rule } = found;
        let as_read = builder.finish(
            info.world,
            if has_states_of_rule { info.rule } else { Rule::LIFE },
            info.generation,
        )?;
        let (biosphere, loss) = as_read.with_rule_and_loss(info.rule);
        notices.extend(loss);
        match (info.world != World::OPEN).then(|| biosphere.outside_count()) {
            Some(outside @ 1..) => {
                let outside = counted(outside, "critter");
                let board =
                    info.world.size().map_or_else(|| info.world.to_string(), |size| format!("{size} board"));
                Err(Problem::new(format!(
                    "the pattern has {outside} outside its {board}; a larger board in its rule would do"
                )))
            }
            _ => Ok(Opened { pattern: Pattern { biosphere, notes: info.notes }, format, notices }),
        }
    };
    attempt().map_err(|problem| ReadError::new(name, problem))
}

fn read_within_budget(
    text: &str,
    name: &str,
    options: &ReadOptions,
    progress: &Progress,
) -> Result<(Builder, ReadSummary), Problem> {
    let ReadOptions { memory, threads, ref reading, ref rule_folders } = *options;
    let find_rule = &|name: &str| rule_folders.find(name);
    let within = |part| {
        let mut builder = Builder::new(part);
        let found = formats::read(text, name, reading, find_rule, threads, &mut builder, progress)?;
        // The rest of the budget is safe to allow, because finishing the tree measures before it allocates.
        builder.allow(memory - part);
        Ok((builder, found))
    };
    match within(memory.min(UNMEASURED_MEMORY)) {
        Err(Problem::Halt(Halt::Memory)) if memory > UNMEASURED_MEMORY => {
            let mut check = MemoryCheck::new(memory);
            formats::read(text, name, reading, find_rule, threads, &mut check, progress)?;
            check.finish()?;
            within(memory)
        }
        outcome => outcome,
    }
}
