//! What stands around a pattern: wrapping, tags, other programs' keys, and words.

use super::reading::{BOARD_GLIDER, BOARD_GLIDERS, OPEN_GLIDER, OPEN_GLIDERS};
use super::{opened, shown, try_read, written};
use crate::files::Format;

fn prefixed(text: &str, mark: &str) -> String {
    text.lines().map(|line| format!("{mark}{line}\n")).collect()
}

#[test]
fn every_form_reads_the_same_out_of_a_chat_or_a_mail() {
    let wrappings: [fn(&str) -> String; 8] = [
        |text| format!("hi\n```\n{text}\n```\nok?"),
        |text| format!("Use `*` for a critter:\n\n```text\n{text}\n```\n"),
        |text| format!("Try this: ```{text}\n```"),
        |text| format!("`\n{text}\n`\n"),
        |text| format!("Look [code]{text}\n[/code] and tell me."),
        |text| prefixed(text, "> "),
        |text| format!("> Can you send it?\n\nOn Monday you wrote:\n{}\nThanks!\n", prefixed(text, "> > ")),
        |text| prefixed(&format!("```\n{text}\n```"), ">"),
    ];
    let samples = OPEN_GLIDERS
        .map(|text| (text, OPEN_GLIDER))
        .into_iter()
        .chain(BOARD_GLIDERS.map(|text| (text, BOARD_GLIDER)));
    let mut wrong = Vec::new();
    for (text, expected) in samples.filter(|(text, _)| !text.contains('`')) {
        for wrapped in wrappings.map(|wrap| wrap(text.trim_end_matches('\n'))) {
            let found = try_read(&wrapped).map_or_else(|error| error.to_string(), |opened| shown(&opened));
            wrong.extend((found != expected).then(|| format!("{wrapped:?}: {found}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_fault_inside_wrapping_is_placed_in_the_whole_text() {
    for (text, place) in [
        ("See:\n> > x = 3, y = 3\n> > bo$2?o!\n", "line 3, column 9"),
        ("See:\n```\nx = 3, y = 3\nbo$2?o!\n```", "line 4, column 5"),
        ("{\n \"rows\": [[0, 1, 0],\n  [7, 0, 0]]}", "line 3, column 4"),
    ] {
        let message = try_read(text).unwrap_err().to_string();
        assert!(message.contains(place), "{message}");
    }
}

#[test]
fn a_rule_is_taken_wherever_and_however_it_is_written() {
    for text in [
        "#rB36/S23\nx = 1, y = 1\no!",
        "#R23/36\no!",
        "#rHighLife\no!",
        "#rule = B36/S23\no!",
        "x = 1, y = 1, skip = 2, rule = B36/S23, fps = 10\no!",
        "x = 1, y = 1, rule = B36/S23:T5,4, h = 3 o!",
        "[M1]\n#rB36/S23\n*$\n",
        "#Life 1.05\n#R23/36\n#P0 0\n*\n",
        "#Life 1.06\n#RB36/S23\n0 0\n",
        "!Name: Dot\n!Rule: B36/S23\nO\n",
        "#rB36/S23\n.O\n",
        "#R B36/S23\n-X\n",
        "# Rule: HighLife\n0 1\n",
        "xs1_1/b36s23",
        "See <https://example.org/object/xs1_1/b36s23/C1?x=1>.",
        "{\"rule\": \"B36/S23\", \"cells\": [[0, 1]]}",
        "`x = 1, y = 1, rule = B36/S23 o!`",
    ] {
        let biosphere = opened(text).pattern.biosphere;
        assert_eq!(
            (biosphere.rule().to_string().as_str(), biosphere.population().total()),
            ("B36/S23", 1),
            "{text}"
        );
    }
    for text in [
        "#rB2-z/S12\no!",
        "[M2]\n#RNoSuchWorld\n*$\n",
        "#R B2-z/S12\n-X\n",
        "https://example.org/object/xs1_1/b2-zs12",
    ] {
        assert!(try_read(text).unwrap_err().to_string().contains("the rule "), "{text}");
    }
}

#[test]
fn a_tag_needs_no_space_before_its_value_but_a_word_is_no_tag() {
    assert_eq!(opened("[M2]\n#G100\n*$\n").pattern.biosphere.generation(), 100);
    assert_eq!(opened("#CXRLE Zoom=4 Gen=7 Pos=1, 2 Grid=on\no!").pattern.biosphere.generation(), 7);
    assert_eq!(opened("#NGlider\no!").pattern.notes.name.as_deref(), Some("Glider"));
    let words = ["Random soup", "README", "Good", "Period 3", "Nice", "Rule 1/2", "rules of thumb"];
    for start in ["x = 1, y = 1\no!", "[M2]\n*$\n", "#Life 1.05\n*\n"] {
        let pattern = opened(&format!("{}{start}", prefixed(&words.join("\n"), "#"))).pattern;
        assert_eq!(pattern.biosphere, opened(start).pattern.biosphere);
        assert_eq!(pattern.notes.comments, words);
    }
}

#[test]
fn words_around_a_pattern_are_kept_through_a_save() {
    for (text, comments) in [
        ("x = 1, y = 1\no! One.\n\n  Two.\n#C Three.\n\n", &["One.", "", "  Two.", "Three."][..]),
        ("x = 1, y = 1\no!\n#N Next\nx = 2, y = 1\n2o!", &["#N Next", "x = 2, y = 1", "2o!"]),
        ("#CXRLE Zoom=4\nx = 1, y = 1, fps = 10\no!", &["Zoom = 4", "fps = 10"]),
        ("Before\n[M2]\n*$\nAfter\n", &["Before", "After"]),
        ("#Life 1.06\n0 0\nAfter\n", &["After"]),
        ("!Before\nO\nAfter\n", &["Before", "After"]),
        ("Before\n-X\nAfter\n", &["Before", "After"]),
        ("Before\n```\n#C Inside\no!\n```\nAfter\n", &["Before", "Inside", "After"]),
        ("xs1_1\nAfter\n", &["After"]),
        (":dot: Before\n\t*\n   After\n", &["Before", "After"]),
        ("{\"steps\": 5, \"rows\": [[1]]}", &["steps: 5"]),
        ("1 2 9\n-X\n", &["1 2 9"]),
    ] {
        let pattern = opened(text).pattern;
        assert_eq!(pattern.notes.comments, comments, "{text}");
        assert_eq!(opened(&written(Format::Rle, &pattern)).pattern, pattern, "{text}");
    }
}
