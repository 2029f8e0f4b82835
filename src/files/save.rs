//! From a biosphere to a stream, or to a file that is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;

use super::{Format, Loss, Pattern, WriteError};
use crate::formats::{Output, Setting};
use crate::life::Progress;

impl Pattern {
    fn as_output<T>(&self, work: impl FnOnce(Output<'_>) -> T) -> T {
        let biosphere = &self.biosphere;
        let (world, rule, generation) = (biosphere.world(), biosphere.rule(), biosphere.generation());
        work(Output {
            critters: biosphere,
            setting: &Setting { world, rule, generation, notes: self.notes.clone() },
        })
    }

    /// What would not come back from a file of `format`.
    pub fn lost_in(&self, format: Format) -> Vec<Loss> {
        self.as_output(|output| output.losses(format))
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
    pattern.as_output(|output| output.write(format, out, progress))
}

pub(crate) fn save(
    path: &Path,
    format: Format,
    pattern: &Pattern,
    progress: &Progress,
) -> Result<(), WriteError> {
    save_with(path, |out| write(format, pattern, out, progress))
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
            io::Error::new(error.kind(), format!("{}: {}", path.display(), cause(&error))).into()
        }
        other => other,
    })
}

fn replace(path: &Path, fill: impl FnOnce(&File) -> Result<(), WriteError>) -> Result<(), WriteError> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::Error::from(ErrorKind::IsADirectory).into()),
        // A device or a pipe is written to, never replaced.
        Some(old) if !old.is_file() => return fill(&File::options().write(true).open(path)?),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only").into());
        }
        _ => {}
    }
    let target = link_target(path)?;
    let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Created as any new file is, since a temporary one would be private to its owner.
    let draft =
        tempfile::Builder::new().prefix(".biosphere-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and it is better saved under a new owner than not at all.
            let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

/// The file that `path` leads to, which need not exist.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("the links go round in a circle"))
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
