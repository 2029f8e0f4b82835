//! Files of the further rule families and worlds, rule files, and MCell.

use std::fs;

use fastrand::Rng;

use super::{opened, seeds, shown, try_read, written};
use crate::engine::Biosphere;
use crate::files::{Format, Pattern, ReadOptions, RuleFolders, open};
use crate::life::{Place, Progress, Region, plain, random};

/// A rule under which every critter moves to the east.
const EAST: &str =
    "@RULE East\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0101\n0111\n1000\n1010\n";

/// One file of each new kind, for the fuzz test to damage.
pub(super) const SAMPLES: [&str; 10] = [
    "x = 3, y = 1, rule = B2-a3ij/S12:K8*+1,6\n3o!",
    "x = 3, y = 1, rule = MAPOJqSAg==/4:T8-3,6\nABC!",
    "#CXRLE Pos=-1,0 Gen=3\nx = 3, y = 1, rule = B02/S1H:P0,6\n3o!",
    "x = 3, y = 1, rule = W30:S6\n3o!",
    "x = 3, y = 1, rule = B36/S23Super:C8,6\nFpAI!",
    "x = 3, y = 1, rule = R1,C3,M1,S2..4,B3..3,NW1111a1111,012L:T8,0\nABA!",
    "x = 3, y = 1, rule = R2,C0,S2-3,7,B3,N@891891H\n3o!",
    "x = 2, y = 1, rule = T\nAB!\n@RULE T\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:rotate6\nvar a={1,2}\n0,a,0,0,a,0,0,a\n10000002\n@NAMES\n1 one\n@COLORS\n1 2 3 4\n",
    "[M2]\n#R T\n#|@RULE T\n#|@TREE\n#|num_states=2\n#|num_neighbors=4\n#|num_nodes=5\n#|1 0 1\n#|2 0 0\n#|3 1 1\n#|4 2 2\n#|5 3 3\n1 0 1 1 0\n",
    "#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#BOARD 9x7\n#WRAP 1\n#D Words\n#L 2A.aB2$\n#L .C\n",
];

fn refusal(text: &str) -> String {
    try_read(text).unwrap_err().to_string()
}

#[test]
fn rle_and_macrocell_keep_every_family_in_every_world() {
    for seed in seeds(400) {
        let random = &mut Rng::with_seed(seed);
        let edges = random::EDGES[random.usize(..9)];
        let (rule, world) = (random::rule(random), random::world(random, edges, &[1, 4, 7, 70]));
        let corner = Place::new(random.i64(-9..2), random.i64(-9..2));
        let critters = plain::soup_of_states(
            world.filled_by(Region::between(corner, corner.offset(5, 5))),
            0.3,
            rule.last_state(),
            seed,
        );
        let biosphere = Biosphere::from_critters(world, rule, critters).unwrap().with_generation(seed % 3);
        let pattern = Pattern { biosphere, ..Pattern::default() };
        for format in [Format::Rle, Format::Macrocell] {
            let text = written(format, &pattern);
            assert_eq!(opened(&text).pattern, pattern, "{text}");
        }
    }
    assert!(SAMPLES.iter().all(|text| !opened(text).pattern.biosphere.is_empty()));
}

#[test]
fn an_impossible_grid_is_refused_with_the_reason() {
    for (suffix, words) in [
        ("K8,0", "only a plane or a torus can have a side of 0"),
        ("K8*,6+1", "the shift must be on the reversed edges"),
        ("T8+1,6+1", "only one pair"),
        ("T8+1,0", "an endless tube has no shift"),
        ("P8*,6", "only a Klein bottle has a *"),
        ("S8,6", "as high as it is wide"),
        ("Q8", "must start with P, T, K, C or S"),
    ] {
        let message = refusal(&format!("x = 1, y = 1, rule = B3/S23:{suffix}\no!"));
        assert!(message.contains("line 1, column 29") && message.contains(words), "{message}");
    }
    assert!(refusal("x = 0, y = 0, rule = B3/S23:T2,0\n3o!").contains("1 critter outside its tube 2 wide"));
}

#[test]
fn a_rule_is_found_within_the_pattern_however_it_was_posted() {
    let rle = "x = 2, y = 1, rule = East\n2A!\n";
    let expected = opened(&format!("{rle}{EAST}")).pattern.biosphere;
    assert_eq!(expected.advanced(5).unwrap().critters().into_keys().next(), Some(Place::new(0, 5)));
    for text in [
        format!("{EAST}\n{rle}"),
        format!("Look:\n```\n{rle}\n{EAST}```\nNice?"),
        format!("{rle}{EAST}").replace('\n', "\r\n"),
    ] {
        assert_eq!(opened(&text).pattern.biosphere, expected, "{text}");
    }
    assert!(
        refusal(&format!("{rle}{}", EAST.replace("0111", "0121")))
            .contains("the rule East has a mistake on line 9")
    );
    let unused = opened(&format!("x = 1, y = 1\no!\n{EAST}")).pattern;
    assert_eq!(unused.notes.comments[0], "@RULE East");
}

#[test]
fn a_rule_is_found_beside_the_pattern_before_any_other_folder_and_is_saved_with_it() {
    let (home, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let path = home.path().join("ship.rle");
    fs::write(&path, "x = 1, y = 1, rule = Go-1\nA!").unwrap();
    let options =
        ReadOptions { rule_folders: RuleFolders::First(vec![other.path().into()]), ..ReadOptions::default() };
    let name_of_state = || {
        let pattern = open(&path, &options, &Progress::default()).map_err(|error| error.to_string())?.pattern;
        assert_eq!(opened(&written(Format::Rle, &pattern)).pattern, pattern);
        Ok::<_, String>(pattern.biosphere.rule().style(crate::life::State::ONE).name)
    };
    assert!(name_of_state().unwrap_err().contains("put Go-1.rule beside the pattern or in "));
    let rule = EAST.replace("East", "Go-1");
    fs::write(other.path().join("Go-1.rule"), &rule).unwrap();
    fs::write(other.path().join("Go-shared.rule"), "@RULE Go-shared\n@NAMES\n1 shared").unwrap();
    fs::write(home.path().join("Go-1.rule"), "@RULE Go-1\n@COLORS\n1 0 0 0").unwrap();
    assert_eq!(name_of_state().unwrap(), "shared");
    fs::write(home.path().join("Go-1.rule"), format!("{rule}@NAMES\n1 beside")).unwrap();
    assert_eq!(name_of_state().unwrap(), "beside");
    fs::write(home.path().join("Go-1.rule"), EAST).unwrap();
    assert!(name_of_state().unwrap_err().contains("starts with @RULE East, where @RULE Go-1 would do"));
    assert!(refusal("x = 1, y = 1, rule = ../Go-1\nA!").contains("is not known"));
    assert!(
        refusal("x = 1, y = 1, rule = JvN29\nA!")
            .contains("JvN29 is one of Golly's built-in von Neumann machines")
    );
}

#[test]
fn mcell_files_open_in_the_middle_of_their_board() {
    let generations = opened(SAMPLES[9]).pattern;
    let states: Vec<_> = generations
        .biosphere
        .critters()
        .into_iter()
        .map(|(place, state)| (place.row, place.column, state.0))
        .collect();
    assert_eq!(states, [(2, 2, 1), (2, 3, 1), (2, 5, 26), (4, 3, 3)]);
    assert_eq!(
        (generations.rulestring(), generations.notes.comments),
        ("345/2/30:T9,7".into(), vec!["Words".into()])
    );
    assert_eq!(shown(&opened("#MCell 4.0\n#GAME Life\n#RULE 23/3\n#L A.C$.B")), "open plane: *.*/.*.");
    assert!(
        refusal("#MCell 4.0\n#GAME Margolus\n#RULE MS,D0;8\n#L A")
            .contains("line 2, column 7: MCell's game \"Margolus\" is not supported")
    );
    assert!(
        refusal("#MCell 4.0\n#GAME Generations\n#RULE /2/3\n#L AD")
            .contains("line 4, column 5: this is state 4")
    );
}
