//! `biosphere identify`.

use serde_json::json;

use crate::process::{BLINKER, Folder, GLIDER, assert_fields, biosphere};

const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!\n";

#[test]
fn each_kind_has_its_fields_and_its_phrase() {
    for (pattern, phrase, fields) in [
        (
            "x = 2, y = 1\n2o!",
            "dies out at generation 1",
            json!({"kind": "extinct", "period": null, "since": 1, "dx": 0, "dy": 0}),
        ),
        (
            "x = 2, y = 2\n2o$o!",
            "still from 1",
            json!({"kind": "still", "period": 1, "since": 1, "dx": 0, "dy": 0}),
        ),
        (
            BLINKER,
            "period 2 from generation 0",
            json!({"kind": "oscillator", "period": 2, "since": 0, "dx": 0, "dy": 0}),
        ),
        (
            GLIDER,
            "spaceship, c/4 diagonal",
            json!({"kind": "spaceship", "period": 4, "since": 0, "dx": 1, "dy": 1}),
        ),
        (
            "x = 5, y = 4\nbo2bo$o$o3bo$4o!",
            "spaceship, c/2 orthogonal",
            json!({"kind": "spaceship", "period": 4, "since": 0, "dx": -2, "dy": 0}),
        ),
    ] {
        let folder = Folder::new().with("pattern.txt", pattern);
        assert_eq!(folder.run("identify pattern.txt", "").succeeds(), format!("{phrase}\n"));
        assert_fields(&folder.run("identify - --json", pattern).succeeds(), fields);
    }
}

#[test]
fn a_search_that_reaches_its_limit_still_succeeds() {
    for limit in ["100", "1e2", "10^2"] {
        assert_fields(
            &biosphere(&format!("identify - --json --limit {limit}"), R_PENTOMINO).succeeds(),
            json!({"kind": "unknown", "period": null, "since": null, "dx": 0, "dy": 0, "searched": 100}),
        );
    }
    assert!(!biosphere("identify - --json", GLIDER).succeeds().contains("\"searched\""));
}

#[test]
fn a_glider_on_a_torus_is_an_oscillator() {
    assert_fields(
        &biosphere("identify - --json --edges wrap --size 12x12", GLIDER).succeeds(),
        json!({"kind": "oscillator", "period": 48, "dx": 0, "dy": 0}),
    );
}

#[test]
fn bad_input_or_usage_exits_with_2() {
    biosphere("identify - --json", "These words hold no pattern.\n").is_refused();
    for arguments in ["", "missing.rle", "- --nonsense", "- --limit nonsense"] {
        biosphere(&format!("identify {arguments}"), GLIDER).is_refused();
    }
}
