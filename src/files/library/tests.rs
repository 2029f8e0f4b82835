use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::*;
use crate::engine::{Biosphere, StepOptions, Stepper};
use crate::life::plain::picture;
use crate::life::{Critter, Orientation, Region, World};

/// `start` and each generation after it.
fn run(start: &Biosphere) -> impl Iterator<Item = Biosphere> + use<> {
    let mut stepper = Stepper::new(start, StepOptions::default());
    std::iter::once(start.clone()).chain(std::iter::repeat_with(move || {
        stepper.advance(1, &Progress::default()).unwrap();
        stepper.snapshot()
    }))
}

/// The rows and columns moved in a cycle that has exactly this period and starts exactly at `since`.
fn cycle(start: &Biosphere, since: usize, period: usize) -> Option<(i64, i64)> {
    let states: Vec<_> = run(start).take(since + period + 1).map(|state| state.unmarked()).collect();
    let shift = |from: usize, to: usize| {
        let on_plane = start.world() == World::OPEN;
        states[from].shift_onto(&states[to]).filter(|&shift| on_plane || shift == (0, 0))
    };
    let earlier = since > 0 && shift(since - 1, since - 1 + period).is_some();
    let shorter = (1..period).any(|shorter| shift(since, since + shorter).is_some());
    shift(since, since + period).filter(|_| !earlier && !shorter && !states[since].is_empty())
}

/// Each way to move in `period` generations at a speed such as `2c/7 orthogonal`.
fn shifts(speed: &str, period: usize) -> Vec<(i64, i64)> {
    let (fraction, direction) = speed.split_once(' ').unwrap();
    let (squares, generations) = fraction.split_once('c').unwrap();
    let number = |text: &str| text.trim_start_matches('/').parse().unwrap_or(1);
    let (distance, generations): (i64, i64) = (number(squares) * period as i64, number(generations));
    let ways = match direction {
        "orthogonal" => [(0, 1), (1, 0), (0, -1), (-1, 0)],
        "diagonal" => [(1, 1), (1, -1), (-1, 1), (-1, -1)],
        other => panic!("{other} is no direction"),
    };
    let whole = ways.into_iter().filter(|_| distance % generations == 0);
    whole.map(|(rows, columns)| (rows * distance / generations, columns * distance / generations)).collect()
}

/// Whether the engine and the trail near it repeat further on, with more critters behind them.
fn puffs(start: &Biosphere, speed: &str, period: usize) -> bool {
    let laps = 6000 / period as i64;
    let states: Vec<_> =
        run(&start.advanced(laps as u64 * period as u64).unwrap()).take(period + 1).collect();
    let repeats = |after: usize| {
        shifts(speed, period).into_iter().any(|(rows, columns)| {
            let front = start.bounds().unwrap().grown(200).offset(rows * laps, columns * laps);
            let (rows, columns) =
                (rows * after as i64 / period as i64, columns * after as i64 / period as i64);
            let (before, later) =
                (states[0].cropped(front), states[after].cropped(front.offset(rows, columns)));
            !before.is_empty() && before.shift_onto(&later) == Some((rows, columns))
        })
    };
    (1..=period).find(|&after| repeats(after)) == Some(period)
        && states[period].population().total() > states[0].population().total()
}

/// Whether the gun is first back after `period` generations, and each cycle adds one glider.
fn fires(gun: &Biosphere, period: usize) -> bool {
    let states: Vec<_> = run(gun).take(4 * period + 1).collect();
    let beside_gun = |state: &Biosphere| {
        let (mut rest, parts) = (state.critters(), gun.critters());
        parts.keys().all(|place| rest.remove(place).is_some()).then_some(rest)
    };
    let is_glider = |critters| {
        let shot = Biosphere::from_critters(World::OPEN, gun.rule(), critters).unwrap();
        run(&shot).take(20).any(|state| state.population().total() == 5 && cycle(&state, 0, 4).is_some())
    };
    (1..period).all(|early| beside_gun(&states[early]).is_none())
        && beside_gun(&states[period]).is_some_and(is_glider)
        && (2..=4)
            .all(|shots| beside_gun(&states[shots * period]).is_some_and(|rest| rest.len() == 5 * shots))
}

/// Whether the population first falls into step with blinkers and pulsars at `generation`.
fn settles(start: &Biosphere, generation: usize, population: usize) -> bool {
    let eve = start.advanced(generation as u64 - 1).unwrap();
    let counts: Vec<_> = run(&eve).take(200).map(|state| state.population().total()).collect();
    counts[1] == population as u128
        && counts[0] != counts[6]
        && counts[1..].windows(7).all(|window| window[0] == window[6])
}

fn doubles(start: &Biosphere, generation: usize) -> bool {
    let (both, one) = (start.advanced(generation as u64).unwrap(), start.bounds().unwrap());
    let whole = both.bounds().unwrap();
    let corners: [Region; 2] = [
        one.offset(whole.top - one.top, whole.left - one.left),
        one.offset(whole.bottom - one.bottom, whole.right - one.right),
    ];
    let (first, second) = (both.cropped(corners[0]), both.cleared(corners[0]));
    corners[1].encloses(second.bounds().unwrap())
        && [first, second].iter().all(|copy| start.shift_onto(copy).is_some())
}

/// The groups of touching critters.
fn islands(biosphere: &Biosphere) -> Vec<Biosphere> {
    let (mut rest, mut islands) = (biosphere.critters(), Vec::new());
    while let Some(first) = rest.pop_first() {
        let (mut island, mut visited) = (vec![first], 0);
        while let Some(&(place, _)) = island.get(visited) {
            island.extend(Region::of(place).grown(1).places().filter_map(|near| rest.remove_entry(&near)));
            visited += 1;
        }
        islands.push(Biosphere::from_critters(World::OPEN, biosphere.rule(), island).unwrap());
    }
    islands
}

/// The way that a glider flies, or `None` for anything else.
fn heading(glider: &Biosphere) -> Option<(i64, i64)> {
    cycle(glider, 0, 4).filter(|_| glider.population().total() == 5)
}

/// The first generation in which a part runs as if its glider had never come, and the angle by which it has
/// turned the glider, if that is left.
fn recovery(start: &Biosphere) -> Option<(usize, Option<i64>)> {
    let (glider, way) =
        islands(start).into_iter().find_map(|island| Some((island.clone(), heading(&island)?)))?;
    run(start).zip(run(&start.without(&glider))).take(300).enumerate().find_map(
        |(generation, (now, part))| {
            let rest = Some(now.without(&part)).filter(|_| part.without(&now).is_empty())?;
            let turn = heading(&rest).map(|new| 90 - 45 * (new.0 * way.0 + new.1 * way.1));
            (rest.is_empty() || turn.is_some_and(|degrees| degrees > 0)).then_some((generation, turn))
        },
    )
}

/// Whether a conduit has a new Herschel at `generation`, and is whole again once that is taken away.
fn conducts(start: &Biosphere, generation: u64) -> bool {
    let herschel = named("Herschel").critters();
    let herschel_in = |biosphere: &Biosphere| {
        islands(biosphere).into_iter().find(|island| {
            Orientation::kept_by(Rule::LIFE).into_iter().any(|orientation| {
                let turned = herschel.iter().map(|(&place, &state)| (orientation.of(place), state));
                Biosphere::from_critters(World::OPEN, Rule::LIFE, turned)
                    .unwrap()
                    .shift_onto(island)
                    .is_some()
            })
        })
    };
    let (conduit, end) = (start.without(&herschel_in(start).unwrap()), start.advanced(generation).unwrap());
    herschel_in(&end).is_some_and(|output| {
        end.without(&output).advanced(400).unwrap().cropped(conduit.bounds().unwrap()).same_critters(&conduit)
    })
}

/// Whether a description's last line is true of `start`.
fn holds(fact: &str, start: &Biosphere) -> bool {
    let words: Vec<&str> = fact.split([' ', ',', '.']).filter(|word| !word.is_empty()).collect();
    let number = |word: &str| word.parse::<usize>().unwrap();
    let stays = |since, period| cycle(start, since, period) == Some((0, 0));
    let flies = |speed: &[&str], since, period| {
        cycle(start, since, period).is_some_and(|shift| shifts(&speed.join(" "), period).contains(&shift))
    };
    match words[..] {
        ["Has", population, "critters", "at", "generation", end] => {
            start.advanced(number(end) as u64).unwrap().population().total() == number(population) as u128
        }
        ["Stays", "empty"] => run(start).take(2).all(|state| state.is_empty()),
        ["Dies", "out", "at", "generation", end] => {
            run(start).take(number(end) + 1).position(|state| state.is_empty()) == Some(number(end))
        }
        ["Still", "life"] => stays(0, 1),
        ["Still", "from", "generation", since] => stays(number(since), 1),
        ["Period", period] => stays(0, number(period)),
        ["Period", period, "from", "generation", since] => stays(number(since), number(period)),
        ["Spaceship:", "(2", "1)c/8", "oblique", "period", "8"] => {
            cycle(start, 0, 8).is_some_and(|(rows, columns)| (rows * columns).abs() == 2)
        }
        ["Spaceship:", _, _, "period", period] => flies(&words[1..3], 0, number(period)),
        ["Spaceship:", _, _, "period", period, "from", "generation", since] => {
            flies(&words[1..3], number(since), number(period))
        }
        ["Gun:", "a", "glider", "every", period, "generations"] => fires(start, number(period)),
        ["Puffer:", _, _, "period", period] => puffs(start, &words[1..3].join(" "), number(period)),
        ["Settles", "at", "generation", end, "with", population, "critters"] => {
            settles(start, number(end), number(population))
        }
        ["Becomes", "two", "copies", "of", "itself", "at", "generation", end] => doubles(start, number(end)),
        ["Eats", "a", "glider", "and", "is", "whole", "again", "at", "generation", end] => {
            recovery(start) == Some((number(end), None))
        }
        ["Turns", "a", "glider", "by", angle, "degrees", .., "whole", "again", "at", "generation", end] => {
            recovery(start) == Some((number(end), Some(number(angle) as i64)))
        }
        ["Puts", "out", "a", "Herschel", "at", "generation", end] => conducts(start, number(end) as u64),
        _ => panic!("no test knows how to verify \"{fact}\""),
    }
}

fn fact(entry: &Entry) -> &str {
    entry.pattern.notes.comments.last().unwrap()
}

#[test]
fn every_stated_period_speed_and_lifespan_is_true() {
    let wrong = entries().iter().filter(|entry| !holds(fact(entry), &entry.pattern.biosphere));
    assert_eq!(wrong.map(|entry| &entry.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_well_known_rule_has_an_example() {
    for &(name, rule) in Rule::well_known() {
        assert!(example_for(rule).is_some(), "{name}");
    }
}

#[test]
fn near_misses_are_not_accepted_as_facts() {
    for (name, fact) in [
        ("Blinker", "Period 4."),
        ("Diehard", "Dies out at generation 131."),
        ("Glider to block", "Still from generation 22."),
        ("Glider", "Spaceship: c/4 orthogonal, period 4."),
        ("Gosper glider gun", "Gun: a glider every 60 generations."),
        ("Blinker puffer", "Puffer: c/2 orthogonal, period 16."),
        ("Lightweight spaceship", "Puffer: c/2 orthogonal, period 4."),
        ("R-pentomino", "Settles at generation 1104 with 116 critters."),
        ("Eater 1", "Eats a glider, and is whole again at generation 13."),
        ("Snark", "Eats a glider, and is whole again at generation 55."),
        ("Snark", "Turns a glider by 180 degrees, and is whole again at generation 55."),
        ("Fx77", "Puts out a Herschel at generation 78."),
    ] {
        assert!(!holds(fact, &named(name)), "{name}: {fact}");
    }
}

#[test]
fn the_fertile_patterns_need_their_fertile_critters() {
    let fertile: Vec<_> = entries().iter().filter(|entry| entry.category == Category::Fertile).collect();
    assert!(fertile.len() >= 5);
    for entry in fertile {
        let plain = entry.pattern.biosphere.with_state(Region::PLANE, Critter::Regular.into());
        assert!(!holds(fact(entry), &plain), "{}", entry.name);
    }
}

#[test]
fn every_file_is_listed_once_and_described() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("patterns");
    let inside = |folder: &Path| fs::read_dir(folder).into_iter().flatten().map(|item| item.unwrap().path());
    let files = inside(&root)
        .filter(|folder| !folder.ends_with("golly") && !folder.ends_with("rules"))
        .flat_map(|folder| inside(&folder));
    let listed: BTreeSet<_> = SOURCES.iter().map(|source| root.join(source.path)).collect();
    assert_eq!(files.collect::<BTreeSet<_>>(), listed);

    let names: BTreeSet<_> = entries().iter().map(|entry| &entry.name).collect();
    assert_eq!((names.len(), listed.len()), (entries().len(), entries().len()));
    assert!(entries().len() - starters().len() >= 60);
    assert!(entries().iter().all(|entry| !entry.name.is_empty() && entry.pattern.notes.comments.len() > 1));
}

#[test]
fn the_first_eight_starters_are_those_of_the_assignment() {
    let expected = [
        ("Empty", "", 1, ""),
        ("One critter", "*", 1, ""),
        ("Single birth", "/.*/...*/.*", 1, "//..*"),
        ("Middle pattern", "/.*/..**/.*.*", 4, ""),
        ("Edges and corners", "*.*......*//.*///////*........*", 1, "/.*"),
        ("Fertile birth", "/.*/!//.!", 1, "/*/.*"),
        ("Glider to block", "/....*/.....*/...***", 21, "///////........**/........**"),
        ("Fertile bloom", "//..!*!//.*", 29, "///**/*.*/.*"),
    ];
    assert_eq!(starters().len(), 9);
    for (entry, (name, start, generations, end)) in starters().iter().zip(expected) {
        let biosphere = &entry.pattern.biosphere;
        assert_eq!((entry.name.as_str(), biosphere.world()), (name, World::default()));
        assert_eq!(biosphere.critters(), picture(start), "{name}");
        assert_eq!(biosphere.advanced(generations).unwrap().critters(), picture(end), "{name}");
        assert!(entry.description.contains("James Tam"), "{name}");
    }
}

#[test]
fn in_the_ninth_starter_fertile_critters_last_and_keep_the_board_alive() {
    let ninth = &starters()[8].pattern.biosphere;
    assert_eq!(ninth.world(), World::default());
    assert_eq!(ninth.advanced(1000).unwrap().population().fertile(), 16);
    assert_eq!(ninth.population().fertile(), 16);
    assert!(ninth.with_state(Region::PLANE, Critter::Regular.into()).advanced(22).unwrap().is_empty());
}
