//! Finds the pattern files in a folder and in the folders within it.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::life::{Progress, printable};

pub(crate) const PATTERN_EXTENSIONS: [&str; 13] =
    ["rle", "txt", "cells", "lif", "life", "l", "mc", "mcl", "gz", "csv", "tsv", "json", "apg"];
/// The search ends after this many files and folders of any kind, in case it was given a whole disk.
const MAX_VISITED: usize = 500_000;

pub(crate) struct FolderListing {
    /// The paths within the folder, in the order of the alphabet. A folder's own files come before its folders.
    pub files: Vec<PathBuf>,
    /// False if the folder was too large, or a part of it could not be read.
    pub is_whole: bool,
}

impl FolderListing {
    /// Hidden files are left out, and so are pipes and devices, which could take forever to read.
    pub fn read(folder: &Path, progress: &Progress) -> Result<Self, String> {
        std::fs::read_dir(folder)
            .map_err(|error| format!("{} cannot be read: {error}", printable(folder.display())))?;
        let is_shown =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut entries = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown);
        let (mut files, mut is_whole) = (Vec::new(), true);
        for entry in entries.by_ref().take(MAX_VISITED) {
            progress.check().map_err(|halt| halt.to_string())?;
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_pattern_name(entry.path()) => {
                    files.extend(entry.path().strip_prefix(folder).map(Path::to_owned));
                }
                Ok(_) => {}
                // A link that leads back up hides nothing.
                Err(error) => is_whole &= error.loop_ancestor().is_some(),
            }
        }
        let lowercase = |path: &Path| path.to_string_lossy().to_lowercase();
        files.sort_by_cached_key(|file| (file.parent().map(lowercase), lowercase(file)));
        Ok(Self { files, is_whole: is_whole && entries.next().is_none() })
    }
}

fn is_pattern_name(path: &Path) -> bool {
    path.extension()
        .is_some_and(|found| PATTERN_EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
