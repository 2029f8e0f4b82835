//! What is drawn over the squares: the tools, and wrong squares.

use egui::{Color32, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::squares::{SquarePainter, SquareStyle};
use super::texture::{BoardTexture, Coloring};
use super::{LARGE_SQUARE, Scene, hexagons, squares};
use crate::app::editor::{Drag, DrawingSymmetry};
use crate::app::state::AppState;
use crate::engine::Biosphere;
use crate::life::{Place, Region, World};

/// A paste or a lifted selection, see-through and outlined.
pub(super) fn floating(
    scene: &Scene<'_>,
    critters: &Biosphere,
    marks_regular: bool,
    texture: &mut BoardTexture,
) {
    let mut painter = scene.painter.clone();
    painter.multiply_opacity(0.6);
    let faint = Scene { painter: &painter, ..*scene };
    if scene.projection.square < LARGE_SQUARE {
        texture.paint(&faint, critters, Coloring::States);
    } else {
        squares::paint(&faint, critters, SquareStyle { marks_regular, ..SquareStyle::default() });
    }
    if let Some(bounds) = critters.bounds() {
        outline(scene, bounds, Stroke::new(1.0, scene.palette.accent));
    }
}

/// The mirrors of a drawing's symmetry, and its center.
pub(super) fn axes(
    &Scene { painter, projection, palette }: &Scene<'_>,
    drawing: DrawingSymmetry,
    world: World,
) {
    let region = drawing.symmetry.fitted(drawing.region);
    let (corner, halves) =
        (region.top_left(), [region.columns(), region.rows()].map(|side| side as f64 / 2.0));
    let center = projection.point_in(corner, halves);
    let painter = painter.with_clip_rect(projection.rect_of(world.region()).intersect(painter.clip_rect()));
    let stroke = Stroke::new(1.5, palette.accent.gamma_multiply(0.6));
    let length = center.distance(projection.rect.center()) + projection.rect.size().length();
    for way in drawing.symmetry.mirrors() {
        let squares = (64.0 / projection.square).max(1.0);
        let further = projection.point_in(
            corner,
            [halves[0] + squares * way.column as f64, halves[1] + squares * way.row as f64],
        );
        let reach = (further - center).normalized() * length;
        painter.line_segment([center - reach, center + reach], stroke);
    }
    painter.circle_stroke(center, 5.0, stroke);
}

pub(super) fn wrong(scene: &Scene<'_>, places: &[Place]) {
    let visible = scene.projection.visible();
    for &place in places.iter().filter(|&&place| visible.contains(place)) {
        SquarePainter::on(scene).wrong(scene.projection.rect_of_square(place));
    }
}

/// A glowing frame, which is large enough to find however small the square is.
pub(super) fn lit(&Scene { painter, projection, palette }: &Scene<'_>, place: Place) {
    let square = projection.rect_of_square(place);
    let frame = Rect::from_center_size(square.center(), square.size().max(Vec2::splat(10.0)));
    for (width, color) in
        [(12.0, palette.accent.gamma_multiply(0.35)), (6.0, palette.board), (4.0, palette.accent)]
    {
        painter.rect_stroke(frame, 3.0, (width, color), StrokeKind::Outside);
    }
}

/// Marks the selection on the edited board, the pointed square, and under Debug its neighbors.
pub(super) fn tools(scene: &Scene<'_>, board: &Biosphere, state: &AppState, is_edited: bool) {
    let (Scene { projection, palette, .. }, editor) = (*scene, &state.tab().editor);
    if let Some(mut selection) = editor.selection.filter(|_| is_edited) {
        if let Some(Drag::Move { from, to, .. }) = editor.drag {
            selection = selection.offset(to.row - from.row, to.column - from.column);
        }
        fill(scene, selection, palette.accent.gamma_multiply(0.14));
        outline(scene, selection, Stroke::new(1.5, palette.accent));
    }
    let Some(place) = editor
        .pointed()
        .filter(|_| projection.square * board.rule().reach() as f64 >= 4.0 && editor.pending_stamp.is_none())
    else {
        return;
    };
    if state.shows_counts() {
        neighbors(scene, board, place);
    }
    let width = if editor.hovered.is_some() { 1.5 } else { 3.0 };
    SquarePainter::on(scene).outline(projection.rect_of_square(place), Stroke::new(width, palette.text));
}

pub(super) fn outline(scene: &Scene<'_>, region: Region, stroke: Stroke) {
    scene
        .painter
        .extend(scene.projection.frame_of(region).map(|corners| Shape::closed_line(corners.into(), stroke)));
}

pub(super) fn fill(scene: &Scene<'_>, region: Region, color: Color32) {
    scene.painter.extend(scene.projection.frame_of(region).map(
        |corners| match scene.projection.has_hexagons() {
            true => Shape::convex_polygon(corners.into(), color, Stroke::NONE),
            false => Shape::rect_filled(Rect::from_points(&corners), 0.0, color),
        },
    ));
}

/// Lights the neighbors of `place`. Those of a large neighborhood are joined into runs, since they may be a million.
fn neighbors(scene: &Scene<'_>, board: &Biosphere, place: Place) {
    const MOST_ONE_BY_ONE: i64 = 16;
    let visible = scene.projection.visible();
    let mut neighbors = board.neighbors(place).filter(|&neighbor| visible.contains(neighbor)).peekable();
    if board.rule().reach() <= MOST_ONE_BY_ONE && scene.projection.square >= 4.0 {
        let squares = SquarePainter::on(scene);
        return neighbors.for_each(|neighbor| squares.neighbor(scene.projection.rect_of_square(neighbor)));
    }
    let mut mesh = egui::Mesh::default();
    while let Some(first) = neighbors.next() {
        let mut last = first;
        while let Some(next) = neighbors.next_if(|&next| next == last.offset(0, 1)) {
            last = next;
        }
        hexagons::add_polygon(
            &mut mesh,
            &scene.projection.corners_of(Region::between(first, last)),
            scene.palette.accent.gamma_multiply(0.3),
        );
    }
    scene.painter.add(mesh);
}
