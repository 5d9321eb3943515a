//! Reads generated scenarios, whose servers and steps recur, at a fraction of the usual cost.

use std::cell::RefCell;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_saphyr::Spanned;
use touchstone_fixtures::script::ServerScript;

use super::step::Written;
use super::{File, Scenario, Settings};
use crate::types::memo::Memo;
use crate::types::{InputError, Source};

#[derive(Default)]
struct Known {
    headings: Memo<File>,
    servers: Memo<IndexMap<String, Spanned<ServerScript>>>,
    settings: Memo<IndexMap<String, Settings>>,
    steps: Memo<Vec<Spanned<Written>>>,
}

thread_local! {
    static KNOWN: RefCell<Known> = RefCell::default();
}

impl Scenario {
    /// As [`Scenario::parse`], but the steps do not know their lines.
    pub(crate) fn parse_recurring(id: String, source: Source) -> Result<Self, InputError> {
        match KNOWN.with_borrow_mut(|known| known.file(&source.text)) {
            Some(file) => Self::of_file(file, id, source, true),
            None => Self::parse(id, source, true),
        }
    }
}

impl Known {
    /// `None` unless the text is a heading, `servers`, perhaps `settings`, and `steps`.
    fn file(&mut self, text: &str) -> Option<File> {
        let (front, steps) = text.split_once("\nsteps:\n")?;
        let (heading, cast) = front.split_once("\nservers:\n")?;
        let (servers, settings) = cast.split_once("\nsettings:\n").unwrap_or((cast, ""));
        let bare = || read(&format!("{heading}\nservers: {{}}\nsettings: {{}}\nsteps: []"));
        let mut file = self.headings.get_or_try(heading, bare).ok()?;
        read_items(servers, &mut self.servers, &mut file.servers)?;
        read_items(settings, &mut self.settings, &mut file.settings.as_mut()?.value)?;
        read_items(steps, &mut self.steps, &mut file.steps.value)?;
        Some(file)
    }
}

/// Each item of `block` is indented by two, and its further lines by more.
fn read_items<T>(mut block: &str, memo: &mut Memo<T>, all: &mut T) -> Option<()>
where
    T: Clone + DeserializeOwned + IntoIterator + Extend<T::Item>,
{
    while !block.is_empty() {
        let mut line_starts = block.match_indices('\n').map(|(at, _)| at + 1);
        let end = line_starts.find(|at| !block[*at..].starts_with("   ")).unwrap_or(block.len());
        let item;
        (item, block) = block.split_at(end);
        all.extend(memo.get_or_try(item, || read(item)).ok()?);
    }
    Some(())
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    Source { name: String::new(), text: text.to_owned() }.deserialize()
}
