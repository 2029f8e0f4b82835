//! A save replaces the file whole, or leaves everything as it was.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::opened;
use crate::files::{Format, ReadOptions, open, save, save_with};
use crate::life::Progress;

fn save_new(path: &Path) -> Result<(), String> {
    save_with(path, |out| Ok(out.write_all(b"new")?)).map_err(|error| error.to_string())
}

#[test]
fn a_failed_or_canceled_save_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.rle");
    fs::write(&path, "old").unwrap();
    let full = save_with(&path, |out| {
        out.write_all(&[b'o'; 100_000])?;
        Err(io::Error::from(ErrorKind::StorageFull).into())
    });
    assert!(full.unwrap_err().to_string().ends_with("work.rle: the disk is full"));
    let progress = Progress::default();
    progress.cancel();
    for format in Format::ALL {
        assert_eq!(
            save(&path, format, &opened("o!").pattern, &progress).unwrap_err().to_string(),
            "canceled"
        );
    }
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_place_that_cannot_take_the_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    assert!(save_new(folder.path()).unwrap_err().contains("is a folder"));
    assert!(save_new(&folder.path().join("missing/work.rle")).unwrap_err().contains("no such folder"));
    let path = folder.path().join("work.rle");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(save_new(&path).unwrap_err().contains("read-only"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[test]
fn a_name_that_ends_in_gz_is_packed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, pattern) = (folder.path().join("work.MC.gz"), opened("3o!").pattern);
    assert_eq!(Format::for_path(&path), Some(Format::Macrocell));
    save(&path, Format::Macrocell, &pattern, &Progress::default()).unwrap();
    assert!(fs::read(&path).unwrap().starts_with(b"\x1f\x8b"));
    assert_eq!(open(&path, &ReadOptions::default(), &Progress::default()).unwrap().pattern, pattern);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, target, plain] = ["link", "target", "plain"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("target", &link).unwrap();
    save_new(&link).unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&target), mode(&plain));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    save_new(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!((fs::read(&target).unwrap(), mode(&target)), (b"new".to_vec(), 0o640));
}
