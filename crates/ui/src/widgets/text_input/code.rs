//! The rules of entering an invite code, which is letters and digits in groups of four.

const GROUP: usize = 4;

/// What a text input knows of invite codes.
#[derive(Debug, Clone)]
pub struct CodeEntry {
    /// The keys of the on-screen keyboard, at most 30.
    pub symbols: &'static str,
    pub length: usize,
    /// Whom joining will contact.
    pub notice: String,
}

/// The letters and digits of `text`, in capitals.
pub(super) fn symbols_of(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(char::is_ascii_alphanumeric).map(|symbol| symbol.to_ascii_uppercase())
}

/// A whole code in pasted text, which may be a message with the code somewhere in it.
pub(super) fn find(pasted: &str, length: usize) -> Option<Vec<char>> {
    let is_code = |word: &&str| word.split('-').all(|group| group.len() == GROUP) && symbols_of(word).count() == length;
    let word = pasted.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-').find(is_code);
    let symbols: Vec<char> = symbols_of(word.unwrap_or(pasted)).take(length + 1).collect();
    (symbols.len() == length).then_some(symbols)
}

pub(super) fn grouped(text: &str) -> String {
    let symbols: Vec<char> = text.chars().collect();
    symbols.chunks(GROUP).map(String::from_iter).collect::<Vec<_>>().join("-")
}
