//! From a biosphere to a stream, or to a file that is replaced whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;

use super::termination::TemporaryFileGuard;
use super::{Format, Loss, Pattern, WriteError};
use crate::formats::{PatternInfo, PatternOutput};
use crate::life::{Progress, World, printable};

/// How the name of a file starts while it is being written.
pub(crate) const TEMPORARY_PREFIX: &str = ".biosphere-";

impl Pattern {
    pub(super) fn as_output<T>(&self, work: impl FnOnce(PatternOutput<'_>) -> T) -> T {
        let biosphere = &self.biosphere;
        let (world, rule, generation) = (biosphere.world(), biosphere.rule(), biosphere.generation());
        work(PatternOutput {
            critters: biosphere,
            info: &PatternInfo { world, rule, generation, notes: self.notes.clone() },
        })
    }

    /// The pattern as a file of `format` has to hold it. A grid of no squares would be an empty file, which
    /// nothing can open, so an empty plane becomes an empty board.
    pub fn for_file(&self, format: Format) -> Cow<'_, Self> {
        if matches!(format, Format::Critters | Format::Dashes) && self.biosphere.unmarked().extent().is_none()
        {
            Cow::Owned(Self {
                biosphere: self.biosphere.with_world(World::default()).0,
                notes: self.notes.clone(),
            })
        } else {
            Cow::Borrowed(self)
        }
    }

    /// As the formats that hold only critters see it: without the trails and marks of History and Super.
    pub(super) fn as_plain_output<T>(&self, work: impl FnOnce(PatternOutput<'_>) -> T) -> T {
        let critters = self.biosphere.unmarked();
        self.as_output(|output| work(PatternOutput { critters: &critters, ..output }))
    }

    /// The rule with its board, as a file spells it.
    pub fn rulestring(&self) -> String {
        self.as_output(|output| output.rulestring())
    }

    /// What would not come back from a file of `format`.
    pub fn lost_in(&self, format: Format) -> Vec<Loss> {
        if format.keeps_everything() {
            return Vec::new();
        }
        let marks = Some(self.biosphere.counts().higher)
            .filter(|&marks| marks > 0 && self.biosphere.rule().has_marks());
        marks
            .map(Loss::Marks)
            .into_iter()
            .chain(self.as_plain_output(|output| output.losses(format)))
            .collect()
    }
}

/// What `format` cannot hold of `pattern`, as phrases.
pub(crate) fn losses(format: Format, pattern: &Pattern) -> Vec<String> {
    pattern.lost_in(format).iter().map(Loss::to_string).collect()
}

pub(crate) fn write(
    format: Format,
    pattern: &Pattern,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let write = |output: PatternOutput<'_>| output.write(format, out, progress);
    if format.keeps_everything() { pattern.as_output(write) } else { pattern.as_plain_output(write) }
}

pub(crate) fn save(
    path: &Path,
    format: Format,
    pattern: &Pattern,
    progress: &Progress,
) -> Result<(), WriteError> {
    save_with(path, |out| write(format, &pattern.for_file(format), out, progress))
}

/// Saves what `fill` writes, packed if the name ends in `.gz`. After any error the old file is whole.
/// A link stays a link, and a file keeps its permissions.
pub(crate) fn save_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    let is_packed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let outcome = replace(path, |file| {
        let mut out = BufWriter::new(file);
        if is_packed {
            let mut packer = BufWriter::new(GzEncoder::new(&mut out, flate2::Compression::default()));
            fill(&mut packer)?;
            packer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        } else {
            fill(&mut out)?;
        }
        Ok(out.flush()?)
    });
    outcome.map_err(|error| match error {
        WriteError::Io(error) => {
            io::Error::new(error.kind(), format!("{}: {}", printable(path.display()), cause(&error))).into()
        }
        other => other,
    })
}

/// Whether `path` names a device, a pipe or an open descriptor, which is written to and never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    descriptor(path).is_some() || fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir())
}

fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    // An open descriptor is written to at its present position, so that `>> log` appends.
    match descriptor(path) {
        Some(1) => return fill(&mut io::stdout()),
        Some(2) => return fill(&mut io::stderr()),
        _ if is_stream(path) => return fill(&mut File::options().append(true).open(path)?),
        _ => {}
    }
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        check_may_replace(path, old)?;
    }
    let target = links(path).last().filter(|last| !last.is_symlink());
    let target = target.ok_or_else(|| io::Error::other("the links go round in a circle"))?;
    // `create_new` gives the usual permissions, where tempfile's own files are private to their owner.
    let (temporary, _guard) = TemporaryFileGuard::create(|| {
        tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder_of(&target), |path| File::create_new(path))
    })?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and it is better saved under a new owner than not at all.
            let _ = fchown(temporary.as_file(), Some(old.uid()), Some(old.gid()));
        }
        temporary.as_file().set_permissions(old.permissions())?;
    }
    fill(&mut temporary.as_file())?;
    temporary.as_file().sync_all()?;
    temporary.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

/// The system lets anyone who may write in a folder replace its files, so the permission to write to the
/// file itself is checked here.
fn check_may_replace(path: &Path, old: &fs::Metadata) -> io::Result<()> {
    if old.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    if old.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            Err(io::Error::other("you have no permission to write to the file"))
        }
        _ => Ok(()),
    }
}

/// `path`, and each path that its links lead to in turn. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MAX_LINKS: usize = 40;
    let next = |path: &PathBuf| Some(path.parent().unwrap_or(Path::new("")).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS + 1)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The number of this process's open file that `path` stands for, as `/dev/stdout` does for 1.
fn descriptor(path: &Path) -> Option<u32> {
    let own = fs::canonicalize("/dev/fd").ok()?;
    let entry =
        links(path).find(|link| fs::canonicalize(folder_of(link)).is_ok_and(|folder| folder == own))?;
    entry.file_name()?.to_str()?.parse().ok()
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such folder".to_owned(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "you have no permission to write in its folder".to_owned()
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
        ErrorKind::IsADirectory => "this is a folder, not a file".to_owned(),
        _ => error.to_string(),
    }
}
