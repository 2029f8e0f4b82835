//! The library, used as an outside program uses it. Much of this file is checked by compiling it.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::Sum;
use std::ops::Add;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;
use std::str::FromStr;

use biosphere::{Biosphere, Cell, Critter, Edges, Halt, Mode, Population, Rule, RuleError, SizeError, World};

use crate::process::NONSENSE_RULE;

/// Compiles only if the type has these traits, and those that all released types share.
macro_rules! assert_traits {
    ($type:ty: $($traits:tt)+) => {
        const _: () = {
            const fn check<T>()
            where
                T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
                T: $($traits)+,
            {
            }
            check::<$type>();
        };
    };
}

assert_traits!(Biosphere: Default);
assert_traits!(Cell: Copy + Default + Hash + Display);
assert_traits!(Critter: Copy + Hash + Ord + Display);
assert_traits!(Edges: Copy + Default + Hash + Display);
assert_traits!(Halt: Copy + Error);
assert_traits!(Mode: Copy + Default);
assert_traits!(Population: Copy + Default + Hash + Add<Output = Population> + Sum);
assert_traits!(Rule: Copy + Default + Hash + Display + FromStr<Err = RuleError>);
assert_traits!(RuleError: Error);
assert_traits!(SizeError: Error);
assert_traits!(World: Copy + Default + Hash + Display);

// A method call would hide a change from `self` to `&self`, which breaks `map(Population::total)`.
const _: fn(World, Rule) -> Biosphere = Biosphere::new;
const _: fn(&Biosphere) -> World = Biosphere::world;
const _: fn(&Biosphere) -> Rule = Biosphere::rule;
const _: fn(&Biosphere) -> u64 = Biosphere::generation;
const _: fn(&Biosphere) -> Population = Biosphere::population;
const _: fn(&Biosphere, i64, i64) -> Cell = Biosphere::cell;
const _: fn(&mut Biosphere, Cell) -> Result<(), Halt> = Biosphere::set_cell;
const _: fn(&Biosphere, fn(Cell)) = Biosphere::for_each_live_cell;
const _: fn(&Biosphere, u64) -> Result<Biosphere, Halt> = Biosphere::advanced;
const _: fn(i64, i64, Option<Critter>) -> Cell = Cell::new;
const _: fn(&Cell) -> i64 = Cell::row;
const _: fn(&Cell) -> i64 = Cell::column;
const _: fn(&Cell) -> Option<Critter> = Cell::critter;
const _: fn(&Cell) -> bool = Cell::is_alive;
const _: fn(&mut Cell, Option<Critter>) = Cell::set_critter;
const _: fn(Critter) -> char = Critter::appearance;
const _: fn(Mode) -> bool = Mode::is_debug;
const _: fn(&mut Mode) = Mode::toggle_debug;
const _: fn(Population) -> u128 = Population::total;
const _: fn(Population) -> u128 = Population::regular;
const _: fn(Population) -> u128 = Population::fertile;
const _: fn(String) -> RuleError = RuleError::BirthFromNothing;
const _: fn(String) -> RuleError = RuleError::NotLifeLike;
const _: fn(u32, u32, Edges) -> Result<World, SizeError> = World::board;
const _: fn(World) -> Edges = World::edges;
const _: fn(World) -> Option<u32> = World::columns;
const _: fn(World) -> Option<u32> = World::rows;

/// Rows and columns.
const GLIDER: [(i64, i64); 5] = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];

fn regular(row: i64, column: i64) -> Cell {
    Cell::new(row, column, Some(Critter::Regular))
}

fn fertile(row: i64, column: i64) -> Cell {
    Cell::new(row, column, Some(Critter::Fertile))
}

fn populated(world: World, rule: Rule, cells: &[Cell]) -> Biosphere {
    let mut biosphere = Biosphere::new(world, rule);
    cells.iter().for_each(|&cell| biosphere.set_cell(cell).unwrap());
    biosphere
}

fn life(world: World, cells: &[Cell]) -> Biosphere {
    populated(world, Rule::LIFE, cells)
}

fn glider_at(offset: i64) -> [Cell; 5] {
    GLIDER.map(|(row, column)| regular(row + offset, column + offset))
}

fn live_cells(biosphere: &Biosphere) -> Vec<Cell> {
    let mut cells = Vec::new();
    biosphere.for_each_live_cell(|cell| cells.push(cell));
    cells
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn a_new_biosphere_is_empty_at_generation_zero() {
    const fn setting(biosphere: &Biosphere) -> (World, Rule, u64) {
        (biosphere.world(), biosphere.rule(), biosphere.generation())
    }
    let biosphere = Biosphere::new(World::OPEN, rule("B36/S23"));
    assert_eq!(setting(&biosphere), (World::OPEN, rule("B36/S23"), 0));
    assert_eq!(live_cells(&biosphere), []);
    assert_eq!(Biosphere::default(), Biosphere::new(World::default(), Rule::LIFE));
}

#[test]
fn cells_are_set_read_and_visited_in_reading_order() {
    let cells = [fertile(-70, 500), regular(2, -300), regular(2, 300), fertile(3, -300)];
    let mut biosphere = life(World::OPEN, &[cells[2], cells[0], cells[3], cells[1]]);
    assert_eq!(live_cells(&biosphere), cells);
    assert_eq!(biosphere.cell(-70, 500), cells[0]);
    assert_eq!(biosphere.cell(500, -70), Cell::new(500, -70, None));
    biosphere.set_cell(Cell::new(-70, 500, None)).unwrap();
    assert_eq!(live_cells(&biosphere), cells[1..]);
}

#[test]
fn a_visitor_may_borrow_and_need_not_be_send() {
    let (weight, mut sum) = (Rc::new(2), 0);
    life(World::OPEN, &glider_at(0)).for_each_live_cell(|cell| sum += *weight * cell.row());
    assert_eq!(sum, 14);
}

#[test]
fn a_square_outside_the_world_is_empty_and_cannot_be_set() {
    for edges in [Edges::Dead, Edges::Wrap] {
        let mut board = life(World::board(4, 3, edges).unwrap(), &[regular(0, 0), regular(2, 3)]);
        for (row, column) in [(3, 0), (0, 4), (-1, -1)] {
            assert_eq!(board.set_cell(regular(row, column)), Err(Halt::Outside));
            assert_eq!(board.cell(row, column), Cell::new(row, column, None));
        }
    }
    assert_eq!(life(World::OPEN, &[]).set_cell(regular(i64::MAX, 0)), Err(Halt::Outside));
}

#[test]
fn a_clone_is_equal_until_it_is_edited() {
    let original = life(World::OPEN, &glider_at(0));
    let mut clone = original.clone();
    assert_eq!(clone, original);
    clone.set_cell(fertile(0, 1)).unwrap();
    assert_ne!(clone, original);
    assert_eq!(live_cells(&original), glider_at(0));
}

#[test]
fn the_world_the_rule_and_the_generation_count_for_equality() {
    let empty = life(World::OPEN, &[]);
    assert_ne!(empty, life(World::default(), &[]));
    assert_ne!(empty, populated(World::OPEN, rule("B2/S"), &[]));
    assert_ne!(empty, empty.advanced(1).unwrap());
    assert_eq!(empty, empty.advanced(0).unwrap());
}

#[test]
fn a_glider_flies_wraps_or_crashes_as_the_edges_say() {
    let after = |world, steps| live_cells(&life(world, &glider_at(0)).advanced(steps).unwrap());
    assert_eq!(after(World::OPEN, 1 << 40), glider_at(1 << 38));
    assert_eq!(after(World::board(10, 10, Edges::Wrap).unwrap(), 40), glider_at(0));
    assert_eq!(after(World::default(), 40), [regular(8, 8), regular(8, 9), regular(9, 8), regular(9, 9)]);
}

#[test]
fn a_fertile_critter_counts_double_for_a_birth_and_stays_fertile() {
    let next = |cells: &[Cell]| live_cells(&life(World::default(), cells).advanced(1).unwrap());
    assert_eq!(next(&[regular(1, 1), fertile(2, 0), fertile(4, 1)]), [regular(1, 0), regular(2, 1)]);
    assert!(next(&[regular(1, 0), fertile(1, 1), regular(1, 2)]).contains(&fertile(1, 1)));
}

#[test]
fn the_rule_decides_the_step() {
    let seeds = populated(World::OPEN, rule("B2/S"), &[regular(0, 0), regular(0, 2)]);
    assert_eq!(live_cells(&seeds.advanced(1).unwrap()), [regular(-1, 1), regular(0, 1), regular(1, 1)]);
}

#[test]
fn generations_add_up_and_have_an_end() {
    let later = Biosphere::default().advanced(3).unwrap().advanced(4).unwrap();
    assert_eq!(later.generation(), 7);
    assert_eq!(later.advanced(u64::MAX), Err(Halt::Generations));
}

#[test]
fn a_cell_works_in_constants_and_patterns() {
    const EMPTY: Cell = Cell::new(-2, 3, None);
    const FERTILE: Cell = {
        let mut cell = EMPTY;
        cell.set_critter(Some(Critter::Fertile));
        cell
    };
    const fn parts(cell: Cell) -> (i64, i64, Option<Critter>, bool) {
        (cell.row(), cell.column(), cell.critter(), cell.is_alive())
    }
    assert_eq!(parts(EMPTY), (-2, 3, None, false));
    assert_eq!(parts(FERTILE), (-2, 3, Some(Critter::Fertile), true));
    assert!(matches!(fertile(-2, 3), FERTILE) && !matches!(regular(-2, 3), FERTILE));
    assert_eq!(Cell::default(), Cell::new(0, 0, None));
    assert_eq!(format!("{EMPTY}{FERTILE}{:>3}", regular(0, 0)), "-X  X");
}

#[test]
fn critters_have_symbols_and_an_order() {
    const SYMBOLS: [char; 2] = [Critter::Regular.appearance(), Critter::Fertile.appearance()];
    assert_eq!(SYMBOLS, ['*', '!']);
    assert_eq!(format!("{}{:>3}", Critter::Regular, Critter::Fertile), "*  !");
    assert!(Critter::Regular < Critter::Fertile);
}

/// A variant with a field would forbid these casts for its whole enum.
#[test]
fn enums_without_fields_cast_to_their_numbers() {
    assert_eq!([Critter::Regular, Critter::Fertile].map(|critter| critter as u8), [0, 1]);
    assert_eq!([Edges::Dead, Edges::Wrap, Edges::Open].map(|edges| edges as u8), [0, 1, 2]);
    let halts = [Halt::Memory, Halt::Outside, Halt::Generations, Halt::Canceled];
    assert_eq!(halts.map(|halt| halt as u8), [0, 1, 2, 3]);
}

#[test]
fn edges_have_names_and_are_dead_by_default() {
    assert_eq!(format!("{} {} {:>5}", Edges::Dead, Edges::Wrap, Edges::Open), "dead wrap  open");
    assert_eq!(Edges::default(), Edges::Dead);
}

#[test]
fn debug_mode_starts_off_and_toggles() {
    const fn toggled(mut mode: Mode) -> (Mode, bool) {
        mode.toggle_debug();
        (mode, mode.is_debug())
    }
    let (on, is_debug) = toggled(Mode::default());
    assert!(is_debug && on != Mode::default());
    assert_eq!(toggled(on), (Mode::default(), false));
}

#[test]
fn populations_count_kinds_and_add_up() {
    const fn counts(population: Population) -> [u128; 3] {
        [population.total(), population.regular(), population.fertile()]
    }
    let three = life(World::OPEN, &[regular(0, 0), regular(0, 1), fertile(9, 9)]).population();
    assert_eq!(counts(Population::default()), [0, 0, 0]);
    assert_eq!(counts(three), [3, 2, 1]);
    assert_eq!(counts(three + three), [6, 4, 2]);
    assert_eq!(counts([three; 3].into_iter().sum()), [9, 6, 3]);
}

#[test]
fn life_is_the_default_rule_and_works_as_a_pattern() {
    assert!(matches!(Rule::default(), Rule::LIFE));
    for text in ["B3/S23", "b3s23", "S23/B3", "23/3", " B3 / s32 ", "B3_S23", "LIFE", "Conway's Life"] {
        assert!(matches!(Rule::from_str(text), Ok(Rule::LIFE)), "{text}");
    }
    assert!(!matches!(rule("B36/S23"), Rule::LIFE));
    assert_eq!(format!("{:>8}", Rule::LIFE), "  B3/S23");
}

#[test]
fn rules_parse_by_name_and_display_in_b_s_form() {
    for (text, shown) in [
        ("B2", "B2/S"),
        ("/2", "B2/S"),
        ("Life", "B3/S23"),
        ("HighLife", "B36/S23"),
        ("Seeds", "B2/S"),
        ("Day & Night", "B3678/S34678"),
        ("34 Life", "B34/S34"),
        ("2x2", "B36/S125"),
        ("Life without Death", "B3/S012345678"),
        ("Maze", "B3/S12345"),
        ("Coral", "B3/S45678"),
        ("Diamoeba", "B35678/S5678"),
        ("Morley", "B368/S245"),
        ("Replicator", "B1357/S1357"),
        ("DryLife", "B37/S23"),
        ("Anneal", "B4678/S35678"),
    ] {
        assert_eq!(rule(text).to_string(), shown);
        assert_eq!(rule(text), rule(shown));
    }
}

#[test]
fn a_rule_error_carries_the_text() {
    assert_eq!(Rule::from_str(NONSENSE_RULE), Err(RuleError::NotLifeLike(NONSENSE_RULE.into())));
    for variant in [RuleError::BirthFromNothing, RuleError::NotLifeLike] {
        let error = variant("B03/S23".into());
        assert!(error.to_string().contains("B03/S23"), "{error}");
        assert!(matches!(
            error,
            RuleError::BirthFromNothing(text) | RuleError::NotLifeLike(text) if text == "B03/S23"
        ));
    }
}

#[test]
fn the_open_plane_has_no_size_and_works_as_a_pattern() {
    const EDGES: Edges = World::OPEN.edges();
    assert_eq!((EDGES, World::OPEN.columns(), World::OPEN.rows()), (Edges::Open, None, None));
    assert!(matches!(World::board(4, 3, Edges::Open), Ok(World::OPEN)));
    assert!(!matches!(World::default(), World::OPEN));
    assert_eq!(World::OPEN.to_string(), "open plane");
}

#[test]
fn a_board_has_columns_rows_and_edges() {
    let torus = World::board(32_768, 1, Edges::Wrap).unwrap();
    assert_eq!((torus.columns(), torus.rows(), torus.edges()), (Some(32_768), Some(1), Edges::Wrap));
    assert_eq!(torus.to_string(), "32768x1, wrapping edges");
    assert_eq!(World::board(10, 10, Edges::Dead), Ok(World::default()));
    assert_eq!(World::default().to_string(), "10x10, dead edges");
}

#[test]
fn an_impossible_board_is_an_error_that_names_its_size() {
    for (columns, rows) in [(0, 5), (5, 0), (u32::MAX, 5)] {
        let error = World::board(columns, rows, Edges::Dead).unwrap_err();
        assert!(error.to_string().contains(&format!("{columns}x{rows}")), "{error}");
    }
}

#[test]
fn each_halt_has_a_message_of_its_own() {
    let halts = [Halt::Memory, Halt::Outside, Halt::Generations, Halt::Canceled];
    let messages = HashSet::from(halts.map(|halt| Box::<dyn Error + Send + Sync>::from(halt).to_string()));
    assert!(messages.len() == halts.len() && !messages.contains(""), "{messages:?}");
}

#[test]
fn equal_values_are_one_key() {
    fn distinct<T: Eq + Hash>(values: [T; 3]) -> usize {
        HashSet::from(values).len()
    }
    let population = |cell| life(World::OPEN, &[cell]).population();
    assert_eq!(distinct([regular(1, 2), regular(1, 2), fertile(1, 2)]), 2);
    assert_eq!(distinct([Critter::Regular, Critter::Regular, Critter::Fertile]), 2);
    assert_eq!(distinct([Edges::Dead, Edges::default(), Edges::Wrap]), 2);
    assert_eq!(distinct([regular(0, 0), regular(5, 5), fertile(0, 0)].map(population)), 2);
    assert_eq!(distinct([Rule::LIFE, rule("23/3"), rule("B2")]), 2);
    assert_eq!(distinct([World::OPEN, World::board(4, 3, Edges::Open).unwrap(), World::default()]), 2);
}
