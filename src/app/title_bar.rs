//! The title bar, which the desktop draws, or on some Wayland desktops winit.

use std::time::{Duration, Instant};

use egui::ViewportCommand;
use winit::window::{Theme, Window};

use super::tasks::TaskKind;
use super::{App, settings};

/// What the title bar was last told. Telling it anything draws it again.
#[derive(Default)]
pub(super) struct TitleBar {
    title: String,
    /// None leaves it to the system.
    theme: Option<Theme>,
}

impl App {
    /// Gives the title bar its text and theme before it is first drawn, waiting a moment for the file.
    /// Weston's software renderer can crash when a title bar is drawn again, since it keeps
    /// pointers into shared memory that then moves.
    pub(super) fn prepare_title_bar(&mut self, window: &Window) {
        let deadline = Instant::now() + Duration::from_millis(500);
        while self.state.tasks.is_busy_with(TaskKind::Opening) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
            self.catch_up();
        }
        self.ctx.options_mut(|options| options.sync_window_theme = false);
        self.title_bar = TitleBar { title: self.state.window_title(), theme: self.title_bar_theme() };
        window.set_title(&self.title_bar.title);
        window.set_theme(self.title_bar.theme);
    }

    pub(super) fn update_title_bar(&mut self) {
        let wanted = TitleBar { title: self.state.window_title(), theme: self.title_bar_theme() };
        if wanted.title != self.title_bar.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(wanted.title.clone()));
        }
        if wanted.theme != self.title_bar.theme
            && let Some(window) = self.window.upgrade()
        {
            window.set_theme(wanted.theme);
        }
        self.title_bar = wanted;
    }

    fn title_bar_theme(&self) -> Option<Theme> {
        match self.state.settings.theme {
            settings::ThemeChoice::Light => Some(Theme::Light),
            settings::ThemeChoice::Dark => Some(Theme::Dark),
            // On Linux it is not winit that follows the system's theme, but `follow_system_theme`.
            settings::ThemeChoice::System if cfg!(target_os = "linux") => {
                Some(match self.ctx.options(|options| options.fallback_theme) {
                    egui::Theme::Light => Theme::Light,
                    egui::Theme::Dark => Theme::Dark,
                })
            }
            settings::ThemeChoice::System => None,
        }
    }
}
