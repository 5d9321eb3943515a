//! `${VAR}` and `${env:VAR}`, and the `.env` file behind them.

use std::collections::HashMap;
use std::path::Path;

use touchstone_support::text;

use super::{ConfigError, LARGEST_FILE};

/// The values that a config may refer to.
#[derive(Clone, Default)]
pub struct Variables(HashMap<String, String>);

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for Variables {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}

impl Variables {
    /// The environment with `file` laid over it, which is the order that Hermes uses.
    pub(super) fn load(file: &Path) -> (Self, Vec<ConfigError>) {
        let environment = std::env::vars_os();
        let mut variables: Self = environment
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect();
        let problems = match text::read(file, LARGEST_FILE) {
            Ok(text) => {
                let problem = |line| {
                    ConfigError::new(file, Some(line), "expected NAME=value (the line is ignored)")
                };
                variables.read_dotenv(&text).into_iter().map(problem).collect()
            }
            Err(error) if error.is_not_found() => Vec::new(),
            Err(error) => vec![ConfigError::new(file, None, error)],
        };
        (variables, problems)
    }

    /// Fills in every reference, or names the first variable that is not set.
    pub(super) fn expand(&self, text: &str) -> Result<String, String> {
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once("${")
            && let Some((reference, after)) = after.split_once('}')
        {
            let name = name_in(reference);
            expanded.push_str(before);
            match self.0.get(name) {
                Some(value) => expanded.push_str(value),
                None if is_name(name) => {
                    return Err(format!(
                        "the variable {name} is not set in the environment or in .env"
                    ));
                }
                // Shell syntax such as `${1:-x}` in an argument is not ours to fill in.
                None => expanded.push_str(&format!("${{{reference}}}")),
            }
            rest = after;
        }
        Ok(expanded + rest)
    }

    pub(super) fn used_in(&self, text: &str) -> Vec<(String, String)> {
        let names =
            text.split("${").skip(1).filter_map(|rest| Some(name_in(rest.split_once('}')?.0)));
        names.filter_map(|name| Some((name.to_owned(), self.0.get(name)?.clone()))).collect()
    }

    /// Here a whole value may also be `${NAME:-default}`.
    fn expand_in_dotenv(&self, value: String) -> String {
        let reference = value.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
        match reference
            .filter(|inner| !inner.contains('}'))
            .and_then(|inner| inner.split_once(":-"))
        {
            Some((name, default)) => self.0.get(name).map_or(default, String::as_str).to_owned(),
            None => self.expand(&value).unwrap_or(value),
        }
    }

    /// Returns the lines that could not be read. This follows python-dotenv, which wrote or read
    /// the file for Hermes. The Rust crates expand a bare `$word`, which would corrupt passwords.
    fn read_dotenv(&mut self, text: &str) -> Vec<u64> {
        let (mut bad_lines, mut line_number, mut rest) = (Vec::new(), 1, text);
        while !rest.is_empty() {
            let (line, mut after) = rest.split_once('\n').unwrap_or((rest, ""));
            if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
                match assignment(rest) {
                    Some((name, value, remainder)) => {
                        self.0.insert(name.to_owned(), self.expand_in_dotenv(value));
                        after = remainder.split_once('\n').map_or("", |(_, after)| after);
                    }
                    None => bad_lines.push(line_number),
                }
            }
            line_number += rest[..rest.len() - after.len()].matches('\n').count() as u64;
            rest = after;
        }
        bad_lines
    }
}

fn name_in(reference: &str) -> &str {
    reference.trim().trim_start_matches("env:").trim()
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || "_.-".contains(character))
}

/// The name and value at the start of `text`, and what follows the value.
fn assignment(text: &str) -> Option<(&str, String, &str)> {
    let line = text.lines().next()?;
    let (name, unquoted) = line.split_once('=')?;
    let value = text[name.len() + 1..].trim_start_matches([' ', '\t']);
    let name = name.trim().trim_start_matches("export ").trim_start();
    if !is_name(name) {
        return None;
    }
    let Some(quote) = value.chars().next().filter(|first| ['"', '\''].contains(first)) else {
        let end = [" #", "\t#"]
            .iter()
            .filter_map(|comment| unquoted.find(comment))
            .min()
            .unwrap_or(unquoted.len());
        return Some((name, unquoted[..end].trim().to_owned(), &text[line.len()..]));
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
    use super::*;

    #[test]
    fn a_dotenv_file_reads_as_it_does_for_hermes() {
        let text = "# note\nexport A = two words # why\nB='pa$$word#1'\nC=\"x\\ny\nz\" # why\noops\nD=${A}!\nE=\nF=\"open\nG=a$b\nH=${UNSET:-or this}";
        let mut variables = Variables::default();
        assert_eq!(variables.read_dotenv(text), [6, 9]);
        assert_eq!(
            variables.expand("${A}|${B}|${C}|${env:D}|${E}|${G}|${H}").unwrap(),
            "two words|pa$$word#1|x\ny\nz|two words!||a$b|or this"
        );
    }

    #[test]
    fn an_unset_variable_is_named_and_shell_syntax_is_left() {
        let variables = Variables::default();
        assert!(variables.expand("Bearer ${TOKEN}").unwrap_err().contains("TOKEN is not set"));
        assert_eq!(variables.expand("$HOME ${1:-x} ${").unwrap(), "$HOME ${1:-x} ${");
    }
}
