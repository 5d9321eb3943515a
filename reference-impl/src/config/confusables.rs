//! Finds characters that look like others or are invisible, as in text pasted from a web page or a
//! chat. Errors in `config.yaml` and `.env` point them out, since the user cannot see them.

use std::fmt;

/// One such character, and its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Confusable {
    pub(super) line: u64,
    column: u64,
    character: char,
    description: &'static str,
}

impl Confusable {
    /// The confusable characters in `text`, which begins at `line` and `column`.
    pub(super) fn all(text: &str, line: u64, column: u64) -> impl Iterator<Item = Self> {
        let (mut line, mut column) = (line, column.saturating_sub(1));
        let text = if text.is_ascii() { "" } else { text };
        text.char_indices().filter_map(move |(at, character)| {
            (line, column) = if character == '\n' { (line + 1, 0) } else { (line, column + 1) };
            let (before, after) = (text[..at].chars().next_back(), text[at..].chars().nth(1));
            let description = describe(before, character, after)?;
            Some(Self { line, column, character, description })
        })
    }

    pub(super) fn is_invisible(&self) -> bool {
        invisible(self.character).is_some()
    }

    /// The character that comes before it on its `line`.
    pub(super) fn follows(&self, line: &str) -> Option<char> {
        line.chars().nth(usize::try_from(self.column.checked_sub(2)?).ok()?)
    }
}

impl fmt::Display for Confusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, character, description } = self;
        write!(
            f,
            "line {line}, column {column} has {description} (U+{:04X})",
            u32::from(*character)
        )
    }
}

/// What `character` is, if it is suspect between its neighbours. Among letters of their own script,
/// most of these are what the writer meant.
fn describe(before: Option<char>, character: char, after: Option<char>) -> Option<&'static str> {
    let follows_ascii = before.is_none_or(|it| it.is_ascii());
    let touches_latin = [before, after].into_iter().flatten().any(|it| it.is_ascii_alphabetic());
    match character {
        '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' if !follows_ascii => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' if follows_ascii => Some("a typographic dash"),
        '\u{2018}'..='\u{201f}' if follows_ascii => Some("a curly quote"),
        '\u{ff1a}' | '\u{fe55}' | '\u{a789}' | '\u{2236}' if follows_ascii => {
            Some("a look-alike of a colon")
        }
        '\u{ff01}'..='\u{ff5e}' if follows_ascii => Some("a full-width character"),
        '\u{2217}' | '\u{204e}' => Some("a look-alike of an asterisk"),
        '\u{370}'..='\u{3ff}' if touches_latin => Some("a Greek letter among Latin ones"),
        '\u{400}'..='\u{52f}' if touches_latin => Some("a Cyrillic letter among Latin ones"),
        _ => invisible(character),
    }
}

/// What `character` is, if it shows as a space or not at all.
pub(super) fn invisible(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{a0}' => "a no-break space",
        '\u{202f}' => "a narrow no-break space",
        '\u{3000}' => "an ideographic space",
        '\u{200b}' => "a zero-width space",
        '\u{200c}' => "a zero-width non-joiner",
        '\u{200d}' => "a zero-width joiner",
        '\u{2060}' => "a word joiner",
        '\u{feff}' => "a byte order mark, or zero-width no-break space",
        '\u{ad}' => "a soft hyphen",
        '\u{85}' | '\u{2028}' | '\u{2029}' => "a Unicode line separator",
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            "an invisible mark of text direction"
        }
        '\u{80}'..='\u{9f}'
        | '\u{34f}'
        | '\u{180e}'
        | '\u{2061}'..='\u{2064}'
        | '\u{2800}'
        | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{e0000}'..='\u{e007f}' => "an invisible character",
        _ if character.is_whitespace() && !character.is_ascii() => "a typographic space",
        _ => return None,
    })
}
