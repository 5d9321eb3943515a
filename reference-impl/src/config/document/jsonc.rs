//! Finds the `//` and `/* */` comments of JSON that is the whole config, or is pasted into its YAML.
//!
//! YAML would read `// "retired": {...}` as a server. So the comments become spaces before the text is
//! parsed, which keeps every position. They are looked for between brackets and at the start of a
//! line, and never in a string.

use std::borrow::Cow;
use std::ops::Range;

/// Where the JSON comments and tokens of a text are, as ranges of bytes.
pub(crate) struct Scan<'a> {
    text: &'a str,
    pub(crate) comments: Vec<Range<usize>>,
    /// Each bracket, comma, colon and scalar that is between brackets.
    pub(crate) tokens: Vec<Range<usize>>,
}

impl<'a> Scan<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        let mut scan = Self { text, comments: Vec::new(), tokens: Vec::new() };
        let mut at = scan.skip_comments(0, true);
        if !text[at..].starts_with(['{', '"']) && at < text.len() {
            scan.comments.clear();
            at = 0;
        }
        let (is_json, mut indent) = (text[at..].starts_with('{'), 0);
        while at < text.len() {
            at = scan.block_line(at, &mut indent);
            at = if is_json { scan.skip_comments(at, true) } else { at };
        }
        scan
    }

    pub(crate) fn without_comments(&self) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(self.text);
        for comment in &self.comments {
            let blank =
                self.text[comment.clone()].bytes().map(|it| if it == b'\n' { '\n' } else { ' ' });
            text.to_mut().replace_range(comment.clone(), &String::from_iter(blank));
        }
        text
    }

    /// The text with `//` comments as `##`, for yaml-edit, which keeps comments but may drop blank
    /// lines. Every position stays here too.
    pub(crate) fn with_yaml_comments(&self) -> String {
        let mut text = self.without_comments().into_owned();
        for comment in &self.comments {
            let follows_space =
                text[..comment.start].chars().next_back().is_none_or(char::is_whitespace);
            if let Some(words) =
                self.text[comment.clone()].strip_prefix("//").filter(|_| follows_space)
            {
                text.replace_range(comment.clone(), &format!("##{words}"));
            }
        }
        text
    }

    /// Reads a line of YAML, with any value that goes on after it, and returns where the next one
    /// starts. `indent` is the column of the latest key or list item.
    fn block_line(&mut self, start: usize, indent: &mut usize) -> usize {
        let (text, mut at) = (self.text, start);
        let end = self.line_end(start);
        if let Some(comment) = self.comment_line(start) {
            at = comment.end;
            self.comments.push(comment);
            return at;
        }
        while at < end {
            let rest = text[at..end].trim_start_matches([' ', '\t']);
            at = end - rest.len();
            let after_key = match rest.bytes().next() {
                None | Some(b'#') => break,
                Some(b'{' | b'[') => {
                    let mut after = self.flow(at);
                    // An entry that is pasted among YAML's brings its comma along.
                    if text[after..].starts_with(',') {
                        self.comments.push(after..after + 1);
                        after += 1;
                    }
                    at = self.skip_comments(after, false);
                    break;
                }
                Some(b'-') if rest.starts_with("---") && at == start => {
                    at += 3;
                    continue;
                }
                Some(b'&' | b'!') => {
                    at += rest.find(' ').unwrap_or(rest.len());
                    continue;
                }
                Some(b'-') if rest == "-" || rest.starts_with("- ") => at + 1,
                Some(b'"' | b'\'') => {
                    let after = self.quoted_end(at);
                    let colon = text[after..].trim_start_matches(' ').strip_prefix(':');
                    let Some(value) = colon else {
                        at = after;
                        break;
                    };
                    text.len() - value.len()
                }
                Some(first) => {
                    let plain = rest.split(" #").next().unwrap_or(rest).trim_end();
                    let colon = plain.find(": ").or(plain.strip_suffix(':').map(str::len));
                    match colon.filter(|_| !b"|>".contains(&first)) {
                        Some(colon) => at + colon + 1,
                        None => return self.after_lines_deeper_than(*indent, end),
                    }
                }
            };
            (*indent, at) = (at - start, after_key);
        }
        (self.line_end(at) + 1).min(text.len())
    }

    /// The comment with which the line at `start` begins. A line such as `// name:` is no comment
    /// if deeper lines follow, since those would then join another entry.
    fn comment_line(&self, start: usize) -> Option<Range<usize>> {
        let indent = indent_of(&self.text[start..]);
        let end = self.comment_end(start + indent).filter(|_| self.is_prose(start + indent + 2))?;
        let mut later = self.text[end..].lines().skip(1).filter(|line| !line.trim().is_empty());
        let is_child =
            |line: &str| indent_of(line) > indent && !line.trim_start().starts_with("//");
        let is_key = self.text[start..end].split(" #").next()?.trim_end().ends_with(':');
        let is_closed = end < self.text.len()
            || self.text[start + indent..].starts_with("//")
            || self.text.ends_with("*/");
        (is_closed && !(is_key && later.next().is_some_and(is_child)))
            .then_some(start + indent..end)
    }

    /// Whether what follows `//` or `/*` at `at` is unlike the rest of a path or a pattern.
    fn is_prose(&self, at: usize) -> bool {
        self.text.as_bytes().get(at).is_none_or(|byte| b" \t\n\"'".contains(byte))
    }

    /// Skips the lines that continue a scalar, which may be a script with comments of its own.
    fn after_lines_deeper_than(&self, indent: usize, line_end: usize) -> usize {
        let start = (line_end + 1).min(self.text.len());
        let is_deeper = |line: &&str| line.trim().is_empty() || indent_of(line) > indent;
        let lines = self.text[start..].split_inclusive('\n').take_while(is_deeper);
        start + lines.map(str::len).sum::<usize>()
    }

    /// Reads from an opening bracket to the one that closes it.
    fn flow(&mut self, mut at: usize) -> usize {
        let (mut open, mut previous, mut is_json) = (Vec::new(), b' ', false);
        while let Some(&byte) = self.text.as_bytes().get(at) {
            // YAML may have a path such as `//host/share` with no quotes.
            let is_key = open.last() == Some(&b'{') && previous != b':';
            if let Some(end) =
                self.comment_end(at).filter(|_| is_json || is_key || self.is_prose(at + 2))
            {
                self.comments.push(at..end);
                at = end;
                continue;
            }
            let end = match byte {
                b' ' | b'\t' | b'\r' | b'\n' | b'#' => {
                    at = if byte == b'#' { self.line_end(at) } else { at + 1 };
                    continue;
                }
                b'{' | b'[' | b'}' | b']' | b',' | b':' => at + 1,
                b'"' | b'\'' => self.quoted_end(at),
                _ => self.plain_end(at),
            };
            match byte {
                b'{' | b'[' => open.push(byte),
                b'}' | b']' => drop(open.pop()),
                b',' | b':' => {}
                _ => is_json = byte == b'"' || is_json && is_literal(&self.text[at..end]),
            }
            self.tokens.push(at..end);
            (previous, at) = (byte, end);
            if open.is_empty() {
                break;
            }
        }
        at
    }

    fn skip_comments(&mut self, mut at: usize, across_lines: bool) -> usize {
        loop {
            let is_blank =
                |it: char| it == ' ' || it == '\t' || across_lines && it.is_ascii_whitespace();
            at = self.text.len() - self.text[at..].trim_start_matches(is_blank).len();
            let Some(end) = self.comment_end(at) else { return at };
            self.comments.push(at..end);
            at = end;
        }
    }

    /// A `/*` that is never closed takes the rest, so that nothing after it runs.
    fn comment_end(&self, at: usize) -> Option<usize> {
        match self.text.get(at..at + 2)? {
            "//" => Some(self.line_end(at)),
            "/*" => {
                Some(self.text[at + 2..].find("*/").map_or(self.text.len(), |end| at + end + 4))
            }
            _ => None,
        }
    }

    fn quoted_end(&self, start: usize) -> usize {
        let (bytes, mut at) = (self.text.as_bytes(), start + 1);
        while at < bytes.len() {
            match (bytes[start], &bytes[at..]) {
                (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
                (quote, [byte, ..]) if *byte == quote => return at + 1,
                _ => at += 1,
            }
        }
        bytes.len()
    }

    fn plain_end(&self, start: usize) -> usize {
        let rest = &self.text[start..];
        let word = rest.find(|it: char| !it.is_ascii_alphanumeric() && !"+-.".contains(it));
        let (word, after) = rest.split_at(word.unwrap_or(rest.len()));
        if is_literal(word) && ["//", "/*"].iter().any(|it| after.trim_start().starts_with(it)) {
            return start + word.len();
        }
        let is_end = |at: &usize| {
            matches!(
                rest.as_bytes()[*at..],
                [b',' | b'[' | b']' | b'{' | b'}' | b'\n', ..]
                    | [b':', b' ' | b'\n', ..]
                    | [b' ', b'#', ..]
            )
        };
        start
            + rest[..(1..rest.len()).find(is_end).unwrap_or(rest.len())].trim_end_matches(' ').len()
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn is_literal(word: &str) -> bool {
    ["true", "false", "null"].contains(&word) || word.parse::<f64>().is_ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn what_only_looks_like_a_comment_in_yaml_stays() {
        let text = "url: https://a/*b*/\nargs: [//host/share, /*, a // b, 'it''s // x', \"\\\" // y\"]\n\
                    script: |\n  a: { // b\n  }\nlong: \"one\n  two: { // three\"\nplain: one\n  [ // two\n";
        assert_eq!(Scan::of(text).without_comments(), text);
    }

    proptest! {
        #[test]
        fn any_text_keeps_its_length_and_its_lines(text in "[/*{}\\[\\]\"'\\\\:,#|&é1 \n-]{0,40}") {
            let blanked = Scan::of(&text).without_comments().into_owned();
            prop_assert!(blanked.len() == text.len() && blanked.match_indices('\n').eq(text.match_indices('\n')));
        }
    }
}
