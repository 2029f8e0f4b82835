//! What is measured, and what is asked of it.

use crate::soup::Soup;

#[derive(Clone, Copy)]
pub enum Source {
    Soup(Soup),
    /// A path within Golly's patterns, with the population that the run must end on.
    Golly(&'static str, u128),
}

/// Golly's best algorithm for a workload.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Algorithm {
    QuickLife,
    RuleLoader,
    Generations,
    LargerThanLife,
    HashLife,
}

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub source: Source,
    pub generations: u64,
    pub algorithm: Algorithm,
    /// Our engine in the race with Golly.
    pub engine: &'static str,
    /// The least ratio of Golly's time to ours.
    pub target: f64,
}

impl Workload {
    pub fn is_torus(&self) -> bool {
        matches!(self.source, Source::Soup(soup) if soup.is_torus)
    }

    const fn soup(name: &'static str, soup: Soup, generations: u64, target: f64) -> Self {
        let algorithm = if soup.fertile > 0.0 { Algorithm::RuleLoader } else { Algorithm::QuickLife };
        Self { name, source: Source::Soup(soup), generations, algorithm, engine: "auto", target }
    }

    const fn table(name: &'static str, path: &'static str, exponent: u32, population: u128) -> Self {
        Self { algorithm: Algorithm::RuleLoader, target: 2.0, ..Self::long(name, path, exponent, population) }
    }

    const fn long(name: &'static str, path: &'static str, exponent: u32, population: u128) -> Self {
        Self {
            name,
            source: Source::Golly(path, population),
            generations: 1 << exponent,
            algorithm: Algorithm::HashLife,
            engine: "auto",
            target: 1.5,
        }
    }
}

/// Past about 256 generations Golly slows down sharply on a torus, so longer runs would flatter us.
pub const RACES: [Workload; 16] = [
    Workload::soup("Life soup, 2048x2048 torus", Soup::torus(2048, "B3/S23"), 256, 35.0),
    Workload::soup("B34/S34 soup, 2048x2048 torus", Soup::torus(2048, "B34/S34"), 256, 30.0),
    Workload::soup(
        "Fertile soup, 1024x1024 torus",
        Soup { fertile: 0.1, ..Soup::torus(1024, "LifeFertile") },
        128,
        200.0,
    ),
    Workload {
        algorithm: Algorithm::Generations,
        ..Workload::soup("Star Wars soup, 1024x1024 torus", Soup::torus(1024, "345/2/4"), 64, 200.0)
    },
    Workload::soup("Isotropic soup (tlife), 2048x2048 torus", Soup::torus(2048, "B3/S2-i34q"), 256, 6.0),
    Workload {
        algorithm: Algorithm::LargerThanLife,
        ..Workload::soup(
            "Larger than Life soup, range 5, 1024x1024 torus",
            Soup::torus(1024, "R5,C0,M1,S20..50,B30..42,NM"),
            256,
            8.0,
        )
    },
    Workload::soup(
        "Life soup, 2048x2048, open plane",
        Soup { is_torus: false, ..Soup::torus(2048, "B3/S23") },
        16_384,
        4.0,
    ),
    Workload {
        name: "Breeder, on tiles",
        source: Source::Golly("Life/Breeders/breeder.lif", 98_383),
        generations: 8192,
        algorithm: Algorithm::QuickLife,
        engine: "tiles",
        target: 3.0,
    },
    Workload::long("Turing machine", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 30, 36_606),
    Workload::long("Metapixel galaxy", "HashLife/metapixel-galaxy.mc.gz", 22, 6_138_530),
    Workload::long("Gotts dots", "HashLife/gotts-dots.mc", 40, 1_726_765_752_225),
    Workload::long("Metacatacryst", "HashLife/metacatacryst.mc", 36, 20_887_725_428_455),
    Workload::long("Twin primes", "Life/Miscellaneous/twinprimes.rle", 20, 3_898_612),
    Workload::long("Unlimited novelty", "HashLife/unlimited-novelty.mc", 18, 1_066_698),
    Workload::table("WireWorld primes", "WireWorld/primes.mc", 24, 62_037),
    Workload::table("Langton's loops", "Loops/Langtons-Loops.rle", 16, 29_872_498),
];

pub const LARGE_TORUS: Workload =
    Workload::soup("Scaling, 8192x8192 torus", Soup::torus(8192, "B3/S23"), 1024, 1.7);
/// One thread against two. The target is for the ratio of their times.
pub const SCALING: [Workload; 5] = [
    Workload::soup("Scaling, 2048x2048 torus", Soup::torus(2048, "B3/S23"), 1000, 1.7),
    LARGE_TORUS,
    Workload::soup("Scaling, B34/S34 on a 2048x2048 torus", Soup::torus(2048, "B34/S34"), 16_384, 1.7),
    Workload {
        target: 1.4,
        ..Workload::long("Scaling, twin primes", "Life/Miscellaneous/twinprimes.rle", 21, 8_281_591)
    },
    Workload {
        target: 1.4,
        ..Workload::long("Scaling, metacatacryst", "HashLife/metacatacryst.mc", 36, 20_887_725_428_455)
    },
];
/// A tenth of the squares of [`LARGE_TORUS`].
pub const SMALL_TORUS: Workload =
    Workload { source: Source::Soup(Soup::torus(2590, "B3/S23")), ..LARGE_TORUS };
pub const HUGE_FILE: Workload = Workload {
    generations: 0,
    ..Workload::long("Opening metapixel-p216-gun", "HashLife/metapixel-p216-gun.mc.gz", 0, 128_116_349)
};
