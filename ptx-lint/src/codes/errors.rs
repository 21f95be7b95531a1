//! The errors of the parser and the checker.

use ptx_instructions::internal::code;

super::codes! {
    /// The text does not follow the grammar of PTX.
    ///
    /// ```ptx
    /// .entry k() { ret }
    /// ```
    ///
    /// A statement ends with `;`:
    ///
    /// ```ptx
    /// .entry k() { ret; }
    /// ```
    Error SYNTAX = code::SYNTAX;

    /// The input is something other than PTX: CUDA C++, a compiled binary, UTF-16, or text with no `.version`.
    ///
    /// ```ptx
    /// // This is not a module.
    /// __global__ void k() {}
    /// ```
    ///
    /// `nvcc --ptx` compiles CUDA C++, and `cuobjdump -ptx` prints the PTX in a binary:
    ///
    /// ```ptx
    /// .entry k() { ret; }
    /// ```
    Error NOT_PTX = code::NOT_PTX;

    /// The text has a byte that ptxas refuses.
    ///
    /// Those are a byte-order mark, a NUL, and outside comments all that is not ASCII.
    ///
    /// ```ptx
    /// .file 1 "café.cu"
    /// ```
    ///
    /// ```ptx
    /// .file 1 "cafe.cu"
    /// ```
    Error REFUSED_BYTE = code::REFUSED_BYTE;

    /// No instruction has this name.
    ///
    /// If it is newer than this release, it can be pasted into an instruction set of your own.
    ///
    /// ```ptx
    /// .entry k() { rett; }
    /// ```
    ///
    /// ```ptx
    /// .entry k() { ret; }
    /// ```
    Error UNKNOWN_INSTRUCTION = code::UNKNOWN_INSTRUCTION;

    /// No directive has this name, or no declaration takes this word.
    ///
    /// ```ptx
    /// .entry k() .maxthreads 256 { ret; }
    /// ```
    ///
    /// ```ptx
    /// .entry k() .maxntid 256 { ret; }
    /// ```
    Error UNKNOWN_DIRECTIVE = code::UNKNOWN_DIRECTIVE;

    /// An instruction has a modifier that it does not take, lacks one, or has two that do not go together.
    ///
    /// `ptx explain OPCODE` shows its forms.
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .f32 f; .reg .s32 i;
    ///     cvt.f32.s32 f, i;
    /// }
    /// ```
    ///
    /// A conversion that can lose precision needs a rounding mode:
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .f32 f; .reg .s32 i;
    ///     cvt.rn.f32.s32 f, i;
    /// }
    /// ```
    Error INVALID_MODIFIER = code::INVALID_MODIFIER;

    /// An instruction has too many or too few operands, or one of the wrong shape.
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .b32 r; .reg .b64 a;
    ///     add.u32 r, r;
    /// }
    /// ```
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .b32 r; .reg .b64 a;
    ///     add.u32 r, r, 1;
    /// }
    /// ```
    Error WRONG_OPERANDS = code::WRONG_OPERANDS;

    /// An operand has the wrong type, size, state space or value for its place.
    ///
    /// `ptx explain` with the whole mnemonic shows the type of each operand.
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .b32 r;
    ///     mul.wide.u32 r, r, 4;
    /// }
    /// ```
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .b32 r; .reg .b64 a;
    ///     mul.wide.u32 a, r, 4;
    /// }
    /// ```
    Error INVALID_OPERAND = code::INVALID_OPERAND;

    /// The header is incomplete or out of order, or names a version or a target that does not exist.
    ///
    /// ```ptx
    /// .version 8.0
    /// .target sm_81
    /// ```
    ///
    /// ```ptx
    /// .version 8.0
    /// .target sm_80
    /// ```
    Error INVALID_HEADER = code::INVALID_HEADER;

    /// The module's `.version` or `.target` does not have this feature.
    ///
    /// `ptx requires` finds a header that has all that the module uses.
    ///
    /// ```ptx
    /// .version 8.0
    /// .target sm_75
    /// .entry k() { .reg .b32 r; redux.sync.add.u32 r, r, -1; }
    /// ```
    ///
    /// ```ptx
    /// .version 8.0
    /// .target sm_80
    /// .entry k() { .reg .b32 r; redux.sync.add.u32 r, r, -1; }
    /// ```
    Error UNAVAILABLE = code::UNAVAILABLE;

    /// A name is not declared, is out of scope, or is used before its declaration.
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .b32 r<2>;
    ///     mov.b32 r2, 0;
    /// }
    /// ```
    ///
    /// A range starts at 0:
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .b32 r<3>;
    ///     mov.b32 r2, 0;
    /// }
    /// ```
    Error UNDECLARED = code::UNDECLARED;

    /// One scope declares a name twice.
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .b32 t;
    ///     .reg .b64 t;
    /// }
    /// ```
    ///
    /// An inner block may hide a name:
    ///
    /// ```ptx
    /// .entry k() {
    ///     .reg .b32 t;
    ///     { .reg .b64 t; }
    /// }
    /// ```
    Error REDECLARED = code::REDECLARED;

    /// A variable has a type, shape, alignment, state space or attribute that it cannot have.
    ///
    /// ```ptx
    /// .global .align 3 .b8 x[4];
    /// ```
    ///
    /// ```ptx
    /// .global .align 4 .b8 x[4];
    /// ```
    Error INVALID_DECLARATION = code::INVALID_DECLARATION;

    /// An initial value does not fit its variable, or the variable cannot have one.
    ///
    /// ```ptx
    /// .global .u32 x[2] = {1, 2, 3};
    /// ```
    ///
    /// ```ptx
    /// .global .u32 x[] = {1, 2, 3};
    /// ```
    Error INVALID_INITIALIZER = code::INVALID_INITIALIZER;

    /// A function has a parameter or a result that it cannot have, or too many bytes of them.
    ///
    /// ```ptx
    /// .entry k(.reg .u32 n) { ret; }
    /// ```
    ///
    /// ```ptx
    /// .entry k(.param .u32 n) { ret; }
    /// ```
    Error INVALID_SIGNATURE = code::INVALID_SIGNATURE;

    /// A directive or a pragma has a wrong value, stands in the wrong place, or conflicts with another.
    ///
    /// ```ptx
    /// .entry k() .maxntid 256 .reqntid 128 { ret; }
    /// ```
    ///
    /// ```ptx
    /// .entry k() .reqntid 128 { ret; }
    /// ```
    Error INVALID_DIRECTIVE = code::INVALID_DIRECTIVE;

    /// Two declarations of one function or variable disagree, or an alias is not allowed.
    ///
    /// ```ptx
    /// .func f(.reg .b32 x);
    /// .func f(.reg .b64 x) { ret; }
    /// ```
    ///
    /// ```ptx
    /// .func f(.reg .b64 x);
    /// .func f(.reg .b64 x) { ret; }
    /// ```
    Error INVALID_LINKAGE = code::INVALID_LINKAGE;

    /// A call does not match what it calls.
    ///
    /// ```ptx
    /// .func f(.reg .b32 x) { ret; }
    /// .entry k() { call f; }
    /// ```
    ///
    /// ```ptx
    /// .func f(.reg .b32 x) { ret; }
    /// .entry k() { call f, (1); }
    /// ```
    Error INVALID_CALL = code::INVALID_CALL;

    /// Debug information or metadata is malformed.
    ///
    /// ```ptx
    /// .file 1 "a.cu"
    /// .file 1 "b.cu"
    /// ```
    ///
    /// ```ptx
    /// .file 1 "a.cu"
    /// .file 2 "b.cu"
    /// ```
    Error INVALID_DEBUG = code::INVALID_DEBUG;
}
