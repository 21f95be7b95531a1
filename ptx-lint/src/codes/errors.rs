//! The errors of the parser and the checker.
#![allow(dead_code, reason = "their own crates name these codes as text")]

super::codes! {
    /// The text does not follow the grammar of PTX.
    ///
    /// ```ptx
    /// .entry k() { ret }
    /// ```
    ///
    /// A statement ends with `;`:
    ///
    /// ```ptx
    /// .entry k() { ret; }
    /// ```
    Error SYNTAX = "syntax";
}
