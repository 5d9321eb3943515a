//! Finds the styles in Markdown, for each platform to write in its own way. Only their markers are
//! removed, so lists and blank lines arrive as they were written.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};

#[derive(Clone, PartialEq)]
pub(super) enum Style {
    Bold,
    Italic,
    Strikethrough,
    Code,
    /// With its language.
    Block(String),
    Link(String),
}

pub(super) enum Piece<'a> {
    Text(&'a str),
    Open(Style),
    Close(Style),
}

/// A styled range, in UTF-16 units, as Telegram and Signal count.
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) length: usize,
    pub(super) style: Style,
}

/// Splits `source` into text and style markers. Without `links`, links stay as written.
pub(super) fn pieces(source: &str, links: bool) -> Vec<Piece<'_>> {
    let mut markers = Vec::new();
    let (mut open, mut last_end) = (Vec::new(), 0);
    for (event, range) in Parser::new_ext(source, Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        let tag = match event {
            Event::Start(tag) => {
                last_end = range.start;
                open.push(tag);
                continue;
            }
            Event::End(_) => open.pop(),
            _ => None,
        };
        let written = &source[range.clone()];
        let inside = |width: usize| width..written.len().saturating_sub(width);
        let styled = match tag {
            Some(Tag::Strong | Tag::Emphasis) if !is_at_word_boundaries(source, &range) => None,
            Some(Tag::Strong) => Some((Style::Bold, inside(2))),
            Some(Tag::Emphasis) => Some((Style::Italic, inside(1))),
            Some(Tag::Strikethrough) if written.starts_with("~~") => {
                Some((Style::Strikethrough, inside(2)))
            }
            Some(Tag::Heading { .. })
                if written.starts_with('#') && written.trim_start_matches('#').starts_with(' ') =>
            {
                let title = written.trim_start_matches('#').trim_start();
                Some((Style::Bold, written.len() - title.len()..written.trim_end().len()))
            }
            Some(Tag::CodeBlock(CodeBlockKind::Fenced(language)))
                if language.chars().all(|character| {
                    character.is_alphanumeric() || "+#.-_".contains(character)
                }) =>
            {
                code_in(written).map(|code| (Style::Block(language.to_string()), code))
            }
            Some(Tag::Link { link_type: LinkType::Inline, dest_url, .. })
                if links && is_link(&dest_url) =>
            {
                Some((Style::Link(dest_url.to_string()), 1..last_end.saturating_sub(range.start)))
            }
            None if matches!(event, Event::Code(_)) => {
                Some((Style::Code, inside(written.len() - written.trim_start_matches('`').len())))
            }
            _ => None,
        };
        if let Some((style, inner)) = styled.filter(|(_, inner)| !inner.is_empty()) {
            let end = range.start + written.trim_end().len();
            markers.push((range.start..range.start + inner.start, Piece::Open(style.clone())));
            markers.push((range.start + inner.end..end, Piece::Close(style)));
        }
        last_end = range.end;
    }
    markers.sort_by_key(|(range, _)| range.start);
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (range, marker) in markers {
        pieces.extend([Piece::Text(source.get(done..range.start).unwrap_or_default()), marker]);
        done = range.end.max(done);
    }
    pieces.push(Piece::Text(source.get(done..).unwrap_or_default()));
    pieces
}

/// The text without its markers, and where each style applies.
pub(super) fn spans(source: &str, links: bool) -> (String, Vec<Span>) {
    let (mut plain, mut spans, mut starts, mut at) = (String::new(), Vec::new(), Vec::new(), 0);
    for piece in pieces(source, links) {
        match piece {
            Piece::Text(text) => {
                plain += text;
                at += text.encode_utf16().count();
            }
            Piece::Open(_) => starts.push(at),
            Piece::Close(style) => {
                spans.extend(starts.pop().map(|start| Span { start, length: at - start, style }));
            }
        }
    }
    spans.sort_by_key(|span| span.start);
    (plain, spans)
}

/// Escapes the three characters that HTML and Slack's mrkdwn both reserve.
pub(super) fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Any other destination, such as `!channel`, could mean something else to a platform.
fn is_link(destination: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| destination.starts_with(scheme))
}

/// Markdown finds emphasis in `2*3*4`, `*.log src/*.rs` and `pkg/__init__.py`, where none is meant.
fn is_at_word_boundaries(source: &str, range: &Range<usize>) -> bool {
    let joins = |character: char| character.is_ascii_alphanumeric() || character == '/';
    let (before, after) = (&source[..range.start], &source[range.end..]);
    !before.ends_with(joins) && !after.strip_prefix('.').unwrap_or(after).starts_with(joins)
}

/// The run of backticks or tildes with which `line` opens a block.
pub(super) fn fence_of(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    Some(&line[..line.len() - line.trim_start_matches(mark).len()]).filter(|fence| fence.len() >= 3)
}

pub(super) fn closes(line: &str, fence: &str) -> bool {
    let line = line.trim();
    fence_of(line) == Some(line) && line.starts_with(fence)
}

/// What lies between a block's fences, of which the second may be missing.
fn code_in(block: &str) -> Option<Range<usize>> {
    let block = block.trim_end();
    let (before, last_line) = block.rsplit_once('\n')?;
    let is_closed = fence_of(block).is_some_and(|fence| closes(last_line, fence));
    Some(block.find('\n')? + 1..if is_closed { before.len() } else { block.len() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_only_looks_like_markup_arrives_as_written() {
        let texts = [
            "2*3*4 = 24",
            "a**b + c**d",
            "rm *.log and src/*.rs",
            "pkg/__init__.py",
            "#1 first\n---",
            "```git status\ngit diff\n```",
        ];
        assert_eq!(texts.map(|text| spans(text, true).0), texts);
        assert!(spans("```sh\nrm x\n``` Then restart.", true).0.ends_with("Then restart."));
        assert_eq!(spans("(**Done**). 今日は*晴れ*です", true).0, "(Done). 今日は晴れです");
    }

    proptest::proptest! {
        #[test]
        fn only_markers_are_lost(text in r"(é|😀|\*|\*\*|_|~~é|`é|\n```\n|\n|# |> |- | |\[|\]\(http://x\)){0,30}") {
            let (plain, spans) = spans(&text, true);
            assert_eq!(plain.matches(['é', '😀']).count(), text.matches(['é', '😀']).count());
            assert!(spans.iter().all(|span| span.start + span.length <= plain.encode_utf16().count()));
        }
    }
}
