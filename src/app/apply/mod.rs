//! Carries out commands, with one module for each group.
//!
//! A group's handler is a function, or a struct of borrows that lives for one command. It borrows mutably
//! only what that group changes. For anything else it pushes a command to `next`, which is applied right
//! afterward.

pub(super) mod action;
pub(super) mod census;
pub(super) mod checker;
pub(super) mod clipboard;
pub(super) mod document;
pub(super) mod draw;
pub(super) mod edit;
pub(super) mod lesson;
pub(super) mod open;
pub(super) mod pick;
pub(super) mod quit;
pub(super) mod recovery;
pub(super) mod slow_motion;
pub(super) mod tabs;
pub(super) mod time;
pub(super) mod tool;
pub(super) mod view;
pub(super) mod window;
pub(super) mod write;
