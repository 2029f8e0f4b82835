//! Each family's fast path, in each kind of world, against its plain form.

use fastrand::Rng;

use super::tests::{after, assert_plain, biosphere, placed, square, using};
use super::*;
use crate::life::plain::{self, Critters};
use crate::life::{Edges, Forecast, Place, Rule, State, World, random};

fn soup(region: Region, rule: Rule, random: &mut Rng) -> Critters {
    plain::soup_of_states(region, 0.2 + 0.5 * random.f64(), rule.last_state(), random.u64(..))
}

/// Patches in the corners of a board and where its first tiles meet, since the plain rule is slow.
fn soup_at_borders(world: World, rule: Rule, random: &mut Rng) -> Critters {
    let Region { left, top, right, bottom } = world.filled_by(square(8).offset(-70, 60));
    let middles =
        [(top, left), (top, right), (bottom, left), (bottom, right), (top + 63, left + 63), (top, left + 63)];
    let patches = middles
        .into_iter()
        .filter_map(|(row, column)| square(1).offset(row, column).grown(3).intersection(world.region()));
    patches.flat_map(|patch| soup(patch, rule, random)).collect()
}

#[test]
fn every_family_follows_its_plain_form_in_every_kind_of_world() {
    let random = &mut Rng::with_seed(21);
    let life = |_: &mut Rng| Rule::LIFE;
    for make_rule in random::FAMILIES.into_iter().chain([life as fn(&mut Rng) -> Rule]) {
        for (edges, lengths) in random::EDGES
            .into_iter()
            .flat_map(|edges| [(edges, &[1, 2, 5, 14][..]), (edges, &[9, 62, 63, 64, 70])])
        {
            let (rule, world) = (make_rule(random), random::world(random, edges, lengths));
            assert_plain(world, rule, soup_at_borders(world, rule, random), Engine::Tiles, &[1, 1, 3]);
        }
    }
}

#[test]
fn every_family_follows_its_plain_form_in_hashlife() {
    let random = &mut Rng::with_seed(22);
    for make_rule in random::FAMILIES.into_iter().cycle().take(72) {
        let rule = make_rule(random);
        // Under B0 the leaps must start in odd generations too.
        let strides: &[u64] = if rule.reach() > 1 { &[1, 4] } else { &[1, 2, 5, 16] };
        assert_plain(
            World::OPEN,
            rule,
            soup(square(10).offset(-5, 59), rule, random),
            Engine::HashLife,
            strides,
        );
    }
}

#[test]
fn the_engines_agree_on_long_runs_of_every_family() {
    let random = &mut Rng::with_seed(23);
    for make_rule in random::FAMILIES.into_iter().cycle().take(24) {
        let rule = make_rule(random);
        let start =
            biosphere(World::OPEN, rule, &soup(square(20), rule, random)).with_generation(random.u64(..2));
        let [tiles, hashlife] =
            [Engine::Tiles, Engine::HashLife].map(|engine| after(&start, 133, using(engine)));
        assert_eq!(tiles, hashlife, "{rule}");
    }
}

#[test]
fn tiles_that_sleep_give_what_fresh_ones_do() {
    let random = &mut Rng::with_seed(24);
    let rules =
        ["Life", "tlife", "LifeSuper", "B0124/S025", "B013468/S023", "Bosco", "R2,C0,S5-9,B0-3", "WireWorld"];
    for (rule, edges) in rules.into_iter().flat_map(|rule| random::EDGES.map(|edges| (rule, edges))) {
        let (rule, world) = (rule.parse().unwrap(), random::world(random, edges, &[20, 66, 130]));
        let start = biosphere(world, rule, &soup_at_borders(world, rule, random));
        let fresh = (0..60).fold(start.clone(), |before, _| after(&before, 1, using(Engine::Tiles)));
        assert_eq!(after(&start, 60, using(Engine::Tiles)), fresh, "from {start:?}");
    }
}

#[test]
fn every_outline_sums_as_its_plain_form_does_at_a_range_past_the_next_tile() {
    let random = &mut Rng::with_seed(25);
    for (letter, range) in "MNC2BD+X*#HA3LG"
        .chars()
        .map(|letter| (letter, if "LG".contains(letter) { 40 } else { 70 }))
        .chain([('M', 140)])
    {
        let rule: Rule = format!("R{range},C3,S100-200,B40-90,N{letter}").parse().unwrap();
        let edges = random::EDGES[random.usize(..5)];
        let world = random::world(random, edges, &[100, 192]);
        let critters = soup(world.filled_by(square(100)), rule, random);
        let start = biosphere(world, rule, &critters);
        let next = after(&start, 1, using(Engine::Auto));
        for place in (0..6).map(|_| Place::new(random.i64(0..100), random.i64(0..100))) {
            let plain = Forecast::at(place, world, rule, |place| start.state_at(place));
            assert_eq!(
                (start.forecast(place), next.state_at(place)),
                (plain, plain.next()),
                "{rule} in {world}"
            );
        }
    }
}

#[test]
fn sums_that_just_fit_a_byte_or_just_do_not_are_told_apart() {
    let random = &mut Rng::with_seed(27);
    for rule in [
        "R1,C0,S0,127-160,B224,255,NW20202020002020201f",
        "R1,C0,S0,127-160,B224,256,NW202020200020202020",
        "R1,C0,S1-64,B96,128,NW20a020a000a020a020",
        "R7,C0,M1,S150-200,225,B180-224,NM",
        "R8,C0,M1,S1-33,257-289,B200-256,NM",
    ] {
        let (rule, world): (Rule, _) = (rule.parse().unwrap(), World::board(70, 18, Edges::Wrap).unwrap());
        let crowd = plain::soup_of_states(world.region(), 0.88, State::ONE, random.u64(..));
        assert_plain(world, rule, crowd, Engine::Tiles, &[1, 1]);
    }
}

#[test]
fn larger_than_life_skips_cycles_shares_its_work_and_keeps_to_its_budget() {
    let life: Rule = "R1,C0,S2-3,B3".parse().unwrap();
    let glider = biosphere(World::board(10, 10, Edges::Wrap).unwrap(), life, &placed(".*./..*/***", 0, 0));
    assert!(glider.advanced(40 << 50).unwrap().same_critters(&glider));

    let wide = biosphere(World::OPEN, life, &plain::soup(square(600), 0.3, 0.0, 1));
    let on_cores = Machine { count_cores: || 3, ..Machine::real() };
    let mut stepper = Stepper::on(on_cores, &wide, StepOptions::default());
    stepper.advance(20, &Progress::default()).unwrap();
    assert!(stepper.snapshot().same_critters(&wide.with_rule(Rule::LIFE).advanced(20).unwrap()));

    let growing = biosphere(World::OPEN, "R50,C0,S,B1-999".parse().unwrap(), &placed("*", 0, 0));
    let mut stepper = Stepper::new(&growing, StepOptions { memory: 1 << 20, ..StepOptions::default() });
    assert_eq!(stepper.advance(1000, &Progress::default()), Err(Halt::Memory));
    assert_eq!(stepper.snapshot(), growing.advanced(stepper.generation()).unwrap());
}

#[test]
fn a_rule_with_b0_gives_the_true_squares_inverted_wherever_the_background_is_alive() {
    let random = &mut Rng::with_seed(26);
    let world = World::board(9, 8, Edges::Wrap).unwrap();
    let inverted = |critters: &Critters| -> Critters {
        world
            .region()
            .places()
            .filter(|place| !critters.contains_key(place))
            .map(|place| (place, State::ONE))
            .collect()
    };
    let spelled = ["R2,C0,M1,S5..25,B0..3,NM", "R2,C0,M1,S3..9,B0..4,NN", "R1,C0,S2-5,B0,3,NW12a0192b1"]
        .map(|text| text.parse().unwrap());
    for rule in (0..20).map(|_| random::FAMILIES[1](random)).collect::<Vec<Rule>>().into_iter().chain(spelled)
    {
        let mut stored = biosphere(world, rule, &soup(world.region(), rule, random));
        let shown = |stored: &Biosphere| match !rule.alternates() || stored.generation() % 2 == 1 {
            true => inverted(&stored.critters()),
            false => stored.critters(),
        };
        for _ in 0..4 {
            let truth = shown(&stored);
            let lives = |&place: &Place| {
                !Forecast::at(place, world, rule, |place| truth.get(&place).copied().unwrap_or_default())
                    .next()
                    .is_empty()
            };
            stored = stored.advanced(1).unwrap();
            assert!(shown(&stored).into_keys().eq(world.region().places().filter(lives)), "{rule}");
        }
    }
}
