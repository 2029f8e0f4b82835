use egui::{Image, Rect, TextureFilter, TextureHandle, TextureOptions, Ui};

use super::texture::{image_of, scale_to_fit};
use crate::app::theme::Palette;
use crate::engine::{Biosphere, Raster};
use crate::life::{Place, Region, Rule};

/// How strongly a pixel with a lone critter is colored.
const FAINTEST: f32 = 0.58;
/// The most points across one pixel of the picture.
const LARGEST_ZOOM: f32 = 6.0;

/// A small picture of a small board, or else of the pattern. It can be made on any thread.
pub(crate) struct Thumbnail {
    raster: Raster,
    rule: Rule,
    /// The texture, and whether it is for the dark theme.
    texture: Option<(TextureHandle, bool)>,
}

impl Thumbnail {
    /// It is at most about `pixels` wide and high.
    pub fn new(biosphere: &Biosphere, pixels: u64) -> Self {
        let small_board =
            biosphere.world().size().map(|size| size.region()).filter(|board| board.area() <= 40 * 40);
        let region = small_board
            .or(biosphere.bounds().map(|bounds| bounds.grown(1)))
            .unwrap_or(Region::of(Place::default()));
        Self {
            raster: biosphere.raster(region, scale_to_fit(region, pixels)),
            rule: biosphere.rule(),
            texture: None,
        }
    }

    pub fn texture(&mut self, ui: &Ui) -> &TextureHandle {
        let palette = Palette::of(ui);
        self.texture.take_if(|(_, is_dark)| *is_dark != palette.is_dark);
        let (texture, _) = self.texture.get_or_insert_with(|| {
            let image = image_of(&self.raster, self.rule, |color, density| {
                palette.fill(color).gamma_multiply((FAINTEST + density.sqrt() * 0.55).min(1.0))
            });
            let options = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
            (ui.ctx().load_texture("thumbnail", image, options), palette.is_dark)
        });
        texture
    }

    /// Draws it in the middle of `frame`.
    pub fn paint(&mut self, ui: &Ui, frame: Rect) {
        let texture = self.texture(ui);
        let zoom = (frame.size() / texture.resolution_vec2()).min_elem().min(LARGEST_ZOOM);
        let size = texture.resolution_vec2() * if zoom > 1.0 { zoom.floor() } else { zoom };
        Image::new(texture).paint_at(ui, Rect::from_center_size(frame.center(), size));
    }
}
