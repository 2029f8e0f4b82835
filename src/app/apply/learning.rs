//! The checker and the prediction exercise.

use std::path::PathBuf;

use crate::app::App;
use crate::app::command::AppCommand;
use crate::app::lesson::{CheckResult, Checker, LessonCommand, Prediction, ProgramOutput, TabScreen};
use crate::app::tasks::TaskKind;
use crate::files::{self, Reading};
use crate::life::sentence;
use crate::simulation::BackgroundJob;
use crate::teaching::Score;
use crate::teaching::check::{Audience, Options};

impl App {
    pub(super) fn start_checker(&mut self) {
        if !matches!(self.state.screen, TabScreen::Checker(_)) {
            self.enter(TabScreen::Checker(Box::default()));
        }
    }

    pub(super) fn start_prediction(&mut self) {
        self.predict_from(self.biosphere().clone());
    }

    fn predict_from(&mut self, given: crate::engine::Biosphere) {
        match Prediction::new(given) {
            Ok(prediction) => {
                self.enter(TabScreen::Prediction(Box::new(prediction)));
                if self.state.editor.tool == crate::app::editor::Tool::Selector {
                    self.take_tool(crate::app::editor::Editor::default().tool);
                }
            }
            Err(cause) => self.state.notices.fail(sentence(cause)),
        }
    }

    fn enter(&mut self, screen: TabScreen) {
        let state = &mut self.state;
        state.simulation.pause();
        state.tasks.cancel(TaskKind::Checking);
        state.screen = screen;
        state.notices.drop_temporary();
        let editor = &mut state.editor;
        (editor.pending_stamp, editor.drag, editor.cursor, editor.hovered) = (None, None, None, None);
        self.fit();
    }

    pub(super) fn learn(&mut self, command: LessonCommand) {
        match (command, &mut self.state.screen) {
            (LessonCommand::Leave, _) => self.enter(TabScreen::Board),
            (LessonCommand::CopyTestBoard(board), _) => self.copied(board.text(), None),
            (LessonCommand::OpenTestBoard(board), _) => self.open_board(board.name, board.biosphere()),

            (LessonCommand::Forward, TabScreen::Prediction(prediction)) => match prediction.score.take() {
                None => prediction.score = Some(Score::of(&prediction.given, &prediction.marks)),
                Some(_) => match prediction.given.advanced(1) {
                    Ok(next) => self.predict_from(next),
                    Err(halt) => self.state.notices.fail(sentence(halt)),
                },
            },
            (LessonCommand::Backward, TabScreen::Prediction(prediction)) => prediction.score = None,

            (LessonCommand::Forward, TabScreen::Checker(checker)) => {
                checker.show_generation(checker.shown.as_ref().map_or(0, |shown| shown.0 + 1))
            }
            (LessonCommand::Backward, TabScreen::Checker(checker)) => {
                checker.show_generation(checker.shown.as_ref().map_or(0, |shown| shown.0.saturating_sub(1)));
            }
            (LessonCommand::ShowGeneration(index), TabScreen::Checker(checker)) => {
                checker.show_generation(index)
            }
            (LessonCommand::CheckText(text), _) => {
                self.recheck(|checker| checker.output = Some(ProgramOutput::Pasted(text)))
            }
            (LessonCommand::SetOptions(options), _) => self.recheck(|checker| checker.options = *options),
            (LessonCommand::SetStart(path, start), _) => self
                .recheck(|checker| (checker.start_file, checker.options.start) = (Some(path), Some(start))),
            (LessonCommand::Checked(checked), _) => self.take_report(*checked),
            // The screen that it was meant for is gone.
            _ => {}
        }
    }

    pub(super) fn check_file(&mut self, path: PathBuf) {
        self.recheck(|checker| checker.output = Some(ProgramOutput::File(path)));
    }

    pub(super) fn load_checked_start(&mut self, path: PathBuf) {
        let options = self.state.settings.read_options(Reading::default());
        self.state.tasks.start(TaskKind::Opening, move |progress| {
            let opened = files::open(&path, &options, progress).map_err(|error| error.to_string())?;
            Ok(LessonCommand::SetStart(path, opened.pattern.biosphere).into())
        });
    }

    pub(in crate::app) fn watch_checked_file(&mut self) {
        if matches!(&self.state.screen, TabScreen::Checker(checker) if checker.watch.as_ref().and_then(BackgroundJob::take_outcome).is_some())
        {
            self.recheck(|_| {});
        }
    }

    fn recheck(&mut self, change: impl FnOnce(&mut Checker)) {
        let TabScreen::Checker(checker) = &mut self.state.screen else { return };
        change(checker);
        checker.watch = None;
        if let Some(output) = checker.output.clone() {
            let options = Options { audience: Audience::Window, ..checker.options.clone() };
            self.state.tasks.start(TaskKind::Checking, move |_| {
                Ok(AppCommand::Learn(LessonCommand::Checked(Box::new(output.check(&options)))))
            });
        }
    }

    fn take_report(&mut self, CheckResult { report, stamp }: CheckResult) {
        let TabScreen::Checker(checker) = &mut self.state.screen else { return };
        let first = report.first_wrong().unwrap_or(usize::from(report.boards() > 1));
        (checker.report, checker.shown) = (Some(report), None);
        checker.show_generation(first);
        if let Some(ProgramOutput::File(path)) = checker.output.clone() {
            checker.watch = Some(BackgroundJob::spawn(self.state.tasks.waker(), move |progress| {
                Checker::wait_for_change(&path, stamp, progress);
                Ok(())
            }));
        }
        (self.state.editor.cursor, self.state.editor.hovered) = (None, None);
        self.fit();
    }
}
