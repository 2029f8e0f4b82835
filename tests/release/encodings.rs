//! The encodings of text that the release opens.

use serde_json::json;

use crate::process::{GLIDER, assert_fields, biosphere};

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

#[test]
fn unicode_and_latin_1_open_with_or_without_a_mark_and_with_any_line_end() {
    let pattern = format!("#O René Müller\n{GLIDER}");
    for line_end in ["\n", "\r\n", "\r"] {
        let text = pattern.replace('\n', line_end);
        let mut files = vec![latin_1(&text), [b"\xef\xbb\xbf", &*latin_1(&text)].concat()];
        for text in ["", "\u{feff}", "\u{feff}\u{feff}"].map(|marks| format!("{marks}{text}")) {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            files.push(text.into_bytes());
        }
        for file in files {
            assert_eq!(biosphere("run -", file).succeeds(), pattern);
        }
    }
}

/// Many of these bytes also pair up as Chinese, Japanese or Korean characters.
#[test]
fn latin_1_symbols_stay_one_square_each() {
    let board = "--X---\n---X--\n-XXX--\n";
    for title in ["", "3×6\n", "René's glider\n", "Génération zéro, à côté du bord\n"] {
        for (empty, critter) in [("·", "X"), ("·", "O"), ("·", "@"), ("·", "*"), ("\u{a0}", "*")] {
            let file = latin_1(&format!("{title}{}", board.replace('-', empty).replace('X', critter)));
            let summary = biosphere("run - --to summary", file).succeeds();
            assert_fields(&summary, json!({"population": 5, "bounds": [1, 0, 3, 2]}));
        }
    }
}

#[test]
fn check_reads_latin_1_symbols() {
    let output = "......\n.***..\n......\n\n..*...\n..*...\n..*...\n";
    for (empty, critter) in [("·", "X"), ("·", "¤"), ("°", "±")] {
        let file = latin_1(&output.replace('.', empty).replace('*', critter));
        let report = biosphere(&format!("check - --json --symbols {empty}{critter}"), file).succeeds();
        assert_fields(&report, json!({"verdict": "correct", "boards": 2}));
    }
}

#[test]
fn utf_8_symbols_may_stand_among_text_in_other_encodings() {
    let rows = "□■□\n□□■\n■■■\n";
    let russian = b"# \xcf\xeb\xe0\xed\xe5\xf0 \xeb\xe5\xf2\xe8\xf2 \xe2\xed\xe8\xe7\n";
    for file in [
        [&*latin_1("# René\n"), rows.as_bytes()].concat(),
        [russian, rows.as_bytes()].concat(),
        rows.split('□').map(str::as_bytes).collect::<Vec<_>>().join(&*latin_1("·")),
    ] {
        assert_eq!(biosphere("run - --to dashes", file).succeeds(), "-X-\n--X\nXXX\n");
    }
}
