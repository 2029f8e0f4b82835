use egui::{DragValue, Ui};

use super::controls;
use crate::app::command::{Commands, PickCommand};
use crate::app::export_request::{ExportKind, ExportRequest};
use crate::app::file_purpose::FilePurpose;
use crate::app::tab::Tab;
use crate::export::PictureStyle;
use crate::life::{MAX_GENERATION, grouped, sentence};
use crate::teaching::worksheet::{DEFAULT_GENERATIONS, Page};

const PICTURES: [(ExportKind, &str); 3] = [
    (ExportKind::Picture, "Picture (PNG)"),
    (ExportKind::Animation, "Animation (GIF)"),
    (ExportKind::Table, "Populations (CSV)"),
];
const PAGES: [(ExportKind, &str); 2] = [
    (ExportKind::Worksheet(Page::Questions), "Blank grids to fill in"),
    (ExportKind::Worksheet(Page::Answers), "Answer key with counts"),
];

pub(crate) struct ExportDialog {
    /// The draft has the board and the selection as they were when the dialog opened.
    draft: Box<ExportRequest>,
    only_selection: bool,
}

impl ExportDialog {
    pub fn picture(tab: &Tab) -> Self {
        Self::new(tab, ExportKind::Picture, 30)
    }

    pub fn worksheet(tab: &Tab) -> Self {
        Self::new(tab, ExportKind::Worksheet(Page::Questions), DEFAULT_GENERATIONS.into())
    }

    fn new(tab: &Tab, kind: ExportKind, steps: u64) -> Self {
        let (biosphere, document) = (tab.biosphere().clone(), tab.simulation.document().clone());
        let draft = ExportRequest {
            kind,
            biosphere,
            document,
            region: tab.editor.selection,
            style: PictureStyle::default(),
            steps,
        };
        Self { draft: draft.into(), only_selection: true }
    }

    pub(super) const fn title(&self) -> &'static str {
        if matches!(self.draft.kind, ExportKind::Worksheet(_)) {
            "Printable worksheet (SVG)"
        } else {
            "Export"
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let choices: &[_] =
            if matches!(self.draft.kind, ExportKind::Worksheet(_)) { &PAGES } else { &PICTURES };
        ui.horizontal_wrapped(|ui| {
            for &(kind, label) in choices {
                ui.radio_value(&mut self.draft.kind, kind, label);
            }
        });
        ui.separator();
        let now = self.draft.biosphere.generation();
        if self.draft.kind != ExportKind::Picture {
            ui.horizontal(|ui| {
                let label = ui.label("Steps");
                ui.add(DragValue::new(&mut self.draft.steps).range(1..=MAX_GENERATION)).labelled_by(label.id);
                ui.weak(format!("generations {} to {}", grouped(now), grouped(now + self.draft.steps)));
            });
        }
        let is_picture = matches!(self.draft.kind, ExportKind::Picture | ExportKind::Animation);
        if is_picture {
            self.style_choice(ui);
        }
        let region = self.draft.region.filter(|_| self.only_selection && is_picture);
        let export = Box::new(ExportRequest { region, ..(*self.draft).clone() });
        let size = export.size();
        match &size {
            Ok(size) => drop(ui.weak(sentence(size))),
            Err(refusal) => controls::problem(ui, sentence(refusal)),
        }
        if controls::confirm_buttons(ui, "Choose a file…", size.is_ok(), commands) {
            commands.finish_dialog(PickCommand::Ask(FilePurpose::Export(export)));
        }
    }

    fn style_choice(&mut self, ui: &mut Ui) {
        if self.draft.region.is_some() {
            ui.checkbox(&mut self.only_selection, "Only the selection");
        }
        ui.checkbox(&mut self.draft.style.grid, "Grid lines");
        ui.checkbox(&mut self.draft.style.counts, "Neighbor counts");
        ui.horizontal(|ui| {
            let mut is_chosen = self.draft.style.cell_size.is_some();
            ui.checkbox(&mut is_chosen, "Set the size of a square");
            self.draft.style.cell_size = is_chosen.then(|| self.draft.style.cell_size.unwrap_or(24));
            if let Some(size) = &mut self.draft.style.cell_size {
                ui.add(DragValue::new(size).range(1..=256).suffix(" pixels"))
                    .accessible_name("Size of a square");
            }
        });
    }
}
