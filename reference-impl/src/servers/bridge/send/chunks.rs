//! Splits a text into chunks that each fit a platform's limit on the length of a message.

use super::markup::{closes, fence_of};

/// Room for a closing fence and a counter such as ` (12/34)`.
const RESERVE: usize = 24;
const MAX_FENCE_BYTES: usize = 8;
const MAX_FENCE_LINE_BYTES: usize = 40;

/// The longest message that a platform takes.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) max: usize,
    /// What one character counts for.
    pub(super) weight: fn(char) -> usize,
}

pub(super) struct Chunk {
    pub(super) text: String,
    /// Where it ends in the whole text.
    pub(super) end: usize,
    /// The opening fence line of the code block in which it ends, or empty.
    pub(super) reopening: String,
}

impl Limit {
    pub(super) fn allows(self, text: &str) -> bool {
        self.fitting(text) == text.len()
    }

    /// The length in bytes of the longest start of `text` that fits.
    fn fitting(self, text: &str) -> usize {
        let mut used = 0;
        let excess = text.char_indices().find(|(_, character)| {
            used += (self.weight)(*character);
            used > self.max
        });
        excess.map_or(text.len(), |(index, _)| index)
    }

    /// Numbers the chunks if the text does not fit. A code block that is cut is closed, and opened
    /// again in the next chunk.
    pub(super) fn split(self, text: &str) -> Vec<Chunk> {
        if !text.is_empty() && self.allows(text) {
            let (text, end) = (text.to_owned(), text.len());
            return vec![Chunk { text, end, reopening: String::new() }];
        }
        let (mut chunks, mut rest, mut fence) = (Vec::new(), text, None::<&str>);
        while !rest.is_empty() {
            let opening = fence.map(|line| format!("{line}\n")).unwrap_or_default();
            let taken = RESERVE + opening.chars().map(self.weight).sum::<usize>();
            let (piece, after) = Self { max: self.max - taken, ..self }.cut(rest);
            rest = after;
            for line in piece.lines().map(str::trim) {
                fence = match (fence.and_then(fence_of), fence_of(line)) {
                    (Some(open), _) => fence.filter(|_| !closes(line, open)),
                    (None, Some(mark))
                        if mark.len() <= MAX_FENCE_BYTES && !line[mark.len()..].contains('`') =>
                    {
                        Some(if line.len() > MAX_FENCE_LINE_BYTES { mark } else { line })
                    }
                    (None, _) => None,
                };
            }
            if !piece.trim().is_empty() {
                let closing =
                    fence.and_then(fence_of).map(|mark| format!("\n{mark}")).unwrap_or_default();
                let reopening = fence.map(|line| format!("{line}\n")).unwrap_or_default();
                let end = text.len() - rest.len();
                chunks.push(Chunk { text: format!("{opening}{piece}{closing}"), end, reopening });
            }
        }
        let count = chunks.len();
        for (number, chunk) in (1..).zip(&mut chunks) {
            // On a fence's line, the counter would keep the block from closing.
            let gap = if chunk.text.trim_end().ends_with(['`', '~']) { '\n' } else { ' ' };
            chunk.text += &format!("{gap}({number}/{count})");
        }
        chunks
    }

    /// Cuts at a line's end or else a space, if there is one in the second half of what fits.
    fn cut(self, text: &str) -> (&str, &str) {
        let (fits, excess) = text.split_at(self.fitting(text));
        let gap = |separator| fits.rfind(separator).filter(|at| *at > fits.len() / 2);
        match gap('\n').or_else(|| gap(' ')) {
            Some(at) if !excess.is_empty() => (&text[..at], &text[at + 1..]),
            _ => (fits, excess),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Limit = Limit { max: 100, weight: char::len_utf16 };

    #[test]
    fn code_that_is_cut_keeps_its_fences_and_indentation() {
        let chunks = LIMIT.split(&format!("```py\n{}```", "    print(12345)\n".repeat(7)));
        let block = |lines| format!("```py\n{}```\n", "    print(12345)\n".repeat(lines));
        assert_eq!(
            [&chunks[0].text, &chunks[1].text],
            [&(block(4) + "(1/2)"), &(block(3) + "(2/2)")]
        );
    }

    proptest::proptest! {
        #[test]
        fn every_chunk_fits_and_nothing_is_lost(text in "(a|é|😀| |\n|\n```\n|\n```rs\n){0,400}") {
            let chunks = LIMIT.split(&text);
            let letters = |text: &str| text.matches(['a', 'é', '😀']).collect::<String>();
            assert!(chunks.iter().all(|chunk| chunk.text.encode_utf16().count() <= 100));
            assert_eq!(String::from_iter(chunks.iter().map(|chunk| letters(&chunk.text))), letters(&text));
        }
    }
}
