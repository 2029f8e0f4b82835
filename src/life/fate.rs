//! The rule in plain form. Every fast path is tested against [`Forecast`].

use super::{Critter, Neighborhood, Place, Rule, World, counted};

/// What the next step does to one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fate {
    Born,
    Survives,
    Lonely,
    Overcrowded,
    /// Dies at a count that lies between two that survive, or under a rule where none does.
    Unsuited,
    StaysEmpty,
}

impl Fate {
    pub const fn is_death(self) -> bool {
        matches!(self, Self::Lonely | Self::Overcrowded | Self::Unsuited)
    }

    pub const fn is_change(self) -> bool {
        self.is_death() || matches!(self, Self::Born)
    }

    /// A few words for a list.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Born => "born",
            Self::Survives => "survives",
            Self::Lonely => "dies of loneliness",
            Self::Overcrowded => "dies of overcrowding",
            Self::Unsuited => "dies",
            Self::StaysEmpty => "stays empty",
        }
    }
}

/// One square, what is around it, and what will become of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Forecast {
    pub place: Place,
    pub critter: Option<Critter>,
    pub neighborhood: Neighborhood,
    pub fate: Fate,
}

impl Forecast {
    pub fn at(place: Place, world: World, rule: Rule, critter_at: impl Fn(Place) -> Option<Critter>) -> Self {
        Self::new(place, critter_at(place), Neighborhood::around(place, world, critter_at), rule)
    }

    pub fn new(place: Place, critter: Option<Critter>, neighborhood: Neighborhood, rule: Rule) -> Self {
        let count = neighborhood.count();
        let fate = match critter {
            None if rule.gives_birth(neighborhood.weight()) => Fate::Born,
            None => Fate::StaysEmpty,
            Some(_) if rule.lets_survive(count) => Fate::Survives,
            Some(_) => {
                let fewer_would_do = (0..count).any(|fewer| rule.lets_survive(fewer));
                let more_would_do = (count + 1..=8).any(|more| rule.lets_survive(more));
                match (fewer_would_do, more_would_do) {
                    (false, true) => Fate::Lonely,
                    (true, false) => Fate::Overcrowded,
                    _ => Fate::Unsuited,
                }
            }
        };
        Self { place, critter, neighborhood, fate }
    }

    /// What lives on the square in the next generation.
    pub const fn next(&self) -> Option<Critter> {
        match self.fate {
            Fate::Born => Some(Critter::Regular),
            Fate::Survives => self.critter,
            _ => None,
        }
    }

    /// The number that the rule is asked about: the count on a critter, the weight on an empty square.
    pub const fn deciding_count(&self) -> u8 {
        match self.critter {
            Some(_) => self.neighborhood.count(),
            None => self.neighborhood.weight(),
        }
    }

    /// Whether fertile neighbors make the deciding count differ from the plain one.
    pub const fn is_weighted(&self) -> bool {
        self.deciding_count() != self.neighborhood.count()
    }

    /// The arithmetic and its outcome, such as "3 neighbors, so the critter survives".
    pub fn reason(&self) -> String {
        let sum = self.arithmetic();
        match self.fate {
            Fate::Born => format!("{sum}, so a critter is born"),
            Fate::StaysEmpty => format!("{sum}, so the square stays empty"),
            fate => format!("{sum}, so the critter {}", fate.label()),
        }
    }

    /// A birth or a death in words, looking back from the generation after it.
    pub fn recollection(&self) -> Option<String> {
        let event = match self.fate {
            Fate::Born => "was born here",
            Fate::Lonely => "died here of loneliness",
            Fate::Overcrowded => "died here of overcrowding",
            Fate::Unsuited => "died here",
            Fate::Survives | Fate::StaysEmpty => return None,
        };
        Some(format!("In the last step a critter {event}: {}.", self.arithmetic()))
    }

    fn arithmetic(&self) -> String {
        let Neighborhood { regular, fertile } = self.neighborhood;
        let count = self.deciding_count();
        match (self.is_weighted(), regular) {
            (true, 0) => format!("{fertile} fertile x 2 = {count}"),
            (true, _) => format!("{regular} regular + {fertile} fertile x 2 = {count}"),
            (false, _) => counted(count, "neighbor"),
        }
    }

    /// The [`reason`](Self::reason) with the square's row and column before it.
    pub fn explanation(&self) -> String {
        format!("Row {}, column {}: {}", self.place.row, self.place.column, self.reason())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forecast(critter: Option<Critter>, regular: u8, fertile: u8, rule: &str) -> Forecast {
        Forecast::new(Place::new(3, 1), critter, Neighborhood { regular, fertile }, rule.parse().unwrap())
    }

    #[test]
    fn fertile_neighbors_count_double_for_births_only() {
        let fate = |critter, regular, fertile| forecast(critter, regular, fertile, "Life").fate;
        assert_eq!(fate(None, 3, 0), Fate::Born);
        assert_eq!(fate(None, 1, 1), Fate::Born);
        assert_eq!(fate(None, 0, 2), Fate::StaysEmpty);
        assert_eq!(fate(None, 2, 1), Fate::StaysEmpty);
        assert_eq!(fate(Some(Critter::Regular), 0, 1), Fate::Lonely);
        assert_eq!(fate(Some(Critter::Regular), 0, 3), Fate::Survives);
        assert_eq!(fate(Some(Critter::Fertile), 4, 0), Fate::Overcrowded);
        assert_eq!(forecast(Some(Critter::Fertile), 2, 0, "Life").next(), Some(Critter::Fertile));
    }

    #[test]
    fn other_rules_use_the_weight_for_b_and_the_count_for_s() {
        assert_eq!(forecast(None, 0, 4, "B8/S").fate, Fate::Born);
        assert_eq!(forecast(None, 1, 4, "B12345678/S").fate, Fate::StaysEmpty);
        assert_eq!(forecast(Some(Critter::Regular), 3, 0, "B3/S24").fate, Fate::Unsuited);
    }

    #[test]
    fn the_explanation_shows_the_arithmetic() {
        assert_eq!(
            forecast(None, 1, 1, "Life").explanation(),
            "Row 3, column 1: 1 regular + 1 fertile x 2 = 3, so a critter is born"
        );
        assert_eq!(
            forecast(Some(Critter::Regular), 0, 1, "Life").reason(),
            "1 neighbor, so the critter dies of loneliness"
        );
    }
}
