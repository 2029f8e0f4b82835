use egui::{Align2, Color32, CursorIcon, FontId, Label, RichText, Ui, vec2};
use egui_plot::{Line, LineStyle, Plot, VLine};

use crate::app::command::{Commands, TimeCommand};
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::life::{State, grouped};
use crate::simulation::{Sample, UndoStep};

const HEIGHT: f32 = 66.0;
const LEGEND_WIDTH: f32 = 160.0;
/// The plot spans at least this many generations, so that the first steps do not stretch it.
const MIN_SPAN: u64 = 30;

/// A line of the plot: its name, its color, and its value where that is known.
type Series<'a> = (&'a str, Color32, &'a dyn Fn(&Sample) -> Option<f32>);

/// The population over time. Pressing or dragging on it goes to that generation.
#[derive(Default)]
pub(crate) struct TimelinePanel {
    /// While the button is down, the generation that was last asked for.
    asked: Option<u64>,
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        let (timeline, palette) = (state.tab().simulation.timeline(), Palette::of(ui));
        let (first, last, now) =
            (timeline.first_generation(), timeline.last_generation(), state.biosphere().generation());
        let rule = state.biosphere().rule();
        let names = rule.state_names();
        let series: [Series<'_>; 4] = [
            (&names[0], palette.look(rule, State::ONE).fill, &|sample| Some(sample.in_state_one)),
            (&names[1], palette.look(rule, State::TWO).fill, &|sample| sample.higher_under(rule)),
            ("births", palette.born, &|sample| Some(sample.changes?.0)),
            ("deaths", palette.dies, &|sample| Some(sample.changes?.1)),
        ];
        let highest = timeline
            .samples()
            .iter()
            .flat_map(|sample| series.iter().filter_map(|(.., value)| value(sample)))
            .fold(1.0, f32::max);
        // Generations count from the first, since a plot's numbers are not exact past 2^53.
        let x = |generation: u64| generation.saturating_sub(first) as f64;
        let span = (last - first).max(MIN_SPAN) as f64;

        ui.add_space(4.0);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                vec2(LEGEND_WIDTH, HEIGHT),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    ui.set_min_width(LEGEND_WIDTH);
                    legend(ui, series.map(|(name, color, _)| (name, color)), first, last, highest);
                },
            );
            let plot = Plot::new("population")
                .height(HEIGHT)
                .show_axes(false)
                .show_grid(false)
                .show_x(false)
                .show_y(false);
            let plot = plot
                .show_crosshair(false)
                .allow_drag(false)
                .allow_zoom(false)
                .allow_scroll(false)
                .allow_boxed_zoom(false);
            let shown = plot.allow_double_click_reset(false).min_size(vec2(32.0, 32.0)).show(ui, |plot| {
                plot.set_plot_bounds_x(-0.005 * span..=1.005 * span);
                plot.set_plot_bounds_y(-0.06 * f64::from(highest)..=1.1 * f64::from(highest));
                for (index, (name, color, value)) in series.into_iter().enumerate().rev() {
                    let known = timeline.samples().chunk_by(|a, b| value(a).is_some() && value(b).is_some());
                    for stretch in
                        known.filter(|stretch| stretch.len() > 1 || index < 2 && value(&stretch[0]).is_some())
                    {
                        let points: Vec<_> = stretch
                            .iter()
                            .filter_map(|sample| Some([x(sample.generation), value(sample)?.into()]))
                            .collect();
                        plot.line(
                            Line::new(name, points)
                                .color(color)
                                .width(if index < 2 { 2.0 } else { 1.0 })
                                .allow_hover(false),
                        );
                    }
                }
                plot.vline(VLine::new("now", x(now)).color(palette.text).width(1.5).allow_hover(false));
                if let Some((goal, _)) =
                    state.tab().simulation.destination().filter(|(goal, _)| goal.abs_diff(now) > 1)
                {
                    plot.vline(
                        VLine::new("goal", x(goal))
                            .color(palette.accent)
                            .style(LineStyle::dashed_dense())
                            .allow_hover(false),
                    );
                }
            });
            if first == last {
                let (center, text) = (
                    shown.response.rect.center(),
                    "Step or run to plot the population, then drag here to move through time",
                );
                ui.painter().text(
                    center,
                    Align2::CENTER_CENTER,
                    text,
                    FontId::proportional(13.0),
                    palette.faint_text,
                );
            }
            let generation_at = |position| {
                (first + shown.transform.value_from_position(position).x.round().clamp(0.0, span) as u64)
                    .min(last)
            };
            let response = shown
                .response
                .clone()
                .accessible_name("Timeline")
                .on_hover_cursor(CursorIcon::ResizeHorizontal);
            let is_pressed = response.is_pointer_button_down_on() || response.clicked();
            match response.interact_pointer_pos().filter(|_| is_pressed).map(generation_at) {
                Some(goal) if self.asked.unwrap_or(now) == goal => {}
                Some(goal) => {
                    let undo = if self.asked.replace(goal).is_some() {
                        UndoStep::Continued
                    } else {
                        UndoStep::New("Go to generation")
                    };
                    commands.push(TimeCommand::GoTo(undo, goal));
                }
                None => self.asked = None,
            }
            if let Some(position) = response.hover_pos() {
                response.on_hover_text_at_pointer(format!(
                    "Generation {}. Drag to move through time.",
                    grouped(generation_at(position))
                ));
            }
        });
        ui.add_space(2.0);
    }
}

fn legend(ui: &mut Ui, series: [(&str, Color32); 4], first: u64, last: u64, highest: f32) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 15.0;
    let small = |text: String| Label::new(RichText::new(text).small().weak()).truncate();
    // Large numbers are rounded, since room is short and a sample is exact only up to 2^24.
    let brief = |number: f64| if number < 1e7 { grouped(number as u64) } else { format!("{number:.1e}") };
    ui.add(small(format!("Generations {} to {}", brief(first as f64), brief(last as f64))));
    ui.add(small(format!("Scale: 0 to {}", brief(highest.into()))));
    for pair in series.chunks(2) {
        ui.horizontal(|ui| {
            for &(name, color) in pair {
                let swatch = ui.allocate_exact_size(vec2(14.0, 3.0), egui::Sense::hover()).0;
                ui.painter().rect_filled(swatch, 1.0, color);
                crate::app::widgets::fixed_label(ui, 48.0, RichText::new(name).small().weak());
            }
        });
    }
}
