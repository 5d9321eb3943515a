//! Changes one place in JSON that has comments, which yaml-edit cannot read. Only a comment within a
//! value that is removed or replaced goes with it.

use std::ops::Range;

use serde_json::Value;

use super::value::{meaning, nested, to_flow};
use crate::config::document::jsonc::Scan;
use crate::config::document::{self, Node};

/// `text` with `value` at `path`, or with that key removed. `None` if `path` does not lead into
/// brackets.
pub(super) fn edit(text: &str, mut path: &[String], value: Option<&Value>) -> Option<String> {
    let root = Node::parse(text).ok()?;
    let mut node = &root;
    while node.flow_start.is_none() {
        let (document::Value::Map(entries), [key, rest @ ..]) = (&node.value, path) else {
            return None;
        };
        (node, path) = (&entries.iter().rfind(|(name, _)| name == key)?.1, rest);
    }
    let document = Document { text, tokens: Scan::of(text).tokens };
    let open = document.tokens.iter().position(|token| Some(token.start) == node.flow_start)?;
    let mut changes = match (path, value) {
        ([], Some(Value::Array(items))) => document.amend(open, items)?,
        _ => document.put(open, path, value)?,
    };
    changes.sort_by_key(|(place, _)| (place.start, place.end));
    let mut edited = text.to_owned();
    changes.into_iter().rev().for_each(|(place, new)| edited.replace_range(place, &new));
    Some(edited)
}

/// Bytes of the text, and what takes their place.
type Change = (Range<usize>, String);

struct Document<'a> {
    text: &'a str,
    tokens: Vec<Range<usize>>,
}

/// An object or an array, as indices of tokens.
struct Collection {
    /// Each without the comma that follows it.
    items: Vec<Range<usize>>,
    close: usize,
}

impl Document<'_> {
    fn put(&self, open: usize, path: &[String], value: Option<&Value>) -> Option<Vec<Change>> {
        let ((key, rest), object) = (path.split_first()?, self.collection(open)?);
        let is_named =
            |item: &Range<usize>| self.scalar(item.start).is_some_and(|name| name == *key);
        let Some(index) = object.items.iter().rposition(is_named) else {
            let member = to_flow(&nested(path, value?));
            return Some(self.rearrange(&object, &[], &[&member[1..member.len() - 1]]));
        };
        // After the key and its colon.
        let old = Some(object.items[index].start + 2..object.items[index].end);
        let old = old.filter(|old| !old.is_empty())?;
        let value = match (self.token(old.start), rest, value) {
            ("{", [_, ..], _) => return self.put(old.start, rest, value),
            (_, [], None) => return Some(self.rearrange(&object, &[index], &[])),
            ("[", [], Some(Value::Array(items))) => match self.amend(old.start, items) {
                Some(changes) => return Some(changes),
                None => value?,
            },
            _ => value?,
        };
        Some(vec![(self.bytes(&old), to_flow(&nested(rest, value)))])
    }

    /// Removes and appends single items, so that the comments on the others stay.
    fn amend(&self, open: usize, items: &[Value]) -> Option<Vec<Change>> {
        let list = self.collection(open)?;
        let old =
            Vec::from_iter(list.items.iter().map(|it| self.scalar(it.start).unwrap_or_default()));
        let (kept, removed): (Vec<usize>, Vec<usize>) =
            (0..old.len()).partition(|index| items.contains(&old[*index]));
        let kept = Vec::from_iter(kept.iter().map(|index| old[*index].clone()));
        let added = Vec::from_iter(items.strip_prefix(kept.as_slice())?.iter().map(to_flow));
        Some(self.rearrange(&list, &removed, &Vec::from_iter(added.iter().map(String::as_str))))
    }

    /// The changes that remove the items at the indices `removed` and append `added`, with the
    /// commas and the indentation kept right.
    fn rearrange(&self, collection: &Collection, removed: &[usize], added: &[&str]) -> Vec<Change> {
        let (items, mut changes) = (&collection.items, Vec::new());
        let has_comma = |item: &Range<usize>| item.end < collection.close;
        for item in removed.iter().map(|index| &items[*index]) {
            changes.push((self.with_its_line(item), String::new()));
            if has_comma(item) && self.tokens[item.end].start > self.bytes(item).end {
                changes.push((self.tokens[item.end].clone(), String::new()));
            }
        }
        let last_kept =
            (0..items.len()).rfind(|index| !removed.contains(index)).map(|it| &items[it]);
        match last_kept {
            Some(item) if !added.is_empty() && !has_comma(item) => {
                changes.push((self.bytes(item).end..self.bytes(item).end, ",".to_owned()));
            }
            Some(item)
                if added.is_empty() && has_comma(item) && !items.last().is_some_and(has_comma) =>
            {
                changes.push((self.tokens[item.end].clone(), String::new()));
            }
            _ => {}
        }
        if !added.is_empty() {
            let close = self.tokens[collection.close].start;
            changes.push(match self.indentation(close) {
                Some(outer) => {
                    let own = items.first().and_then(|it| self.indentation(self.bytes(it).start));
                    let indent = own.map_or(format!("{outer}  "), str::to_owned);
                    let at = close - outer.len();
                    (at..at, format!("{indent}{}\n", added.join(", ")))
                }
                None => {
                    (close..close, format!("{}{}", last_kept.map_or("", |_| " "), added.join(", ")))
                }
            });
        }
        changes
    }

    /// An item with a comma that touches it, and with its line if nothing else is on that.
    fn with_its_line(&self, item: &Range<usize>) -> Range<usize> {
        let Range { start, end } = self.bytes(item);
        let end = end + usize::from(self.text[end..].starts_with(','));
        match self.indentation(start).filter(|_| self.text[end..].starts_with('\n')) {
            Some(indent) => start - indent.len()..end + 1,
            None => start..end,
        }
    }

    /// What comes before `at` on its line, if that is blank.
    fn indentation(&self, at: usize) -> Option<&str> {
        let start = self.text[..at].rfind('\n')? + 1;
        Some(&self.text[start..at]).filter(|before| before.trim().is_empty())
    }

    fn collection(&self, open: usize) -> Option<Collection> {
        let (mut items, mut start, mut depth) = (Vec::new(), open + 1, 0);
        for index in open + 1..self.tokens.len() {
            match self.token(index) {
                "{" | "[" => depth += 1,
                "}" | "]" if depth > 0 => depth -= 1,
                token @ ("," | "}" | "]") if depth == 0 => {
                    items.extend((start < index).then_some(start..index));
                    if token != "," {
                        return Some(Collection { items, close: index });
                    }
                    start = index + 1;
                }
                _ => {}
            }
        }
        None
    }

    fn scalar(&self, index: usize) -> Option<Value> {
        meaning(self.token(index))
    }

    fn token(&self, index: usize) -> &str {
        &self.text[self.tokens[index].clone()]
    }

    fn bytes(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end
    }
}

/// Makes in `text` the change that was made to `as_yaml`, which is `text` with YAML's comments.
pub(super) fn carry_over(text: &str, as_yaml: &str, edited: &str) -> Option<String> {
    let same = |(one, other): &(char, char)| one == other;
    let length = |(character, _): (char, char)| character.len_utf8();
    let start: usize = as_yaml.chars().zip(edited.chars()).take_while(same).map(length).sum();
    let ends = as_yaml[start..].chars().rev().zip(edited[start..].chars().rev());
    let end: usize = ends.take_while(same).map(length).sum();
    let middle = &edited[start..edited.len() - end];
    Some([text.get(..start)?, middle, text.get(text.len() - end..)?].concat())
}
