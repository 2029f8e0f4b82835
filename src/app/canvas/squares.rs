//! Large squares, drawn as shapes with their symbols, counts and coming changes.

use std::collections::HashMap;

use egui::{Color32, FontId, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::Scene;
use super::ages::AgeColors;
use super::views::CountOverlay;
use crate::app::theme::{Palette, StateLook};
use crate::engine::Biosphere;
use crate::life::{Fate, Forecast, Place, StateColor, World};

/// From this width in points, a square has room for small signs around its digit.
const ROOMY_SQUARE: f32 = 34.0;
const SMALLEST_GRID: f64 = 6.0;

pub(super) fn grid(&Scene { painter, projection, palette }: &Scene<'_>, world: World) {
    let visible = projection.visible().intersection(world.region());
    let Some(region) = visible.filter(|_| projection.square >= SMALLEST_GRID) else { return };
    let (rect, pixel) = (projection.rect_of(region), 1.0 / projection.pixels_per_point);
    for column in region.left..=region.right {
        let x = projection.screen_from_world(Place::new(region.top, column)).x;
        painter.vline(x + pixel / 2.0, rect.y_range(), (pixel, palette.grid));
    }
    for row in region.top..=region.bottom {
        let y = projection.screen_from_world(Place::new(row, region.left)).y;
        painter.hline(rect.x_range(), y + pixel / 2.0, (pixel, palette.grid));
    }
}

pub(super) fn paint(
    scene: &Scene<'_>,
    biosphere: &Biosphere,
    counts: Option<CountOverlay<'_>>,
    age_colors: Option<&AgeColors<'_>>,
) {
    let Scene { painter, projection, palette } = *scene;
    let Some(region) = projection.visible().intersection(biosphere.world().region()) else { return };
    let patch = biosphere.patch(region);
    let forecasts = counts.map(|counts| counts.of.patch(region).map_forecasts(|forecast| forecast));
    let shows_fates = counts.is_some_and(|counts| counts.with_fates);
    let (mut squares, looks) = (SquarePainter::new(painter, palette), palette.looks(biosphere.rule()));
    for (index, place) in region.places().enumerate() {
        // The grid takes a square's top and left pixel.
        let mut rect = projection.rect_of_square(place);
        rect.min += Vec2::splat(1.0 / projection.pixels_per_point);
        let look = looks[patch.state_at(place).index()];
        let fill = age_colors.map(|age_colors| age_colors.color_at(place)).or(look.map(|look| look.fill));
        if let Some(fill) = fill.filter(|fill| fill.a() > 0) {
            squares.body(rect, fill);
        }
        match (&forecasts, look) {
            (Some(forecasts), _) => squares.forecast(rect, look, &forecasts[index], shows_fates),
            (None, Some(look)) => {
                // A young critter is too light for a white symbol, so it gets the dark ink that orange has.
                let is_light = fill.is_some_and(|fill| egui::Rgba::from(fill).intensity() > 0.25);
                let ink = if is_light { palette.ink(StateColor::Orange) } else { look.ink };
                squares.symbol(rect, look.symbol, ink);
            }
            (None, None) => {}
        }
    }
}

/// Draws the parts of a square, for the board and for its legend.
pub(super) struct SquarePainter<'a> {
    painter: &'a Painter,
    palette: &'static Palette,
    /// Each digit is laid out once, since a screen may show it thousands of times.
    digits: HashMap<u8, std::sync::Arc<egui::Galley>>,
}

impl<'a> SquarePainter<'a> {
    pub fn new(painter: &'a Painter, palette: &'static Palette) -> Self {
        Self { painter, palette, digits: HashMap::new() }
    }

    pub fn body(&self, square: Rect, fill: Color32) {
        let (rect, radius) = body_of(square);
        self.painter.rect_filled(rect, radius, fill);
    }

    /// A ring in the color of a birth or a death, with a plus or a minus where there is room.
    pub fn fate(&self, square: Rect, fate: Fate) {
        let ((body, radius), side) = (body_of(square), square.width());
        let color = if fate == Fate::Born { self.palette.born } else { self.palette.dies };
        let width = (side * 0.06).clamp(1.5, 3.5);
        if fate.is_death() {
            self.painter.rect_stroke(body, radius, (width * 1.5, self.palette.board), StrokeKind::Inside);
        }
        self.painter.rect_stroke(body, radius, (width, color), StrokeKind::Inside);
        if side >= ROOMY_SQUARE {
            let (center, arm) = (body.right_top() + vec2(-0.11, 0.11) * side, 0.075 * side);
            let stroke = Stroke::new(width * 0.8, self.palette.board);
            self.painter.circle_filled(center, 0.14 * side, color);
            self.painter.line_segment([center - vec2(arm, 0.0), center + vec2(arm, 0.0)], stroke);
            if fate == Fate::Born {
                self.painter.line_segment([center - vec2(0.0, arm), center + vec2(0.0, arm)], stroke);
            }
        }
    }

    /// A square frame, unlike the rounded ring of a death.
    pub fn wrong(&self, square: Rect) {
        let width = (square.width() * 0.07).clamp(1.0, 4.0);
        self.painter.rect_stroke(square, 0.0, (width * 1.5, self.palette.board), StrokeKind::Inside);
        self.painter.rect_stroke(
            square.expand(1.0),
            0.0,
            (width + 1.0, self.palette.dies),
            StrokeKind::Inside,
        );
    }

    /// A weighted count is underlined, and orange where that can be read.
    pub fn digit(&mut self, square: Rect, count: u8, is_weighted: bool, color: Color32) {
        let side = square.width();
        let font = font_of_size(side * 0.42);
        let galley = self
            .digits
            .entry(count)
            .or_insert_with(|| self.painter.layout_no_wrap(count.to_string(), font, Color32::PLACEHOLDER));
        let ink = galley.mesh_bounds;
        let corner = square.center() - ink.center().to_vec2();
        self.painter.galley(corner, galley.clone(), color);
        if side >= ROOMY_SQUARE && count > 0 {
            // The font has no bold, and its large digits are too thin on a colored square.
            self.painter.galley(
                corner + vec2(1.0 / self.painter.pixels_per_point(), 0.0),
                galley.clone(),
                color,
            );
        }
        if is_weighted {
            let ink = ink.translate(corner.to_vec2());
            self.painter.hline(
                ink.x_range().expand(1.0),
                ink.bottom() + (side * 0.06).max(1.5),
                ((side * 0.035).max(1.5), color),
            );
        }
    }

    /// `*` and `!` are lines, which stay sharp and in the middle at any size. Other symbols come from the font.
    pub fn symbol(&self, square: Rect, symbol: char, color: Color32) {
        let (painter, center, side) = (self.painter, square.center(), square.width());
        match symbol {
            '*' => {
                for arm in [vec2(0.0, 1.0), vec2(0.866, 0.5), vec2(0.866, -0.5)].map(|arm| arm * 0.22 * side)
                {
                    painter.line_segment([center - arm, center + arm], ((side * 0.06).max(1.3), color));
                }
            }
            '!' => {
                let width = (side * 0.09).max(2.0);
                let stem = [center - vec2(0.0, 0.25 * side), center + vec2(0.0, 0.08 * side)];
                painter.line_segment(stem, (width, color));
                painter.circle_filled(center + vec2(0.0, 0.22 * side), 0.62 * width, color);
            }
            _ => {
                let galley = painter.layout_no_wrap(symbol.into(), font_of_size(side * 0.9), color);
                painter.galley(center - galley.mesh_bounds.center().to_vec2(), galley, color);
            }
        }
    }

    /// The count that decides a square, or only its symbol if its neighbors have no say.
    fn forecast(&mut self, square: Rect, look: Option<StateLook>, forecast: &Forecast, shows_fate: bool) {
        let (palette, count) = (self.palette, forecast.deciding_count());
        if shows_fate && forecast.fate.is_change() {
            self.fate(square, forecast.fate);
        }
        let color = match look {
            Some(look) => look.ink,
            None if forecast.is_weighted() => palette.orange_text,
            None if count == Some(0) => palette.faint_text,
            None => palette.text,
        };
        if let Some(count) = count {
            self.digit(square, count, forecast.is_weighted(), color);
        }
        let Some(look) = look else { return };
        if count.is_none() {
            self.symbol(square, look.symbol, color);
        } else if square.width() >= ROOMY_SQUARE {
            let corner = Rect::from_center_size(square.lerp_inside(vec2(0.25, 0.28)), square.size() * 0.36);
            self.symbol(corner, look.symbol, color);
        }
    }
}

fn body_of(square: Rect) -> (Rect, f32) {
    (square.shrink((square.width() * 0.045).round().max(1.0)), (square.width() * 0.13).floor())
}

/// Only even sizes are used, so that zooming does not fill the font atlas.
fn font_of_size(points: f32) -> FontId {
    FontId::proportional((points / 2.0).round().clamp(6.0, 32.0) * 2.0)
}
