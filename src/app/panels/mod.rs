//! The menus, bars and panels around the board.

mod census;
mod checker;
mod inspector;
mod lesson;
mod library;
mod menus;
mod messages;
mod prediction;
mod reasons;
mod status;
mod tab_strip;
mod timeline;
mod toolbar;

pub(crate) use census::CensusPanel;
pub(crate) use inspector::InspectorPanel;
pub(crate) use lesson::{lesson_heading, lesson_panel};
pub(crate) use library::LibraryPanel;
#[cfg(test)]
pub(crate) use menus::MENUS;
pub(crate) use menus::menu_bar;
pub(crate) use messages::messages;
pub(crate) use status::status_bar;
pub(crate) use tab_strip::TabStrip;
pub(crate) use timeline::TimelinePanel;
pub(crate) use toolbar::toolbar;
