//! Names and chat, made safe to show and to log.

/// A longer name is cut short.
pub const MOST_NAME_CHARS: usize = 20;
/// The longest name of a server.
pub const MOST_SERVER_NAME_CHARS: usize = 48;
/// A longer line of chat is cut short.
pub const MOST_CHAT_CHARS: usize = 160;

/// One line of at most `most` characters, with single spaces, and nothing that steers a terminal or the text round it.
pub fn clean_text(text: &str, most: usize) -> String {
    let shown: String = text.chars().filter(|c| c.is_whitespace() || !is_invisible(*c)).take(most * 4).collect();
    let line: String = shown.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(most).collect();
    line.trim_end().to_owned()
}

/// Controls, marks of direction, and what has no width. The two joiners stay, since some scripts are spelled with them.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{E0000}'..='\u{E007F}')
}
