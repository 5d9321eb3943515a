//! Reads text files in the encodings that editors save, and makes untrusted text safe to display.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8};

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It could not be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is larger than the caller allows.
    #[error("the file is larger than the limit of {} KiB", limit / 1024)]
    TooLarge {
        /// In bytes.
        limit: u64,
    },
    /// It has bytes that are not valid in its encoding.
    #[error("line {line} is not valid {encoding}; save the file as UTF-8")]
    Encoding {
        /// The line of the first such byte, counted from 1.
        line: usize,
        /// `UTF-8` or `UTF-16`.
        encoding: &'static str,
    },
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
    let (encoding, _) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    // Appending a newline to a UTF-16 file from a shell leaves half a code unit, which is ignored.
    let (name, unit_bytes) = if encoding == UTF_8 { ("UTF-8", 1) } else { ("UTF-16", 2) };
    bytes.truncate(bytes.len() - bytes.len() % unit_bytes);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.ok_or(ReadError::TooLarge { limit })?);
    let (result, _) = decoder.decode_to_string_without_replacement(&bytes, &mut text, true);
    if result != DecoderResult::InputEmpty {
        return Err(ReadError::Encoding { line: text.matches('\n').count() + 1, encoding: name });
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// `text` on one line, with control characters and bidirectional overrides escaped.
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

/// `json` with `\u` escapes for the characters that JSON allows in a string, but that a terminal
/// interprets, or that YAML rejects or takes for line breaks.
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
    // `from_utf8` is several times as fast as `from_utf8_lossy`.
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
        for bytes in [saved.as_bytes(), &little, &big, &[&little[..], b"\n"].concat()] {
            assert_eq!(read_bytes(bytes).unwrap(), "a: é\nb: 2\n");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        let error = read_bytes(b"a: 1\nb: caf\xe9\n").unwrap_err();
        assert_eq!(error.to_string(), "line 2 is not valid UTF-8; save the file as UTF-8");
        let error = read_bytes(b"\xff\xfea\0\n\0\x00\xd8\n\0").unwrap_err();
        assert_eq!(error.to_string(), "line 2 is not valid UTF-16; save the file as UTF-8");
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
