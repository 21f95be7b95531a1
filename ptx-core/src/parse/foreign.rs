//! Input that is not PTX at all gets one message, which says what it is.

use memchr::memmem;

use super::{Parse, Scanner};
use crate::diagnostic::code;
use crate::{Diagnostic, Span};

/// Spans are 32 bits wide.
pub(super) fn check_size(source: &[u8]) -> Parse<()> {
    match u32::try_from(source.len()) {
        Ok(_) => Ok(()),
        Err(_) => {
            Err(Box::new(Diagnostic::new(Span::default(), "the source is 4 GiB or larger").with_code(code::NOT_PTX)))
        }
    }
}

/// Whether the source is something other than PTX, which the parser tells in its only error.
pub fn is_foreign(source: &[u8]) -> bool {
    let mut scanner = Scanner::new(source);
    scanner.peek_statement();
    check_is_ptx(&scanner).is_err()
}

/// Looks at the whole source, if the scanner is not at the `.version` that should start it.
pub(super) fn check_is_ptx(scanner: &Scanner<'_>) -> Parse<()> {
    const START: &str = "a module starts with `.version` and `.target`";
    let (source, rest) = (scanner.source, scanner.rest());
    if rest.starts_with(b".version") {
        return Ok(());
    }
    let has = |text: &str| memmem::find(source, text.as_bytes()).is_some();
    let mut lines = source.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
    let (message, help) = match source {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            ("this file is UTF-16, not PTX's ASCII", "save it as ASCII or UTF-8")
        }
        [0x7f, b'E', b'L', b'F', ..] | [0x50, 0xed, 0x55, 0xba, ..] => (
            "this is a cubin or another compiled binary, not PTX text",
            "`cuobjdump --dump-ptx` prints any PTX inside it",
        ),
        _ if crate::dump::is_dump(source) => {
            ("this is the output of `cuobjdump`, not one module", "`split_modules` finds the modules in it")
        }
        _ if source[..source.len().min(1024)].contains(&0) => {
            ("this is binary data, not PTX text", "give a `.ptx` file")
        }
        _ if rest.starts_with(b".") || rest.starts_with(b"/*") || lines.any(|line| line.starts_with(b".version")) => {
            return Ok(());
        }
        _ if ["__global__", "__device__", "#include"].into_iter().any(has) => {
            ("this is CUDA C++, not PTX", "`nvcc --ptx` compiles it to PTX")
        }
        _ if rest.is_empty() && has("\r.version") => {
            ("the lines end with CR alone, so the first comment never ends", "save it with LF or CR LF line ends")
        }
        _ if has(".version") => return Ok(()),
        _ if rest.is_empty() => ("the text is empty, so it has no `.version`", START),
        _ => ("this is not a PTX module: it has no `.version`", START),
    };
    let at = if rest.is_empty() { 0 } else { scanner.at };
    Err(Box::new(Diagnostic::new(Span::new(at, at), message).with_code(code::NOT_PTX).with_help(help)))
}
