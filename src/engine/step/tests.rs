use super::kernel::InstructionSet;
use super::workers::Workers;
use super::*;
use crate::engine::Soup;
use crate::engine::tree::{Node, TILE_LEVEL, Tree};
use crate::life::plain::{self, Critters};
use crate::life::{COORDINATE_LIMIT, Edges, LifeLike, Place, Rule, ShapeRule, State, Symmetry, World};

const GLIDER: &str = ".*./..*/***";
const ENGINES: [Engine; 3] = [Engine::Tiles, Engine::HashLife, Engine::Auto];

pub(super) fn biosphere(world: World, rule: Rule, critters: &Critters) -> Biosphere {
    Biosphere::from_critters(world, rule, critters.clone()).unwrap()
}

pub(super) fn placed(picture: &str, row: i64, column: i64) -> Critters {
    plain::picture(picture).into_iter().map(|(place, critter)| (place.offset(row, column), critter)).collect()
}

pub(super) fn life(world: World, picture: &str) -> Biosphere {
    biosphere(world, Rule::LIFE, &plain::picture(picture))
}

pub(super) fn using(engine: Engine) -> StepOptions {
    StepOptions { engine, ..StepOptions::default() }
}

pub(super) fn after(start: &Biosphere, generations: u64, options: StepOptions) -> Biosphere {
    let mut stepper = Stepper::new(start, options);
    stepper.advance(generations, &Progress::default()).unwrap();
    stepper.snapshot()
}

pub(super) fn square(side: i64) -> Region {
    Region::between(Place::default(), Place::new(side - 1, side - 1))
}

/// A soup, made far faster than by the plain model.
pub(super) fn filled(world: World, rule: Rule, region: Region, seed: u64) -> Biosphere {
    let soup = Soup { alive_percent: 35, state_two_percent: 0, seed, symmetry: Symmetry::None };
    Biosphere::new(world, rule).filled(region, soup, DEFAULT_MEMORY, &Progress::default()).unwrap()
}

fn random_counts(random: &mut fastrand::Rng) -> LifeLike {
    let (birth, survival) = (random.u16(..), random.u16(..));
    LifeLike::from_fn(|weight| birth >> weight & 1 == 1, |count| survival >> count & 1 == 1)
}

/// Life half of the time, since it has a kernel of its own.
pub(super) fn random_rule(random: &mut fastrand::Rng) -> Rule {
    let any = random_counts(random).into();
    if random.bool() { Rule::LIFE } else { any }
}

/// Holds every kernel to the plain rule, at the end of each stride.
pub(super) fn assert_plain(
    world: World,
    rule: Rule,
    mut critters: Critters,
    engine: Engine,
    strides: &[u64],
) {
    let start = biosphere(world, rule, &critters);
    let stepper = |instructions| {
        (instructions, Stepper::on(Machine { instructions, ..Machine::real() }, &start, using(engine)))
    };
    let mut steppers: Vec<_> = InstructionSet::available().map(stepper).collect();
    let mut generation = 0;
    for &stride in strides {
        (generation..generation + stride)
            .for_each(|from| critters = plain::step(&critters, world, rule.stand_in(from)));
        generation += stride;
        let expected = biosphere(world, rule, &critters).with_generation(generation);
        for (kernel, stepper) in &mut steppers {
            stepper.advance(stride, &Progress::default()).unwrap();
            assert_eq!(stepper.counts(), expected.counts(), "{kernel:?} from {start:?}");
            assert_eq!(stepper.snapshot(), expected, "{kernel:?} from {start:?}");
        }
    }
}

#[test]
fn boards_of_every_shape_follow_the_plain_rule() {
    let mut random = fastrand::Rng::with_seed(1);
    let sides = [1, 2, 3, 10, 63, 64, 65, 128, 129];
    for (columns, rows) in sides.into_iter().flat_map(|columns| sides.map(|rows| (columns, rows))) {
        for edges in [Edges::Dead, Edges::Wrap] {
            let world = World::board(columns, rows, edges).unwrap();
            let (density, fertile) = (0.1 + 0.6 * random.f64(), [0.0, 0.3][random.usize(..2)]);
            let mut critters = plain::soup(world.region(), density, fertile, random.u64(..));
            // The borders are what matters, and the model is slow.
            let near_border = |along: i64| !(4..60).contains(&(along % 64));
            critters.retain(|place, _| {
                columns * rows < 999 || near_border(place.row) || near_border(place.column)
            });
            assert_plain(world, random_rule(&mut random), critters, Engine::Tiles, &[1, 1, 2]);
        }
    }
}

#[test]
fn the_open_plane_follows_the_plain_rule() {
    let mut random = fastrand::Rng::with_seed(2);
    for case in 0..48 {
        let region =
            square(random.i64(1..20)).offset(random.i64(-20..2), random.i64(-20..2) + 64 * random.i64(-2..2));
        let critters = plain::soup(region, random.f64(), [0.0, 0.2, 0.9][case / 2 % 3], random.u64(..));
        assert_plain(World::OPEN, random_rule(&mut random), critters, ENGINES[case % 2], &[1, 2, 5, 16]);
    }
}

#[test]
fn sleeping_tiles_wake_when_something_arrives() {
    for (seed, edges) in (0..).zip([Edges::Dead, Edges::Wrap, Edges::Open]) {
        // Ash on tile borders, some of it fertile, in the way of a glider.
        let mut critters = plain::soup(square(10).offset(-5, 123).grown(-1).offset(5, 0), 0.4, 0.0, seed);
        critters.extend(placed(GLIDER, 2, 1));
        critters.extend(placed("!*/*!", 63, 63));
        critters.extend(placed("*!*", 127, 127));
        critters.extend(placed(GLIDER, 70, 70));
        let world = World::board(150, 140, edges).unwrap();
        assert_plain(world, Rule::LIFE, critters, Engine::Tiles, &[1, 100, 131, 1, 1, 300]);
    }
}

#[test]
fn results_do_not_depend_on_threads() {
    let world = World::board(4000, 3000, Edges::Wrap).unwrap();
    let patch = |index: i64| {
        plain::soup(square(8).offset(index / 60 * 64 + 60, index % 60 * 64 + 60), 0.4, 0.05, index as u64)
    };
    let start = biosphere(world, Rule::LIFE, &(0..60 * 40).flat_map(patch).collect());
    // The cores are made up, so that this compares the same on any machine.
    let on_cores = |start, count_cores, limit| {
        let options = StepOptions { threads: NonZero::new(limit), ..StepOptions::default() };
        let mut stepper = Stepper::on(Machine { count_cores, ..Machine::real() }, start, options);
        stepper.advance(60, &Progress::default()).unwrap();
        let threads =
            if let Workers::Started(pool) = &stepper.driver.workers { pool.current_num_threads() } else { 1 };
        (threads, stepper.snapshot())
    };
    for start in &[start.with_rule("345/2/7".parse().unwrap()), start] {
        let (threads, alone) = on_cores(start, || 8, 1);
        assert_eq!(threads, 1);
        assert_eq!(on_cores(start, || 8, 3), (3, alone.clone()));
        assert_eq!(on_cores(start, || 5, 0), (5, alone.clone()));
        assert_eq!(on_cores(start, || 2, 4), (2, alone));
    }
}

/// The stages of dying at which another plane is needed, and those just before.
const STAGES: [u8; 9] = [1, 2, 3, 4, 7, 8, 23, 128, 254];

#[test]
fn generations_rules_follow_the_plain_rule_on_boards() {
    let mut random = fastrand::Rng::with_seed(11);
    let shapes = [(1, 1), (2, 3), (10, 10), (64, 5), (65, 66), (3, 128), (130, 64)];
    for ((columns, rows), stages) in shapes.into_iter().cycle().zip(STAGES.into_iter().cycle()).take(27) {
        let world = World::board(columns, rows, [Edges::Dead, Edges::Wrap][random.usize(..2)]).unwrap();
        let rule = Rule::with_stages(ShapeRule::of_counts(random_counts(&mut random)), stages).unwrap();
        let critters = plain::soup_of_states(world.region(), 0.5, rule.last_state(), random.u64(..));
        assert_plain(world, rule, critters, Engine::Tiles, &[1, 1, 3]);
    }
}

#[test]
fn generations_rules_follow_the_plain_rule_on_the_open_plane() {
    let mut random = fastrand::Rng::with_seed(12);
    for (case, stages) in STAGES.into_iter().cycle().take(36).enumerate() {
        let rule = Rule::with_stages(ShapeRule::of_counts(random_counts(&mut random)), stages).unwrap();
        let region = square(random.i64(1..20)).offset(random.i64(-20..2), random.i64(-20..2));
        let last = if case < 18 { rule.last_state() } else { State::ONE };
        let critters = plain::soup_of_states(region, random.f64(), last, random.u64(..));
        assert_plain(World::OPEN, rule, critters, ENGINES[case % 2], &[1, 2, 5, 16]);
    }
}

#[test]
fn a_lone_critter_passes_through_every_stage_while_its_tile_has_nothing_else() {
    let rule: Rule = "/3/256".parse().unwrap();
    let start = biosphere(World::OPEN, rule, &placed("*", 63, 63));
    for engine in ENGINES {
        let states = [1, 2, 128, 254, 255, 1 << 40]
            .map(|goal| after(&start, goal, using(engine)).cell(63, 63).state());
        assert_eq!(states, [2, 3, 129, 255, 0, 0], "{engine:?}");
    }
}

#[test]
fn a_sparse_board_of_the_largest_size_needs_little_memory() {
    let world = World::board(32_768, 32_768, Edges::Wrap).unwrap();
    let start = biosphere(world, Rule::LIFE, &placed(GLIDER, 32_700, 32_700));
    let end = after(&start, 4000, StepOptions { memory: 64 << 10, ..StepOptions::default() });
    assert_eq!(end.critters(), placed(GLIDER, 932, 932));
}

#[test]
fn boards_that_settle_or_cycle_reach_the_last_generation() {
    let torus = World::board(10, 10, Edges::Wrap).unwrap();
    for (start, period) in [(life(torus, ""), 1), (life(torus, "***"), 2), (life(torus, GLIDER), 40)] {
        for goal in [MAX_GENERATION - 1, MAX_GENERATION] {
            assert_eq!(
                start.advanced(goal).unwrap(),
                start.advanced(goal % period).unwrap().with_generation(goal)
            );
        }
    }
}

#[test]
fn generations_end() {
    let last = life(World::default(), "***").advanced(MAX_GENERATION).unwrap();
    assert_eq!(last.advanced(0), Ok(last.clone()));
    assert_eq!(last.advanced(1), Err(Halt::Generations));
    assert_eq!(last.advanced(u64::MAX), Err(Halt::Generations));
}

#[test]
fn a_glider_stops_at_the_end_of_the_plane() {
    for engine in ENGINES {
        let start = biosphere(World::OPEN, Rule::LIFE, &placed(GLIDER, 0, COORDINATE_LIMIT - 103));
        let mut stepper = Stepper::new(&start, using(engine));
        assert_eq!(stepper.advance(1 << 40, &Progress::default()), Err(Halt::Outside));
        assert_eq!(stepper.generation(), 402);
        assert_eq!(stepper.snapshot().bounds().unwrap().right, COORDINATE_LIMIT - 1);
        assert_eq!(stepper.counts().occupied, 5);

        let block = biosphere(World::OPEN, Rule::LIFE, &placed("**/**", -COORDINATE_LIMIT, 0));
        assert!(after(&block, MAX_GENERATION, using(engine)).same_critters(&block));
    }
}

#[test]
fn running_out_of_memory_leaves_a_good_generation() {
    let start = biosphere(World::OPEN, "Seeds".parse().unwrap(), &plain::soup(square(20), 0.3, 0.1, 3));
    for engine in ENGINES {
        let mut stepper =
            Stepper::new(&start, StepOptions { engine, threads: NonZero::new(1), memory: 256 << 10 });
        assert_eq!(stepper.advance(1 << 20, &Progress::default()), Err(Halt::Memory));
        assert!(stepper.generation() > 50, "{engine:?} stopped at {}", stepper.generation());
        assert_eq!(stepper.snapshot(), after(&start, stepper.generation(), using(Engine::Tiles)));
    }
}

/// One tile, doubled in width and height again and again.
pub(super) fn wallpaper(picture: &str, doublings: u32) -> Biosphere {
    let one = biosphere(World::OPEN, Rule::LIFE, &placed(picture, 20, 20));
    let tile = one.tree().root.quadrant(3).clone();
    let root = (0..doublings).fold(tile, |node, _| Node::branch_from_fn(|_| node.clone()));
    one.with_tree(Tree::new(root, TILE_LEVEL + doublings, Place::default()), 0)
}

#[test]
fn engines_agree_on_long_runs() {
    let mut random = fastrand::Rng::with_seed(4);
    for (rule, fertile) in [
        ("Life", 0.0),
        ("Life", 0.3),
        ("HighLife", 0.1),
        ("2x2", 0.0),
        ("Maze", 0.5),
        ("3458/37/4", 0.2),
        ("23/3/40", 0.0),
    ] {
        let critters = plain::soup(square(90).offset(-70, -30), 0.35, fertile, random.u64(..));
        let start = biosphere(World::OPEN, rule.parse().unwrap(), &critters);
        let mut steppers = ENGINES.map(|engine| Stepper::new(&start, using(engine)));
        for stride in [256, 1, 64, random.u64(..999), 256] {
            let [tiles, hashlife, auto] = steppers.each_mut().map(|stepper| {
                stepper.advance(stride, &Progress::default()).unwrap();
                stepper.snapshot()
            });
            assert_eq!((&hashlife, &auto), (&tiles, &tiles), "{rule}");
        }
    }
}

#[test]
fn collections_under_a_tiny_budget_change_nothing() {
    for (seed, fertile, rule, scale) in [(5, 0.0, "Life", 1), (6, 0.2, "Life", 1), (7, 0.2, "3458/37/4", 4)] {
        let mut critters = plain::soup(square(100), 0.35, fertile, seed);
        critters.extend(placed("!!/!*", -90, -90));
        let start = biosphere(World::OPEN, rule.parse().unwrap(), &critters);
        let expected = after(&start, 3000, using(Engine::Tiles));
        for memory in [scale * (200 << 10), scale * (500 << 10)] {
            let mut stepper = Stepper::new(
                &start,
                StepOptions { engine: Engine::HashLife, threads: NonZero::new(1), memory },
            );
            for _ in 0..3 {
                stepper.advance(1000, &Progress::default()).unwrap();
                stepper.snapshot();
            }
            assert_eq!(stepper.snapshot(), expected);
        }
    }
}

#[test]
fn a_glider_reaches_the_last_generation() {
    for engine in [Engine::HashLife, Engine::Auto] {
        let end = after(&life(World::OPEN, GLIDER), MAX_GENERATION, using(engine));
        assert_eq!(end.critters(), placed(GLIDER, 1 << 60, 1 << 60));
    }
}

#[test]
fn a_huge_pattern_is_counted_exactly_and_refused_by_tiles() {
    let start = wallpaper("!!...***/!!", 40);
    for engine in [Engine::HashLife, Engine::Auto] {
        let mut stepper = Stepper::new(&start, using(engine));
        stepper.advance(1001, &Progress::default()).unwrap();
        assert_eq!(stepper.engine(), Engine::HashLife);
        assert_eq!(stepper.counts(), SquareCounts { occupied: 7 << 80, higher: 4 << 80, even: 4 << 80 });
    }
    let mut stepper = Stepper::new(&start, using(Engine::Tiles));
    assert_eq!(stepper.advance(1, &Progress::default()), Err(Halt::Memory));
    assert_eq!(stepper.snapshot(), start);
}

#[test]
fn a_canceled_run_stands_at_a_good_generation_and_can_go_on() {
    let start = biosphere(World::OPEN, "34 Life".parse().unwrap(), &plain::soup(square(150), 0.4, 0.1, 7));
    for engine in ENGINES {
        let (mut stepper, progress) = (Stepper::new(&start, using(engine)), Progress::default());
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while progress.fraction().is_none_or(|fraction| fraction < 100.0 / 2f32.powi(40)) {
                    std::thread::yield_now();
                }
                progress.cancel();
            });
            assert_eq!(stepper.advance(1 << 40, &progress), Err(Halt::Canceled));
        });
        assert!(stepper.generation() > 0);
        stepper.advance(3, &Progress::default()).unwrap();
        assert_eq!(stepper.snapshot(), after(&start, stepper.generation(), using(Engine::Tiles)));
    }
}

#[test]
fn loading_replaces_the_critters_the_rule_and_the_world() {
    let soup = plain::soup(square(30), 0.4, 0.1, 8);
    let starts = [
        life(World::OPEN, GLIDER),
        biosphere(World::OPEN, Rule::LIFE, &soup).with_generation(40),
        biosphere(World::OPEN, "HighLife".parse().unwrap(), &soup),
        biosphere(World::board(30, 30, Edges::Wrap).unwrap(), Rule::LIFE, &soup),
    ];
    for engine in ENGINES {
        let mut stepper = Stepper::new(&starts[0], using(engine));
        for start in starts.iter().flat_map(|start| [start, start]) {
            stepper.load(start);
            stepper.advance(40, &Progress::default()).unwrap();
            assert_eq!(stepper.snapshot(), after(start, 40, using(Engine::Tiles)));
        }
        assert_eq!(stepper.engine(), Engine::Tiles);
    }
}

#[test]
fn a_full_cache_makes_way_for_a_loaded_pattern() {
    let options = StepOptions { engine: Engine::HashLife, threads: NonZero::new(1), memory: 1 << 20 };
    let soup = |side, seed| biosphere(World::OPEN, Rule::LIFE, &plain::soup(square(side), 0.3, 0.0, seed));
    let mut stepper = Stepper::new(&soup(200, 9), options);
    stepper.advance(2048, &Progress::default()).unwrap();
    let next = soup(400, 10);
    stepper.load(&next);
    stepper.advance(20, &Progress::default()).unwrap();
    assert_eq!(stepper.snapshot(), after(&next, 20, using(Engine::Tiles)));
}

#[test]
fn a_long_run_reports_its_progress_and_a_single_step_does_not() {
    let (mut stepper, progress) =
        (Stepper::new(&life(World::OPEN, GLIDER), using(Engine::Auto)), Progress::default());
    stepper.advance(1, &progress).unwrap();
    assert_eq!(progress.fraction(), None);
    stepper.advance(1000, &progress).unwrap();
    assert_eq!(progress.fraction(), Some(1.0));
}

#[test]
fn hashlife_levels_off_far_under_its_budget_on_an_endless_run() {
    const STRIDE: u64 = 1 << 32;
    let (start, progress) = (life(World::OPEN, GLIDER), Progress::default());
    let mut hashlife = hashlife::HashLife::new(
        Rule::LIFE,
        kernel::Kernel::new(Rule::LIFE, InstructionSet::fastest()).unwrap(),
        1 << 30,
        0,
    )
    .unwrap();
    hashlife.load(&start, &progress).unwrap();
    let mut bytes_after = |strides: u64| {
        while hashlife.generation() < strides * STRIDE {
            let goal = (hashlife.generation() / STRIDE + 1) * STRIDE;
            let request =
                StepRequest { goal, start: 0, length: goal, reported: &0.into(), progress: &progress };
            hashlife.advance(&request, None, &mut Workers::Alone).unwrap();
        }
        hashlife.bytes()
    };
    assert_eq!(bytes_after(40_000), bytes_after(120_000));
    let moved = (120_000 * STRIDE / 4) as i64;
    let expected = biosphere(World::OPEN, Rule::LIFE, &placed(GLIDER, moved, moved));
    assert!(start.with_tree(hashlife.tree(), hashlife.generation()).same_critters(&expected));
}

#[test]
fn what_has_settled_or_cycles_reaches_any_generation() {
    let pentadecathlon = "..*....*../**.****.**/..*....*..";
    for (picture, period) in [("**/**", 1), ("***", 2), ("**/*", 1), (pentadecathlon, 15)] {
        for (engine, far) in ENGINES
            .into_iter()
            .zip([1_000_000_000_000, 999_999_999_999_999, MAX_GENERATION - 3])
            .chain([(Engine::Auto, 1 << 40)])
        {
            let start = life(World::OPEN, picture);
            let expected = after(&start, period + far % period, using(Engine::Tiles));
            assert!(after(&start, far, using(engine)).same_critters(&expected), "{picture} on {engine:?}");
        }
    }
}

#[test]
fn the_branches_over_scattered_critters_count_toward_the_budget() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut far = || random.i64(-1 << 60..1 << 60);
    let critters = (0..1000).flat_map(|_| placed("***", far(), far())).collect();
    let start = biosphere(World::OPEN, Rule::LIFE, &critters);
    for engine in ENGINES {
        let advance = |memory| {
            Stepper::new(&start, StepOptions { engine, threads: NonZero::new(1), memory })
                .advance(1, &Progress::default())
        };
        assert_eq!(
            (advance(start.bytes() * 3 / 2), advance(start.bytes() * 8)),
            (Err(Halt::Memory), Ok(())),
            "{engine:?}"
        );
    }
}
