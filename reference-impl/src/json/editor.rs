//! Replaces parts of a text with one copy of it, and with none if nothing is replaced.

use std::borrow::Cow;

use super::span;

pub(crate) struct Editor<'a> {
    text: &'a str,
    edited: Option<String>,
    /// How much of `text` has been copied or replaced.
    done: usize,
}

impl<'a> Editor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, edited: None, done: 0 }
    }

    /// `part` is borrowed from the text. If it begins within an earlier part, that one grows.
    pub(crate) fn replace(&mut self, part: &str, replacement: &str) {
        let span = span(self.text, part);
        let edited = self.edited.get_or_insert_with(|| String::with_capacity(self.text.len()));
        if span.start >= self.done {
            edited.extend([&self.text[self.done..span.start], replacement]);
        }
        self.done = self.done.max(span.end);
    }

    pub(crate) fn finish(self) -> Cow<'a, str> {
        self.edited.map_or(self.text.into(), |edited| (edited + &self.text[self.done..]).into())
    }
}
