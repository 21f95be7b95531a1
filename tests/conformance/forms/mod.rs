//! The rules beside the instructions.
