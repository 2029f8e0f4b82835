//! Moves through one step in slow motion.

use crate::app::camera::Camera;
use crate::app::command::SlowMotionCommand;
use crate::app::lesson::{SlowMotion, TabScreen};
use crate::app::notices::Notices;
use crate::life::sentence;

pub(crate) fn apply(
    command: SlowMotionCommand,
    screen: &mut TabScreen,
    camera: &mut Camera,
    notices: &mut Notices,
) {
    let TabScreen::SlowMotion(screen) = screen else { return };
    let (index, is_at_end) = (screen.index(), screen.index() == screen.last_index());
    match command {
        SlowMotionCommand::Play(plays) => {
            if plays && is_at_end {
                screen.go_to(0);
            }
            screen.is_playing = plays;
        }
        SlowMotionCommand::Advance(squares) => screen.go_to(index + squares),
        SlowMotionCommand::Forward if is_at_end => match screen.start_next_generation() {
            Ok(()) => *camera = fitting(screen),
            Err(cause) => notices.say(sentence(cause)),
        },
        SlowMotionCommand::Forward => pause_at(index + 1, screen),
        SlowMotionCommand::Backward => pause_at(index.saturating_sub(1), screen),
        SlowMotionCommand::GoTo(index) => pause_at(index, screen),
        SlowMotionCommand::SetInPlace(is_in_place) => screen.set_in_place(is_in_place),
        SlowMotionCommand::SetPace(pace) => {
            screen.pace = pace.clamp(*SlowMotion::PACES.start(), *SlowMotion::PACES.end())
        }
    }
}

/// Shows the squares of the walk and their neighbors.
pub(super) fn fitting(SlowMotion { walk, .. }: &SlowMotion) -> Camera {
    Camera::Fit(walk.region.grown(1).intersection(walk.before.world().region()).unwrap_or(walk.region))
}

fn pause_at(index: usize, screen: &mut SlowMotion) {
    screen.is_playing = false;
    screen.go_to(index);
}
