//! Adds, selects and closes tabs, and decides which tab an opened document goes to.

use super::document;
use crate::app::command::{OpenedDocument, TabsCommand};
use crate::app::dialogs::{Dialog, Dialogs};
use crate::app::notices::Notices;
use crate::app::store::{DiskStore, UnsavedBoard};
use crate::app::tab::Tab;
use crate::app::tab_id::TabId;
use crate::app::tabs::Tabs;
use crate::engine::Biosphere;
use crate::simulation::DocumentState;

pub(crate) struct TabsHandler<'a> {
    pub tabs: &'a mut Tabs,
    pub dialogs: &'a mut Dialogs,
    /// The window's own notices.
    pub notices: &'a mut Notices,
    pub unsaved_boards: &'a mut Vec<UnsavedBoard>,
    pub store: Option<&'a DiskStore>,
}

impl TabsHandler<'_> {
    pub fn apply(&mut self, asker: TabId, command: TabsCommand) {
        match command {
            TabsCommand::New => {
                let added = self.add(DocumentState::untitled(Biosphere::default()));
                self.select(added);
            }
            TabsCommand::Open(opened) => self.open(asker, *opened),
            TabsCommand::Select(id) => self.select(id),
            TabsCommand::Close(id) if self.store.is_none() && self.is_unsaved(id) => {
                self.dialogs.enqueue(id, Dialog::CloseTab)
            }
            TabsCommand::Close(id) | TabsCommand::CloseAnyway(id) => self.close(id),
        }
    }

    fn is_unsaved(&self, id: TabId) -> bool {
        self.tabs.get(id).is_some_and(|tab| tab.simulation.state().is_unsaved())
    }

    /// The new tab gets the tool that is in the user's hand.
    fn add(&mut self, state: DocumentState) -> TabId {
        let mut tab = Tab::new(state, self.tabs.current().tasks.waker());
        tab.editor.tool = self.tabs.current().editor.tool;
        self.tabs.add(tab).id
    }

    fn select(&mut self, id: TabId) {
        if id != self.tabs.current().id {
            let editor = &mut self.tabs.current_mut().editor;
            (editor.drag, editor.hovered) = (None, None);
            self.notices.drop_temporary();
            self.tabs.select(id);
        }
    }

    fn open(&mut self, asker: TabId, OpenedDocument { state, camera, warnings }: OpenedDocument) {
        let is_on_view = asker == self.tabs.current().id;
        let Some(tab) = self.tabs.get_mut(asker) else { return };
        let was_opening = document::cancel_opening(&mut tab.tasks);
        let target = if tab.simulation.state().is_edited() {
            self.add(state)
        } else {
            document::replace(state, tab);
            asker
        };
        // A file that was dropped or slow to open must not get what was meant for the board before it.
        self.dialogs.close_board_dialogs(asker);
        if is_on_view {
            self.notices.drop_temporary();
            self.select(target);
        }
        let Some(tab) = self.tabs.get_mut(target) else { return };
        tab.camera = camera.unwrap_or(tab.camera);
        warnings.into_iter().for_each(|warning| tab.notices.warn(warning));
        if was_opening {
            tab.notices.say(document::OPENING_CANCELED);
        }
    }

    fn close(&mut self, id: TabId) {
        let is_unsaved = self.is_unsaved(id);
        let (Some(tab), Some(store)) = (self.tabs.remove(id), self.store) else { return };
        if is_unsaved {
            let title = tab.simulation.document().title();
            self.notices.say(format!("{title} was not saved, so it is kept under File, Unsaved work."));
        }
        tab.close(store, self.unsaved_boards);
    }
}
