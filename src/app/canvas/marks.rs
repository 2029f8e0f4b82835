//! What is drawn over the squares: the board's edge, the tools, and wrong squares.

use egui::{Painter, Rect, Stroke, StrokeKind, Vec2};

use super::squares::{SquarePainter, SquareStyle};
use super::texture::{BoardTexture, Coloring};
use super::{LARGE_SQUARE, Scene, squares};
use crate::app::editor::Drag;
use crate::app::state::AppState;
use crate::engine::Biosphere;
use crate::life::{Edges, Place, Region, World};

/// Dead edges are a solid line, and edges that wrap a dashed one.
pub(super) fn edges(
    painter: &Painter,
    &Scene { projection, palette, .. }: &Scene<'_>,
    world: World,
    has_focus: bool,
) {
    let stroke =
        if has_focus { Stroke::new(2.0, palette.accent) } else { Stroke::new(1.0, palette.weak_text) };
    let rect = projection.rect_of(world.region()).intersect(projection.rect.expand(8.0));
    match world.edges() {
        Edges::Wrap if !rect.is_positive() => {}
        Edges::Wrap => squares::dashed_frame(painter, rect.expand(stroke.width / 2.0), stroke, [6.0, 4.0]),
        Edges::Open => {
            let stroke = if has_focus { stroke } else { Stroke::new(1.0, palette.line) };
            painter.rect_stroke(rect.intersect(projection.rect), 0.0, stroke, StrokeKind::Outside);
        }
        Edges::Dead => drop(painter.rect_stroke(rect, 0.0, stroke, StrokeKind::Outside)),
    }
}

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

pub(super) fn wrong(scene: &Scene<'_>, places: &[Place]) {
    let visible = scene.projection.visible();
    for &place in places.iter().filter(|&&place| visible.contains(place)) {
        SquarePainter::new(scene.painter, scene.palette).wrong(scene.projection.rect_of_square(place));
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
    let (Scene { painter, projection, palette }, editor) = (*scene, &state.tab().editor);
    if let Some(mut selection) = editor.selection.filter(|_| is_edited) {
        if let Some(Drag::Move { from, to, .. }) = editor.drag {
            selection = selection.offset(to.row - from.row, to.column - from.column);
        }
        painter.rect_filled(on_screen(scene, selection), 0.0, palette.accent.gamma_multiply(0.14));
        outline(scene, selection, Stroke::new(1.5, palette.accent));
    }
    let Some(place) = editor.pointed().filter(|_| projection.square >= 4.0 && editor.pending_stamp.is_none())
    else {
        return;
    };
    let square = |place| Region::between(place, place);
    if state.shows_counts() {
        let squares = SquarePainter::new(painter, palette);
        board.neighbors(place).for_each(|neighbor| squares.neighbor(projection.rect_of_square(neighbor)));
    }
    let width = if editor.hovered.is_some() { 1.5 } else { 3.0 };
    outline(scene, square(place), Stroke::new(width, palette.text));
}

fn outline(scene: &Scene<'_>, region: Region, stroke: Stroke) {
    scene.painter.rect_stroke(on_screen(scene, region), 0.0, stroke, StrokeKind::Middle);
}

fn on_screen(scene: &Scene<'_>, region: Region) -> Rect {
    scene.projection.rect_of(region).intersect(scene.projection.rect.expand(8.0))
}
