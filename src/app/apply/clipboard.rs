//! Text to and from the system's clipboard.

use std::time::{Duration, Instant};

use egui::{Context, ViewportCommand};

use crate::app::command::{
    CheckerCommand, ClipboardCommand, Commands, EditCommand, OpenCommand, TabCommand, TimeCommand,
};
use crate::app::copy_request::CopyFormat;
use crate::app::editor::Editor;
use crate::app::lesson::{ProgramOutput, TabScreen};
use crate::app::notices::Notices;
use crate::app::tasks::{TaskKind, Tasks};
use crate::app::text_source::TextSource;
use crate::engine::{Biosphere, StepOptions};
use crate::files::{self, Format, Notes, Pattern, Reading, TextFormat, TypedRule};
use crate::life::{Edges, Place, Progress, Region, Size, World, grouped, sentence};
use crate::simulation::Simulation;
use crate::study::apgcode;

/// An empty clipboard sends no answer, so a paste that comes later than this is taken for a new one.
const LONGEST_ANSWER: Duration = Duration::from_secs(1);
/// More would stall whichever program the text is pasted into.
const MAX_COPIED_CRITTERS: u128 = 20_000_000;
const LARGEST_COPIED_GRID: u128 = 4096 * 4096;

/// Remembers what the clipboard's text was asked for, since the system answers later with a plain paste
/// event.
#[derive(Default)]
pub(crate) struct ClipboardRequest {
    /// When the text was asked for in order to open it.
    opens_since: Option<Instant>,
}

pub(crate) struct ClipboardHandler<'a> {
    pub request: &'a mut ClipboardRequest,
    pub tasks: &'a mut Tasks<TabCommand>,
    pub notices: &'a mut Notices,
    pub next: &'a mut Commands,
    pub simulation: &'a Simulation,
    pub editor: &'a Editor,
    pub screen: &'a TabScreen,
    pub ctx: &'a Context,
}

impl ClipboardHandler<'_> {
    pub fn apply(&mut self, command: ClipboardCommand) {
        match command {
            ClipboardCommand::RequestText { opens } => {
                self.request.opens_since = opens.then(Instant::now);
                self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            ClipboardCommand::Pasted(text) => self.pasted(text),
            ClipboardCommand::Copy { format, cuts } => self.copy(format, cuts),
            ClipboardCommand::CopyStart(start, format) => {
                self.tasks.start(TaskKind::Copying, move |progress| {
                    let (text, remarks) = text_of(
                        &Pattern { biosphere: start.board()?, ..Pattern::default() },
                        &format,
                        progress,
                    )?;
                    Ok(ClipboardCommand::Copied { text, remarks, cut: None }.into())
                })
            }
            ClipboardCommand::Copied { text, remarks, cut } => self.copied(text, &remarks, cut),
        }
    }

    fn pasted(&mut self, text: String) {
        let asked_to_open = self.request.opens_since.take();
        let opens = asked_to_open.is_some_and(|asked| asked.elapsed() < LONGEST_ANSWER);
        match self.screen {
            TabScreen::Board if !opens && TypedRule::is_rule(&text) => {
                match self.simulation.document().rule_folders().typed(&text) {
                    Ok(typed) => {
                        self.next.push(EditCommand::AskForRule(typed));
                        self.notices.say(format!("The pasted text is the rule {}.", typed.rule));
                    }
                    Err(cause) => self.notices.fail(sentence(cause)),
                }
            }
            TabScreen::Board => {
                let source =
                    if opens { TextSource::Clipboard(text.into()) } else { TextSource::Paste(text.into()) };
                self.next.push(OpenCommand::Load(source, Reading::default()));
            }
            TabScreen::Checker(_) => {
                self.next.push(CheckerCommand::Check(ProgramOutput::Pasted(text.into())))
            }
            TabScreen::Prediction(_) | TabScreen::SlowMotion(_) => {}
        }
    }

    fn copy(&mut self, format: CopyFormat, cuts: bool) {
        let (board, selection) = (self.simulation.current().clone(), self.editor.selection);
        let notes = self.simulation.document().notes.clone();
        let floating = selection.and_then(|region| self.editor.floating_at(&board, region));
        self.tasks.start(TaskKind::Copying, move |progress| {
            let selected = floating.as_ref().map_or(&board, |lifted| &lifted.critters);
            let pattern = match selection {
                Some(region) => {
                    Pattern { biosphere: extract(selected, region, &format)?, notes: Notes::default() }
                }
                None => Pattern { biosphere: board.clone(), notes: Notes::clone(&notes) },
            };
            let (text, remarks) = text_of(&pattern, &format, progress)?;
            let cut = selection.filter(|_| cuts).map(|region| (board, region));
            Ok(ClipboardCommand::Copied { text, remarks, cut }.into())
        });
        if cuts {
            // What is removed must be what was copied.
            self.next.push(TimeCommand::Pause);
        }
    }

    fn copied(&mut self, text: String, remarks: &[String], cut: Option<(Biosphere, Region)>) {
        self.ctx.copy_text(text);
        match cut {
            Some((board, region)) if board.is_clone_of(self.simulation.current()) => {
                self.next.push(EditCommand::Delete("Cut", region));
            }
            Some(_) => self.notices.warn("Copied, but not removed, because the board changed meanwhile."),
            None if remarks.is_empty() => self.notices.say("Copied."),
            None => self.notices.warn(format!("Copied. {}", remarks.join(" "))),
        }
    }
}

/// The selected critters as a pattern of their own. A grid keeps the selection's empty margins.
fn extract(board: &Biosphere, region: Region, format: &CopyFormat) -> Result<Biosphere, String> {
    let critters = board
        .cropped(region)
        .with_generation(0)
        .moved(region.top_left(), Place::default())
        .map_err(sentence)?;
    if matches!(format, CopyFormat::Pattern(Format::Rle) | CopyFormat::Apgcode) {
        return Ok(critters);
    }
    let size = Size::new(region.columns(), region.rows()).map_err(sentence)?;
    Ok(Biosphere::new(World::new(size, Edges::Dead), board.rule()).overlaid(&critters))
}

/// The text, and sentences on what the user might not expect of it.
fn text_of(
    pattern: &Pattern,
    format: &CopyFormat,
    progress: &Progress,
) -> Result<(String, Vec<String>), String> {
    let (critters, area) =
        (pattern.biosphere.counts().occupied, pattern.biosphere.extent().map_or(0, Region::area));
    if critters > MAX_COPIED_CRITTERS {
        return Err(format!(
            "{} critters are too many for the clipboard. Save them as macrocell instead.",
            grouped(critters)
        ));
    }
    if !matches!(format, CopyFormat::Pattern(Format::Rle) | CopyFormat::Apgcode) && area > LARGEST_COPIED_GRID
    {
        return Err(format!(
            "A grid of {} squares is too large for the clipboard. Copy it as RLE instead.",
            grouped(area)
        ));
    }
    let text_format = match format {
        CopyFormat::Pattern(format) => TextFormat::Pattern(*format),
        CopyFormat::Apgcode => {
            return Ok((
                apgcode(&pattern.biosphere, StepOptions::default(), progress).map_err(sentence)?,
                Vec::new(),
            ));
        }
        CopyFormat::Grid(name) => TextFormat::grid(*name),
        CopyFormat::Like(path) => {
            TextFormat::grid(files::read_layout(path, None).map_err(|error| error.to_string())?)
        }
    };
    let mut bytes = Vec::new();
    text_format.write(pattern, &mut bytes, progress).map_err(sentence)?;
    Ok((String::from_utf8(bytes).map_err(sentence)?, text_format.remarks(pattern, false)))
}
