//! Moving the camera.

use egui::vec2;

use crate::app::App;
use crate::app::camera::Camera;
use crate::life::Region;

/// An arrow key moves the view by this share of its shorter side.
const PAN_SHARE: f32 = 0.1;

impl App {
    /// Keeps the middle of the view on the board, so that it cannot be lost.
    pub(super) fn look(&mut self, mut camera: Camera) {
        if let Camera::Free { center, .. } = &mut camera {
            *center = self.state.screen.board(&self.state.simulation).world().region().clamp(*center);
        }
        self.state.camera = camera;
    }

    pub(super) fn fit(&mut self) {
        self.state.camera = Camera::fitting(self.state.screen.board(&self.state.simulation));
    }

    pub(super) fn pan(&mut self, rows: i64, columns: i64) {
        if let Some(projection) = self.canvas.project(self.state.camera) {
            let distance = PAN_SHARE * projection.rect.size().min_elem();
            self.look(projection.panned(-distance * vec2(columns as f32, rows as f32)));
        }
    }

    pub(super) fn zoom(&mut self, factor: f64) {
        if let Some(projection) = self.canvas.project(self.state.camera) {
            self.look(projection.zoomed(factor, projection.rect.center()));
        }
    }

    pub(super) fn find(&mut self, region: Region) {
        let world = self.biosphere().world().region();
        self.state.editor.selection = region.intersection(world);
        let easy_to_see = |projection: &crate::app::camera::Projection| {
            projection.square >= 4.0 && projection.visible().encloses(region)
        };
        if !self.canvas.project(self.state.camera).is_some_and(|projection| easy_to_see(&projection)) {
            self.state.camera = Camera::around(region.grown(8));
        }
    }

    /// Moves the view only once the pattern leaves it, and then with room to spare, so it stays calm.
    pub(in crate::app) fn keep_pattern_in_view(&mut self) {
        let (Some(bounds), Some(projection)) =
            (self.biosphere().bounds(), self.canvas.project(self.state.camera))
        else {
            return;
        };
        let visible = projection.visible();
        if !visible.encloses(bounds) {
            let fits =
                bounds.columns() <= visible.columns() / 4 * 3 && bounds.rows() <= visible.rows() / 4 * 3;
            self.state.camera =
                if fits { projection.centered_on(bounds.center()) } else { Camera::around(bounds) };
        }
    }
}
