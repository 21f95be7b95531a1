//! The hard instructions, field by field.

mod arithmetic;
