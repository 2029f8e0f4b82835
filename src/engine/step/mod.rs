//! Stepping.

pub(crate) enum Engine {}
pub(crate) struct StepOptions;
pub(crate) struct Stepper;
