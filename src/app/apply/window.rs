//! Small changes to the window as a whole: its settings, notices, dialogs and tasks.

use crate::app::command::{AppCommand, WindowCommand};
use crate::app::dialogs::Dialogs;
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::tasks::Tasks;

pub(crate) struct WindowHandler<'a> {
    pub settings: &'a mut Settings,
    pub shows_census: &'a mut bool,
    pub tasks: &'a mut Tasks<AppCommand>,
    pub dialogs: &'a mut Dialogs,
    pub notices: &'a mut Notices,
    /// Those of the tab on view.
    pub tab_notices: &'a mut Notices,
}

impl WindowHandler<'_> {
    pub fn apply(&mut self, command: WindowCommand) {
        match command {
            WindowCommand::CloseDialog => self.dialogs.close(),
            WindowCommand::Say(text) => self.notices.say(text),
            WindowCommand::DismissNotice(text) => {
                self.notices.dismiss(&text);
                self.tab_notices.dismiss(&text);
            }
            WindowCommand::ClearNotices => {
                self.notices.clear();
                self.tab_notices.clear();
            }
            WindowCommand::ChangeSettings(changed) => *self.settings = changed,
            WindowCommand::SetSpeed(speed) => self.settings.speed = speed,
            WindowCommand::ShowCensus(shows) => *self.shows_census = shows,
            WindowCommand::CancelTask => cancel_task(self.tasks, self.notices),
        }
    }
}

/// A task that writes a file gets no notice here, because only its outcome tells whether it stopped in time.
pub(crate) fn cancel_task<C: Send + 'static>(tasks: &mut Tasks<C>, notices: &mut Notices) {
    let canceled = tasks.cancel_latest();
    if canceled.is_some_and(|kind| !kind.writes_a_file()) {
        notices.say("Canceled.");
    }
}
