//! Whether a file is an image, audio, video or PDF, by its first bytes.
//!
//! `infer` alone is not enough. Many of its signatures are a few letters, so notes that begin with
//! "BMW" or "MAC address" would pass, and so would any text that mentions `%PDF`.

use infer::MatcherType;

/// Enough for every signature.
pub(super) const HEAD_BYTES: u64 = 4096;
/// Every binary header has a control byte this early.
const HEADER_BYTES: usize = 64;
/// Formats that `infer` lacks or knows only in part. No text begins with any of these.
const SIGNATURES: [&[u8]; 14] = [
    b"caff\0\x01",           // Core Audio
    b".snd\0",               // Sun audio
    b"RF64\xff\xff\xff\xff", // long WAV
    b"riff\x2e\x91\xcf\x11", // Wave64
    b"TTA1\x01\0",           // True Audio
    b"\x7f\xfe\x80\x01",     // DTS
    b".RMF\0",               // RealMedia
    b"\x1a\x45\xdf\xa3",     // Matroska
    b"DKIF\0\0",             // IVF
    b"\x06\x0e\x2b\x34\x02", // MXF
    b"\x76\x2f\x31\x01",     // OpenEXR
    b"qoif\0",               // QOI
    b"II\x2b\0\x08\0",       // BigTIFF
    b"MM\0\x2b\0\x08",
];

pub(super) fn is_media(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD_BYTES as usize)];
    if is_pdf(head) || is_unknown_to_infer(head) {
        return true;
    }
    // MP4 and related formats have more brands than `infer` knows, 3GP among them.
    if matches!(head, [0, 0, _, _, b'f', b't', b'y', b'p', ..]) {
        return true;
    }
    let media = [MatcherType::Image, MatcherType::Audio, MatcherType::Video];
    let Some(kind) = infer::get(head).filter(|kind| media.contains(&kind.matcher_type())) else {
        return false;
    };
    let header = &head[..head.len().min(HEADER_BYTES)];
    let is_binary = has_control_byte(header);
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

/// Notes can begin with the header too, so a first object or the mark of a binary file must follow.
fn is_pdf(head: &[u8]) -> bool {
    let unmarked = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    let Some([b'1' | b'2', b'.', b'0'..=b'9', body @ ..]) = unmarked.strip_prefix(b"%PDF-") else {
        return false;
    };
    let words = Vec::from_iter(body.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()));
    let is_number = |word: &[u8]| word.iter().all(u8::is_ascii_digit);
    let starts_object = |words: &[&[u8]]| {
        matches!(words, [id, version, [b'o', b'b', b'j', rest @ ..]]
            if is_number(id) && is_number(version) && !rest.first().is_some_and(u8::is_ascii_alphabetic))
    };
    let is_marked_binary = match body.trim_ascii_start() {
        [b'%', mark @ ..] => {
            mark.get(..4).is_some_and(|mark| mark.iter().all(|byte| !byte.is_ascii()))
        }
        _ => false,
    };
    words.is_empty() || is_marked_binary || words.windows(3).any(starts_object)
}

fn is_unknown_to_infer(head: &[u8]) -> bool {
    // A transport stream has no header, only a sync byte in each packet.
    let has_packets = |first: usize, size: usize| {
        head.len() > first + 2 * size
            && head.iter().skip(first).step_by(size).all(|byte| *byte == 0x47)
    };
    let has_header = match head {
        // MPEG audio of layer II or III, with a version and rates that exist. Layer I is left out,
        // since UTF-16 text begins as it does.
        [0xff, 0xe2..=0xe5 | 0xf2..=0xf5 | 0xfa..=0xfd, rates, ..] => {
            rates >> 4 != 15 && rates & 0x0c != 0x0c
        }
        // AAC with a checksum.
        [0xff, 0xf0 | 0xf8, rates, ..] => rates >> 2 & 15 < 13,
        // AC-3 and E-AC-3, by their version.
        [0x0b, 0x77, _, _, _, version, ..] => version >> 3 <= 16,
        [b'F', b'O', b'R', b'M', _, _, _, _, b'A', b'I', b'F', b'C', ..]
        | [b'w', b'v', b'p', b'k', _, _, _, 0, _, 4, ..]
        | [b'P', b'4'..=b'6', b'\n' | b' ', b'1'..=b'9' | b'#', ..] => true,
        _ => head.starts_with(b"#!AMR-WB\n") || has_packets(0, 188) || has_packets(4, 192),
    };
    has_header && has_control_byte(head) || SIGNATURES.iter().any(|start| head.starts_with(start))
}

fn has_control_byte(bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| matches!(byte, 0..=6 | 0x0e..=0x1a))
}
