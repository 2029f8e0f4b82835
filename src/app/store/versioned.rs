//! The format version of stored files, and what happens to a file that cannot be read.

use std::fs;
use std::path::Path;

/// The version of every kind of file. A new field with a default leaves it as it is. Any other change needs a
/// migration, and a sample of the old form as a test.
pub(super) const VERSION: u32 = 1;

/// Why a stored file could not be read.
#[derive(Debug)]
pub(crate) enum StoredFileError {
    Damaged(String),
    /// The file may be sound, so it is left alone. It is from a later release, say, or over the memory
    /// budget.
    Unusable(String),
}

/// Renames a damaged file so that it is neither read again nor lost, and says what happened.
pub(super) fn set_aside(path: &Path, why: StoredFileError) -> String {
    match why {
        StoredFileError::Unusable(cause) => format!("{} was left as it is: {cause}", path.display()),
        StoredFileError::Damaged(cause) => {
            let aside = path.with_added_extension(format!("{:04x}.damaged", fastrand::u16(..)));
            match fs::rename(path, &aside) {
                Ok(()) => {
                    format!("A stored file was damaged ({cause}). It is set aside as {}.", aside.display())
                }
                Err(error) => {
                    format!("{} is damaged ({cause}) and could not be set aside: {error}", path.display())
                }
            }
        }
    }
}

/// Reads JSON whose `version` this release knows.
pub(super) fn parse_versioned<T: serde::de::DeserializeOwned>(json: &[u8]) -> Result<T, StoredFileError> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    let damaged = |error: serde_json::Error| StoredFileError::Damaged(error.to_string());
    if serde_json::from_slice::<Versioned>(json).map_err(damaged)?.version > VERSION {
        return Err(StoredFileError::Unusable("a later release of Biosphere wrote it.".into()));
    }
    serde_json::from_slice(json).map_err(damaged)
}
