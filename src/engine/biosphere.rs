use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;

use super::tree::{Raster, Tree};
use super::{Builder, Patch};
use crate::life::{
    Cell, Critter, DEFAULT_MEMORY, Direction, Forecast, Halt, HigherStates, History, NodeSink, PatternSource,
    Place, Population, Region, Rule, SquareCounts, State, Strip, StripSink, World, counted,
};

/// The critters of one generation, with the world that they live in and the rule that they follow.
///
/// A clone is cheap and independent: it shares storage until one of the two is edited.
#[derive(Clone, Default)]
pub struct Biosphere {
    /// It holds only states that the rule has. On a board it is centered on (0, 0), so that tiles line up
    /// with the top left.
    tree: Tree,
    world: World,
    rule: Rule,
    generation: u64,
}

impl Biosphere {
    /// An empty biosphere at generation 0.
    pub fn new(world: World, rule: Rule) -> Self {
        Self { world, rule, ..Self::default() }
    }

    /// The board and its edges, or the open plane.
    pub const fn world(&self) -> World {
        self.world
    }

    /// The rule that steps it.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// How many steps lie behind it.
    pub const fn generation(&self) -> u64 {
        self.generation
    }

    /// How many critters there are.
    pub fn population(&self) -> Population {
        Population::of(self.counts(), self.rule)
    }

    /// The square at a row and column. One outside the world is empty.
    pub fn cell(&self, row: i64, column: i64) -> Cell {
        let place = Place::new(row, column);
        Cell::in_state(place, self.state_at(place), self.rule)
    }

    /// Makes the square at the cell's row and column hold what the cell holds.
    ///
    /// # Errors
    /// [`Halt::Outside`] if the world has no such square, and [`Halt::NoSuchState`] if the rule has no
    /// such critter.
    pub fn set_cell(&mut self, cell: Cell) -> Result<(), Halt> {
        let state = State(cell.state());
        if self.rule.critter(state) != cell.critter() {
            return Err(Halt::NoSuchState);
        }
        self.set(cell.place(), state)
    }

    /// Calls `visit` with every square that holds a critter, in reading order.
    pub fn for_each_live_cell(&self, mut visit: impl FnMut(Cell)) {
        self.for_each_occupied_cell(|cell| {
            if cell.is_alive() {
                visit(cell)
            }
        });
    }

    /// The same with the trails and the marks of History and Super.
    pub(crate) fn for_each_occupied_cell(&self, mut visit: impl FnMut(Cell)) {
        let _ = self.strips(&mut |strip| {
            strip.critters().for_each(|(place, state)| visit(Cell::in_state(place, state, self.rule)));
            ControlFlow::Continue(())
        });
    }

    pub(crate) fn from_critters(
        world: World,
        rule: Rule,
        critters: impl IntoIterator<Item = (Place, impl Into<State>)>,
    ) -> Result<Self, Halt> {
        let mut builder = Builder::new(DEFAULT_MEMORY);
        for (place, state) in critters {
            if !world.region().contains(place) {
                return Err(Halt::Outside);
            }
            builder.strip(&Strip::single(place, state.into()))?;
        }
        builder.finish(world, rule, 0)
    }

    /// The state of every critter at once, so for small patterns only.
    pub(crate) fn critters(&self) -> BTreeMap<Place, State> {
        let mut critters = BTreeMap::new();
        self.for_each_occupied_cell(|cell| _ = critters.insert(cell.place(), State(cell.state())));
        critters
    }

    pub(crate) fn counts(&self) -> SquareCounts {
        self.tree.root.counts()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tree.root.is_empty()
    }

    /// The smallest region that holds every critter.
    pub(crate) fn bounds(&self) -> Option<Region> {
        self.tree.bounds()
    }

    /// What a picture of the biosphere shows: the board, or on the open plane the bounds.
    pub(crate) fn extent(&self) -> Option<Region> {
        self.world.size().map(|size| size.region()).or_else(|| self.bounds())
    }

    pub(crate) fn state_at(&self, place: Place) -> State {
        self.tree.state_at(place)
    }

    pub(crate) fn critter_at(&self, place: Place) -> Option<Critter> {
        self.rule.critter(self.state_at(place))
    }

    /// What stands for a square in text: a dot if it is empty.
    pub(crate) fn symbol_at(&self, place: Place) -> char {
        match self.state_at(place) {
            State::EMPTY => '.',
            state => self.rule.style(state).text_symbol(),
        }
    }

    /// The squares that the rule looks at from `place`. On a tiny torus one may come more than once.
    pub(crate) fn neighbors(&self, place: Place) -> impl Iterator<Item = Place> {
        let (family, is_odd) = (self.rule.family(), place.is_odd());
        self.world.neighbors(
            place,
            Direction::within(family.reach()).filter(move |&way| family.is_neighbor(way, is_odd)),
        )
    }

    /// The rule that the next step applies to the stored squares, which differs from its own only under B0.
    pub(crate) fn applied_rule(&self) -> Rule {
        self.rule.stand_in(self.generation)
    }

    pub(crate) fn forecast(&self, place: Place) -> Forecast {
        // A patch sums a large neighborhood many squares at a time.
        let by_patch = (self.rule.reach() > 8).then(|| self.patch(Region::of(place)).forecasts().next());
        by_patch.flatten().unwrap_or_else(|| {
            Forecast::at(place, self.world, self.applied_rule(), |place| self.state_at(place))
        })
    }

    pub(crate) fn patch(&self, region: Region) -> Patch {
        Patch::new(self, region)
    }

    /// `region` as pixels of `2^scale` squares a side. The caller keeps their number in bounds.
    pub(crate) fn raster(&self, region: Region, scale: u32) -> Raster {
        self.tree.raster(region, scale)
    }

    pub(crate) fn set(&mut self, place: Place, state: State) -> Result<(), Halt> {
        if !self.world.region().contains(place) {
            return Err(Halt::Outside);
        }
        if state > self.rule.last_state() {
            return Err(Halt::NoSuchState);
        }
        if self.state_at(place) != state {
            self.tree = self.tree.with_square(place, state);
        }
        Ok(())
    }

    /// The critters under another rule, in the states that [`Rule::converted`] gives them.
    pub(crate) fn with_rule(&self, rule: Rule) -> Self {
        let convert = |state| rule.converted(state, self.rule);
        let keeps_all = self.counts().higher == 0 || self.rule.states().all(|state| convert(state) == state);
        let tree = match keeps_all {
            true => self.tree.clone(),
            false if self.rule.has_marks() && !rule.has_marks() => self.tree.odd_squares(),
            false => self.tree.with_states(convert),
        };
        Self { tree, rule, ..*self }
    }

    /// The live critters of a History or Super pattern, under the plain rule. Any other pattern is itself.
    pub(crate) fn unmarked(&self) -> Self {
        self.with_rule(self.rule.unmarked())
    }

    /// [`unmarked`](Self::unmarked), unless there are walls, without which the critters would behave differently.
    pub(crate) fn unmarked_unless_walled(&self) -> Self {
        let has_walls = self.rule.has_marks() && self.state_counts()[History::WALL.index()] > 0;
        if has_walls { self.clone() } else { self.unmarked() }
    }

    /// How many squares are in each state, by its number. The empty ones are not counted.
    pub(crate) fn state_counts(&self) -> Vec<u128> {
        self.tree.state_counts(self.rule.last_state())
    }

    /// [`with_rule`](Self::with_rule), and what that did to the critters, as a sentence, if it changed any.
    pub(crate) fn with_rule_and_loss(&self, rule: Rule) -> (Self, Option<String>) {
        let converted = self.with_rule(rule);
        if converted.tree.root.id() == self.tree.root.id() {
            return (converted, None);
        }
        let (mut emptied, mut changed) = (0, 0);
        for (state, count) in self.rule.states().zip(&self.state_counts()[1..]) {
            match rule.converted(state, self.rule) {
                State::EMPTY => emptied += count,
                other if other != state => changed += count,
                _ => {}
            }
        }
        let squares = counted(emptied + changed, self.rule.higher_states().noun());
        let loss = match (emptied, changed) {
            (0, 0) => None,
            (_, 0) => Some(format!(
                "The rule {rule} has no state for {squares}, and leaves each such square empty."
            )),
            (0, _) if !self.rule.has_marks() => {
                Some(format!("The rule {rule} turns {squares} {}.", rule.style(State::ONE).name))
            }
            _ => Some(format!(
                "The rule {rule} lacks the states of {squares}; the critters among them stay alive."
            )),
        };
        (converted, loss)
    }

    pub(crate) fn loss_under(&self, rule: Rule) -> Option<String> {
        self.with_rule_and_loss(rule).1
    }

    /// Where anything can change in a step: near a critter, which across a joined edge may be at the far side.
    pub(crate) fn active_region(&self) -> Option<Region> {
        let (reach, world, edges) =
            (self.bounds()?.grown(self.rule.reach()), self.world.region(), self.world.edges());
        let crosses_edge = (edges.wraps() || edges.is_twisted()) && !world.encloses(reach);
        if crosses_edge { self.world.filled_by(reach) } else { reach }.intersection(world)
    }

    pub(crate) fn with_generation(&self, generation: u64) -> Self {
        Self { generation, ..self.clone() }
    }

    /// The critters in another world, and how many of them fall off it.
    /// A board keeps its top left; a pattern from the open plane is centered.
    pub(crate) fn with_world(&self, world: World) -> (Self, u128) {
        let moved = Self { world, ..self.clone() }.with_tree(self.placed_in(world), self.generation);
        let cut_off = self.population().total() - moved.population().total();
        (moved, cut_off)
    }

    /// The count that [`with_world`](Self::with_world) would give, at the cost of the board's outline only.
    pub(crate) fn cut_off_by(&self, world: World) -> u128 {
        self.population().total() - Population::of(self.placed_in(world).root.counts(), self.rule).total()
    }

    fn placed_in(&self, world: World) -> Tree {
        let mut tree = self.tree.clone();
        if world == World::OPEN {
            return tree;
        }
        if let Some(bounds) = self.unmarked().bounds().or(self.bounds()) {
            // The same rounding as a file with a board suffix gets.
            let start = |old: Option<u32>, new: Option<u32>, first: i64, length: u64| {
                new.filter(|_| old.is_none())
                    .map_or(first, |board| i64::from(board / 2) - (length / 2).cast_signed())
            };
            let top = start(self.world.rows(), world.rows(), bounds.top, bounds.rows());
            let left = start(self.world.columns(), world.columns(), bounds.left, bounds.columns());
            tree = tree.moved(bounds.top_left(), Place::new(top, left));
        }
        tree.masked(world.region(), true)
    }

    /// How many critters lie outside the world, as they may straight from a [`Builder`].
    pub(crate) fn outside_count(&self) -> u128 {
        self.tree.masked(self.world.region(), false).root.counts().occupied
    }

    /// Whether every square has the same state in both.
    pub(crate) fn same_critters(&self, other: &Self) -> bool {
        self.tree.same_critters(&other.tree)
    }

    /// Whether the two are clones of one snapshot. This costs nothing, but equal ones may fail it.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        let key = |of: &Self| (of.tree.root.id(), of.tree.center, of.world, of.rule, of.generation);
        key(self) == key(other)
    }

    /// The rows and columns by which these critters must move to become those of `other`, if any do.
    pub(crate) fn shift_onto(&self, other: &Self) -> Option<(i64, i64)> {
        if self.counts() != other.counts() {
            return None;
        }
        let (Some(from), Some(to)) = (self.bounds(), other.bounds()) else { return Some((0, 0)) };
        let same = (from.columns(), from.rows()) == (to.columns(), to.rows())
            && self.tree.moved(from.top_left(), to.top_left()).same_critters(&other.tree);
        same.then(|| (to.top - from.top, to.left - from.left))
    }

    /// The births and the deaths since `previous`, the generation before. Where dying takes time, a death
    /// counts when it starts, as it does in a [`Forecast`].
    pub(crate) fn changes_from(&self, previous: &Self) -> (u128, u128) {
        if self.rule.has_marks() || previous.rule.has_marks() {
            return self.unmarked().changes_from(&previous.unmarked());
        }
        let births = self.tree.count_beyond(&previous.tree);
        let living = |of: &Self| {
            if of.rule.higher_states() == HigherStates::Dying {
                of.counts().in_state_one()
            } else {
                of.counts().occupied
            }
        };
        (births, (living(previous) + births).saturating_sub(living(self)))
    }

    /// The memory that the critters take.
    pub(crate) fn bytes(&self) -> usize {
        self.tree.bytes_beyond(&Tree::default())
    }

    /// The memory that is not shared with `other`.
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        self.tree.bytes_beyond(&other.tree)
    }

    pub(super) const fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Other critters in the same world, under the same rule.
    pub(super) fn with_tree(&self, tree: Tree, generation: u64) -> Self {
        let tree = if self.world == World::OPEN { tree } else { tree.recentered(Place::default()) };
        Self { tree, generation, ..*self }
    }
}

impl PartialEq for Biosphere {
    fn eq(&self, other: &Self) -> bool {
        (self.world, self.rule, self.generation) == (other.world, other.rule, other.generation)
            && self.same_critters(other)
    }
}

impl Eq for Biosphere {}

impl fmt::Debug for Biosphere {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (generation, population) = (self.generation, self.population());
        write!(f, "Biosphere({}, {}, generation {generation}, {population:?}", self.world, self.rule)?;
        if let Some(bounds) = self.bounds() {
            write!(f, ", {bounds:?}")?;
            for place in bounds.places().take_while(|_| bounds.area() <= 1024) {
                let before = if place.column == bounds.left { "/" } else { "" };
                write!(f, "{before}{}", self.symbol_at(place))?;
            }
        }
        f.write_str(")")
    }
}

impl PatternSource for Biosphere {
    fn counts(&self) -> SquareCounts {
        Self::counts(self)
    }

    fn bounds(&self) -> Option<Region> {
        Self::bounds(self)
    }

    fn strips(&self, visit: &mut dyn FnMut(&Strip) -> ControlFlow<()>) -> ControlFlow<()> {
        self.tree.strips(visit)
    }

    fn nodes(&self, center: Place, sink: &mut dyn NodeSink) -> Result<(), Halt> {
        self.tree.recentered(center).nodes(sink)
    }
}
