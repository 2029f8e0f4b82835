use std::io::Write;

use crate::engine::{Biosphere, StepOptions};
use crate::export::{self, DEFAULT_FRAMES_PER_SECOND, Look, Span};
use crate::files::WriteError;
use crate::life::{Progress, Region, counted};
use crate::simulation::Document;
use crate::teaching::worksheet::{Page, Worksheet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Product {
    Picture,
    Animation,
    Table,
    Worksheet(Page),
}

/// An export as the user ordered it, with the board as it was then.
#[derive(Clone, Debug)]
pub(crate) struct Export {
    pub product: Product,
    pub biosphere: Biosphere,
    pub document: Document,
    /// `None` for the whole board or pattern.
    pub region: Option<Region>,
    pub look: Look,
    pub steps: u64,
}

impl Export {
    pub const fn extension(&self) -> &'static str {
        match self.product {
            Product::Picture => "png",
            Product::Animation => "gif",
            Product::Table => "csv",
            Product::Worksheet(_) => "svg",
        }
    }

    /// Keeps a worksheet and its key from getting the same name.
    pub const fn name_suffix(&self) -> &'static str {
        match self.product {
            Product::Worksheet(Page::Questions) => "-worksheet",
            Product::Worksheet(_) => "-key",
            _ => "",
        }
    }

    /// How large it will be, or why it is refused.
    pub fn size(&self) -> Result<String, WriteError> {
        let span = self.span(StepOptions::default());
        Ok(match self.product {
            Product::Picture => export::png_size(&self.biosphere, self.region, self.look)?.to_string(),
            Product::Animation => format!(
                "{} of {}",
                counted(self.steps + 1, "frame"),
                export::gif_size(&span, self.region, self.look)?
            ),
            Product::Table => counted(export::csv_size(&span)?, "row"),
            Product::Worksheet(_) => self.worksheet().map(|_| "one page")?.to_owned(),
        })
    }

    pub fn write(
        &self,
        out: &mut dyn Write,
        options: StepOptions,
        progress: &Progress,
    ) -> Result<(), WriteError> {
        let (span, region, look) = (self.span(options), self.region, self.look);
        match self.product {
            Product::Picture => export::write_png(&self.biosphere, region, look, out, progress),
            Product::Animation => {
                export::write_gif(&span, region, look, DEFAULT_FRAMES_PER_SECOND, out, progress)
            }
            Product::Table => export::write_csv(&span, out, progress),
            Product::Worksheet(page) => Ok(out.write_all(self.worksheet()?.svg(page).as_bytes())?),
        }
    }

    fn span(&self, options: StepOptions) -> Span {
        Span { start: self.biosphere.clone(), steps: self.steps, options }
    }

    fn worksheet(&self) -> Result<Worksheet, WriteError> {
        let generations = self.steps.try_into().unwrap_or(u32::MAX);
        Worksheet::new(&self.biosphere, self.document.notes.name.as_deref(), generations)
            .map_err(|error| WriteError::refused(error.to_string()))
    }
}
