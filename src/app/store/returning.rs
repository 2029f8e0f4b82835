//! Decides which of the boards that earlier windows left come back as tabs.

use std::path::Path;

use super::abandoned::AbandonedBoard;
use super::tab_order::TabOrder;

/// What becomes of an abandoned recovery file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BoardUse {
    /// It comes back as a tab, which may be the one on view.
    Tab {
        is_on_view: bool,
    },
    /// It stays where it is: under Unsaved work, or for a later launch.
    Kept,
    Removed,
}

/// Gives each board its use, with the tabs in their order. The latest of `boards` is first.
///
/// Every open board comes back, unless it has nothing unsaved and was alone in its window. Such a board
/// comes back only if it is the latest, and no file is launched in its place.
pub(super) fn decide(
    folder: &Path,
    boards: Vec<AbandonedBoard>,
    launched: Option<&Path>,
) -> Vec<(AbandonedBoard, BoardUse)> {
    let launched_path = launched.and_then(|file| std::path::absolute(file).ok());
    let open = || boards.iter().filter(|board| board.header.was_open);
    let latest_window = open().next().map(|board| board.window.as_str());
    let decide = |board: &AbandonedBoard| {
        let (header, is_latest) = (&board.header, Some(board.window.as_str()) == latest_window);
        if !header.was_open {
            return (if header.unsaved { BoardUse::Kept } else { BoardUse::Removed }, 0);
        }
        let is_alone = open().filter(|other| other.window == board.window).count() == 1;
        let order = TabOrder::read(folder, &board.window);
        let tab = BoardUse::Tab { is_on_view: is_latest && (is_alone || order.on_view == board.name) };
        let usage = match (is_alone, is_latest) {
            _ if header.unsaved => tab,
            (true, false) => BoardUse::Removed,
            // The launched file may fail to open.
            (true, true) if launched.is_some() => BoardUse::Kept,
            _ if launched_path.is_some() && header.path == launched_path => BoardUse::Removed,
            _ => tab,
        };
        (usage, order.boards.iter().position(|name| *name == board.name).unwrap_or(usize::MAX))
    };
    let decisions: Vec<_> = boards.iter().map(decide).collect();
    let mut decided: Vec<_> = boards.into_iter().zip(decisions).collect();
    decided.sort_by_key(|(board, (_, place))| (board.window.clone(), *place));
    decided.into_iter().map(|(board, (usage, _))| (board, usage)).collect()
}
