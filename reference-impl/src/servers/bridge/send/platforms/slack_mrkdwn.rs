//! Converts Markdown to Slack's mrkdwn.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::markup::{self, Piece, Style, escape_html};

/// Captures what is kept as written (a user, a channel, a link, a quote marker), or else matches a
/// character to escape. Broadcasts such as `<!channel>` are not kept, so they arrive as plain text.
static CONTROL: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?m)(<(?:@[UW]|#[CG]|https?://|mailto:)[^<>\n]*>|^> )|[&<>]").ok()
});

pub(super) fn mrkdwn(source: &str) -> String {
    let keep_or_escape = |found: &Captures<'_>| {
        found.get(1).map_or_else(|| escape_html(&found[0]), |kept| kept.as_str().to_owned())
    };
    let convert = |piece| match piece {
        Piece::Text(text) => match CONTROL.as_ref() {
            Some(control) => control.replace_all(text, keep_or_escape).into_owned(),
            None => escape_html(text),
        },
        Piece::Open(Style::Link(url)) => format!("<{}|", escape_html(&url).replace('|', "%7C")),
        Piece::Close(Style::Link(_)) => ">".into(),
        Piece::Open(Style::Block(_)) => "```\n".into(),
        Piece::Close(Style::Block(_)) => "\n```".into(),
        Piece::Open(Style::Bold) | Piece::Close(Style::Bold) => "*".into(),
        Piece::Open(Style::Italic) | Piece::Close(Style::Italic) => "_".into(),
        Piece::Open(Style::Strikethrough) | Piece::Close(Style::Strikethrough) => "~".into(),
        Piece::Open(Style::Code) | Piece::Close(Style::Code) => "`".into(),
    };
    markup::pieces(source, true).into_iter().map(convert).collect()
}
