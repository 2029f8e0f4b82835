//! Quitting, which asks no question unless work would be lost.

use egui::{Context, ViewportCommand};

use crate::app::command::{AppCommand, QuitCommand};
use crate::app::dialogs::Dialogs;
use crate::app::store::{DiskStore, WriteFailure};
use crate::app::tabs::Tabs;
use crate::app::tasks::{TaskKind, Tasks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuitState {
    NotAsked,
    /// The user asked to quit during a save, which may yet fail.
    WaitingForSave,
    /// Nothing is left to ask, so the window may close.
    Closing,
}

pub(crate) struct QuitHandler<'a> {
    pub state: &'a mut QuitState,
    pub tabs: &'a mut Tabs,
    pub tasks: &'a mut Tasks<AppCommand>,
    pub dialogs: &'a mut Dialogs,
    pub store: Option<&'a DiskStore>,
    pub ctx: &'a Context,
}

impl QuitHandler<'_> {
    pub fn apply(&mut self, command: QuitCommand) {
        match command {
            QuitCommand::Request => self.request(),
            QuitCommand::SaveEnded { is_saved, then_quit } => {
                let was_waiting = *self.state == QuitState::WaitingForSave;
                if was_waiting {
                    *self.state = QuitState::NotAsked;
                }
                // After a save that did not work, the window stays, so that the user learns of it.
                if is_saved && (was_waiting || then_quit) {
                    self.request();
                }
            }
            QuitCommand::Stored(outcome) => self.close_or_ask(outcome),
            QuitCommand::Close => self.close(),
        }
    }

    /// Starts to write the recovery files, unless a save has to end first.
    fn request(&mut self) {
        self.tabs.iter_mut().for_each(|tab| tab.simulation.pause());
        if self.tasks.is_busy_with(TaskKind::Saving) {
            *self.state = QuitState::WaitingForSave;
        } else if let Some(queue) = self.store.map(DiskStore::write_queue) {
            self.tasks.start(TaskKind::Quitting, move |_| {
                Ok(AppCommand::Quit(QuitCommand::Stored(queue.write_now())))
            });
        } else {
            let unsaved =
                self.tabs.iter().map(|tab| tab.simulation.state()).filter(|state| state.is_unsaved());
            let unsaved_titles = unsaved.map(|state| state.document.title()).collect();
            let cause = "This system names no folder for it.".to_owned();
            self.close_or_ask(Err(WriteFailure { cause, unsaved_titles }));
        }
    }

    fn close_or_ask(&mut self, stored: Result<(), WriteFailure>) {
        match stored {
            Err(failure) if !failure.unsaved_titles.is_empty() => {
                // The question offers to save one tab, and is asked again for the next.
                let unsaved =
                    self.tabs.iter().find(|tab| tab.simulation.state().is_unsaved()).map(|tab| tab.id);
                self.tabs.select(unsaved.unwrap_or(self.tabs.current().id));
                self.dialogs.ask_before_quitting(self.tabs.current().id, failure);
                // The user must see the question even if the window was minimized.
                self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
            _ => self.close(),
        }
    }

    fn close(&mut self) {
        *self.state = QuitState::Closing;
        self.ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}
