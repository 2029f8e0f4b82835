//! What a rule does, in a few lines.

use crate::life::{AnyFamily, Family, HigherStates, Lattice, Marking, NeighborSet, Notation, Rule};

/// A term, and a sentence or two about it.
type Line = (&'static str, &'static str);

const GENERATIONS_RULES: [Line; 4] = [
    ("The rule's three parts", "The counts for survival, the counts for a birth, and the number of states."),
    ("Empty", "A live critter is born if the number of live neighbors is a count for a birth."),
    (
        "Live (*)",
        "Survives if the number of live neighbors is a count for survival. Otherwise it starts dying.",
    ),
    (
        "Dying (~)",
        "Is not counted as a neighbor. It goes on a stage each generation, until the square is empty.",
    ),
];

pub(crate) fn description(rule: Rule) -> Vec<Line> {
    let mut lines = match rule.by_family() {
        AnyFamily::Generations(_) => GENERATIONS_RULES.into(),
        AnyFamily::Ranged(_) => vec![(
            "Larger than Life",
            "R is the range, C the number of states, S the counts for survival, B those for a birth, and N the neighborhood. With M1, a critter counts itself.",
        )],
        AnyFamily::File(_) => vec![(
            "A rule file",
            "It gives the next state for the states of a square and its neighbors. In a table, the first line that fits decides, and if none does, the square stays as it is.",
        )],
        AnyFamily::History(history) => vec![match history.marking {
            Marking::History => (
                "History",
                "A critter that dies leaves a trail. Marks stay where they are drawn. A wall kills the critters next to it.",
            ),
            Marking::Super => (
                "Super",
                "It has History's trails, marks and walls, and also critters whose offspring keep their color, and labels.",
            ),
        }],
        AnyFamily::LifeLike(_) | AnyFamily::Shapes(_) => Vec::new(),
    };
    lines.extend(rule.base().map(|base| match (base.notation(), base.adjacent()) {
        (Notation::Wolfram(_), _) => ("Wolfram's rule", "Each square is born from the three above it, and nothing dies, so each row is the next step of the one before."),
        (Notation::Map, _) => ("MAP", "The letters hold a yes or a no for every way in which a square and its neighbors can be alive."),
        (_, NeighborSet::HEXAGONAL) => ("H", "Each cell has six neighbors."),
        (_, NeighborSet::VON_NEUMANN) => ("V", "Only the four squares that share a side are neighbors."),
        _ => ("Digits and letters", "A digit is a count of neighbors. Letters after it limit it to those shapes, or after a minus to all others."),
    }));
    let others = [
        (
            rule.stand_in(0) != rule,
            ("B0", "Empty space would come alive, so each generation in which it would is shown inverted."),
        ),
        (rule.as_ranged().is_some() && rule.higher_states() == HigherStates::Dying, GENERATIONS_RULES[3]),
        (
            rule.lattice() == Lattice::Triangles,
            ("Triangles", "The squares stand for triangles, which point down and up in turn."),
        ),
    ];
    lines.extend(others.into_iter().filter_map(|(applies, line)| applies.then_some(line)));
    lines
}
