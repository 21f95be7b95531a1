use std::fmt;

use super::Name;

/// A version of the PTX ISA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version {
    /// The number before the dot.
    pub major: u8,
    /// The number after the dot.
    pub minor: u8,
}

impl Version {
    /// `major.minor`
    pub const fn new(major: u8, minor: u8) -> Self {
        Self { major, minor }
    }

    pub(crate) fn from_text(text: &[u8]) -> Option<Self> {
        let number = |digits: &[u8]| {
            let next =
                |value: u8, &digit: &u8| value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)? as u8);
            digits.iter().try_fold(0, next).filter(|_| !digits.is_empty())
        };
        let dot = text.iter().position(|&byte| byte == b'.')?;
        Some(Self::new(number(&text[..dot])?, number(&text[dot + 1..])?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// A GPU architecture, as `.target` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Target {
    /// The 90 of `sm_90a`.
    pub number: u16,
    /// The `a` of `sm_90a`.
    pub features: Features,
}

/// Which of an architecture's features a [`Target`] may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Features {
    /// No suffix: those that all later architectures have too.
    Portable,
    /// `f`: also those of its family.
    Family,
    /// `a`: all of them.
    Specific,
}

impl Target {
    /// The target `sm_number`, with no suffix.
    pub const fn sm(number: u16) -> Self {
        Self { number, features: Features::Portable }
    }

    /// The architecture that a word of `.target` names; nothing for an option such as `debug`.
    pub fn from_name(name: &Name) -> Option<Self> {
        let text = name.as_str();
        let text = text.strip_prefix("sm_").or_else(|| text.strip_prefix("compute_"))?;
        let (digits, features) = match text.as_bytes().last()? {
            b'a' => (&text[..text.len() - 1], Features::Specific),
            b'f' => (&text[..text.len() - 1], Features::Family),
            _ => (text, Features::Portable),
        };
        Some(Self { number: digits.parse().ok()?, features })
    }

    /// Whether code for this target may use what needs `needed`.
    ///
    /// `sm_80` is met by it and all later ones, `sm_100f` by the `a` and `f` targets of its family
    /// from 100 on, and `sm_90a` by itself alone.
    pub fn provides(self, needed: Target) -> bool {
        // sm_101 was renamed sm_110, and is not of the family of sm_100.
        let renamed = |number| if number == 101 { 110 } else { number };
        let (own, other) = (renamed(self.number), renamed(needed.number));
        match needed.features {
            Features::Portable => self.number >= needed.number,
            Features::Family => self.features != Features::Portable && own / 10 == other / 10 && own >= other,
            Features::Specific => self.features == Features::Specific && own == other,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.features {
            Features::Portable => "",
            Features::Family => "f",
            Features::Specific => "a",
        };
        write!(f, "sm_{}{suffix}", self.number)
    }
}
