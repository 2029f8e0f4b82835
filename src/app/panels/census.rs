use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};

use crate::app::action::Action;
use crate::app::background_answer::{BackgroundAnswer, Snapshot};
use crate::app::command::{CensusCommand, Commands, ToolCommand};
use crate::app::state::AppState;
use crate::app::widgets::{PROGRESS_INTERVAL, closable_section, working};
use crate::life::{grouped, sentence};
use crate::study::{self, Census, IdentityKind};

/// The objects on the board, counted in the background whenever it changes.
#[derive(Default)]
pub(crate) struct CensusPanel {
    /// For a board, and whether its fate was known.
    census: BackgroundAnswer<(Snapshot, bool), Census>,
    /// The index of the kind that was last clicked, and of the object that the click showed.
    shown: Option<(usize, usize)>,
}

impl CensusPanel {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        self.update(state);
        closable_section(ui, "Census", Action::Census, commands);
        let is_slow = self.census.delay().is_some_and(|delay| delay > 5 * PROGRESS_INTERVAL)
            && !state.tab().is_running();
        let fraction = self.census.fraction();
        if self.census.delay().is_some() {
            ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
        }
        let (board, census) = match self.census.latest().filter(|_| !is_slow) {
            Some(((board, _), Ok(census))) => (&board.0, &*census),
            Some((_, Err(cause))) => return drop(ui.label(&*cause)),
            None => return working(ui, "Counting", fraction),
        };
        let advice = if census.entries.is_empty() {
            "There are no critters."
        } else {
            "Click a kind to find each one in turn."
        };
        ui.weak(format!("At generation {}. {advice}", grouped(board.generation())));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for (index, entry) in census.entries.iter().enumerate() {
                    let (object, pieces) = (&entry.object, &entry.pieces);
                    let shown = self.shown.filter(|(entry, _)| *entry == index).map(|(_, object)| object);
                    let total = grouped(pieces.len() as u64);
                    let count = shown.map_or(total.clone(), |object| format!("{} of {total}", object + 1));
                    if ui
                        .add(Button::selectable(shown.is_some(), &object.name).right_text(count).truncate())
                        .clicked()
                    {
                        let next = shown.map_or(0, |object| (object + 1) % pieces.len());
                        self.shown = Some((index, next));
                        commands.push(ToolCommand::Find(pieces[next].bounds()));
                    }
                    if shown.is_none() && (object.has_own_name || object.apgcode.is_none()) {
                        continue;
                    }
                    ui.indent(index, |ui| {
                        if let Some(code) = &object.apgcode {
                            ui.add(Label::new(RichText::new(code).monospace().size(12.0).weak()).truncate());
                        }
                        if let Some((shown, period)) = shown.zip(object.period)
                            && object.kind != IdentityKind::Unknown
                            && ui.button("Go back to when it formed").clicked()
                        {
                            commands.push(CensusCommand::FindFormation {
                                piece: pieces[shown].clone(),
                                period,
                                board: board.clone(),
                            });
                        }
                    });
                }
            });
        });
    }

    fn update(&mut self, state: &AppState) {
        let (simulation, options) = (&state.tab().simulation, state.memory().side_work());
        let identity = simulation
            .identity()
            .and_then(|identity| identity.as_ref().ok())
            .filter(|identity| !identity.is_open())
            .cloned();
        let question = (Snapshot(state.biosphere().clone()), identity.is_some());
        let has_arrived = self.census.ask(
            question,
            simulation.is_running(),
            state.tasks.waker(),
            move |(board, _), progress| {
                study::census(&board.0, identity.as_ref(), options, progress).map_err(sentence)
            },
        );
        if has_arrived {
            self.shown = None;
        }
    }
}
