use std::path::{Path, PathBuf};

use egui::{
    Align, Align2, Button, FontId, Label, Layout, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo,
    vec2,
};

use super::preview::{Preview, Previews};
use super::{ListInput, pattern_list_id, row};
use crate::app::action::Action;
use crate::app::command::{Commands, OpenCommand};
use crate::app::state::AppState;
use crate::app::text_source::TextSource;
use crate::app::theme::Palette;
use crate::app::widgets::{action_button, has_words};
use crate::files::{FolderListing, Reading};
use crate::life::{counted, grouped, printable};
use crate::simulation::{BackgroundJob, Waker};

/// The pattern files in a folder. Only the lines on view cost anything, however many files there are.
pub(super) struct FolderList {
    path: PathBuf,
    job: BackgroundJob<FolderListing>,
    /// It is `None` until the folder has been read.
    listing: Option<Result<FolderListing, String>>,
    /// The last search, and the indexes of the files that it found.
    found: Option<(String, Vec<usize>)>,
    /// The index of the file that was last chosen, which may have failed to open.
    chosen: Option<usize>,
    previews: Previews,
}

impl FolderList {
    pub fn new(path: PathBuf, waker: &Waker) -> Self {
        let folder = path.clone();
        let job = BackgroundJob::spawn(waker, move |progress| FolderListing::read(&folder, progress));
        Self { path, job, listing: None, found: None, chosen: None, previews: Previews::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn show(&mut self, ui: &mut Ui, input: ListInput<'_>, state: &AppState, commands: &mut Commands) {
        self.listing = self.listing.take().or_else(|| self.job.take_outcome());
        let listing = match &self.listing {
            None => return summary(ui, "Reading the folder…", state, commands),
            Some(Err(cause)) => {
                summary(ui, "", state, commands);
                return drop(ui.colored_label(ui.visuals().error_fg_color, cause));
            }
            Some(Ok(listing)) => listing,
        };
        let files = &listing.files;
        let is_new_search = self.found.take_if(|(search, _)| search != input.search).is_some();
        let (_, found) = self.found.get_or_insert_with(|| {
            let matches = |&index: &usize| has_words(&files[index].to_string_lossy(), input.search);
            (input.search.to_owned(), (0..files.len()).filter(matches).collect())
        });
        let share = if input.search.is_empty() {
            String::new()
        } else {
            format!("{} of ", grouped(found.len() as u64))
        };
        let rest = if listing.is_whole { "" } else { ", and some not read" };
        summary(ui, &format!("{share}{}{rest}", counted(files.len() as u64, "file")), state, commands);

        let current = self.chosen.and_then(|index| found.binary_search(&index).ok());
        let keyed = if input.is_entered && !found.is_empty() {
            current.or(Some(0))
        } else {
            input.line_after(current, found.len())
        };
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = row::GAP;
        let mut area = ScrollArea::vertical().id_salt(&self.path).auto_shrink(false);
        if is_new_search {
            area = area.vertical_scroll_offset(0.0);
        }
        area.show_rows(ui, row::HEIGHT, found.len(), |ui, lines| {
            if let Some(line) = keyed {
                let down = (line as f32 - lines.start as f32) * (row::HEIGHT + row::GAP);
                let rect = Rect::from_min_size(ui.cursor().min + vec2(0.0, down), vec2(0.0, row::HEIGHT));
                ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
            }
            let shown = &found[lines];
            self.previews.update(shown, |index| self.path.join(&files[index]), state.tasks.waker());
            for &index in shown {
                if file_row(ui, &files[index], self.previews.get_mut(index), self.chosen == Some(index)) {
                    clicked = Some(index);
                }
            }
        });

        let is_picked = clicked.is_some() || input.is_entered;
        if let Some(index) = clicked.or(keyed.map(|line| found[line])) {
            self.chosen = Some(index);
            let source = if is_picked { TextSource::File } else { TextSource::Browsed };
            commands.push(OpenCommand::Load(source(self.path.join(&files[index])), Reading::default()));
        }
        if is_picked {
            ui.memory_mut(|memory| memory.request_focus(pattern_list_id()));
        }
    }
}

fn summary(ui: &mut Ui, text: &str, state: &AppState, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if state.is_enabled(Action::RemoveFolder) {
                let button = Button::new(RichText::new("Remove").small()).frame_when_inactive(false);
                action_button(ui, button, Action::RemoveFolder, state, commands);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(text).small().weak()).truncate())
            });
        });
    });
}

/// Returns whether it was clicked. It takes no focus, since Up and Down go through the list.
fn file_row(ui: &mut Ui, file: &Path, preview: Option<&mut Preview>, is_chosen: bool) -> bool {
    let palette = Palette::of(ui);
    let name = printable(file.file_name().unwrap_or_default().display());
    let folder = printable(file.parent().unwrap_or(file).display());
    let (thumbnail, details, is_bad) = match preview {
        Some(Preview::Pattern { thumbnail, summary }) => (Some(thumbnail), summary.as_str(), false),
        Some(Preview::Unknown(reason)) => (None, *reason, false),
        Some(Preview::Bad(cause)) => (None, cause.as_str(), true),
        None => (None, "", false),
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), row::HEIGHT), Sense::CLICK);
    let label = if is_bad { format!("{name}, cannot be opened") } else { format!("{name}, {details}") };
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_chosen, &label));
    let frame = row::ground(ui, &response, is_chosen, response.contains_pointer(), thumbnail);
    if is_bad {
        ui.painter().text(
            frame.center(),
            Align2::CENTER_CENTER,
            '⚠',
            FontId::proportional(18.0),
            palette.dies,
        );
    }
    let remark = match (is_bad, folder.as_str()) {
        (true, _) => ("Cannot be opened", palette.dies),
        (false, "") => (details, palette.weak_text),
        (false, folder) => (folder, palette.weak_text),
    };
    row::words(ui, rect.with_max_x(rect.right() - 4.0), &name, Some(remark));
    let response = response.on_hover_ui(|ui| {
        ui.set_max_width(320.0);
        ui.label(printable(file.display()));
        ui.weak(details);
    });
    response.clicked()
}
