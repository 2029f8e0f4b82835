//! The tree against a plain map of critters.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::life::plain::{self, Critters};
use crate::life::random;
use crate::life::{
    BLOCK_LEVEL, COORDINATE_LIMIT, Cell, Critter, DEFAULT_MEMORY, Edges, Forecast, Halt, NodeId, NodeSink,
    PatternSource, Place, Progress, Region, Rule, State, StateBits, Symmetry, World,
};

fn open(critters: &Critters) -> Biosphere {
    Biosphere::from_critters(World::OPEN, rule_of_256_states(), critters.clone()).unwrap()
}

fn rule_of_256_states() -> Rule {
    "23/3/256".parse().unwrap()
}

fn region() -> impl Strategy<Value = Region> {
    (-150..150i64, -150..150i64, 0..90i64, 0..90i64).prop_map(|(left, top, width, height)| Region {
        left,
        top,
        right: left + width,
        bottom: top + height,
    })
}

/// Random critters that take from one to nine planes, in a tree whose center is anywhere.
fn sample() -> impl Strategy<Value = (Critters, Biosphere)> {
    (region(), any::<u64>(), -200..200i64, -200..200i64, 0..=8u32).prop_map(
        |(region, seed, row, column, bits)| {
            let critters =
                plain::soup_of_states(region, 0.2, State(1u8.checked_shl(bits).unwrap_or(255)), seed);
            let biosphere = open(&critters);
            let recentered = biosphere.with_tree(biosphere.tree().recentered(Place::new(row, column)), 0);
            (critters, recentered)
        },
    )
}

fn those(critters: &Critters, keep: impl Fn(Place) -> bool) -> Critters {
    critters.iter().filter(|(place, _)| keep(**place)).map(|(&place, &critter)| (place, critter)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn reading_matches_the_map((critters, biosphere) in sample(), center in region()) {
        prop_assert_eq!(&biosphere.critters(), &critters);
        prop_assert_eq!(&biosphere, &open(&critters));
        let bounds = critters.keys().map(|&place| Region::of(place)).reduce(Region::union);
        prop_assert_eq!(biosphere.bounds(), bounds);
        let mut builder = Builder::new(DEFAULT_MEMORY);
        biosphere.nodes(center.top_left(), &mut builder).unwrap();
        prop_assert_eq!(builder.finish(World::OPEN, Rule::LIFE, 0).unwrap().critters(), critters);
    }

    #[test]
    fn edits_match_the_map((critters, biosphere) in sample(), (more, top) in sample(), region in region(), state in (1..=255u8).prop_map(State)) {
        let inside = those(&critters, |place| region.contains(place));
        prop_assert_eq!(&biosphere.cropped(region).critters(), &inside);
        prop_assert_eq!(biosphere.cleared(region).critters(), those(&critters, |place| !region.contains(place)));
        let mut expected = critters.clone();
        expected.extend(inside.keys().map(|&place| (place, state)));
        prop_assert_eq!(biosphere.with_state(region, state).critters(), expected);
        let mut painted = biosphere.clone();
        painted.set(region.center(), state).unwrap();
        prop_assert_eq!(painted.critters(), critters.clone().into_iter().chain([(region.center(), state)]).collect());
        let with_fewer_states = biosphere.with_rule(format!("23/3/{}", state.index().max(2) + 1).parse().unwrap());
        prop_assert_eq!(with_fewer_states.critters(), those(&critters, |place| critters[&place] <= state.max(State::TWO)));
        prop_assert_eq!(biosphere.overlaid(&top).critters(), critters.clone().into_iter().chain(more.clone()).collect());
        prop_assert_eq!(biosphere.without(&top).critters(), those(&critters, |place| !more.contains_key(&place)));
        let changed = biosphere.with_state(region, state).overlaid(&top);
        prop_assert_eq!(biosphere.differing_from(&changed).critters(), those(&critters, |place| changed.state_at(place) != critters[&place]));
        let born = region.places().filter(|place| !critters.contains_key(place)).map(|place| (place, State::ONE));
        prop_assert_eq!(biosphere.inverted(region).critters(), biosphere.cleared(region).critters().into_iter().chain(born).collect());
        let count = |a: &Critters, b: &Critters| those(a, |place| !b.contains_key(&place)).len() as u128;
        prop_assert_eq!(top.changes_from(&biosphere).0, count(&more, &critters));
        let next = biosphere.advanced(1).unwrap();
        let deaths = those(&critters, |place| biosphere.forecast(place).fate.is_death()).len() as u128;
        prop_assert_eq!(next.changes_from(&biosphere), (count(&next.critters(), &critters), deaths));
    }

    #[test]
    fn turns_match_the_map((critters, biosphere) in sample()) {
        let region = biosphere.bounds().unwrap_or(Region::PLANE).grown(1).intersection(Region::PLANE).unwrap();
        for turn in [Turn::Clockwise, Turn::Counterclockwise, Turn::LeftRight, Turn::TopBottom] {
            let to = turn.of_region(region);
            let expected: Critters = critters.iter().map(|(place, &critter)| {
                let (down, right) = (place.row - region.top, place.column - region.left);
                let place = match turn {
                    Turn::Clockwise => Place::new(to.top + right, to.right - down),
                    Turn::Counterclockwise => Place::new(to.bottom - right, to.left + down),
                    Turn::LeftRight => Place::new(place.row, to.right - right),
                    Turn::TopBottom => Place::new(to.bottom - down, place.column),
                };
                (place, critter)
            }).collect();
            prop_assert_eq!(biosphere.turned(region, turn).unwrap().critters(), expected);
            prop_assert_eq!(turn.of_region(to), region);
        }
    }

    #[test]
    fn a_patch_forecasts_as_the_plain_rule_does(columns in 1..70u32, rows in 1..9u32, kind in 0..9usize, seed: u64, family in 0..9usize) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let world = random::world(random, random::EDGES[kind], &[columns.into(), rows.into()]);
        let rule = ["Life", "23/3/85", "345/2/4"].get(family).map_or_else(|| random::rule(random), |text| text.parse().unwrap());
        let region = world.filled_by(Region::between(Place::new(-3, -70), Place::new(3, 2)));
        let critters = plain::soup_of_states(region, 0.5, rule.last_state(), seed);
        let patch = Biosphere::from_critters(world, rule, critters.clone()).unwrap().with_generation(seed % 2).patch(region);
        let plain = |place| Forecast::at(place, world, rule.stand_in(seed), |place| critters.get(&place).copied().unwrap_or_default());
        let expected: Vec<_> = region.places().map(plain).collect();
        prop_assert_eq!(&patch.forecasts().collect::<Vec<_>>(), &expected);
        let look = |forecast: Forecast| (forecast.fate, forecast.next(), forecast.deciding_count(), forecast.is_weighted());
        prop_assert_eq!(patch.map_forecasts(look), expected.into_iter().map(look).collect::<Vec<_>>());
    }

    #[test]
    fn pixels_show_density_and_the_main_kind((critters, biosphere) in sample(), view in region(), scale in 0..10u32) {
        let raster = biosphere.raster(view.grown(70), scale);
        let mut states = vec![Vec::new(); raster.pixels.len()];
        for (&place, &state) in &critters {
            if let Some(index) = raster.index_of(place) {
                states[index].push(state);
            }
        }
        prop_assert!(raster.index_of(view.grown(70).top_left()) == Some(0));
        let shades = raster.shades();
        for (&pixel, states) in raster.pixels.iter().zip(states) {
            let higher = states.iter().filter(|&&state| state > State::ONE).count();
            let main_state = match states[..] {
                [] => State::EMPTY,
                [only] if scale == 0 => only,
                _ => if 2 * higher >= states.len() { State::TWO } else { State::ONE },
            };
            let density = (64 * states.len()).div_ceil(1 << (2 * scale)) as f32 / 64.0;
            prop_assert_eq!(shades[usize::from(pixel)], Shade { state: main_state, density });
        }
    }
}

/// A full square `2^level` wide, in a handful of nodes.
fn solid(level: u32) -> Result<Biosphere, Halt> {
    let mut builder = Builder::new(DEFAULT_MEMORY);
    let mut id: NodeId = builder.block(&StateBits::filled(State::ONE, u64::MAX))?;
    for level in BLOCK_LEVEL + 1..=level {
        id = builder.branch(level, [id; 4])?;
    }
    builder.root(id, level, Place::new(1, 0))?;
    builder.finish(World::OPEN, Rule::LIFE, 0)
}

#[test]
fn a_root_of_any_level_lies_about_its_center() {
    for level in [3, 4, 6, 7, 50] {
        let half = 1 << (level - 1);
        let bounds = Region { left: -half, top: 1 - half, right: half - 1, bottom: half };
        assert_eq!(solid(level).unwrap().bounds(), Some(bounds));
    }
    assert_eq!(solid(63), Err(Halt::Outside));
    assert_eq!(solid(200), Err(Halt::Outside));
}

#[test]
fn edits_of_an_enormous_pattern_are_exact() {
    let biosphere = solid(50).unwrap();
    let region = Region { left: -7, top: 13, right: 1_000_000_000_000, bottom: 2_000_000_000_001 };
    let turned = biosphere.turned(region, Turn::Clockwise).unwrap();
    assert_eq!(turned.population().total(), region.area());
    assert_eq!(biosphere.cleared(region).population().total(), (1 << 100) - region.area());
    assert_eq!(biosphere.with_state(region, State::TWO).population().fertile(), region.area());
    let raster = biosphere.raster(region, 32);
    let shades = raster.shades();
    assert!(raster.pixels.iter().all(|&pixel| shades[usize::from(pixel)].density == 1.0));
}

#[test]
fn the_corners_of_the_plane_hold_critters_and_nothing_past_them_does() {
    let mut biosphere = Biosphere::new(World::OPEN, Rule::LIFE);
    for along in [-COORDINATE_LIMIT, COORDINATE_LIMIT - 1] {
        let cell = Cell::new(along, along, Some(Critter::Fertile));
        biosphere.set_cell(cell).unwrap();
        assert_eq!(biosphere.cell(along, along), cell);
    }
    assert_eq!(biosphere.bounds(), Some(Region::PLANE));
    assert_eq!(biosphere.turned(Region::PLANE, Turn::Clockwise).unwrap().bounds(), Some(Region::PLANE));
    assert_eq!(biosphere.set_cell(Cell::new(COORDINATE_LIMIT, 0, None)), Err(Halt::Outside));
    assert_eq!(biosphere.moved(Place::new(0, 0), Place::new(0, 1)), Err(Halt::Outside));
}

#[test]
fn a_new_world_centers_an_open_pattern_and_keeps_a_boards_top_left() {
    let glider = open(&plain::picture(".*./..*/***"));
    let (centered, cut_off) = glider.with_world(World::default());
    assert_eq!((centered.bounds(), cut_off), (Some(Region { left: 4, top: 4, right: 6, bottom: 6 }), 0));
    assert_eq!(glider.shift_onto(&centered), Some((4, 4)));
    let (smaller, cut_off) = centered.with_world(World::board(6, 10, Edges::Wrap).unwrap());
    assert_eq!((smaller.population().total(), cut_off), (3, 2));
}

#[test]
fn a_random_fill_follows_its_recipe() {
    let region = Region { left: -100, top: 3, right: 199, bottom: 302 };
    let soup = Soup { alive_percent: 35, state_two_percent: 10, seed: 7, symmetry: Symmetry::None };
    let fill = |region| {
        Biosphere::new(World::OPEN, Rule::LIFE).filled(region, soup, DEFAULT_MEMORY, &Progress::default())
    };
    let filled = fill(region).unwrap();
    assert_eq!((filled.bounds(), &filled), (Some(region), &fill(region).unwrap()));
    assert!(filled.population().total().abs_diff(31_500) < 600, "{filled:?}");
    assert!(filled.population().fertile().abs_diff(3_150) < 250, "{filled:?}");
    assert_eq!(fill(Region::PLANE), Err(Halt::Memory));
}

#[test]
fn a_biosphere_holds_only_the_states_of_its_rule() {
    let (life, wars) = (Rule::LIFE, "345/2/4".parse().unwrap());
    let row = |rule, states: &[u8]| {
        let squares = (0..).zip(states).map(|(column, &state)| (Place::new(0, column), State(state)));
        Biosphere::from_critters(World::OPEN, rule, squares).unwrap()
    };
    let (fertile, mut dying) = (row(life, &[1, 2]), row(wars, &[1, 2, 3]));
    assert_eq!((fertile.with_rule(wars), dying.with_rule(life)), (row(wars, &[1, 1]), row(life, &[1])));
    assert_eq!(fertile.loss_under(wars).unwrap(), "The rule 345/2/4 turns 1 fertile critter live.");
    assert!(dying.loss_under(life).unwrap().contains("no state for 2 dying critters"));
    assert_eq!(dying.loss_under("/2/9".parse().unwrap()), None);
    assert_eq!(row(life, &[]).overlaid(&dying), row(life, &[1]));

    let last_stage = dying.cell(0, 2);
    assert_eq!((last_stage.critter(), last_stage.state()), (Some(Critter::Regular), 3));
    assert_eq!((dying.population().total(), dying.population().fertile()), (3, 0));
    assert_eq!(dying.set_cell(last_stage), Ok(()));
    assert_eq!(dying.set_cell(fertile.cell(0, 1)), Err(Halt::NoSuchState));
    assert_eq!(fertile.clone().set_cell(dying.cell(0, 1)), Err(Halt::NoSuchState));
    assert_eq!(fertile.clone().set_cell(last_stage), Err(Halt::NoSuchState));
}
