//! A viewport of a tree as pixels. The cost follows the pixels, not the pattern.

use rustc_hash::FxHashMap;

use super::{Frame, Node, Plane, TILE_LEVEL, Tile, Tree};
use crate::life::{Critter, Place, Population, Region};

/// What one pixel holds: how densely it is populated, and by which kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Shade(u8);

impl Shade {
    const FULL: u8 = 64;
    const FERTILE: u8 = 0x80;

    /// A pixel of `2^scale` squares a side. The density rounds up, so a lone critter never vanishes.
    fn of(population: Population, scale: u32) -> Self {
        if population.total() == 0 {
            return Self::default();
        }
        let density = ((population.total() - 1) >> (2 * scale - 6)) as u8 + 1;
        Self(density | if population.fertile() >= population.regular() { Self::FERTILE } else { 0 })
    }

    /// Every shade, in the order of [`index`](Self::index), for a table of colors.
    pub fn all() -> [Self; 256] {
        std::array::from_fn(|index| Self(index as u8))
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The kind that the pixel holds most of; fertile on a tie.
    pub const fn critter(self) -> Option<Critter> {
        match self.0 {
            0 => None,
            Self::FERTILE.. => Some(Critter::Fertile),
            _ => Some(Critter::Regular),
        }
    }

    /// The share of the pixel's squares that are occupied.
    pub fn density(self) -> f32 {
        f32::from((self.0 & !Self::FERTILE).min(Self::FULL)) / f32::from(Self::FULL)
    }
}

/// A rectangle of pixels, each `2^scale` squares wide.
#[derive(Clone, Debug)]
pub(crate) struct Raster {
    /// The first pixel's top left square. Pixels line up with the tree's nodes, so this may lie a
    /// little above and left of the region that was asked for.
    pub origin: Place,
    pub scale: u32,
    pub width: usize,
    pub height: usize,
    /// In reading order.
    pub shades: Vec<Shade>,
}

impl Raster {
    /// The position in `shades` of the pixel that covers `place`.
    pub fn index_of(&self, place: Place) -> Option<usize> {
        let pixel = |along: i64, origin: i64, count: usize| {
            usize::try_from(along.checked_sub(origin)? >> self.scale).ok().filter(|&pixel| pixel < count)
        };
        let row = pixel(place.row, self.origin.row, self.height)?;
        Some(row * self.width + pixel(place.column, self.origin.column, self.width)?)
    }
}

impl Tree {
    /// The caller keeps `region` to a number of pixels that fits in memory.
    pub fn raster(&self, region: Region, scale: u32) -> Raster {
        let align = |along: i64, center: i64| (i128::from(along) - i128::from(center)) >> scale;
        let (top, left) = (align(region.top, self.center.row), align(region.left, self.center.column));
        let height = (align(region.bottom, self.center.row) - top + 1) as usize;
        let width = (align(region.right, self.center.column) - left + 1) as usize;
        let square =
            |pixel: i128, center: i64| ((pixel << scale) + i128::from(center)).max(i64::MIN.into()) as i64;
        let origin = Place::new(square(top, self.center.row), square(left, self.center.column));
        let raster = Raster { origin, scale, width, height, shades: vec![Shade::default(); width * height] };

        let tree = self.grown_to(scale + 1);
        let level = tree.level - scale;
        let half = 1 << (level - 1);
        let mut painter = Painter { raster, drawn: FxHashMap::default() };
        painter.paint(&tree.root, Frame { top: -half - top, left: -half - left, level });
        painter.raster
    }
}

/// Here frames count pixels from the raster's top left.
struct Painter {
    raster: Raster,
    /// Where nodes were drawn whole, so that a repetitive pattern is copied rather than walked.
    drawn: FxHashMap<usize, usize>,
}

impl Painter {
    fn paint(&mut self, node: &Node, frame: Frame) {
        let (width, height) = (self.raster.width as i128, self.raster.height as i128);
        let (bottom, right) = (frame.top + frame.side(), frame.left + frame.side());
        if node.is_empty() || bottom <= 0 || right <= 0 || frame.top >= height || frame.left >= width {
            return;
        }
        if frame.top >= 0 && frame.left >= 0 && bottom <= height && right <= width {
            let (start, side) = ((frame.top * width + frame.left) as usize, frame.side() as usize);
            if side == 1 {
                self.raster.shades[start] = Shade::of(node.population(), self.raster.scale);
                return;
            }
            if side >= 4 {
                let first = *self.drawn.entry(node.id()).or_insert(start);
                if first != start {
                    for offset in (0..side).map(|row| row * self.raster.width) {
                        self.raster.shades.copy_within(first + offset..first + offset + side, start + offset);
                    }
                    return;
                }
            }
        }
        match node.as_tile() {
            Some(tile) => self.paint_tile(tile, frame),
            None => (0..4).for_each(|index| self.paint(node.quadrant(index), frame.quadrant(index))),
        }
    }

    fn paint_tile(&mut self, tile: &Tile, frame: Frame) {
        let Raster { scale, width, height, .. } = self.raster;
        let (top, left, side) = (frame.top as isize, frame.left as isize, 1 << (TILE_LEVEL - scale));
        let (first, end) = ((-left).max(0) as usize, side.min(width as isize - left) as usize);
        for row in (-top).max(0)..side.min(height as isize - top) {
            let pixels = match scale {
                0 => fine_row::<0>(tile, row as usize),
                1 => fine_row::<1>(tile, row as usize),
                2 => fine_row::<2>(tile, row as usize),
                3 => fine_row::<3>(tile, row as usize),
                _ => coarse_row(tile, row as usize, scale),
            };
            let start = ((top + row) * width as isize + left + first as isize) as usize;
            self.raster.shades[start..][..end - first].copy_from_slice(&pixels[first..end]);
        }
    }
}

/// Each bit of a byte as a byte of its own.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bit = 0;
    while bit < 8 * 256 {
        table[bit / 8] |= ((bit / 8) as u64 >> (bit % 8) & 1) << (8 * (bit % 8));
        bit += 1;
    }
    table
};

/// One row of a tile's pixels, for pixels up to 8x8. Eight counts at a time share a word, a byte each.
fn fine_row<const SCALE: u32>(tile: &Tile, row: usize) -> [Shade; 64] {
    const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
    const LOW_BITS: u64 = !HIGH_BITS;
    let counts = |plane: &Plane, group: usize| -> u64 {
        let rows = &plane[row << SCALE..][..1 << SCALE];
        rows.iter().map(|word| byte_counts::<SCALE>(word >> (group << (SCALE + 3)))).sum()
    };
    let mut groups = [0u64; 8];
    for (group, shades) in groups.iter_mut().enumerate().take(8 >> SCALE) {
        let total = counts(&tile.occupied, group);
        *shades = total << (6 - 2 * SCALE);
        if let Some(plane) = tile.fertile() {
            let fertile = counts(plane, group);
            let (at_least_half, any) = ((fertile | HIGH_BITS) - (total - fertile), fertile + LOW_BITS);
            *shades |= at_least_half & any & HIGH_BITS;
        }
        *shades = shades.to_le();
    }
    bytemuck::cast(groups)
}

/// The number of ones in each of the lowest eight fields of `2^SCALE` bits, a byte each.
fn byte_counts<const SCALE: u32>(word: u64) -> u64 {
    if SCALE == 0 {
        return SPREAD[usize::from(word as u8)];
    }
    let mut bytes = word;
    if SCALE < 3 {
        let field = 1 << SCALE;
        let low = |bits: u32| (1u64 << bits) - 1;
        bytes &= low(8 * field);
        bytes = (bytes | bytes << (32 - 4 * field)) & (low(4 * field) * 0x1_0000_0001);
        bytes = (bytes | bytes << (16 - 2 * field)) & (low(2 * field) * 0x1_0001_0001_0001);
        bytes = (bytes | bytes << (8 - field)) & (low(field) * 0x0101_0101_0101_0101);
    }
    bytes -= bytes >> 1 & 0x5555_5555_5555_5555;
    if SCALE > 1 {
        bytes = (bytes & 0x3333_3333_3333_3333) + (bytes >> 2 & 0x3333_3333_3333_3333);
    }
    if SCALE > 2 {
        bytes = (bytes + (bytes >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
    }
    bytes
}

/// One row of a tile's pixels, for pixels of 16x16 and 32x32.
fn coarse_row(tile: &Tile, row: usize, scale: u32) -> [Shade; 64] {
    let count = |plane: &Plane, pixel: usize| {
        let columns = ((1u64 << (1 << scale)) - 1) << (pixel << scale);
        u128::from(
            plane[row << scale..][..1 << scale].iter().map(|word| (word & columns).count_ones()).sum::<u32>(),
        )
    };
    let mut shades = [Shade::default(); 64];
    for (pixel, shade) in shades.iter_mut().enumerate().take(64 >> scale) {
        let fertile = tile.fertile().map_or(0, |plane| count(plane, pixel));
        *shade = Shade::of(Population::new(count(&tile.occupied, pixel), fertile), scale);
    }
    shades
}
