//! Real modules with words that the library does not know, and in other styles.

use ptx_instructions::{Formatter, Indent, Instruction, parse, parse_lenient};

use crate::support::{cases, corpus, for_all};

#[test]
fn the_invented_release_is_laid_out() {
    for_all(&cases("future"), |sample| {
        let formatted = Formatter::new()
            .keep_alignment(true)
            .format::<Instruction>(&sample.source)
            .map_err(|error| error.to_string())?;
        let expected = String::from_utf8_lossy(&sample.source).replace("(.param .u64 out)", "(\n\t.param .u64 out\n)");
        assert_eq!(String::from_utf8_lossy(&formatted.text), expected);
        let words = Vec::from_iter(
            formatted.unknown.iter().map(|warning| sample.source[warning.span.range()].escape_ascii().to_string()),
        );
        assert_eq!(words, [".maxtmemcols", ".f8x4", ".e3m4x2", "softmax", ".kind::f6e3"]);
        Ok(())
    });
}

/// An unknown word is laid out as the known one that it stands for.
#[test]
fn unknown_words_do_not_change_the_layout_of_the_corpus() {
    const WORDS: [(&str, &str); 4] =
        [(".u32", ".u33"), (".f32", ".f33"), (".maxntid", ".maxntix"), ("\tmov.", "\tmow.")];
    let renamed = |text: &[u8]| {
        WORDS
            .iter()
            .fold(String::from_utf8_lossy(text).into_owned(), |text, (known, unknown)| text.replace(known, unknown))
    };
    let formatted = |source: &[u8]| {
        Formatter::new().format::<Instruction>(source).map(|done| done.text).map_err(|error| error.to_string())
    };
    for_all(corpus().iter().filter(|sample| sample.source.len() < 40_000 && parse(&sample.source).is_ok()), |sample| {
        let later = renamed(&sample.source);
        let functions = parse_lenient(&later).map_err(|error| error.to_string())?.0.functions().count();
        let is_same = renamed(&formatted(later.as_bytes())?) == renamed(&formatted(&sample.source)?)
            && functions == parse(&sample.source).unwrap().functions().count();
        is_same.then_some(()).ok_or("it is read or laid out differently".into())
    });
}

#[test]
fn keeping_the_alignment_keeps_the_meaning_and_is_a_fixed_point() {
    let formatter = Formatter::new().indent(Indent::Spaces(4)).keep_alignment(true);
    let accepted = cases("accept");
    for_all(corpus().iter().filter(|sample| sample.source.len() < 40_000).chain(&accepted), |sample| {
        let Ok(module) = parse(&sample.source) else { return Ok(()) };
        let text = formatter.format::<Instruction>(&sample.source).unwrap().text;
        let is_sound = parse(&text).is_ok_and(|reread| reread == module)
            && formatter.format::<Instruction>(&text).unwrap().text == text;
        is_sound.then_some(()).ok_or("the meaning changed, or the text does again".into())
    });
}
