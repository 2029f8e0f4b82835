use egui::{Button, Grid, RichText, TextEdit, Ui};

use super::inspector::explain_square;
use super::reasons::reasons;
use crate::app::action::Action;
use crate::app::command::{Commands, LessonCommand, PickCommand};
use crate::app::file_purpose::FilePurpose;
use crate::app::lesson::{Checker, ProgramOutput};
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::{edges_choice, field, fixed_label, section, with_keys};
use crate::life::{Edges, Place, counted, sentence};
use crate::teaching::check::{Options, Report, TestBoard, Verdict};

/// The buttons that go through the generations, or instructions while there are none.
pub(super) fn above_boards(ui: &mut Ui, checker: &Checker, state: &AppState, commands: &mut Commands) {
    let (Some(report), Some((index, generation))) = (&checker.report, &checker.shown) else {
        ui.add_space(ui.available_height() * 0.3);
        ui.vertical_centered(|ui| {
            let way = if state.accepts_dropped_files { "Drop" } else { "Open" };
            ui.heading(format!("{way} or paste what your Life program printed"));
            ui.weak("Menus, prompts and debug lines can stay in. Biosphere finds the boards,\nchecks each against the one before, and names the likely bug.");
        });
        return;
    };
    ui.horizontal(|ui| {
        if ui.add_enabled(*index > 0, Button::new("Previous")).clicked() {
            commands.push(LessonCommand::Backward);
        }
        if ui.add_enabled(index + 1 < report.boards(), Button::new("Next")).clicked() {
            commands.push(LessonCommand::Forward);
        }
        if let Some(first) = report.first_wrong()
            && ui.add_enabled(first != *index, Button::new("First wrong")).clicked()
        {
            commands.push(LessonCommand::ShowGeneration(first));
        }
        let (last, wrong) = (report.boards() - 1, counted(generation.wrong.len() as u64, "wrong square"));
        fixed_label(ui, ui.available_width(), format!("Generation {index} of {last}: {wrong}"));
    });
}

/// Returns the wrong square whose line the user points at.
pub(super) fn show(
    ui: &mut Ui,
    checker: &Checker,
    state: &AppState,
    commands: &mut Commands,
) -> Option<Place> {
    ui.horizontal(|ui| {
        for (label, action) in [("Open output…", Action::Open), ("Paste output", Action::Paste)] {
            if ui
                .button(label)
                .on_hover_text(with_keys("Check what your program printed", action, state))
                .clicked()
            {
                commands.push(action);
            }
        }
    });
    if let Some(output) = &checker.output {
        let watched =
            if matches!(output, ProgramOutput::File(_)) { ", checked again whenever it changes" } else { "" };
        ui.label(RichText::new(format!("{}{watched}", output.name())).small().weak());
    }
    if let Some(report) = &checker.report {
        verdict(ui, report);
    }
    let is_unreadable = checker.report.as_ref().is_some_and(|report| report.verdict == Verdict::Unreadable);
    let heading = egui::CollapsingHeader::new("Rule, edges and reading").open(is_unreadable.then_some(true));
    heading.show(ui, |ui| options(ui, checker, commands));
    let is_correct = checker.report.as_ref().is_some_and(|report| !report.unrevealed.is_empty());
    egui::CollapsingHeader::new("Test boards")
        .open(is_correct.then_some(true))
        .show(ui, |ui| test_boards(ui, commands));
    let (_, generation) = checker.shown.as_ref()?;
    ui.separator();
    explain_square(ui, generation.previous.as_ref(), None, state.tab().editor.pointed());
    if !generation.wrong.is_empty() {
        section(ui, "Wrong squares");
    }
    reasons(ui, generation.wrong.iter().map(|square| (square.place, square.reason.as_str())), commands)
}

fn verdict(ui: &mut Ui, report: &Report) {
    let palette = Palette::of(ui);
    ui.separator();
    ui.label(RichText::new(&report.headline).size(16.0).color(if report.verdict == Verdict::Correct {
        palette.born
    } else {
        palette.dies
    }));
    for diagnosis in &report.diagnoses {
        ui.label(RichText::new(format!("Likely bug ({})", diagnosis.mistake.id())).small().weak());
        ui.label(&diagnosis.explanation);
        ui.label(RichText::new(&diagnosis.hint).color(palette.accent));
    }
    for text in
        report.reason.as_deref().into_iter().chain(report.gathering.as_deref()).chain(report.coverage())
    {
        ui.label(text);
    }
    for mistake in &report.unrevealed {
        ui.label(RichText::new(format!("•  {}", mistake.summary())).size(13.0));
    }
    for note in &report.notes {
        ui.label(RichText::new(note).small().weak());
    }
}

fn options(ui: &mut Ui, checker: &Checker, commands: &mut Commands) {
    let mut options: Options = checker.options.clone();
    let mut edges = options.edges.unwrap_or(Edges::Dead);

    let mut problems = Vec::new();
    Grid::new("checker options").num_columns(2).show(ui, |ui| {
        ui.label("Edges");
        edges_choice(ui, &mut edges);
        ui.end_row();
        problems
            .extend(parsed(ui, "Rule", "B3/S23", &mut options.rule, |text| text.parse().map_err(sentence)));
        problems.extend(parsed(ui, "Symbols", "found by itself, or .*!", &mut options.symbols, |text| {
            text.parse().map_err(sentence)
        }));
        problems.extend(parsed(ui, "Size", "found by itself, or 10x8", &mut options.size, |text| {
            text.parse().map_err(sentence)
        }));
        problems.extend(parsed(ui, "Stride", "generations between boards", &mut options.stride, |text| {
            text.trim()
                .parse()
                .ok()
                .filter(|&stride| stride > 0)
                .ok_or("The stride is a whole number from 1.".into())
        }));
        ui.label("Start");
        ui.horizontal(|ui| {
            let name = checker
                .start_file
                .as_ref()
                .filter(|_| options.start.is_some())
                .and_then(|path| path.file_name());
            if name.is_some() && ui.button("Remove").clicked() {
                options.start = None;
            }
            let label = name.map_or("Choose…".into(), |name| name.to_string_lossy());
            if ui
                .add(Button::new(label).truncate())
                .on_hover_text("The board that the program was given, to check its first board too")
                .clicked()
            {
                commands.push(PickCommand::Ask(FilePurpose::CheckStart));
            }
        });
    });
    for problem in problems {
        ui.colored_label(ui.visuals().error_fg_color, problem);
    }
    if edges != options.edges.unwrap_or(Edges::Dead) {
        options.edges = Some(edges);
    }

    if options != checker.options {
        commands.push(LessonCommand::SetOptions(Box::new(options)));
    }
}

/// A text field for an option, which is detected if the field is empty. Returns what is wrong with the text.
fn parsed<T>(
    ui: &mut Ui,
    label: &str,
    hint: &str,
    value: &mut Option<T>,
    parse: fn(&str) -> Result<T, String>,
) -> Option<String> {
    let id = ui.scope_id().with(label);
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    field(ui, label, TextEdit::singleline(&mut text).hint_text(hint).desired_width(170.0));
    let outcome = (!text.is_empty()).then(|| parse(&text)).transpose();
    ui.data_mut(|data| data.insert_temp(id, text));
    outcome.map(|parsed| *value = parsed).err()
}

fn test_boards(ui: &mut Ui, commands: &mut Commands) {
    ui.label(RichText::new(TestBoard::ADVICE).size(13.0));
    for board in TestBoard::ALL {
        ui.label(board.name);
        ui.horizontal(|ui| {
            if ui.button("Copy as text").accessible_name(format!("Copy {}", board.name)).clicked() {
                commands.push(LessonCommand::CopyTestBoard(board));
            }
            if ui.button("Open on the board").accessible_name(format!("Open {}", board.name)).clicked() {
                commands.push(LessonCommand::OpenTestBoard(board));
            }
        });
    }
}
