//! The board's edges: solid where they are dead, and dashed where they are joined to another.
//!
//! Where the joints are not those of a plain torus, two sides with the same arrow touch, tip to tip.

use egui::{Painter, Pos2, Shape, Stroke, StrokeKind};

use super::Scene;
use crate::life::{Edges, Place, Region, World};

/// How far the edges may be drawn outside the view.
pub(super) const OVERHANG: f32 = 7.0;
/// Half of an arrowhead's width.
const ARROW: f32 = 5.5;

pub(super) fn paint(painter: &Painter, scene: &Scene<'_>, world: World, has_focus: bool) {
    let Scene { projection, palette, .. } = *scene;
    let stroke =
        if has_focus { Stroke::new(2.0, palette.accent) } else { Stroke::new(1.0, palette.weak_text) };
    let Some(corners) = projection.frame_of(world.region()) else { return };
    let (edges, rect) = (world.edges(), egui::Rect::from_points(&corners));
    let outside = rect.expand(stroke.width / 2.0);
    let corners = match projection.has_hexagons() {
        true => corners,
        false => [outside.left_top(), outside.right_top(), outside.right_bottom(), outside.left_bottom()],
    };
    match edges {
        Edges::Open => {
            let stroke = if has_focus { stroke } else { Stroke::new(1.0, palette.line) };
            painter.rect_stroke(rect.intersect(projection.rect), 0.0, stroke, StrokeKind::Outside);
        }
        Edges::Dead | Edges::Strip => drop(painter.add(Shape::closed_line(corners.into(), stroke))),
        Edges::Wrap | Edges::Tube | Edges::Shifted | Edges::Klein | Edges::Cross | Edges::Sphere => {
            painter.extend(Shape::dashed_line(
                &[corners[0], corners[1], corners[2], corners[3], corners[0]],
                stroke,
                6.0,
                4.0,
            ));
        }
    }
    if let Some(in_view) = projection.visible().intersection(world.region()).filter(|_| !edges.is_plain()) {
        arrows(world, in_view.center())
            .into_iter()
            .for_each(|arrow| arrow.paint(painter, scene, world.region()));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// An arrow on one side of the board.
#[derive(Debug, PartialEq)]
struct Arrow {
    side: Side,
    /// The column or the row at which it stands.
    at: i64,
    /// Whether it points to the right or down.
    is_forward: bool,
    heads: u8,
}

/// The arrows for the squares in line with `middle`. The world itself says where each of them comes out.
fn arrows(world: World, middle: Place) -> Vec<Arrow> {
    let board = world.region();
    let joints = match world.edges() {
        Edges::Sphere => [(Side::Top, Side::Left), (Side::Bottom, Side::Right)],
        _ => [(Side::Top, Side::Bottom), (Side::Left, Side::Right)],
    };
    let along =
        |side, place: Place| if matches!(side, Side::Top | Side::Bottom) { place.column } else { place.row };
    let pair = |((side, other), heads): ((Side, Side), u8)| {
        let image = |at: i64| {
            let past_side = match side {
                Side::Top => Place::new(board.top - 1, at),
                Side::Bottom => Place::new(board.bottom + 1, at),
                Side::Left | Side::Right => Place::new(at, board.left - 1),
            };
            world.locate(past_side).map(|place| along(other, place))
        };
        let at = along(side, middle);
        let there = image(at)?;
        let is_forward = image(at + 1) == Some(there + 1) || image(at - 1) == Some(there - 1);
        Some([
            Arrow { side, at, is_forward: true, heads },
            Arrow { side: other, at: there, is_forward, heads },
        ])
    };
    joints.into_iter().zip(1..).filter_map(pair).flatten().collect()
}

impl Arrow {
    fn paint(&self, painter: &Painter, &Scene { projection, palette, .. }: &Scene<'_>, board: Region) {
        let out = if projection.has_hexagons() { 1.0 / 6.0 } else { 0.0 };
        let (place, [x, y], [across, down]) = match self.side {
            Side::Top => (Place::new(board.top, self.at), [0.5, -out], [1.0, 0.0]),
            Side::Bottom => (Place::new(board.bottom, self.at), [0.5, 1.0 + out], [1.0, 0.0]),
            Side::Left => (Place::new(self.at, board.left), [-out, 0.5], [0.0, 1.0]),
            Side::Right => (Place::new(self.at, board.right), [1.0 + out, 0.5], [0.0, 1.0]),
        };
        let (center, squares) = (projection.point_in(place, [x, y]), 100.0 / projection.square);
        let way =
            (projection.point_in(place, [x + across * squares, y + down * squares]) - center).normalized();
        let way = ARROW * if self.is_forward { way } else { -way };
        for head in 0..self.heads {
            let middle: Pos2 = center + way * (2.0 * f32::from(head) + 1.0 - f32::from(self.heads));
            let points = vec![middle + way, middle - way - way.rot90(), middle - way + way.rot90()];
            painter.add(Shape::convex_polygon(points, palette.accent, Stroke::new(1.0, palette.backdrop)));
        }
    }
}

#[test]
fn the_arrows_show_which_sides_touch_and_which_way_round() {
    use Side::*;
    let of = |edges| {
        let arrows = arrows(World::board(10, 10, edges).unwrap(), Place::new(3, 4));
        arrows.into_iter().map(|arrow| (arrow.side, arrow.at, arrow.is_forward)).collect::<Vec<_>>()
    };
    assert_eq!(of(Edges::Klein), [(Top, 4, true), (Bottom, 5, false), (Left, 3, true), (Right, 3, true)]);
    assert_eq!(of(Edges::Cross), [(Top, 4, true), (Bottom, 5, false), (Left, 3, true), (Right, 6, false)]);
    assert_eq!(of(Edges::Sphere), [(Top, 4, true), (Left, 4, true), (Bottom, 4, true), (Right, 4, true)]);
    assert_eq!(of(Edges::Shifted)[..2], [(Top, 4, true), (Bottom, 3, true)]);
    assert_eq!((of(Edges::Tube), of(Edges::Strip)), (vec![(Top, 4, true), (Bottom, 4, true)], Vec::new()));
}
