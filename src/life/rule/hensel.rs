//! Alan Hensel's letters for the shapes that a square's live neighbors can make.

use std::sync::LazyLock;

use crate::life::NeighborSet;

/// One example of each shape of 0 to 4 neighbors. A shape of more has the letter of its complement.
const EXAMPLES: [&[(char, u8)]; 5] = [
    &[],
    &[('c', 0x01), ('e', 0x02)],
    &[('a', 0x03), ('c', 0x05), ('e', 0x0a), ('i', 0x18), ('k', 0x0c), ('n', 0x24)],
    &[
        ('a', 0x0b),
        ('c', 0x25),
        ('e', 0x1a),
        ('i', 0x07),
        ('j', 0x0e),
        ('k', 0x32),
        ('n', 0x0d),
        ('q', 0x26),
        ('r', 0x19),
        ('y', 0x31),
    ],
    &[
        ('a', 0x0f),
        ('c', 0xa5),
        ('e', 0x5a),
        ('i', 0x1d),
        ('j', 0x3a),
        ('k', 0x33),
        ('n', 0x27),
        ('q', 0x36),
        ('r', 0x1b),
        ('t', 0x39),
        ('w', 0x2e),
        ('y', 0x35),
        ('z', 0x3c),
    ],
];

/// The letters for `count` neighbors in the order of the alphabet, each with an example. 0 and 8 have none.
pub(crate) fn shapes_of(count: u8) -> impl Iterator<Item = (char, NeighborSet)> {
    let examples = EXAMPLES[usize::from(count.min(8 - count))].iter();
    examples.map(move |&(letter, set)| (letter, NeighborSet(if count > 4 { !set } else { set })))
}

pub(crate) fn letter_of(set: NeighborSet) -> Option<char> {
    static LETTERS: LazyLock<[Option<char>; 256]> = LazyLock::new(|| {
        let mut letters = [None; 256];
        for (letter, example) in (1..8).flat_map(shapes_of) {
            orientations(example).for_each(|set| letters[usize::from(set.0)] = Some(letter));
        }
        letters
    });
    LETTERS[usize::from(set.0)]
}

/// The set in each of its four turns, and their mirror images.
pub(super) fn orientations(set: NeighborSet) -> impl Iterator<Item = NeighborSet> {
    let moved = |set: NeighborSet, from: [usize; 8]| NeighborSet::from_fn(|index| set.has(from[index]));
    let turns = std::iter::successors(Some(set), move |&set| Some(moved(set, [5, 3, 0, 6, 1, 7, 4, 2])));
    turns.take(4).flat_map(move |set| [set, moved(set, [2, 1, 0, 4, 3, 7, 6, 5])])
}

#[test]
fn every_set_of_one_to_seven_neighbors_has_one_letter() {
    assert!((1..255).all(|set| letter_of(NeighborSet(set)).is_some()));
    for count in 1..8 {
        assert!(shapes_of(count).all(|(letter, set)| set.len() == count && letter_of(set) == Some(letter)));
    }
}
