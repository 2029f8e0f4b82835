//! Blocks, against passes and against the plain rule.

use super::*;
use crate::engine::step::kernel::InstructionSet;
use crate::engine::step::tests::{assert_plain, filled, random_rule, square};
use crate::engine::step::{Engine, Stepper, tests::using};
use crate::life::{DEFAULT_MEMORY, Edges, Rule, World, plain};

/// Steps by each of the `strides`, which is too short for blocks where it is 1.
fn stepped(start: &Biosphere, instructions: InstructionSet, cores: fn() -> usize, strides: &[u64]) -> Tiles {
    let (kernel, progress) = (Kernel::new(start.rule(), instructions).unwrap(), &Progress::default());
    let mut tiles = Tiles::new(start, kernel, DEFAULT_MEMORY, progress).unwrap();
    let workers = &mut Workers::Wanted { limit: None, count_cores: cores };
    for stride in strides {
        let goal = tiles.generation + stride;
        tiles
            .advance(
                &StepRequest { goal, start: 0, length: goal, reported: &0.into(), progress },
                None,
                workers,
            )
            .unwrap();
        tiles.tree();
    }
    tiles
}

fn assert_blocks_agree_with_passes(start: &Biosphere, cores: fn() -> usize, strides: &[u64]) {
    let generations = strides.iter().sum();
    let expected = stepped(start, InstructionSet::fastest(), || 1, &vec![1; generations as usize]).tree();
    for instructions in InstructionSet::available() {
        let mut tiles = stepped(start, instructions, cores, strides);
        assert!(tiles.passes < generations, "no blocks on {:?}", start.world());
        assert!(
            tiles.tree().same_critters(&expected),
            "{instructions:?}, {:?}, {}",
            start.world(),
            start.rule()
        );
    }
}

#[test]
fn blocks_follow_the_plain_rule() {
    for (edges, rule) in [(Edges::Dead, "Life"), (Edges::Wrap, "B36/S125")] {
        let world = World::board(131, 133, edges).unwrap();
        let critters = plain::soup(world.region(), 0.4, 0.0, 1);
        assert_plain(world, rule.parse().unwrap(), critters, Engine::Tiles, &[13, 1]);
    }
}

#[test]
fn blocks_agree_with_passes_on_boards_of_every_shape() {
    let mut random = fastrand::Rng::with_seed(3);
    let shapes = [(192, 192), (129, 200), (255, 257), (2200, 3), (1, 1500), (40, 1100), (2113, 577)];
    for (columns, rows) in shapes {
        for edges in [Edges::Dead, Edges::Wrap] {
            let world = World::board(columns, rows, edges).unwrap();
            // Some rules leave nothing to step, and a thin board dies under most.
            let rule =
                if columns.min(rows) < 64 { "B135/S0246".parse().unwrap() } else { random_rule(&mut random) };
            let start = filled(world, rule, world.region(), random.u64(..));
            assert_blocks_agree_with_passes(&start, || 1, &[random.u64(10..34), 1, 2, 70, 1]);
        }
    }
}

#[test]
fn blocks_keep_up_with_a_pattern_that_spreads_at_the_speed_of_light() {
    let seeds = "Seeds".parse().unwrap();
    let boards = [Edges::Dead, Edges::Wrap].map(|edges| World::board(1155, 1089, edges).unwrap());
    for world in boards.into_iter().chain([World::OPEN]) {
        let start = filled(world, seeds, square(800).offset(200, 250), 4);
        assert_blocks_agree_with_passes(&start, || 1, &[300, 1]);
    }
}

#[test]
fn blocks_agree_on_any_number_of_threads() {
    let world = World::board(1500, 1300, Edges::Wrap).unwrap();
    let start = filled(world, Rule::LIFE, world.region(), 5);
    for cores in [|| 2, || 3, || 16] {
        assert_blocks_agree_with_passes(&start, cores, &[75]);
    }
}

#[test]
fn tiles_sleep_and_cycles_are_skipped_after_blocks() {
    let world = World::board(256, 256, Edges::Wrap).unwrap();
    let mut settled = Stepper::new(&filled(world, Rule::LIFE, world.region(), 6), using(Engine::Tiles));
    settled.advance(1 << 50, &Progress::default()).unwrap();
    assert!(settled.period().is_some());

    // Under this rule every pattern on such a torus comes back, and no tile ever sleeps.
    let world = World::board(192, 192, Edges::Wrap).unwrap();
    let start = filled(world, "B1357/S1357".parse().unwrap(), world.region(), 7);
    let [mut near, mut far] =
        [1024 + 5, (1 << 50) + 5].map(|goal| stepped(&start, InstructionSet::fastest(), || 1, &[goal]));
    assert!(far.tree().same_critters(&near.tree()) && far.passes < 1000);
}
