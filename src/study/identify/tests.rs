use super::kept::MAX_KEPT;
use super::*;
use crate::engine::Engine;
use crate::files::library::named;
use crate::life::{Edges, MAX_GENERATION, Rule, World, plain};
use crate::study::Shift;

fn identified(start: &Biosphere, limit: u64) -> Identity {
    identify(start, limit, StepOptions::default(), &Progress::default()).unwrap()
}

#[test]
fn each_kind_has_its_phrase() {
    for (name, phrase) in [
        ("Empty", "empty"),
        ("Diehard", "dies out at generation 130"),
        ("Glider to block", "still from 21"),
        ("Fertile fountain", "period 28 from generation 23"),
        ("Glider on a torus", "period 40 from generation 0"),
        ("Glider", "spaceship, c/4 diagonal"),
        ("Lightweight spaceship", "spaceship, c/2 orthogonal"),
        ("Weekender", "spaceship, 2c/7 orthogonal"),
        ("Seeds moon", "spaceship, c orthogonal"),
        ("HighLife bomber", "spaceship, c/6 diagonal, from generation 12"),
        ("Acorn", "no cycle found within 1,500 generations"),
    ] {
        assert_eq!(identified(&named(name), 1500).to_string(), phrase);
    }
    assert_eq!(Cycle { period: 6, shift: Shift { dx: -1, dy: 2 } }.speed(), "(2,1)c/6 oblique");
}

#[test]
fn generations_count_on_from_the_biospheres_own() {
    assert_eq!(identified(&named("Diehard").with_generation(1000), 130).since, Some(1130));
    assert_eq!(identified(&named("Glider to block").advanced(5).unwrap(), 100).since, Some(21));
    let at_the_end = named("Diehard").with_generation(MAX_GENERATION - 3);
    assert_eq!(identified(&at_the_end, 100).searched, Some(3));
}

#[test]
fn a_cycle_that_closes_right_at_the_limit_is_found() {
    assert_eq!(identified(&named("Maze"), 105).since, Some(104));
    assert_eq!(identified(&named("Slow clock"), 138).period, Some(138));
}

#[test]
fn the_answer_matches_a_search_that_remembers_every_generation() {
    for seed in 0..120 {
        let world = World::board(7 + seed % 6, 8, [Edges::Dead, Edges::Wrap][seed as usize % 2]).unwrap();
        let mut seen = vec![plain::soup(world.region(), 0.4, 0.2, seed.into())];
        let (since, period) = loop {
            let next = plain::step(&seen[seen.len() - 1], world, Rule::LIFE);
            match seen.iter().position(|earlier| *earlier == next) {
                Some(since) => {
                    break (since as u64, (!next.is_empty()).then_some((seen.len() - since) as u64));
                }
                None => seen.push(next),
            }
        };
        let start = Biosphere::from_critters(world, Rule::LIFE, seen[0].clone()).unwrap();
        let engine = [Engine::Auto, Engine::Tiles, Engine::HashLife][seed as usize % 3];
        let options = StepOptions { engine, ..StepOptions::default() };
        let found = identify(&start, 5000, options, &Progress::default()).unwrap();
        assert_eq!((found.since, found.period), (Some(since), period), "seed {seed}");
    }
}

#[test]
fn marks_stay_evenly_spaced_within_their_memory() {
    let start = named("Block");
    for (memory, most) in [(usize::MAX, MAX_KEPT), (5 * start.bytes(), 5), (0, 2)] {
        let mut earlier = KeptSnapshots::new(&start, memory);
        for generation in 1..1000u64 {
            if generation.is_multiple_of(earlier.spacing) {
                earlier.keep(Snapshot::new(start.with_generation(generation)));
            }
            assert!(earlier.kept.len() <= most);
            assert!(
                (0..)
                    .zip(&earlier.kept)
                    .all(|(index, snapshot)| snapshot.biosphere.generation() == index * earlier.spacing)
            );
        }
    }
}

#[test]
fn a_large_pattern_is_searched_less_far() {
    let searched = |engine| {
        let options = StepOptions { engine, ..StepOptions::default() };
        identify(&named("Rule 30"), DEFAULT_LIMIT, options, &Progress::default()).unwrap().searched.unwrap()
    };
    let on_tiles = searched(Engine::Tiles);
    assert!((1000..DEFAULT_LIMIT).contains(&on_tiles), "{on_tiles}");
    assert_eq!(searched(Engine::Auto), on_tiles);
}

#[test]
fn it_can_be_canceled() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(identify(&named("Acorn"), u64::MAX, StepOptions::default(), &progress), Err(Halt::Canceled));
}
