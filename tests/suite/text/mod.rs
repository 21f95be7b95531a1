//! The text of a tree: the places of its parts, and whether it prints as what it is.

mod instances;
mod items;
mod places;
mod style;
mod unknown;
mod well_formed;
