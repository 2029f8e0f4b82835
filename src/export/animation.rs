//! A range of generations as a looping GIF.

use std::io::{self, Write};

use super::GenerationRange;
use super::lzw::{FrameEncoder, UNCHANGED};
use super::picture::{PictureLayout, PicturePainter, PictureStyle, SizeLimits, default_region};

use crate::files::WriteError;
use crate::life::{Progress, Region, World};

pub(crate) const DEFAULT_FRAMES_PER_SECOND: u32 = 8;
/// Browsers slow down anything faster.
pub(crate) const MAX_FRAMES_PER_SECOND: u32 = 50;
pub(crate) const MAX_GIF_STEPS: u64 = 10_000;
const LONGEST_SIDE: u64 = 8192;
const SCALED_SIDE: u64 = 1280;
/// In all frames together.
const MAX_PIXELS: u64 = 1 << 31;

/// The size of each frame that [`write_gif`] would give, or why it would refuse.
///
/// On the open plane without a `region`, this goes by the first generation. The frames then widen
/// to hold the whole run, and [`write_gif`] may still refuse, before it writes anything.
pub(crate) fn gif_size(
    generations: &GenerationRange,
    region: Option<Region>,
    style: PictureStyle,
) -> Result<PictureLayout, WriteError> {
    let frames = generations.length("a GIF", MAX_GIF_STEPS)?;
    let limits = SizeLimits { side: LONGEST_SIDE, area: MAX_PIXELS, frames, scaled_side: SCALED_SIDE };
    PictureLayout::new(region.unwrap_or_else(|| default_region(&generations.start)), style, limits)
}

/// Writes a frame for each generation, all of one region: the one given, or one that holds the whole run.
pub(crate) fn write_gif(
    generations: &GenerationRange,
    region: Option<Region>,
    style: PictureStyle,
    frames_per_second: u32,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<(), WriteError> {
    let mut layout = gif_size(generations, region, style)?;
    if region.is_none() && generations.start.world() == World::OPEN {
        generations.visit(false, progress, |biosphere| {
            if !biosphere.is_empty() {
                layout = gif_size(generations, Some(layout.region.union(default_region(&biosphere))), style)?;
            }
            Ok(())
        })?;
    }
    let (width, height) = (layout.width as u16, layout.height as u16);
    let delay = frame_delay(frames_per_second);
    // The encoder panics when dropped over a failing writer, so it writes to a buffer that we pass on.
    let mut painter = PicturePainter::new(layout, generations.start.rule(), style.theme);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &painter.palette.channels())
        .map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    generations.visit(true, progress, |biosphere| {
        let (mut changes, mut rows) = (FrameEncoder::new(), shown.chunks_mut(width.into()));
        painter.paint(&biosphere, progress, |row| {
            encode_changes(row, rows.next().unwrap_or_default(), &mut changes);
            Ok(())
        })?;
        let frame = gif::Frame {
            width,
            height,
            delay,
            dispose: gif::DisposalMethod::Keep,
            // The first frame covers everything, and a viewer may take it for the background.
            transparent: (biosphere.generation() > generations.start.generation()).then_some(UNCHANGED),
            buffer: changes.finish().into(),
            ..gif::Frame::default()
        };
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
        Ok(out.write_all(&std::mem::take(encoder.get_mut()))?)
    })?;
    Ok(out.write_all(&encoder.into_inner().map_err(io::Error::other)?)?)
}

/// The time for which a frame is shown, in hundredths of a second, which is all that a GIF can say.
fn frame_delay(frames_per_second: u32) -> u16 {
    (100.0 / f64::from(frames_per_second.clamp(1, MAX_FRAMES_PER_SECOND))).round() as u16
}

/// A sentence for the user, if a GIF cannot have this rate exactly.
pub(crate) fn rate_rounding(frames_per_second: u32) -> Option<String> {
    let delay = frame_delay(frames_per_second);
    let rate = 100.0 / f64::from(delay);
    (u32::from(delay) * frames_per_second != 100)
        .then(|| format!("In a GIF, {frames_per_second} frames a second is rounded to {rate:.1}."))
}

/// Encodes `row` where it differs from the row that is `shown`, which it then replaces.
fn encode_changes(row: &[u8], shown: &mut [u8], frame: &mut FrameEncoder) {
    /// Shorter gaps between changes would compress worse as runs than as they are.
    const CHUNK: usize = 16;
    if row == shown {
        return frame.skip(row.len());
    }
    let (pieces, rest) = row.as_chunks::<CHUNK>();
    for (piece, old) in pieces.iter().zip(shown.as_chunks::<CHUNK>().0) {
        if piece == old { frame.skip(CHUNK) } else { frame.paint(piece) }
    }
    if shown.ends_with(rest) {
        frame.skip(rest.len())
    } else {
        frame.paint(rest)
    }
    shown.copy_from_slice(row);
}
