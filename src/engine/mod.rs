//! `Biosphere` and the ways to step it.
