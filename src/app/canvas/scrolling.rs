//! Tells two fingers on a touchpad from a wheel, which most systems report in the same way.

use egui::{Event, InputState, MouseWheelSource, MouseWheelUnit, Vec2};

use crate::app::settings::ScrollChoice;

/// A pause of this many seconds ends a gesture.
const GESTURE_GAP: f64 = 0.3;
/// A wheel turns by whole lines, or a high-resolution one by this many parts of a line.
const WHEEL_PARTS: f32 = 8.0;

/// Remembers whether the gesture that is under way is made with fingers, since a single event may not tell.
#[derive(Default)]
pub(super) struct ScrollGesture {
    is_by_fingers: bool,
    last_event: f64,
}

impl ScrollGesture {
    /// Whether this frame's scrolling pans. If not, it zooms.
    pub fn pans(&mut self, input: &InputState, choice: ScrollChoice) -> bool {
        for event in &input.events {
            if let Event::MouseWheel { unit, delta, source, modifiers, .. } = event {
                let goes_on = self.is_by_fingers && input.time - self.last_event < GESTURE_GAP;
                // Shift turns a wheel's scrolling sideways, which can only mean panning.
                self.is_by_fingers = goes_on || modifiers.shift || is_by_fingers(*source, *unit, *delta);
                self.last_event = input.time;
            }
        }
        match choice {
            ScrollChoice::Automatic => self.is_by_fingers,
            ScrollChoice::Zoom => false,
            ScrollChoice::Pan => true,
        }
    }
}

fn is_by_fingers(source: MouseWheelSource, unit: MouseWheelUnit, delta: Vec2) -> bool {
    match source {
        MouseWheelSource::Trackpad | MouseWheelSource::Momentum => true,
        MouseWheelSource::Wheel => false,
        // Wayland gives a touchpad's scrolling in points. X11 and Windows give odd fractions of a line.
        MouseWheelSource::Unknown => {
            let parts = delta.y * WHEEL_PARTS;
            unit == MouseWheelUnit::Point || delta.x != 0.0 || (parts - parts.round()).abs() > 0.001
        }
    }
}
