//! Sorting things into groups, by joining two at a time.

use crate::life::Place;

/// The numbers from 0 up, each in a group of its own until it is joined with another.
pub(super) struct Groups(Vec<usize>);

impl Groups {
    pub fn apart(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The indices of `places`, which are in reading order, with those joined that lie within `reach` squares.
    pub fn of_places(places: &[Place], reach: i64) -> Self {
        let mut groups = Self::apart(places.len());
        for (index, place) in places.iter().enumerate() {
            let mut before = &places[..index];
            while let Some(last) = before.last().filter(|last| place.row - last.row <= reach) {
                let position = |column| before.partition_point(|&other| other < Place::new(last.row, column));
                // Those of one row that lie on the same side are within reach of each other, so the ends will do.
                let near = position(place.column - reach)..position(place.column + reach + 1);
                if !near.is_empty() {
                    groups.join(index, near.start);
                    groups.join(index, near.end - 1);
                }
                before = &before[..position(i64::MIN)];
            }
        }
        groups
    }

    /// The lowest number in the group.
    pub fn first_of(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first_of(a), self.first_of(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Sorts items into the groups of the numbers that come with them. Their order is kept.
    pub fn sorted<T>(&mut self, items: impl IntoIterator<Item = (usize, T)>) -> Vec<Vec<T>> {
        let (mut lists, mut list_of) = (Vec::<Vec<T>>::new(), vec![None; self.0.len()]);
        for (member, item) in items {
            let list = *list_of[self.first_of(member)].get_or_insert_with(|| {
                lists.push(Vec::new());
                lists.len() - 1
            });
            lists[list].push(item);
        }
        lists
    }
}
