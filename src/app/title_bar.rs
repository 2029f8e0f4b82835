//! The title bar, which the desktop draws, or on some Wayland desktops winit.

use egui::{Context, ViewportCommand};
use winit::window::{Theme, Window};

use super::settings::ThemeChoice;
use super::state::AppState;

/// The title and the theme that the title bar has. They are set only when they change, since that redraws it.
#[derive(Default)]
pub(super) struct TitleBar {
    title: String,
    /// `None` leaves it to the system.
    theme: Option<Theme>,
}

impl TitleBar {
    /// Sets the title and the theme before the title bar is first drawn. Weston's software renderer can crash
    /// when a title bar is drawn again, since it keeps pointers into shared memory that then moves.
    pub fn prepare(&mut self, ctx: &Context, state: &AppState, window: &Window) {
        ctx.options_mut(|options| options.sync_window_theme = false);
        *self = Self::wanted(ctx, state);
        window.set_title(&self.title);
        window.set_theme(self.theme);
    }

    pub fn update(&mut self, ctx: &Context, state: &AppState, window: Option<&Window>) {
        let wanted = Self::wanted(ctx, state);
        if wanted.title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(wanted.title.clone()));
        }
        if let Some(window) = window.filter(|_| wanted.theme != self.theme) {
            window.set_theme(wanted.theme);
        }
        *self = wanted;
    }

    fn wanted(ctx: &Context, state: &AppState) -> Self {
        let theme = match state.settings.theme {
            ThemeChoice::Light => Some(Theme::Light),
            ThemeChoice::Dark => Some(Theme::Dark),
            // On Linux, winit does not know the system's theme, but `follow_system_theme` has told egui.
            ThemeChoice::System if cfg!(target_os = "linux") => {
                Some(match ctx.options(|options| options.fallback_theme) {
                    egui::Theme::Light => Theme::Light,
                    egui::Theme::Dark => Theme::Dark,
                })
            }
            ThemeChoice::System => None,
        };
        Self { title: state.window_title(), theme }
    }
}
