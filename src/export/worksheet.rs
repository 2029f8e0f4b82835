//! Printable pages for stepping a biosphere by hand.
