//! Changes one place in a YAML text. yaml-edit keeps the layout and the comments, and our own reader
//! then checks that the text means what was asked and nothing else.

use std::str::FromStr;

use serde_json::{Value, json};
use yaml_edit::{Mapping, MappingEntry, Sequence, YamlFile, YamlNode};

use super::jsonc;
use super::value::{map_scalars, meaning, nested, put, to_block, to_flow};
use crate::config::document::jsonc::Scan;

/// `text` with `value` at `path`, or with that key removed. `None` if that cannot be done without
/// changing something else, as where an anchor or a merge key shares the place.
pub(super) fn edit(text: &str, path: &[String], value: Option<&Value>) -> Option<String> {
    let before = meaning(text)?;
    let mut expected = before.clone();
    put(&mut expected, path, value)?;
    // `meaning` gives every scalar as a string.
    let as_text = |it: &Value| if it.is_string() { it.clone() } else { it.to_string().into() };
    let expected = map_scalars(&expected, &as_text);
    if expected == before {
        return Some(text.to_owned());
    }
    let scan = Scan::of(text);
    let edited = match value {
        Some(value) if before.is_null() => {
            let line_break = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            [text, line_break, &to_block(&nested(path, value))?].concat()
        }
        _ if scan.comments.is_empty() => edit_layout(text, path, value)?,
        _ => jsonc::edit(text, path, value).or_else(|| {
            let as_yaml = scan.with_yaml_comments();
            jsonc::carry_over(text, &as_yaml, &edit_layout(&as_yaml, path, value)?)
        })?,
    };
    (meaning(&edited)? == expected).then_some(edited)
}

/// Makes the change through yaml-edit, unchecked.
fn edit_layout(text: &str, path: &[String], value: Option<&Value>) -> Option<String> {
    let file = YamlFile::from_str(text).ok()?;
    let root = file.document()?.as_mapping()?;
    match value {
        Some(value) => set(&root, path, value)?,
        None => remove(&root, path)?,
    }
    Some(file.to_string())
}

fn set(mapping: &Mapping, path: &[String], value: &Value) -> Option<()> {
    let (key, rest) = path.split_first()?;
    let entry = find(mapping, key);
    match (entry.as_ref().and_then(MappingEntry::value_node), rest, value) {
        (Some(YamlNode::Mapping(inner)), [_, ..], _) if !inner.is_empty() => {
            return set(&inner, rest, value);
        }
        (Some(YamlNode::Sequence(list)), [], Value::Array(items))
            if amend(&list, items).is_some() =>
        {
            return Some(());
        }
        _ => {}
    }
    let (new_key, new_value) = nodes(&nested(path, value), mapping.is_flow_style())?;
    mapping.set(entry.and_then(|entry| entry.key_node()).unwrap_or(new_key), new_value);
    Some(())
}

/// Removes and appends single items, so that the comments on the others stay.
fn amend(list: &Sequence, items: &[Value]) -> Option<()> {
    let old = list.values().map(|item| Some(item.as_scalar()?.as_string().into()));
    let old: Vec<Value> = old.collect::<Option<_>>()?;
    let kept = Vec::from_iter(old.iter().filter(|item| items.contains(item)).cloned());
    let added = items.strip_prefix(kept.as_slice()).filter(|_| !kept.is_empty())?;
    for item in added {
        list.push(nodes(&json!({"item": item}), list.is_flow_style())?.1);
    }
    for (index, _) in old.iter().enumerate().rev().filter(|(_, item)| !items.contains(item)) {
        list.remove(index);
    }
    Some(())
}

fn remove(mapping: &Mapping, path: &[String]) -> Option<()> {
    let (key, rest) = path.split_first()?;
    let entry = find(mapping, key)?;
    if rest.is_empty() {
        return mapping.remove(entry.key_node()?).map(drop);
    }
    remove(entry.value_node()?.as_mapping()?, rest)
}

/// The entry for `key`, compared as text, since `123` and `"123"` are one name here.
fn find(mapping: &Mapping, key: &str) -> Option<MappingEntry> {
    let name = |entry: &MappingEntry| Some(entry.key_node()?.as_scalar()?.as_string());
    mapping.entries().filter(|entry| name(entry).as_deref() == Some(key)).last()
}

/// The key and the value of an object with one field.
fn nodes(field: &Value, is_flow: bool) -> Option<(YamlNode, YamlNode)> {
    let text = if is_flow { to_flow(field) } else { to_block(field)? };
    YamlFile::from_str(&text).ok()?.document()?.as_mapping()?.iter().next()
}

#[cfg(test)]
mod tests;
