//! The size of the window, and of the text in it. Sizes of windows are in the desktop's logical pixels.

use egui::{Context, Vec2, vec2};
use winit::dpi::LogicalSize;
use winit::window::Window;

use super::settings::TEXT_SIZES;

pub(super) const SMALLEST: Vec2 = vec2(720.0, 520.0);
pub(super) const LARGEST: Vec2 = Vec2::splat(8192.0);
/// The least room in points in which all controls fit.
const SMALLEST_CONTENT: Vec2 = vec2(640.0, 460.0);
/// Full screen is laid out as if the screen were about this high.
const FULL_SCREEN_HEIGHT: f32 = 720.0;
/// What a window's frame, its title bar and the desktop's panels may take of a screen.
const DESKTOP_MARGIN: Vec2 = vec2(32.0, 96.0);

pub(super) fn current(ctx: &Context) -> Vec2 {
    (ctx.content_rect().size() * ctx.zoom_factor()).round()
}

/// Scales the text and the controls to `percent`, as far as all controls still fit. Returns the largest
/// size at which they do. In full screen, all sizes grow with the screen, to be read from afar.
pub(super) fn scale_text(ctx: &Context, percent: u16, is_full_screen: bool) -> u16 {
    let growth =
        if is_full_screen { (4.0 * current(ctx).y / FULL_SCREEN_HEIGHT).floor().max(4.0) / 4.0 } else { 1.0 };
    let room = 100.0 * (current(ctx) / growth / SMALLEST_CONTENT).min_elem();
    let largest = TEXT_SIZES.into_iter().filter(|&size| f32::from(size) <= room).fold(100, u16::max);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_zoom_factor(growth * f32::from(percent.clamp(TEXT_SIZES[0], largest)) / 100.0);
    largest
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
