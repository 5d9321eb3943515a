//! Whether a file is an image, audio, video or PDF, by its first bytes.
//!
//! `infer` alone is not enough. Many of its signatures are a few letters, so notes that begin with
//! "BMW" or "MAC address" would pass, and so would any text that mentions `%PDF`.

use infer::MatcherType;

/// Enough for every signature.
pub(super) const HEAD_BYTES: u64 = 4096;
/// Every binary header has a control byte this early.
const HEADER_BYTES: usize = 64;

pub(super) fn is_media(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD_BYTES as usize)];
    let unmarked = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    if matches!(unmarked, [b'%', b'P', b'D', b'F', b'-', b'1' | b'2', b'.', ..]) {
        return true;
    }
    // MP4 and its kin have more brands than `infer` knows, 3GP among them.
    if matches!(head, [0, 0, _, _, b'f', b't', b'y', b'p', ..]) {
        return true;
    }
    let media = [MatcherType::Image, MatcherType::Audio, MatcherType::Video];
    let Some(kind) = infer::get(head).filter(|kind| media.contains(&kind.matcher_type())) else {
        return false;
    };
    let header = &head[..head.len().min(HEADER_BYTES)];
    let is_binary = header.iter().any(|byte| matches!(byte, 0..=6 | 0x0e..=0x1a));
    match (kind.extension(), head) {
        ("jpg", _) => true,
        ("png", _) => head.starts_with(b"\x89PNG\r\n\x1a\n"),
        ("gif", [_, _, _, b'8', b'7' | b'9', b'a', ..]) => is_binary,
        ("webp", _) => head.starts_with(b"RIFF") && is_binary,
        // The length of its second header.
        ("bmp", _) => {
            matches!(head.get(14..18), Some([12 | 16 | 40 | 52 | 56 | 64 | 108 | 124, 0, 0, 0]))
        }
        // The number of icons, and a reserved byte.
        ("ico", [_, _, _, _, 1..=255, 0, _, _, _, 0, ..]) => true,
        ("mp3", [b'I', b'D', b'3', 2..=4, 0, ..]) => true,
        // A bit rate and a sampling rate that exist.
        ("mp3", [0xff, _, rates, ..]) => rates >> 4 != 15 && rates & 0x0c != 0x0c && is_binary,
        ("amr", _) => is_binary || header.iter().any(|byte| matches!(byte, 0xc0 | 0xc1 | 0xf5..)),
        // The last two are a zip archive and a technical drawing.
        ("gif" | "ico" | "mp3" | "ora" | "dwg", _) => false,
        // These begin with three or four capitals, and a small number must follow.
        ("ape" | "dsf" | "psd" | "midi" | "ogg" | "opus" | "flac", _) => {
            head.iter().skip(4).take(4).any(|byte| matches!(byte, 0..=6 | 0x0f))
        }
        _ => is_binary,
    }
}
