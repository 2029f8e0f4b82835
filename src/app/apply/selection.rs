//! Edits to many squares: the selection, stamps, fills and the world.

use crate::app::App;
use crate::app::command::{AppCommand, Edited};
use crate::app::editor::PendingStamp;
use crate::app::floating::{FloatingSelection, LiftedSelection};
use crate::app::lesson::TabScreen;
use crate::app::tasks::TaskKind;
use crate::engine::{Biosphere, Soup, Turn};

use crate::life::{Critter, Halt, Place, Progress, Region, Rule, World, counted, sentence};
use crate::simulation::{MemoryBudget, Simulation, UndoStep};

/// An edit of no more critters than this is over within a frame, so it needs no thread.
const QUICK_EDIT: u128 = 20_000;
const MOVE: &str = "Move";
const NO_ROOM: &str = "The selection would not fit on the board there.";

/// What an edit is, apart from what it does to the critters.
struct Edit {
    label: &'static str,
    /// How many critters it may add.
    adds: u128,
    selection: Option<Region>,
    restarts: bool,
}

impl Edit {
    fn of_selection(label: &'static str, selection: Region) -> Self {
        Self { label, adds: 0, selection: Some(selection), restarts: false }
    }
}

/// The board that an edit makes and, if the selection floats on, its parts before and after.
type Change = (Biosphere, Option<[LiftedSelection; 2]>);

impl App {
    fn edit(
        &mut self,
        edit: Edit,
        change: impl FnOnce(&Biosphere, &Progress) -> Result<Change, Halt> + Send + 'static,
    ) {
        let Edit { label, adds, selection, restarts } = edit;
        if self.state.tasks.is_busy_with(TaskKind::Editing) {
            return self.state.notices.say(format!("{label} has to wait: the last edit is still under way."));
        }
        let from = self.biosphere().clone();
        let is_quick = from.population().total().saturating_add(adds) <= QUICK_EDIT;
        let work = move |progress: &Progress| {
            let (to, lifted) =
                change(&from, progress).map_err(|halt| format!("{label} is not possible: {halt}."))?;
            Ok(AppCommand::Edited(Box::new(Edited { label, from, to, selection, restarts, lifted })))
        };
        if is_quick {
            self.apply_outcome(work(&Progress::default()));
        } else {
            self.state.tasks.start(TaskKind::Editing, work);
            // Hold the run now, before another generation arrives.
            self.poll_simulation();
        }
    }

    pub(super) fn take_edit(&mut self, Edited { label, from, to, selection, restarts, lifted }: Edited) {
        if !self.biosphere().is_clone_of(&from) {
            return self
                .state
                .notices
                .warn(format!("{label} was dropped, because the board changed meanwhile."));
        }
        let state = &self.state;
        let joins =
            label == MOVE && state.editor.floating.is_moving && state.simulation.undo_label() == Some(MOVE);
        let is_changed = to != from;
        if restarts {
            self.start_over(label, &to);
        } else if is_changed {
            let undo = if joins { UndoStep::Continued } else { UndoStep::New(label) };
            self.changing_document(|simulation| simulation.edit(undo, &to));
        }
        let (board, editor) = (self.state.simulation.current().clone(), &mut self.state.editor);
        (editor.selection, editor.drag) = (selection, None);
        match lifted {
            Some([before, after]) => {
                editor.floating.record((from, before), (board, after), joins);
                editor.floating.is_moving = joins || label == MOVE && is_changed;
            }
            None => editor.floating = FloatingSelection::default(),
        }
    }

    pub(super) fn delete(&mut self, label: &'static str, region: Region) {
        let floating = self.state.editor.floating_at(self.biosphere(), region);
        self.edit(Edit::of_selection(label, region), move |board, _| {
            Ok((floating.map_or_else(|| board.cleared(region), |lifted| lifted.beneath), None))
        });
    }

    pub(super) fn change_kind(&mut self, label: &'static str, kind: Critter) {
        self.change_selection(
            label,
            |region| region,
            move |lifted| Ok(lifted.critters.with_kind(lifted.region, kind)),
        );
    }

    pub(super) fn move_selection(&mut self, rows: i64, columns: i64) {
        self.change_selection(
            MOVE,
            |region| region.offset(rows, columns),
            move |LiftedSelection { critters, region, .. }| {
                critters.moved(region.top_left(), region.top_left().offset(rows, columns))
            },
        );
    }

    /// A run would put the selection down after each press.
    pub(super) fn nudge_selection(&mut self, rows: i64, columns: i64) {
        if self.state.editor.selection.is_some() {
            self.state.simulation.pause();
            self.move_selection(rows, columns);
        }
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        if let Some(pending_stamp) = &mut self.state.editor.pending_stamp {
            if let Err(halt) = pending_stamp.turn(turn) {
                self.state.notices.fail(sentence(halt));
            }
        } else {
            let label = if matches!(turn, Turn::LeftRight | Turn::TopBottom) { "Flip" } else { "Rotate" };
            self.change_selection(
                label,
                |region| turn.of_region(region),
                move |lifted| lifted.critters.turned(lifted.region, turn),
            );
        }
    }

    /// Lifts the selected critters, unless they float already, and has `change` of them float over the
    /// `next_region`, if that is on the board.
    fn change_selection(
        &mut self,
        label: &'static str,
        next_region: impl FnOnce(Region) -> Region,
        change: impl FnOnce(&LiftedSelection) -> Result<Biosphere, Halt> + Send + 'static,
    ) {
        let Some(from) =
            self.state.editor.selection.filter(|_| matches!(self.state.screen, TabScreen::Board))
        else {
            return;
        };
        let region = next_region(from);
        if !self.biosphere().world().region().encloses(region) {
            return self.state.notices.say(NO_ROOM);
        }
        let floating = self.state.editor.floating_at(self.biosphere(), from);
        let floats = floating.is_some() || region != from;
        self.edit(Edit::of_selection(label, region), move |board, _| {
            let before = floating.unwrap_or_else(|| LiftedSelection::lift(board, from));
            let after =
                LiftedSelection { critters: change(&before)?, beneath: before.beneath.clone(), region };
            Ok((after.board(), floats.then_some([before, after])))
        });
    }

    /// Takes a floating selection back or forward with the board.
    pub(super) fn undo_or_redo(&mut self, change: fn(&mut Simulation)) {
        self.state.tasks.cancel(TaskKind::Editing);
        self.changing_document(change);
        let editor = &mut self.state.editor;
        editor.floating.is_moving = false;
        if let Some(lifted) = editor.floating.parts_of(self.state.simulation.current()) {
            editor.selection = Some(lifted.region);
        }
    }

    pub(super) fn clear(&mut self) {
        let board = self.biosphere();
        let empty = Biosphere::new(board.world(), board.rule());
        self.start_over("Clear", &empty);
    }

    pub(super) fn fill(&mut self, region: Region, soup: Soup) {
        let (selection, memory) =
            (self.state.editor.selection, MemoryBudget(self.state.settings.memory()).pattern());
        let restarts =
            selection.is_none() && self.biosphere().bounds().is_none_or(|bounds| region.encloses(bounds));
        let edit = Edit { label: "Random fill", adds: region.area(), selection, restarts };
        self.edit(edit, move |board, progress| Ok((board.filled(region, soup, memory, progress)?, None)));
    }

    pub(super) fn set_world(&mut self, world: World, rule: Rule) {
        let edit = Edit { label: "Board change", adds: 0, selection: None, restarts: false };
        self.edit(edit, move |board, _| Ok((board.with_world(world).0.with_rule(rule), None)));
    }

    pub(super) fn float(&mut self, pattern: &Biosphere) {
        let state = &mut self.state;
        state.editor.pending_stamp = PendingStamp::new(pattern);
        state.notices.drop_temporary();
        if state.editor.pending_stamp.is_none() {
            state.notices.say("That pattern has no critters to stamp.");
        } else if pattern.rule() != state.biosphere().rule() {
            state.notices.say(format!(
                "That pattern is for the rule {}; this board follows {}.",
                pattern.rule(),
                state.biosphere().rule()
            ));
        }
    }

    pub(super) fn stamp(&mut self, place: Place) {
        let Some(pending_stamp) = &self.state.editor.pending_stamp else { return };
        let stamp = match pending_stamp.at(place) {
            Ok(stamp) => stamp,
            Err(halt) => return self.state.notices.fail(sentence(halt)),
        };
        let adds = stamp.population().total();
        let outside = stamp.cleared(self.biosphere().world().region()).population().total();
        if outside > 0 {
            self.state.notices.say(format!(
                "{} of the stamp fell off. The Edit menu can enlarge the board.",
                counted(outside, "critter")
            ));
        }
        let edit = Edit { label: "Stamp", adds, selection: self.state.editor.selection, restarts: false };
        self.edit(edit, move |board, _| Ok((board.overlaid(&stamp), None)));
    }
}
