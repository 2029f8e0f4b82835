//! The population of a range of generations as CSV.

use std::io::{BufWriter, Write};

use super::GenerationRange;
use crate::engine::Biosphere;
use crate::files::WriteError;
use crate::life::Progress;

/// With its heading, a longer table would not open in a spreadsheet.
const MAX_STEPS: u64 = (1 << 20) - 2;

/// The rows that [`write_csv`] would write under the heading, or why it would refuse.
pub(crate) fn csv_size(generations: &GenerationRange) -> Result<u64, WriteError> {
    generations.length("a population table", MAX_STEPS)
}

/// A row's births and deaths are those of the step that led to it, so the first row has none.
/// Under a rule with dying critters, a last column says how many of the population those are.
pub(crate) fn write_csv(
    generations: &GenerationRange,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    csv_size(generations)?;
    let mut out = BufWriter::new(out);
    let has_dying = generations.start.rule().has_dying_states();
    let dying_column = if has_dying { ",dying" } else { "" };
    writeln!(out, "generation,population,regular,fertile,births,deaths{dying_column}")?;
    let mut previous: Option<Biosphere> = None;
    generations.visit(true, progress, |biosphere| {
        let (generation, population) = (biosphere.generation(), biosphere.population());
        write!(
            out,
            "{generation},{},{},{},",
            population.total(),
            population.regular(),
            population.fertile()
        )?;
        match previous.as_ref().map(|previous| biosphere.changes_from(previous)) {
            Some((births, deaths)) => write!(out, "{births},{deaths}")?,
            None => write!(out, ",")?,
        }
        if has_dying {
            write!(out, ",{}", biosphere.dying_count())?;
        }
        writeln!(out)?;
        previous = Some(biosphere);
        Ok(())
    })?;
    Ok(out.flush()?)
}
