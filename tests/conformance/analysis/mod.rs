//! Name resolution and the analyses.
