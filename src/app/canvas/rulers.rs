//! Row and column numbers. They are next to the board, or at the side of the view if the board's edge is
//! outside it.

use egui::{FontId, Margin, Painter, Rect, pos2, vec2};

use super::Scene;
use crate::life::{Place, Region, World};

pub(super) const TOP_MARGIN: i8 = 18;
const DIGIT_WIDTH: f64 = 7.5;
const LINE_HEIGHT: f64 = 15.0;

/// The room around a board.
pub(super) fn margin(world: World) -> Margin {
    let left = if world.rows().is_some_and(|rows| rows <= 1000) { 30 } else { 54 };
    Margin { left, right: 8, top: TOP_MARGIN, bottom: 2 }
}

pub(super) fn paint(
    painter: &Painter,
    &Scene { projection, palette, .. }: &Scene<'_>,
    world: World,
    pointed: Option<Place>,
) {
    // The columns of hexagons slant, so only the footer gives their numbers.
    let Some(region) =
        projection.visible().intersection(world.region()).filter(|_| !projection.has_hexagons())
    else {
        return;
    };
    let board = projection.rect_of(region).intersect(projection.rect);
    let middle_of = |row, column| projection.rect_of_square(Place::new(row, column)).center();
    let (spacing, row_spacing) = spacings(region, projection.square);
    let label = |number: i64, is_pointed: bool| {
        let color = if is_pointed { palette.text } else { palette.weak_text };
        painter.layout_no_wrap(short(number, spacing), FontId::proportional(12.0), color)
    };
    for column in multiples(spacing, region.left, region.right) {
        let galley = label(column, pointed.is_some_and(|place| place.column == column));
        let rect =
            Rect::from_center_size(pos2(middle_of(region.top, column).x, board.top() - 10.0), galley.size());
        if painter.clip_rect().contains_rect(rect) && board.x_range().contains(rect.center().x) {
            painter.galley(rect.min, galley, palette.text);
        }
    }

    for row in multiples(row_spacing, region.top, region.bottom) {
        let galley = label(row, pointed.is_some_and(|place| place.row == row));
        let left = (board.left() - 6.0 - galley.size().x).max(painter.clip_rect().left());
        let rect = Rect::from_min_size(
            pos2(left, middle_of(row, region.left).y - galley.size().y / 2.0),
            galley.size(),
        );
        if painter.clip_rect().contains_rect(rect) && board.y_range().contains(rect.center().y) {
            // A long number reaches onto the board.
            painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 2.0, palette.backdrop);
            painter.galley(rect.min, galley, palette.text);
        }
    }
}

/// The squares between the labels of the columns, and of the rows. They are the same, so that both rulers
/// round alike, unless every row has room for a label.
fn spacings(region: Region, square: f64) -> (i64, i64) {
    let for_digits = |digits: usize| spacing_for(digits as f64 * DIGIT_WIDTH + 6.0, square);
    let widest = |spacing: i64| {
        [region.left, region.right]
            .map(|end| short(end / spacing * spacing, spacing).len())
            .into_iter()
            .max()
            .unwrap_or(1)
    };
    let rows = spacing_for(LINE_HEIGHT, square);
    let rough = rows.max(for_digits(4));
    let columns = rows.max(for_digits(widest(rough)));
    let columns = if short_exponent(columns) < short_exponent(rough) { rough } else { columns };
    (columns, if rows == 1 { 1 } else { columns })
}

/// The squares from one label to the next: 1 if a label fits a square, or else 5, 10, 20, 50 and so on.
fn spacing_for(label_size: f64, square: f64) -> i64 {
    if square >= label_size {
        return 1;
    }
    let steps = (0..18).flat_map(|power| [5, 10, 20].map(|step| step * 10i64.pow(power)));
    steps.into_iter().find(|&step| step as f64 * square >= (1.6 * label_size).max(48.0)).unwrap_or(i64::MAX)
}

fn multiples(spacing: i64, first: i64, last: i64) -> impl Iterator<Item = i64> {
    (-(-first).div_euclid(spacing)..=last.div_euclid(spacing)).map(move |index| index * spacing)
}

/// Writes 25,000,000,000 as `25e9`, if the spacing makes all labels that round.
fn short(number: i64, spacing: i64) -> String {
    match short_exponent(spacing) {
        exponent @ 6.. if number != 0 => format!("{}e{exponent}", number / 10i64.pow(exponent)),
        _ => number.to_string(),
    }
}

fn short_exponent(spacing: i64) -> u32 {
    spacing.ilog10() / 3 * 3
}
