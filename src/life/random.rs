//! Random rules of every family, and random worlds of every kind, for property tests.

use fastrand::Rng;

use super::{
    Edges, Family, Interned, NeighborSet, Notation, Rule, RuleFile, RuleSource, Seam, ShapeRule, SidePair,
    Size, World, hensel,
};

/// A maker of rules for each family but the Life-like one.
pub(crate) const FAMILIES: [fn(&mut Rng) -> Rule; 6] =
    [two_states, with_b0, generations, marked, ranged, table];

pub(crate) fn rule(random: &mut Rng) -> Rule {
    FAMILIES[random.usize(..FAMILIES.len())](random)
}

/// A rule of counts, of Hensel's shapes or a map, in any neighborhood. `ends` are its outcomes for a square
/// among empty ones and for a critter among critters.
fn base(random: &mut Rng, ends: [bool; 2]) -> Interned<ShapeRule> {
    let adjacent = [NeighborSet::MOORE, NeighborSet::MOORE, NeighborSet::HEXAGONAL, NeighborSet::VON_NEUMANN]
        [random.usize(..4)];
    let (detail, seed) = (random.u8(..3), random.u64(..));
    ShapeRule::new(if detail == 2 { Notation::Map } else { Notation::Counts }, adjacent, &|is_alive, live| {
        let class = match detail {
            2 => u64::from(live.0),
            1 if adjacent == NeighborSet::MOORE => {
                16 * hensel::letter_of(live).map_or(0, u64::from) + u64::from(live.len())
            }
            _ => live.len().into(),
        };
        match is_alive {
            false if live.len() == 0 => ends[0],
            true if live == adjacent => ends[1],
            _ => Rng::with_seed(seed ^ (2 * class + u64::from(is_alive))).u8(..10) < 4,
        }
    })
}

fn two_states(random: &mut Rng) -> Rule {
    let ends = [false, random.bool()];
    match random.u8(..6) {
        0 => format!("W{}", 2 * random.u8(..128)).parse().unwrap(),
        _ => Rule::with_stages(base(random, ends), 0).unwrap(),
    }
}

fn with_b0(random: &mut Rng) -> Rule {
    let ends = [true, random.u8(..3) == 0];
    Rule::with_stages(base(random, ends), 0).unwrap()
}

fn generations(random: &mut Rng) -> Rule {
    let ends = [false, random.bool()];
    Rule::with_stages(base(random, ends), [1, 2, 5, 254][random.usize(..4)]).unwrap()
}

fn marked(random: &mut Rng) -> Rule {
    let ends = [[false, false], [false, true], [true, true]][random.usize(..3)];
    let base = base(random, ends);
    ["LifeHistory", "LifeSuper"][random.usize(..2)].parse::<Rule>().unwrap().with_base(base).unwrap()
}

fn ranged(random: &mut Rng) -> Rule {
    let (range, states) = (random.usize(1..=3), [2, 2, 3, 6][random.usize(..4)]);
    let (squares, letter) =
        ((2 * range + 1).pow(2), char::from(*random.choice(b"MNC2BD+X*#HA3LGW@").unwrap()));
    let mut digits = |count: usize| (1..count).map(|_| random.digit(16)).chain(['7']).collect::<String>();
    let neighborhood = match letter {
        'W' if squares > 9 => format!("W{}", digits(squares)),
        'W' => format!("W{},0{}L", digits(squares), digits(states - 1)),
        '@' => format!("@{}{}", digits(squares / 4), ["", "H", "L"][range - 1]),
        _ => letter.to_string(),
    };
    let spelled = |middle, survival: &str, birth: &str| {
        format!("R{range},C{states},M{middle},S{survival},B{birth},N{neighborhood}")
    };
    let middle = random.u8(..2);
    let most = *spelled(middle, "", "").parse::<Rule>().unwrap().as_ranged().unwrap().limits.end();
    let mut counts = |least: i32| {
        let first = random.i32(least..=(most / 3).max(1));
        format!("{first}-{},{}", (first + random.i32(0..=most / 3)).min(most), random.i32(1..=most))
    };
    let survival = counts(0);
    spelled(middle, &survival, &counts((states > 2).into())).parse().unwrap()
}

fn table(random: &mut Rng) -> Rule {
    let (name, neighbors, turns) = [
        ("Moore", 8, "rotate8"),
        ("vonNeumann", 4, "rotate4reflect"),
        ("hexagonal", 6, "rotate3"),
        ("oneDimensional", 2, "reflect"),
    ][random.usize(..4)];
    let (states, symmetry) =
        ([2, 3, 6, 40][random.usize(..4)], ["none", "permute", turns][random.usize(..3)]);
    let mut text =
        format!("@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:{symmetry}\n");
    let every: Vec<String> = (0..states).map(|state| state.to_string()).collect();
    text.extend((0..=neighbors).map(|index| format!("var any{index}={{{}}}\n", every.join(","))));
    text += &format!("var some={{1,{}}}\n{}\n", random.u8(..states), vec!["0"; neighbors + 2].join(","));
    for _ in 0..random.usize(2..8) {
        let entry = |index| {
            ["0", "1", "some"].get(random.usize(..9)).map_or(format!("any{index}"), |&fixed| fixed.to_owned())
        };
        let inputs: Vec<String> = (0..=neighbors).map(entry).collect();
        let output = if random.bool() {
            &inputs[random.usize(..=neighbors)]
        } else {
            &every[random.usize(..every.len())]
        };
        text += &format!("{},{output}\n", inputs.join(","));
    }
    let rule = RuleFile::parse(&text, RuleSource::Own).unwrap();
    assert_eq!(rule.as_file().unwrap().adjacent().len(), neighbors as u8);
    rule
}

pub(crate) const EDGES: [Edges; 9] = [
    Edges::Dead,
    Edges::Wrap,
    Edges::Open,
    Edges::Strip,
    Edges::Tube,
    Edges::Shifted,
    Edges::Klein,
    Edges::Cross,
    Edges::Sphere,
];

/// A world with these `edges`, and each of its sides one of `lengths`.
pub(crate) fn world(random: &mut Rng, edges: Edges, lengths: &[u64]) -> World {
    let [columns, rows] = [(); 2].map(|()| lengths[random.usize(..lengths.len())]);
    let sides = if random.bool() { SidePair::TopAndBottom } else { SidePair::LeftAndRight };
    World::with_seam(Size::new(columns, rows).unwrap(), edges, Seam { sides, shift: random.i32(-3..4) })
}
