//! HashLife on more threads than the machine has cores, so that they are interrupted everywhere.

use super::tests::{after, filled, square, using};
use super::workers::Workers;
use super::*;
use crate::life::{MEBIBYTE, World};

fn hashlife_on(threads: usize, memory: usize, start: &Biosphere) -> Stepper {
    let options = StepOptions { engine: Engine::HashLife, threads: NonZero::new(threads), memory };
    Stepper::on(Machine { count_cores: || 16, ..Machine::real() }, start, options)
}

#[test]
fn hashlife_does_not_depend_on_threads_or_on_collections_among_them() {
    let cases =
        [("Life", 900, 700), ("3458/37/4", 700, 512), ("B013468/S023", 900, 513), ("WireWorld", 600, 8)];
    for (seed, (rule, side, generations)) in (0..).zip(cases) {
        let start = filled(World::OPEN, rule.parse().unwrap(), square(side), seed);
        let expected = after(&start, generations, using(Engine::Tiles));
        for (threads, memory) in
            [(2, DEFAULT_MEMORY), (16, DEFAULT_MEMORY), (3, 12 * MEBIBYTE), (8, 20 * MEBIBYTE)]
        {
            let mut stepper = hashlife_on(threads, memory, &start);
            stepper.advance(generations, &Progress::default()).unwrap();
            assert!(stepper.snapshot() == expected, "{rule} on {threads} threads");
            assert!(matches!(stepper.driver.workers, Workers::Started(_)), "{rule} was too small to share");
        }
    }
}

#[test]
fn threads_that_are_canceled_again_and_again_lose_nothing() {
    let start = filled(World::OPEN, "34 Life".parse().unwrap(), square(700), 9);
    let (mut stepper, mut random) = (hashlife_on(8, 32 * MEBIBYTE, &start), fastrand::Rng::with_seed(1));
    stepper.advance(512, &Progress::default()).unwrap();
    while stepper.generation() < 1500 {
        let (progress, wait) = (Progress::default(), std::time::Duration::from_micros(random.u64(..20_000)));
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(wait);
                progress.cancel();
            });
            assert!(matches!(stepper.advance(256, &progress), Ok(()) | Err(Halt::Canceled)));
        });
    }
    assert!(matches!(stepper.driver.workers, Workers::Started(_)));
    assert!(stepper.snapshot() == after(&start, stepper.generation(), using(Engine::Tiles)));
}
