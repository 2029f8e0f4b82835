//! Moving the camera.

use egui::vec2;

use crate::app::camera::{Camera, Projection};
use crate::app::command::ViewCommand;
use crate::engine::Biosphere;

/// An arrow key moves the view by this share of its shorter side.
const PAN_SHARE: f32 = 0.1;
/// A region is easy to see if its squares are at least this many points wide.
const EASY_SQUARE: f64 = 4.0;

/// `projection` is how `camera` shows `board`. It is `None` until the window has been laid out.
pub(crate) fn apply(
    command: ViewCommand,
    camera: &mut Camera,
    board: &Biosphere,
    projection: Option<Projection>,
) {
    match (command, projection) {
        (ViewCommand::Look(wanted), _) => *camera = kept_on(board, wanted),
        (ViewCommand::Fit, _) => *camera = Camera::fitting(board),
        (ViewCommand::KeepPatternInView, _) => keep_pattern_in_view(camera, board, projection),
        (ViewCommand::ShowRegion(region), _) => {
            if !projection.is_some_and(|view| view.square >= EASY_SQUARE && view.visible().encloses(region)) {
                *camera = Camera::around(region.grown(8));
            }
        }
        // The remaining commands start from the view on the screen.
        (_, None) => {}
        (ViewCommand::Pan { rows, columns }, Some(view)) => {
            let distance = PAN_SHARE * view.rect.size().min_elem();
            *camera = kept_on(board, view.panned(-distance * vec2(columns as f32, rows as f32)));
        }
        (ViewCommand::Zoom(factor), Some(view)) => *camera = kept_on(board, view.zoomed(factor, view.middle)),
        (ViewCommand::ShowSquare(place), Some(view)) => {
            if !view.rect.expand(1.0).contains_rect(view.rect_of_square(place)) {
                *camera = kept_on(board, view.centered_on(place));
            }
        }
    }
}

/// Moves the view only when the pattern leaves it, and then leaves room to spare, so that it moves seldom.
pub(crate) fn keep_pattern_in_view(camera: &mut Camera, board: &Biosphere, projection: Option<Projection>) {
    let (Some(bounds), Some(projection)) = (board.bounds(), projection) else { return };
    let visible = projection.visible();
    if !visible.encloses(bounds) {
        let fits = bounds.columns() <= visible.columns() / 4 * 3 && bounds.rows() <= visible.rows() / 4 * 3;
        *camera = if fits { projection.centered_on(bounds.center()) } else { Camera::around(bounds) };
    }
}

/// Keeps the middle of the view on the board, so that the user cannot lose sight of it.
fn kept_on(board: &Biosphere, mut camera: Camera) -> Camera {
    if let Camera::Free { center, .. } = &mut camera {
        *center = board.world().region().clamp(*center);
    }
    camera
}
