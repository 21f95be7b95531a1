//! The values of number tokens.

use crate::lexer::TokenKind;
use crate::tree::Number;

/// The value of a number token, or nothing if it is out of range or no number.
#[inline]
pub fn number(kind: TokenKind, text: &[u8]) -> Option<Number> {
    match kind {
        TokenKind::Integer => integer(text),
        TokenKind::ExactFloat if text.len() == 10 => Some(Number::F32(digits::<16>(&text[2..])? as u32)),
        TokenKind::ExactFloat => digits::<16>(&text[2..]).map(Number::F64),
        TokenKind::Float => decimal_float(text),
        _ => None,
    }
}

#[inline]
fn integer(text: &[u8]) -> Option<Number> {
    let (text, unsigned) = text.strip_suffix(b"U").map_or((text, false), |text| (text, true));
    let value = match text {
        [b'0', b'x' | b'X', rest @ ..] => digits::<16>(rest),
        [b'0', b'b' | b'B', rest @ ..] => digits::<2>(rest),
        [b'0', rest @ ..] => digits::<8>(rest),
        _ => digits::<10>(text),
    }?;
    Some(if unsigned { Number::UInt(value) } else { value.into() })
}

/// Like ptxas, this wraps, and notices an overflow only when a digit follows a set top bit.
#[inline]
fn digits<const RADIX: u64>(text: &[u8]) -> Option<u64> {
    text.iter().try_fold(0u64, |value, &byte| {
        let digit = if RADIX > 10 { (byte & 15) + 9 * (byte >> 6) } else { byte & 15 };
        (value >> 63 == 0).then(|| value.wrapping_mul(RADIX).wrapping_add(digit.into()))
    })
}

fn decimal_float(text: &[u8]) -> Option<Number> {
    let value: f64 = str::from_utf8(text).ok()?.parse().ok()?;
    let mut mantissa = text.iter().take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
    let in_range = value.is_normal() || mantissa.all(|byte| b"0.".contains(byte));
    in_range.then(|| value.into())
}
