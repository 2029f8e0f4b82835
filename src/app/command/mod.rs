//! Everything that can happen to the window, as plain data.
//!
//! Widgets, keys and finished tasks make commands. Commands come in groups, and each group has a module in
//! `apply` that carries it out.

mod tab;
mod window;

pub(crate) use tab::{
    CensusCommand, CheckerCommand, ClipboardCommand, DialogKind, DocumentCommand, DrawCommand, EditCommand,
    FinishedEdit, LessonCommand, OpenCommand, SlowMotionCommand, TabCommand, TimeCommand, ToolCommand,
    ViewCommand,
};
pub(crate) use window::{
    OpenedDocument, PickCommand, QuitCommand, RecoveryCommand, TabsCommand, WindowCommand, WriteCommand,
};

use super::tab_id::TabId;

/// A command, with the tab that it is for if it concerns one.
pub(crate) enum AppCommand {
    /// Changes one tab, and is ignored if that tab is gone.
    Tab(TabId, TabCommand),
    /// Chooses a file. A board to be written comes with it, so it goes ahead even if the tab is gone.
    Pick(TabId, PickCommand),
    /// Writes the board that comes with it, even if the tab is gone.
    Write(TabId, WriteCommand),
    /// Adds, selects or closes a tab.
    Tabs(TabId, TabsCommand),
    Window(WindowCommand),
    Recovery(RecoveryCommand),
    Quit(QuitCommand),
}

impl AppCommand {
    pub const fn tab(&self) -> Option<TabId> {
        match self {
            Self::Tab(tab, _) | Self::Pick(tab, _) | Self::Write(tab, _) | Self::Tabs(tab, _) => Some(*tab),
            Self::Window(_) | Self::Recovery(_) | Self::Quit(_) => None,
        }
    }
}

/// A command of any group.
pub(crate) trait IntoAppCommand {
    /// Names `tab` in the command. A command for the whole window ignores it.
    fn for_tab(self, tab: TabId) -> AppCommand;
}

impl<T: Into<TabCommand>> IntoAppCommand for T {
    fn for_tab(self, tab: TabId) -> AppCommand {
        AppCommand::Tab(tab, self.into())
    }
}

impl IntoAppCommand for PickCommand {
    fn for_tab(self, tab: TabId) -> AppCommand {
        AppCommand::Pick(tab, self)
    }
}

impl IntoAppCommand for WriteCommand {
    fn for_tab(self, tab: TabId) -> AppCommand {
        AppCommand::Write(tab, self)
    }
}

impl IntoAppCommand for TabsCommand {
    fn for_tab(self, tab: TabId) -> AppCommand {
        AppCommand::Tabs(tab, self)
    }
}

impl IntoAppCommand for WindowCommand {
    fn for_tab(self, _: TabId) -> AppCommand {
        AppCommand::Window(self)
    }
}

impl IntoAppCommand for RecoveryCommand {
    fn for_tab(self, _: TabId) -> AppCommand {
        AppCommand::Recovery(self)
    }
}

impl IntoAppCommand for QuitCommand {
    fn for_tab(self, _: TabId) -> AppCommand {
        AppCommand::Quit(self)
    }
}

/// Collects commands in order, on behalf of one tab.
///
/// Each command names that tab as it is pushed, so it reaches the same tab whichever is on view by then.
pub(crate) struct Commands {
    tab: TabId,
    list: Vec<AppCommand>,
}

impl Commands {
    pub const fn new(tab: TabId) -> Self {
        Self { tab, list: Vec::new() }
    }

    pub const fn tab(&self) -> TabId {
        self.tab
    }

    pub fn push(&mut self, command: impl IntoAppCommand) {
        self.list.push(command.for_tab(self.tab));
    }

    /// Closes the dialog, then does what it was for.
    pub fn finish_dialog(&mut self, command: impl IntoAppCommand) {
        self.push(WindowCommand::CloseDialog);
        self.push(command);
    }

    pub fn into_list(self) -> Vec<AppCommand> {
        self.list
    }
}
