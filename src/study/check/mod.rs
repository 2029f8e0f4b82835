//! Finds the first wrong square in what a Life program printed, and names the mistake.
