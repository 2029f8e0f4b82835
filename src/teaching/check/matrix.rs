//! Small boards held square by square.

use crate::life::{Critter, Place};

/// A rectangle of at least one square, stored row by row.
///
/// The checker needs no quadtree, because printed boards are small and mistakes are replayed square by square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Matrix<T> {
    columns: usize,
    squares: Vec<T>,
}

/// One generation, as a program printed it or should have.
pub(super) type DenseBoard = Matrix<Option<Critter>>;

impl<T: Copy> Matrix<T> {
    pub fn from_fn(columns: usize, rows: usize, mut square: impl FnMut(usize, usize) -> T) -> Self {
        let mut squares = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            squares.extend((0..columns).map(|column| square(row, column)));
        }
        Self { columns, squares }
    }

    pub const fn columns(&self) -> usize {
        self.columns
    }

    pub const fn rows(&self) -> usize {
        self.squares.len() / self.columns
    }

    pub fn squares(&self) -> &[T] {
        &self.squares
    }

    pub fn lines(&self) -> std::slice::Chunks<'_, T> {
        self.squares.chunks(self.columns)
    }

    /// Every place, in the order of [`squares`](Self::squares).
    pub fn places(&self) -> impl Iterator<Item = Place> + use<T> {
        let columns = self.columns as i64;
        (0..self.rows() as i64).flat_map(move |row| (0..columns).map(move |column| Place::new(row, column)))
    }

    pub fn at(&self, row: usize, column: usize) -> T {
        self.squares[row * self.columns + column]
    }

    pub fn get(&self, place: Place) -> Option<T> {
        let (row, column) = (usize::try_from(place.row).ok()?, usize::try_from(place.column).ok()?);
        self.squares.get(row * self.columns + column).copied().filter(|_| column < self.columns)
    }

    /// `place` must be inside.
    pub fn at_mut(&mut self, place: Place) -> &mut T {
        &mut self.squares[place.row as usize * self.columns + place.column as usize]
    }

    pub fn set(&mut self, place: Place, square: T) {
        *self.at_mut(place) = square;
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Matrix<U> {
        Matrix {
            columns: self.columns,
            squares: self.squares.iter().map(|&square| convert(square)).collect(),
        }
    }

    /// The rectangle whose top left is at `corner`, with `filler` wherever it reaches outside.
    pub fn window(&self, corner: Place, columns: usize, rows: usize, filler: T) -> Self {
        Self::from_fn(columns, rows, |row, column| {
            self.get(corner.offset(row as i64, column as i64)).unwrap_or(filler)
        })
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.rows(), self.columns, |row, column| self.at(column, row))
    }
}

impl DenseBoard {
    pub fn critter_at(&self, place: Place) -> Option<Critter> {
        self.get(place).flatten()
    }

    pub fn critters(&self) -> impl Iterator<Item = (Place, Critter)> {
        self.places().zip(&self.squares).filter_map(|(place, &critter)| Some((place, critter?)))
    }

    pub fn is_empty(&self) -> bool {
        self.squares.iter().all(Option::is_none)
    }

    /// Where two boards of one size differ.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Place> {
        let pairs = self.squares.iter().zip(&other.squares);
        self.places().zip(pairs).filter(|(_, (mine, theirs))| mine != theirs).map(|(place, _)| place)
    }
}
