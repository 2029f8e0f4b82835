//! A pattern as text, in a file format or in a program's own layout.

use std::io::Write;

use super::{Format, GridLayout, Loss, Pattern, WriteError};
use crate::life::Progress;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TextFormat {
    Pattern(Format),
    Grid(Box<GridLayout>),
}

impl TextFormat {
    pub fn grid(layout: impl Into<GridLayout>) -> Self {
        Self::Grid(Box::new(layout.into()))
    }

    pub fn write(
        &self,
        pattern: &Pattern,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<(), WriteError> {
        match self {
            Self::Pattern(format) => super::write(*format, pattern, out, progress),
            Self::Grid(layout) => pattern.as_plain_output(|output| output.write_grid(layout, out, progress)),
        }
    }

    /// Sentences on what the text will not hold of `pattern`, or holds in an unusual way. Unless it `is_saved` in a
    /// file format, it is only looked at or given to a program, so only what happens to the critters matters.
    pub fn remarks(&self, pattern: &Pattern, is_saved: bool) -> Vec<String> {
        let (mut remarks, format, is_saved) = match self {
            Self::Pattern(format) => (Vec::new(), *format, is_saved),
            Self::Grid(layout) => {
                (pattern.as_plain_output(|output| layout.notices(output)), Format::Dashes, false)
            }
        };
        let losses = pattern
            .lost_in(format)
            .into_iter()
            .filter(|loss| is_saved || matches!(loss, Loss::HigherStates(..) | Loss::Marks(_)));
        let losses: Vec<String> = losses.map(|loss| loss.to_string()).collect();
        if !losses.is_empty() {
            remarks
                .push(format!("This format cannot hold {}. RLE (.rle) keeps everything.", losses.join("; ")));
        }
        remarks
    }
}
