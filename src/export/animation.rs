//! A range of generations as a looping GIF.

use std::io::{self, Write};

use super::GenerationRange;
use super::lzw::{FrameEncoder, UNCHANGED};
use super::picture::{PictureLayout, PicturePainter, PictureStyle, SizeLimits, default_region};
use super::sprite::palette;
use crate::files::WriteError;
use crate::life::{Progress, Region, World};

pub(crate) const DEFAULT_FRAMES_PER_SECOND: u32 = 8;
const MAX_STEPS: u64 = 10_000;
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
    let frames = generations.length("a GIF", MAX_STEPS)?;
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
    // In hundredths of a second. Browsers slow down anything under two.
    let delay = (100.0 / f64::from(frames_per_second.max(1))).round().max(2.0) as u16;
    // The encoder panics when dropped over a failing writer, so it writes to a buffer that we pass on.
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette()).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut painter = PicturePainter::new(layout, generations.start.rule());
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
