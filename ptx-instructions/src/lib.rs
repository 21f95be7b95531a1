//! Parse, print, check, build and edit NVIDIA PTX, with every instruction typed.
//!
//! Each section of the reference is a module such as [`ld`], with a struct for each form.
//! [`Instruction`] joins them all, and [`InstructionSet`] has the methods that work on any of them.
//!
//! # Reading
//! [`parse`] stops at the first error, [`parse_recovering`] goes on, and [`parse_statements`] takes
//! inline assembly. Loop over the tree, or walk it with the traits of [`visit`].
//!
//! ```
//! use ptx_instructions::prelude::*;
//!
//! let source = ".version 8.0 .target sm_80
//! .entry copy(.param .u64 p) {
//!     .reg .b64 a; .reg .f32 x;
//!     ld.param.u64 a, [p];
//!     ld.global.f32 x, [a+4];
//! }";
//! let module = parse(source)?;
//! let kernel = module.kernels().next().unwrap();
//! let load = kernel.instructions().find(|each| each.state_space() == Some(StateSpace::Global)).unwrap();
//!
//! assert_eq!(load.opcode(), "ld");
//! assert_eq!(load.memory_access().unwrap().address.offset(), 4);
//! assert_eq!(load.span.position(source).line, 5);
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! # Building
//! A constructor takes the required modifiers, then the operands; optional parts chain. A
//! [`KernelBuilder`] hands out registers and labels, and [`check()`] tells what ptxas would say.
//!
//! ```
//! use ptx_instructions::prelude::*;
//! use ptx_instructions::{ld, st};
//!
//! let mut kernel = KernelBuilder::new("clear");
//! let pointer = kernel.parameter("pointer", ScalarType::U64);
//! let address = kernel.register(ScalarType::U64);
//! kernel.push(ld::Ld::new(ld::Type::U64, &address, &pointer).with_space(ld::Space::Param));
//! kernel.push(st::St::new(st::Type::U32, &address, 0));
//!
//! let mut module = Module::new(Version::new(8, 0), Target::sm(80));
//! module.push(kernel.finish());
//! assert_eq!(check(&module), []);
//! assert!(module.to_string().contains("st.u32 [%ud0], 0;"));
//! ```
//!
//! # Editing
//! [`Edits`] changes the text that a tree came from, and leaves every other byte alone.
//!
//! ```
//! use ptx_instructions::prelude::*;
//! use ptx_instructions::{parse_statements, trap};
//!
//! let source = "  mov.u32  x,0x10; // keep me\n  ret;\n";
//! let block = parse_statements(source)?;
//! let instructions: Vec<_> = block.instructions().collect();
//!
//! let mut edits = Edits::new(source);
//! edits.replace_operand(&instructions[0], 0, Name::new("y"));
//! edits.insert_before(&instructions[1], trap::Trap::new());
//! assert_eq!(edits.apply()?, b"  mov.u32  y,0x10; // keep me\n  trap;\n  ret;\n");
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! # Extending
//! Paste the Syntax block of a new opcode, a new form or a new modifier value into your own crate,
//! and join it to the built-in set. Printing, visitors, edits and JSON all work on the result.
//!
//! ```
//! use ptx_instructions::prelude::*;
//!
//! ptx_instruction! {
//!     lerp{.sat}.type d, a, b, t;
//!     .type = { .f32, .f64 };
//! }
//! instruction_set! { pub enum Extended { lerp, Instruction } }
//!
//! let module = parse_with::<Extended>(".version 9.5 .target sm_90 .entry k { lerp.f32 x, y, z, 0.5; ret; }")?;
//! assert_eq!(module.instructions().map(|each| each.opcode()).collect::<Vec<_>>(), ["lerp", "ret"]);
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! # Features
//! `serde` reads and writes the tree as JSON, and `rayon` parses, checks and formats on several threads.
//!
//! The Syntax lines in this crate are NVIDIA's, from the "Parallel Thread Execution ISA" reference.

// Each block calls the next to tell the views of its forms.
#![recursion_limit = "512"]

pub use operation::Operation;
#[doc(inline)]
pub use ptx_analysis as analysis;
#[doc(inline)]
pub use ptx_analysis::build::KernelBuilder;
pub use ptx_analysis::{check, check_source_with};
#[cfg(feature = "rayon")]
pub use ptx_analysis::{check_parallel, check_source_parallel_with};
pub use ptx_core::*;
#[doc(hidden)]
pub use ptx_macros as __macros;

/// Turns a Syntax block of NVIDIA's reference, pasted as it is, into a module.
///
/// The module has a struct for each form, an enum for each set, and the enum `Form` of all its
/// forms. All of them parse and print. `docs/adding-an-instruction.md` describes the notation and
/// the annotations.
///
/// ```
/// ptx_instructions::ptx_instruction! {
///     clamp{.ftz}.type d, a{, limit};
///     .type = { .f32, .f64 };
/// }
///
/// let parsed: clamp::Clamp = "clamp.f32.ftz %f1, %f2;".parse()?;
/// assert!(parsed.ftz && parsed.ty == clamp::Type::F32 && parsed.limit.is_none());
/// assert_eq!(parsed.with_limit(1.0_f32).to_string(), "clamp.ftz.f32 %f1, %f2, 0f3F800000;");
/// # Ok::<(), ptx_instructions::Diagnostic>(())
/// ```
#[macro_export]
macro_rules! ptx_instruction {
    ($($text:tt)*) => { $crate::__macros::ptx_instruction! {
        $crate
        // The conventions of the reference. Each applies to a block that has all of its names.
        {
            #![ordered(.row, .col)]
            #![operands(cache_policy: with(.L2::cache_hint); cache-policy: with(.L2::cache_hint))]
            #![operands(ctaMask: with(.multicast*); byteMask: with(.cp_mask))]
        }
        $($text)*
    } };
}

/// Joins the modules of [`ptx_instruction!`] blocks, and other sets, into one instruction enum.
///
/// A block that stands beside a set extends it, as `docs/extending.md` describes. Write `Variant(path)` to name a variant.
///
/// ```
/// use ptx_instructions::{Instruction, instruction_set, parse_with, ptx_instruction};
///
/// ptx_instruction! { frob.b32 d, a; }
/// instruction_set! { pub enum Extended { frob, Instruction } }
///
/// let module = parse_with::<Extended>(".version 9.5 .target sm_90 .entry k { frob.b32 x, 1; ret; }")?;
/// assert!(module.to_string().contains("frob.b32 x, 1;"));
/// # Ok::<(), ptx_instructions::Diagnostic>(())
/// ```
#[macro_export]
macro_rules! instruction_set {
    ($($list:tt)*) => { $crate::__macros::instruction_set! { $crate $($list)* } };
}

/// Declares what a release of PTX adds besides instructions: a version, targets, special registers, types and the
/// directives of functions. It makes a module that [`instruction_set!`] lists like a block.
///
/// `docs/extending.md` describes the lines and their annotations.
///
/// ```
/// use ptx_instructions::{Instruction, check_source_with, instruction_set, ptx_release};
///
/// ptx_release! {
///     .version 9.6
///     .sreg .u32 %tileid;
/// }
/// instruction_set! { enum Next { release, Instruction } }
///
/// let source = ".version 9.6 .target sm_90 .entry k { .reg .u32 x; mov.u32 x, %tileid; }";
/// assert_eq!(check_source_with::<Next>(source), []);
/// ```
#[macro_export]
macro_rules! ptx_release {
    ($($text:tt)*) => { $crate::__macros::ptx_release! { $crate $($text)* } };
}

/// What every instruction set knows besides its instructions.
#[doc(hidden)]
pub fn __release() -> &'static release::Release {
    static BUILT_IN: std::sync::LazyLock<release::Release> = std::sync::LazyLock::new(|| {
        release::Release::new(vec![
            &special_registers::registers::DECLARATIONS,
            &function_directives::directives::DECLARATIONS,
            &variable_types::types::DECLARATIONS,
        ])
    });
    &BUILT_IN
}

#[macro_use]
mod shared;

mod alternate_float;
mod async_copy;
mod comparison;
mod control_flow;
mod conversion;
mod data_movement;
mod extended_precision;
mod fabric;
mod float;
mod function_directives;
mod half;
mod half_comparison;
mod integer;
mod logic;
mod mbarrier;
mod miscellaneous;
mod mixed_precision;
pub mod modifier;
pub mod prelude;
mod special_registers;
mod stack;
mod surface;
mod synchronization;
mod tensor_copy;
mod tensor_core;
mod texture;
mod variable_types;
mod video;
mod warp_matrix;
mod warpgroup_matrix;

pub use alternate_float::*;
pub use async_copy::*;
pub use comparison::*;
pub use control_flow::*;
pub use conversion::*;
pub use data_movement::*;
pub use extended_precision::*;
pub use fabric::*;
pub use float::*;
pub use half::*;
pub use half_comparison::*;
pub use integer::*;
pub use logic::*;
pub use mbarrier::*;
pub use miscellaneous::*;
pub use mixed_precision::*;
pub use stack::*;
pub use surface::*;
pub use synchronization::*;
pub use tensor_copy::*;
pub use tensor_core::*;
pub use texture::*;
pub use video::*;
pub use warp_matrix::*;
pub use warpgroup_matrix::*;

instruction_set! {
    /// Any instruction of PTX ISA 9.5. [`InstructionSet`] has the methods that work on all of them.
    #[operations(
        operation;
        Add, Sub, Mul: c = b, ctype = btype;
        Call: func = callee, fptr = callee;
        Bar, Barrier, ClusterlaunchcontrolQueryCancel: p = d;
        Shf: is_l = left, is_r = right;
        ClusterlaunchcontrolQueryCancel: ty2 = response_type;
        TensormapReplace: ty2 = value_type;
        Slct, Tld4: ty2 = ctype;
        Vshl, Vshr: ty3 = btype;
        WmmaMma: ty4 = ctype;
    )]
    pub enum Instruction {
        add_integer, sub_integer, mul_integer, mad_integer, clmad, mul24, mad24, sad, div_integer, rem,
        abs_integer, neg_integer, min_integer, max_integer, popc, clz, bfind, fns, brev, bfe, bfi, szext, bmsk,
        dp4a, dp2a,
        add_cc, addc, sub_cc, subc, mad_cc, madc,
        testp, copysign, add_float, sub_float, mul_float, fma_float, mad_float, div_float, abs_float, neg_float,
        min_float, max_float, rcp, rcp_approx_ftz_f64, sqrt, rsqrt, rsqrt_approx_ftz_f64, sin, cos, lg2,
        ex2_float, tanh_float,
        add_half, sub_half, mul_half, fma_half, neg_half, abs_half, min_half, max_half, tanh_half, ex2_half,
        add_mixed, sub_mixed, fma_mixed, mul_mixed,
        add_alternate, sub_alternate, mul_alternate, fma_alternate,
        set, setp, selp, slct,
        set_half, setp_half,
        and, or, xor, not, cnot, lop3, shf, shl, shr,
        mov, mov_pack, shfl, shfl_sync, prmt, ld, ld_global_nc, ldu, st, st_async, multimem_st_async, st_bulk,
        multimem, prefetch, applypriority, discard, createpolicy, isspacep, cvta, mapa, getctarank,
        applypriority_async_bulk, applypriority_async_bulk_tensor, cp_async, cp_async_commit_group,
        cp_async_wait_group, cp_async_bulk, cp_reduce_async_bulk, cp_async_bulk_prefetch,
        multimem_cp_async_bulk, multimem_cp_reduce_async_bulk, cp_async_bulk_tensor,
        cp_reduce_async_bulk_tensor, cp_async_bulk_prefetch_tensor, cp_async_bulk_commit_group,
        cp_async_bulk_wait_group, tensormap_replace, tensormap_query_alloc_class_large,
        cvt, cvt_pack, spcompress, spdecompress,
        fabric_try_get, fabric_try_put, fabric_try_red, fabric_try_pullred, fabric_submit, fabric_wait,
        fabric_try_get_async_tensor, fabric_try_put_async_tensor, fabric_try_red_async_tensor, fabric_try_atom,
        tex, tld4, txq, istypep,
        suld, sust, sured, suq,
        bra, brx_idx, call, ret, exit,
        bar, bar_warp_sync, barrier_cluster, membar, atom, red, red_async, multimem_red_async, vote, vote_sync,
        match_sync, activemask, redux_sync, griddepcontrol, elect_sync, tensormap_cp_fenceproxy,
        clusterlaunchcontrol_try_cancel, clusterlaunchcontrol_query_cancel,
        mbarrier_init, mbarrier_inval, mbarrier_expect_tx, mbarrier_complete_tx, mbarrier_arrive,
        mbarrier_arrive_drop, cp_async_mbarrier_arrive, mbarrier_test_wait, mbarrier_pending_count,
        mbarrier_check_layout,
        wmma_load, wmma_store, wmma_mma, mma, ldmatrix, stmatrix, movmatrix, mma_sp,
        wgmma_mma_async, wgmma_mma_async_sp, wgmma_fence, wgmma_commit_group, wgmma_wait_group,
        tcgen05_alloc, tcgen05_ld, tcgen05_st, tcgen05_wait, tcgen05_cp, tcgen05_shift, tcgen05_mma,
        tcgen05_mma_sp, tcgen05_mma_ws, tcgen05_mma_ws_sp, tcgen05_fence, tcgen05_commit,
        stacksave, stackrestore, alloca,
        vadd, vshl, vmad, vset, vadd2, vset2, vadd4, vset4,
        brkpt, nanosleep, pmevent, trap, setmaxnreg, trace_mark,
    }
}

/// Gives an instruction of any set its [`Operation`].
pub trait AsOperation: InstructionSet {
    /// The view of its opcode, whatever block or line it matched.
    ///
    /// ```
    /// use ptx_instructions::prelude::*;
    ///
    /// let instruction: Instruction = "add.rz.f32 x, y, z;".parse()?;
    /// let Operation::Add(add) = instruction.operation() else { panic!() };
    /// assert_eq!((add.ty(), add.rounding()), (ScalarType::F32, Some(Rounding::Rz)));
    /// assert_eq!(add.b().to_string(), "z");
    /// # Ok::<(), Diagnostic>(())
    /// ```
    #[inline]
    fn operation(&self) -> Operation<'_> {
        match self.get::<Instruction>() {
            Some(built_in) => built_in.into(),
            None => Operation::by_opcode(AnyInstruction::guest(self)),
        }
    }
}

impl<I: InstructionSet> AsOperation for I {}

/// A PTX file made of the built-in instructions.
pub type Module = ptx_core::Module<Instruction>;

/// Changes to a source text that leave every other byte alone. They work on a tree of any instruction set.
pub type Edits<'a> = ptx_core::Edits<'a, Instruction>;

/// Parses a module, on the calling thread. The source is a string or bytes.
pub fn parse(source: impl AsRef<[u8]>) -> Result<Module, Diagnostic> {
    // Not generic, so that the parser is compiled here and not in each crate that calls it.
    fn bytes(source: &[u8]) -> Result<Module, Diagnostic> {
        parse_with(source)
    }
    bytes(source.as_ref())
}

/// Parses a module and goes on after errors. What cannot be read stays in the tree as text.
pub fn parse_recovering(source: impl AsRef<[u8]>) -> (Module, Vec<Diagnostic>) {
    parse_recovering_with(source)
}

/// Parses a module that may be of a later release. What is well formed but unknown stays in the tree
/// as text, with one warning for each kind.
pub fn parse_lenient(source: impl AsRef<[u8]>) -> Result<(Module, Vec<Diagnostic>), Diagnostic> {
    parse_lenient_with(source)
}

/// Parses a module item by item, so that only one function is in memory.
///
/// ```
/// let mut count = 0;
/// for item in ptx_instructions::items(".version 8.0 .target sm_80 .entry a { ret; } .entry b { exit; }") {
///     count += item?.instructions().count();
/// }
/// assert_eq!(count, 2);
/// # Ok::<(), ptx_instructions::Diagnostic>(())
/// ```
pub fn items(source: &(impl AsRef<[u8]> + ?Sized)) -> Items<'_, Instruction> {
    items_with(source)
}

/// Parses statements with no module or function around them, as inline assembly has.
pub fn parse_statements(source: impl AsRef<[u8]>) -> Result<tree::Block<Instruction>, Diagnostic> {
    parse_statements_with(source)
}

/// Parses and checks a module, and gives all of its errors in order; none if ptxas would accept it.
///
/// Each error points at the token at fault. For a tree that is already at hand, use [`check`].
///
/// ```
/// let errors = ptx_instructions::check_source(".version 7.0 .target sm_90");
/// assert_eq!(errors[0].to_string(), "1:22: target `sm_90` needs `.version 7.8` or later");
/// ```
pub fn check_source(source: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    fn bytes(source: &[u8]) -> Vec<Diagnostic> {
        check_source_with::<Instruction>(source)
    }
    bytes(source.as_ref())
}

/// Lays out a module as [`format_with`] describes. Every comment is kept.
///
/// ```
/// let text = ptx_instructions::format(".version 8.0 .target sm_80 .entry k(){ret ;// done\n}")?;
/// assert_eq!(text, b".version 8.0\n.target sm_80\n.entry k()\n{\n\tret; // done\n}\n");
/// # Ok::<(), ptx_instructions::Diagnostic>(())
/// ```
pub fn format(source: impl AsRef<[u8]>) -> Result<Vec<u8>, Diagnostic> {
    fn bytes(source: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        format_with::<Instruction>(source)
    }
    bytes(source.as_ref())
}

/// Like [`parse`], with the same result, on rayon's threads.
#[cfg(feature = "rayon")]
pub fn parse_parallel(source: impl AsRef<[u8]>) -> Result<Module, Diagnostic> {
    parse_parallel_with(source)
}

/// Like [`parse_recovering`], with the same result, on rayon's threads.
#[cfg(feature = "rayon")]
pub fn parse_recovering_parallel(source: impl AsRef<[u8]>) -> (Module, Vec<Diagnostic>) {
    parse_recovering_parallel_with(source)
}

/// Like [`check_source`], with the same result, on rayon's threads.
#[cfg(feature = "rayon")]
pub fn check_source_parallel(source: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    check_source_parallel_with::<Instruction>(source)
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/adding-an-instruction.md")]
struct AddingAnInstructionPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/analysing.md")]
struct AnalysingPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/building.md")]
struct BuildingPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/editing.md")]
struct EditingPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/extending.md")]
struct ExtendingPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/checking.md")]
struct CheckingPage;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
