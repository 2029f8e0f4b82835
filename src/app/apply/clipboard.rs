//! Text to and from the system's clipboard.

use std::time::Duration;

use crate::app::App;
use crate::app::command::{AppCommand, TextSource};
use crate::app::lesson::{LessonCommand, TabScreen};
use crate::app::tasks::TaskKind;
use crate::engine::Biosphere;
use crate::files::{self, Format, Notes, Pattern, Reading};
use crate::life::{Edges, Place, Progress, Region, Size, World, grouped, sentence};

/// An empty clipboard sends no answer, so a later paste must not be taken for one.
const LONGEST_ANSWER: Duration = Duration::from_secs(1);
/// More would stall whichever program the text is pasted into.
const MOST_COPIED_CRITTERS: u128 = 20_000_000;
const LARGEST_COPIED_GRID: u128 = 4096 * 4096;

impl App {
    pub(super) fn pasted(&mut self, text: String) {
        let opens = self.asked_to_open_clipboard.take().is_some_and(|asked| asked.elapsed() < LONGEST_ANSWER);
        match self.state.screen {
            TabScreen::Board if opens => self.load(TextSource::Clipboard(text.into()), Reading::default()),
            TabScreen::Board => self.load(TextSource::Paste(text.into()), Reading::default()),
            TabScreen::Checker(_) => self.learn(LessonCommand::CheckText(text.into())),
            TabScreen::Prediction(_) => {}
        }
    }

    pub(super) fn copy(&mut self, format: Format, cutting: bool) {
        let (board, selection) = (self.biosphere().clone(), self.state.editor.selection);
        let notes = self.state.simulation.document().notes.clone();
        let floating = selection.and_then(|region| self.state.editor.floating_at(&board, region));
        self.state.tasks.start(TaskKind::Copying, move |progress| {
            let selected = floating.as_ref().map_or(&board, |lifted| &lifted.critters);
            let pattern = match selection {
                Some(region) => {
                    Pattern { biosphere: lift(selected, region, format)?, notes: Notes::default() }
                }
                None => Pattern { biosphere: board.clone(), notes: Notes::clone(&notes) },
            };
            let text = text_of(&pattern, format, progress)?;
            Ok(AppCommand::Copied { text, cut: selection.filter(|_| cutting).map(|region| (board, region)) })
        });
        if cutting {
            // What is removed must be what was copied.
            self.state.simulation.pause();
        }
    }

    pub(super) fn copied(&mut self, text: String, cut: Option<(Biosphere, Region)>) {
        self.ctx.copy_text(text);
        match cut {
            Some((board, region)) if board.is_clone_of(self.biosphere()) => self.delete("Cut", region),
            Some(_) => {
                self.state.notices.warn("Copied, but not removed, because the board changed meanwhile.")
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
    Ok(Biosphere::new(World::new(size, Edges::Dead), board.rule()).overlaid(&lifted))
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
