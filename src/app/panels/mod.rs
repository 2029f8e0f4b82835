//! The menus, bars and panels around the board.

mod census;
mod checker;
mod info;
mod inspector;
mod lesson;
mod menus;
mod messages;
mod patterns;
mod period_map;
mod prediction;
mod reasons;
mod rule;
mod search;
mod slow_motion;
mod state_palette;
mod status;
mod tab_strip;
mod timeline;
mod toolbar;

pub(crate) use census::CensusPanel;
pub(crate) use checker::class_list;
pub(crate) use info::InfoPanel;
pub(crate) use inspector::InspectorPanel;
pub(crate) use lesson::{lesson_heading, lesson_panel};
pub(crate) use menus::{MENUS, menu_bar};
pub(crate) use messages::messages;
pub(crate) use patterns::{PatternsPanel, pattern_list_id, pattern_search_id};
pub(crate) use rule::RulePanel;
pub(crate) use search::SearchPanel;
pub(crate) use slow_motion::SlowMotionPanel;
pub(crate) use status::status_bar;
pub(crate) use tab_strip::TabStrip;
pub(crate) use timeline::TimelinePanel;
pub(crate) use toolbar::toolbar;
