//! The middle of the window: a heading, one or more boards under one camera, and a footer.

mod ages;
mod comparison;
mod edges;
mod footer;
mod heading;
mod hexagons;
mod marks;
mod pointer;
mod rulers;
mod scrolling;
mod squares;
mod texture;
mod thumbnail;
mod transition;
mod verdict;
mod views;
mod walk;

use egui::{Align2, FontId, Id, Rangef, Rect, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};
pub(crate) use heading::board_heading;
pub(crate) use squares::swatch;
pub(crate) use thumbnail::Thumbnail;
use views::{BoardView, CountOverlay, views};

use super::camera::{Camera, Projection, Viewport};
use super::command::Commands;
use super::editor::Drag;
use super::state::AppState;
use super::tab::Tab;
use super::theme::Palette;
use crate::engine::Biosphere;
use crate::life::{Place, Region, State};

/// From this width in points, a square is a shape with a symbol or a digit. Below it, it is a texel.
const LARGE_SQUARE: f64 = 18.0;
const TITLE_HEIGHT: f32 = 24.0;
const GAP: f32 = 12.0;

/// The id of the main board, which takes the keyboard.
pub(crate) fn board_id() -> Id {
    Id::unique("board")
}

/// What the panels around the canvas mean for it.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    /// The stretch from left to right that stays free whichever side panel opens.
    pub free: Rangef,
    /// The square whose line in a list the user points at.
    pub lit: Option<Place>,
}

#[derive(Default)]
pub(crate) struct Canvas {
    textures: [texture::BoardTexture; 3],
    floating: texture::BoardTexture,
    verdict: verdict::LiveVerdict,
    comparison: comparison::Comparison,
    age_tracker: ages::AgeTracker,
    transitions: transition::Transitions,
    pointer: pointer::PointerInput,
    footer: footer::Footer,
    /// The projection of the main board, which is the last of them, in the previous frame.
    projection: Option<Projection>,
}

impl Canvas {
    /// How `camera` would show the board, once the window has been laid out.
    pub fn project(&self, camera: Camera) -> Option<Projection> {
        self.projection.map(|last| last.with_camera(camera))
    }

    pub fn visible(&self) -> Option<Region> {
        self.projection.map(|projection| projection.visible())
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        surroundings: Surroundings,
        state: &AppState,
        commands: &mut Commands,
    ) {
        let whole = ui.available_rect_before_wrap();
        let (room, footer) = whole.split_top_bottom_at_y(whole.bottom() - footer::height(state));
        let frame = Rect::from_x_y_ranges(room.x_range().intersection(surroundings.free), room.y_range());
        let views = views(state, surroundings.lit);
        let viewports: Vec<Viewport> = match views.len() {
            1 => vec![Viewport {
                rect: room,
                frame,
                middle: pos2(frame.x_range().clamp(ui.ctx().content_rect().center().x), frame.center().y),
                ..room.into()
            }],
            count => arrange(frame, count).map(Viewport::from).collect(),
        };
        let mut projections = Vec::new();
        for (index, (view, viewport)) in views.iter().zip(viewports).enumerate() {
            projections.push(self.show_view(ui, viewport, index, index + 1 == views.len(), view, state));
        }
        self.pointer.read(ui, &projections, state, commands);
        self.projection = projections.last().copied();
        if let Some(projection) = &self.projection {
            self.footer.show(ui, footer, projection, self.comparison.legend(state), state);
        }
    }

    fn show_view(
        &mut self,
        ui: &Ui,
        Viewport { rect, frame, middle, .. }: Viewport,
        index: usize,
        is_main: bool,
        view: &BoardView<'_>,
        state: &AppState,
    ) -> Projection {
        let palette = Palette::of(ui);
        let ruled = rect.with_min_y(rect.top() + view.title.as_ref().map_or(0.0, |_| TITLE_HEIGHT));
        let Tab { simulation, camera, editor, screen, .. } = state.tab();
        let subject = screen.board(simulation);
        let margin = rulers::margin(subject.world());
        let inner = frame.with_min_y(ruled.top()) - margin;
        let viewport = Viewport {
            rect: ruled - margin,
            frame: inner,
            middle: middle + (inner.center() - frame.center()),
            lattice: subject.rule().lattice(),
        };
        let projection = camera.project(viewport, ui.pixels_per_point());
        let id = if is_main { board_id() } else { board_id().with(index) };
        let response =
            ui.interact(projection.rect, id, if is_main { Sense::click_and_drag() } else { Sense::hover() });
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, spoken_label(view, is_main, state)));
        let arrows =
            egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, arrows));

        let world = view.biosphere.unwrap_or(subject).world();
        let board = projection.rect_of(world.region()).intersect(projection.rect);
        if let Some(title) = &view.title {
            let above = pos2(
                projection.rect.center().x,
                board.top().min(board.bottom()) - f32::from(rulers::TOP_MARGIN) - 3.0,
            );
            ui.painter_at(rect).text(
                above,
                Align2::CENTER_BOTTOM,
                title,
                FontId::proportional(14.0),
                palette.text,
            );
        }
        let Some(mut biosphere) = view.biosphere else {
            ui.painter().rect_stroke(board, 0.0, (1.0, palette.line), egui::StrokeKind::Inside);
            return projection;
        };
        let is_edited = is_main && screen.is_board();
        let (mut floating, pointed) = (None, editor.pointed().unwrap_or(projection.visible().center()));
        if is_edited {
            if let Some(Drag::Move { from, to, lifted }) = &editor.drag {
                (biosphere, floating) = (&lifted.beneath, lifted.critters.moved(*from, *to).ok());
            } else if let Some(pending_stamp) = &editor.pending_stamp {
                floating = pending_stamp.at(pointed).ok().map(|stamp| stamp.with_rule(biosphere.rule()));
            }
        }

        let painter = ui.painter_at(projection.rect);
        let scene = Scene { painter: &painter, projection: &projection, palette };
        // Counts on small squares are colors, which would drown the wrong squares.
        let is_legible = |counts: &CountOverlay| {
            if counts.with_fates { projection.scale == 0 } else { projection.square >= LARGE_SQUARE }
        };
        let counts = view.counts.filter(|counts| state.shows_counts() && is_legible(counts));
        let shows_ages = is_edited && counts.is_none() && (state.settings.ages || state.settings.trails);
        let age_colors = if shows_ages {
            self.age_tracker.colors_for(biosphere, &projection, &state.settings, palette)
        } else {
            None
        };
        let age_colors = age_colors.as_ref();
        let transition = if is_edited { self.transitions.follow(ui.ctx(), state) } else { None };
        let style = squares::SquareStyle {
            counts,
            age_colors,
            transition,
            marks_regular: marks_regular(biosphere),
            has_large_counts: state.mode.full_screen.is_some(),
        };
        marks::fill(&scene, world.region(), palette.board);
        if projection.square < LARGE_SQUARE {
            self.textures[index].paint(
                &scene,
                biosphere,
                texture::Coloring::new(counts.map(|counts| counts.of), age_colors),
            );
            if let Some(transition) = transition.filter(|_| counts.is_none() && !projection.has_hexagons()) {
                transition.paint_small(&scene, biosphere, age_colors);
            }
        }
        if state.settings.grid {
            squares::grid(&scene, world);
        }
        if projection.square >= LARGE_SQUARE {
            squares::paint(&scene, biosphere, style);
        }
        if is_edited {
            self.comparison.paint(&scene, state);
            self.verdict.paint_outcome(&scene, pointed, state);
            editor.symmetry.inspect(|&symmetry| marks::axes(&scene, symmetry, world));
        }
        if let Some(floating) = &floating {
            marks::floating(&scene, floating, style.marks_regular, &mut self.floating);
        }
        if let Some((screen, side)) = screen.slow_motion().zip(view.walk_side) {
            walk::paint(&scene, screen, side);
        }
        edges::paint(
            &ui.painter_at(projection.rect.expand(edges::OVERHANG)),
            &scene,
            world,
            response.has_focus(),
        );
        marks::wrong(&scene, &view.wrong);
        marks::tools(&scene, biosphere, state, is_edited);
        if let Some(place) = view.lit {
            marks::lit(&scene, place);
        }
        if is_edited {
            self.verdict.paint_label(ui, &scene, state);
        }
        rulers::paint(&ui.painter_at(ruled), &scene, world, view.lit.or(editor.pointed()));
        projection
    }
}

/// What all painting of one board needs.
#[derive(Clone, Copy)]
struct Scene<'a> {
    painter: &'a egui::Painter,
    projection: &'a Projection,
    palette: &'static Palette,
}

/// Whether regular critters get their symbol. On a board they do, as in the coursework. On the open plane
/// it is only noise, unless there is another kind to tell them from.
fn marks_regular(biosphere: &Biosphere) -> bool {
    biosphere.world().size().is_some() || biosphere.counts().higher > 0
}

/// Equal parts of `room` for `count` boards: in one row, or with the first above if that makes them larger.
fn arrange(room: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let size = move |columns: usize, rows: usize| {
        (room.size() + Vec2::splat(GAP)) / vec2(columns as f32, rows as f32) - Vec2::splat(GAP)
    };
    let side = |size: Vec2| size.x.min(size.y - TITLE_HEIGHT);
    let above = usize::from(count > 1 && side(size(count - 1, 2)) > side(size(count, 1)));
    let size = size(count - above, 1 + above);
    (0..count).map(move |index| {
        let (column, row) =
            if index < above { ((count - 2) as f32 / 2.0, 0) } else { ((index - above) as f32, above) };
        Rect::from_min_size(room.min + vec2(column, row as f32) * (size + Vec2::splat(GAP)), size)
    })
}

/// What a screen reader says of a board: its name, and the square under the keyboard's cursor.
fn spoken_label(view: &BoardView<'_>, is_main: bool, state: &AppState) -> String {
    let name = view.title.as_deref().unwrap_or("Board");
    match (state.tab().editor.cursor.filter(|_| is_main), view.biosphere) {
        (Some(place), Some(biosphere)) => {
            let content = match biosphere.state_at(place) {
                State::EMPTY => "empty".to_owned(),
                state => biosphere.rule().style(state).name,
            };
            format!("{name}, row {}, column {}: {content}", place.row, place.column)
        }
        _ => name.to_owned(),
    }
}
