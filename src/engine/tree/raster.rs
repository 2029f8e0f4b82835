//! A viewport of a tree as pixels. The cost follows the pixels, not the pattern.

use rustc_hash::FxHashMap;

use super::{Node, NodeArea, Plane, TILE_LEVEL, Tile, Tree, union};
use crate::life::{Place, Region, SquareCounts, State};

/// The density of a full pixel that covers several squares.
const FULL: u8 = 64;
/// The flag of such a pixel if at least half of its critters are in a higher state.
const MOSTLY_HIGHER: u8 = 0x80;

/// What one pixel holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shade {
    /// In a pixel that covers several squares, state 2 stands for all the higher states, and wins a tie.
    pub state: State,
    /// The share of the pixel's squares that are occupied.
    pub density: f32,
}

/// A pixel of `2^scale` squares a side. The density rounds up, so a lone critter never vanishes.
fn pixel_of(counts: SquareCounts, scale: u32) -> u8 {
    if counts.occupied == 0 {
        return 0;
    }
    let density = ((counts.occupied - 1) >> (2 * scale - 6)) as u8 + 1;
    density | if counts.higher >= counts.in_state_one() { MOSTLY_HIGHER } else { 0 }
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
    /// In reading order. At scale 0 each is its square's state; [`shades`](Self::shades) explains any scale.
    pub pixels: Vec<u8>,
}

impl Raster {
    /// What each value of a pixel stands for, from which to make a table of colors.
    pub fn shades(&self) -> [Shade; 256] {
        std::array::from_fn(|pixel| match pixel as u8 {
            0 => Shade { state: State::EMPTY, density: 0.0 },
            state if self.scale == 0 => Shade { state: State(state), density: 1.0 },
            pixel => Shade {
                state: if pixel >= MOSTLY_HIGHER { State::TWO } else { State::ONE },
                density: f32::from((pixel & !MOSTLY_HIGHER).min(FULL)) / f32::from(FULL),
            },
        })
    }

    /// The position in `pixels` of the pixel that covers `place`.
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
        let raster = Raster { origin, scale, width, height, pixels: vec![0; width * height] };

        let tree = self.grown_to(scale + 1);
        let level = tree.level - scale;
        let half = 1 << (level - 1);
        let mut rasterizer = Rasterizer { raster, drawn: FxHashMap::default() };
        rasterizer.paint(&tree.root, NodeArea { top: -half - top, left: -half - left, level });
        rasterizer.raster
    }
}

/// Here areas count pixels from the raster's top left.
struct Rasterizer {
    raster: Raster,
    /// Where nodes were drawn whole, so that a repetitive pattern is copied rather than walked.
    drawn: FxHashMap<usize, usize>,
}

impl Rasterizer {
    fn paint(&mut self, node: &Node, area: NodeArea) {
        let (width, height) = (self.raster.width as i128, self.raster.height as i128);
        let (bottom, right) = (area.top + area.side(), area.left + area.side());
        if node.is_empty() || bottom <= 0 || right <= 0 || area.top >= height || area.left >= width {
            return;
        }
        if area.top >= 0 && area.left >= 0 && bottom <= height && right <= width {
            let (start, side) = ((area.top * width + area.left) as usize, area.side() as usize);
            if side == 1 {
                self.raster.pixels[start] = pixel_of(node.counts(), self.raster.scale);
                return;
            }
            if side >= 4 {
                let first = *self.drawn.entry(node.id()).or_insert(start);
                if first != start {
                    for offset in (0..side).map(|row| row * self.raster.width) {
                        self.raster.pixels.copy_within(first + offset..first + offset + side, start + offset);
                    }
                    return;
                }
            }
        }
        match node.as_tile() {
            Some(tile) => self.paint_tile(tile, area),
            None => (0..4).for_each(|index| self.paint(node.quadrant(index), area.quadrant(index))),
        }
    }

    fn paint_tile(&mut self, tile: &Tile, area: NodeArea) {
        let Raster { scale, width, height, .. } = self.raster;
        let (top, left, side) = (area.top as isize, area.left as isize, 1 << (TILE_LEVEL - scale));
        let (first, end) = ((-left).max(0) as usize, side.min(width as isize - left) as usize);
        let higher = (scale > 0 && !tile.upper().is_empty()).then(|| union(tile.upper()));
        let (occupied, higher) = (&tile.occupied, higher.as_ref());
        for row in (-top).max(0)..side.min(height as isize - top) {
            let pixels = match scale {
                0 => tile.state_row(row as usize),
                1 => fine_row::<1>(occupied, higher, row as usize),
                2 => fine_row::<2>(occupied, higher, row as usize),
                3 => fine_row::<3>(occupied, higher, row as usize),
                _ => coarse_row(occupied, higher, row as usize, scale),
            };
            let start = ((top + row) * width as isize + left + first as isize) as usize;
            self.raster.pixels[start..][..end - first].copy_from_slice(&pixels[first..end]);
        }
    }
}

/// Each bit of a byte as a byte of its own.
pub(in crate::engine) const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bit = 0;
    while bit < 8 * 256 {
        table[bit / 8] |= ((bit / 8) as u64 >> (bit % 8) & 1) << (8 * (bit % 8));
        bit += 1;
    }
    table
};

impl Tile {
    /// One row of a tile's states. Eight at a time share a word, a byte each.
    pub fn state_row(&self, row: usize) -> [u8; 64] {
        let spread = |plane: &Plane, group: usize| SPREAD[usize::from((plane[row] >> (8 * group)) as u8)];
        let mut groups: [u64; 8] = std::array::from_fn(|group| spread(&self.occupied, group));
        for (bit, plane) in self.upper().iter().enumerate() {
            groups.iter_mut().enumerate().for_each(|(group, states)| *states += spread(plane, group) << bit);
        }
        bytemuck::cast(groups.map(u64::to_le))
    }
}

/// One row of a tile's pixels, for pixels from 2x2 to 8x8. Eight counts at a time share a word, a byte each.
fn fine_row<const SCALE: u32>(occupied: &Plane, higher: Option<&Plane>, row: usize) -> [u8; 64] {
    const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
    const LOW_BITS: u64 = !HIGH_BITS;
    let counts = |plane: &Plane, group: usize| -> u64 {
        let rows = &plane[row << SCALE..][..1 << SCALE];
        rows.iter().map(|word| byte_counts::<SCALE>(word >> (group << (SCALE + 3)))).sum()
    };
    let mut groups = [0u64; 8];
    for (group, pixels) in groups.iter_mut().enumerate().take(8 >> SCALE) {
        let total = counts(occupied, group);
        *pixels = total << (6 - 2 * SCALE);
        if let Some(plane) = higher {
            let higher = counts(plane, group);
            let (at_least_half, any) = ((higher | HIGH_BITS) - (total - higher), higher + LOW_BITS);
            *pixels |= at_least_half & any & HIGH_BITS;
        }
        *pixels = pixels.to_le();
    }
    bytemuck::cast(groups)
}

/// The number of ones in each of the lowest eight fields of `2^SCALE` bits, a byte each.
fn byte_counts<const SCALE: u32>(word: u64) -> u64 {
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
fn coarse_row(occupied: &Plane, higher: Option<&Plane>, row: usize, scale: u32) -> [u8; 64] {
    let count = |plane: &Plane, pixel: usize| {
        let columns = ((1u64 << (1 << scale)) - 1) << (pixel << scale);
        u128::from(
            plane[row << scale..][..1 << scale].iter().map(|word| (word & columns).count_ones()).sum::<u32>(),
        )
    };
    let mut pixels = [0; 64];
    for (index, pixel) in pixels.iter_mut().enumerate().take(64 >> scale) {
        let higher = higher.map_or(0, |plane| count(plane, index));
        *pixel = pixel_of(SquareCounts { occupied: count(occupied, index), higher, even: 0 }, scale);
    }
    pixels
}
