//! Draws one line of a list of patterns.

use egui::{Color32, FontId, Rect, Response, StrokeKind, TextWrapMode, Ui, Vec2, WidgetText, pos2};

use crate::app::canvas::Thumbnail;
use crate::app::theme::Palette;

pub(super) const HEIGHT: f32 = PICTURE + 6.0;
pub(super) const GAP: f32 = 2.0;
/// The most pixels along a side of a thumbnail.
pub(super) const THUMBNAIL_PIXELS: u64 = 64;
const PICTURE: f32 = 36.0;

/// Draws the line's ground and its thumbnail. Returns the thumbnail's frame.
pub(super) fn ground(
    ui: &Ui,
    row: &Response,
    is_open: bool,
    is_highlighted: bool,
    thumbnail: Option<&mut Thumbnail>,
) -> Rect {
    let (palette, painter) = (Palette::of(ui), ui.painter());
    if is_open || is_highlighted {
        painter.rect_filled(row.rect, 5.0, if is_open { palette.selected } else { palette.button });
    }
    if row.has_focus() || is_open && ui.memory(|memory| memory.has_focus(super::pattern_list_id())) {
        painter.rect_stroke(row.rect, 5.0, (1.0, palette.accent), StrokeKind::Inside);
    }
    let frame = Rect::from_min_size(row.rect.min + Vec2::splat(3.0), Vec2::splat(PICTURE));
    painter.rect(frame, 3.0, palette.board, (1.0, palette.line), StrokeKind::Inside);
    if let Some(thumbnail) = thumbnail {
        thumbnail.paint(ui, frame.shrink(3.0));
    }
    frame
}

/// Writes the name beside the thumbnail, up to the right of `rect`. Without a remark below it, it may wrap.
pub(super) fn words(ui: &Ui, rect: Rect, name: &str, remark: Option<(&str, Color32)>) {
    let left = rect.left() + PICTURE + 11.0;
    let lay_out = |text: &str, size, wrap| {
        WidgetText::from(text).into_galley(ui, Some(wrap), rect.right() - left, FontId::proportional(size))
    };
    let name =
        lay_out(name, 13.5, if remark.is_some() { TextWrapMode::Truncate } else { TextWrapMode::Wrap });
    let remark = remark.map(|(text, color)| (lay_out(text, 11.5, TextWrapMode::Truncate), color));
    let height = name.size().y + remark.as_ref().map_or(0.0, |(text, _)| text.size().y);
    let (painter, mut top) =
        (ui.painter().with_clip_rect(rect), rect.center().y - height.min(rect.height()) / 2.0);
    for (text, color) in [(name, Palette::of(ui).text)].into_iter().chain(remark) {
        let corner = pos2(left, top);
        top += text.size().y;
        painter.galley(corner, text, color);
    }
}
