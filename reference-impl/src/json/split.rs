//! Splits JSON that is known to be valid into its members or items. Nothing is checked or decoded,
//! so a long string costs one search for its end. Other text gives wrong parts, but no panic.

use super::tokens::end_of_string;

/// Each key, with its quotes, and its value. Anything but an object has none.
pub(crate) fn members(object: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = inside(object, b'{');
    std::iter::from_fn(move || Some((take_value(&mut rest)?, take_value(&mut rest)?)))
}

/// Each item. Anything but an array has none.
pub(crate) fn items(array: &str) -> impl Iterator<Item = &str> {
    let mut rest = inside(array, b'[');
    std::iter::from_fn(move || take_value(&mut rest))
}

#[inline]
fn inside(text: &str, opener: u8) -> &str {
    let text = text.trim_ascii_start();
    if text.as_bytes().first() == Some(&opener) { &text[1..] } else { "" }
}

/// Takes the next key or value off the inside of an object or an array.
#[inline]
fn take_value<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (bytes, mut start) = (rest.as_bytes(), 0);
    let end = loop {
        match bytes.get(start)? {
            b'"' => break end_of_string(bytes, start + 1),
            b',' | b':' | b' ' | b'\t' | b'\n' | b'\r' => start += 1,
            b'}' | b']' => return None,
            b'{' | b'[' => break end_of_container(bytes, start + 1),
            _ => break end_of_word(bytes, start + 1),
        }
    };
    let (taken, after) = rest.split_at_checked(end)?;
    *rest = after;
    taken.get(start..)
}

fn end_of_container(bytes: &[u8], mut at: usize) -> usize {
    let mut open = 1usize;
    while open > 0 && at < bytes.len() {
        at += 1;
        match bytes[at - 1] {
            b'"' => at = end_of_string(bytes, at),
            b'{' | b'[' => open += 1,
            b'}' | b']' => open -= 1,
            _ => {}
        }
    }
    at
}

fn end_of_word(bytes: &[u8], at: usize) -> usize {
    let ends = |byte: &u8| matches!(byte, b',' | b'}' | b']') || byte.is_ascii_whitespace();
    bytes[at..].iter().position(ends).map_or(bytes.len(), |length| at + length)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::Value;

    use super::*;

    fn any_value() -> impl Strategy<Value = Value> {
        let text = || r#"[a"\\{}\[\],: é]{0,5}"#;
        let leaf = prop_oneof![
            Just(Value::Null),
            any::<i32>().prop_map(Value::from),
            text().prop_map(Value::from),
        ];
        leaf.prop_recursive(3, 20, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    fn rebuild(text: &str) -> Value {
        let key = |key| serde_json::from_str::<String>(key).unwrap();
        match text.as_bytes()[0] {
            b'{' => members(text).map(|(name, value)| (key(name), rebuild(value))).collect(),
            b'[' => items(text).map(rebuild).collect(),
            _ => serde_json::from_str(text).unwrap(),
        }
    }

    proptest! {
        #[test]
        fn the_parts_are_those_that_a_parser_finds(value in any_value()) {
            prop_assert_eq!(&rebuild(&format!("{value}")), &value);
            prop_assert_eq!(&rebuild(&format!("{value:#}")), &value);
        }

        #[test]
        fn the_parts_of_any_text_lie_within_it(text in r#"[{\[][a1é"\\{}\[\],: ]*"#) {
            let parts = items(&text).chain(members(&text).flat_map(|(key, value)| [key, value]));
            prop_assert!(parts.map(str::len).sum::<usize>() < text.len());
        }
    }
}
