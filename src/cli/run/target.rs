//! What `--to` and `--output` ask for.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::exports::ExportFormat;
use super::summary;
use crate::cli::Failure;
use crate::cli::terminal::notice;
use crate::engine::Biosphere;
use crate::files::{self, Format, Pattern, WriteError};
use crate::life::{Progress, World, printable};

/// A generation as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextOutput {
    Pattern(Format),
    Summary,
}

impl TextOutput {
    pub const NAMED: [(&str, Self); 7] = [
        ("critters", Self::Pattern(Format::Critters)),
        ("dashes", Self::Pattern(Format::Dashes)),
        ("rle", Self::Pattern(Format::Rle)),
        ("cells", Self::Pattern(Format::Cells)),
        ("life106", Self::Pattern(Format::Life106)),
        ("mc", Self::Pattern(Format::Macrocell)),
        ("summary", Self::Summary),
    ];

    pub fn usual(biosphere: &Biosphere) -> Self {
        let fits_a_grid = biosphere.world() != World::OPEN && biosphere.rule().is_life_like();
        Self::Pattern(if fits_a_grid { Format::Critters } else { Format::Rle })
    }

    pub fn write(
        self,
        pattern: &Pattern,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<(), WriteError> {
        match self {
            Self::Pattern(format) => files::write(format, pattern, out, progress),
            Self::Summary => Ok(summary::write(&pattern.biosphere, out)?),
        }
    }

    const fn extension(self) -> &'static str {
        match self {
            Self::Pattern(format) => format.extension(),
            Self::Summary => "json",
        }
    }
}

pub(super) enum OutputTarget {
    Print(Option<TextOutput>),
    File(TextOutput, PathBuf),
    Export(ExportFormat, PathBuf),
}

impl OutputTarget {
    pub fn new(output: Option<&Path>, to: Option<TextOutput>) -> Result<Self, Failure> {
        let Some(path) = output.filter(|&path| path != Path::new("-")) else { return Ok(Self::Print(to)) };
        let (name, fallback) = (printable(path.display()), to.unwrap_or(TextOutput::Pattern(Format::Rle)));
        if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Failure::new(format!("{name}: this is a folder; --output needs the name of a file")));
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let by_extension = Format::for_path(path)
            .map(TextOutput::Pattern)
            .or((extension == "json").then_some(TextOutput::Summary));
        match (ExportFormat::for_extension(&extension), to.or(by_extension)) {
            (Some(export), None) => Ok(Self::Export(export, path.to_owned())),
            (Some(_), Some(_)) => {
                Err(Failure::new(format!("--to is for patterns, and a .{extension} file holds none")))
            }
            _ if is_stream(path) => Ok(Self::File(fallback, path.to_owned())),
            _ if extension.is_empty() => Ok(Self::File(fallback, completed(path, fallback)?)),
            (None, Some(text)) => Ok(Self::File(text, path.to_owned())),
            (None, None) => Err(Failure::new(format!(
                "{name}: .{extension} names no format; .rle, .mc, .cells, .lif, .txt, .json, .png, .gif, .csv or .svg \
                 would do, or --to FORMAT"
            ))),
        }
    }
}

/// A device or a pipe has no use for an extension.
fn is_stream(path: &Path) -> bool {
    path.extension().is_none() && (path.starts_with("/dev") || files::is_stream(path))
}

/// `path` with the extension that it lacks, unless that is the name of another file.
fn completed(path: &Path, text: TextOutput) -> Result<PathBuf, Failure> {
    let path = path.with_extension(text.extension());
    let name = printable(path.display());
    if path.symlink_metadata().is_ok() {
        return Err(Failure::new(format!(
            "{name} already exists; to replace it, name it in full: --output {name}"
        )));
    }
    notice(&format!("note: Saving as {name}."));
    Ok(path)
}
