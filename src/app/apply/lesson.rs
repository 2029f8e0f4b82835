//! Starts and leaves lessons, and runs the prediction exercise.

use super::slow_motion;
use crate::app::command::{CheckerCommand, Commands, LessonCommand, TabCommand, TimeCommand, ViewCommand};
use crate::app::editor::{Editor, Tool};
use crate::app::lesson::{Checker, Prediction, SlowMotion, TabScreen};
use crate::app::notices::Notices;
use crate::app::tasks::{TaskKind, Tasks};
use crate::engine::Biosphere;
use crate::life::sentence;
use crate::teaching::Score;

pub(crate) struct LessonHandler<'a> {
    pub screen: &'a mut TabScreen,
    pub left_checker: &'a mut Option<Box<Checker>>,
    pub editor: &'a mut Editor,
    pub tasks: &'a mut Tasks<TabCommand>,
    pub notices: &'a mut Notices,
    pub next: &'a mut Commands,
    /// The simulation's board, from which a prediction starts.
    pub board: &'a Biosphere,
}

impl LessonHandler<'_> {
    pub fn apply(&mut self, command: LessonCommand) {
        match (command, &mut *self.screen) {
            (LessonCommand::StartChecker, TabScreen::Checker(_)) => {}
            (LessonCommand::StartChecker, _) => {
                let checker = self.left_checker.take().unwrap_or_default();
                self.enter(TabScreen::Checker(checker));
                // Its file may have changed meanwhile.
                self.next.push(CheckerCommand::CheckAgain);
            }
            (LessonCommand::StartPrediction, _) => self.predict_from(self.board.unmarked_unless_walled()),
            (LessonCommand::StartSlowMotion, _) => self.start_slow_motion(),
            (LessonCommand::Leave, _) => self.enter(TabScreen::Board),
            (LessonCommand::Forward, TabScreen::Prediction(prediction)) => match prediction.score.take() {
                None => prediction.score = Some(Score::of(&prediction.given, &prediction.marks)),
                Some(_) => match prediction.given.advanced(1) {
                    Ok(next) => self.predict_from(next),
                    Err(halt) => self.notices.fail(sentence(halt)),
                },
            },
            (LessonCommand::Backward, TabScreen::Prediction(prediction)) => prediction.score = None,

            (LessonCommand::Forward, TabScreen::Checker(checker)) => {
                self.next.push(CheckerCommand::ShowGeneration(
                    checker.shown.as_ref().map_or(0, |shown| shown.0 + 1),
                ));
            }
            (LessonCommand::Backward, TabScreen::Checker(checker)) => {
                let index = checker.shown.as_ref().map_or(0, |shown| shown.0.saturating_sub(1));
                self.next.push(CheckerCommand::ShowGeneration(index));
            }
            // The screen that the command was meant for is gone.
            _ => {}
        }
    }

    fn enter(&mut self, screen: TabScreen) {
        self.screen.change_to(screen, self.left_checker);
        self.tasks.cancel(TaskKind::Checking);
        self.tasks.cancel(TaskKind::Grading);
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
}
