//! A picture of an oscillator in which each square has the color of its own period.

use std::collections::BTreeMap;

use egui::{Color32, ColorImage, Image, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use crate::app::theme::Palette;
use crate::life::{Place, Region, counted, grouped};

/// The most pixels across. In a larger pattern a pixel shows the longest period among its squares.
const MAX_PIXELS: u64 = 224;
const LARGEST_ZOOM: f32 = 16.0;

pub(super) struct PeriodMap {
    size: [usize; 2],
    /// A period for each pixel, or 0 where no critter ever lives.
    pixels: Vec<u64>,
    /// How many squares have each period.
    squares: BTreeMap<u64, u64>,
    /// The texture, and whether it is for the dark theme.
    texture: Option<(TextureHandle, bool)>,
}

impl PeriodMap {
    pub fn new(periods: &[(Place, u64)]) -> Option<Self> {
        let region = Region::around(periods.iter().map(|&(place, _)| place))?.grown(1);
        let side = region.rows().max(region.columns()).div_ceil(MAX_PIXELS);
        let size = [region.columns(), region.rows()].map(|squares| squares.div_ceil(side) as usize);
        let (mut pixels, mut squares) = (vec![0; size[0] * size[1]], BTreeMap::new());
        for &(place, period) in periods {
            let [column, row] = [place.column.abs_diff(region.left), place.row.abs_diff(region.top)]
                .map(|along| (along / side) as usize);
            pixels[row * size[0] + column] = period.max(pixels[row * size[0] + column]);
            *squares.entry(period).or_default() += 1;
        }
        Some(Self { size, pixels, squares, texture: None })
    }

    /// What never changes is gray, and the longest period is the critters' own blue.
    fn color(&self, period: u64, palette: &Palette) -> Color32 {
        let colors = [
            palette.blue,
            palette.counts[5],
            palette.counts[3],
            palette.counts[7],
            palette.counts[4],
            palette.counts[6],
        ];
        let longer = self.squares.range(period + 1..).count();
        match period {
            0 => palette.board,
            1 => palette.major_grid,
            _ => colors[longer % colors.len()]
                .lerp_to_gamma(palette.board, 1.0 - 0.55f32.powi((longer / colors.len()) as i32)),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let known = self
            .texture
            .take()
            .filter(|(_, is_dark)| *is_dark == palette.is_dark)
            .map(|(texture, _)| texture);
        let texture = known.unwrap_or_else(|| {
            let image = ColorImage::new(
                self.size,
                self.pixels.iter().map(|&period| self.color(period, palette)).collect(),
            );
            ui.ctx().load_texture("periods", image, TextureOptions::NEAREST)
        });
        let pixels = vec2(self.size[0] as f32, self.size[1] as f32);
        let zoom = (MAX_PIXELS as f32 / pixels.max_elem()).floor().min(LARGEST_ZOOM);
        let frame: Rect = ui.allocate_exact_size(pixels * zoom, Sense::hover()).0;
        Image::new(&texture).paint_at(ui, frame);
        self.texture = Some((texture, palette.is_dark));
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        for (&period, &squares) in self.squares.iter().rev() {
            ui.horizontal(|ui| {
                let swatch = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover()).0;
                ui.painter().rect_filled(swatch, 2.0, self.color(period, palette));
                ui.label(if period == 1 {
                    "Still".to_owned()
                } else {
                    format!("Period {}", grouped(period))
                });
                ui.weak(counted(squares, "square"));
            });
        }
    }
}
