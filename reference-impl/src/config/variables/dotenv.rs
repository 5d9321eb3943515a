//! The syntax of `.env`. It follows python-dotenv, which reads the file for Hermes. The Rust crates
//! expand a bare `$word`, which would corrupt passwords.

use std::ops::Range;

pub(crate) struct Assignment<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: String,
    /// From the `=` to the end of the value.
    span: Range<usize>,
}

/// The assignments, and the numbers of the lines that could not be read.
pub(crate) fn read(text: &str) -> (Vec<Assignment<'_>>, Vec<u64>) {
    let (mut assignments, mut bad_lines) = (Vec::new(), Vec::new());
    let (mut line_number, mut rest) = (1, text);
    while !rest.is_empty() {
        let (line, mut after) = rest.split_once('\n').unwrap_or((rest, ""));
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            match assignment(rest).zip(line.find('=')) {
                Some(((name, value, remainder), sign)) => {
                    let span = text.len() - rest.len() + sign..text.len() - remainder.len();
                    assignments.push(Assignment { name, value, span });
                    after = remainder.split_once('\n').map_or("", |(_, after)| after);
                }
                None => bad_lines.push(line_number),
            }
        }
        line_number += rest[..rest.len() - after.len()].matches('\n').count() as u64;
        rest = after;
    }
    (assignments, bad_lines)
}

/// `text` with `name` set to `value`, or `None` if a quote left open in `text` would swallow the new line.
pub(crate) fn with(text: &str, name: &str, value: &str) -> Option<String> {
    let last = |text| read(text).0.into_iter().rfind(|assignment| assignment.name == name);
    let (mut edited, written) = (text.to_owned(), format!("={}", quoted(value)));
    match last(text) {
        Some(old) => edited.replace_range(old.span, &written),
        None => {
            let line_break = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            edited.extend([line_break, name, &written, "\n"]);
        }
    }
    let others = |text| {
        let others = read(text).0.into_iter().filter(|assignment| assignment.name != name);
        Vec::from_iter(others.map(|assignment| (assignment.name, assignment.value)))
    };
    let is_sound = last(&edited)?.value == value && others(&edited) == others(text);
    is_sound.then_some(edited)
}

fn quoted(value: &str) -> String {
    if value.chars().all(|it| it.is_ascii_alphanumeric() || "_-./:@+=,".contains(it)) {
        return value.to_owned();
    }
    let escaped = value.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r"))
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || "_.-".contains(character))
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && character != '\n'
}

/// The name and value at the start of `text`, and what follows the value.
fn assignment(text: &str) -> Option<(&str, String, &str)> {
    let line = text.lines().next()?;
    let (name, unquoted) = line.split_once('=')?;
    let value = text[name.len() + 1..].trim_start_matches(is_blank);
    let exported = name.trim().strip_prefix("export").filter(|rest| rest.starts_with(is_blank));
    let name = exported.unwrap_or(name).trim();
    if !is_name(name) {
        return None;
    }
    let Some(quote) = value.chars().next().filter(|first| ['"', '\''].contains(first)) else {
        let mut marks = unquoted.match_indices('#').map(|(at, _)| at);
        let end = marks.find(|at| unquoted[..*at].ends_with(is_blank)).unwrap_or(unquoted.len());
        let value = unquoted[..end].trim_end();
        let remainder = &text[line.len() - unquoted.len() + value.len()..];
        return Some((name, value.trim_start().to_owned(), remainder));
    };
    let (mut unescaped, mut characters) = (String::new(), value[1..].chars());
    loop {
        match characters.next()? {
            end if end == quote => return Some((name, unescaped, characters.as_str())),
            '\\' => match (characters.next()?, quote) {
                (escaped, _) if escaped == quote || escaped == '\\' => unescaped.push(escaped),
                ('n', '"') => unescaped.push('\n'),
                ('r', '"') => unescaped.push('\r'),
                ('t', '"') => unescaped.push('\t'),
                (other, _) => unescaped.extend(['\\', other]),
            },
            other => unescaped.push(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_the_value_changes() {
        let text = "# keys\nexport A = old # why\nB=\"x\nA=inside\"\nC=1";
        assert_eq!(
            with(text, "A", "new one").unwrap(),
            "# keys\nexport A =\"new one\" # why\nB=\"x\nA=inside\"\nC=1"
        );
        assert_eq!(with(text, "D", "2").unwrap(), format!("{text}\nD=2\n"));
    }

    #[test]
    fn a_quote_that_was_left_open_does_not_swallow_the_new_line() {
        assert_eq!(with("A=\"open\n", "B", "two words"), None);
    }

    proptest! {
        #[test]
        fn any_value_reads_back(value in "[a-c '\"\\\\#$=\n\r\té]{0,12}") {
            let text = with("A=1\nB=2\n", "A", &value).unwrap();
            let values = Vec::from_iter(read(&text).0.into_iter().map(|it| it.value));
            prop_assert_eq!(values, [value, "2".to_owned()]);
        }
    }
}
