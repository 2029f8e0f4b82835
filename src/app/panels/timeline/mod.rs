mod plot;

use egui::{
    Button, CursorIcon, PopupAnchor, Rect, Response, RichText, Role, Sense, Tooltip, Ui, WidgetInfo, vec2,
};
use plot::{Plot, SampleValue, Series, rounded};

use crate::app::action::Action;
use crate::app::command::{Commands, TimeCommand};
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::action_button;
use crate::life::grouped;
use crate::simulation::UndoStep;

const SLIM_HEIGHT: f32 = 20.0;
const TALL_HEIGHT: f32 = 112.0;
const LEGEND_WIDTH: f32 = 92.0;
/// In the tall timeline, the room for the numbers to the left of the plot and below it.
const AXIS_ROOM: [f32; 2] = [56.0, 16.0];

/// The population over time, as a slim strip or a tall plot. Pressing or dragging on it goes to that
/// generation.
#[derive(Default)]
pub(crate) struct TimelinePanel {
    /// While the button is down, the generation that was last asked for.
    asked: Option<u64>,
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        let (timeline, is_tall) = (state.tab().simulation.timeline(), state.settings.timeline_open);
        let series = series(state, Palette::of(ui));
        // The slim strip has room only for the populations.
        let plotted = &series[..series.len() - if is_tall { 0 } else { 2 }];
        ui.spacing_mut().interact_size.y = SLIM_HEIGHT;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| legend(ui, if is_tall { plotted } else { &[] }, state, commands));
            let size = vec2(ui.available_width(), if is_tall { TALL_HEIGHT } else { SLIM_HEIGHT });
            let (mut rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Timeline"));
            if is_tall {
                rect = Rect::from_min_max(
                    rect.min + vec2(AXIS_ROOM[0], 4.0),
                    rect.max - vec2(0.0, AXIS_ROOM[1]),
                );
            }
            let values = timeline
                .samples()
                .iter()
                .flat_map(|sample| plotted.iter().filter_map(|series| (series.value)(sample)));
            let (first, last) = (timeline.first_generation(), timeline.last_generation());
            let plot = Plot { rect, first, last, highest: values.fold(1.0, f32::max) };
            plot.paint(ui, plotted, is_tall, state);
            self.scrub(&response, &plot, state, commands);
            if let Some(position) = response.hover_pos().filter(|_| first < last) {
                readout(ui, &response, &plot, plot.generation_at(position), &series, state);
            }
            response.on_hover_cursor(CursorIcon::ResizeHorizontal);
        });
    }

    fn scrub(&mut self, response: &Response, plot: &Plot, state: &AppState, commands: &mut Commands) {
        let is_pressed = response.is_pointer_button_down_on() || response.clicked();
        match response
            .interact_pointer_pos()
            .filter(|_| is_pressed)
            .map(|position| plot.generation_at(position))
        {
            Some(goal) if self.asked.unwrap_or(state.biosphere().generation()) == goal => {}
            Some(goal) => {
                let goes_on = self.asked.replace(goal).is_some();
                let undo = if goes_on { UndoStep::Continued } else { UndoStep::New("Go to generation") };
                commands.push(TimeCommand::GoTo(undo, goal));
            }
            None => self.asked = None,
        }
    }
}

/// The populations, and then the births and the deaths. The higher states have a line only if there were any.
fn series(state: &AppState, palette: &Palette) -> Vec<Series> {
    let rule = state.biosphere().rule();
    let [first, higher] = rule.state_names().map(str::to_owned);
    let [first_color, higher_color] = rule.zoomed_out_colors();
    let population =
        |name, color, value: SampleValue| Series { name, color: palette.fill(color), width: 2.0, value };
    let change =
        |name: &str, color, value: SampleValue| Series { name: name.to_owned(), color, width: 1.0, value };
    let samples = state.tab().simulation.timeline().samples();
    let has_higher = samples.iter().any(|sample| sample.higher_under(rule) > Some(0.0));
    let first = if has_higher { first } else { "critters".to_owned() };
    let mut series = vec![population(first, first_color, Box::new(|sample| Some(sample.in_state_one)))];
    if has_higher {
        series.push(population(higher, higher_color, Box::new(move |sample| sample.higher_under(rule))));
    }
    series.push(change("births", palette.born, Box::new(|sample| Some(sample.changes?.0))));
    series.push(change("deaths", palette.dies, Box::new(|sample| Some(sample.changes?.1))));
    series
}

fn legend(ui: &mut Ui, series: &[Series], state: &AppState, commands: &mut Commands) {
    ui.set_width(LEGEND_WIDTH);
    (ui.spacing_mut().button_padding.y, ui.spacing_mut().item_spacing.y) = (1.0, 1.0);
    let arrow = if state.settings.timeline_open { '⏷' } else { '⏶' };
    let button =
        Button::new(RichText::new(format!("{arrow} Timeline")).small()).min_size(vec2(LEGEND_WIDTH, 0.0));
    action_button(ui, button, Action::TallTimeline, state, commands)
        .accessible_name(Action::TallTimeline.label());
    for Series { name, color, .. } in series {
        ui.horizontal(|ui| {
            let swatch = ui.allocate_exact_size(vec2(14.0, 3.0), Sense::hover()).0;
            ui.painter().rect_filled(swatch, 1.0, *color);
            ui.label(RichText::new(name).small().weak());
        });
    }
}

/// The numbers of the sample that is nearest to `generation`. A long run keeps only some generations' numbers.
fn readout(ui: &Ui, response: &Response, plot: &Plot, generation: u64, series: &[Series], state: &AppState) {
    let samples = state.tab().simulation.timeline().samples();
    let Some(sample) = samples.iter().min_by_key(|sample| sample.generation.abs_diff(generation)) else {
        return;
    };
    let values = series
        .iter()
        .filter_map(|series| Some(format!("{} {}", rounded((series.value)(sample)?.into()), series.name)));
    let text =
        format!("Generation {}: {}", grouped(sample.generation), values.collect::<Vec<_>>().join(", "));
    let x = plot.x(sample.generation);
    ui.painter().vline(x, plot.rect.y_range(), (1.0, Palette::of(ui).accent));
    let anchor = PopupAnchor::ParentRect(Rect::from_x_y_ranges(x..=x, plot.rect.y_range()));
    let mut tooltip = Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, anchor);
    tooltip.popup = tooltip.popup.align(egui::RectAlign::TOP);
    tooltip.show(|ui| ui.add(egui::Label::new(text).extend()));
}
