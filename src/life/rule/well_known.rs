//! Rules that people know by name. The library has a pattern for each.

use std::sync::LazyLock;

use super::Rule;

/// Each name, and how the rule is spelled.
const SPELLINGS: [(&str, &str); 33] = [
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
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
    ("LeapLife", "B2n3/S23-q"),
    ("Hexagonal Life", "B2/S34H"),
    ("Fredkin", "B13/S13V"),
    ("AntiLife", "B0123478/S01234678"),
    ("Rule 30", "W30"),
    ("Rule 90", "W90"),
    ("Rule 110", "W110"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Frogs", "12/34/3"),
    ("LifeHistory", "B3/S23History"),
    ("LifeSuper", "B3/S23Super"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    ("WireWorld", "WireWorld"),
    ("Langton's Ant", "Langtons-Ant"),
];

pub(super) fn all() -> &'static [(&'static str, Rule)] {
    static RULES: LazyLock<[(&str, Rule); SPELLINGS.len()]> = LazyLock::new(|| {
        SPELLINGS
            .map(|(name, spelling)| (name, spelling.parse().expect("the tests parse every well-known rule")))
    });
    &*RULES
}

/// A name without its case and its punctuation.
pub(super) fn key(name: &str) -> String {
    name.to_lowercase().replace('&', "and").replace([' ', '-', '_', '\'', '’'], "")
}

/// The spelling of the rule with this name, unless that is a name as well.
pub(super) fn spelling_of(name: &str) -> Option<&'static str> {
    let name = key(name);
    let name = match name.as_str() {
        "conway" | "conwayslife" | "conwaylife" | "gameoflife" => "life",
        "daynight" => "dayandnight",
        "move" => "morley",
        "bosco" | "bugs" => "boscosrule",
        other => other,
    };
    let (_, spelling) = SPELLINGS.iter().find(|(known, _)| key(known) == name)?;
    (key(spelling) != name).then_some(spelling)
}
