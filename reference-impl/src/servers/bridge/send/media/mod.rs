//! Finds the `MEDIA:/path` tags in a message, and turns them into attachments.

mod access;
mod attachment;
mod path;
mod signature;

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};
use touchstone_support::text;

pub(super) use self::attachment::Attachment;
use super::{PlatformSettings, SendError, SendResult};
use crate::config::Home;

const TAG: &str = "MEDIA:";
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// A message's text, and the files that its tags named.
pub(super) struct Draft {
    pub(super) text: String,
    pub(super) files: Vec<Attachment>,
    /// A warning about the first tag that seemed to name a file, but stayed text.
    pub(super) warning: Option<String>,
}

/// How a platform is to present a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MediaKind {
    Image,
    Video,
    Audio,
    Voice,
    Document,
}

impl Draft {
    pub(super) fn read(
        message: &str,
        home: &Home,
        settings: &PlatformSettings,
    ) -> SendResult<Self> {
        let (mut text, mut files, mut done) = (String::new(), Vec::<Attachment>::new(), 0);
        let (as_document, as_voice) =
            (message.contains("[[as_document]]"), message.contains("[[audio_as_voice]]"));
        let mut quoted_ranges = quoted_ranges(message).into_iter().peekable();
        let mut warning = None;
        for (start, _) in message.to_ascii_uppercase().match_indices(TAG) {
            while quoted_ranges.next_if(|range| range.end <= start).is_some() {}
            let ends_a_word = message[..start]
                .ends_with(|before: char| before.is_ascii_alphanumeric() || before == '_');
            if start < done
                || ends_a_word
                || quoted_ranges.peek().is_some_and(|range| range.contains(&start))
            {
                continue;
            }
            let (tag, after) = message[start..].split_at(TAG.len());
            let found = path::after_tag(after);
            let Some((written, rest)) = found.filter(|_| tag == TAG) else {
                // In lower case it is most often prose, so it earns a warning only before a full
                // path.
                if (tag == TAG || found.is_some())
                    && warning.is_none()
                    && path::looks_like_a_file(after)
                {
                    let line = after.trim_start().lines().next().unwrap_or_default();
                    warning = Some(format!(
                        "No file was attached for {:?}, which went as text. To attach one, write MEDIA:/absolute/path or MEDIA:~/path.",
                        text::clip(&format!("{tag}{line}"), 200)
                    ));
                }
                continue;
            };
            let path = path::expanded(written);
            let source = access::open(&path, home, settings)
                .map_err(|error| SendError::FileRefused(text::clip(written, 200), error))?;
            let before = &message[done..start];
            let quote =
                QUOTES.iter().find(|quote| before.ends_with(**quote) && rest.starts_with(**quote));
            let quoting = usize::from(quote.is_some());
            text += &before[..before.len() - quoting];
            done = message.len() - rest.len() + quoting;
            if files.iter().all(|file| file.path() != source.path) {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let kind =
                    if as_document { MediaKind::Document } else { MediaKind::of(&name, as_voice) };
                files.push(Attachment { name, kind, source: source.into() });
            }
        }
        text += &message[done..];
        let text = text.replace("[[as_document]]", "").replace("[[audio_as_voice]]", "");
        if text.trim().is_empty() && files.is_empty() {
            return Err(SendError::EmptyMessage);
        }
        Ok(Self { text: text.trim().to_owned(), files, warning })
    }
}

impl MediaKind {
    fn of(name: &str, as_voice: bool) -> Self {
        match name.rsplit_once('.').unwrap_or_default().1.to_lowercase().as_str() {
            "jpg" | "jpeg" | "png" | "webp" | "gif" => Self::Image,
            "mp4" | "mov" | "avi" | "mkv" | "3gp" => Self::Video,
            "ogg" | "opus" if as_voice => Self::Voice,
            "ogg" | "opus" | "mp3" | "wav" | "m4a" | "flac" => Self::Audio,
            _ => Self::Document,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Image => "image",
            Self::Video => "video",
            Self::Audio | Self::Voice => "audio",
            Self::Document => "document",
        }
    }
}

/// The ranges in which a tag attaches nothing: block quotes, and code that holds more than the tag.
fn quoted_ranges(message: &str) -> Vec<Range<usize>> {
    let is_quoted = |event: &Event<'_>| match event {
        Event::Start(Tag::CodeBlock(kind)) => kind.is_fenced(),
        Event::Code(code) => !code.starts_with(TAG),
        other => matches!(other, Event::Start(Tag::BlockQuote(_))),
    };
    let events = Parser::new(message).into_offset_iter();
    events.filter(|(event, _)| is_quoted(event)).map(|(_, range)| range).collect()
}
