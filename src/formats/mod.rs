//! Pattern files: decoding, detection, and one file a format.
