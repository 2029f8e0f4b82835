//! A recovery file: one line of JSON, then its biospheres as macrocell text.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Unreadable, VERSION, parse_versioned};
use crate::app::camera::Camera;

use crate::files::{self, Format, Notes, Pattern, ReadOptions, Stamp, WriteError};
use crate::life::{MEBIBYTE, Place, Progress, Region, counted, grouped};
use crate::simulation::{Document, Home, Work};

#[derive(Clone)]
pub(super) struct Board {
    pub work: Work,
    pub camera: Camera,
    pub was_open: bool,
}

impl Board {
    pub fn has_same_edits(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.work, &other.work);
        ours.document.id == theirs.document.id
            && (&ours.document.home, ours.saved_generation)
                == (&theirs.document.home, theirs.saved_generation)
            && ours.ahead.len() == theirs.ahead.len()
            && ours.ahead.iter().zip(&theirs.ahead).all(|(ours, theirs)| ours.is_clone_of(theirs))
            && ours.start.is_clone_of(&theirs.start)
            && ours.edited.is_clone_of(&theirs.edited)
    }

    pub fn summary(&self) -> String {
        let current = &self.work.current;
        let critters = counted(current.population().total(), "critter");
        format!("{critters} at generation {}; {}", grouped(current.generation()), current.world())
    }

    pub fn has_same_view(&self, other: &Self) -> bool {
        self.camera == other.camera && self.work.current.is_clone_of(&other.work.current)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    version: u32,
    pub title: String,
    pub summary: String,
    pub unsaved: bool,
    pub was_open: bool,
    saved_generation: Option<u64>,
    path: Option<PathBuf>,
    stamp: Option<Stamp>,
    format: Option<String>,
    view: View,
    /// The lengths in bytes of the start, the last edit, the current generation and any edits ahead of it.
    /// A length of 0 stands for the biosphere before.
    lengths: Vec<usize>,
    /// CRC-32 of all that follows this line.
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum View {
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

/// The header sums up the body, so a large body waits in `folder` rather than in memory.
pub(super) fn write(board: &Board, folder: &Path, out: &mut dyn Write) -> Result<(), WriteError> {
    let Board { work, camera, was_open } = board;
    let mut body = flate2::CrcWriter::new(tempfile::spooled_tempfile_in(MEBIBYTE, folder));
    let mut lengths = Vec::new();
    let biospheres: Vec<_> =
        [&work.start, &work.edited, &work.current].into_iter().chain(&work.ahead).collect();
    for (index, &biosphere) in biospheres.iter().enumerate() {
        let before = body.get_mut().stream_position()?;
        if index == 0 || !biosphere.is_clone_of(biospheres[index - 1]) {
            let notes = if index == 0 { Notes::clone(&work.document.notes) } else { Notes::default() };
            files::write(
                Format::Macrocell,
                &Pattern { biosphere: biosphere.clone(), notes },
                &mut body,
                &Progress::default(),
            )?;
        }
        lengths.push((body.get_mut().stream_position()? - before) as usize);
    }
    // JSON cannot hold every path; Save then asks for one.
    let home = work.document.home.as_ref().filter(|home| home.path.to_str().is_some());
    let header = Header {
        version: VERSION,
        title: work.document.title(),
        summary: board.summary(),
        unsaved: work.is_unsaved(),
        was_open: *was_open,
        saved_generation: work.saved_generation,
        path: home.map(|home| home.path.clone()),
        stamp: home.and_then(|home| home.stamp),
        format: work.document.format().map(|format| stored_name(format).to_owned()),
        view: match *camera {
            Camera::Fit(Region { left, top, right, bottom }) => View::Fit { left, top, right, bottom },
            Camera::Free { center: Place { row, column }, within, zoom } => {
                View::Free { row, column, within, zoom }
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

fn left_alone(error: impl ToString) -> Unreadable {
    Unreadable::LeftAlone(error.to_string())
}

fn open(path: &Path) -> Result<(Header, BufReader<File>), Unreadable> {
    let (mut file, mut line) = (BufReader::new(File::open(path).map_err(left_alone)?), Vec::new());
    file.read_until(b'\n', &mut line).map_err(left_alone)?;
    Ok((parse_versioned(&line)?, file))
}

pub(super) fn read_header(path: &Path) -> Result<Header, Unreadable> {
    Ok(open(path)?.0)
}

pub(super) fn read(path: &Path, memory: usize, progress: &Progress) -> Result<Board, Unreadable> {
    let ((header, mut file), mut body) = (open(path)?, Vec::new());
    file.read_to_end(&mut body).map_err(left_alone)?;
    let damaged = || Unreadable::Damaged("it is cut off or changed".into());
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
            None => files::read_own(text, &header.title, &options, progress).map_err(left_alone)?.pattern,
        });
    }
    let notes = patterns.first().ok_or_else(damaged)?.notes.clone();
    let mut biospheres = patterns.into_iter().map(|pattern| pattern.biosphere);
    let mut next = || biospheres.next().ok_or_else(damaged);
    let (start, edited, current) = (next()?, next()?, next()?);

    let format =
        Format::ALL.into_iter().find(|&format| Some(stored_name(format)) == header.format.as_deref());
    let on_plane = |row, column| Region::PLANE.clamp(Place::new(row, column));
    let camera = match header.view {
        View::Fit { left, top, right, bottom } => {
            Camera::Fit(Region::between(on_plane(top, left), on_plane(bottom, right)))
        }
        View::Free { row, column, within, zoom } => {
            Camera::Free { center: on_plane(row, column), within, zoom }
        }
    };
    let document = Document::new(notes, header.path.map(|path| Home { path, format, stamp: header.stamp }));
    let work = Work {
        document,
        saved_generation: header.saved_generation,
        start,
        edited,
        current,
        ahead: biospheres.collect(),
    };
    Ok(Board { work, camera, was_open: header.was_open })
}
