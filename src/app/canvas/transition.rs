//! Births that grow in and deaths that fade out, at low speeds.
//!
//! Only the picture lags. The new generation is current from the first frame, so nothing waits for this.

use egui::{Color32, Context, Rect, emath::easing};

use super::Scene;
use super::ages::AgeColors;
use crate::app::state::AppState;
use crate::engine::Biosphere;
use crate::simulation::Speed;

/// In seconds.
const LONGEST: f64 = 0.15;
/// Steps that come sooner than this after one another, as under a held key, are shown at once.
const SHORTEST_GAP: f64 = 0.07;
/// In generations a second.
const FASTEST_RUN: u64 = 12;
/// Squares that are narrower than this many points change at once.
const SMALLEST_SQUARE: f64 = 5.0;
/// With more small squares changing than this, drawing each would make the frame late.
const MAX_SMALL_CHANGES: usize = 3000;

/// Watches the board on view for single steps.
#[derive(Default)]
pub(super) struct Transitions {
    /// The board on view, and the time when it came.
    shown: Option<(Biosphere, f64)>,
    /// The board before it and the length of the transition, while that lasts.
    leaving: Option<(Biosphere, f64)>,
}

/// A moment between two generations.
#[derive(Clone, Copy)]
pub(super) struct Transition<'a> {
    pub before: &'a Biosphere,
    /// From 0 to 1.
    pub progress: f32,
}

impl Transitions {
    /// Takes note of the current generation. It asks for frames only while there is a transition to return.
    pub fn follow(&mut self, ctx: &Context, state: &AppState) -> Option<Transition<'_>> {
        let (board, now) = (state.biosphere(), ctx.input(|input| input.time));
        if !self.shown.as_ref().is_some_and(|(shown, _)| shown.is_clone_of(board)) {
            let is_slow =
                !state.tab().simulation.is_running() || state.settings.speed <= Speed::at_rate(FASTEST_RUN);
            let before =
                self.shown.replace((board.clone(), now)).map(|(before, since)| (before, now - since));
            let is_step = |before: &Biosphere| {
                before.generation().abs_diff(board.generation()) == 1
                    && (before.world(), before.rule()) == (board.world(), board.rule())
            };
            self.leaving = before
                .filter(|(before, gap)| {
                    state.settings.animate && is_slow && *gap >= SHORTEST_GAP && is_step(before)
                })
                .map(|(before, gap)| (before, LONGEST.min(0.8 * gap)));
        }
        // The first frame is on its way already, so that a step shows at once.
        let elapsed = now - self.shown.as_ref()?.1 + 1.0 / 60.0;
        self.leaving.take_if(|(_, length)| elapsed >= *length);
        let (before, length) = self.leaving.as_ref()?;
        ctx.request_repaint();
        Some(Transition { before, progress: easing::quadratic_out((elapsed / length) as f32) })
    }
}

impl Transition<'_> {
    /// The part of its square that a newborn fills.
    pub fn growing(self, square: Rect) -> Rect {
        square.scale_from_center(self.progress)
    }

    /// A color of a critter that has died.
    pub fn fading(self, color: Color32) -> Color32 {
        color.gamma_multiply(1.0 - self.progress)
    }

    /// Draws the births and deaths over a texture that shows `board` already.
    pub fn paint_small(
        self,
        &Scene { painter, projection, palette }: &Scene<'_>,
        board: &Biosphere,
        age_colors: Option<&AgeColors<'_>>,
    ) {
        let visible = projection.visible().intersection(board.world().region());
        let Some(region) = visible.filter(|_| projection.square >= SMALLEST_SQUARE) else { return };
        let [before, after] = [self.before, board].map(|board| board.raster(region, 0).pixels);
        let squares = region.places().zip(before.into_iter().zip(after));
        let changes: Vec<_> = squares
            .filter(|(_, (before, after))| (*before == 0) != (*after == 0))
            .take(MAX_SMALL_CHANGES + 1)
            .collect();
        if changes.len() > MAX_SMALL_CHANGES {
            return;
        }
        let (looks, mut mesh) = (palette.looks(board.rule()), egui::Mesh::default());
        for (place, (before, after)) in changes {
            let square = projection.rect_of_square(place);
            if let Some(look) = looks[usize::from(after)] {
                mesh.add_colored_rect(square, palette.board);
                mesh.add_colored_rect(
                    self.growing(square),
                    age_colors.map_or(look.fill, |colors| colors.color_at(place)),
                );
            } else if let Some(look) = looks[usize::from(before)] {
                mesh.add_colored_rect(square, self.fading(look.fill));
            }
        }
        painter.add(mesh);
    }
}
