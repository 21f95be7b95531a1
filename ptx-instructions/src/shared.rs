//! Annotations that several blocks share.

/// Gives annotations a name, under which the blocks after it can have them with `#![use(name)]`.
///
/// They count as if they stood in place of the `use`. The name has the scope of a `macro_rules!` macro.
///
/// ```
/// use ptx_instructions::{InstructionSet, ptx_annotations, ptx_instruction};
///
/// ptx_annotations! { pure_and_new { #![needs(ptx 9.0 & sm_90)] #![operands()] #![effects()] } }
/// ptx_instruction! {
///     twist.b32 d, a;
///     #![use(pure_and_new)]
/// }
///
/// assert!(!"twist.b32 x, y;".parse::<twist::Form>().unwrap().has_side_effects());
/// ```
#[macro_export]
macro_rules! ptx_annotations {
    ($name:ident { $($annotations:tt)* }) => { $crate::ptx_annotations! { @($) $name $($annotations)* } };
    (@($dollar:tt) $name:ident $($annotations:tt)*) => {
        macro_rules! $name {
            ({ $dollar($dollar before:tt)* } { $dollar($dollar after:tt)* }) => {
                $crate::ptx_instruction! { $dollar($dollar before)* $($annotations)* $dollar($dollar after)* }
            };
        }
    };
}

/// In this crate, every block also has the modifiers that ptxas passes over on any of its instructions.
macro_rules! ptx_instruction {
    ($($block:tt)*) => { $crate::ptx_instruction! {
        $($block)*

        #![ignored(
            .sat, .uni, .sync, .cc, .approx, .relu, .satfinite, .NaN, .shiftamt if repeated;
            .b2 if foreign;
            .acc::f16, .acc::f32 if foreign;
            .finite, .infinite, .number, .notanumber, .normal, .subnormal if foreign;
            .b8x16, .b6x16_p32, .b4x16_p64 if foreign;
            .global_address, .rank, .box_dim, .global_dim, .global_stride, .element_stride, .elemtype,
                .interleave_layout, .swizzle_mode, .swizzle_atomicity, .fill_mode if foreign
        )]
    } };
}

// Where an instruction has alternate or packed types, the type that ptxas passes over is another.
ptx_annotations! { surplus_sizeless_type {
    #![ignored(!.b2; .pred, .texref, .samplerref, .surfref)]
} }
