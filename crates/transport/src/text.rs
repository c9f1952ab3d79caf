//! Text helpers: filtering unprintable characters out of untrusted text, and hexadecimal encoding.

/// False for control, line-break and bidi characters, which could forge a log line or control a terminal.
pub fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The first `max_chars` printable characters of `text`.
pub(crate) fn printable_prefix(text: &str, max_chars: usize) -> String {
    text.trim().chars().filter(|&character| is_printable(character)).take(max_chars).collect()
}

pub(crate) fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) fn from_hex(text: &str) -> Option<Vec<u8>> {
    let digits: Vec<u32> = text.trim().chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let (pairs, odd) = digits.as_chunks();
    odd.is_empty().then(|| pairs.iter().map(|[high, low]| (high * 16 + low) as u8).collect())
}
