use egui::{RichText, Ui};

use crate::app::state::State;
use crate::app::widgets::fixed_label;
use crate::life::grouped;

pub(crate) fn status_bar(ui: &mut Ui, state: &State) {
    let biosphere = state.biosphere();
    let (population, rule) = (biosphere.population(), biosphere.rule());
    let outlook = match state.simulation.outlook() {
        Some(Ok(identity)) => identity.to_string(),
        Some(Err(cause)) => format!("fate unknown: {cause}"),
        None => "working out its fate…".to_owned(),
    };
    // Shares of the width, so that no part moves when a number grows.
    let parts = [
        (0.18, format!("Generation {}", grouped(biosphere.generation()))),
        (
            0.25,
            format!("{} regular, {} fertile", grouped(population.regular()), grouped(population.fertile())),
        ),
        (0.26, format!("{} · {rule}", biosphere.world())),
        (0.31, outlook),
    ];
    ui.horizontal(|ui| {
        let width = ui.available_width() - 3.0 * 18.0;
        let size = if width < 950.0 { 12.0 } else { 14.0 };
        for (index, (share, text)) in parts.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            fixed_label(ui, share * width, RichText::new(text).size(size));
        }
    });
}
