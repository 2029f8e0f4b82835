//! Goes back to the generation in which an object formed.

use crate::app::command::{CensusCommand, Commands, TimeCommand, ToolCommand};
use crate::app::tab::Tab;
use crate::app::tasks::TaskKind;
use crate::life::{grouped, sentence};
use crate::simulation::{MemoryBudget, UndoStep};
use crate::study::formed_at;

pub(crate) fn apply(command: CensusCommand, tab: &mut Tab, memory: MemoryBudget, next: &mut Commands) {
    match command {
        CensusCommand::FindFormation { piece, period, board } => {
            next.push(TimeCommand::Pause);
            let segment = tab.simulation.timeline().segment_at(board.generation());
            let (id, start) = (segment.id, segment.first.clone());
            tab.tasks.start(TaskKind::LookingBack, move |progress| {
                let formed = formed_at(&piece, period, [&start, &board], memory.side_work(), progress)
                    .map_err(sentence)?;
                let (generation, region) =
                    formed.ok_or("This object needs its surroundings, so it cannot be followed back.")?;
                Ok(CensusCommand::ShowFormation { segment: id, generation, region }.into())
            });
        }
        CensusCommand::ShowFormation { segment, generation, region } => {
            let now = tab.simulation.timeline().segment_at(generation);
            if now.id != segment {
                return;
            }
            tab.notices.say(match generation == now.first.generation() {
                true => format!(
                    "It has been there since the board was made or edited, at generation {}.",
                    grouped(generation)
                ),
                false => format!("It formed at generation {}.", grouped(generation)),
            });
            next.push(TimeCommand::GoTo(UndoStep::New("Go to generation"), generation));
            next.push(ToolCommand::Find(region));
        }
    }
}
