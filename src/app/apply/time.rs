//! Stepping, running and jumping.

use crate::app::command::TimeCommand;
use crate::app::notices::Notices;
use crate::app::tab::Tab;
use crate::engine::Biosphere;
use crate::life::grouped;
use crate::simulation::StopReason;

pub(crate) fn apply(command: TimeCommand, tab: &mut Tab) {
    let simulation = &mut tab.simulation;
    match command {
        TimeCommand::Step => simulation.step(),
        TimeCommand::Back => simulation.back(),
        TimeCommand::Run => simulation.run(),
        TimeCommand::Pause => simulation.pause(),
        TimeCommand::GoTo(undo, generation) => simulation.go_to(undo, generation),
        TimeCommand::CancelRequest => simulation.cancel_request(),
    }
    tab.refit_if_world_changed();
}

/// Tells the user why a simulation stopped by itself at `board`.
pub(crate) fn announce_stop(reason: StopReason, board: &Biosphere, notices: &mut Notices) {
    let generation = grouped(board.generation());
    match reason {
        StopReason::Settled if board.is_empty() => {
            notices.say(format!("Paused: no critters are left at generation {generation}."));
        }
        StopReason::Settled => notices.say(format!("Paused: nothing changes after generation {generation}.")),
        StopReason::Cycling => {
            notices.say(format!("Paused: generation {generation} repeats an earlier one."))
        }
        StopReason::Failed(message) => notices.fail(message),
    }
}
