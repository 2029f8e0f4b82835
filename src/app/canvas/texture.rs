//! Small squares, drawn as one texture with a texel for each.

use egui::{Color32, ColorImage, Mesh, Rect, TextureHandle, TextureOptions, pos2};

use super::ages::{AgeChoice, AgeColors};
use super::{Scene, hexagons};
use crate::app::theme::Palette;
use crate::engine::{Biosphere, Raster};
use crate::life::{Forecast, Place, Region, Rule, StateColor};

/// Squares that are narrower than this many points are drawn at full contrast.
const TINY_SQUARE: f64 = 3.0;
/// How far the color of a count that changes nothing goes toward the board's.
const RECEDING: f32 = 0.6;

const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(super) enum Coloring<'a> {
    States,
    Counts(&'a Biosphere),
    Ages(&'a AgeColors<'a>),
    /// One color for every critter.
    Flat(Color32),
}

impl<'a> Coloring<'a> {
    pub fn new(counts: Option<&'a Biosphere>, age_colors: Option<&'a AgeColors<'a>>) -> Self {
        counts.map(Self::Counts).or(age_colors.map(Self::Ages)).unwrap_or(Self::States)
    }
}

/// Everything that a texture depends on, apart from the biosphere.
#[derive(PartialEq)]
struct TextureKey {
    region: Region,
    scale: u32,
    palette: &'static Palette,
    counts: bool,
    age_colors: Option<AgeChoice>,
    flat: Option<Color32>,
    /// Whether the squares are so small that they need full contrast.
    is_tiny: bool,
    has_hexagons: bool,
}

/// A texture that is made again only when what it shows has changed.
#[derive(Default)]
pub(super) struct BoardTexture {
    texture: Option<TextureHandle>,
    shown: Option<(Biosphere, TextureKey, Region)>,
    /// The picture itself, if its pixels are drawn as hexagons.
    hexagons: Option<ColorImage>,
}

impl BoardTexture {
    pub fn paint(&mut self, scene: &Scene<'_>, biosphere: &Biosphere, coloring: Coloring<'_>) {
        let Scene { painter, projection, palette } = *scene;
        let Some(region) = projection.visible().intersection(biosphere.world().region()) else { return };
        let longest = painter.ctx().input(|input| input.max_texture_side) as u64 - 2;
        let scale = projection.scale.max(scale_to_fit(region, longest));
        let flat = if let Coloring::Flat(color) = coloring { Some(color) } else { None };
        let coloring = if scale == 0 { coloring } else { Coloring::States };
        let (biosphere, age_colors) = match &coloring {
            Coloring::Counts(counted) => (*counted, None),
            Coloring::Ages(age_colors) => (biosphere, Some(age_colors.choice)),
            Coloring::States | Coloring::Flat(_) => (biosphere, None),
        };
        let key = TextureKey {
            region,
            scale,
            palette,
            counts: matches!(coloring, Coloring::Counts(_)),
            age_colors,
            flat,
            is_tiny: projection.square < TINY_SQUARE,
            has_hexagons: projection.has_hexagons() && projection.square >= hexagons::SMALLEST,
        };
        if !self
            .shown
            .as_ref()
            .is_some_and(|(shown, made_by, _)| shown.is_clone_of(biosphere) && *made_by == key)
        {
            let (image, covered) = render(biosphere, &key, &coloring);
            self.hexagons = key.has_hexagons.then(|| image.clone());
            match &mut self.texture {
                Some(texture) => texture.set(image, TextureOptions::NEAREST),
                None => {
                    self.texture = Some(painter.ctx().load_texture("board", image, TextureOptions::NEAREST))
                }
            }
            self.shown = Some((biosphere.clone(), key, covered));
        }
        let (Some(texture), Some((.., covered))) = (&self.texture, &self.shown) else { return };
        if let Some(image) = &self.hexagons {
            hexagons::paint_image(scene, image, *covered);
        } else if projection.has_hexagons() {
            let mut mesh = Mesh::with_texture(texture.id());
            mesh.add_rect_with_uv(Rect::ZERO, WHOLE_TEXTURE, Color32::WHITE);
            let [top_left, top_right, bottom_right, bottom_left] = projection.corners_of(*covered);
            mesh.vertices
                .iter_mut()
                .zip([top_left, top_right, bottom_left, bottom_right])
                .for_each(|(vertex, corner)| vertex.pos = corner);
            painter.add(mesh);
        } else {
            // The corners are on whole pixels, so that every texel is drawn at the same size.
            let rect = egui::emath::GuiRounding::round_to_pixels(
                projection.rect_of(*covered),
                projection.pixels_per_point,
            );
            painter.image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
        }
    }
}

/// The picture, and the squares that it covers.
fn render(
    biosphere: &Biosphere,
    &TextureKey { region, scale, palette, is_tiny, flat, .. }: &TextureKey,
    coloring: &Coloring<'_>,
) -> (ColorImage, Region) {
    let size = [region.columns() as usize, region.rows() as usize];
    match coloring {
        Coloring::Counts(_) => {
            let colors = biosphere
                .patch(region)
                .map_forecasts(|forecast| forecast_color(&forecast, biosphere.rule(), palette));
            (ColorImage::new(size, colors), region)
        }
        Coloring::Ages(age_colors) => (ColorImage::new(size, age_colors.colors()), region),
        Coloring::States | Coloring::Flat(_) => {
            let raster = biosphere.raster(region, scale);
            let last = |first: i64, pixels: usize| {
                (i128::from(first) + ((pixels as i128) << scale) - 1).min(i64::MAX.into()) as i64
            };
            let corner =
                Place::new(last(raster.origin.row, raster.height), last(raster.origin.column, raster.width));
            let image = image_of(&raster, biosphere.rule(), |color, density| match is_tiny {
                _ if let Some(flat) = flat => flat,
                // In a dot of a few squares, one critter is a large share already.
                true => palette.dot(color, if scale < 3 { 0.0 } else { (6.0 * density).min(1.0) }),
                false => palette.fill(color),
            });
            (image, Region::between(raster.origin, corner))
        }
    }
}

/// Whether the rule's counts are few enough for each to have a color. If not, small squares show only their fates.
pub(super) fn has_count_colors(rule: Rule) -> bool {
    rule.as_ranged().is_none() && rule.as_file().is_none()
}

fn forecast_color(forecast: &Forecast, rule: Rule, palette: &Palette) -> Color32 {
    let color = match forecast.fate {
        _ if has_count_colors(rule) => palette.count(forecast.deciding_count()),
        fate if fate.is_change() => palette.change(fate),
        _ if forecast.state.is_empty() => palette.board,
        _ => palette.look(rule, forecast.state).fill,
    };
    color.lerp_to_gamma(palette.board, if forecast.fate.is_change() { 0.0 } else { RECEDING })
}

/// `color_of` gets the color of a pixel's state, and the share of its squares that are occupied.
pub(super) fn image_of(
    raster: &Raster,
    rule: Rule,
    color_of: impl Fn(StateColor, f32) -> Color32,
) -> ColorImage {
    let colors: Vec<_> = match raster.scale {
        0 => rule.states().map(|state| rule.style(state).color).collect(),
        _ => rule.zoomed_out_colors().into(),
    };
    let colors = raster.shades().map(|shade| {
        let color = shade.state.index().checked_sub(1).and_then(|index| colors.get(index));
        color.map_or(Color32::TRANSPARENT, |&color| color_of(color, shade.density))
    });
    let pixels = raster.pixels.iter().map(|&pixel| colors[usize::from(pixel)]).collect();
    ColorImage::new([raster.width, raster.height], pixels)
}

/// The least scale at which `region` is at most about `pixels` wide and high.
pub(super) fn scale_to_fit(region: Region, pixels: u64) -> u32 {
    region.columns().max(region.rows()).div_ceil(pixels).next_power_of_two().ilog2()
}
