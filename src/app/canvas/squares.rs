//! Large squares, drawn as shapes with their symbols, counts and coming changes.

use std::collections::HashMap;

use egui::{Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::ages::AgeColors;
use super::transition::Transition;
use super::views::CountOverlay;
use super::{Scene, hexagons};
use crate::app::theme::{Palette, StateLook};
use crate::engine::Biosphere;
use crate::life::{CountLabel, Fate, Forecast, Place, State, World};

/// From this width in points, a square has room for small signs around its digit.
const ROOMY_SQUARE: f32 = 34.0;
/// The least widths of a square at which all lines are drawn, and every tenth.
const SMALLEST_GRID: f64 = 6.0;
const SMALLEST_MAJOR_GRID: f64 = 3.0;

/// Every tenth line is heavier.
pub(super) fn grid(scene: &Scene<'_>, world: World) {
    let Scene { painter, projection, palette } = *scene;
    let visible = projection.visible().intersection(world.region());
    let Some(region) = visible.filter(|_| projection.square >= SMALLEST_MAJOR_GRID) else { return };
    if projection.has_hexagons() {
        return hexagons::grid(scene, region);
    }
    let (rect, pixel) = (projection.rect_of(region), 1.0 / projection.pixels_per_point);
    let lines = |is_drawn: fn(&i64) -> bool, color: Color32| {
        for column in (region.left..=region.right).filter(is_drawn) {
            let x = projection.screen_from_world(Place::new(region.top, column)).x;
            painter.vline(x + pixel / 2.0, rect.y_range(), (pixel, color));
        }
        for row in (region.top..=region.bottom).filter(is_drawn) {
            let y = projection.screen_from_world(Place::new(row, region.left)).y;
            painter.hline(rect.x_range(), y + pixel / 2.0, (pixel, color));
        }
    };
    let has_all_lines = projection.square >= SMALLEST_GRID;
    if has_all_lines {
        lines(|line| line % 10 != 0, palette.grid);
    }
    lines(|line| line % 10 == 0, if has_all_lines { palette.major_grid } else { palette.grid });
}

/// What is drawn on large squares besides their critters.
#[derive(Clone, Copy, Default)]
pub(super) struct SquareStyle<'a> {
    pub counts: Option<CountOverlay<'a>>,
    pub age_colors: Option<&'a AgeColors<'a>>,
    pub transition: Option<Transition<'a>>,
    /// Whether critters in state 1 get their symbol. The others always do.
    pub marks_regular: bool,
    /// Whether even the counts that change nothing are to be read from the back of a room.
    pub has_large_counts: bool,
}

pub(super) fn paint(scene: &Scene<'_>, biosphere: &Biosphere, style: SquareStyle<'_>) {
    let Scene { projection, palette, .. } = *scene;
    let Some(region) = projection.visible().intersection(biosphere.world().region()) else { return };
    let patch = biosphere.patch(region);
    let transition = style.transition.map(|transition| (transition, transition.before.patch(region)));
    let forecasts = style.counts.map(|counts| counts.of.patch(region).map_forecasts(|forecast| forecast));
    let (mut squares, looks) = (SquarePainter::on(scene), palette.looks(biosphere.rule()));
    for (index, place) in region.places().enumerate() {
        // The grid takes a square's top and left pixel.
        let mut square = projection.rect_of_square(place);
        square.min += Vec2::splat(1.0 / projection.pixels_per_point);
        let state = patch.state_at(place);
        let mut look = looks[state.index()];
        if let Some(fill) = style.age_colors.map(|age_colors| age_colors.color_at(place)) {
            match &mut look {
                Some(look) => (look.fill, look.ink) = (fill, Palette::ink_on(fill)),
                None => squares.body(square, fill),
            }
        }
        let mut body = square;
        if let Some((transition, before)) = &transition {
            match (looks[before.state_at(place).index()], look) {
                (None, Some(_)) => body = transition.growing(square),
                (Some(dead), None) => squares.body(square, transition.fading(dead.fill)),
                _ => {}
            }
        }
        if let Some(look) = look {
            squares.body(body, look.fill);
        }
        match (&forecasts, look) {
            (Some(forecasts), _) => squares.forecast(square, state, look, &forecasts[index], style),
            (None, Some(look)) if style.marks_regular || state != State::ONE => {
                squares.symbol(body, look.symbol, look.ink)
            }
            (None, _) => {}
        }
    }
}

/// A small picture of a critter, for a brush or a legend.
pub(crate) fn swatch(ui: &egui::Ui, square: Rect, look: StateLook) {
    let squares = SquarePainter::new(ui.painter(), Palette::of(ui));
    squares.body(square, look.fill);
    squares.symbol(square, look.symbol, look.ink);
}

/// How much a count stands out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum DigitWeight {
    Small,
    Plain,
    Bold,
    Large,
}

/// Draws the parts of a square, for the board and for its legend.
pub(super) struct SquarePainter<'a> {
    painter: &'a Painter,
    palette: &'static Palette,
    /// Each digit is laid out once, since a screen may show it thousands of times.
    digits: HashMap<(CountLabel, DigitWeight), std::sync::Arc<egui::Galley>>,
    has_hexagons: bool,
}

impl<'a> SquarePainter<'a> {
    pub fn new(painter: &'a Painter, palette: &'static Palette) -> Self {
        Self { painter, palette, digits: HashMap::new(), has_hexagons: false }
    }

    /// For the squares of a board, which may be hexagons.
    pub fn on(scene: &Scene<'a>) -> Self {
        Self { has_hexagons: scene.projection.has_hexagons(), ..Self::new(scene.painter, scene.palette) }
    }

    fn hexagon(&self, square: Rect, fill: Color32, stroke: Stroke) {
        self.painter.add(Shape::convex_polygon(hexagons::corners(square).into(), fill, stroke));
    }

    /// A line along the square's border.
    pub fn outline(&self, square: Rect, stroke: Stroke) {
        self.framed(square, Color32::TRANSPARENT, stroke);
    }

    fn framed(&self, square: Rect, fill: Color32, stroke: Stroke) {
        if self.has_hexagons {
            return self.hexagon(square, fill, stroke);
        }
        self.painter.rect(square, 0.0, fill, stroke, StrokeKind::Middle);
    }

    /// A line just inside the body of a critter on `square`.
    fn ring(&self, square: Rect, width: f32, color: Color32) {
        let (body, radius) = body_of(square);
        if self.has_hexagons {
            return self.hexagon(body.shrink(width / 2.0), Color32::TRANSPARENT, Stroke::new(width, color));
        }
        self.painter.rect_stroke(body, radius, (width, color), StrokeKind::Inside);
    }

    pub fn body(&self, square: Rect, fill: Color32) {
        match body_of(square) {
            _ if fill.a() == 0 => {}
            (rect, _) if self.has_hexagons => self.hexagon(rect, fill, Stroke::NONE),
            (rect, radius) => drop(self.painter.rect_filled(rect, radius, fill)),
        }
    }

    /// A neighbor of the square that is being explained.
    pub fn neighbor(&self, square: Rect) {
        let accent = self.palette.accent;
        self.framed(square, accent.gamma_multiply(0.12), Stroke::new(1.0, accent));
    }

    /// A neighbor that an update in place has changed too early.
    pub fn overwritten(&self, square: Rect) {
        let width = (square.width() * 0.08).clamp(1.5, 4.0);
        self.painter.rect_stroke(square, 0.0, (width, self.palette.board), StrokeKind::Inside);
        dashed_frame(
            self.painter,
            square.shrink(width / 2.0),
            Stroke::new(width, self.palette.dies),
            [2.0 * width, width],
        );
    }

    /// A ring in the color of a birth or a death, with a plus or a minus where there is room. Any other change
    /// has a plain ring.
    pub fn fate(&self, square: Rect, fate: Fate) {
        let ((body, _), side) = (body_of(square), square.width());
        let color = self.palette.change(fate);
        let width = (side * 0.06).clamp(1.5, 3.5);
        if fate != Fate::Born {
            self.ring(square, width * 1.5, self.palette.board);
        }
        self.ring(square, width, color);
        if side >= ROOMY_SQUARE && fate != Fate::Changes {
            let inset = if self.has_hexagons { vec2(-0.14, 0.2) } else { vec2(-0.11, 0.11) };
            let (center, arm) = (body.right_top() + inset * side, 0.075 * side);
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

    /// A weighted count is underlined.
    pub fn digit(
        &mut self,
        square: Rect,
        count: CountLabel,
        is_weighted: bool,
        weight: DigitWeight,
        color: Color32,
    ) {
        let side = square.width();
        let size = match weight {
            DigitWeight::Small => (side * 0.28).max(11.0),
            DigitWeight::Plain => side * 0.42,
            DigitWeight::Bold => (side * 0.48).max(13.0),
            DigitWeight::Large => side * 0.62,
        };
        let lay_out = || {
            // A long number is made small enough for its square, and left out if it could not be read then.
            let text = count.to_string();
            let fitting = 1.5 * side / text.len() as f32;
            let font = if fitting < size {
                FontId::proportional(fitting.floor().max(1.0))
            } else {
                font_of_size(size)
            };
            self.painter.layout_no_wrap(
                if fitting < 7.0 { String::new() } else { text },
                font,
                Color32::PLACEHOLDER,
            )
        };
        let galley = self.digits.entry((count, weight)).or_insert_with(lay_out);
        if galley.is_empty() {
            return;
        }
        let ink = galley.mesh_bounds;
        let corner = square.center() - ink.center().to_vec2();
        self.painter.galley(corner, galley.clone(), color);
        // The font has no bold, so a digit is drawn again a little to each side.
        let spread = match weight {
            DigitWeight::Bold | DigitWeight::Large if side >= ROOMY_SQUARE => &[-1.0, 1.0][..],
            DigitWeight::Plain if side >= ROOMY_SQUARE => &[1.0],
            _ => &[],
        };
        for pixels in spread {
            self.painter.galley(
                corner + vec2(pixels / self.painter.pixels_per_point(), 0.0),
                galley.clone(),
                color,
            );
        }
        if is_weighted {
            let ink = ink.translate(corner.to_vec2());
            self.painter.hline(
                ink.x_range().expand(1.0),
                ink.bottom() + (size * 0.14).max(1.5),
                ((size * 0.07).max(1.0), color),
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
            ' ' => {}
            _ => {
                let size = if matches!(symbol, '~' | '·') { 0.9 } else { 0.5 };
                let galley = painter.layout_no_wrap(symbol.into(), font_of_size(side * size), color);
                painter.galley(center - galley.mesh_bounds.center().to_vec2(), galley, color);
            }
        }
    }

    /// The count that decides a square, or only its symbol if its neighbors have no say. Where fates are
    /// shown, the counts that change something stand out and the rest recede.
    fn forecast(
        &mut self,
        square: Rect,
        state: State,
        look: Option<StateLook>,
        forecast: &Forecast,
        style: SquareStyle<'_>,
    ) {
        let (palette, count) = (self.palette, forecast.deciding_count());
        let shows_fates = style.counts.is_some_and(|counts| counts.with_fates);
        let stands_out = shows_fates && forecast.fate.is_change();
        if stands_out {
            self.fate(square, forecast.fate);
        }
        let color = match look {
            Some(look) => look.ink,
            None if stands_out => palette.change(forecast.fate),
            None if shows_fates || count == Some(0) => palette.faint_text,
            None if forecast.is_weighted() => palette.orange_text,
            None => palette.text,
        };
        let weight = match (stands_out, style.has_large_counts) {
            (true, true) => DigitWeight::Large,
            (true, false) => DigitWeight::Bold,
            (false, false) if shows_fates => DigitWeight::Small,
            (false, _) => DigitWeight::Plain,
        };
        if let Some(label) = forecast.label() {
            self.digit(square, label, forecast.is_weighted(), weight, color);
        }
        let Some(look) = look else { return };
        // A digit in the middle would be taken for a count.
        if count.is_none() && !look.symbol.is_ascii_alphanumeric() {
            self.symbol(square, look.symbol, color);
        } else if square.width() >= ROOMY_SQUARE && state != State::ONE {
            let corner = Rect::from_center_size(square.lerp_inside(vec2(0.22, 0.28)), square.size() * 0.36);
            self.symbol(corner, look.symbol, color);
        }
    }
}

fn dashed_frame(painter: &Painter, rect: Rect, stroke: Stroke, [dash, gap]: [f32; 2]) {
    let corners =
        [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
    painter.extend(egui::Shape::dashed_line(&corners, stroke, dash, gap));
}

fn body_of(square: Rect) -> (Rect, f32) {
    (square.shrink((square.width() * 0.045).round().max(1.0)), (square.width() * 0.13).floor())
}

/// Only even sizes are used, so that zooming does not fill the font atlas.
fn font_of_size(points: f32) -> FontId {
    FontId::proportional((points / 2.0).round().clamp(6.0, 40.0) * 2.0)
}
