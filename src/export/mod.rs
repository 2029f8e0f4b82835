//! Pictures and tables made from a biosphere.

pub(crate) mod worksheet;
