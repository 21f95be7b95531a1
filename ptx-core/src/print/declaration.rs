use super::{Print, Printer};
use crate::Spanned;
use crate::tree::*;

impl Print for Declaration {
    fn print(&self, out: &mut Printer<'_>) {
        out.optional("", &self.linkage, " ").put(&self.storage).byte(b' ').separated(&self.variables).byte(b';');
    }
}

impl Printer<'_> {
    fn attributes(&mut self, attributes: &[Attribute]) -> &mut Self {
        if attributes.is_empty() { self } else { self.put(" .attribute(").separated(attributes).byte(b')') }
    }

    fn results(&mut self, results: &[Spanned<Parameter>]) -> &mut Self {
        if results.is_empty() { self } else { self.byte(b'(').separated(results).put(") ") }
    }

    pub(super) fn pragma(&mut self, texts: &[Text]) -> &mut Self {
        self.put(".pragma ").separated(texts).byte(b';')
    }
}

impl Print for Storage {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(&self.space).optional("[", &self.bank, "]").attributes(&self.attributes);
        out.optional(" .align ", &self.align, "").optional(" .v", &self.vector, "").byte(b' ').put(&self.ty);
    }
}

impl Print for Attribute {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Managed => out.put(".managed"),
            Self::Unified(high, low) => out.put(".unified(").put(high).put(", ").put(low).byte(b')'),
        };
    }
}

impl Print for Variable {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(&self.name).optional("<", &self.count, ">");
        for size in &self.dimensions {
            out.byte(b'[').optional("", size, "").byte(b']');
        }
        out.optional(" = ", &self.initializer, "");
    }
}

impl Print for Initializer {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Constant(constant) => out.put(constant),
            Self::Address(address) if address.generic => {
                out.put("generic(").put(&address.name).byte(b')').offset(address.offset)
            }
            Self::Address(address) => out.put(&address.name).offset(address.offset),
            Self::Masked(masked) => out.put(format!("0x{:X}(", masked.mask).as_str()).put(&masked.value).byte(b')'),
            Self::List(elements) => out.byte(b'{').separated(elements).byte(b'}'),
            Self::Bytes(bytes) => out.byte(b'{').separated_bytes(bytes).byte(b'}'),
            Self::Fields(fields) => out.put("{ ").separated(fields).put(" }"),
        };
    }
}

impl Print for (Name, Operand) {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(&self.0).put(" = ").put(&self.1);
    }
}

impl Print for FunctionHeader {
    fn print(&self, out: &mut Printer<'_>) {
        let Signature { results, parameters, directives } = &self.signature;
        let depth = out.depth;
        out.optional("", &self.linkage, " ").put(&self.kind).attributes(&self.attributes).byte(b' ');
        out.results(results).put(&self.name).byte(b'(');
        for (index, parameter) in parameters.iter().enumerate() {
            out.new_line(depth + 1).put(parameter);
            if index + 1 < parameters.len() {
                out.byte(b',')
            } else {
                out.new_line(depth)
            };
        }
        out.byte(b')');
        for directive in directives {
            out.new_line(depth).put(directive);
        }
    }
}

/// As it follows `.callprototype`.
impl Print for Signature {
    fn print(&self, out: &mut Printer<'_>) {
        out.results(&self.results).put("_ (").separated(&self.parameters).byte(b')');
        for directive in &self.directives {
            out.byte(b' ').put(directive);
        }
    }
}

impl Print for Parameter {
    fn print(&self, out: &mut Printer<'_>) {
        if let Some(unparsed) = &self.unparsed {
            return unparsed.print(out);
        }
        out.put(if self.hidden { ".hidden " } else { "" }).put(&self.storage);
        if let Some(Pointer { explicit, space, align }) = &self.pointer {
            out.put(if *explicit { " .ptr" } else { "" }).optional(" ", space, "").optional(" .align ", align, "");
        }
        out.byte(b' ').put(&self.variable);
    }
}

impl Print for FunctionDirective {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Tuning(tuning, values) if values.is_empty() => out.put(tuning),
            Self::Tuning(tuning, values) => out.put(tuning).byte(b' ').separated(values),
            Self::Pragma(texts) => out.pragma(texts),
            Self::Language(languages) => out.put(".language ").separated(languages),
            Self::Unparsed(unparsed) => out.put(&**unparsed),
        };
    }
}

impl Print for Language {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Name(name) => name.print(out),
            Self::Number(number) => number.print(out),
        }
    }
}
