use egui::{DragValue, Grid, Slider, Ui};

use super::controls;
use crate::app::command::{Commands, EditCommand};
use crate::app::tab::Tab;
use crate::app::widgets::field;
use crate::engine::Soup;
use crate::life::{MAX_BOARD_SIDE, Place, Region, grouped};

/// A side of the fill on the open plane is at most this, unless the user asks for more.
const USUAL_SIDE: u64 = 256;

pub(crate) struct FillDialog {
    soup: Soup,
    area: FillArea,
    /// Only a Life-like rule has fertile critters. Under another, every critter starts in state 1.
    offers_fertile: bool,
}

enum FillArea {
    Selection(Region),
    Board(Region),
    /// The open plane has no size of its own.
    Plane {
        center: Place,
        columns: u32,
        rows: u32,
    },
}

impl FillDialog {
    pub fn new(tab: &Tab, visible: Option<Region>) -> Self {
        let area = match (tab.editor.selection, tab.biosphere().world().size()) {
            (Some(selection), _) => FillArea::Selection(selection),
            (None, Some(size)) => FillArea::Board(size.region()),
            (None, None) => {
                let side = |squares: fn(Region) -> u64| {
                    visible.map_or(USUAL_SIDE, squares).div_ceil(2).min(USUAL_SIDE) as u32
                };
                FillArea::Plane {
                    center: visible.map(Region::center).unwrap_or_default(),
                    columns: side(Region::columns),
                    rows: side(Region::rows),
                }
            }
        };
        let offers_fertile = tab.biosphere().rule().is_life_like();
        let state_two_percent = if offers_fertile { 10 } else { 0 };
        let soup = Soup { alive_percent: 35, state_two_percent, seed: fastrand::u64(1..100_000) };
        Self { soup, area, offers_fertile }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let size = |region: &Region| format!("{}x{}", grouped(region.columns()), grouped(region.rows()));
        ui.label(match &self.area {
            FillArea::Selection(region) => {
                format!("Replaces the critters in the {} selection.", size(region))
            }
            FillArea::Board(region) => format!("Replaces the whole {} board.", size(region)),
            FillArea::Plane { .. } => "Fills a rectangle in the middle of the view.".to_owned(),
        });
        ui.spacing_mut().slider_width = 170.0;
        Grid::new("fill").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| {
            if let FillArea::Plane { columns, rows, .. } = &mut self.area {
                field(ui, "Columns", DragValue::new(columns).range(1..=MAX_BOARD_SIDE));
                field(ui, "Rows", DragValue::new(rows).range(1..=MAX_BOARD_SIDE));
            }
            field(ui, "Density", Slider::new(&mut self.soup.alive_percent, 0..=100).suffix("%"));
            if self.offers_fertile {
                let share = Slider::new(&mut self.soup.state_two_percent, 0..=100).suffix("%");
                field(ui, "Share of fertile", share);
            }
            field(ui, "Seed", DragValue::new(&mut self.soup.seed).range(0..=u32::MAX))
                .on_hover_text("The same seed gives the same critters");
        });
        if controls::confirm_buttons(ui, "Fill", true, commands) {
            let region = match self.area {
                FillArea::Selection(region) | FillArea::Board(region) => region,
                FillArea::Plane { center, columns, rows } => {
                    let corner = center.offset(-i64::from(rows / 2), -i64::from(columns / 2));
                    Region::between(corner, corner.offset(i64::from(rows) - 1, i64::from(columns) - 1))
                }
            };
            commands.finish_dialog(EditCommand::Fill(region, self.soup));
        }
    }
}
