//! What the pattern becomes, in full.

use egui::{Grid, Label, RichText, ScrollArea, Ui};

use super::period_map::PeriodMap;
use crate::app::action::Action;
use crate::app::background_answer::{BackgroundAnswer, Snapshot};
use crate::app::command::{ClipboardCommand, Commands, TimeCommand};
use crate::app::state::AppState;
use crate::app::widgets::{closable_section, section, working};
use crate::engine::StepOptions;
use crate::life::{Progress, grouped, sentence};
use crate::simulation::UndoStep;
use crate::study::{Identity, LongRun, Profile, census, profile};

/// An apgcode is shown up to this many characters. All of it can be copied.
const LONGEST_CODE: usize = 90;

#[derive(Default)]
pub(crate) struct InfoPanel {
    /// For the first generation that has settled.
    details: BackgroundAnswer<Snapshot, Details>,
}

enum Details {
    Repeats(Box<Profile>, Option<PeriodMap>),
    /// The name and the count of each sort of object.
    Leaves(Vec<(String, u64)>),
}

impl Details {
    fn of(
        identity: &Identity,
        first: &Snapshot,
        options: StepOptions,
        progress: &Progress,
    ) -> Result<Self, String> {
        if let Some(profile) = profile(identity, options, progress).map_err(sentence)? {
            let map = PeriodMap::new(&profile.periods);
            return Ok(Self::Repeats(Box::new(profile), map));
        }
        let entries = census(&first.0, Some(identity), options, progress).map_err(sentence)?.entries;
        Ok(Self::Leaves(
            entries.iter().map(|entry| (entry.object.name.clone(), entry.pieces.len() as u64)).collect(),
        ))
    }
}

impl InfoPanel {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        closable_section(ui, "What it becomes", Action::Info, commands);
        let simulation = &state.tab().simulation;
        let identity = match simulation.identity() {
            Some(Ok(identity)) => identity,
            Some(Err(cause)) => return drop(ui.label(sentence(cause))),
            None => return working(ui, "Working it out", simulation.identity_progress()),
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.label(RichText::new(sentence(identity)).size(16.0));
            if let Some(remark) = remark(identity) {
                ui.label(RichText::new(remark).size(13.0).weak());
            }
            let end = identity.first_settled().map(|first| first.generation()).or(identity.since);
            if let Some(end) = end.filter(|&end| end > simulation.state().last_edit().generation())
                && ui.button(format!("Go to generation {}", grouped(end))).clicked()
            {
                commands.push(TimeCommand::GoTo(UndoStep::New("Go to generation"), end));
            }
            self.show_details(ui, identity, state, commands);
        });
    }

    fn show_details(&mut self, ui: &mut Ui, identity: &Identity, state: &AppState, commands: &mut Commands) {
        let Some(first) = identity.first_settled() else { return };
        let (identity, options) = (identity.clone(), state.memory().side_work());
        self.details.ask(Snapshot(first.clone()), false, state.tasks.waker(), move |first, progress| {
            Details::of(&identity, &first, options, progress)
        });
        if self.details.delay().is_some() {
            return working(ui, "Measuring", self.details.fraction());
        }
        match self.details.latest().map(|(_, details)| details) {
            Some(Ok(Details::Repeats(profile, map))) => {
                section(ui, "Over one period");
                table(ui, profile.rows());
                if let Some(code) = &profile.apgcode {
                    apgcode(ui, code, commands);
                }
                if let Some(map) = map {
                    section(ui, "Period of each square");
                    map.show(ui);
                }
            }
            Some(Ok(Details::Leaves(objects))) => {
                section(ui, "It leaves");
                table(ui, objects.iter().map(|(name, count)| (name.as_str(), grouped(*count))));
            }
            Some(Err(cause)) => drop(ui.label(&*cause)),
            None => {}
        }
    }
}

fn remark(identity: &Identity) -> Option<&'static str> {
    match identity.long_run {
        Some(LongRun::Settles { .. }) => Some("From then on no object ever meets another."),
        Some(LongRun::Grows(_)) => Some("It grows forever: what it puts out in one period never meets anything again."),
        None => identity.is_open().then_some(
            "The search ends there, and sooner for a large pattern. The command biosphere identify --limit searches further.",
        ),
    }
}

fn table<'a>(ui: &mut Ui, rows: impl IntoIterator<Item = (&'a str, String)>) {
    Grid::new("info").num_columns(2).min_row_height(18.0).spacing([16.0, 2.0]).show(ui, |ui| {
        for (label, value) in rows {
            let meaning = match label {
                "Heat" => Some("How many squares change in an average step"),
                "Volatility" => Some("The share of the squares in use that ever change"),
                _ => None,
            };
            let label = ui.weak(label);
            meaning.map(|meaning| label.on_hover_text(meaning));
            ui.label(value);
            ui.end_row();
        }
    });
}

fn apgcode(ui: &mut Ui, code: &str, commands: &mut Commands) {
    let shown =
        if code.len() > LONGEST_CODE { format!("{}…", &code[..LONGEST_CODE]) } else { code.to_owned() };
    ui.add(Label::new(RichText::new(shown).monospace().size(12.0)).wrap());
    if ui.button("Copy apgcode").on_hover_text("The code by which Catagolue knows it").clicked() {
        commands.push(ClipboardCommand::Copied { text: code.to_owned(), remarks: Vec::new(), cut: None });
    }
}
