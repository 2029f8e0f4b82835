//! Computes edits of many squares: of the selection, stamps, fills and the world.
//!
//! An edit is made on a copy of the board, on another thread if it is large. `document` then commits it.

use std::error::Error;

use crate::app::command::{
    Commands, DocumentCommand, EditCommand, FinishedEdit, TabCommand, TimeCommand, ToolCommand,
};
use crate::app::dialogs::{ConfirmDialog, Dialog, Dialogs};
use crate::app::editor::Editor;
use crate::app::floating::LiftedSelection;
use crate::app::notices::Notices;
use crate::app::paste::PendingStamp;
use crate::app::phase::{Past, Way};
use crate::app::tasks::{TaskKind, Tasks};
use crate::engine::{Biosphere, Soup, Turn};
use crate::files::TypedRule;
use crate::life::{Halt, Place, Progress, Region, counted, sentence};
use crate::simulation::MemoryBudget;

/// An edit of no more critters than this is over within a frame, so it needs no thread.
const QUICK_EDIT: u128 = 20_000;
/// Taking a pattern back may take a run, which costs as much as adding so many critters for each of its own.
const COST_OF_A_STEP_BACK: u128 = 50;
/// The label of a move of the selection.
pub(super) const MOVE: &str = "Move";

/// What is known of an edit before it is computed.
struct EditPlan {
    label: &'static str,
    /// How many critters it may add.
    adds: u128,
    /// The selection after the edit.
    selection: Option<Region>,
    starts_document: bool,
}

impl EditPlan {
    fn new(label: &'static str, selection: Option<Region>) -> Self {
        Self { label, adds: 0, selection, starts_document: false }
    }
}

/// The board that an edit makes and, if the selection floats afterward, its parts before and after.
type EditedBoard = (Biosphere, Option<[LiftedSelection; 2]>);

pub(crate) struct EditHandler<'a> {
    pub tasks: &'a mut Tasks<TabCommand>,
    pub notices: &'a mut Notices,
    pub dialogs: &'a mut Dialogs,
    pub next: &'a mut Commands,
    pub board: &'a Biosphere,
    /// False during a lesson, when the selection is hidden and must not change.
    pub on_board: bool,
    pub editor: &'a Editor,
    pub memory: MemoryBudget,
}

impl EditHandler<'_> {
    pub fn apply(&mut self, command: EditCommand) {
        match command {
            EditCommand::Delete(label, region) => self.delete(label, region),
            EditCommand::ChangeState(label, state) => self.change_selection(
                label,
                |region| region,
                move |lifted| Ok(lifted.critters.with_state(lifted.region, state)),
            ),
            EditCommand::MoveSelection { rows, columns } => self.change_selection(
                MOVE,
                |region| region.offset(rows, columns),
                move |LiftedSelection { critters, region, .. }| {
                    critters.moved(region.top_left(), region.top_left().offset(rows, columns))
                },
            ),
            EditCommand::TurnSelection(turn) => self.change_selection(
                if matches!(turn, Turn::LeftRight | Turn::TopBottom) { "Flip" } else { "Rotate" },
                |region| turn.of_region(region),
                move |lifted| lifted.critters.turned(lifted.region, turn),
            ),
            EditCommand::ClearOutside(region) => self
                .start(EditPlan::new("Clear outside", Some(region)), move |board, _| {
                    Ok((board.cropped(region), None))
                }),
            EditCommand::Invert(region) => self
                .start(EditPlan::new("Invert", self.editor.selection), move |board, _| {
                    Ok((board.inverted(region), None))
                }),
            EditCommand::StepAlone(way) => match self.editor.pending_stamp.clone() {
                Some(stamp) => self.step_stamp(stamp, way),
                None => self.step_selection(way),
            },
            EditCommand::Stamp(place) => self.stamp(place),
            EditCommand::Fill(region, soup) => self.fill(region, soup),
            EditCommand::AskForRule(typed) => self.ask_for_rule(typed),
            EditCommand::SetRule(typed) => self.set_rule(typed),
            EditCommand::SetWorld(world, rule) => self
                .start(EditPlan::new("Board change", None), move |board, _| {
                    Ok((board.with_world(world).0.with_rule(rule), None))
                }),
        }
    }

    fn start(
        &mut self,
        EditPlan { label, adds, selection, starts_document }: EditPlan,
        change: impl FnOnce(&Biosphere, &Progress) -> Result<EditedBoard, Box<dyn Error>> + Send + 'static,
    ) {
        let from = self.board.clone();
        self.run(label, from.counts().occupied.saturating_add(adds), move |progress| {
            let (to, lifted) = change(&from, progress)?;
            let selection = lifted.as_ref().map(|[_, after]| after.region).or(selection);
            let edit = FinishedEdit { label, from, to, selection, starts_document, lifted };
            Ok(DocumentCommand::Commit(Box::new(edit)).into())
        });
    }

    /// Does `work` at once if it is on few `critters`, and otherwise as a task.
    fn run(
        &mut self,
        label: &'static str,
        critters: u128,
        work: impl FnOnce(&Progress) -> Result<TabCommand, Box<dyn Error>> + Send + 'static,
    ) {
        if self.tasks.is_busy_with(TaskKind::Editing) {
            return self.notices.say(format!("{label} has to wait: the last edit is still under way."));
        }
        let work = move |progress: &Progress| {
            work(progress).map_err(|cause| format!("{label} is not possible: {cause}."))
        };
        if critters > QUICK_EDIT {
            return self.tasks.start(TaskKind::Editing, work);
        }
        match work(&Progress::default()) {
            Ok(commit) => self.next.push(commit),
            Err(message) => self.notices.fail(message),
        }
    }

    fn step_stamp(&mut self, PendingStamp { critters: before, mut past, anchor }: PendingStamp, way: Way) {
        let (rule, generation, options) =
            (self.board.rule(), self.board.generation(), self.memory.side_work());
        let (label, cost) = label_and_cost(way, &before);
        self.run(label, cost, move |progress| {
            let alone = before.moved(anchor, anchor)?.with_rule(rule).with_generation(generation);
            let critters = past.step(&alone, way, options, progress)?;
            Ok(ToolCommand::StampStepped(before, Box::new(PendingStamp { critters, past, anchor })).into())
        });
    }

    /// The selection floats, and grows to hold its critters.
    fn step_selection(&mut self, way: Way) {
        let Some(from) = self.editor.selection.filter(|_| self.on_board) else { return };
        let before = self
            .editor
            .floating_at(self.board, from)
            .unwrap_or_else(|| LiftedSelection::lift(self.board, from));
        let ((label, adds), options) = (label_and_cost(way, &before.critters), self.memory.side_work());
        self.start(EditPlan { adds, ..EditPlan::new(label, Some(from)) }, move |board, progress| {
            let (alone, mut past) =
                (board.cleared(Region::PLANE).overlaid(&before.critters), before.past.clone());
            let critters = past.step(&alone, way, options, progress)?;
            let region = critters.bounds().map_or(from, |bounds| bounds.union(from));
            let after = LiftedSelection { critters, beneath: before.beneath.clone(), region, past };
            Ok((after.board(), Some([before, after])))
        });
    }

    fn ask_for_rule(&mut self, typed: TypedRule) {
        let cut_off = typed.world.map(|world| self.board.cut_off_by(world)).filter(|&critters| critters > 0);
        let cut_off =
            cut_off.map(|critters| format!("The new board cuts off {}.", counted(critters, "critter")));
        let losses: Vec<String> = cut_off.into_iter().chain(self.board.loss_under(typed.rule)).collect();
        if losses.is_empty() {
            return self.set_rule(typed);
        }
        self.next.push(TimeCommand::Pause);
        self.dialogs
            .enqueue(self.next.tab(), Dialog::Confirm(ConfirmDialog::before_rule_change(losses, typed)));
    }

    fn set_rule(&mut self, TypedRule { rule, world }: TypedRule) {
        let world = world.filter(|&world| world != self.board.world());
        let plan = EditPlan::new("Rule change", self.editor.selection.filter(|_| world.is_none()));
        self.start(plan, move |board, _| {
            Ok((world.map_or_else(|| board.clone(), |world| board.with_world(world).0).with_rule(rule), None))
        });
    }

    fn delete(&mut self, label: &'static str, region: Region) {
        let floating = self.editor.floating_at(self.board, region);
        self.start(EditPlan::new(label, Some(region)), move |board, _| {
            Ok((floating.map_or_else(|| board.cleared(region), |lifted| lifted.beneath), None))
        });
    }

    /// Lifts the selected critters, unless they float already, and applies `change` to them. They then float
    /// over the region that `next_region` gives, which must be on the board.
    fn change_selection(
        &mut self,
        label: &'static str,
        next_region: impl FnOnce(Region) -> Region,
        change: impl FnOnce(&LiftedSelection) -> Result<Biosphere, Halt> + Send + 'static,
    ) {
        let Some(from) = self.editor.selection.filter(|_| self.on_board) else { return };
        let region = next_region(from);
        if !self.board.world().region().encloses(region) {
            return self.notices.say("The selection would not fit on the board there.");
        }
        let floating = self.editor.floating_at(self.board, from);
        let floats = floating.is_some() || region != from;
        self.start(EditPlan::new(label, Some(region)), move |board, _| {
            let before = floating.unwrap_or_else(|| LiftedSelection::lift(board, from));
            let after = LiftedSelection {
                critters: change(&before)?,
                beneath: before.beneath.clone(),
                region,
                past: Past::default(),
            };
            Ok((after.board(), floats.then_some([before, after])))
        });
    }

    fn fill(&mut self, region: Region, soup: Soup) {
        let (selection, memory) = (self.editor.selection, self.memory.pattern());
        let starts_document =
            selection.is_none() && self.board.bounds().is_none_or(|bounds| region.encloses(bounds));
        let plan = EditPlan { label: "Random fill", adds: region.area(), selection, starts_document };
        self.start(plan, move |board, progress| Ok((board.filled(region, soup, memory, progress)?, None)));
    }

    fn stamp(&mut self, place: Place) {
        let Some(pending_stamp) = &self.editor.pending_stamp else { return };
        let stamp = match pending_stamp.at(place) {
            Ok(stamp) => stamp,
            Err(halt) => return self.notices.fail(sentence(halt)),
        };
        // The rule may have changed since the pattern was pasted.
        if let Some(loss) = stamp.loss_under(self.board.rule()) {
            self.notices.warn(loss);
        }
        let outside = stamp.cleared(self.board.world().region()).population().total();
        if outside > 0 {
            let lost = counted(outside, "critter");
            self.notices.say(format!("{lost} of the stamp fell off. The Edit menu can enlarge the board."));
        }
        let plan =
            EditPlan { adds: stamp.counts().occupied, ..EditPlan::new("Stamp", self.editor.selection) };
        let mode = self.editor.paste_mode;
        self.start(plan, move |board, _| Ok((mode.put_down(&stamp, board), None)));
    }
}

fn label_and_cost(way: Way, critters: &Biosphere) -> (&'static str, u128) {
    match way {
        Way::Forward => ("Advance", critters.counts().occupied),
        Way::Back => ("Rewind", critters.counts().occupied.saturating_mul(COST_OF_A_STEP_BACK)),
    }
}
