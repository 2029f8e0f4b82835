//! The part of a rule after the colon, such as `T10,8` or `K10*+1,8`, which gives the world.

use super::Problem;
use super::errors::quoted;
use crate::life::{Edges, Rule, Seam, SidePair, Size, World};

/// One of a board's two measures, such as `10*+1`.
#[derive(Clone, Copy)]
struct Side {
    /// 0 if there is no end.
    length: u64,
    is_reversed: bool,
    shift: i32,
}

impl Side {
    fn read(text: &str) -> Option<Self> {
        let (rest, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let shift = if shift.is_empty() { 0 } else { shift.trim().parse().ok()? };
        let length = rest.trim().trim_end_matches('*').parse().ok()?;
        Some(Self { length, is_reversed: rest.contains('*'), shift })
    }
}

pub(super) fn read(suffix: &str) -> Result<World, Problem> {
    let Some(kind) = suffix.chars().next() else { return Ok(World::OPEN) };
    let refuse =
        |why: &str| Err(Problem::at(suffix, format!("the grid {} is not possible: {why}", quoted(suffix))));
    let (kind, sides) = (kind.to_ascii_uppercase(), &suffix[kind.len_utf8()..]);
    if !"PTKCS".contains(kind) {
        return refuse("it must start with P, T, K, C or S, as in T10,8");
    }
    let (across, down) = match sides.split_once(',') {
        Some((across, down)) => (Side::read(across), Side::read(down)),
        None => {
            (Side::read(sides), Side::read(sides).map(|side| Side { is_reversed: false, shift: 0, ..side }))
        }
    };
    let Some((across, down)) = across.zip(down) else {
        return Err(Problem::at(
            sides,
            format!("{} is no board size; columns and rows such as 10,8 would do", quoted(sides)),
        ));
    };
    let (is_endless, has_shift) =
        (across.length == 0 || down.length == 0, across.shift != 0 || down.shift != 0);
    let (edges, is_top_and_bottom) = match kind {
        _ if kind != 'K' && (across.is_reversed || down.is_reversed) => {
            return refuse("only a Klein bottle has a *");
        }
        'P' | 'C' | 'S' if has_shift => return refuse("only a torus or a Klein bottle has a shift"),
        'K' | 'C' | 'S' if is_endless => return refuse("only a plane or a torus can have a side of 0"),
        'T' if has_shift && is_endless => return refuse("an endless tube has no shift"),
        'T' if across.shift != 0 && down.shift != 0 => {
            return refuse("only one pair of edges can be shifted");
        }
        'K' if across.is_reversed && down.is_reversed => {
            return refuse("with both pairs reversed, it is a C");
        }
        'K' if if across.is_reversed { down.shift != 0 } else { across.shift != 0 } => {
            return refuse("the shift must be on the reversed edges");
        }
        'S' if across.length != down.length => return refuse("a sphere is as high as it is wide"),
        _ if across.length == 0 && down.length == 0 => return Ok(World::OPEN),
        'P' if is_endless => (Edges::Strip, across.length == 0),
        'T' if is_endless => (Edges::Tube, across.length == 0),
        'P' => (Edges::Dead, true),
        'T' => (Edges::Shifted, down.shift == 0),
        'K' => (Edges::Klein, across.is_reversed),
        'C' => (Edges::Cross, true),
        _ => (Edges::Sphere, true),
    };
    let size = Size::new(across.length.max(1), down.length.max(1))
        .map_err(|error| Problem::at(suffix, error.to_string()))?;
    let sides = if is_top_and_bottom { SidePair::TopAndBottom } else { SidePair::LeftAndRight };
    Ok(World::with_seam(size, edges, Seam { sides, shift: across.shift + down.shift }))
}

/// The suffix with its colon, or nothing for the open plane.
pub(super) fn of(world: World) -> String {
    let (mut sides, seam) =
        ([world.columns(), world.rows()].map(|length| length.unwrap_or(0).to_string()), world.seam());
    let kind = match world.edges() {
        Edges::Open => return String::new(),
        Edges::Sphere => return format!(":S{}", sides[0]),
        Edges::Dead | Edges::Strip => 'P',
        Edges::Wrap | Edges::Tube | Edges::Shifted => 'T',
        Edges::Klein => 'K',
        Edges::Cross => 'C',
    };
    let marked = &mut sides[usize::from(seam.sides == SidePair::LeftAndRight)];
    marked.extend((kind == 'K').then_some('*'));
    marked.extend((seam.shift != 0).then(|| format!("{:+}", seam.shift)));
    format!(":{kind}{},{}", sides[0], sides[1])
}

/// A notice if Golly would not run `rule` in this very `world`.
pub(super) fn difference_from_golly(world: World, rule: Rule) -> Option<String> {
    let least = 2 * rule.as_ranged().filter(|_| world != World::OPEN)?.range();
    let is_large_enough =
        [world.columns(), world.rows()].iter().all(|length| i64::from(length.unwrap_or(0)) >= least);
    (!is_large_enough)
        .then(|| format!("The board is as the file says. Golly would make each side {least} or more."))
}
