//! Shortcuts past the lexer's automaton for the commonest tokens, eight bytes at a time.
//!
//! They decide nothing of their own: where they answer, the automaton gives the same answer.

use super::TokenKind;

const ONES: u64 = u64::from_le_bytes([1; 8]);
const TOPS: u64 = ONES * 0x80;

/// Sets the top bit of each byte of `word` that is from `first` to `last`. Those after a byte
/// that is not ASCII may be wrong.
#[inline(always)]
const fn between(word: u64, first: u8, last: u8) -> u64 {
    word.wrapping_add(ONES * (0x80 - first as u64)) & !word.wrapping_add(ONES * (0x7f - last as u64))
}

#[inline(always)]
const fn equal(word: u64, byte: u8) -> u64 {
    !(word ^ (ONES * byte as u64)).wrapping_add(ONES * 0x7f)
}

/// Passes over a mangled name 32 bytes at a time, in a loop that the compiler vectorises.
#[inline(never)]
fn whole_chunks_of_name(rest: &[u8]) -> usize {
    let allowed = |byte: u8| {
        ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_') | (byte == b'$')
    };
    let chunks = rest.as_chunks::<32>().0.iter();
    32 * chunks.take_while(|chunk| chunk.iter().fold(true, |all, &byte| all & allowed(byte))).count()
}

/// How many of these bytes can go on with a name.
#[inline(always)]
fn name_bytes(bytes: [u8; 8]) -> usize {
    let word = u64::from_le_bytes(bytes);
    let letters = between(word | (ONES * 0x20), b'a', b'z');
    let allowed = letters | between(word, b'0', b'9') | equal(word, b'_') | equal(word, b'$');
    ((!allowed | word) & TOPS).trailing_zeros() as usize / 8
}

/// The length of the name that starts `window`, if it is as compilers name registers: `%` or a small
/// letter, then up to seven small letters and digits. The byte after it is yet to be looked at.
#[inline(always)]
pub(crate) fn register(window: &[u8; 16]) -> Option<usize> {
    let [first, tail @ .., _, _, _, _, _, _, _] = *window;
    let word = u64::from_le_bytes(tail);
    let others = (!(between(word, b'a', b'z') | between(word, b'0', b'9')) | word) & TOPS;
    let length = 1 + others.trailing_zeros() as usize / 8;
    let starts = if first == b'%' { length > 1 } else { first.is_ascii_lowercase() };
    (starts && others != 0).then_some(length)
}

/// The name, directive or number that starts `rest`, if nothing could make it longer.
#[inline(always)]
pub(super) fn token(rest: &[u8]) -> Option<(TokenKind, usize)> {
    let (kind, shortest) = match *rest.first_chunk()? {
        [b'0', b'f'] => {
            let digits = rest.get(2..10)?.iter().fold(true, |all, byte| all & byte.is_ascii_hexdigit());
            return digits.then_some((TokenKind::ExactFloat, 10));
        }
        [b'0'..=b'9', _] => return decimal(rest).map(|(_, length)| (TokenKind::Integer, length)),
        [b'%' | b'$' | b'_', _] => (TokenKind::Name, 2),
        [b'a'..=b'z' | b'A'..=b'Z', _] => (TokenKind::Name, 1),
        [b'.', b'a'..=b'z'] => (TokenKind::Directive, 2),
        _ => return None,
    };
    let mut length = 1;
    loop {
        let more = name_bytes(*rest[length..].first_chunk()?);
        length += more;
        if more < 8 {
            let goes_on = if kind == TokenKind::Name { b'.' } else { b':' };
            return (length >= shortest && rest[length] != goes_on).then_some((kind, length));
        } else if length == 17 {
            length += whole_chunks_of_name(&rest[length..]);
        }
    }
}

/// The value and the length of the plain decimal integer that starts `rest`, if it is short.
#[inline(always)]
pub(crate) fn decimal(rest: &[u8]) -> Option<(u32, usize)> {
    let bytes: &[u8; 8] = rest.first_chunk()?;
    let word = u64::from_le_bytes(*bytes);
    let length = ((!between(word, b'0', b'9') | word) & TOPS).trailing_zeros() as usize / 8;
    let next = *bytes.get(length)?;
    if length == 0 || (bytes[0] == b'0' && length > 1) || next == b'.' || next.is_ascii_alphabetic() {
        return None;
    }
    // Moves the digits to the top, then adds neighbours in three rounds.
    let digits = (word << (64 - 8 * length)) & (ONES * 0x0f);
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as u32, length))
}

/// The bytes of `rest` before the first white space or `;`, padded with zeros, and their number.
/// It is a key for finding text that has been lexed before.
#[inline(always)]
pub(crate) fn unspaced(rest: &[u8]) -> Option<([u64; 3], usize)> {
    let (words, _) = rest.first_chunk::<24>()?.as_chunks::<8>();
    let (mut key, mut length, mut open) = ([0; 3], 0, u64::MAX);
    for (kept, bytes) in key.iter_mut().zip(words) {
        let word = u64::from_le_bytes(*bytes);
        let ends = (between(word, 0, b' ') | equal(word, b';') | word) & TOPS;
        let before = (ends.wrapping_sub(1) & !ends & TOPS) >> 7;
        *kept = word & open & before.wrapping_mul(0xff);
        length += (u64::from(ends.trailing_zeros() / 8) & open) as usize;
        open &= u64::from(ends == 0).wrapping_neg();
    }
    (open == 0).then_some((key, length))
}

#[cfg(test)]
mod tests {
    use super::super::{automaton, number};
    use super::*;
    use crate::tree::Number;

    #[test]
    fn shortcuts_agree_with_the_automaton() {
        const ALPHABET: &[u8] = b"%%$_..::0011999aefxzAUZ ,;/@[`{\n\0\x7f\x80\xb0\xe1\xff";
        let mut state = 1u64;
        let mut next = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize
        };
        let mut answers = [0; 4];
        for _ in 0..100_000 {
            // Short alphabets make long tokens.
            let (from, count) = (next() % ALPHABET.len(), 1 + next() % ALPHABET.len());
            let text: [u8; 64] = std::array::from_fn(|at| match at {
                0 => ALPHABET[next() % 23],
                _ => ALPHABET[(from + next() % count) % ALPHABET.len()],
            });
            let (kind, length) = automaton(&text);
            if let Some(found) = token(&text) {
                assert_eq!(found, (kind, length), "{text:?}");
                answers[0] += 1;
            }
            if let Some((value, found)) = decimal(&text) {
                assert_eq!((number(kind, &text[..length]), found), (Some(Number::Int(value.into())), length));
                answers[1] += 1;
            }
            if let Some(found) = register(text.first_chunk().unwrap()).filter(|&found| b",;".contains(&text[found])) {
                assert_eq!((TokenKind::Name, found), (kind, length), "{text:?}");
                answers[2] += 1;
            }
            if let Some((key, found)) = unspaced(&text) {
                assert_eq!(Some(found), text.iter().position(|&byte| byte <= b' ' || byte == b';' || byte > 127));
                let key = key.map(u64::to_le_bytes).concat();
                assert!(key[..found] == text[..found] && key[found..].iter().all(|&byte| byte == 0));
                answers[3] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    }
}
