//! Small changes to the window as a whole: its settings, notices, dialogs and tasks.

use crate::app::command::{AppCommand, WindowCommand};
use crate::app::dialogs::Dialogs;
use crate::app::notices::Notices;
use crate::app::settings::Settings;
use crate::app::tasks::Tasks;

pub(crate) fn apply(
    command: WindowCommand,
    settings: &mut Settings,
    shows_census: &mut bool,
    tasks: &mut Tasks<AppCommand>,
    dialogs: &mut Dialogs,
    notices: &mut Notices,
) {
    match command {
        WindowCommand::CloseDialog => dialogs.close(),
        WindowCommand::Say(text) => notices.say(text),
        WindowCommand::DismissNotice(index) => notices.dismiss(index),
        WindowCommand::ClearNotices => notices.clear(),
        WindowCommand::ChangeSettings(changed) => *settings = changed,
        WindowCommand::SetSpeed(speed) => settings.speed = speed,
        WindowCommand::ShowCensus(shows) => *shows_census = shows,
        WindowCommand::CancelTask => cancel_task(tasks, notices),
    }
}

/// A task that writes a file gets no notice here, because only its outcome tells whether it stopped in time.
pub(crate) fn cancel_task<C: Send + 'static>(tasks: &mut Tasks<C>, notices: &mut Notices) {
    let canceled = tasks.cancel_latest();
    if canceled.is_some_and(|kind| !kind.writes_a_file()) {
        notices.say("Canceled.");
    }
}
