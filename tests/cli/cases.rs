//! Each row of `tests/cases/expected.tsv`: a file, the generations to step, the world, the rule, and
//! the board with `/` between rows, or a phrase of the refusal.

use std::fs;
use std::path::Path;

use super::{Ended, biosphere, command};

#[test]
fn every_case_gives_its_result_from_a_file_and_from_standard_input() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [file, generations, world, rule, result] =
            row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let by_name =
            |to| Ended::of(command(&format!("run {file} -g {generations} --to {to}")).current_dir(&folder));
        let piped =
            biosphere(&format!("run - -g {generations} --to critters"), fs::read(folder.join(file)).unwrap());
        if world == "refused" {
            piped.assert_refused(result);
            by_name("critters").assert_refused(result);
            by_name("critters").assert_refused(file);
            continue;
        }
        let board = format!("{}\n", result.replace('/', "\n").replace('.', " "));
        assert_eq!(by_name("critters").printed(), board, "{file}");
        assert_eq!(piped.printed(), board, "{file}");
        let summary: serde_json::Value = serde_json::from_str(&by_name("summary").printed()).unwrap();
        let found = match summary["edges"].as_str().unwrap() {
            "open" => "open".to_owned(),
            edges => format!("{}x{} {edges}", summary["columns"], summary["rows"]),
        };
        assert_eq!((found.as_str(), summary["rule"].as_str()), (world, Some(rule)), "{file}");
    }
    let others = ["expected.tsv", ".gitattributes"];
    let files = fs::read_dir(folder)
        .unwrap()
        .filter(|file| !others.iter().any(|name| file.as_ref().unwrap().file_name() == *name));
    assert_eq!(files.count(), table.lines().count() - 1, "each file has a row");
}
