use itertools::Itertools;

use super::*;
use crate::engine::Turn;
use crate::files::library::{self, Category, named};
use crate::life::plain::picture;
use crate::life::{Critter, Edges, Place, Region, Rule, World};
use crate::study::{DEFAULT_LIMIT, identify};

/// The census of a biosphere whose fate is not known.
fn taken(biosphere: &Biosphere) -> Census {
    census(biosphere, None, StepOptions::default(), &Progress::default()).unwrap()
}

fn taken_with_its_fate(biosphere: &Biosphere) -> Census {
    let (options, progress) = (StepOptions::default(), &Progress::default());
    let identity = identify(biosphere, DEFAULT_LIMIT, options, progress).unwrap();
    census(biosphere, Some(&identity), options, progress).unwrap()
}

fn listed(census: &Census) -> String {
    census.entries.iter().map(|entry| format!("{} {}", entry.pieces.len(), entry.object.name)).join(", ")
}

fn summary(biosphere: &Biosphere) -> String {
    listed(&taken(biosphere))
}

fn drawn(text: &str, world: World, rule: &str) -> Biosphere {
    Biosphere::from_critters(world, rule.parse().unwrap(), picture(text)).unwrap()
}

#[test]
fn the_ash_of_the_r_pentomino() {
    let ash = named("R-pentomino").advanced(1103).unwrap();
    assert_eq!(summary(&ash), "8 Block, 6 Glider, 4 Beehive, 4 Blinker, 1 Boat, 1 Loaf, 1 Ship");
    assert_eq!(taken(&ash).objects().map(|(_, piece)| piece.len()).sum::<usize>(), 116);
    assert_eq!(taken_with_its_fate(&ash), taken(&ash));
}

#[test]
fn library_objects_are_known_whole_in_other_phases_and_orientations() {
    let kinds = [Category::StillLifes, Category::Oscillators, Category::Spaceships];
    let objects = library::entries().iter().filter(|entry| kinds.contains(&entry.category));
    let objects: Vec<_> = objects.filter(|entry| entry.name != "Glider on a torus").collect();
    let mut field = Biosphere::new(World::OPEN, Rule::LIFE);
    for (row, entry) in (0..).zip(&objects) {
        let mut object = entry.pattern.biosphere.moved(Place::default(), Place::default()).unwrap();
        for column in 0..48 {
            let turn = if column % 5 == 0 { Turn::LeftRight } else { Turn::Clockwise };
            object = object.advanced(1).unwrap().turned(object.bounds().unwrap().grown(2), turn).unwrap();
            let corner = object.bounds().unwrap().top_left();
            field = field.overlaid(&object.moved(corner, Place::new(50 * row, 50 * column)).unwrap());
        }
    }
    let mut expected: Vec<_> = objects.iter().map(|entry| format!("48 {}", entry.name)).collect();
    expected.sort();
    assert_eq!(summary(&field), expected.join(", "));
}

#[test]
fn neighbors_are_told_apart_unless_they_need_each_other() {
    for (text, expected) in [
        ("**.**/**.**", "2 Block"),
        ("..***//*.....*/*.....*/*.....*//..***", "4 Blinker"),
        ("**/**//****/*..*", "1 Still life of 10 critters"),
        ("***//.*/.*/.*", "1 Unsettled group"),
        ("", ""),
    ] {
        assert_eq!(summary(&drawn(text, World::OPEN, "Life")), expected, "{text}");
    }
}

#[test]
fn a_spaceship_with_a_tagalong_is_one_object_in_every_phase() {
    let sidecar =
        drawn(".*/*.....*/*.....*/*****.*//....**/..*....*/.*/.*.....*/.******", World::OPEN, "Life");
    for generation in 0..4 {
        assert_eq!(summary(&sidecar.advanced(generation).unwrap()), "1 Spaceship, c/2 orthogonal");
    }
}

#[test]
fn edges_count() {
    let (dead, wrap) = (World::default(), World::board(10, 10, Edges::Wrap).unwrap());
    let corners = "*........*/////////*........*";
    assert_eq!(summary(&drawn(corners, wrap, "Life")), "1 Block");
    assert_eq!(taken(&drawn(corners, wrap, "Life")).entries[0].pieces[0].bounds().area(), 4);
    assert_eq!(summary(&drawn(corners, dead, "Life")), "4 Unsettled group");
    assert_eq!(summary(&drawn("...***", wrap, "Life")), "1 Blinker");
    assert_eq!(summary(&drawn("...***", dead, "Life")), "1 Unsettled group");
    for generation in 18..30 {
        assert_eq!(summary(&named("Glider on a torus").advanced(generation).unwrap()), "1 Glider");
    }
}

#[test]
fn fertile_critters_and_the_rule_count() {
    for (text, rule, expected) in [
        ("!!/!!", "Life", "1 Fertile block"),
        ("!!/!.", "Life", "1 Fertile corner"),
        ("!*/**", "Life", "1 Unsettled group"),
        (".!./!.!/!.!/.!./..*", "Life", "1 Period 4 oscillator"),
        (".*/..*/***", "HighLife", "1 Glider"),
        ("**/**", "Seeds", "1 Unsettled group"),
        (".*/*/*/.*", "Seeds", "1 Seeds moon"),
    ] {
        assert_eq!(summary(&drawn(text, World::OPEN, rule)), expected, "{text} under {rule}");
    }
}

#[test]
fn too_many_critters_are_refused_and_work_can_be_canceled() {
    let places = Region { left: 0, top: 0, right: 500, bottom: 499 }.places();
    let crowd =
        Biosphere::from_critters(World::OPEN, Rule::LIFE, places.map(|place| (place, Critter::Regular)));
    assert_eq!(
        census(&crowd.unwrap(), None, StepOptions::default(), &Progress::default()).unwrap_err().to_string(),
        "a census takes up to 250,000 critters, and this biosphere has 250,500"
    );
    let progress = Progress::default();
    progress.cancel();
    let canceled = census(&named("Block"), None, StepOptions::default(), &progress);
    assert_eq!(canceled, Err(CensusError::Halted(Halt::Canceled)));
}

#[test]
fn whatever_is_known_to_repeat_has_no_unsettled_group() {
    let (options, progress) = (StepOptions::default(), &Progress::default());
    for entry in library::entries() {
        let identity = identify(&entry.pattern.biosphere, 2000, options, progress).unwrap();
        let Some(first) = identity.first_settled() else { continue };
        for later in [0, 7] {
            let now = first.advanced(later).unwrap();
            let census = census(&now, Some(&identity), options, progress).unwrap();
            assert!(census.objects().all(|(object, _)| !object.is_unsettled()), "{}", entry.name);
            let critters: usize = census.objects().map(|(_, piece)| piece.len()).sum();
            assert_eq!(critters as u128, now.unmarked().counts().occupied, "{}", entry.name);
        }
    }
}

#[test]
fn a_gun_and_a_puffer_are_objects() {
    let gun = named("Gosper glider gun").advanced(120).unwrap();
    assert_eq!(listed(&taken_with_its_fate(&gun)), "4 Glider, 1 Period 30 gun");
    let rake = listed(&taken_with_its_fate(&named("Space rake").advanced(200).unwrap()));
    assert!(rake.ends_with(" Glider, 1 Period 20 rake"), "{rake}");
}

#[test]
fn an_object_without_a_name_has_its_apgcode() {
    let entries = taken_with_its_fate(&drawn("**/*.*/.*.*/..*.*/...**", World::OPEN, "Life")).entries;
    let object = &entries[0].object;
    assert_eq!((object.has_own_name, object.apgcode.as_deref()), (false, Some("xs10_35ako")));
}

#[test]
fn each_object_has_been_there_since_it_formed() {
    let (start, options) = (named("R-pentomino"), StepOptions::default());
    let now = start.advanced(1200).unwrap();
    let mut first_glider = u64::MAX;
    for (object, piece) in taken(&now).objects() {
        let formed = formed_at(piece, object.period.unwrap(), [&start, &now], options, &Progress::default());
        let (generation, bounds) = formed.unwrap().unwrap();
        let alone = start.advanced(generation).unwrap().cropped(bounds).advanced(1200 - generation).unwrap();
        assert_eq!(Piece::of(&alone).as_ref(), Some(piece), "{} at {generation}", object.name);
        if object.name == "Glider" {
            first_glider = first_glider.min(generation);
        }
    }
    assert_eq!(first_glider, 69);
}
