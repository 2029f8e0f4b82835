//! Marks the squares in which another tab differs from the one on view.

use egui::Color32;

use super::Scene;
use super::texture::{BoardTexture, Coloring};
use crate::app::background_answer::{BackgroundAnswer, Snapshot};
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::engine::Biosphere;
use crate::life::{World, counted};

#[derive(Default)]
pub(super) struct Comparison {
    /// The critters that are only here or in another state there, and those that are only there.
    differences: BackgroundAnswer<[Snapshot; 2], [Biosphere; 2]>,
    textures: [BoardTexture; 2],
}

impl Comparison {
    /// They differ in lightness as well as in hue.
    pub fn colors(palette: &Palette) -> [Color32; 2] {
        [palette.dies, palette.born.gamma_multiply(0.45)]
    }

    pub fn paint(&mut self, scene: &Scene<'_>, state: &AppState) {
        let Some(other) = state.compared_tab() else { return *self = Self::default() };
        let boards = [state.biosphere(), other.biosphere()].map(|board| Snapshot(board.clone()));
        self.differences.ask(boards, state.tab().is_running(), state.tasks.waker(), |boards, _| {
            let [here, there] = boards.map(|board| board.0.with_world(World::OPEN).0);
            Ok([here.differing_from(&there), there.without(&here)])
        });
        if let Some((_, Ok(differences))) = self.differences.latest() {
            for ((texture, critters), color) in
                self.textures.iter_mut().zip(differences).zip(Self::colors(scene.palette))
            {
                texture.paint(scene, critters, Coloring::Flat(color));
            }
        }
    }

    /// The words for the two colors, or a sentence if there is nothing to mark.
    pub fn legend(&mut self, state: &AppState) -> Option<Result<[String; 2], String>> {
        let title = state.compared_tab()?.simulation.document().title();
        let Some((_, Ok(differences))) = self.differences.latest() else {
            return Some(Err(format!("Comparing with {title}…")));
        };
        Some(match [0, 1].map(|side| differences[side].counts().occupied) {
            [0, 0] => Err(format!("Every square is the same as in {title}.")),
            [here, there] => Ok([
                format!("{} only here", counted(here, "critter")),
                format!("{} only in {title}", counted(there, "critter")),
            ]),
        })
    }
}
