//! The faults that only a template's constraints show.

use crate::codes::codes;

codes! {
    /// A placeholder of inline assembly has no operand.
    ///
    /// Operands are numbered from 0, and the outputs come first.
    ///
    /// ```cuda
    /// asm("mov.u32 %0, %2;" : "=r"(x) : "r"(y));
    /// ```
    ///
    /// ```cuda
    /// asm("mov.u32 %0, %1;" : "=r"(x) : "r"(y));
    /// ```
    Error MISSING_OPERAND = "missing-operand";

    /// Inline assembly binds a generic or `.global` address to a register of 32 bits.
    ///
    /// Only addresses in `.shared`, `.local`, `.const` and `.param` fit in 32 bits.
    ///
    /// ```cuda
    /// asm("ld.global.u32 %0, [%1];" : "=r"(x) : "r"(pointer));
    /// ```
    ///
    /// ```cuda
    /// asm("ld.global.u32 %0, [%1];" : "=r"(x) : "l"(pointer));
    /// ```
    Error NARROW_ADDRESS = "narrow-address";

    /// Inline assembly writes an operand that is bound as an input.
    ///
    /// The compiler assumes that an input keeps its value, so the result is lost or another variable changes.
    ///
    /// ```cuda
    /// asm("add.u32 %0, %0, 1;" :: "r"(x));
    /// ```
    ///
    /// ```cuda
    /// asm("add.u32 %0, %0, 1;" : "+r"(x));
    /// ```
    Warning INPUT_WRITTEN = "input-written";

    /// Inline assembly declares a register or a label outside braces.
    ///
    /// It compiles until the code is inlined or unrolled twice in one function. The name is then declared twice.
    ///
    /// ```cuda
    /// asm(".reg .pred p; setp.ne.u32 p, %0, 0; @p trap;" :: "r"(x));
    /// ```
    ///
    /// ```cuda
    /// asm("{ .reg .pred p; setp.ne.u32 p, %0, 0; @p trap; }" :: "r"(x));
    /// ```
    Warning UNSCOPED_NAME = "unscoped-name";

    /// A template of inline assembly cannot be checked.
    ///
    /// Its text depends on a value that only the compiler has, as in `add.s%0`, or one of its constraints gives no
    /// type. `Template::check` gives this warning, and `ptx check` only counts such statements.
    Warning UNCHECKED_TEMPLATE = "unchecked-template";
}
