use egui::{ComboBox, DragValue, Grid, Slider, Ui};

use super::controls;
use crate::app::command::{Commands, EditCommand, WindowCommand};
use crate::app::settings::{FillChoices, Settings};
use crate::app::tab::Tab;
use crate::app::widgets::{drop_down, field};
use crate::engine::Soup;
use crate::life::{MAX_BOARD_SIDE, Place, Region, Symmetry, grouped};

/// A side of the fill on the open plane is at most this, unless the user asks for more.
const USUAL_SIDE: u64 = 256;

pub(crate) struct FillDialog {
    soup: Soup,
    /// What is remembered for next time: only the values that the user has set.
    choices: FillChoices,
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
    pub fn new(tab: &Tab, choices: FillChoices, visible: Option<Region>) -> Self {
        let area = match (tab.editor.selection, tab.biosphere().world().size()) {
            (Some(selection), _) => FillArea::Selection(selection),
            (None, Some(size)) => FillArea::Board(size.region()),
            (None, None) => {
                let side = |squares: fn(Region) -> u64| {
                    visible.map_or(USUAL_SIDE, squares).div_ceil(2).min(USUAL_SIDE) as u32
                };
                let [columns, rows] = choices.size.unwrap_or([side(Region::columns), side(Region::rows)]);
                FillArea::Plane { center: visible.map(Region::center).unwrap_or_default(), columns, rows }
            }
        };
        let offers_fertile = tab.biosphere().rule().is_life_like();
        let usual_share = if tab.biosphere().counts().higher > 0 { 10 } else { 0 };
        let soup = Soup {
            alive_percent: choices.density.unwrap_or(35),
            state_two_percent: if offers_fertile { choices.fertile.unwrap_or(usual_share) } else { 0 },
            seed: choices.seed.unwrap_or_else(|| fastrand::u64(1..100_000)),
            symmetry: choices.symmetry,
        };
        Self { soup, choices, area, offers_fertile }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, settings: &Settings, commands: &mut Commands) {
        let size = |region: &Region| format!("{}x{}", grouped(region.columns()), grouped(region.rows()));
        ui.label(match &self.area {
            FillArea::Selection(region) => {
                format!("Replaces the critters in the {} selection.", size(region))
            }
            FillArea::Board(region) => format!("Replaces the whole {} board.", size(region)),
            FillArea::Plane { .. } => "Fills a rectangle in the middle of the view.".to_owned(),
        });
        ui.spacing_mut().slider_width = 170.0;
        Grid::new("fill").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| self.fields(ui));
        if controls::confirm_buttons(ui, "Fill", true, commands) {
            commands.push(WindowCommand::ChangeSettings(Settings { fill: self.choices, ..settings.clone() }));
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

    fn fields(&mut self, ui: &mut Ui) {
        let Self { soup, choices, .. } = self;
        if let FillArea::Plane { columns, rows, .. } = &mut self.area {
            let across = field(ui, "Columns", DragValue::new(columns).range(1..=MAX_BOARD_SIDE));
            if (across | field(ui, "Rows", DragValue::new(rows).range(1..=MAX_BOARD_SIDE))).changed() {
                choices.size = Some([*columns, *rows]);
            }
        }
        if field(ui, "Density", Slider::new(&mut soup.alive_percent, 0..=100).suffix("%")).changed() {
            choices.density = Some(soup.alive_percent);
        }
        if self.offers_fertile
            && field(ui, "Share of fertile", Slider::new(&mut soup.state_two_percent, 0..=100).suffix("%"))
                .changed()
        {
            choices.fertile = Some(soup.state_two_percent);
        }
        let label = ui.label("Symmetry");
        let list = ComboBox::from_id_salt("symmetry").selected_text(soup.symmetry.label()).width(220.0);
        drop_down(ui, list, |ui| {
            for symmetry in Symmetry::ALL {
                ui.selectable_value(&mut soup.symmetry, symmetry, symmetry.label());
            }
        })
        .labelled_by(label.id)
        .on_hover_text("One with a diagonal or a quarter turn fills the largest square in the middle");
        choices.symmetry = soup.symmetry;
        ui.end_row();
        let label = ui.label("Seed");
        ui.horizontal(|ui| {
            let seed = ui.add(DragValue::new(&mut soup.seed).range(0..=u32::MAX)).labelled_by(label.id);
            let is_typed = seed.on_hover_text("The same seed gives the same critters").changed();
            let mut is_new_each_time = choices.seed.is_none() && !is_typed;
            ui.checkbox(&mut is_new_each_time, "A new one each time");
            choices.seed = (!is_new_each_time).then_some(soup.seed);
        });
        ui.end_row();
    }
}
