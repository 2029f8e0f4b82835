//! One generation as a PNG.

use std::io::{self, Write};

use super::picture::{PictureLayout, PicturePainter, PictureStyle, SizeLimits, default_region};

use crate::engine::Biosphere;
use crate::files::WriteError;
use crate::life::{Progress, Region};

const LIMITS: SizeLimits = SizeLimits { side: 32_768, area: 1 << 28, frames: 1, scaled_side: 4096 };

/// The size that [`write_png`] would give, or why it would refuse.
pub(crate) fn png_size(
    biosphere: &Biosphere,
    region: Option<Region>,
    style: PictureStyle,
) -> Result<PictureLayout, WriteError> {
    PictureLayout::new(region.unwrap_or_else(|| default_region(biosphere)), style, LIMITS)
}

/// Draws `region`, or without one the whole board or pattern.
pub(crate) fn write_png(
    biosphere: &Biosphere,
    region: Option<Region>,
    style: PictureStyle,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let layout = png_size(biosphere, region, style)?;
    let mut encoder = png::Encoder::new(out, layout.width, layout.height);
    encoder.set_color(png::ColorType::Indexed);
    let mut painter = PicturePainter::new(layout, biosphere.rule(), style.theme);
    encoder.set_palette(painter.palette.channels());
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    let mut rows = writer.stream_writer().map_err(io::Error::from)?;
    let mut done = 0;
    painter.paint(biosphere, progress, |row| {
        done += 1;
        progress.report(done, layout.height.into());
        Ok(rows.write_all(row)?)
    })?;
    rows.finish().map_err(io::Error::from)?;
    Ok(writer.finish().map_err(io::Error::from)?)
}
