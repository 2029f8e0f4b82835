//! Edits to many squares: the selection, the clipboard, stamps, fills and the world.

use crate::app::App;
use crate::app::command::{Command, Edited, Source};
use crate::app::editor::Ghost;
use crate::app::learn::{LearnCommand, Screen};
use crate::app::tasks::TaskKind;
use crate::app::widgets::sentence;
use crate::engine::{Biosphere, Soup, Turn};
use crate::files::{self, Format, Notes, Pattern};
use crate::life::{Halt, Place, Progress, Region, Rule, Size, World, counted, grouped};
use crate::simulation::Undo;

/// An edit of no more critters than this is over within a frame, so it needs no thread.
const QUICK_EDIT: u128 = 20_000;
/// More would stall whichever program the text is pasted into.
const MOST_COPIED_CRITTERS: u128 = 20_000_000;
const LARGEST_COPIED_GRID: u128 = 4096 * 4096;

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
            self.state.simulation.restart(label, &to);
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
            self.edit(Edit::of_selection(label, region), move |board, _| Ok(change(board, region)));
        }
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
        self.state.simulation.restart("Clear", &empty);
    }

    pub(super) fn fill(&mut self, region: Region, soup: Soup) {
        let (selection, memory) = (self.state.editor.selection, self.state.settings.memory());
        let edit =
            Edit { label: "Random fill", adds: region.area(), selection, restarts: selection.is_none() };
        self.edit(edit, move |board, progress| board.filled(region, soup, memory, progress));
    }

    pub(super) fn set_world(&mut self, world: World, rule: Rule) {
        let edit = Edit { label: "Board change", adds: 0, selection: None, restarts: false };
        self.edit(edit, move |board, _| Ok(board.with_world(world).0.with_rule(rule)));
    }

    pub(super) fn float(&mut self, pattern: &Biosphere) {
        let state = &mut self.state;
        state.editor.ghost = Ghost::new(pattern);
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
            self.state
                .notices
                .say(format!("{} of the stamp fell outside the board.", counted(outside, "critter")));
        }
        let edit = Edit { label: "Stamp", adds, selection: self.state.editor.selection, restarts: false };
        self.edit(edit, move |board, _| Ok(board.overlaid(&stamp)));
    }

    pub(super) fn pasted(&mut self, text: String) {
        match self.state.screen {
            Screen::Board if std::mem::take(&mut self.opens_next_paste) => {
                self.load(Source::Clipboard(text.into()), None)
            }
            Screen::Board => self.load(Source::Paste(text.into()), None),
            Screen::Checker(_) => self.learn(LearnCommand::CheckText(text.into())),
            Screen::Prediction(_) => {}
        }
    }

    pub(super) fn copy(&mut self, format: Format, cutting: bool) {
        let (board, selection) = (self.biosphere().clone(), self.state.editor.selection);
        let notes = self.state.simulation.document().notes.clone();
        self.state.tasks.start(TaskKind::Copying, move |progress| {
            let pattern = match selection {
                Some(region) => Pattern { biosphere: lift(&board, region, format)?, notes: Notes::default() },
                None => Pattern { biosphere: board, notes },
            };
            let text = text_of(&pattern, format, progress)?;
            Ok(Command::Copied { text, then_delete: selection.filter(|_| cutting) })
        });
        if cutting {
            // What is removed must be what was copied.
            self.state.simulation.pause();
        }
    }

    pub(super) fn copied(&mut self, text: String, then_delete: Option<Region>) {
        self.ctx.copy_text(text);
        match then_delete {
            Some(region) => {
                self.edit(Edit::of_selection("Cut", region), move |board, _| Ok(board.cleared(region)))
            }
            None => self.state.notices.say("Copied."),
        }
    }
}

/// The selected critters as a pattern of their own. A grid keeps the selection's empty margins.
fn lift(board: &Biosphere, region: Region, format: Format) -> Result<Biosphere, String> {
    let lifted = board
        .cropped(region)
        .with_generation(0)
        .moved(region.top_left(), Place::default())
        .map_err(sentence)?;
    if format == Format::Rle {
        return Ok(lifted);
    }
    let size = Size::new(region.columns(), region.rows()).map_err(sentence)?;
    Ok(Biosphere::new(World::new(size, crate::life::Edges::Dead), board.rule()).overlaid(&lifted))
}

fn text_of(pattern: &Pattern, format: Format, progress: &Progress) -> Result<String, String> {
    let (critters, area) =
        (pattern.biosphere.population().total(), pattern.biosphere.extent().map_or(0, Region::area));
    if critters > MOST_COPIED_CRITTERS {
        return Err(format!(
            "{} critters are too many for the clipboard. Save them as macrocell instead.",
            grouped(critters)
        ));
    }
    if format != Format::Rle && area > LARGEST_COPIED_GRID {
        return Err(format!(
            "A grid of {} squares is too large for the clipboard. Copy it as RLE instead.",
            grouped(area)
        ));
    }
    let mut bytes = Vec::new();
    files::write(format, pattern, &mut bytes, progress).map_err(sentence)?;
    String::from_utf8(bytes).map_err(sentence)
}
