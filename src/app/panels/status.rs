use egui::{Color32, FontId, RichText, Ui};

use crate::app::state::AppState;
use crate::app::widgets::fixed_label;
use crate::life::grouped;

/// A part that outgrows its share widens in steps of this many points.
const WIDENING: f32 = 8.0;

pub(crate) fn status_bar(ui: &mut Ui, state: &AppState) {
    let biosphere = state.biosphere();
    let (counts, rule) = (biosphere.counts(), biosphere.rule());
    let [first, higher] = rule.state_names();
    let fate = match state.tab().simulation.identity() {
        Some(Ok(identity)) => identity.to_string(),
        Some(Err(cause)) => format!("fate unknown: {cause}"),
        None => "working out its fate…".to_owned(),
    };
    // Each part has a fixed share of the width, so a growing number moves nothing until it outgrows its
    // share.
    let parts = [
        (0.18, format!("Generation {}", grouped(biosphere.generation()))),
        (0.25, format!("{} {first}, {} {higher}", grouped(counts.in_state_one()), grouped(counts.higher))),
        (0.26, format!("{} · {rule}", biosphere.world())),
        (0.31, fate),
    ];
    ui.horizontal(|ui| {
        let width = ui.available_width() - 3.0 * 18.0;
        let size = if width < 950.0 { 12.0 } else { 14.0 };
        for (index, (share, text)) in parts.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            let font = FontId::proportional(size);
            let needed = ui.painter().layout_no_wrap(text.clone(), font, Color32::PLACEHOLDER).size().x;
            let room = (share * width).max((needed / WIDENING).ceil() * WIDENING).min(ui.available_width());
            fixed_label(ui, room, RichText::new(text).size(size));
        }
    });
}
