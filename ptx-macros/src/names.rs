//! Rust names for PTX words.

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// An identifier cannot start with a digit, nor be empty or a keyword.
fn legal(name: String) -> String {
    const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
        final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self static \
        struct super trait true try type typeof unsafe unsized use virtual where while yield";
    match name.as_str() {
        "" => "unnamed".into(),
        _ if name.starts_with(|c: char| c.is_ascii_digit()) => format!("_{name}"),
        _ if KEYWORDS.split(' ').any(|keyword| keyword == name) => name + "_",
        _ => name,
    }
}

/// `.shared::cta` gives `SharedCta`, `.L2::64B` gives `L2_64B` and `.2d` gives `_2d`.
pub fn camel(text: &str) -> String {
    let mut name = String::new();
    for word in words(text) {
        let is_digit = |c: char| c.is_ascii_digit();
        if name.ends_with(is_digit) && word.starts_with(is_digit) {
            name.push('_');
        }
        name += &word[..1].to_ascii_uppercase();
        name += &word[1..];
    }
    legal(name)
}

/// A different name for each of `values`.
pub fn variants(values: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for value in values {
        names.push(unique(&camel(value), |name| names.iter().any(|own| own == name)));
    }
    names
}

/// `ctaMask` gives `cta_mask`, `a-desc` gives `a_desc` and `.NaN` gives `nan`.
pub fn snake(text: &str) -> String {
    let mut name = String::new();
    for word in words(text).map(str::as_bytes) {
        for (at, letter) in word.iter().enumerate() {
            let hump = letter.is_ascii_uppercase() && word.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            if !name.is_empty() && (at == 0 || hump) {
                name.push('_');
            }
            name.push(letter.to_ascii_lowercase().into());
        }
    }
    legal(name)
}

/// Whether `name` can be an identifier as it stands.
pub fn is_legal(name: &str) -> bool {
    name != "_" && legal(name.into()) == name && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// `name`, or else the first of `name2`, `name3` and so on that is not taken.
pub fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let joint = if name.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    let numbered = (2..).map(|number| format!("{name}{joint}{number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
