//! Which files of `patterns/` are built in, in the order in which they are shown.

use super::Category;

/// A file of `patterns/`, embedded in the program.
pub(super) struct Source {
    pub category: Category,
    /// From `patterns/`.
    pub path: &'static str,
    pub text: &'static str,
}

macro_rules! sources {
    ($($category:ident in $folder:literal: $($file:literal)+;)+) => {
        &[$($(Source {
            category: Category::$category,
            path: concat!($folder, "/", $file, ".rle"),
            text: include_str!(concat!("../../../patterns/", $folder, "/", $file, ".rle")),
        },)+)+]
    };
}

pub(super) const SOURCES: &[Source] = sources! {
    Starters in "starters":
        "empty" "one-critter" "single-birth" "middle-pattern" "edges-and-corners" "fertile-birth"
        "glider-to-block" "fertile-bloom" "fertile-fountain";
    Fertile in "fertile":
        "fertile-corner" "fertile-frame" "glider-seed" "wildfire" "smallest-eater" "satellite" "pilot-light"
        "prime-mover" "ember" "fertile-pinwheel" "slow-clock" "snowflake" "bellows" "millstone" "brazier";
    StillLifes in "still-lifes":
        "block" "beehive" "loaf" "boat" "ship" "tub" "pond" "long-boat" "barge" "long-barge" "mango" "eater"
        "snake" "aircraft-carrier" "ship-tie" "half-bakery" "integral-sign";
    Oscillators in "oscillators":
        "blinker" "toad" "beacon" "clock" "pulsar" "caterer" "jam" "mold" "mazing" "pinwheel"
        "octagon-2" "fumarole" "unix" "figure-eight" "koks-galaxy" "tumbler" "pentadecathlon"
        "queen-bee-shuttle" "twin-bees-shuttle";
    Spaceships in "spaceships":
        "glider" "lightweight-spaceship" "middleweight-spaceship" "heavyweight-spaceship" "schick-engine"
        "dart" "turtle" "weekender" "canada-goose" "spider" "loafer" "copperhead" "glider-on-a-torus";
    Guns in "guns":
        "gosper-glider-gun" "twin-bees-gun" "simkin-glider-gun";
    Puffers in "puffers":
        "blinker-puffer" "first-puffer" "puffer-train" "space-rake" "ten-critter-growth";
    Methuselahs in "methuselahs":
        "r-pentomino" "b-heptomino" "pi-heptomino" "herschel" "thunderbird" "diehard" "acorn" "rabbits";
    Parts in "parts":
        "eater-1" "eater-2" "eater-3" "eater-5" "snark" "bouncer" "bumper" "boojum-reflector" "rectifier"
        "r64" "fx77" "l112" "f117";
    OtherRules in "other-rules":
        "highlife-replicator" "highlife-bomber" "seeds-moon" "day-and-night-ship" "2x2-lantern" "maze"
        "34-life-ship" "ladders" "coral-polyp" "diamoeba-spore" "morley-glider" "replicator-copies"
        "drylife-pi" "anneal-droplet" "t-ship" "just-friends-glider" "leaplife-knightship"
        "hexagonal-spinner" "fredkin-copies" "antilife-glider" "rule-30" "rule-90" "rule-110"
        "brain-butterfly" "star-wars-cruiser" "frog" "glider-with-a-trail" "gliders-in-color" "boscos-bug"
        "majority-vote" "waffle" "wireworld-clock" "langtons-ant";
};
