//! The timeline, the checkpoints and undo stay within their memory budgets.

use std::sync::Arc;

use super::checkpoints::Checkpoints;
use super::*;
use crate::life::{MEBIBYTE, Place, State};

#[test]
fn a_run_of_any_length_keeps_a_bounded_timeline_with_the_latest_generations_whole() {
    let start = Biosphere::default();
    let (mut timeline, mut checkpoints) = (Timeline::new(start.clone()), Checkpoints::default());
    for generation in 1..=20_000 {
        timeline.record(Sample::of(&start.with_generation(generation), None));
        checkpoints.keep(&timeline, start.with_generation(generation), 1000, 200_000);
    }
    assert!(timeline.samples().len() <= 2048 && checkpoints.bytes() <= 200_000);
    assert_eq!((timeline.first_generation(), timeline.last_generation()), (0, 20_000));
    for goal in [19_999, 19_990, 19_900, 19_000, 10_000, 500] {
        let replay = goal - checkpoints.nearest(timeline.segment_at(goal), goal).generation();
        assert!(replay <= (20_000 - goal) / 8, "{replay} steps to reach {goal}");
    }
}

#[test]
fn undo_forgets_its_oldest_steps_to_stay_within_the_budget() {
    let mut simulation = Simulation::new(DocumentState::untitled(Biosphere::default()), Arc::new(|| {}));
    simulation.pacing.options.memory = 2 * MEBIBYTE;
    for turn in 0..1000 {
        let mut edited = simulation.current().clone();
        edited.set(Place::new(0, 0), State(u8::from(turn % 2 == 0))).unwrap();
        simulation.edit(UndoStep::New("Draw"), &edited);
    }
    let steps = std::iter::from_fn(|| simulation.undo_label().map(|_| simulation.undo())).count();
    assert!((50..200).contains(&steps), "{steps}");
}
