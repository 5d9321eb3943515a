//! Markdown as Slack's mrkdwn.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::markup::{self, Piece, Style};

/// What is kept as written (a user, a channel, a link, a quotation's mark), or else a control
/// character. `<!channel>` and its kin are not kept, so they arrive as plain text.
static CONTROL: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?m)(<(?:@[UW]|#[CG]|https?://|mailto:)[^<>\n]*>|^> )|[&<>]").ok()
});

pub(super) fn mrkdwn(source: &str) -> String {
    let convert = |piece| match piece {
        Piece::Text(text) => match CONTROL.as_ref() {
            Some(control) => control
                .replace_all(text, |found: &Captures<'_>| {
                    found.get(1).map_or_else(|| escaped(&found[0]), |kept| kept.as_str().to_owned())
                })
                .into_owned(),
            None => escaped(text),
        },
        Piece::Open(Style::Link(url)) => format!("<{}|", escaped(&url).replace('|', "%7C")),
        Piece::Close(Style::Link(_)) => ">".into(),
        Piece::Open(Style::Block(_)) => "```\n".into(),
        Piece::Close(Style::Block(_)) => "\n```".into(),
        Piece::Open(style) | Piece::Close(style) => match style {
            Style::Bold => "*".into(),
            Style::Italic => "_".into(),
            Style::Strikethrough => "~".into(),
            _ => "`".into(),
        },
    };
    markup::pieces(source, true).into_iter().map(convert).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
