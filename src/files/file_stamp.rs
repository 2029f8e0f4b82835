use std::path::Path;
use std::time::UNIX_EPOCH;

/// Enough of a file's state to notice that it was written again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct FileStamp {
    /// Nanoseconds since 1970.
    modified: u64,
    pub bytes: u64,
}

impl FileStamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let modified = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(Self { modified: modified.as_nanos() as u64, bytes: metadata.len() })
    }
}
