//! The menus, bars and panels around the board.

mod census;
mod inspector;
mod library;
mod menus;
mod messages;
mod status;
mod timeline;
mod toolbar;

pub(crate) use census::CensusPanel;
pub(crate) use inspector::{InspectorPanel, explain_square};
pub(crate) use library::LibraryPanel;
#[cfg(test)]
pub(crate) use menus::MENUS;
pub(crate) use menus::menu_bar;
pub(crate) use messages::messages;
pub(crate) use status::status_bar;
pub(crate) use timeline::TimelinePanel;
pub(crate) use toolbar::{brushes, toolbar};

/// The width of the inspector and of the census.
pub(crate) const SIDE_WIDTH: f32 = 262.0;
