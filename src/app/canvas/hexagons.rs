//! The shapes for a hexagonal rule.

use egui::{Color32, ColorImage, Mesh, Pos2, Rect, Shape, vec2};

use super::Scene;
use crate::life::Region;

/// From this width in points, a cell is drawn with its six corners. Below it, it is a slanted texel.
pub(super) const SMALLEST: f64 = 5.0;
/// The least width at which the grid is drawn. There would be too many lines below it.
const SMALLEST_GRID: f64 = 12.0;

/// The corners of the hexagon that has the center and the width of `square`, clockwise from the top.
pub(super) fn corners(square: Rect) -> [Pos2; 6] {
    let (x, y) = (0.5, 0.288_675);
    [(0.0, -2.0 * y), (x, -y), (x, y), (0.0, 2.0 * y), (-x, y), (-x, -y)]
        .map(|(x, y)| square.center() + vec2(x, y) * square.width())
}

/// `points` must make a convex polygon.
pub(super) fn add_polygon(mesh: &mut Mesh, points: &[Pos2], color: Color32) {
    let first = mesh.vertices.len() as u32;
    points.iter().for_each(|&point| mesh.colored_vertex(point, color));
    (2..points.len() as u32).for_each(|corner| mesh.add_triangle(first, first + corner - 1, first + corner));
}

/// Draws each pixel of `image`, which has one for each square of `region`, as a hexagon.
pub(super) fn paint_image(scene: &Scene<'_>, image: &ColorImage, region: Region) {
    let mut mesh = Mesh::default();
    for (place, &color) in region
        .places()
        .zip(image.pixels())
        .filter(|(_, color)| color.a() > 0 && **color != scene.palette.board)
    {
        add_polygon(&mut mesh, &corners(scene.projection.rect_of_square(place)), color);
    }
    scene.painter.add(mesh);
}

/// Each cell draws its three left sides, and at the far edges of `region` the others too.
pub(super) fn grid(&Scene { painter, projection, palette }: &Scene<'_>, region: Region) {
    let stroke = (1.0 / projection.pixels_per_point, palette.grid);
    for place in region.places().take_while(|_| projection.square >= SMALLEST_GRID) {
        let square = projection.rect_of_square(place);
        let corners = corners(square);
        if place.row == region.bottom || place.column == region.right || place.column == region.left {
            painter.add(Shape::closed_line(corners.into(), stroke));
        } else if projection.rect.intersects(square.expand(square.width())) {
            painter.line(vec![corners[4], corners[5], corners[0], corners[1]], stroke);
        }
    }
}
