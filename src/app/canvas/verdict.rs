//! The live verdict: what would happen if the paste or the floating selection were put down where it is.

use std::time::Duration;

use egui::{FontId, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::texture::{BoardTexture, Coloring};
use super::{Scene, board_id};
use crate::app::background_answer::{BackgroundAnswer, Snapshot};
use crate::app::paste::PasteMode;
use crate::app::state::AppState;
use crate::app::widgets::{PROGRESS_INTERVAL, with_percent};
use crate::engine::Biosphere;
use crate::life::{Place, Region, capitalized, sentence};
use crate::study::{Verdict, verdict};

/// For so long the last verdict stays while the next is worked out, so that the label does not flicker.
const GRACE: Duration = Duration::from_millis(100);
const WIDEST_LABEL: f32 = 300.0;

#[derive(Clone, PartialEq)]
struct Question {
    board: Snapshot,
    critters: Snapshot,
    /// The critters are moved from the first of these squares to the second.
    way: [Place; 2],
    mode: PasteMode,
}

impl Question {
    /// `pointed` is where a paste floats.
    fn of(state: &AppState, pointed: Place) -> Option<Self> {
        let editor = &state.tab().editor;
        let (board, critters, way, mode) = match &editor.pending_stamp {
            Some(stamp) => (state.biosphere(), &stamp.critters, [stamp.anchor, pointed], editor.paste_mode),
            None => {
                let lifted = editor
                    .floating
                    .parts_of(state.biosphere())
                    .filter(|lifted| editor.drag.is_none() && !lifted.critters.is_empty())?;
                (&lifted.beneath, &lifted.critters, [Place::default(); 2], PasteMode::Or)
            }
        };
        Some(Self { board: Snapshot(board.clone()), critters: Snapshot(critters.clone()), way, mode })
    }

    fn paste(&self) -> Result<Biosphere, String> {
        self.critters.0.moved(self.way[0], self.way[1]).map_err(sentence)
    }
}

#[derive(Default)]
pub(super) struct LiveVerdict {
    answer: BackgroundAnswer<Question, Verdict>,
    outcome: BoardTexture,
    /// Where what floats is in this frame.
    bounds: Option<Region>,
}

impl LiveVerdict {
    /// Asks about this frame, and shows the outcome faintly.
    pub fn paint_outcome(&mut self, scene: &Scene<'_>, pointed: Place, state: &AppState) {
        let Some(question) = Question::of(state, pointed).filter(|_| state.settings.live_verdict) else {
            return *self = Self::default();
        };
        self.bounds = question.paste().ok().and_then(|paste| paste.bounds());
        let options = state.memory().side_work();
        self.answer.ask(
            question,
            state.tab().is_running(),
            state.tasks.waker(),
            move |question, progress| {
                let board = &question.board.0;
                let paste = board.cleared(Region::PLANE).overlaid(&question.paste()?);
                let mut verdict =
                    verdict([board, &paste, &question.mode.put_down(&paste, board)], options, progress)
                        .map_err(sentence)?;
                // What is there already needs no second picture.
                verdict.outcome = verdict.outcome.map(|outcome| outcome.without(board));
                Ok(verdict)
            },
        );
        if !self.is_stale(state)
            && let Some((_, Ok(Verdict { outcome: Some(outcome), .. }))) = self.answer.latest()
        {
            self.outcome.paint(scene, outcome, Coloring::Flat(scene.palette.born.gamma_multiply(0.4)));
        }
    }

    /// During a run every verdict is a little behind.
    fn is_stale(&self, state: &AppState) -> bool {
        self.answer.delay().is_some_and(|delay| delay > GRACE && !state.tab().is_running())
    }

    /// Draws the verdict in words below what floats, or above it where that hides less.
    pub fn paint_label(
        &mut self,
        ui: &Ui,
        &Scene { painter, projection, palette }: &Scene<'_>,
        state: &AppState,
    ) {
        let Some(bounds) = self.bounds else { return };
        let (is_stale, is_busy, fraction) =
            (self.is_stale(state), self.answer.delay().is_some(), self.answer.fraction());
        if is_busy {
            ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
        }
        let (text, outcome) = match self.answer.latest().filter(|_| !is_stale) {
            Some((_, Ok(Verdict { phrase, outcome }))) => (capitalized(phrase), outcome.clone()),
            Some((_, Err(cause))) => (cause.clone(), None),
            None if is_stale => (with_percent("Working it out", fraction), None),
            None => return,
        };
        let color = if outcome.is_some() { palette.born } else { palette.weak_text };
        let galley = painter.layout(text.clone(), FontId::proportional(14.0), color, WIDEST_LABEL);
        let (size, room, paste) =
            (galley.size() + vec2(14.0, 8.0), projection.rect.shrink(4.0), projection.rect_of(bounds));
        // The gap leaves room for the pointer, and for what forms close by.
        let gap = (2.0 * projection.square as f32).clamp(22.0, 48.0);
        let [below, above] = [paste.bottom() + gap, paste.top() - gap - size.y].map(|top| {
            let corner = pos2(paste.center().x - size.x / 2.0, top).min(room.max - size).max(room.min);
            Rect::from_min_size(corner, size)
        });
        let hidden_by = |rect: Rect| {
            let [from, to] = [rect.min, rect.max].map(|corner| projection.world_from_screen(corner));
            let boards = outcome.iter().chain([state.biosphere()]);
            let critters = boards.map(|board| board.cropped(Region::between(from, to)).counts().occupied);
            (rect.intersects(paste), critters.sum::<u128>())
        };
        // The label would jump about during a run.
        let is_better_above = match state.tab().is_running() {
            true => below.intersects(paste),
            false => hidden_by(above) < hidden_by(below),
        };
        let rect = if is_better_above { above } else { below };
        painter.rect(rect, 5.0, palette.panel.gamma_multiply(0.92), (1.0, palette.line), StrokeKind::Inside);
        painter.galley(rect.min + vec2(7.0, 4.0), galley, color);
        if !is_busy {
            let response = ui.interact(rect, board_id().with("verdict"), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Verdict: {text}")));
        }
    }
}
