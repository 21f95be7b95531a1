use super::{Print, Printer};
use crate::form::OperandRef;
use crate::tree::*;

impl Print for Name {
    #[inline(always)]
    fn print(&self, out: &mut Printer<'_>) {
        self.append_to(&mut out.bytes);
    }
}

impl Print for Text {
    fn print(&self, out: &mut Printer<'_>) {
        out.byte(b'"').put(self.as_str()).byte(b'"');
    }
}

impl Printer<'_> {
    fn hexadecimal<const DIGITS: usize>(&mut self, prefix: &str, bits: u64) -> &mut Self {
        let digit = |at| b"0123456789ABCDEF"[(bits >> (4 * (DIGITS - 1 - at)) & 15) as usize];
        self.put(prefix).bytes.extend_from_slice(&std::array::from_fn::<u8, DIGITS, _>(digit));
        self
    }

    /// `+offset`, unless it is zero.
    #[inline]
    pub(super) fn offset(&mut self, offset: i64) -> &mut Self {
        if offset == 0 { self } else { self.byte(b'+').put(&offset) }
    }

    /// An address up to its closing bracket.
    #[inline]
    pub(super) fn open_address(&mut self, address: &Address) {
        match (&address.base, address.offset()) {
            (Operand::Element(_), 0) => self.put(&address.base),
            (Operand::Name(base), 0) if address.shows_zero => self.byte(b'[').put(base).put("+0"),
            (constant!(), _) if let Some(absolute) = address.absolute() => self.byte(b'[').put(&absolute),
            (base, offset) => self.byte(b'[').put(base).offset(offset),
        };
    }

    #[inline]
    pub(super) fn close_address(&mut self, address: &Address) {
        if !matches!((&address.base, address.offset()), (Operand::Element(_), 0)) {
            self.byte(b']');
        }
        if address.unified {
            self.put(".unified");
        }
    }
}

impl Print for Number {
    fn print(&self, out: &mut Printer<'_>) {
        match *self {
            Self::Int(value) => out.put(&value),
            Self::UInt(value) if i64::try_from(value).is_ok() => out.put(&value).byte(b'U'),
            Self::UInt(value) => out.put(&value),
            Self::F32(bits) => out.hexadecimal::<8>("0f", bits.into()),
            Self::F64(bits) => out.hexadecimal::<16>("0d", bits),
        };
    }
}

impl Print for Expr {
    fn print(&self, out: &mut Printer<'_>) {
        for term in &self.0 {
            match term {
                Term::Number(number) => out.put(number),
                Term::WarpSize => out.put("WARP_SZ"),
                Term::Unary(operator) => out.put(operator.as_str()),
                Term::Binary(operator) => out.byte(b' ').put(operator.as_str()).byte(b' '),
                Term::Open => out.byte(b'('),
                Term::Close => out.byte(b')'),
                Term::Question => out.put(" ? "),
                Term::Colon => out.put(" : "),
            };
        }
    }
}

impl Print for Operand {
    #[inline(always)]
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Name(name) => name.print(out),
            _ => self.print_any(out),
        }
    }
}

impl Operand {
    fn print_any(&self, out: &mut Printer<'_>) {
        match self {
            Self::Name(name) => out.put(name),
            Self::Int(_) | Self::UInt(_) | Self::F32(_) | Self::F64(_) => out.optional("", &self.literal(), ""),
            Self::Sink => out.byte(b'_'),
            Self::Vector(elements) => out.byte(b'{').separated(elements).byte(b'}'),
            Self::Selection(selection) => out.put(&selection.name).byte(b'.').put(&selection.selector),
            Self::Offset(offset) => out.put(&offset.name).byte(b'+').put(&offset.offset),
            Self::Element(element) => out.put(&element.array).byte(b'[').put(&element.index).byte(b']'),
            Self::Not(inner) => out.byte(b'!').put(&**inner),
            Self::Minus(inner) => out.byte(b'-').put(&**inner),
            Self::Expr(expr) => out.put(&**expr),
        };
    }
}

impl Print for OperandList {
    fn print(&self, out: &mut Printer<'_>) {
        out.byte(b'(').separated(self).byte(b')');
    }
}

impl Print for Address {
    fn print(&self, out: &mut Printer<'_>) {
        out.open_address(self);
        out.close_address(self);
    }
}

impl Print for Negatable {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(if self.negated { "!" } else { "" }).put(&self.operand);
    }
}

impl Print for OperandRef<'_> {
    #[inline]
    fn print(&self, out: &mut Printer<'_>) {
        match *self {
            Self::Value(operand) => operand.print(out),
            Self::Address(address) => address.print(out),
            Self::Negatable(negatable) => negatable.print(out),
            Self::List(list) => list.print(out),
        }
    }
}
