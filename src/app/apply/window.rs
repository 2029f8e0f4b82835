//! Small changes to the window as a whole: its settings, panels, notices, dialogs and tasks.

use std::path::PathBuf;

use egui::{Context, ViewportCommand};

use crate::app::command::{AppCommand, WindowCommand};
use crate::app::dialogs::Dialogs;
use crate::app::notices::Notices;
use crate::app::panels::{pattern_list_id, pattern_search_id};
use crate::app::rule_editor::panel_field_id;
use crate::app::settings::Settings;
use crate::app::tasks::Tasks;
use crate::app::window_mode::{SidePanel, WindowMode};

pub(crate) struct WindowHandler<'a> {
    pub settings: &'a mut Settings,
    pub mode: &'a mut WindowMode,
    pub tasks: &'a mut Tasks<AppCommand>,
    pub dialogs: &'a mut Dialogs,
    pub notices: &'a mut Notices,
    /// Those of the tab on view.
    pub tab_notices: &'a mut Notices,
    pub golly_folder: Option<&'a PathBuf>,
    pub ctx: &'a Context,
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
            WindowCommand::ShowSidePanel(panel) => {
                self.mode.side_panel = panel;
                if panel == Some(SidePanel::Rule) {
                    self.mode.wanted_focus = Some(panel_field_id());
                }
            }
            WindowCommand::SetFullScreen(view) => {
                self.mode.full_screen = view;
                self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(view.is_some()));
            }
            WindowCommand::ShowFolder(folder) => self.show_folder(folder),
            WindowCommand::RemoveShownFolder => {
                let removed = self.mode.folder.take();
                self.settings.folders.retain(|folder| Some(folder) != removed.as_ref());
            }
            WindowCommand::SearchPatterns => {
                self.settings.library = true;
                self.mode.wanted_focus = Some(pattern_search_id());
            }
            WindowCommand::CancelTask => cancel_task(self.tasks, self.notices),
        }
    }

    fn show_folder(&mut self, folder: Option<PathBuf>) {
        let is_new =
            |folder: &&PathBuf| Some(*folder) != self.golly_folder && !self.settings.folders.contains(folder);
        match folder.as_ref().filter(is_new) {
            // JSON cannot hold a path that is not Unicode.
            Some(new) if new.to_str().is_none() => {
                self.notices.warn("This folder's name is not Unicode, so it cannot be kept for next time.")
            }
            new => self.settings.folders.extend(new.cloned()),
        }
        (self.mode.folder, self.settings.library) = (folder, true);
        self.mode.wanted_focus = Some(pattern_list_id());
    }
}

/// A task that writes a file gets no notice here, because only its outcome tells whether it stopped in time.
pub(crate) fn cancel_task<C: Send + 'static>(tasks: &mut Tasks<C>, notices: &mut Notices) {
    let canceled = tasks.cancel_latest();
    if canceled.is_some_and(|kind| !kind.writes_a_file()) {
        notices.say("Canceled.");
    }
}
