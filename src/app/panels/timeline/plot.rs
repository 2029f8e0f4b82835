//! Draws the timeline's lines and axes.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, StrokeKind, Ui, pos2, vec2};

use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::life::grouped;
use crate::simulation::Sample;

/// The plot spans at least this many generations, so that the first steps do not stretch it.
const MIN_SPAN: u64 = 30;

pub(super) type SampleValue = Box<dyn Fn(&Sample) -> Option<f32>>;

/// A line of the plot.
pub(super) struct Series {
    pub name: String,
    pub color: Color32,
    pub width: f32,
    /// Its value, where that is known.
    pub value: SampleValue,
}

/// Where generations and populations are on the screen.
pub(super) struct Plot {
    pub rect: Rect,
    pub first: u64,
    pub last: u64,
    pub highest: f32,
}

impl Plot {
    /// The room inside the frame, which keeps the lines clear of it.
    fn inner(&self) -> Rect {
        self.rect.shrink2(vec2(4.0, 3.0))
    }

    fn span(&self) -> u64 {
        (self.last - self.first).max(MIN_SPAN)
    }

    /// Generations count from the first, since floating point is not exact past 2^53.
    pub fn x(&self, generation: u64) -> f32 {
        egui::lerp(
            self.inner().x_range(),
            (generation.saturating_sub(self.first) as f64 / self.span() as f64) as f32,
        )
    }

    fn y(&self, value: f32) -> f32 {
        egui::lerp(self.inner().bottom_up_range(), value / self.highest)
    }

    pub fn generation_at(&self, position: Pos2) -> u64 {
        let share = egui::remap_clamp(position.x, self.inner().x_range(), 0.0..=1.0);
        (self.first + (f64::from(share) * self.span() as f64).round() as u64).min(self.last)
    }

    pub fn paint(&self, ui: &Ui, series: &[Series], is_tall: bool, state: &AppState) {
        let (palette, painter, simulation) = (Palette::of(ui), ui.painter(), &state.tab().simulation);
        painter.rect(self.rect, 3.0, palette.board, (1.0, palette.line), StrokeKind::Inside);
        if self.first == self.last {
            let advice = "Step or run to plot the population, then drag here to move through time";
            painter.text(
                self.rect.center(),
                Align2::CENTER_CENTER,
                advice,
                FontId::proportional(12.0),
                palette.faint_text,
            );
            return;
        }
        if is_tall {
            self.population_axis(painter, palette);
        }
        let within = painter.with_clip_rect(self.rect);
        for Series { color, width, value, .. } in series.iter().rev() {
            // On the slim strip, the numbers have to be read over the lines.
            let stroke = if is_tall { (*width, *color) } else { (1.5, color.gamma_multiply(0.55)) };
            for known in simulation.timeline().samples().split(|sample| value(sample).is_none()) {
                let points = known
                    .iter()
                    .filter_map(|sample| Some(pos2(self.x(sample.generation), self.y(value(sample)?))));
                within.line(points.collect(), stroke);
            }
        }
        self.generation_axis(painter, is_tall, palette);
        let now = simulation.current().generation();
        within.vline(self.x(now), self.rect.y_range(), (2.0, palette.text));
        if let Some((goal, _)) = simulation.destination().filter(|(goal, _)| goal.abs_diff(now) > 1) {
            let ends = [self.rect.top(), self.rect.bottom()].map(|y| pos2(self.x(goal), y));
            within.extend(Shape::dashed_line(&ends, (1.0, palette.accent), 4.0, 3.0));
        }
    }

    fn population_axis(&self, painter: &Painter, palette: &Palette) {
        let step = round_step(f64::from(self.highest) / 4.0);
        for value in
            (0..).map(|index| f64::from(index) * step).take_while(|&value| value <= self.highest.into())
        {
            let y = self.y(value as f32);
            painter.hline(self.inner().x_range(), y, (1.0, palette.grid));
            painter.text(
                pos2(self.rect.left() - 4.0, y),
                Align2::RIGHT_CENTER,
                rounded(value),
                FontId::proportional(11.0),
                palette.weak_text,
            );
        }
    }

    /// The numbers are below the tall plot, and on the slim strip.
    fn generation_axis(&self, painter: &Painter, is_tall: bool, palette: &Palette) {
        let label_width = 7.0 * grouped(self.last).len() as f32 + 60.0;
        let step =
            round_step(self.span() as f64 * f64::from(label_width / self.rect.width().max(label_width)))
                as u64;
        for generation in
            (self.first.div_ceil(step)..=(self.first + self.span()) / step).map(|index| index * step)
        {
            let (x, bottom) = (self.x(generation), self.rect.bottom());
            let label = painter.layout_no_wrap(
                grouped(generation),
                FontId::proportional(11.0),
                if is_tall { palette.weak_text } else { palette.text },
            );
            let (tick, corner) = if is_tall {
                (bottom..=bottom + 3.0, pos2(x - label.size().x / 2.0, bottom + 3.0))
            } else {
                (bottom - 6.0..=bottom, pos2(x + 3.0, bottom - label.size().y - 1.0))
            };
            painter.vline(x, tick, (1.0, palette.weak_text));
            if corner.x + label.size().x < self.rect.right() {
                painter.galley(corner, label, palette.weak_text);
            }
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1.0).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// Large populations are rounded, since a sample is exact only up to 2^24.
pub(super) fn rounded(population: f64) -> String {
    if population < 1e7 { grouped(population as u64) } else { format!("{population:.2e}") }
}
