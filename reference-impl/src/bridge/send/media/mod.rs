//! `MEDIA:` tags.

mod access;
mod attachment;
mod signature;

use std::env;
use std::ops::Range;
use std::path::PathBuf;

use pulldown_cmark::{Event, Parser, Tag};
use touchstone_support::text;

pub(super) use self::attachment::Attachment;
use super::{Outcome, PlatformSettings, SendError};
use crate::Home;

const TAG: &str = "MEDIA:";
const QUOTES: [char; 3] = ['"', '\'', '`'];
const LONGEST_PATH: usize = 1024;

/// A message's text, and the files that its tags named.
pub(super) struct Draft {
    pub(super) text: String,
    pub(super) files: Vec<Attachment>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Image,
    Video,
    Audio,
    Voice,
    Document,
}

impl Draft {
    pub(super) fn read(message: &str, home: &Home, settings: &PlatformSettings) -> Outcome<Self> {
        let (mut text, mut files, mut done) = (String::new(), Vec::<Attachment>::new(), 0);
        let (as_document, as_voice) =
            (message.contains("[[as_document]]"), message.contains("[[audio_as_voice]]"));
        let mut examples = examples(message).into_iter().peekable();
        for (start, _) in message.match_indices(TAG) {
            while examples.next_if(|example| example.end <= start).is_some() {}
            let ends_a_word = message[..start]
                .ends_with(|before: char| before.is_ascii_alphanumeric() || before == '_');
            if start < done
                || ends_a_word
                || examples.peek().is_some_and(|example| example.contains(&start))
            {
                continue;
            }
            let Some((written, rest)) = path_at(&message[start + TAG.len()..]) else { continue };
            let source = access::open(&expanded(written), home, settings).map_err(|problem| {
                let written = text::clip(written, 200);
                SendError::Failed(format!("Nothing was sent: the file {written} {problem}."))
            })?;
            let before = &message[done..start];
            let quote =
                QUOTES.iter().find(|quote| before.ends_with(**quote) && rest.starts_with(**quote));
            let quoting = usize::from(quote.is_some());
            text += &before[..before.len() - quoting];
            done = message.len() - rest.len() + quoting;
            if files.iter().all(|file| file.path() != source.path) {
                let name = written.rsplit('/').next().unwrap_or(written).to_owned();
                let form = if as_document { Form::Document } else { Form::of(&name, as_voice) };
                files.push(Attachment::new(source, name, form));
            }
        }
        text += &message[done..];
        let text = text.replace("[[as_document]]", "").replace("[[audio_as_voice]]", "");
        if text.trim().is_empty() && files.is_empty() {
            return Err(SendError::Failed("The message has no text and no file.".into()));
        }
        Ok(Self { text: text.trim().to_owned(), files })
    }
}

impl Form {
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

/// Where a tag is only being shown: in a quotation, or in code that holds more than the tag.
fn examples(message: &str) -> Vec<Range<usize>> {
    let is_example = |event: &Event<'_>| match event {
        Event::Start(Tag::CodeBlock(kind)) => kind.is_fenced(),
        Event::Code(code) => !code.starts_with(TAG),
        other => matches!(other, Event::Start(Tag::BlockQuote(_))),
    };
    let events = Parser::new(message).into_offset_iter();
    events.filter(|(event, _)| is_example(event)).map(|(_, range)| range).collect()
}

/// The path that follows a tag, and what follows the path.
fn path_at(text: &str) -> Option<(&str, &str)> {
    let is_absolute = |path: &str| path.starts_with('/') || path.starts_with("~/");
    let text = text.trim_start_matches([' ', '\t']);
    if let Some(quoted) = text.strip_prefix(QUOTES) {
        return quoted.split_once(&text[..1]).filter(|(path, _)| is_absolute(path));
    }
    let line = is_absolute(text).then(|| text.lines().next())??;
    // A bare path may hold spaces, so it ends with the first word that makes it name a file.
    let ends = line.match_indices(char::is_whitespace).map(|(end, _)| end).chain([line.len()]);
    let mut paths =
        ends.map(|end| line[..end].trim_end_matches(|last| "\"'`,;:.!?)]}*".contains(last)));
    let first = paths.next()?;
    let longer = paths.take_while(|path| path.len() <= LONGEST_PATH);
    let path = [first].into_iter().chain(longer).find(|path| expanded(path).is_file());
    Some(text.split_at(path.unwrap_or(first).len()))
}

fn expanded(path: &str) -> PathBuf {
    path.strip_prefix("~/")
        .zip(env::home_dir())
        .map_or_else(|| path.into(), |(rest, user)| user.join(rest))
}
