//! The names that C++ and Rust gave to functions and variables.

use std::fmt::{self, Write};

/// A mangled name can repeat its parts, so that its text is exponentially long.
const MAX_GROWTH: usize = 64;

/// The C++ or Rust name that `name` was mangled from; nothing if it is not mangled, or if the result
/// would be over 64 times as long. It needs the `demangle` feature.
///
/// A Rust name comes without its hash.
pub fn demangle(name: &str) -> Option<String> {
    let mut text = Limited { text: String::new(), limit: MAX_GROWTH * name.len() };
    // Rust's older mangling is also valid C++, and only its hash tells it apart.
    let has_hash = name.len() > 20 && name.as_bytes()[name.len() - 20..].starts_with(b"17h");
    match rustc_demangle::try_demangle(name) {
        Ok(rust) if name.starts_with("_R") || has_hash => write!(text, "{rust:#}").ok()?,
        _ if name.starts_with("_Z") => {
            cpp_demangle::Symbol::new(name).ok()?.structured_demangle(&mut text, &Default::default()).ok()?;
        }
        _ => return None,
    }
    Some(text.text)
}

/// Takes printable text up to a length.
struct Limited {
    text: String,
    limit: usize,
}

impl Write for Limited {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        for character in part.chars() {
            match character {
                ' '..='~' => self.text.push(character),
                _ => self.text.extend(character.escape_debug()),
            }
        }
        if self.text.len() <= self.limit { Ok(()) } else { Err(fmt::Error) }
    }
}
