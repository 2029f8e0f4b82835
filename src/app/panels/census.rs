use egui::{Align, Button, Layout, ScrollArea, Ui};

use crate::app::action::Action;
use crate::app::command::{Commands, ToolCommand};
use crate::app::state::AppState;
use crate::app::widgets::closable_section;
use crate::engine::Biosphere;
use crate::life::{grouped, sentence};
use crate::simulation::BackgroundJob;
use crate::study::{self, Census};

/// The objects on the board, counted in the background whenever it changes.
#[derive(Default)]
pub(crate) struct CensusPanel {
    asked_about: Option<Biosphere>,
    counting: Option<BackgroundJob<Census>>,
    /// The generation that was counted, and the result.
    found: Option<(u64, Result<Census, String>)>,
    /// The index of the kind that was last clicked, and of the object that the click showed.
    shown: Option<(usize, usize)>,
}

impl CensusPanel {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        self.update(state);
        closable_section(ui, "Census", Action::Census, commands);
        let (generation, census) = match &self.found {
            Some((generation, Ok(census))) => (*generation, census),
            Some((_, Err(cause))) => return drop(ui.label(cause)),
            None => return drop(ui.weak("Counting…")),
        };
        let advice = if census.entries.is_empty() {
            "There are no critters."
        } else {
            "Click a kind to find each one in turn."
        };
        ui.weak(format!("At generation {}. {advice}", grouped(generation)));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for (index, entry) in census.entries.iter().enumerate() {
                    let shown = self.shown.filter(|(entry, _)| *entry == index).map(|(_, object)| object);
                    let total = grouped(entry.regions.len() as u64);
                    let count = shown.map_or(total.clone(), |object| format!("{} of {total}", object + 1));
                    if ui.add(Button::selectable(shown.is_some(), &entry.name).right_text(count)).clicked() {
                        let next = shown.map_or(0, |object| (object + 1) % entry.regions.len());
                        self.shown = Some((index, next));
                        commands.push(ToolCommand::Find(entry.regions[next]));
                    }
                }
            });
        });
    }

    fn update(&mut self, state: &AppState) {
        if let (Some(found), Some(counted)) =
            (self.counting.as_ref().and_then(BackgroundJob::take_outcome), &self.asked_about)
        {
            (self.found, self.counting, self.shown) = (Some((counted.generation(), found)), None, None);
        }
        // During a run the board changes too often to start again each time, so a count is left to finish.
        let may_start = self.counting.is_none() || !state.tab().simulation.is_running();
        if may_start
            && !self.asked_about.as_ref().is_some_and(|counted| counted.is_clone_of(state.biosphere()))
        {
            let biosphere = self.asked_about.insert(state.biosphere().clone()).clone();
            self.counting = Some(BackgroundJob::spawn(state.tasks.waker(), move |progress| {
                study::census(&biosphere, progress).map_err(sentence)
            }));
        }
    }
}
