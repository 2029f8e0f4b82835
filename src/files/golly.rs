//! Finds the patterns and the rules that come with an installed Golly.

use std::path::PathBuf;

/// The folder that Golly's own rule files are in.
pub(super) fn golly_rules() -> Option<PathBuf> {
    Some(golly_patterns()?.with_file_name("Rules"))
}

/// The folders in which Golly keeps the rule files that its user adds.
pub(super) fn golly_user_rules() -> impl Iterator<Item = PathBuf> {
    let on_linux = dirs::home_dir().map(|home| home.join(".golly"));
    on_linux
        .into_iter()
        .chain(dirs::data_dir().map(|data| data.join("Golly")))
        .map(|folder| folder.join("Rules"))
}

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
