//! The modules of `app` import each other one way only.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module may import only those before it. `App` and `Launch` are the types in `app/mod.rs`.
const ORDER: &str = "
    shortcut action theme age_theme camera tab_id background_answer phase floating paste editor notices desktop settings window_mode window_size store
    text_source copy_request export_request save_request file_purpose lesson command
    tasks tab tabs state
    widgets rule_editor canvas panels dialogs keyboard layout title_bar
    apply App Launch launch tests";

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() { entries(&path).flat_map(sources).collect() } else { vec![path] }
}

/// The first name after each `prefix` in `text`. A group import, which could hide any module, gives `{`.
fn names_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).map(|rest| {
        let length = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap();
        &rest[..length.max(1)]
    })
}

#[test]
fn each_module_imports_only_those_before_it() {
    let order: Vec<_> = ORDER.split_whitespace().collect();
    let app = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let (mut imports, mut faults) = (0, Vec::new());
    for module in entries(&app).filter(|path| !path.ends_with("mod.rs") && !path.ends_with("tests")) {
        let name = module.file_stem().unwrap().to_str().unwrap();
        let rank = order.iter().position(|&listed| listed == name);
        let allowed = &order[..=rank.unwrap_or_else(|| panic!("{name} is not listed"))];
        for file in sources(module.clone()) {
            // An indented `use super` is in a module nested in the file, and imports only from that file.
            let text = fs::read_to_string(&file).unwrap().replace("    use super::", "");
            let is_module_root = file == module || file == module.join("mod.rs");
            let siblings = names_after(&text, if is_module_root { "super::" } else { "super::super::" });
            for imported in names_after(&text, "crate::app::").chain(siblings) {
                imports += 1;
                if !allowed.contains(&imported) {
                    faults.push(format!("{} imports {imported}", file.display()));
                }
            }
        }
    }
    assert!(imports > 100 && faults.is_empty(), "{faults:#?}");
}
