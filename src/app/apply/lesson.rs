//! Starts and leaves lessons, and runs the checker and the prediction exercise.

use std::path::PathBuf;

use super::slow_motion;
use crate::app::command::{
    ClipboardCommand, Commands, LessonCommand, TabCommand, TabsCommand, TimeCommand, ViewCommand,
};
use crate::app::editor::{Editor, Tool};
use crate::app::lesson::{CheckResult, Checker, Prediction, ProgramOutput, SlowMotion, TabScreen};
use crate::app::notices::Notices;

use crate::app::tasks::{TaskKind, Tasks};
use crate::engine::Biosphere;
use crate::files::{self, Notes, Pattern, Reading};
use crate::life::sentence;
use crate::simulation::{BackgroundJob, DocumentState, MemoryBudget};
use crate::teaching::Score;
use crate::teaching::check::{Audience, Options};

pub(crate) struct LessonHandler<'a> {
    pub screen: &'a mut TabScreen,
    pub editor: &'a mut Editor,
    pub tasks: &'a mut Tasks<TabCommand>,
    pub notices: &'a mut Notices,
    pub next: &'a mut Commands,
    /// The simulation's board, from which a prediction starts.
    pub board: &'a Biosphere,
    pub memory: MemoryBudget,
}

impl LessonHandler<'_> {
    pub fn apply(&mut self, command: LessonCommand) {
        match (command, &mut *self.screen) {
            (LessonCommand::StartChecker, TabScreen::Checker(_)) => {}
            (LessonCommand::StartChecker, _) => self.enter(TabScreen::Checker(Box::default())),
            (LessonCommand::StartPrediction, _) => self.predict_from(self.board.clone()),
            (LessonCommand::StartSlowMotion, _) => self.start_slow_motion(),
            (LessonCommand::Leave, _) => self.enter(TabScreen::Board),
            (LessonCommand::CopyTestBoard(board), _) => {
                self.next.push(ClipboardCommand::Copied { text: board.text(), loss: None, cut: None });
            }
            (LessonCommand::OpenTestBoard(board), _) => {
                let notes = Notes { name: Some(board.name.to_owned()), ..Notes::default() };
                let state = DocumentState::opened(Pattern { biosphere: board.biosphere(), notes }, None);
                self.next.push(TabsCommand::open(state));
            }

            (LessonCommand::Forward, TabScreen::Prediction(prediction)) => match prediction.score.take() {
                None => prediction.score = Some(Score::of(&prediction.given, &prediction.marks)),
                Some(_) => match prediction.given.advanced(1) {
                    Ok(next) => self.predict_from(next),
                    Err(halt) => self.notices.fail(sentence(halt)),
                },
            },
            (LessonCommand::Backward, TabScreen::Prediction(prediction)) => prediction.score = None,

            (LessonCommand::Forward, TabScreen::Checker(checker)) => {
                checker.show_generation(checker.shown.as_ref().map_or(0, |shown| shown.0 + 1));
            }
            (LessonCommand::Backward, TabScreen::Checker(checker)) => {
                checker.show_generation(checker.shown.as_ref().map_or(0, |shown| shown.0.saturating_sub(1)));
            }
            (LessonCommand::ShowGeneration(index), TabScreen::Checker(checker)) => {
                checker.show_generation(index)
            }
            (LessonCommand::Check(output), _) => self.check_after(|checker| checker.output = Some(output)),
            (LessonCommand::CheckAgain, _) => self.check_after(|_| {}),
            (LessonCommand::SetOptions(options), _) => self.check_after(|checker| checker.options = *options),
            (LessonCommand::LoadStart(path), _) => self.load_start(path),
            (LessonCommand::SetStart(path, start), _) => {
                self.check_after(|checker| {
                    (checker.start_file, checker.options.start) = (Some(path), Some(start))
                });
            }
            (LessonCommand::Checked(result), _) => self.show_result(*result),
            // The screen that the command was meant for is gone.
            _ => {}
        }
    }

    fn enter(&mut self, screen: TabScreen) {
        *self.screen = screen;
        self.tasks.cancel(TaskKind::Checking);
        self.notices.drop_temporary();
        let editor = &mut *self.editor;
        (editor.pending_stamp, editor.drag, editor.cursor, editor.hovered) = (None, None, None, None);
        self.next.push(TimeCommand::Pause);
        self.next.push(ViewCommand::Fit);
    }

    fn predict_from(&mut self, given: Biosphere) {
        match Prediction::new(given) {
            Ok(prediction) => {
                self.enter(TabScreen::Prediction(Box::new(prediction)));
                if matches!(self.editor.tool, Tool::Selector | Tool::Hand) {
                    self.editor.tool = Editor::default().tool;
                }
            }
            Err(cause) => self.notices.fail(sentence(cause)),
        }
    }

    fn start_slow_motion(&mut self) {
        match SlowMotion::new(self.board.clone(), self.editor.selection) {
            Ok(screen) => {
                let camera = slow_motion::fitting(&screen);
                self.enter(TabScreen::SlowMotion(Box::new(screen)));
                self.next.push(ViewCommand::Look(camera));
            }
            Err(cause) => self.notices.say(sentence(cause)),
        }
    }

    fn load_start(&mut self, path: PathBuf) {
        let options = self.memory.read_options(Reading::default());
        self.tasks.start(TaskKind::Opening, move |progress| {
            let opened = files::open(&path, &options, progress).map_err(|error| error.to_string())?;
            Ok(LessonCommand::SetStart(path, opened.pattern.biosphere).into())
        });
    }

    /// Makes a change to the checker, and then starts to check its output anew.
    fn check_after(&mut self, change: impl FnOnce(&mut Checker)) {
        let TabScreen::Checker(checker) = self.screen else { return };
        change(checker);
        checker.watch = None;
        if let Some(output) = checker.output.clone() {
            let options = Options { audience: Audience::Window, ..checker.options.clone() };
            self.tasks.start(TaskKind::Checking, move |_| {
                Ok(LessonCommand::Checked(Box::new(output.check(&options))).into())
            });
        }
    }

    fn show_result(&mut self, CheckResult { report, stamp }: CheckResult) {
        let TabScreen::Checker(checker) = self.screen else { return };
        let first = report.first_wrong().unwrap_or(usize::from(report.boards() > 1));
        (checker.report, checker.shown) = (Some(report), None);
        checker.show_generation(first);
        if let Some(ProgramOutput::File(path)) = checker.output.clone() {
            checker.watch = Some(BackgroundJob::spawn(self.tasks.waker(), move |progress| {
                Checker::wait_for_change(&path, stamp, progress);
                Ok(())
            }));
        }
        (self.editor.cursor, self.editor.hovered) = (None, None);
        self.next.push(ViewCommand::Fit);
    }
}
