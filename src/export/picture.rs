//! How large a picture is, and its rows of pixels.

use std::fmt;

use rustc_hash::FxHashMap;

use super::palette::{GRID, PicturePalette, PictureTheme, shaded};
use super::sprite::SquareContent;
use crate::engine::Biosphere;
use crate::files::WriteError;
use crate::life::{Fate, Place, Progress, Region, Rule, Size, State, grouped};

/// Unless the user sets a size, squares are this many pixels wide, or fewer to keep the picture within
/// `USUAL_SIDE`.
const LARGEST_AUTOMATIC: u64 = 48;
const USUAL_SIDE: u64 = 960;
const SMALLEST_WITH_GRID: u64 = 4;
const SMALLEST_WITH_COUNTS: u64 = 16;
const LARGEST_CELL: u64 = 256;
/// Rows of squares that are read from the biosphere at once.
const BAND_ROWS: i64 = 64;

/// How squares are drawn. The default has a grid, no counts, and a cell size to suit the region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PictureStyle {
    /// A square's side in pixels, from 1 to 256. Without it, a region too large for a pixel a square is scaled down.
    pub cell_size: Option<u32>,
    /// Left out below 4 pixels a square.
    pub grid: bool,
    /// The number that decides each square's fate, with births tinted. Needs 16 pixels a square.
    pub counts: bool,
    pub theme: PictureTheme,
}

impl Default for PictureStyle {
    fn default() -> Self {
        Self { cell_size: None, grid: true, counts: false, theme: PictureTheme::default() }
    }
}

/// The most pixels that a picture may have along a side, and in all its frames together.
#[derive(Clone, Copy)]
pub(super) struct SizeLimits {
    pub side: u64,
    pub area: u64,
    pub frames: u64,
    /// The longest side of a picture that has to be scaled down.
    pub scaled_side: u64,
}

/// The size of a picture that can be made. It displays as `481x481 pixels`, and says so if it is scaled down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PictureLayout {
    pub width: u32,
    pub height: u32,
    pub cell_size: u32,
    pub region: Region,
    /// A pixel covers `2^scale` squares a side.
    scale: u32,
    grid: bool,
    counts: bool,
}

impl PictureLayout {
    pub(super) fn new(region: Region, style: PictureStyle, limits: SizeLimits) -> Result<Self, WriteError> {
        let has_grid = |cell| style.grid && cell >= SMALLEST_WITH_GRID;
        let pixels = |cell: u64| {
            [region.columns(), region.rows()]
                .map(|squares| u128::from(squares) * u128::from(cell) + u128::from(has_grid(cell)))
        };
        let fits = |&cell: &u64| {
            let [width, height] = pixels(cell);
            width.max(height) <= limits.side.into() && width * height <= (limits.area / limits.frames).into()
        };
        let smallest = if style.counts { SMALLEST_WITH_COUNTS } else { 1 };
        let cell = style.cell_size.map(u64::from).unwrap_or_else(|| {
            let longest = region.columns().max(region.rows());
            // Squares stay large enough to tell apart for as long as the picture is of a modest size.
            let readable = (4 * USUAL_SIDE / longest).min(SMALLEST_WITH_GRID);
            let wanted = (USUAL_SIDE / longest).max(readable).clamp(smallest, LARGEST_AUTOMATIC);
            (smallest..=wanted).rfind(fits).unwrap_or(smallest)
        });
        if !(smallest..=LARGEST_CELL).contains(&cell) {
            let what = if style.counts { "a square with a count" } else { "a square" };
            return Err(WriteError::refused(format!(
                "{what} takes {smallest} to {LARGEST_CELL} pixels, not {cell}"
            )));
        }
        if !fits(&cell) && style.cell_size.is_none() && !style.counts {
            return Ok(Self::scaled_down(region, limits));
        }
        let [width, height] = pixels(cell);
        if !fits(&cell) {
            let (width, height, side, area) =
                (grouped(width), grouped(height), grouped(limits.side), grouped(limits.area));
            let what = match limits.frames {
                1 => "the picture".to_owned(),
                frames => format!("{} frames", grouped(frames)),
            };
            let choice = if style.counts { "counts" } else { "a cell size" };
            return Err(WriteError::refused(format!(
                "{what} would be too large, at {width} by {height} pixels or more; the limit is {side} pixels a side and {area} in all. Without {choice}, the size is chosen to fit"
            )));
        }
        let (width, height, cell_size) = (width as u32, height as u32, cell as u32);
        Ok(Self { width, height, cell_size, region, scale: 0, grid: has_grid(cell), counts: style.counts })
    }

    fn scaled_down(region: Region, limits: SizeLimits) -> Self {
        let mut scale = 1;
        loop {
            // Pixels line up with the biosphere's storage, not the region, which can take one more of them.
            let [width, height] =
                [region.columns(), region.rows()].map(|squares| (squares - 1).div_ceil(1 << scale) + 1);
            if width.max(height) <= limits.scaled_side && width * height <= limits.area / limits.frames {
                let (width, height) = (width as u32, height as u32);
                return Self { width, height, cell_size: 1, region, scale, grid: false, counts: false };
            }
            scale += 1;
        }
    }
}

impl fmt::Display for PictureLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} pixels", self.width, self.height)?;
        if self.scale > 0 {
            let side = grouped(1u64 << self.scale);
            write!(f, ", each covering {side} by {side} squares")?;
        }
        Ok(())
    }
}

/// What a picture shows when no region is chosen: the board, or the critters with a margin.
pub(super) fn default_region(biosphere: &Biosphere) -> Region {
    let margin = i64::from(biosphere.world().size().is_none());
    biosphere.extent().map_or(Size::DEFAULT.region(), |extent| extent.grown(margin))
}

/// Draws biospheres in one layout. Each distinct square is drawn once, as a sprite, and then copied.
pub(super) struct PicturePainter {
    layout: PictureLayout,
    rule: Rule,
    pub palette: PicturePalette,
    sprites: Vec<Vec<u8>>,
    sprite_of: FxHashMap<SquareContent, usize>,
}

impl PicturePainter {
    pub fn new(layout: PictureLayout, rule: Rule, theme: PictureTheme) -> Self {
        Self {
            layout,
            rule,
            palette: PicturePalette::new(rule, theme),
            sprites: Vec::new(),
            sprite_of: FxHashMap::default(),
        }
    }

    /// Gives `take` each row of palette indexes, from the top.
    pub fn paint(
        &mut self,
        biosphere: &Biosphere,
        progress: &Progress,
        mut take: impl FnMut(&[u8]) -> Result<(), WriteError>,
    ) -> Result<(), WriteError> {
        if self.layout.scale > 0 {
            return self.paint_scaled(biosphere, progress, take);
        }
        let PictureLayout { region, cell_size, width, grid, .. } = self.layout;
        let side = cell_size as usize;
        // Most squares are blank, so each line of pixels starts as a copy of a blank one.
        let blank = SquareContent::default().sprite(self.rule, &self.palette, cell_size, grid);
        let blank_line = |pixels: &[u8]| {
            let mut line = pixels.repeat(region.columns() as usize);
            // With a grid, one more pixel closes it.
            line.resize(width as usize, GRID);
            line
        };
        let (blank_lines, mut line): (Vec<_>, _) = (blank.chunks(side).map(blank_line).collect(), Vec::new());
        for top in (region.top..=region.bottom).step_by(BAND_ROWS as usize) {
            let band = Region { top, bottom: region.bottom.min(top + BAND_ROWS - 1), ..region };
            for contents in self.contents_by_row(biosphere, band) {
                progress.check()?;
                let sprites: Vec<_> =
                    contents.into_iter().map(|(column, content)| (column, self.sprite(content))).collect();
                for (index, blank_line) in blank_lines.iter().enumerate() {
                    line.clone_from(blank_line);
                    for &(column, sprite) in &sprites {
                        line[column * side..][..side]
                            .copy_from_slice(&self.sprites[sprite][index * side..][..side]);
                    }
                    take(&line)?;
                }
            }
        }
        if grid { take(&vec![GRID; width as usize]) } else { Ok(()) }
    }

    /// The squares of each row of `band` that are not blank, with their columns from its left.
    fn contents_by_row(&self, biosphere: &Biosphere, band: Region) -> Vec<Vec<(usize, SquareContent)>> {
        let mut rows = vec![Vec::new(); band.rows() as usize];
        let mut add = |Place { row, column }, content| {
            rows[(row - band.top) as usize].push(((column - band.left) as usize, content))
        };
        if self.layout.counts {
            for forecast in biosphere.patch(band).forecasts().filter(|forecast| !forecast.is_blank()) {
                add(
                    forecast.place,
                    SquareContent {
                        state: forecast.state,
                        count: forecast.label(),
                        is_birth: forecast.fate == Fate::Born,
                    },
                );
            }
        } else {
            biosphere.cropped(band).for_each_occupied_cell(|cell| {
                add(cell.place(), SquareContent { state: State(cell.state()), ..SquareContent::default() })
            });
        }
        rows
    }

    fn paint_scaled(
        &self,
        biosphere: &Biosphere,
        progress: &Progress,
        mut take: impl FnMut(&[u8]) -> Result<(), WriteError>,
    ) -> Result<(), WriteError> {
        let PictureLayout { region, scale, width, height, .. } = self.layout;
        // The outer pixels reach past the region, where there may be critters that were not chosen.
        let is_whole = biosphere.bounds().is_none_or(|bounds| region.encloses(bounds));
        let shown = if is_whole { biosphere.clone() } else { biosphere.cropped(region) };
        let raster = shown.raster(region, scale);
        let colors = raster.shades().map(shaded);
        let (mut rows, mut line) = (raster.pixels.chunks(raster.width), Vec::new());
        (0..height).try_for_each(|_| {
            progress.check()?;
            line.clear();
            line.extend(rows.next().unwrap_or_default().iter().map(|&pixel| colors[usize::from(pixel)]));
            line.resize(width as usize, colors[0]);
            take(&line)
        })
    }

    fn sprite(&mut self, content: SquareContent) -> usize {
        *self.sprite_of.entry(content).or_insert_with(|| {
            self.sprites.push(content.sprite(
                self.rule,
                &self.palette,
                self.layout.cell_size,
                self.layout.grid,
            ));
            self.sprites.len() - 1
        })
    }
}
