//! Seeded random soups, as RLE.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

const DENSITY: f64 = 0.35;
const SEED: u64 = 1;
const RUNS_A_LINE: usize = 30;

#[derive(Clone, Copy)]
pub struct Soup {
    pub side: usize,
    pub rule: &'static str,
    pub is_torus: bool,
    /// The share of the critters that are fertile.
    pub fertile: f64,
}

impl Soup {
    pub const fn torus(side: usize, rule: &'static str) -> Self {
        Self { side, rule, is_torus: true, fertile: 0.0 }
    }

    pub fn save(self, path: &Path) -> io::Result<()> {
        let Self { side, rule, is_torus, fertile } = self;
        let mut out = BufWriter::new(File::create(path)?);
        let board = if is_torus { format!(":T{side},{side}") } else { String::new() };
        writeln!(out, "x = {side}, y = {side}, rule = {rule}{board}")?;
        let letters = if fertile > 0.0 { ['.', 'A', 'B'] } else { ['b', 'o', 'o'] };
        let mut random = fastrand::Rng::with_seed(SEED);
        for row in 1..=side {
            let draws = std::iter::repeat_with(|| random.f64()).take(side);
            let letter = |draw| letters[usize::from(draw < DENSITY) + usize::from(draw < DENSITY * fertile)];
            let squares: Vec<char> = draws.map(letter).collect();
            for (index, run) in squares.chunk_by(char::eq).enumerate() {
                if index > 0 && index % RUNS_A_LINE == 0 {
                    writeln!(out)?;
                }
                if run.len() > 1 {
                    write!(out, "{}", run.len())?;
                }
                write!(out, "{}", run[0])?;
            }
            writeln!(out, "{}", if row < side { '$' } else { '!' })?;
        }
        out.flush()
    }
}
