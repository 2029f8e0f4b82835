use std::io::Write;

use crate::engine::{Biosphere, StepOptions, Stepper};
use crate::export::{self, GenerationRange, PictureStyle};
use crate::files::WriteError;
use crate::life::{Progress, Region, counted};
use crate::simulation::Document;
use crate::teaching::worksheet::{Page, Worksheet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExportKind {
    Picture,
    Animation,
    Table,
    Worksheet(Page),
}

/// An export that the user asked for, with the board as it was then.
#[derive(Clone, Debug)]
pub(crate) struct ExportRequest {
    pub kind: ExportKind,
    pub biosphere: Biosphere,
    pub document: Document,
    /// `None` for the whole board or pattern.
    pub region: Option<Region>,
    pub style: PictureStyle,

    /// The generations to leave out at the start.
    pub skipped: u64,
    pub steps: u64,
    pub frames_per_second: u32,
}

impl ExportRequest {
    pub const fn extension(&self) -> &'static str {
        match self.kind {
            ExportKind::Picture => "png",
            ExportKind::Animation => "gif",
            ExportKind::Table => "csv",
            ExportKind::Worksheet(_) => "svg",
        }
    }

    /// An ending for the suggested name, so that a worksheet and its key get different ones.
    pub const fn name_suffix(&self) -> &'static str {
        match self.kind {
            ExportKind::Worksheet(Page::Questions) => "-worksheet",
            ExportKind::Worksheet(_) => "-key",
            _ => "",
        }
    }

    /// How large it will be, or why it is refused.
    pub fn size(&self) -> Result<String, WriteError> {
        let generations = self.generations(StepOptions::default());
        Ok(match self.kind {
            ExportKind::Picture => export::png_size(&self.biosphere, self.region, self.style)?.to_string(),
            ExportKind::Animation => format!(
                "{} of {}",
                counted(self.steps + 1, "frame"),
                export::gif_size(&generations, self.region, self.style)?
            ),
            ExportKind::Table => counted(export::csv_size(&generations)?, "row"),
            ExportKind::Worksheet(_) => self.worksheet().map(|_| "one page")?.to_owned(),
        })
    }

    pub fn write(
        &self,
        out: &mut dyn Write,
        options: StepOptions,
        progress: &Progress,
    ) -> Result<(), WriteError> {
        let (mut generations, region, style) = (self.generations(options), self.region, self.style);
        if self.skipped > 0 {
            let mut stepper = Stepper::new(&generations.start, options);
            stepper.advance(self.skipped, &progress.quiet())?;
            generations.start = stepper.snapshot();
        }
        match self.kind {
            ExportKind::Picture => export::write_png(&self.biosphere, region, style, out, progress),
            ExportKind::Animation => {
                export::write_gif(&generations, region, style, self.frames_per_second, out, progress)
            }
            ExportKind::Table => export::write_csv(&generations, out, progress),
            ExportKind::Worksheet(page) => Ok(out.write_all(self.worksheet()?.svg(page).as_bytes())?),
        }
    }

    fn generations(&self, options: StepOptions) -> GenerationRange {
        GenerationRange { start: self.biosphere.clone(), steps: self.steps, options }
    }

    fn worksheet(&self) -> Result<Worksheet, WriteError> {
        let generations = self.steps.try_into().unwrap_or(u32::MAX);
        Worksheet::new(&self.biosphere, self.document.notes.name.as_deref(), generations)
            .map_err(|error| WriteError::refused(error.to_string()))
    }
}
