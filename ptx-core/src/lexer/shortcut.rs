//! Shortcuts past the lexer's automaton for the commonest tokens, several bytes at a time.
//!
//! They decide nothing of their own: where they answer, the automaton gives the same answer.

use std::hint::select_unpredictable;

use super::TokenKind;

const ONES: u64 = u64::from_le_bytes([1; 8]);
const TOPS: u64 = ONES * 0x80;

/// The first `N` bytes of `rest`. Near its end they are copied to `spare`, and padded with zeros.
#[inline(always)]
pub(crate) fn window<'a, const N: usize>(rest: &'a [u8], spare: &'a mut Option<[u8; N]>) -> &'a [u8; N] {
    #[cold]
    fn padded<'a, const N: usize>(rest: &[u8], spare: &'a mut Option<[u8; N]>) -> &'a [u8; N] {
        let window = spare.insert([0; N]);
        window[..rest.len()].copy_from_slice(rest);
        window
    }
    rest.first_chunk().unwrap_or_else(|| padded(rest, spare))
}

/// The first eight bytes of `rest`, the first lowest.
#[inline(always)]
pub(crate) fn word(rest: &[u8]) -> Option<u64> {
    rest.first_chunk().map(|&bytes| u64::from_le_bytes(bytes))
}

/// Sets the top bit of each byte of `word` that is in none of the ranges, which must not overlap. Bits
/// after a byte that is not ASCII may be wrong.
#[inline(always)]
fn outside<const N: usize>(word: u64, ranges: [[u8; 2]; N]) -> u64 {
    let from = |byte: u8| word.wrapping_add(ONES * u64::from(0x80 - byte));
    let inside = ranges.iter().fold(0, |inside, &[first, last]| inside ^ from(first) ^ from(last + 1));
    (!inside | word) & TOPS
}

/// Whether `byte` is a letter, a digit, `_` or `$`, in a way that the compiler can vectorise.
#[inline(always)]
fn is_in_word(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_') | (byte == b'$')
}

/// The length of the word that starts `rest`, if it ends within 16 bytes.
#[inline(always)]
fn short_word(rest: &[u8]) -> Option<usize> {
    let mut others = [0; 16];
    for (other, &byte) in others.iter_mut().zip(rest.first_chunk::<16>()?) {
        *other = if is_in_word(byte) { 0 } else { 0xff };
    }
    let length = u128::from_le_bytes(others).trailing_zeros() as usize / 8;
    (length < 16).then_some(length)
}

/// How many bytes at the start of `rest` are letters, digits, `_` or `$`.
#[inline(always)]
pub(super) fn word_length(rest: &[u8]) -> usize {
    #[inline(never)]
    fn any_word(rest: &[u8]) -> usize {
        let is_whole = |chunk: &&[u8; 32]| chunk.iter().fold(true, |all, &byte| all & is_in_word(byte));
        if let Some(length) = short_word(rest) {
            return length;
        }
        let mut length = 32 * rest.as_chunks().0.iter().take_while(is_whole).count();
        while rest.len() - length >= 16 {
            match short_word(&rest[length..]) {
                Some(more) => return length + more,
                None => length += 16,
            }
        }
        length + rest[length..].iter().take_while(|&&byte| is_in_word(byte)).count()
    }
    // Most words are short, and one integer gives their length with less latency than a vector does.
    match word(rest).map(|word| outside(word, [*b"az", *b"09"]).trailing_zeros() as usize / 8) {
        Some(length @ ..8) if !is_in_word(rest[length]) => length,
        _ => any_word(rest),
    }
}

/// The token that starts `rest` if it is a name, a directive or a short integer, without any suffix.
#[inline(always)]
pub(super) fn token(rest: &[u8]) -> Option<(TokenKind, usize)> {
    let kind = match *rest {
        [b'%' | b'$' | b'_', second, ..] if is_in_word(second) => TokenKind::Name,
        [b'.', b'a'..=b'z', ..] => TokenKind::Directive,
        [b'a'..=b'z' | b'A'..=b'Z', ..] => TokenKind::Name,
        [b'0'..=b'9', ..] => return decimal(rest).map(|(_, length)| (TokenKind::Integer, length)),
        _ => return None,
    };
    Some((kind, 1 + word_length(&rest[1..])))
}

/// How many bytes of `word` are a name as compilers give registers: `%` or a small letter, then small
/// letters and digits. The name may go on with other characters.
#[inline(always)]
pub(crate) fn register(word: u64) -> Option<usize> {
    let others = outside(word, [*b"az", *b"09"]) & !0xff;
    let length = others.trailing_zeros() as usize / 8;
    (if word as u8 == b'%' { length > 1 } else { (word as u8).is_ascii_lowercase() }).then_some(length)
}

/// The value and the length of the plain decimal integer that starts `rest`, if it is short.
#[inline(always)]
pub(crate) fn decimal(rest: &[u8]) -> Option<(u32, usize)> {
    let word = word(rest)?;
    let length = outside(word, [*b"09"]).trailing_zeros() as usize / 8;
    let next = word.checked_shr(8 * length as u32)? as u8;
    if length == 0 || (word as u8 == b'0' && length > 1) || next == b'.' || next.is_ascii_alphabetic() {
        return None;
    }
    Some((value_of_digits(word << (64 - 8 * length)), length))
}

/// The name in the first `length` bytes of `word` without its closing digits, and their value.
#[inline(always)]
pub fn numbered(word: u64, length: usize) -> Option<(u64, u32)> {
    let top = word << (64 - 8 * length);
    let digits = outside(top, [*b"09"]).leading_zeros() & !7;
    (8..64).contains(&digits).then(|| {
        let low = u64::MAX >> digits;
        ((top & low) >> (64 - 8 * length), value_of_digits(top & !low))
    })
}

/// The value of the digits at the top of `word`, whose other bytes are zero. It adds neighbours in three rounds.
#[inline(always)]
fn value_of_digits(word: u64) -> u32 {
    let pairs = ((word & (ONES * 0x0f)).wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as u32
}

/// The bytes of `window` before the first white space, padded with zeros, and their number. It is a key
/// for finding text that has been lexed before, so bytes that are not ASCII may or may not end it.
#[inline(always)]
pub(crate) fn unspaced(window: &[u8; 24]) -> ([u64; 3], usize) {
    static MASK: [[u8; 24]; 2] = [[0xff; 24], [0; 24]];
    let words = |bytes: &[u8]| [0, 1, 2].map(|at| u64::from_le_bytes(bytes.as_chunks().0[at]));
    let [a, b, c] = words(window);
    let spaces = |word: u64| !word.wrapping_add(ONES * u64::from(0x7f - b' ')) & TOPS;
    let last = 128 + spaces(c).trailing_zeros();
    let middle = select_unpredictable(spaces(b) == 0, last, 64 + spaces(b).trailing_zeros());
    let length = select_unpredictable(spaces(a) == 0, middle, spaces(a).trailing_zeros()) as usize / 8;
    let mask = words(&MASK.as_flattened()[24 - length..]);
    ([a & mask[0], b & mask[1], c & mask[2]], length)
}

#[cfg(test)]
mod tests {
    use super::super::first_token;
    use super::*;

    #[test]
    fn a_name_splits_before_its_closing_digits() {
        let split = |name: &str| numbered(word(format!("{name:\0<8}").as_bytes()).unwrap(), name.len());
        for (stem, digits) in [("a", "0"), ("%r", "007"), ("%r1x", "23"), ("%", "9999999"), ("abcdefg", "1")] {
            let expected = (word(format!("{stem:\0<8}").as_bytes()).unwrap(), digits.parse().unwrap());
            assert_eq!(split(&format!("{stem}{digits}")), Some(expected));
        }
        assert_eq!(split("%r1x"), None);
    }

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
            let (kind, length) = first_token(&text).unwrap_or((TokenKind::Invalid, 0));
            if let Some(found) = token(&text) {
                assert_eq!(found, (kind, length), "{text:?}");
                answers[0] += 1;
            }
            if let Some((value, found)) = decimal(&text) {
                assert_eq!((kind, &text[..length], found), (TokenKind::Integer, value.to_string().as_bytes(), length));
                answers[1] += 1;
            }
            if let Some(found) = register(word(&text).unwrap()).filter(|&found| b",;".contains(&text[found])) {
                assert_eq!((TokenKind::Name, found), (kind, length), "{text:?}");
                answers[2] += 1;
            }
            if text.is_ascii() {
                let (key, found) = unspaced(text.first_chunk().unwrap());
                assert_eq!(found, text[..24].iter().take_while(|&&byte| byte > b' ').count());
                let key = key.map(u64::to_le_bytes).concat();
                assert!(key[..found] == text[..found] && key[found..].iter().all(|&byte| byte == 0));
                answers[3] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    }
}
