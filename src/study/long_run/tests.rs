use super::*;
use crate::engine::{Engine, StepOptions, Turn};
use crate::files::library::{self, Category, named};
use crate::life::plain::{self, picture};
use crate::life::{Place, Progress, Region, Rule};
use crate::study::{DEFAULT_LIMIT, Identity, identify};

fn identified(start: &Biosphere) -> Identity {
    identify(start, DEFAULT_LIMIT, StepOptions::default(), &Progress::default()).unwrap()
}

fn drawn(text: &str, row: i64, column: i64) -> Biosphere {
    let critters = picture(text).into_iter().map(|(place, state)| (place.offset(row, column), state));
    Biosphere::from_critters(World::OPEN, Rule::LIFE, critters).unwrap()
}

const GLIDER_TO_THE_SOUTHEAST: &str = ".*/..*/***";

#[test]
fn each_fate_has_its_phrase() {
    for (name, phrase) in [
        ("R-pentomino", "settles at generation 1,103 with 116 critters"),
        ("Acorn", "settles at generation 5,206 with 633 critters"),
        ("Rabbits", "settles at generation 17,331 with 1,744 critters"),
        ("Gosper glider gun", "gun, period 30, emits a glider"),
        ("Space rake", "rake, c/2 orthogonal, period 20, emits a glider"),
        ("Blinker puffer", "puffer, c/2 orthogonal, period 8, leaves a blinker"),
        ("Ten-critter growth", "switch engine, c/12 diagonal, period 288, leaves 8 blocks"),
    ] {
        assert_eq!(identified(&named(name)).to_string(), phrase);
    }
}

#[test]
fn the_answer_is_the_librarys_fact() {
    let growing = [Category::Guns, Category::Puffers, Category::Methuselahs];
    for entry in library::entries().iter().filter(|entry| growing.contains(&entry.category)) {
        let identity = identified(&entry.pattern.biosphere);
        let fact = match &identity.long_run {
            Some(LongRun::Grows(sources)) => match sources[0].cycle {
                cycle if sources[0].is_gun() => format!("gun: a glider every {} generations.", cycle.period),
                cycle => format!("puffer: {}, period {}.", cycle.speed(), cycle.period),
            },
            None if entry.description.contains("Settles") => {
                let first = identity.first_settled().unwrap();
                let (generation, critters) = (first.generation(), first.population().total());
                format!("settles at generation {generation} with {critters} critters.")
            }
            _ => format!("{}.", identity.to_string().replace(',', "")),
        };
        assert!(entry.description.to_lowercase().ends_with(&fact), "{}: {fact}", entry.name);
    }
}

#[test]
fn a_ladder_grows_at_its_tip_and_is_no_gun() {
    let ladder = drawn("*/***/.***/*.***/*.**/.**/***/*", 0, 0).with_rule("B3/S012345678".parse().unwrap());
    assert_eq!(identified(&ladder).to_string(), "puffer, c/3 orthogonal, period 12");
}

#[test]
fn an_ark_is_found_amid_its_streams() {
    let ark =
        drawn("..........*.*/.........*/..........*..*/............***//////.*/*.*//*..*/..**/...*", 0, 0);
    let answer = identified(&ark).to_string();
    assert!(answer.starts_with("switch engine, c/12 diagonal, period 1,344, emits"), "{answer}");
}

#[test]
fn a_glider_that_will_hit_something_has_not_escaped() {
    // The population is 9 for thousands of generations either way.
    let glider = drawn(GLIDER_TO_THE_SOUTHEAST, 0, 0);
    let [hit, missed] =
        [0, 40].map(|aside| identified(&glider.overlaid(&drawn("**/**", 1000, 1000 + aside))));
    assert!(hit.since.or(hit.first_settled().map(Biosphere::generation)).unwrap() > 3900, "{hit}");
    assert_eq!(missed.to_string(), "settles at generation 0 with 9 critters");
}

#[test]
fn a_spaceship_that_will_catch_up_with_another_has_not_escaped() {
    let at = |name, column| {
        let ship = named(name).moved(Place::default(), Place::new(0, column)).unwrap();
        let heads_west = ship.advanced(28).unwrap().bounds().unwrap().left < ship.bounds().unwrap().left;
        if heads_west { ship } else { ship.turned(ship.bounds().unwrap(), Turn::LeftRight).unwrap() }
    };
    let [behind, ahead] =
        [500, -500].map(|column| identified(&at("Loafer", 0).overlaid(&at("Lightweight spaceship", column))));
    assert!(behind.since.or(behind.first_settled().map(Biosphere::generation)).unwrap() > 1300, "{behind}");
    assert_eq!(ahead.first_settled().unwrap().generation(), 0);
}

#[test]
fn a_gun_whose_stream_will_be_stopped_is_no_gun() {
    let gun = named("Gosper glider gun");
    let glider = gun.advanced(3000).unwrap().bounds().unwrap();
    let eaten = (-4..4).map(|lane| drawn("**/*.*/..*/..**", glider.bottom + 3, glider.right + 3 + lane));
    let mut answers = eaten
        .map(|eater| identify(&gun.overlaid(&eater), 4000, StepOptions::default(), &Progress::default()));
    assert!(answers.any(|identity| identity.unwrap().period == Some(30)));
}

#[test]
fn a_stream_whose_population_swings_still_hints_at_its_period() {
    let mut populations = Populations::new(1);
    for generation in 0..2000u128 {
        populations.push(100 + generation / 30 * [9, 12][generation as usize % 2]);
    }
    assert_eq!(populations.period(), Some(30));
}

#[test]
fn what_is_proven_of_a_soup_holds_far_later_on_every_engine() {
    let region = Region { left: 0, top: 0, right: 11, bottom: 11 };
    let mut with_escapes = 0;
    for seed in 0..60 {
        let rule = ["Life", "HighLife", "B38/S23"][seed as usize % 3].parse().unwrap();
        let start = Biosphere::from_critters(World::OPEN, rule, plain::soup(region, 0.4, 0.0, seed)).unwrap();
        let identity = identified(&start);
        let Some(LongRun::Settles { first, ash }) = &identity.long_run else { continue };
        let runner = Runner::new(StepOptions::default(), &Progress::default());
        let is_just_ash = |generation| {
            let parts = ash.at(generation, &runner).unwrap().0.into_iter().map(|(part, _)| part);
            parts
                .reduce(|all, part| all.overlaid(&part))
                .unwrap()
                .same_critters(&start.advanced(generation).unwrap())
        };
        let since = first.generation();
        assert_eq!([since - 1, since, 10_000_019].map(is_just_ash), [false, true, true], "seed {seed}");
        if with_escapes < 3 {
            let options = StepOptions { engine: Engine::HashLife, ..StepOptions::default() };
            assert_eq!(identify(&start, DEFAULT_LIMIT, options, &Progress::default()).unwrap(), identity);
        }
        with_escapes += 1;
    }
    assert!(with_escapes >= 10, "{with_escapes}");
}
