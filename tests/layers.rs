//! The folders of `src/` against docs/architecture.md: each is listed, and imports only those above it.

use std::fs;
use std::path::{Path, PathBuf};

/// The folders in the order of the page's table.
fn layers() -> Vec<&'static str> {
    let rows = include_str!("../docs/architecture.md").lines();
    rows.filter_map(|row| Some(row.strip_prefix("| `src/")?.split_once("/`")?.0)).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path()).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    entries(folder)
        .into_iter()
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .collect()
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn the_page_lists_every_folder() {
    let mut listed: Vec<_> = layers().iter().map(|layer| src().join(layer)).collect();
    let mut found: Vec<_> = entries(&src()).into_iter().filter(|path| path.is_dir()).collect();
    listed.sort();
    found.sort();
    assert_eq!(listed, found);
}

#[test]
fn imports_go_one_way() {
    let layers = layers();
    let mut faults = Vec::new();
    for (index, &layer) in layers.iter().enumerate() {
        let mut forbidden: Vec<_> =
            layers[index + 1..].iter().map(|later| format!("crate::{later}")).collect();
        // A group import could hide any of them.
        forbidden.push("crate::{".into());
        if layer == "formats" {
            forbidden.push("crate::engine".into());
        }
        if layer != "app" {
            forbidden.extend(["egui::", "eframe::", "rfd::"].map(String::from));
        }
        for path in sources(&src().join(layer)) {
            let text = fs::read_to_string(&path).unwrap();
            let used = forbidden.iter().filter(|name| text.contains(name.as_str()));
            faults.extend(used.map(|name| format!("{} uses {name}", path.display())));
        }
    }
    assert!(layers.len() > 1 && faults.is_empty(), "{faults:#?}");
}
