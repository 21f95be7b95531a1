//! The hard instructions, field by field.

/// Asserts that the text is printed as it is and fills these fields: modifiers, operands, optional operands.
macro_rules! assert_fields {
    ($text:expr, $module:ident::$form:ident {
        $($modifier:ident: $value:expr),*; $($operand:ident: $operand_text:expr),*
        $(; $($optional:ident: $optional_text:expr),*)?
    }) => {{
        let text: &str = &$text;
        assert_eq!(text.parse::<Instruction>().unwrap().to_string(), text);
        let $module::Form::$form(form) = text.parse().unwrap() else { panic!("`{text}` is another form") };
        $(assert_eq!(form.$modifier, $value, "{text}");)*
        $(assert_eq!(form.$operand.to_string(), $operand_text, "{text}");)*
        $($(assert_eq!(form.$optional.as_ref().map(ToString::to_string).as_deref(), $optional_text, "{text}");)*)?
    }};
}

mod accesses;
mod arithmetic;
mod copied;
mod copies;
mod effects;
mod matrix;
mod memory;
mod operand_types;
mod pasted;
mod verdicts;
