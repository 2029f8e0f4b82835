//! Edits to many squares: the selection, stamps, fills and the world.

use crate::app::App;
use crate::app::command::{Command, Edited};
use crate::app::editor::Ghost;
use crate::app::learn::Screen;
use crate::app::tasks::TaskKind;
use crate::engine::{Biosphere, Soup, Turn};

use crate::life::{Halt, Place, Progress, Region, Rule, World, counted, sentence};
use crate::simulation::Undo;

/// An edit of no more critters than this is over within a frame, so it needs no thread.
const QUICK_EDIT: u128 = 20_000;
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

impl App {
    fn edit(
        &mut self,
        edit: Edit,
        change: impl FnOnce(&Biosphere, &Progress) -> Result<Biosphere, Halt> + Send + 'static,
    ) {
        let Edit { label, adds, selection, restarts } = edit;
        if self.state.tasks.is_busy_with(TaskKind::Editing) {
            return self.state.notices.say(format!("{label} has to wait: the last edit is still under way."));
        }
        let from = self.biosphere().clone();
        let is_quick = from.population().total().saturating_add(adds) <= QUICK_EDIT;
        let work = move |progress: &Progress| {
            let to = change(&from, progress).map_err(|halt| format!("{label} is not possible: {halt}."))?;
            Ok(Command::Edited(Edited { label, from, to, selection, restarts }))
        };
        if is_quick {
            self.apply_outcome(work(&Progress::default()));
        } else {
            self.state.tasks.start(TaskKind::Editing, work);
            // Hold the run now, before another generation arrives.
            self.poll_simulation();
        }
    }

    pub(super) fn take_edit(&mut self, Edited { label, from, to, selection, restarts }: Edited) {
        if !self.biosphere().is_clone_of(&from) {
            return self
                .state
                .notices
                .warn(format!("{label} was dropped, because the board changed meanwhile."));
        }
        if restarts {
            self.start_over(label, &to);
        } else if to != from {
            self.changing_document(|simulation| simulation.edit(Undo::As(label), &to));
        }
        (self.state.editor.selection, self.state.editor.drag) = (selection, None);
    }

    pub(super) fn edit_selection(
        &mut self,
        label: &'static str,
        change: fn(&Biosphere, Region) -> Biosphere,
    ) {
        if let Some(region) = self.state.editor.selection {
            self.edit_region(label, region, change);
        }
    }

    pub(super) fn edit_region(
        &mut self,
        label: &'static str,
        region: Region,
        change: fn(&Biosphere, Region) -> Biosphere,
    ) {
        self.edit(Edit::of_selection(label, region), move |board, _| Ok(change(board, region)));
    }

    pub(super) fn move_selection(&mut self, rows: i64, columns: i64) {
        let Some(region) = self.state.editor.selection.filter(|_| matches!(self.state.screen, Screen::Board))
        else {
            return;
        };
        let to = region.offset(rows, columns);
        self.replace_selection("Move", region, to, move |board| {
            board.cropped(region).moved(region.top_left(), to.top_left())
        });
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        if let Some(ghost) = &mut self.state.editor.ghost {
            if let Err(halt) = ghost.turn(turn) {
                self.state.notices.fail(sentence(halt));
            }
        } else if let Some(region) = self.state.editor.selection {
            let label = if matches!(turn, Turn::LeftRight | Turn::TopBottom) { "Flip" } else { "Rotate" };
            self.replace_selection(label, region, turn.of_region(region), move |board| {
                board.turned(region, turn)
            });
        }
    }

    /// Takes the critters out of `from` and lays `lift` of them over `to`, if that is on the board.
    fn replace_selection(
        &mut self,
        label: &'static str,
        from: Region,
        to: Region,
        lift: impl FnOnce(&Biosphere) -> Result<Biosphere, Halt> + Send + 'static,
    ) {
        if self.biosphere().world().region().encloses(to) {
            self.edit(Edit::of_selection(label, to), move |board, _| {
                Ok(board.cleared(from).overlaid(&lift(board)?))
            });
        } else {
            self.state.notices.say(NO_ROOM);
        }
    }

    pub(super) fn clear(&mut self) {
        let board = self.biosphere();
        let empty = Biosphere::new(board.world(), board.rule());
        self.start_over("Clear", &empty);
    }

    pub(super) fn fill(&mut self, region: Region, soup: Soup) {
        let (selection, memory) = (self.state.editor.selection, self.state.settings.memory());
        let restarts =
            selection.is_none() && self.biosphere().bounds().is_none_or(|bounds| region.encloses(bounds));
        let edit = Edit { label: "Random fill", adds: region.area(), selection, restarts };
        self.edit(edit, move |board, progress| board.filled(region, soup, memory, progress));
    }

    pub(super) fn set_world(&mut self, world: World, rule: Rule) {
        let edit = Edit { label: "Board change", adds: 0, selection: None, restarts: false };
        self.edit(edit, move |board, _| Ok(board.with_world(world).0.with_rule(rule)));
    }

    pub(super) fn float(&mut self, pattern: &Biosphere) {
        let state = &mut self.state;
        state.editor.ghost = Ghost::new(pattern);
        state.notices.move_on();
        if state.editor.ghost.is_none() {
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
        let Some(ghost) = &self.state.editor.ghost else { return };
        let stamp = match ghost.at(place) {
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
        self.edit(edit, move |board, _| Ok(board.overlaid(&stamp)));
    }
}
