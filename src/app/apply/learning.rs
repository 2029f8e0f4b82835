//! The checker and the prediction exercise.

use std::path::PathBuf;

use crate::app::App;
use crate::app::command::Command;
use crate::app::learn::{Checked, Checker, LearnCommand, Output, Prediction, Screen};
use crate::app::tasks::TaskKind;
use crate::files::{self, Reading};
use crate::life::sentence;
use crate::simulation::Job;
use crate::teaching::Score;
use crate::teaching::check::{Audience, Options};

impl App {
    pub(super) fn start_checker(&mut self) {
        if !matches!(self.state.screen, Screen::Checker(_)) {
            self.enter(Screen::Checker(Box::default()));
        }
    }

    pub(super) fn start_prediction(&mut self) {
        self.predict_from(self.biosphere().clone());
    }

    fn predict_from(&mut self, given: crate::engine::Biosphere) {
        match Prediction::new(given) {
            Ok(prediction) => {
                self.enter(Screen::Prediction(Box::new(prediction)));
                if self.state.editor.tool == crate::app::editor::Tool::Selector {
                    self.take_tool(crate::app::editor::Editor::default().tool);
                }
            }
            Err(cause) => self.state.notices.fail(sentence(cause)),
        }
    }

    fn enter(&mut self, screen: Screen) {
        let state = &mut self.state;
        state.simulation.pause();
        state.tasks.cancel(TaskKind::Checking);
        state.screen = screen;
        state.notices.move_on();
        let editor = &mut state.editor;
        (editor.ghost, editor.drag, editor.cursor, editor.hovered) = (None, None, None, None);
        self.fit();
    }

    pub(super) fn learn(&mut self, command: LearnCommand) {
        match (command, &mut self.state.screen) {
            (LearnCommand::Leave, _) => self.enter(Screen::Board),
            (LearnCommand::CopyTestBoard(board), _) => self.copied(board.text(), None),
            (LearnCommand::OpenTestBoard(board), _) => self.open_board(board.name, board.biosphere()),

            (LearnCommand::Forward, Screen::Prediction(prediction)) => match prediction.score.take() {
                None => prediction.score = Some(Score::of(&prediction.given, &prediction.marks)),
                Some(_) => match prediction.given.advanced(1) {
                    Ok(next) => self.predict_from(next),
                    Err(halt) => self.state.notices.fail(sentence(halt)),
                },
            },
            (LearnCommand::Backward, Screen::Prediction(prediction)) => prediction.score = None,

            (LearnCommand::Forward, Screen::Checker(checker)) => {
                checker.show_generation(checker.shown.as_ref().map_or(0, |shown| shown.0 + 1))
            }
            (LearnCommand::Backward, Screen::Checker(checker)) => {
                checker.show_generation(checker.shown.as_ref().map_or(0, |shown| shown.0.saturating_sub(1)));
            }
            (LearnCommand::ShowGeneration(index), Screen::Checker(checker)) => checker.show_generation(index),
            (LearnCommand::CheckText(text), _) => {
                self.recheck(|checker| checker.output = Some(Output::Pasted(text)))
            }
            (LearnCommand::SetOptions(options), _) => self.recheck(|checker| checker.options = *options),
            (LearnCommand::SetStart(path, start), _) => self
                .recheck(|checker| (checker.start_file, checker.options.start) = (Some(path), Some(start))),
            (LearnCommand::Checked(checked), _) => self.take_report(*checked),
            // The screen that it was meant for is gone.
            _ => {}
        }
    }

    pub(super) fn check_file(&mut self, path: PathBuf) {
        self.recheck(|checker| checker.output = Some(Output::File(path)));
    }

    pub(super) fn load_checked_start(&mut self, path: PathBuf) {
        let options = self.state.settings.read_options(Reading::default());
        self.state.tasks.start(TaskKind::Opening, move |progress| {
            let opened = files::open(&path, &options, progress).map_err(|error| error.to_string())?;
            Ok(LearnCommand::SetStart(path, opened.pattern.biosphere).into())
        });
    }

    pub(in crate::app) fn watch_checked_file(&mut self) {
        if matches!(&self.state.screen, Screen::Checker(checker) if checker.watch.as_ref().and_then(Job::poll).is_some())
        {
            self.recheck(|_| {});
        }
    }

    fn recheck(&mut self, change: impl FnOnce(&mut Checker)) {
        let Screen::Checker(checker) = &mut self.state.screen else { return };
        change(checker);
        checker.watch = None;
        if let Some(output) = checker.output.clone() {
            let options = Options { audience: Audience::Window, ..checker.options.clone() };
            self.state.tasks.start(TaskKind::Checking, move |_| {
                Ok(Command::Learn(LearnCommand::Checked(Box::new(output.check(&options)))))
            });
        }
    }

    fn take_report(&mut self, Checked { report, stamp }: Checked) {
        let Screen::Checker(checker) = &mut self.state.screen else { return };
        let first = report.first_wrong().unwrap_or(usize::from(report.boards() > 1));
        (checker.report, checker.shown) = (Some(report), None);
        checker.show_generation(first);
        if let Some(Output::File(path)) = checker.output.clone() {
            checker.watch = Some(Job::spawn(self.state.tasks.waker(), move |progress| {
                Checker::wait_for_change(&path, stamp, progress);
                Ok(())
            }));
        }
        (self.state.editor.cursor, self.state.editor.hovered) = (None, None);
        self.fit();
    }
}
