//! Random use of the whole window, checked after every action against a plain model.
//!
//! `BIOSPHERE_MONKEY_ACTIONS` and `BIOSPHERE_MONKEY_SEED` set a longer or another run.

use std::collections::BTreeMap;
use std::collections::HashMap;

use super::*;
use crate::app::action::Action;
use crate::app::command::TabsCommand;
use crate::app::command::{EditCommand, LessonCommand, OpenCommand, TimeCommand, ViewCommand, WindowCommand};
use crate::app::editor::Tool;
use crate::app::paste::PasteMode;
use crate::app::tab_id::TabId;
use crate::engine::Soup;
use crate::files::library;
use crate::life::plain::{self, Critters};
use crate::life::{Edges, Region, Rule, State, Symmetry, World};
use crate::simulation::{SegmentId, Speed, UndoStep};

const MAX_TABS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
struct Model {
    critters: Critters,
    world: World,
    rule: Rule,
    generation: u64,
}

impl Model {
    fn of(biosphere: &Biosphere) -> Self {
        Self {
            critters: biosphere.critters(),
            world: biosphere.world(),
            rule: biosphere.rule(),
            generation: biosphere.generation(),
        }
    }

    fn at(mut self, generation: u64) -> Self {
        for from in self.generation..generation {
            self.critters = plain::step(&self.critters, self.world, self.rule.stand_in(from));
        }
        Self { generation, ..self }
    }

    /// The marks of a History or Super rule are not.
    fn is_alive(&self, state: State) -> bool {
        !self.rule.has_marks() || self.rule.critter(state).is_some()
    }

    fn map(&mut self, region: Region, change: impl Fn(Place, State) -> Option<(Place, State)>) {
        let inside: Vec<_> = self.critters.extract_if(.., |&place, _| region.contains(place)).collect();
        self.critters.extend(inside.into_iter().filter_map(|(place, state)| change(place, state)));
    }
}

/// What an action does to the board that it finds, if it edits it. The second argument is the board
/// that the window made, for the random fill's critters.
type ModelEdit = Box<dyn FnOnce(&mut Model, &Biosphere)>;

struct Monkey {
    window: TestWindow,
    random: fastrand::Rng,
    /// For each segment of the timeline that has existed, its first generation and the last one that was
    /// checked.
    segments: BTreeMap<SegmentId, (Model, Model)>,
    /// The segment with which each tab began.
    first_segments: HashMap<TabId, SegmentId>,
}

impl Monkey {
    fn apply(&mut self, command: impl IntoAppCommand) {
        self.window.apply(command);
    }

    fn place(&mut self) -> Place {
        let projection = self.window.projection();
        let Region { left, top, right, bottom } = projection.visible().grown(-1);
        let any =
            || Place::new(self.random.i64(top..=bottom.max(top)), self.random.i64(left..=right.max(left)));
        // Hexagons lean, so two corners of the visible region lie beyond the canvas, where a click would hit a panel.
        let is_on_canvas =
            |&place: &Place| projection.rect.contains(projection.rect_of_square(place).center());
        std::iter::repeat_with(any).take(1000).find(is_on_canvas).unwrap()
    }

    fn model_at(&mut self, segment: SegmentId, generation: u64) -> Model {
        let (first, latest) = self.segments.get_mut(&segment).unwrap();
        *latest = (if latest.generation <= generation { &*latest } else { &*first }).clone().at(generation);
        latest.clone()
    }

    fn act(&mut self) -> Option<ModelEdit> {
        let state = self.window.state();
        let (is_board, selection, board) =
            (state.tab().screen.is_board(), state.tab().editor.selection, state.biosphere());
        // The plain model is slow, so nothing may grow for long.
        let is_grown = board.generation() > 150 || board.population().total() > 600;
        match self.random.u32(..100) {
            _ if !is_board && self.random.bool() => self.window.press(Key::Escape),
            0..8 if is_board => return self.open(),
            _ if is_board && is_grown => return self.open(),
            8..30 => return self.click(),
            30..36 if is_board => return self.stamp(),
            36..42 if is_board => {
                let corners =
                    [self.place(), self.place()].map(|place| self.window.square((place.row, place.column)));
                self.apply(Action::Selector);
                self.window.tab_mut().editor.selection = None;
                self.window.drag_on_screen(PointerButton::Primary, Modifiers::NONE, &corners);
                self.apply(Action::FirstBrush);
            }
            42..44 if is_board => return self.change_world(),
            44..47 if is_board && selection.is_some_and(|region| region.area() < 900) => {
                let symmetry = self.random.choice(Symmetry::ALL)?;
                let (region, soup) = (
                    selection?,
                    Soup { alive_percent: 40, state_two_percent: 20, seed: self.random.u64(..), symmetry },
                );
                self.apply(EditCommand::Fill(region, soup));
                return Some(Box::new(move |model, made| {
                    model.map(region, |_, _| None);
                    model.critters.extend(made.cropped(region).critters());
                }));
            }
            47..50 if is_board => {
                // At a longer range, a pattern grows faster and each of its squares costs the model more.
                let goal = self.random.u64(..=120 / board.rule().reach().unsigned_abs().pow(2));
                self.apply(TimeCommand::GoTo(UndoStep::New("Go to generation"), goal));
            }
            50..62 => {
                let key = self.random.choice([
                    Key::Enter,
                    Key::Space,
                    Key::Backspace,
                    Key::ArrowLeft,
                    Key::ArrowDown,
                ])?;
                self.window.press(key);
            }
            _ => return self.command(selection),
        }
        None
    }

    fn open(&mut self) -> Option<ModelEdit> {
        let opened = if self.random.bool() {
            let index = self.random.usize(..library::entries().len());
            self.apply(OpenCommand::OpenEntry(index));
            Model::of(&library::entries()[index].pattern.biosphere)
        } else if self.random.bool() {
            self.window.drop_text("board.txt", "-X-!\n-!X-\nXX--\n");
            Model {
                critters: plain::picture(".*.!/.!*./**"),
                world: World::board(4, 3, Edges::Dead).ok()?,
                rule: Rule::LIFE,
                generation: 0,
            }
        } else {
            self.window.drop_text("broken.rle", "x = 3, y = 3\nbo$2?o!");
            return None;
        };
        Some(Box::new(|model, _| *model = opened))
    }

    fn click(&mut self) -> Option<ModelEdit> {
        let (place, erasing) = (self.place(), self.random.u8(..4) == 0);
        let (tool, symmetry) = (self.window.tab().editor.tool, self.window.tab().editor.symmetry);
        let button = if erasing { PointerButton::Secondary } else { PointerButton::Primary };
        self.window.drag_on_screen(button, Modifiers::NONE, &[self.window.square((place.row, place.column))]);
        Some(Box::new(move |model, _| {
            let state = match tool {
                Tool::Brush(brush) if !erasing => Some(brush.min(model.rule.last_state())),
                _ => None,
            };
            let state = state.filter(|state| model.critters.get(&place) != Some(state));
            let images =
                symmetry.into_iter().flat_map(|drawing| drawing.symmetry.images(place, drawing.region));
            for image in images.chain([place]).filter(|&image| model.world.region().contains(image)) {
                model.critters.remove(&image);
                model.critters.extend(state.map(|state| (image, state)));
            }
        }))
    }

    fn stamp(&mut self) -> Option<ModelEdit> {
        self.apply(Action::Fit);
        self.window.paste("-!-\nXXX\n-X-");
        let place = self.place();
        self.window.drag(&[(place.row, place.column)]);
        let mode = self.window.tab().editor.paste_mode;
        let has_second = self.window.state().is_enabled(Action::SecondBrush);
        self.apply(if has_second { Action::SecondBrush } else { Action::FirstBrush });
        Some(Box::new(move |model, _| {
            let stamp = plain::picture(if model.rule.is_life_like() { ".!./***/.*." } else { ".*./***/.*." })
                .into_iter()
                .map(|(at, state)| (place.offset(at.row - 1, at.column - 1), state));
            let world = model.world.region();
            if mode == PasteMode::Copy {
                model.map(Region::of(place).grown(1), |_, _| None);
            }
            for (at, state) in stamp.filter(|(at, _)| world.contains(*at)) {
                let before = model.critters.insert(at, state);
                if mode == PasteMode::Xor && before.is_some_and(|before| model.is_alive(before)) {
                    model.critters.remove(&at);
                }
            }
        }))
    }

    fn change_world(&mut self) -> Option<ModelEdit> {
        let edges = self.random.choice([Edges::Dead, Edges::Wrap, Edges::Open])?;
        let world = World::board(self.random.u32(1..70), self.random.u32(1..20), edges).ok()?;
        let rules = [
            "Life",
            "HighLife",
            "2x2",
            "Morley",
            "23/3/3",
            "2345/36/6",
            "tlife",
            "B013468/S023",
            "LifeSuper",
            "R2,C3,S5-9,B6-7,NC",
            "WireWorld",
        ];
        let rule: Rule = self.random.choice(rules)?.parse().ok()?;
        self.apply(EditCommand::SetWorld(world, rule));
        Some(Box::new(move |model, _| {
            let live = model.critters.iter().filter(|(_, state)| model.rule.critter(**state).is_some());
            let all = Region::around(model.critters.keys().copied());
            let bounds = Region::around(live.map(|(&place, _)| place)).or(all);
            if let (None, Some(size), Some(bounds)) = (model.world.size(), world.size(), bounds) {
                let rows = i64::from(size.rows() / 2) - bounds.rows() as i64 / 2 - bounds.top;
                let columns = i64::from(size.columns() / 2) - bounds.columns() as i64 / 2 - bounds.left;
                model.map(Region::PLANE, |place, state| Some((place.offset(rows, columns), state)));
            }
            model.critters.retain(|&place, _| world.region().contains(place));
            model.critters.retain(|_, state| {
                *state = rule.converted(*state, model.rule);
                !state.is_empty()
            });
            (model.world, model.rule) = (world, rule);
        }))
    }

    /// The plain model has no past, so a step back is tried only where it must undo a step forward.
    fn advance_and_rewind(&mut self) -> Option<ModelEdit> {
        let before = self.segment().0;
        self.apply(Action::AdvanceAlone);
        self.window.settle();
        if self.segment().0 != before {
            self.apply(Action::RewindAlone);
        }
        Some(Box::new(|_, _| {}))
    }

    fn command(&mut self, selection: Option<Region>) -> Option<ModelEdit> {
        let action = self.random.choice(Action::ALL.iter().copied())?;
        if matches!(action, Action::Quit | Action::OpenClipboard | Action::Paste | Action::ApplyBrush) {
            return None;
        }
        let area = selection.unwrap_or(self.window.biosphere().world().region()).area();
        // The plain model is too slow for a large solid.
        if action == Action::Invert && area > 900 {
            return None;
        }
        if action == Action::RewindAlone {
            return self.advance_and_rewind();
        }
        let floating = self.window.tab().editor.floating.parts_of(self.window.biosphere());
        let floating = floating.map(|lifted| {
            (lifted.critters.critters(), lifted.beneath.critters(), lifted.beneath.generation())
        });
        self.apply(action);
        self.window.settle();
        // A text field would take the keys that are meant for the board.
        if self.window.harness.state().dialogs.is_open() || self.window.harness.ctx.text_edit_focused() {
            self.window.press(Key::Escape);
        }
        let turned = |turn: crate::engine::Turn| selection.map(|region| turn.of_region(region));
        let to = turned(crate::engine::Turn::Clockwise);
        Some(Box::new(move |model, _| {
            if action == Action::NewTab {
                return *model = Model::of(&Biosphere::default());
            }
            if action == Action::History {
                return model.rule = model.rule.with_history().unwrap_or(model.rule.unmarked());
            }
            if action == Action::NewPlane {
                (model.world, model.rule) = (World::OPEN, Rule::LIFE);
            }
            if matches!(action, Action::Clear | Action::NewPlane) {
                return (model.critters, model.generation) = (Critters::new(), 0);
            }
            if action == Action::MakeStart {
                return model.generation %= if model.rule.alternates() { 2 } else { 1 };
            }
            if action == Action::Invert {
                let squares = selection.unwrap_or(model.world.region()).places();
                for place in squares.filter(|&place| model.world.region().contains(place)) {
                    if !model.critters.remove(&place).is_some_and(|state| model.is_alive(state)) {
                        model.critters.insert(place, State::ONE);
                    }
                }
                return;
            }
            let (from, to) = selection.zip(to).unwrap_or_else(|| panic!("{action:?} edited the board"));
            if action == Action::ClearOutside {
                return model.critters.retain(|&place, _| from.contains(place));
            }
            let (mut beneath, rule) = (Critters::new(), model.rule);
            if let Some((lifted, under, _)) = floating.filter(|floating| floating.2 == model.generation) {
                (model.critters, beneath) = (lifted, under);
            }
            if action == Action::AdvanceAlone {
                let critters = model.critters.extract_if(.., |&place, _| from.contains(place)).collect();
                let goal = model.generation + if rule.alternates() { 2 } else { 1 };
                let mut alone = Model { critters, ..model.clone() }.at(goal).critters;
                beneath.append(&mut model.critters);
                beneath.append(&mut alone);
                return model.critters = beneath;
            }
            model.map(from, |place, state| {
                let (down, right) = (place.row - from.top, place.column - from.left);
                Some(match action {
                    Action::Cut | Action::Delete => return None,
                    Action::MakeFirstState | Action::MakeSecondState if rule.critter(state).is_none() => {
                        (place, state)
                    }
                    Action::MakeFirstState => (place, State::ONE),
                    Action::MakeSecondState => (place, State::TWO),
                    Action::FlipLeftRight => (Place::new(place.row, from.right - right), state),
                    Action::FlipTopBottom => (Place::new(from.bottom - down, place.column), state),
                    Action::RotateRight => (Place::new(to.top + right, to.right - down), state),
                    Action::RotateLeft => (Place::new(to.bottom - right, to.left + down), state),
                    _ => panic!("{action:?} edited the board"),
                })
            });
            beneath.append(&mut model.critters);
            model.critters = beneath;
        }))
    }

    fn take_turn(&mut self) {
        // Notices would cover squares, and clicks need squares of several pixels.
        self.apply(WindowCommand::ClearNotices);
        if self.window.harness.state().layout.canvas().visible().is_none() {
            // The checker has no board to click on yet.
            return self.window.press(Key::Escape);
        }
        if self.window.projection().square < 3.0 {
            let center = self.window.projection().visible().center();
            self.apply(ViewCommand::Look(crate::app::camera::Camera::Free {
                center,
                within: [0.5; 2],
                zoom: 9.0,
            }));
        }
        self.apply(WindowCommand::SetSpeed(
            self.window.state().settings.speed.clamp(Speed::at_rate(30), Speed::at_rate(240)),
        ));
        self.window.state_mut().settings.follow = false;
        if self.window.state().tabs.iter().len() > MAX_TABS {
            self.apply(TabsCommand::CloseAnyway(self.window.state().tabs.neighbor(1)));
        }
        self.window.frame();

        let (segment_before, generation_before) = (self.segment().0, self.window.generation());
        let edit = self.act();
        self.window.settle();
        let (segment, first) = self.segment();
        self.first_segments.entry(self.window.tab().id).or_insert(segment);
        if !self.segments.contains_key(&segment) {
            let mut model = self.model_at(segment_before, first.generation().max(generation_before));
            edit.expect("only an edit starts a segment")(&mut model, &first);
            self.segments.insert(segment, (model.clone(), model));
        }
        assert_eq!(Model::of(self.window.biosphere()), self.model_at(segment, self.window.generation()));
        let (editor, world) = (&self.window.tab().editor, self.window.biosphere().world().region());
        assert!(editor.selection.is_none_or(|selection| world.encloses(selection)));
    }

    fn segment(&self) -> (SegmentId, Biosphere) {
        let segment = self.window.tab().simulation.timeline().segment_at(self.window.generation());
        (segment.id, segment.first.clone())
    }
}

#[test]
fn random_use_always_matches_the_plain_model_and_can_all_be_undone() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse::<u64>().unwrap());
    let random = fastrand::Rng::with_seed(number("BIOSPHERE_MONKEY_SEED", 1));
    let mut monkey = Monkey {
        window: TestWindow::launch(Launch::default(), [1000.0, 700.0]),
        random,
        segments: BTreeMap::new(),
        first_segments: HashMap::new(),
    };
    let start = Model::of(monkey.window.biosphere());
    monkey.segments.insert(monkey.segment().0, (start.clone(), start));
    monkey.first_segments.insert(monkey.window.tab().id, monkey.segment().0);
    (0..number("BIOSPHERE_MONKEY_ACTIONS", 2000)).for_each(|_| monkey.take_turn());

    let tabs = monkey.window.state().tabs.iter().len();
    for _ in 0..tabs {
        monkey.apply(LessonCommand::Leave);
        while monkey.window.state().is_enabled(Action::Undo) {
            monkey.apply(Action::Undo);
        }
        let first = monkey.first_segments[&monkey.window.tab().id];
        assert_eq!(Model::of(monkey.window.biosphere()), monkey.segments[&first].0);
        monkey.apply(Action::NextTab);
    }
    assert!(monkey.segments.len() > 100, "the monkey hardly edited");
}
