use egui::{Image, Rect, Sense, TextureHandle, Ui, Vec2};

use crate::app::canvas::thumbnail;
use crate::app::command::{Command, Commands, Source};
use crate::app::theme::Palette;
use crate::engine::Biosphere;
use crate::files::ListReading;
use crate::life::counted;

const PREVIEW: f32 = 200.0;

/// Asks how to read a list of coordinates, and shows what each way gives.
pub(crate) struct ReadingDialog {
    source: Source,
    readings: Vec<(ListReading, Result<Biosphere, String>)>,
    chosen: usize,
    preview: Option<(usize, TextureHandle)>,
}

impl ReadingDialog {
    pub fn new(source: Source, readings: Vec<(ListReading, Result<Biosphere, String>)>) -> Self {
        Self { source, readings, chosen: 0, preview: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        ui.label("Courses write lists of coordinates in different ways, and this one does not say which.");
        ui.horizontal_top(|ui| {
            self.preview(ui);
            ui.vertical(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                super::scrolling(ui, |ui| {
                    for (index, (reading, _)) in self.readings.iter().enumerate() {
                        ui.radio_value(&mut self.chosen, index, reading.to_string());
                    }
                });
            });
        });
        let (reading, outcome) = &self.readings[self.chosen];
        match outcome {
            Ok(biosphere) => drop(ui.weak(format!(
                "{}; {}",
                counted(biosphere.population().total(), "critter"),
                biosphere.world()
            ))),
            Err(cause) => super::problem(ui, cause),
        }
        if super::agree(ui, "Read it this way", outcome.is_ok(), commands) {
            commands.finish_dialog(Command::Load(self.source.clone(), Some(*reading)));
        }
    }

    fn preview(&mut self, ui: &mut Ui) {
        let (frame, palette) =
            (ui.allocate_exact_size(Vec2::splat(PREVIEW), Sense::hover()).0, Palette::of(ui));
        let Ok(biosphere) = &self.readings[self.chosen].1 else { return };
        self.preview.take_if(|(shown, _)| *shown != self.chosen);
        let (_, texture) = self
            .preview
            .get_or_insert_with(|| (self.chosen, thumbnail(ui.ctx(), biosphere, PREVIEW as u64, palette)));
        let rect = Rect::from_center_size(
            frame.center(),
            texture.resolution_vec2() * PREVIEW / texture.resolution_vec2().max_elem(),
        );
        ui.painter().rect(rect, 0.0, palette.board, (1.0, palette.weak_text), egui::StrokeKind::Outside);
        Image::new(&*texture).paint_at(ui, rect);
        // Without lines, counting from 0 and from 1 look much the same.
        let square = rect.width() / texture.resolution_vec2().x;
        for along in (1..PREVIEW as u16).map(|line| f32::from(line) * square).filter(|_| square >= 5.0) {
            let painter = ui.painter_at(rect.shrink(0.5));
            painter.vline(rect.left() + along, rect.y_range(), (1.0, palette.grid));
            painter.hline(rect.x_range(), rect.top() + along, (1.0, palette.grid));
        }
    }
}
