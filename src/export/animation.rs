//! A range of generations as a looping GIF.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Span;
use super::picture::{Layout, Look, Painter, Room, whole};
use super::sprite::palette;
use crate::files::WriteError;
use crate::life::{Progress, Region, World};

pub(crate) const DEFAULT_FRAMES_PER_SECOND: u32 = 8;
const MOST_STEPS: u64 = 10_000;
const LONGEST_SIDE: u64 = 8192;
const SCALED_SIDE: u64 = 1280;
/// In all frames together.
const MOST_PIXELS: u64 = 1 << 31;

/// The size of each frame that [`write_gif`] would give, or why it would refuse.
///
/// On the open plane without a `region`, this goes by the first generation. The frames then widen
/// to hold the whole run, and [`write_gif`] may still refuse, before it writes anything.
pub(crate) fn gif_size(span: &Span, region: Option<Region>, look: Look) -> Result<Layout, WriteError> {
    let frames = span.length("a GIF", MOST_STEPS)?;
    let room = Room { side: LONGEST_SIDE, area: MOST_PIXELS, frames, scaled_side: SCALED_SIDE };
    Layout::new(region.unwrap_or_else(|| whole(&span.start)), look, room)
}

/// Writes a frame for each generation, all of one region: the one given, or one that holds the whole run.
pub(crate) fn write_gif(
    span: &Span,
    region: Option<Region>,
    look: Look,
    frames_per_second: u32,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let mut layout = gif_size(span, region, look)?;
    if region.is_none() && span.start.world() == World::OPEN {
        span.visit(false, progress, |biosphere| {
            if !biosphere.is_empty() {
                layout = gif_size(span, Some(layout.region.union(whole(&biosphere))), look)?;
            }
            Ok(())
        })?;
    }
    let (width, height) = (layout.width as u16, layout.height as u16);
    // In hundredths of a second. Browsers slow down anything under two.
    let delay = (100.0 / f64::from(frames_per_second.max(1))).round().max(2.0) as u16;
    // The encoder panics when dropped over a failing writer, so it writes to a buffer that we pass on.
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette()).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let (mut painter, mut pixels) = (Painter::new(layout), Vec::new());
    span.visit(true, progress, |biosphere| {
        pixels.clear();
        painter.paint(&biosphere, progress, |row| Ok(pixels.write_all(row)?))?;
        let frame = gif::Frame { width, height, delay, buffer: Cow::Borrowed(&pixels), ..Default::default() };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        Ok(out.write_all(&std::mem::take(encoder.get_mut()))?)
    })?;
    Ok(out.write_all(&encoder.into_inner().map_err(io::Error::other)?)?)
}
