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
/// The rule names the two columns that divide the population, such as `regular` and `fertile`.
pub(crate) fn write_csv(
    generations: &GenerationRange,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    csv_size(generations)?;
    let mut out = BufWriter::new(out);
    // Under History and Super the table is that of the live critters under the plain rule.
    let [first, higher] = generations.start.rule().unmarked().state_names();
    writeln!(out, "generation,population,{first},{higher},births,deaths")?;
    let mut previous: Option<Biosphere> = None;
    generations.visit(true, progress, |biosphere| {
        let biosphere = biosphere.unmarked();
        let (generation, counts) = (biosphere.generation(), biosphere.counts());
        write!(out, "{generation},{},{},{},", counts.occupied, counts.in_state_one(), counts.higher)?;
        match previous.as_ref().map(|previous| biosphere.changes_from(previous)) {
            Some((births, deaths)) => writeln!(out, "{births},{deaths}")?,
            None => writeln!(out, ",")?,
        }
        previous = Some(biosphere);
        Ok(())
    })?;
    Ok(out.flush()?)
}
