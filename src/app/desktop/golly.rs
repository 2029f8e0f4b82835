//! Finds the patterns that come with an installed Golly.

use std::path::PathBuf;

pub(crate) fn golly_patterns() -> Option<PathBuf> {
    let shared = ["/usr/share", "/usr/local/share", "/opt", "/Applications"].map(PathBuf::from);
    let home = dirs::home_dir().into_iter().flat_map(|home| [home.join("Applications"), home]);
    let programs = std::env::var_os("ProgramFiles").map(PathBuf::from);
    find_in(home.chain(programs).chain(shared))
}

/// Golly's downloads unpack to folders such as `golly-4.3-win-64bit`. Of several, the latest version counts.
fn find_in(places: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    places.into_iter().find_map(|place| {
        let entries = std::fs::read_dir(place).ok()?.flatten();
        let installs =
            entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with("golly"));
        installs.map(|entry| entry.path().join("Patterns")).filter(|patterns| patterns.is_dir()).max()
    })
}

#[test]
fn the_latest_golly_that_has_patterns_is_found() {
    let place = tempfile::tempdir().unwrap();
    for folder in ["golly-3.3/Patterns", "golly-4.3-gtk/Patterns", "golly-notes", "other/Patterns"] {
        std::fs::create_dir_all(place.path().join(folder)).unwrap();
    }
    let found = find_in([place.path().join("missing"), place.path().to_owned()]);
    assert_eq!(found, Some(place.path().join("golly-4.3-gtk/Patterns")));
}
