use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::versioned::{StoredFileError, VERSION, parse_versioned};
use crate::app::settings::Settings;

pub(super) fn path(folder: &Path) -> PathBuf {
    folder.join("settings.json")
}

pub(crate) fn read_settings(folder: &Path) -> Result<Settings, StoredFileError> {
    match std::fs::read(path(folder)) {
        Ok(json) => parse_versioned(&json),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Settings::default()),
        Err(error) => Err(StoredFileError::Unusable(error.to_string())),
    }
}

pub(super) fn write(settings: &Settings, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct StoredSettings<'a> {
        version: u32,
        #[serde(flatten)]
        settings: &'a Settings,
    }
    serde_json::to_writer_pretty(&mut *out, &StoredSettings { version: VERSION, settings })?;
    writeln!(out)
}
