//! Quitting, which asks no question unless work would be lost.

use egui::ViewportCommand;

use crate::app::App;
use crate::app::command::AppCommand;
use crate::app::dialogs::Dialog;
use crate::app::store::WriteFailure;
use crate::app::tasks::TaskKind;

/// How far the user's wish to quit has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Quitting {
    No,
    /// A save is under way, and may yet fail.
    AfterSave,
    Agreed,
}

impl App {
    /// Closes the window once the store has the work.
    pub(in crate::app) fn quit(&mut self) {
        self.state.simulation.pause();
        if self.state.tasks.is_busy_with(TaskKind::Saving) {
            self.quitting = Quitting::AfterSave;
            return;
        }
        self.remember();
        let work = self.state.simulation.state();
        let Some(pending) = self.store.as_ref().map(|store| store.write_queue()) else {
            let unsaved_titles = Vec::from_iter(work.is_unsaved().then(|| work.document.title()));
            let cause = "This system names no folder for it.".to_owned();
            return self.apply(after_keeping(Err(WriteFailure { cause, unsaved_titles })));
        };
        self.state.tasks.start(TaskKind::Quitting, move |_| Ok(after_keeping(pending.write_now())));
    }

    pub(super) fn close(&mut self) {
        self.quitting = Quitting::Agreed;
        self.ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    /// The window's own close button goes the way of Quit.
    pub(in crate::app) fn intercept_close(&mut self) {
        if self.quitting != Quitting::Agreed && self.ctx.input(|input| input.viewport().close_requested()) {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.quit();
        }
    }

    /// The question comes before any other, and is seen even if the window was minimized.
    pub(super) fn ask_before_quitting(&mut self, failure: WriteFailure) {
        let open = self.dialog.replace(Dialog::Quit(failure));
        if let Some(open) = open.filter(|open| !matches!(open, Dialog::Quit(_))) {
            self.waiting_dialogs.push_front(open);
        }
        self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
    }
}

fn after_keeping(outcome: Result<(), WriteFailure>) -> AppCommand {
    match outcome {
        Err(failure) if !failure.unsaved_titles.is_empty() => AppCommand::AskBeforeQuitting(failure),
        _ => AppCommand::Close,
    }
}
