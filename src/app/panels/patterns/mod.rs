//! The patterns to choose from: the built-in library, and folders of files.

mod folder;
mod library;
mod preview;
mod row;

use std::path::Path;

use egui::{Button, Context, EventFilter, Id, Key, Role, Sense, TextEdit, Ui, WidgetInfo, vec2};
use folder::FolderList;
use library::LibraryList;

use crate::app::action::Action;
use crate::app::command::{Commands, WindowCommand};
use crate::app::state::AppState;
use crate::app::widgets::{action_button, take_up_and_down};

pub(crate) fn pattern_search_id() -> Id {
    Id::unique("pattern search")
}

/// The id of the list as a whole. While it has the focus, Up and Down go through the patterns.
pub(crate) fn pattern_list_id() -> Id {
    Id::unique("pattern list")
}

/// What the user asks of a list in one frame.
#[derive(Clone, Copy)]
struct ListInput<'a> {
    search: &'a str,
    /// Enter was pressed in the search field.
    is_entered: bool,
    /// So many lines down, or up if it is negative.
    lines: isize,
}

impl ListInput<'_> {
    /// The line that Up and Down lead to from `current`, in a list of `count`.
    fn line_after(self, current: Option<usize>, count: usize) -> Option<usize> {
        let line =
            current.map_or(0, |current| current.saturating_add_signed(self.lines)).min(count.checked_sub(1)?);
        (self.lines != 0 && Some(line) != current).then_some(line)
    }
}

#[derive(Default)]
pub(crate) struct PatternsPanel {
    search: String,
    library: LibraryList,
    folder: Option<FolderList>,
}

impl PatternsPanel {
    /// Whether the user is busy with the panel, which then keeps its place in a narrow window.
    pub fn is_in_use(ctx: &Context) -> bool {
        ctx.memory(|memory| memory.has_focus(pattern_search_id()) || memory.has_focus(pattern_list_id()))
    }

    pub fn show(&mut self, ui: &mut Ui, state: &AppState, commands: &mut Commands) {
        if self.folder.as_ref().map(FolderList::path) != state.mode.folder.as_deref() {
            self.folder =
                state.mode.folder.clone().map(|folder| FolderList::new(folder, state.tasks.waker()));
            self.search.clear();
        }
        ui.add_space(6.0);
        sources(ui, state, commands);
        let search =
            TextEdit::singleline(&mut self.search).id(pattern_search_id()).hint_text("Search patterns");
        let field = ui
            .add(search.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)))
            .accessible_name("Search patterns");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));

        let list = ui.interact(
            ui.available_rect_before_wrap(),
            pattern_list_id(),
            Sense::focusable_noninteractive(),
        );
        list.widget_info(|| WidgetInfo::labeled(Role::List, true, "Patterns"));
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(list.id, arrows));
        let lines = if field.has_focus() || list.has_focus() { take_up_and_down(ui) } else { 0 };
        let input = ListInput { search: self.search.trim(), is_entered, lines };
        match &mut self.folder {
            Some(folder) => folder.show(ui, input, state, commands),
            None => self.library.show(ui, input, state, commands),
        }
    }
}

/// A button for the library, one for each folder, and one that adds a folder.
fn sources(ui: &mut Ui, state: &AppState, commands: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (vec2(3.0, 3.0), 6.0);
        for folder in state.pattern_lists() {
            let (name, tooltip) = match folder {
                None => ("Library".to_owned(), "The built-in patterns".to_owned()),
                Some(path) if folder == state.golly_folder.as_ref() => {
                    ("Golly".to_owned(), format!("Golly's patterns, in {}", path.display()))
                }
                Some(path) => (short_name(path), path.display().to_string()),
            };
            if ui
                .add(Button::selectable(folder == state.mode.folder.as_ref(), name))
                .on_hover_text(tooltip)
                .clicked()
            {
                commands.push(WindowCommand::ShowFolder(folder.cloned()));
            }
        }
        action_button(ui, Button::new(Action::AddFolder.label()), Action::AddFolder, state, commands);
    });
}

fn short_name(folder: &Path) -> String {
    let name = crate::life::printable(folder.file_name().unwrap_or(folder.as_os_str()).display());
    name.char_indices().nth(18).map_or(name.clone(), |(end, _)| format!("{}…", &name[..end]))
}
