//! Asks how to read an ambiguous grid or list of coordinates, with a preview of each choice.

use egui::{DragValue, Image, Label, Rect, RichText, ScrollArea, Sense, TextureHandle, Ui, Vec2};

use super::controls;
use crate::app::canvas::Thumbnail;
use crate::app::command::{Commands, OpenCommand};
use crate::app::state::AppState;
use crate::app::text_source::TextSource;
use crate::app::theme::Palette;
use crate::engine::Biosphere;
use crate::files::{GridQuestion, LineRange, ReadError, Reading, Symbols};
use crate::life::{Critter, counted, printable, sentence};
use crate::simulation::BackgroundJob;

const PREVIEW: f32 = 200.0;
const LINE_HEIGHT: f32 = 15.0;
const LINES_SHOWN: f32 = 7.5;

pub(crate) struct ReadingDialog {
    source: TextSource,
    /// For a grid: why it could not be read, and what there is to choose from.
    grid: Option<(String, GridQuestion)>,
    lines: Option<LineRange>,
    /// The ways to read those lines, each with its label.
    choices: Vec<(Reading, String)>,
    chosen: usize,
    preview: Option<Preview>,
}

/// What one reading gives.
struct Preview {
    reading: Reading,
    job: BackgroundJob<Biosphere>,
    outcome: Option<Result<(Biosphere, TextureHandle), String>>,
}

impl ReadingDialog {
    /// Returns `None` if no choice of the user's could get past `error`.
    pub fn about(source: TextSource, error: &ReadError) -> Option<Self> {
        let grid = error.grid_question().map(|question| (error.to_string(), question.clone()));
        let lines = grid.as_ref().and_then(|(_, question)| question.board);
        let lists = error
            .readings()
            .iter()
            .map(|&list| (Reading { list: Some(list), ..Reading::default() }, list.to_string()));
        let choices =
            grid.as_ref().map_or_else(|| lists.collect(), |(_, question)| grid_choices(question, lines));
        (!choices.is_empty()).then_some(Self { source, grid, lines, choices, chosen: 0, preview: None })
    }

    pub(super) const fn title(&self) -> &'static str {
        if self.grid.is_some() { "How should this grid be read?" } else { "How should this list be read?" }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        match &self.grid {
            Some((cause, _)) => ui.label(format!("Could not read {cause}.")),
            None => ui.label(
                "Courses write lists of coordinates in different ways, and this one does not say which.",
            ),
        };
        ui.horizontal_top(|ui| {
            let frame = ui.allocate_exact_size(Vec2::splat(PREVIEW), Sense::hover()).0;
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.spacing_mut().interact_size.y = 20.0;
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                self.choose_lines(ui);
                for (index, (_, label)) in self.choices.iter().enumerate() {
                    ui.radio_value(&mut self.chosen, index, label);
                }
            });
            self.update_preview(ui, state);
            if let Some(Some(Ok((_, texture)))) = self.preview.as_ref().map(|preview| &preview.outcome) {
                paint_preview(ui, frame, texture);
            }
        });
        let outcome = self.preview.as_ref().and_then(|preview| preview.outcome.as_ref());
        match outcome {
            None => drop(ui.weak("Reading…")),
            Some(Ok((biosphere, _))) => {
                ui.weak(format!(
                    "{}; {}",
                    counted(biosphere.population().total(), "critter"),
                    biosphere.world()
                ));
            }
            Some(Err(cause)) => controls::problem(ui, cause),
        }
        if controls::confirm_buttons(ui, "Read it this way", outcome.is_some_and(Result::is_ok), commands) {
            commands
                .finish_dialog(OpenCommand::Load(self.source.clone(), self.choices[self.chosen].0.clone()));
        }
    }

    /// The file's lines, with those of the board marked. A click on a line moves the nearer end to it.
    fn choose_lines(&mut self, ui: &mut Ui) {
        let (Some((_, question)), Some(mut lines)) = (&self.grid, self.lines) else { return };
        let (all, palette) = (question.all_lines(), Palette::of(ui));
        ui.horizontal(|ui| {
            ui.label("The board is lines");
            ui.add(
                DragValue::new(&mut lines.first)
                    .range(all.first..=lines.last)
                    .speed(0.1)
                    .update_while_editing(false),
            )
            .accessible_name("First line");
            ui.label("to");
            ui.add(
                DragValue::new(&mut lines.last)
                    .range(lines.first..=all.last)
                    .speed(0.1)
                    .update_while_editing(false),
            )
            .accessible_name("Last line");
        });
        egui::Frame::new().fill(palette.board).stroke((1.0, palette.line)).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = LINE_HEIGHT;
            let height = LINES_SHOWN * LINE_HEIGHT;
            let area = ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink([false, true]);
            area.show_rows(ui, LINE_HEIGHT, question.lines().len(), |ui, shown| {
                for (number, start) in question.lines().skip(shown.start).take(shown.len()) {
                    let text = format!("{number:>3}  {}", printable(start.replace('\t', " ")));
                    let text = RichText::new(text).monospace().line_height(Some(LINE_HEIGHT));
                    let text = if lines.contains(number) {
                        text.background_color(palette.selected)
                    } else {
                        text.weak()
                    };
                    if ui
                        .add(Label::new(text).truncate().show_tooltip_when_elided(false).sense(Sense::CLICK))
                        .clicked()
                    {
                        let is_first = number <= lines.first.midpoint(lines.last);
                        *(if is_first { &mut lines.first } else { &mut lines.last }) = number;
                    }
                }
            });
        });
        ui.add_space(4.0);
        if self.lines.replace(lines) != Some(lines) {
            let symbols = self.choices[self.chosen].0.symbols.take();
            self.choices = grid_choices(question, self.lines);
            self.chosen =
                self.choices.iter().position(|(reading, _)| reading.symbols == symbols).unwrap_or(0);
        }
    }

    /// Reads the chosen way in the background, whenever that changes.
    fn update_preview(&mut self, ui: &Ui, state: &AppState) {
        let reading = &self.choices[self.chosen].0;
        self.preview.take_if(|preview| preview.reading != *reading);
        let preview = self.preview.get_or_insert_with(|| {
            let (source, options) = (self.source.clone(), state.memory().read_options(reading.clone()));
            let job = BackgroundJob::spawn(state.tasks.waker(), move |progress| {
                let opened = source.read(&options, progress).map_err(|error| sentence(error.cause()))?;
                Ok(opened.pattern.biosphere)
            });
            Preview { reading: reading.clone(), job, outcome: None }
        });
        if let Some(outcome) = preview.job.take_outcome() {
            let with_picture = |biosphere| {
                let texture = Thumbnail::new(&biosphere, PREVIEW as u64).texture(ui).clone();
                (biosphere, texture)
            };
            preview.outcome = Some(outcome.map(with_picture));
        }
    }
}

/// There is always at least one choice, so that the preview can say what is wrong with the lines.
fn grid_choices(question: &GridQuestion, lines: Option<LineRange>) -> Vec<(Reading, String)> {
    let choice = |symbols: Option<Symbols>| {
        let label = symbols.as_ref().map_or("The usual symbols".to_owned(), describe);
        (Reading { list: None, symbols, lines }, label)
    };
    let choices: Vec<_> = question.choices(lines).into_iter().map(Some).map(choice).collect();
    if choices.is_empty() { vec![choice(None)] } else { choices }
}

/// Such as `“x” is a critter, “o” is empty`.
fn describe(symbols: &Symbols) -> String {
    let meanings =
        [(Some(Critter::Regular), "a critter"), (Some(Critter::Fertile), "fertile"), (None, "empty")];
    let parts = meanings.into_iter().filter_map(|(meaning, words)| {
        let &(symbol, _) = symbols.0.iter().find(|&&(_, critter)| critter == meaning)?;
        Some(if symbol == ' ' { format!("blank is {words}") } else { format!("“{symbol}” is {words}") })
    });
    parts.collect::<Vec<_>>().join(", ")
}

fn paint_preview(ui: &Ui, frame: Rect, texture: &TextureHandle) {
    let (palette, squares) = (Palette::of(ui), texture.resolution_vec2());
    let rect = Rect::from_center_size(frame.center(), squares * PREVIEW / squares.max_elem());
    ui.painter().rect(rect, 0.0, palette.board, (1.0, palette.weak_text), egui::StrokeKind::Outside);
    Image::new(texture).paint_at(ui, rect);
    // Without lines, counting from 0 and from 1 look much the same.
    let square = rect.width() / squares.x;
    for along in (1..PREVIEW as u16).map(|line| f32::from(line) * square).filter(|_| square >= 5.0) {
        let painter = ui.painter_at(rect.shrink(0.5));
        painter.vline(rect.left() + along, rect.y_range(), (1.0, palette.grid));
        painter.hline(rect.x_range(), rect.top() + along, (1.0, palette.grid));
    }
}
