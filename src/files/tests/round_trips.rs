//! What is written reads back the same, but for what `losses` announces.

use fastrand::Rng;

use super::{opened, seeds, written};
use crate::engine::Biosphere;
use crate::files::{Format, Loss, Notes, Pattern, write};
use crate::life::{
    COORDINATE_LIMIT, Critter, Edges, MAX_GENERATION, Place, Progress, Region, Rule, State, World, plain,
};

pub(super) fn random_pattern(random: &mut Rng) -> Pattern {
    let side = |random: &mut Rng| random.choice([1, 2, 3, 9, 10, 11, 63, 64, 65, 131]).unwrap();
    let edges = random.choice([Edges::Dead, Edges::Wrap, Edges::Open]).unwrap();
    let (columns, rows) = (side(random), side(random));
    let world = World::board(columns, rows, edges).unwrap();
    let mut region =
        Region::between(Place::default(), Place::new(i64::from(rows) - 1, i64::from(columns) - 1));
    if edges == Edges::Open {
        let mut far = |side| {
            random.choice([0, -7, 1 << 40, -COORDINATE_LIMIT, COORDINATE_LIMIT - i64::from(side)]).unwrap()
        };
        region = region.offset(far(rows), far(columns));
    }
    let (density, fertile) =
        (random.choice([0.0, 0.02, 0.4, 0.95, 1.0]).unwrap(), random.choice([0.0, 0.3]).unwrap());
    let rule = random.choice(&Rule::well_known()[..3]).unwrap().1;
    let stages = random.choice([0, 0, 0, 0, 1, 2, 23, 24, 254]).unwrap();
    let rule = Rule::with_stages(rule.base().unwrap(), stages).unwrap();
    let critters = match stages {
        0 => plain::soup(region, density, fertile, random.u64(..)),
        _ => plain::soup_of_states(region, density, rule.last_state(), random.u64(..)),
    };
    let biosphere = Biosphere::from_critters(world, rule, critters).unwrap();
    let words =
        ["x = 1, y = 1", "o!", "#P 0 0", "XRLE Pos=1,1", "Name: \u{e9}\u{4e16}", "[M2]", "...", "R B2/S"];
    let mut text = || random.bool().then(|| random.choice(words).unwrap().to_owned());
    let comments = [text(), text().map(|_| String::new()), text().map(|text| format!("  {text} "))];
    let notes = Notes { name: text(), author: text(), comments: comments.into_iter().flatten().collect() };
    Pattern {
        biosphere: biosphere.with_generation(random.choice([0, 0, 17, MAX_GENERATION]).unwrap()),
        notes,
    }
}

#[test]
fn a_format_loses_only_what_it_announces() {
    for seed in seeds(350) {
        let pattern = random_pattern(&mut Rng::with_seed(seed));
        let before = &pattern.biosphere;
        for format in Format::ALL {
            let (text, losses) = (written(format, &pattern.for_file(format)), pattern.lost_in(format));
            let context = format!("seed {seed}, {format:?}, {losses:?}");
            let back = opened(&text).pattern;
            let after = &back.biosphere;
            let mut expected = before.critters();
            if losses.iter().any(|loss| matches!(loss, Loss::HigherStates(..))) {
                expected.values_mut().for_each(|state| *state = State::ONE);
            }
            if losses.contains(&Loss::Position) {
                let corner = before.extent().unwrap().top_left();
                let moved = |(place, critter): (Place, _)| {
                    (Place::new(place.row - corner.row, place.column - corner.column), critter)
                };
                expected = expected.into_iter().map(moved).collect();
            }
            assert!(after.critters() == expected, "{context}");
            assert!(
                after.world() == before.world() || losses.contains(&Loss::World(before.world())),
                "{context}"
            );
            assert!(
                after.rule() == before.rule() || losses.contains(&Loss::Rule(before.rule())),
                "{context}"
            );
            let generation = before.generation();
            assert!(
                after.generation() == generation || losses.contains(&Loss::Generation(generation)),
                "{context}"
            );
            assert!(
                back.notes == pattern.notes || losses.contains(&Loss::Notes),
                "{context}: {:?}",
                back.notes
            );
            assert!(losses.is_empty() || !matches!(format, Format::Rle | Format::Macrocell), "{context}");
        }
    }
}

#[test]
fn a_small_board_full_of_fertile_critters_loses_its_size_as_dashes() {
    let pattern = opened("x = 2, y = 1, rule = LifeFertile:P2,1\n2B!").pattern;
    assert_eq!(pattern.lost_in(Format::Dashes), [Loss::World(pattern.biosphere.world())]);
}

#[test]
fn opposite_corners_of_the_plane_come_back() {
    let corners = [Region::PLANE.top_left(), Place::new(Region::PLANE.bottom, Region::PLANE.right)];
    let biosphere =
        Biosphere::from_critters(World::OPEN, Rule::LIFE, corners.map(|place| (place, Critter::Regular)))
            .unwrap();
    let pattern = Pattern { biosphere, notes: Notes::default() };
    for format in [Format::Rle, Format::Macrocell, Format::Life106] {
        assert_eq!(opened(&written(format, &pattern)).pattern, pattern, "{format:?}");
    }
}

#[test]
fn runs_of_every_length_and_spacing_give_their_squares() {
    for seed in seeds(30) {
        let random = &mut Rng::with_seed(seed);
        let (mut text, mut expected, mut place) =
            ("x = 0, y = 0, rule = LifeFertile\n".to_owned(), plain::Critters::new(), Place::default());
        let longest = random.choice([2, 9, 12, 70]).unwrap();
        for _ in 0..2500 {
            let (length, kind) = (random.i64(1..=longest), random.usize(..3));
            let letter = if random.usize(..1500) == 0 { '$' } else { ['.', 'A', 'B'][kind] };
            for character in
                format!("{}{letter}", if length > 1 { length.to_string() } else { String::new() }).chars()
            {
                text.extend((random.usize(..400) == 0).then_some('\n').into_iter().chain([character]));
            }
            if letter == '$' {
                place = Place::new(place.row + length, 0);
                continue;
            }
            let critter = [None, Some(Critter::Regular), Some(Critter::Fertile)][kind];
            expected.extend(
                (0..length).filter_map(|column| Some((place.offset(0, column), State::from(critter?)))),
            );
            place.column += length;
        }
        assert!(opened(&text).pattern.biosphere.critters() == expected, "seed {seed}");
    }
}

#[test]
fn numbered_states_come_from_rle_however_it_was_passed_on() {
    let expected = [(0, 0, 1), (0, 2, 24), (1, 0, 25), (1, 1, 25), (1, 2, 255), (2, 0, 217)];
    let texts = [
        "x = 3, y = 3, rule = 23/3/256\nA.X$2pAyO$xA!",
        "x = 3, y = 3, rule = B3/S23/C256\r\nobX$2p\r\nAyO$\r\nxA!\r\n",
        "x = 3, y = 3, rule = 23/3/256 A.X$2pAyO$ xA!",
        "Look:\n```\nx = 3, y = 3, rule = 23/3/256\nA.X$2pAyO$xA!\n```\n",
        "> x = 3, y = 3, rule = 23/3/256\n> A.X$2pAyO$\n> xA!\n",
    ];
    for text in texts {
        let expected = expected.map(|(row, column, state)| (Place::new(row, column), State(state)));
        assert_eq!(opened(text).pattern.biosphere.critters(), expected.into(), "{text:?}");
    }
}

#[test]
fn a_fertile_critter_in_a_grid_is_not_taken_for_a_dying_one() {
    let grid = opened("# rule: 345/2/4\n*!*\n***\n");
    assert_eq!(super::shown(&grid).matches('*').count(), 6);
    assert_eq!(grid.pattern.biosphere.counts().higher, 0);
    assert!(grid.notices.iter().any(|notice| notice.contains("1 fertile critter")), "{:?}", grid.notices);
}

#[test]
fn a_state_that_the_rule_lacks_is_refused() {
    let refusals = [
        ("x = 1, y = 1, rule = /2/3\nC!", "\"C\" is state 3, but the rule has only the states 0 to 2"),
        (
            "x = 1, y = 1, rule = /2/256\nyP!",
            "\"yP\" is state 256, but the rule has only the states 0 to 255",
        ),
        ("x = 1, y = 1, rule = /2/30\np$A!", "the second letter of a state"),
        ("x = 1, y = 1, rule = 23/3/2\nB!", "only the states 0 and 1"),
        ("x = 1, y = 1, rule = /2/3Fertile\nB!", "the rule /2/3Fertile has a mistake"),
        ("[M2]\n#R /2/3\n1 0 1 2 3\n", "found state 3, but the rule has only the states 0 to 2"),
        ("[M2]\n#R /2/9\n1 0 1 2 8\n#R /2/3\n", "must stand before"),
    ];
    for (text, cause) in refusals {
        let error = super::try_read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn line_breaks_in_notes_stay_notes() {
    let mut pattern = opened("o!").pattern;
    let text = "one\nx = 1, y = 1\r5o!\0\n#R B2/S\nOOO".to_owned();
    pattern.notes = Notes { name: Some(text.clone()), author: Some(text.clone()), comments: vec![text] };
    for format in [Format::Rle, Format::Macrocell, Format::Cells] {
        assert_eq!(opened(&written(format, &pattern)).pattern.biosphere, pattern.biosphere, "{format:?}");
    }
}

#[test]
fn a_pattern_too_large_to_spell_out_is_left_to_macrocell() {
    let levels: String = (4..40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let pattern = opened(&format!("[M2]\n**$**$\n{levels}")).pattern;
    assert_eq!(pattern.biosphere.population().total(), 1 << 74);
    assert_eq!(opened(&written(Format::Macrocell, &pattern)).pattern, pattern);
    let mut out = Vec::new();
    let error = write(Format::Rle, &pattern, &mut out, &Progress::default()).unwrap_err();
    assert!(error.to_string().contains("macrocell"), "{error}");
    let error =
        write(Format::Cells, &opened("o32767bo!").pattern, &mut out, &Progress::default()).unwrap_err();
    assert!(error.to_string().contains("32,768"), "{error}");
    assert!(out.is_empty());
}
