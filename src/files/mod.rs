//! Biospheres on disk: opening, saving, and the built-in library.
