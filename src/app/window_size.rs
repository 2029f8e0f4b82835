//! The size of the window, and of the text in it. Sizes of windows are in the desktop's logical pixels.

use egui::{Context, Vec2, vec2};
use winit::dpi::LogicalSize;
use winit::window::Window;

use super::settings::TEXT_SIZES;

pub(super) const SMALLEST: Vec2 = vec2(720.0, 520.0);
pub(super) const LARGEST: Vec2 = Vec2::splat(8192.0);
/// The least room in points in which all controls fit.
const SMALLEST_CONTENT: Vec2 = vec2(640.0, 460.0);
/// What a window's frame, its title bar and the desktop's panels may take of a screen.
const DESKTOP_MARGIN: Vec2 = vec2(32.0, 96.0);

pub(super) fn current(ctx: &Context) -> Vec2 {
    (ctx.content_rect().size() * ctx.zoom_factor()).round()
}

/// The largest text size in percent at which all controls fit.
pub(super) fn largest_text(ctx: &Context) -> u16 {
    let room = 100.0 * (current(ctx) / SMALLEST_CONTENT).min_elem();
    TEXT_SIZES.into_iter().filter(|&size| f32::from(size) <= room).fold(100, u16::max)
}

/// Scales the text and the controls.
pub(super) fn scale_text(ctx: &Context, percent: u16) {
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_zoom_factor(f32::from(percent.max(TEXT_SIZES[0])) / 100.0);
}

/// Shrinks a new window that would reach past its screen.
pub(super) fn fit_to_screen(window: &Window) {
    let Some(monitor) = window.current_monitor().or_else(|| window.available_monitors().next()) else {
        return;
    };
    let screen: [f32; 2] = monitor.size().to_logical::<f32>(monitor.scale_factor()).into();
    let size: [f32; 2] = window.inner_size().to_logical::<f32>(window.scale_factor()).into();
    let fitting = Vec2::from(size).min((Vec2::from(screen) - DESKTOP_MARGIN).max(SMALLEST));
    if fitting != size.into() {
        let _ = window.request_inner_size(LogicalSize::new(fitting.x, fitting.y));
    }
}
