use super::tab::Tab;
use super::tab_id::TabId;

/// The open tabs, in order. There is always at least one, and exactly one is on view.
pub(crate) struct Tabs {
    list: Vec<Tab>,
    current: usize,
}

impl Tabs {
    pub fn new(first: Tab) -> Self {
        Self { list: vec![first], current: 0 }
    }

    /// The tab on view.
    pub fn current(&self) -> &Tab {
        &self.list[self.current]
    }

    pub fn current_mut(&mut self) -> &mut Tab {
        &mut self.list[self.current]
    }

    pub fn get(&self, id: TabId) -> Option<&Tab> {
        self.iter().find(|tab| tab.id == id)
    }

    pub fn get_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.iter_mut().find(|tab| tab.id == id)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Tab> {
        self.list.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.list.iter_mut()
    }

    pub const fn has_several(&self) -> bool {
        self.list.len() > 1
    }

    /// The tab so many places after the one on view. After the last comes the first.
    pub fn neighbor(&self, places: isize) -> TabId {
        self.list[(self.current.cast_signed() + places).rem_euclid(self.list.len().cast_signed()) as usize].id
    }

    /// Adds a tab at the end, without bringing it into view.
    pub fn add(&mut self, tab: Tab) -> &mut Tab {
        self.list.push_mut(tab)
    }

    pub fn select(&mut self, id: TabId) {
        self.current = self.position(id).unwrap_or(self.current);
    }

    /// Removes a tab, unless it is the only one. If it was on view, its neighbor takes its place.
    pub fn remove(&mut self, id: TabId) -> Option<Tab> {
        let (index, on_view) = (self.position(id).filter(|_| self.has_several())?, self.current().id);
        let removed = self.list.remove(index);
        self.current = self.position(on_view).unwrap_or(index.min(self.list.len() - 1));
        Some(removed)
    }

    fn position(&self, id: TabId) -> Option<usize> {
        self.list.iter().position(|tab| tab.id == id)
    }
}
