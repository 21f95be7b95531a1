//! Parsing a module item by item.

use ptx_instructions::{Instruction, items, items_with, json, parse, parse_recovering};

const SOURCE: &str = include_str!("../../data/every_node.ptx");

#[test]
fn the_items_are_those_of_the_whole_tree() {
    let (module, streamed) = (parse(SOURCE).unwrap(), items(SOURCE).collect::<Result<Vec<_>, _>>().unwrap());
    assert!(streamed == module.items && streamed.iter().zip(&module.items).all(|(a, b)| a.span == b.span));
    let mut document = Vec::new();
    json::items_to_writer(items(SOURCE).flatten(), &mut document).unwrap();
    assert_eq!(document, json::to_string(&module).as_bytes());
}

#[test]
fn errors_are_those_of_the_whole_tree() {
    let damaged = SOURCE.match_indices([';', '}', '.']).map(|(at, _)| [&SOURCE[..at], &SOURCE[at + 1..]].concat());
    for source in damaged.chain(["".into(), "int main() {}".into()]) {
        assert_eq!(items(&source).last().unwrap().err(), parse(&source).err());
        let (module, errors) = parse_recovering(&source);
        let mut stream = items_with::<Instruction>(&source).recovering();
        assert!(stream.by_ref().map(Result::unwrap).eq(module.items));
        assert_eq!(stream.into_diagnostics(), errors);
    }
}
