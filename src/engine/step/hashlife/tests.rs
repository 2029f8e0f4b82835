//! Which leaps HashLife takes.

use super::*;
use crate::engine::step::Engine;
use crate::engine::step::kernel::InstructionSet;
use crate::engine::step::tests::{after, biosphere, filled, placed, square, using};
use crate::life::{DEFAULT_MEMORY, World};

/// The generation after each leap, or after one that was given up.
fn leaps(start: &Biosphere, goal: u64, memory: usize) -> Vec<u64> {
    let (kernel, progress) =
        (Kernel::new(start.rule(), InstructionSet::fastest()).unwrap(), &Progress::default());
    let mut hashlife = HashLife::new(start.rule(), kernel, memory, 0).unwrap();
    hashlife.load(start, progress).unwrap();
    let (request, mut reached) =
        (StepRequest { goal, start: 0, length: goal, reported: &0.into(), progress }, Vec::new());
    while hashlife.generation() < goal {
        hashlife.advance(&request, None, &mut Workers::Alone).unwrap();
        reached.push(hashlife.generation());
    }
    assert!(hashlife.tree().same_critters(after(start, goal, using(Engine::Tiles)).tree()));
    reached
}

#[test]
fn a_large_calm_pattern_takes_one_leap_for_each_power_of_two_in_its_goal() {
    let gliders = (0..300).flat_map(|index| placed(".*./..*/***", 70 * index, -67 * index)).collect();
    let start = biosphere(World::OPEN, Rule::LIFE, &gliders);
    assert_eq!(leaps(&start, 4096, DEFAULT_MEMORY), [4096]);
    assert_eq!(leaps(&start, 4096 + 256 + 1, DEFAULT_MEMORY), [1, 257, 4353]);
}

#[test]
fn leaps_double_once_a_direct_one_has_taken_too_much_work_or_memory() {
    let growing = filled(World::OPEN, "34 Life".parse().unwrap(), square(60), 1);
    assert_eq!(leaps(&growing, 2048, DEFAULT_MEMORY), [0, 16, 32, 64, 128, 256, 512, 1024, 2048]);
    let soup = filled(World::OPEN, Rule::LIFE, square(700), 2);
    assert_eq!(leaps(&soup, 512, DEFAULT_MEMORY), [512]);
    assert_eq!(leaps(&soup, 512, 4 * MEBIBYTE)[..3], [0, 16, 32]);
}
