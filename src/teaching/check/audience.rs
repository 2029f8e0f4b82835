//! Names an option as its reader finds it: a flag on the command line, a field in the window.

use std::fmt::Display;

const PANEL: &str = "under \"Rule, edges and reading\"";

/// Where a report is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Audience {
    #[default]
    CommandLine,
    Window,
}

impl Audience {
    /// The options with the window's `labels`, as the subject of a sentence. A flag is its label in lowercase.
    pub(super) fn options(self, labels: &[&str]) -> String {
        match self {
            Self::CommandLine => format!("--{}", labels.join(" and --").to_lowercase()),
            Self::Window => format!("{} {PANEL}", labels.join(" and ")),
        }
    }

    /// A clause on how to say that `value` was intended.
    pub(super) fn choose(self, label: &str, value: impl Display) -> String {
        match self {
            Self::CommandLine => format!("{} {value} says so", self.options(&[label])),
            Self::Window => {
                let value = value.to_string();
                let mut letters = value.chars();
                let value: String =
                    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
                format!("set {label} to {value} {PANEL}")
            }
        }
    }
}
