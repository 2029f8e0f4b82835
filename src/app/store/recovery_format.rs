//! The format of a recovery file: one line of JSON, then its biospheres as macrocell text.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::versioned::{StoredFileError, VERSION, parse_versioned};
use crate::app::camera::Camera;
use crate::files::{self, FileStamp, Format, Notes, Pattern, ReadOptions, WriteError};
use crate::life::{MEBIBYTE, Place, Progress, Region, counted, grouped};
use crate::simulation::{Document, DocumentFile, DocumentState};

/// What a recovery file holds.
#[derive(Clone)]
pub(crate) struct RecoveryBoard {
    pub state: DocumentState,
    pub camera: Camera,
    /// The board is open in a tab, as opposed to replaced by another.
    pub was_open: bool,
}

impl RecoveryBoard {
    pub(super) fn summary(&self) -> String {
        let current = &self.state.current;
        let critters = counted(current.population().total(), "critter");
        format!("{critters} at generation {}; {}", grouped(current.generation()), current.world())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct RecoveryHeader {
    version: u32,
    pub title: String,
    pub summary: String,
    pub unsaved: bool,
    pub was_open: bool,
    saved_generation: Option<u64>,
    pub path: Option<PathBuf>,
    stamp: Option<FileStamp>,
    format: Option<String>,
    view: StoredCamera,
    /// The lengths in bytes of the start, the last edit, the current generation and any later edits.
    /// A length of 0 means that the biosphere is the same as the one before it.
    lengths: Vec<usize>,
    /// CRC-32 of all that follows this line.
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredCamera {
    Fit { left: i64, top: i64, right: i64, bottom: i64 },
    Free { row: i64, column: i64, within: [f64; 2], zoom: f64 },
}

const fn stored_name(format: Format) -> &'static str {
    match format {
        Format::Rle => "rle",
        Format::Critters => "critters",
        Format::Dashes => "dashes",
        Format::Cells => "cells",
        Format::Life106 => "life106",
        Format::Macrocell => "mc",
    }
}

fn checksum(body: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(body);
    crc.sum()
}

/// The header holds the body's checksum, so the body is made first. A large one waits in `folder`, not in
/// memory.
pub(super) fn write(board: &RecoveryBoard, folder: &Path, out: &mut dyn Write) -> Result<(), WriteError> {
    let RecoveryBoard { state, camera, was_open } = board;
    let mut body = flate2::CrcWriter::new(tempfile::spooled_tempfile_in(MEBIBYTE, folder));
    let mut lengths = Vec::new();
    let biospheres: Vec<_> =
        [&state.start, state.last_edit(), &state.current].into_iter().chain(state.later_edits()).collect();
    for (index, &biosphere) in biospheres.iter().enumerate() {
        let before = body.get_mut().stream_position()?;
        if index == 0 || !biosphere.is_clone_of(biospheres[index - 1]) {
            let notes = if index == 0 { Notes::clone(&state.document.notes) } else { Notes::default() };
            files::write(
                Format::Macrocell,
                &Pattern { biosphere: biosphere.clone(), notes },
                &mut body,
                &Progress::default(),
            )?;
        }
        lengths.push((body.get_mut().stream_position()? - before) as usize);
    }
    // JSON cannot hold a path that is not Unicode. After such a board is restored, Save asks for a file.
    let file = state.document.file.as_ref().filter(|file| file.path.to_str().is_some());
    let header = RecoveryHeader {
        version: VERSION,
        title: state.document.title(),
        summary: board.summary(),
        unsaved: state.is_unsaved(),
        was_open: *was_open,
        saved_generation: state.saved_generation(),
        path: file.map(|file| file.path.clone()),
        stamp: file.and_then(|file| file.stamp),
        format: state.document.format().map(|format| stored_name(format).to_owned()),
        view: match *camera {
            Camera::Fit(Region { left, top, right, bottom }) => {
                StoredCamera::Fit { left, top, right, bottom }
            }
            Camera::Free { center: Place { row, column }, within, zoom } => {
                StoredCamera::Free { row, column, within, zoom }
            }
        },
        lengths,
        checksum: body.crc().sum(),
    };
    serde_json::to_writer(&mut *out, &header).map_err(std::io::Error::from)?;
    out.write_all(b"\n")?;
    body.get_mut().rewind()?;
    Ok(std::io::copy(body.get_mut(), out).map(drop)?)
}

fn unusable(error: impl ToString) -> StoredFileError {
    StoredFileError::Unusable(error.to_string())
}

fn open(path: &Path) -> Result<(RecoveryHeader, BufReader<File>), StoredFileError> {
    let (mut file, mut line) = (BufReader::new(File::open(path).map_err(unusable)?), Vec::new());
    file.read_until(b'\n', &mut line).map_err(unusable)?;
    Ok((parse_versioned(&line)?, file))
}

pub(super) fn read_header(path: &Path) -> Result<RecoveryHeader, StoredFileError> {
    Ok(open(path)?.0)
}

pub(super) fn read(
    path: &Path,
    memory: usize,
    progress: &Progress,
) -> Result<RecoveryBoard, StoredFileError> {
    let ((header, mut file), mut body) = (open(path)?, Vec::new());
    file.read_to_end(&mut body).map_err(unusable)?;
    let damaged = || StoredFileError::Damaged("it is cut off or changed".into());
    if checksum(&body) != header.checksum {
        return Err(damaged());
    }
    let (mut rest, mut patterns) = (body.as_slice(), Vec::<Pattern>::new());
    for &length in &header.lengths {
        let text =
            rest.split_off(..length).and_then(|bytes| str::from_utf8(bytes).ok()).ok_or_else(damaged)?;
        let options = ReadOptions { memory, ..ReadOptions::default() };
        patterns.push(match patterns.last().filter(|_| length == 0) {
            Some(before) => before.clone(),
            None => files::read_own(text, &header.title, &options, progress).map_err(unusable)?.pattern,
        });
    }
    let notes = patterns.first().ok_or_else(damaged)?.notes.clone();
    let mut biospheres = patterns.into_iter().map(|pattern| pattern.biosphere);
    let mut next = || biospheres.next().ok_or_else(damaged);
    let (start, last_edit, current) = (next()?, next()?, next()?);

    let format =
        Format::ALL.into_iter().find(|&format| Some(stored_name(format)) == header.format.as_deref());
    let on_plane = |row, column| Region::PLANE.clamp(Place::new(row, column));
    let camera = match header.view {
        StoredCamera::Fit { left, top, right, bottom } => {
            Camera::Fit(Region::between(on_plane(top, left), on_plane(bottom, right)))
        }
        StoredCamera::Free { row, column, within, zoom } => {
            Camera::Free { center: on_plane(row, column), within, zoom }
        }
    };
    let document =
        Document::new(notes, header.path.map(|path| DocumentFile { path, format, stamp: header.stamp }));
    let state = DocumentState::restored(document, start, last_edit, current, biospheres)
        .saved_at(header.saved_generation);
    Ok(RecoveryBoard { state, camera, was_open: header.was_open })
}
