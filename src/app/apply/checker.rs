//! Checks a program's output, or those of a class, and shows the result.

use std::path::PathBuf;

use crate::app::camera::Camera;
use crate::app::command::{CheckerCommand, Commands, TabCommand, TabsCommand, ViewCommand};
use crate::app::copy_request::OfferedStart;
use crate::app::editor::Editor;
use crate::app::lesson::{CheckResult, Checker, ClassList, ProgramOutput, RunChoice};
use crate::app::notices::Notices;
use crate::app::tasks::{TaskKind, Tasks};
use crate::files::{self, Notes, Pattern, Reading};
use crate::life::sentence;
use crate::simulation::{BackgroundJob, DocumentState, MemoryBudget};
use crate::teaching::check::{Audience, Options, Report};
use crate::teaching::grade;

pub(crate) struct CheckerHandler<'a> {
    pub checker: &'a mut Checker,
    pub editor: &'a mut Editor,
    pub tasks: &'a mut Tasks<TabCommand>,
    pub notices: &'a mut Notices,
    pub next: &'a mut Commands,
    pub memory: MemoryBudget,
}

impl CheckerHandler<'_> {
    pub fn apply(&mut self, command: CheckerCommand) {
        match command {
            CheckerCommand::Check(output) => {
                self.tasks.cancel(TaskKind::Grading);
                (self.checker.output, self.checker.class) = (Some(output), None);
                self.check();
            }
            CheckerCommand::CheckAgain => self.check(),
            CheckerCommand::Checked(result) => self.show_result(*result),
            CheckerCommand::SetOptions(options) => {
                self.checker.options = *options;
                self.check_or_grade();
            }
            CheckerCommand::LoadStart(path) => self.load_start(path),
            CheckerCommand::SetStart(path, start) => {
                if let Err(refusal) = start.world().check_plain_for("the checker") {
                    return self.notices.fail(crate::life::sentence(refusal));
                }
                (self.checker.start_file, self.checker.options.start) =
                    (Some(path), Some(start.unmarked_unless_walled()));
                self.check_or_grade();
            }
            CheckerCommand::ShowGeneration(index) => {
                self.checker.show_generation(index);
                self.zoom_to_wrong_squares();
            }
            CheckerCommand::ZoomToWrongSquares => self.zoom_to_wrong_squares(),
            CheckerCommand::OpenStart(start) => self.make_start(start),
            CheckerCommand::StartMade(name, biosphere) => {
                let notes = Notes { name: Some(name.to_owned()), ..Notes::default() };
                self.next.push(TabsCommand::open(DocumentState::opened(Pattern { biosphere, notes }, None)));
            }
            CheckerCommand::OpenClass(folder) => self.grade(folder),
            CheckerCommand::Graded(list) => {
                let same_class = self.checker.class.take().filter(|old| old.folder == list.folder);
                let choice = same_class
                    .map(|old| old.chosen)
                    .filter(|&choice| list.run(choice).is_some())
                    .unwrap_or(list.chosen);
                self.checker.class = Some(*list);
                self.choose_run(choice);
            }
            CheckerCommand::ChooseRun(choice) => self.choose_run(choice),
            CheckerCommand::WriteResults => self.write_results(),
            CheckerCommand::ResultsWritten(folder) => {
                self.notices.say(format!(
                    "The scores, the summary and each student's feedback are in {}.",
                    folder.display()
                ));
            }
        }
    }

    fn check_or_grade(&mut self) {
        match &self.checker.class {
            Some(list) => self.grade(list.folder.clone()),
            None => self.check(),
        }
    }

    fn check(&mut self) {
        self.checker.watch = None;
        if let Some(output) = self.checker.output.clone() {
            let options = self.checker.options_for_output();
            self.tasks.start(TaskKind::Checking, move |_| {
                Ok(CheckerCommand::Checked(Box::new(output.check(&options))).into())
            });
        }
    }

    fn show_result(&mut self, CheckResult { report, stamp }: CheckResult) {
        let checker = &mut *self.checker;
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
        self.zoom_to_wrong_squares();
    }

    fn zoom_to_wrong_squares(&mut self) {
        if let Some(region) = self.checker.wrong_region() {
            self.next.push(ViewCommand::Look(Camera::Fit(region)));
        }
    }

    fn load_start(&mut self, path: PathBuf) {
        let options = self.memory.read_options(Reading::default());
        self.tasks.start(TaskKind::Opening, move |progress| {
            let opened = files::open(&path, &options, progress).map_err(|error| error.to_string())?;
            Ok(CheckerCommand::SetStart(path, opened.pattern.biosphere).into())
        });
    }

    fn make_start(&mut self, start: OfferedStart) {
        self.tasks.start(TaskKind::Opening, move |_| {
            Ok(CheckerCommand::StartMade(start.name(), start.board()?).into())
        });
    }

    fn grade(&mut self, folder: PathBuf) {
        let Checker { options, start_file, .. } = &*self.checker;
        let start_file = start_file.clone().filter(|_| options.start.is_some());
        let required_generations = options.required_generations.or(Some(1));
        let options = Options { audience: Audience::Window, required_generations, ..options.clone() };
        let reading = self.memory.read_options(Reading::default());
        self.tasks.start(TaskKind::Grading, move |progress| {
            let list = ClassList::read(&folder, start_file, options, &reading, progress).map_err(sentence)?;
            Ok(CheckerCommand::Graded(Box::new(list)).into())
        });
    }

    fn choose_run(&mut self, choice: RunChoice) {
        let Some(list) = &mut self.checker.class else { return };
        let Some(run) = list.run(choice).cloned() else { return };
        list.chosen = choice;
        self.checker.output = run.file.map(ProgramOutput::File);
        self.tasks.cancel(TaskKind::Checking);
        self.check();
        if self.checker.output.is_none() {
            self.show_result(CheckResult { report: Report::unreadable(run.headline), stamp: None });
        }
    }

    fn write_results(&mut self) {
        let Some(list) = &self.checker.class else { return };
        let (class, folder) = (list.class.clone(), grade::default_folder(&list.folder));
        self.tasks.start(TaskKind::Exporting, move |progress| {
            grade::write_results(&class, &folder, progress)
                .map_err(|cause| format!("Not written: {cause}"))?;
            Ok(CheckerCommand::ResultsWritten(folder).into())
        });
    }
}
