use egui::{Button, RichText, ScrollArea, Ui, vec2};

use super::reasons::square_line;
use crate::app::command::Commands;
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::section;
use crate::engine::Biosphere;
use crate::life::{Fate, Forecast, Place, Region, Rule, RuleFile, counted, listed};

/// The list of changes is made on the window's thread, so it covers at most this many squares.
const MAX_SQUARES: u128 = 160 * 160;
const EXPLANATION_HEIGHT: f32 = 112.0;
const LONG_EXPLANATION_HEIGHT: f32 = 196.0;
const ROW_HEIGHT: f32 = 20.0;

/// Debug mode's panel: the pointed square in words, and the coming births and deaths.
#[derive(Default)]
pub(crate) struct InspectorPanel {
    listed: Option<(Biosphere, Region)>,
    changes: Vec<Forecast>,
    /// The square whose line was pointed at in the last frame.
    lit: Option<Place>,
}

impl InspectorPanel {
    /// Returns the square whose line the user points at.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &AppState,
        visible: Option<Region>,
        commands: &mut Commands,
    ) -> Option<Place> {
        let biosphere = state.biosphere();
        let explained = self.lit.take();
        explain_square(
            ui,
            Some(biosphere),
            state.tab().simulation.previous(),
            explained.or(state.tab().editor.pointed()),
        );
        ui.separator();
        section(ui, "Next generation");
        let Some(active) = biosphere.active_region() else {
            ui.weak("The board is empty, so nothing changes.");
            return None;
        };
        let is_whole = active.area() <= MAX_SQUARES;
        let in_view = visible.and_then(|visible| visible.intersection(active));
        let Some(region) =
            (if is_whole { Some(active) } else { in_view }).filter(|region| region.area() <= MAX_SQUARES)
        else {
            ui.weak("Zoom in on the pattern to list its births and deaths.");
            return None;
        };
        if !self
            .listed
            .as_ref()
            .is_some_and(|(listed, within)| listed.is_clone_of(biosphere) && *within == region)
        {
            let forecasts = region.places().zip(biosphere.patch(region).map_forecasts(|forecast| forecast));
            self.changes = forecasts
                .filter(|(_, forecast)| forecast.fate.is_change())
                .map(|(place, forecast)| forecast.with_place(place))
                .collect();
            self.changes.sort_by_key(|forecast| forecast.fate != Fate::Born);
            self.listed = Some((biosphere.clone(), region));
        }
        let count = |is_wanted: fn(Fate) -> bool, noun| {
            counted(self.changes.iter().filter(|forecast| is_wanted(forecast.fate)).count() as u64, noun)
        };
        let others = biosphere.rule().as_file().map(|_| count(|fate| fate == Fate::Changes, "change"));
        let kinds = [count(|fate| fate == Fate::Born, "birth"), count(Fate::is_death, "death")]
            .into_iter()
            .chain(others);
        ui.label(format!("{}{}", listed(kinds, "and"), if is_whole { "" } else { " in view" }));
        ui.label(RichText::new(legend(biosphere.rule())).small().weak());
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding = vec2(2.0, 1.0);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            self.changes.len(),
            |ui, rows| {
                for forecast in &self.changes[rows] {
                    let color = Palette::of(ui).change(forecast.fate);
                    let line = Button::new(
                        RichText::new(describe(forecast, biosphere.rule())).size(13.0).color(color),
                    )
                    .truncate();
                    self.lit = square_line(ui, line, forecast.place, commands).or(self.lit);
                }
            },
        );
        if self.lit != explained {
            ui.ctx().request_repaint();
        }
        self.lit
    }
}

/// Names the parts of the lines that [`describe`] makes.
fn legend(rule: Rule) -> &'static str {
    match rule.as_file().map(RuleFile::is_table) {
        None => "(row, column), count, reason",
        Some(true) => "(row, column), the table's line, next state",
        Some(false) => "(row, column), next state",
    }
}

fn describe(forecast: &Forecast, rule: Rule) -> String {
    let (Place { row, column }, is_from_file) = (forecast.place, rule.as_file().is_some());
    let measure = match is_from_file {
        true => "line",
        false if forecast.is_weighted() => "weight",
        false => "count",
    };
    let count = forecast
        .label()
        .filter(|_| rule.as_file().is_none_or(RuleFile::is_table))
        .map(|count| format!("{measure} {count}, "))
        .unwrap_or_default();
    let outcome = if is_from_file {
        format!("becomes {}", rule.style(forecast.next()).name)
    } else {
        forecast.fate.label().to_owned()
    };
    format!("({row}, {column}) {count}{outcome}")
}

/// What the rule makes of `place` in `biosphere`, and what it last did there if `previous` is known.
/// The height depends only on the rule, so that the list below stays put.
pub(super) fn explain_square(
    ui: &mut Ui,
    biosphere: Option<&Biosphere>,
    previous: Option<&Biosphere>,
    place: Option<Place>,
) {
    let has_short_words = biosphere.is_none_or(|biosphere| biosphere.rule().family().only_counts_neighbors());
    let height = if has_short_words { EXPLANATION_HEIGHT } else { LONG_EXPLANATION_HEIGHT };
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        ui.set_min_height(height);
        section(ui, "Why");
        if let Some(biosphere) = biosphere.filter(|biosphere| biosphere.applied_rule() != biosphere.rule()) {
            let note = format!(
                "B0 would fill empty space, so this generation runs as {}.",
                biosphere.applied_rule()
            );
            ui.label(RichText::new(note).size(13.0).weak());
        }
        let Some((biosphere, place)) = biosphere.zip(place) else {
            ui.weak("Point at a square to see why it lives or dies.");
            return;
        };
        ui.label(RichText::new(biosphere.forecast(place).explanation()).size(15.0));
        if let Some(event) = previous.and_then(|previous| previous.forecast(place).recollection()) {
            ui.label(RichText::new(event).size(13.0).weak());
        }
    });
}
