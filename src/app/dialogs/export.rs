use egui::{DragValue, Ui};

use crate::app::command::{Command, Commands};
use crate::app::exporting::{Export, Product};
use crate::app::purpose::Purpose;
use crate::app::state::State;
use crate::export::Look;
use crate::life::{MAX_GENERATION, grouped, sentence};
use crate::teaching::worksheet::{DEFAULT_GENERATIONS, Page};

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
    /// With the board and the selection as they were when the dialog opened.
    draft: Box<Export>,
    only_selection: bool,
}

impl ExportDialog {
    pub fn picture(state: &State) -> Self {
        Self::new(state, Product::Picture, 30)
    }

    pub fn worksheet(state: &State) -> Self {
        Self::new(state, Product::Worksheet(Page::Questions), DEFAULT_GENERATIONS.into())
    }

    fn new(state: &State, product: Product, steps: u64) -> Self {
        let (biosphere, document) = (state.biosphere().clone(), state.simulation.document().clone());
        let draft = Export {
            product,
            biosphere,
            document,
            region: state.editor.selection,
            look: Look::default(),
            steps,
        };
        Self { draft: draft.into(), only_selection: true }
    }

    pub(super) const fn title(&self) -> &'static str {
        if matches!(self.draft.product, Product::Worksheet(_)) {
            "Printable worksheet (SVG)"
        } else {
            "Export"
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let choices: &[_] =
            if matches!(self.draft.product, Product::Worksheet(_)) { &PAGES } else { &PICTURES };
        ui.horizontal_wrapped(|ui| {
            for &(product, label) in choices {
                ui.radio_value(&mut self.draft.product, product, label);
            }
        });
        ui.separator();
        let now = self.draft.biosphere.generation();
        if self.draft.product != Product::Picture {
            ui.horizontal(|ui| {
                let label = ui.label("Steps");
                ui.add(DragValue::new(&mut self.draft.steps).range(1..=MAX_GENERATION)).labelled_by(label.id);
                ui.weak(format!("generations {} to {}", grouped(now), grouped(now + self.draft.steps)));
            });
        }
        let is_picture = matches!(self.draft.product, Product::Picture | Product::Animation);
        if is_picture {
            self.look_choice(ui);
        }
        let region = self.draft.region.filter(|_| self.only_selection && is_picture);
        let export = Box::new(Export { region, ..(*self.draft).clone() });
        let size = export.size();
        match &size {
            Ok(size) => drop(ui.weak(sentence(size))),
            Err(refusal) => super::problem(ui, sentence(refusal)),
        }
        if super::agree(ui, "Choose a file…", size.is_ok(), commands) {
            commands.finish_dialog(Command::Pick(Purpose::Export(export)));
        }
    }

    fn look_choice(&mut self, ui: &mut Ui) {
        if self.draft.region.is_some() {
            ui.checkbox(&mut self.only_selection, "Only the selection");
        }
        ui.checkbox(&mut self.draft.look.grid, "Grid lines");
        ui.checkbox(&mut self.draft.look.counts, "Neighbor counts");
        ui.horizontal(|ui| {
            let mut is_chosen = self.draft.look.cell_size.is_some();
            ui.checkbox(&mut is_chosen, "Set the size of a square");
            self.draft.look.cell_size = is_chosen.then(|| self.draft.look.cell_size.unwrap_or(24));
            if let Some(size) = &mut self.draft.look.cell_size {
                ui.add(DragValue::new(size).range(1..=256).suffix(" pixels"))
                    .accessible_name("Size of a square");
            }
        });
    }
}
