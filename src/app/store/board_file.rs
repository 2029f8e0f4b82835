//! A recovery file: one line of JSON, then one to three biospheres as macrocell text.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Unreadable, VERSION, parse_versioned};
use crate::app::camera::Camera;
use crate::engine::Biosphere;
use crate::files::{self, Format, Pattern, ReadOptions, WriteError};
use crate::life::{Place, Progress, Region, counted, grouped};
use crate::simulation::{Document, Work};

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
            && (&ours.document.path, ours.unsaved) == (&theirs.document.path, theirs.unsaved)
            && ours.start.is_clone_of(&theirs.start)
            && ours.edited.is_clone_of(&theirs.edited)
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
    path: Option<PathBuf>,
    format: Option<String>,
    view: View,
    /// The lengths in bytes of the start, the last edit and the current generation.
    /// A length of 0 stands for the biosphere before.
    lengths: [usize; 3],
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

pub(super) fn write(Board { work, camera, was_open }: &Board, out: &mut dyn Write) -> Result<(), WriteError> {
    let (mut body, mut lengths) = (Vec::new(), [0; 3]);
    let biospheres = [&work.start, &work.edited, &work.current];
    for (index, biosphere) in biospheres.into_iter().enumerate() {
        if index == 0 || !biosphere.is_clone_of(biospheres[index - 1]) {
            let (pattern, before) =
                (Pattern { biosphere: biosphere.clone(), notes: work.document.notes.clone() }, body.len());
            files::write(Format::Macrocell, &pattern, &mut body, &Progress::default())?;
            lengths[index] = body.len() - before;
        }
    }
    let critters = counted(work.current.population().total(), "critter");
    let header = Header {
        version: VERSION,
        title: work.document.title(),
        summary: format!(
            "{critters} at generation {}; {}",
            grouped(work.current.generation()),
            work.current.world()
        ),
        unsaved: work.unsaved,
        was_open: *was_open,
        // JSON cannot hold every path; Save then asks for one.
        path: work.document.path.clone().filter(|path| path.to_str().is_some()),
        format: work.document.format.map(|format| stored_name(format).to_owned()),
        view: match *camera {
            Camera::Fit(Region { left, top, right, bottom }) => View::Fit { left, top, right, bottom },
            Camera::Free { center: Place { row, column }, within, zoom } => {
                View::Free { row, column, within, zoom }
            }
        },
        lengths,
        checksum: checksum(&body),
    };
    serde_json::to_writer(&mut *out, &header).map_err(std::io::Error::from)?;
    out.write_all(b"\n")?;
    Ok(out.write_all(&body)?)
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
    let mut rest = body.as_slice();
    let mut next = |length: usize| {
        let text = rest.split_off(..length).ok_or_else(damaged)?;
        let options = ReadOptions { memory, ..ReadOptions::default() };
        Ok(files::read(text, &header.title, &options, progress).map_err(left_alone)?.pattern)
    };
    let Pattern { biosphere: start, notes } = next(header.lengths[0])?;
    let mut next_or = |length, before: &Biosphere| {
        if length == 0 { Ok(before.clone()) } else { next(length).map(|pattern| pattern.biosphere) }
    };
    let edited = next_or(header.lengths[1], &start)?;
    let current = next_or(header.lengths[2], &edited)?;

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
    let work = Work {
        document: Document::new(notes, header.path, format),
        unsaved: header.unsaved,
        start,
        edited,
        current,
    };
    Ok(Board { work, camera, was_open: header.was_open })
}
