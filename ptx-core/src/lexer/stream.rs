//! Nodes to tokens, and tokens to nodes.

use std::fmt;
use std::str::FromStr;

use super::{SOURCE_BEGIN, SOURCE_END, Token, TokenKind, Tokens, tokenize};

/// Owned tokens. Any node turns into them, and they parse as any node.
///
/// ```
/// use ptx_core::lexer::TokenStream;
/// use ptx_core::tree::Declaration;
///
/// let declaration: Declaration = ".extern .shared .b8 tile[];".parse()?;
/// let tokens = TokenStream::of(&declaration);
/// let local: TokenStream = tokens.iter().filter(|token| token.text != b".extern").collect();
/// assert_eq!(local.parse::<Declaration>()?.linkage, None);
/// # Ok::<(), ptx_core::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TokenStream(String);

impl TokenStream {
    /// The tokens that `node` prints as.
    pub fn of(node: &(impl fmt::Display + ?Sized)) -> Self {
        tokenize(&node.to_string()).collect()
    }

    /// The tokens. Their spans are places in the text that `Display` gives.
    pub fn iter(&self) -> Tokens<'_> {
        tokenize(&self.0)
    }

    /// Reads the tokens as one node.
    pub fn parse<T: FromStr>(&self) -> Result<T, T::Err> {
        self.0.parse()
    }
}

impl<'a> Extend<Token<'a>> for TokenStream {
    fn extend<T: IntoIterator<Item = Token<'a>>>(&mut self, tokens: T) {
        for token in tokens {
            let is_source_text = self.0.as_bytes().ends_with(SOURCE_BEGIN);
            self.0 += &String::from_utf8_lossy(token.text);
            self.0 += match (token.kind, token.text) {
                // Embedded source is kept exactly, and the colons of `::` must touch.
                (TokenKind::Verbatim, _) if is_source_text => "",
                (_, SOURCE_BEGIN | b":") => "",
                (TokenKind::Comment | TokenKind::LineMarker | TokenKind::Verbatim, _) | (_, SOURCE_END) => "\n",
                _ => " ",
            };
        }
    }
}

impl<'a> FromIterator<Token<'a>> for TokenStream {
    fn from_iter<T: IntoIterator<Item = Token<'a>>>(tokens: T) -> Self {
        let mut stream = Self::default();
        stream.extend(tokens);
        stream
    }
}

impl fmt::Display for TokenStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
