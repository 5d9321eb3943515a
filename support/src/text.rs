//! Reading text as people save it, and showing text that others wrote.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is larger than the limit of {} KiB", limit / 1024)]
    TooLarge { limit: u64 },
    #[error("line {line} is not valid {encoding}; save the file as UTF-8")]
    Encoding { line: usize, encoding: &'static str },
}

impl ReadError {
    /// Whether the file does not exist.
    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }
}

/// Reads at most `limit` bytes of UTF-8, or of UTF-16 with a byte order mark. The mark is dropped
/// and every line ends in `\n`.
pub fn read(path: &Path, limit: u64) -> Result<String, ReadError> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > limit {
        return Err(ReadError::TooLarge { limit });
    }
    // A pipe or a device does not know its length.
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(ReadError::TooLarge { limit });
    }
    let text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes)?,
        _ => decode_utf8(bytes)?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode_utf8(bytes: Vec<u8>) -> Result<String, ReadError> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.iter().filter(|byte| **byte == b'\n').count() + 1;
        ReadError::Encoding { line, encoding: "UTF-8" }
    })
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ReadError> {
    let mut text = String::new();
    for decoded in char::decode_utf16(bytes.as_chunks().0.iter().map(|pair| unit(*pair))) {
        let Ok(character) = decoded else {
            let line = text.matches('\n').count() + 1;
            return Err(ReadError::Encoding { line, encoding: "UTF-16" });
        };
        text.push(character);
    }
    Ok(text)
}

/// `text` on one line, with whatever could steer a terminal or reorder the line spelled out.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `json` with more escapes than JSON asks for: of the characters that a terminal obeys, and that
/// YAML refuses or takes for line breaks.
pub fn portable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => {
                escaped += &format!("\\u{:04x}", u32::from(character));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// The first `limit` characters of `text`, with an ellipsis if there were more.
pub fn clip(text: &str, limit: usize) -> String {
    match (text.len() > limit).then(|| text.char_indices().nth(limit)).flatten() {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// [`clip`] for bytes that may not be text.
pub fn clip_bytes(bytes: &[u8], limit: usize) -> String {
    let enough = &bytes[..bytes.len().min(4 * (limit + 1))];
    // The strict reading is several times as fast.
    let text = str::from_utf8(enough).map_or_else(|_| String::from_utf8_lossy(enough), Into::into);
    clip(text.trim_end(), limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_bytes(bytes: &[u8]) -> Result<String, ReadError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read(file.path(), 1024)
    }

    #[test]
    fn files_from_windows_read_like_clean_ones() {
        let saved = "\u{feff}a: é\r\nb: 2\r\n";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [saved.as_bytes(), &little, &big] {
            assert_eq!(read_bytes(bytes).unwrap(), "a: é\nb: 2\n");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        let error = read_bytes(b"a: 1\nb: caf\xe9\n").unwrap_err();
        assert_eq!(error.to_string(), "line 2 is not valid UTF-8; save the file as UTF-8");
    }

    #[test]
    fn an_endless_file_is_refused() {
        assert!(matches!(read(Path::new("/dev/zero"), 1024), Err(ReadError::TooLarge { .. })));
    }

    #[test]
    fn escapes_cannot_reach_a_terminal() {
        assert_eq!(printable("é\x1b[2J\n\u{202e}"), "é\\u{1b}[2J\\n\\u{202e}");
    }
}
