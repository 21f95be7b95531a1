//! The release of the set that this thread is reading a tree for.
//!
//! Declarations are not generic over the set, and serde gives a reader no context. They ask here, and only for a word
//! that is not built in.

use std::cell::Cell;

use super::Release;
use crate::form::Set;
use crate::tree::{ScalarType, Tuning};

thread_local! {
    static CURRENT: Cell<Option<Set>> = const { Cell::new(None) };
}

pub(crate) fn with_current<T>(set: Set, read: impl FnOnce() -> T) -> T {
    struct Restore(Option<Set>);

    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.set(self.0);
        }
    }

    let _restore = Restore(CURRENT.replace(Some(set)));
    read()
}

#[inline]
pub(crate) fn scalar_type(word: &[u8]) -> Option<ScalarType> {
    ScalarType::from_text(word).or_else(|| current()?.scalar_type(word))
}

pub(crate) fn tuning(word: &[u8]) -> Option<Tuning> {
    Tuning::from_text(word).or_else(|| current()?.directive(word).map(Tuning::Declared))
}

#[cold]
pub(crate) fn current() -> Option<&'static Release> {
    CURRENT.get().map(Set::release)
}
