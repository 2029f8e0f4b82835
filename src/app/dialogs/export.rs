use egui::{DragValue, Ui};

use crate::app::command::{Command, Commands};
use crate::app::exporting::{Export, Product};
use crate::app::picker::Purpose;
use crate::app::state::State;
use crate::export::Look;
use crate::export::worksheet::{DEFAULT_GENERATIONS, Page};
use crate::life::{MAX_GENERATION, grouped, sentence};

const PICTURES: [(Product, &str); 3] = [
    (Product::Picture, "Picture (PNG)"),
    (Product::Animation, "Animation (GIF)"),
    (Product::Table, "Populations (CSV)"),
];
const PAGES: [(Product, &str); 2] = [
    (Product::Worksheet(Page::Questions), "Blank grids to fill in"),
    (Product::Worksheet(Page::Answers), "Answer key with counts"),
];

pub(crate) struct ExportDialog {
    product: Product,
    look: Look,
    steps: u64,
    only_selection: bool,
}

impl ExportDialog {
    pub fn picture() -> Self {
        Self { product: Product::Picture, look: Look::default(), steps: 30, only_selection: true }
    }

    pub fn worksheet() -> Self {
        Self {
            product: Product::Worksheet(Page::Questions),
            steps: DEFAULT_GENERATIONS.into(),
            ..Self::picture()
        }
    }

    pub(super) const fn title(&self) -> &'static str {
        if matches!(self.product, Product::Worksheet(_)) { "Printable worksheet (SVG)" } else { "Export" }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &State, commands: &mut Commands) {
        let choices: &[_] = if matches!(self.product, Product::Worksheet(_)) { &PAGES } else { &PICTURES };
        ui.horizontal_wrapped(|ui| {
            for &(product, label) in choices {
                ui.radio_value(&mut self.product, product, label);
            }
        });
        ui.separator();
        let now = state.biosphere().generation();
        if self.product != Product::Picture {
            ui.horizontal(|ui| {
                let label = ui.label("Steps");
                ui.add(DragValue::new(&mut self.steps).range(1..=MAX_GENERATION)).labelled_by(label.id);
                ui.weak(format!("generations {} to {}", grouped(now), grouped(now + self.steps)));
            });
        }
        let is_picture = matches!(self.product, Product::Picture | Product::Animation);
        if is_picture {
            self.look_choice(ui, state.editor.selection.is_some());
        }
        let export = Export {
            product: self.product,
            biosphere: state.biosphere().clone(),
            name: state.simulation.document().notes.name.clone(),
            region: state.editor.selection.filter(|_| self.only_selection && is_picture),
            look: self.look,
            steps: self.steps,
        };
        let size = export.size();
        match &size {
            Ok(size) => drop(ui.weak(sentence(size))),
            Err(refusal) => super::problem(ui, sentence(refusal)),
        }
        if super::agree(ui, "Choose a file…", size.is_ok(), commands) {
            commands.finish_dialog(Command::Pick(Purpose::Export(export)));
        }
    }

    fn look_choice(&mut self, ui: &mut Ui, has_selection: bool) {
        if has_selection {
            ui.checkbox(&mut self.only_selection, "Only the selection");
        }
        ui.checkbox(&mut self.look.grid, "Grid lines");
        ui.checkbox(&mut self.look.counts, "Neighbor counts");
        ui.horizontal(|ui| {
            let mut is_chosen = self.look.cell_size.is_some();
            ui.checkbox(&mut is_chosen, "Set the size of a square");
            self.look.cell_size = is_chosen.then(|| self.look.cell_size.unwrap_or(24));
            if let Some(size) = &mut self.look.cell_size {
                ui.add(DragValue::new(size).range(1..=256).suffix(" pixels"))
                    .accessible_name("Size of a square");
            }
        });
    }
}
