//! Inline assembly and the language server.
