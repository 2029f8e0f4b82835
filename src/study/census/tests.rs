use super::*;
use crate::engine::Turn;
use crate::files::library::{self, Category, named};
use crate::life::plain::picture;
use crate::life::{Critter, Edges};

fn taken(biosphere: &Biosphere) -> Census {
    census(biosphere, &Progress::default()).unwrap()
}

fn summary(biosphere: &Biosphere) -> String {
    let entries = taken(biosphere).entries;
    entries
        .iter()
        .map(|entry| format!("{} {}", entry.regions.len(), entry.name))
        .collect::<Vec<_>>()
        .join(", ")
}

fn drawn(text: &str, world: World, rule: &str) -> Biosphere {
    Biosphere::from_critters(world, rule.parse().unwrap(), picture(text)).unwrap()
}

#[test]
fn the_ash_of_the_r_pentomino() {
    let ash = named("R-pentomino").advanced(1103).unwrap();
    assert_eq!(summary(&ash), "8 Block, 6 Glider, 4 Beehive, 4 Blinker, 1 Boat, 1 Loaf, 1 Ship");
    let regions = taken(&ash).entries.into_iter().flat_map(|entry| entry.regions);
    assert_eq!(regions.map(|region| ash.cropped(region).population().total()).sum::<u128>(), 116);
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
fn edges_count() {
    let (dead, wrap) = (World::default(), World::board(10, 10, Edges::Wrap).unwrap());
    let corners = "*........*/////////*........*";
    assert_eq!(summary(&drawn(corners, wrap, "Life")), "1 Block");
    assert_eq!(taken(&drawn(corners, wrap, "Life")).entries[0].regions[0].area(), 4);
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
        census(&crowd.unwrap(), &Progress::default()).unwrap_err().to_string(),
        "a census takes up to 250,000 critters, and this biosphere has 250,500"
    );
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(census(&named("Block"), &progress), Err(CensusError::Halted(Halt::Canceled)));
}
