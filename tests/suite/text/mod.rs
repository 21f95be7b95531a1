//! The text of a tree: the places of its parts, and whether it prints as what it is.

mod places;
mod well_formed;
