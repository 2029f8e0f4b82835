//! Reads the files that are on view in a folder's list, a few at a time, for their thumbnails.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::row::THUMBNAIL_PIXELS;
use crate::app::canvas::Thumbnail;
use crate::files::{self, ReadOptions};
use crate::life::{MEBIBYTE, Progress, sentence};
use crate::simulation::{BackgroundJob, Waker, lower_thread_priority};

const MAX_JOBS: usize = 3;
/// A file gets no thumbnail if it is longer than this, or if its pattern needs more memory than this.
const MAX_BYTES: usize = 32 * MEBIBYTE;
/// With more previews than this, those that are not on view are forgotten.
const MAX_KEPT: usize = 600;

/// What reading a file showed.
pub(super) enum Preview {
    Pattern {
        thumbnail: Thumbnail,
        summary: String,
    },
    /// It may well open, but gets no thumbnail, for this reason.
    Unknown(&'static str),
    /// It cannot be opened, for this cause.
    Bad(String),
}

/// The keys are the files' indexes in their folder's listing.
#[derive(Default)]
pub(super) struct Previews {
    done: HashMap<usize, Preview>,
    jobs: HashMap<usize, BackgroundJob<Preview>>,
}

impl Previews {
    /// Collects the finished previews, and starts on those of `shown` that are missing.
    pub fn update(&mut self, shown: &[usize], path_of: impl Fn(usize) -> PathBuf, waker: &Waker) {
        if self.done.len() > MAX_KEPT {
            self.done.retain(|index, _| shown.contains(index));
        }
        self.jobs.retain(|&index, job| match job.take_outcome() {
            Some(outcome) => {
                self.done.insert(index, outcome.unwrap_or_else(Preview::Bad));
                false
            }
            None => true,
        });
        for &index in shown.iter().filter(|index| !self.done.contains_key(index)) {
            if self.jobs.len() < MAX_JOBS && !self.jobs.contains_key(&index) {
                let path = path_of(index);
                self.jobs
                    .insert(index, BackgroundJob::spawn(waker, move |progress| Ok(read(&path, progress))));
            }
        }
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut Preview> {
        self.done.get_mut(&index)
    }
}

fn read(path: &Path, progress: &Progress) -> Preview {
    const TOO_LARGE: Preview = Preview::Unknown("Too large for a thumbnail");
    lower_thread_priority();
    if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES as u64) {
        return TOO_LARGE;
    }
    match files::open(path, &ReadOptions { memory: MAX_BYTES, ..ReadOptions::default() }, progress) {
        Ok(opened) => {
            let biosphere = &opened.pattern.biosphere;
            let summary =
                format!("{}, {}", crate::app::widgets::population_text(biosphere), biosphere.rule());
            Preview::Pattern { thumbnail: Thumbnail::new(biosphere, THUMBNAIL_PIXELS), summary }
        }
        Err(error) if error.is_out_of_memory() => TOO_LARGE,
        Err(error) if !error.readings().is_empty() || error.grid_question().is_some() => {
            Preview::Unknown("Can be read in several ways")
        }
        Err(error) => Preview::Bad(sentence(error.cause())),
    }
}
