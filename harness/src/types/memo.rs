//! A bounded cache for values that are costly to parse from text.

use std::collections::HashMap;

const MAX_ENTRIES: usize = 4096;

/// Memoizes a function of a string. When it is full, it is emptied.
pub(crate) struct Memo<T>(HashMap<String, T>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Clone> Memo<T> {
    /// The cached value for `text`, or else the result of `make`. Errors are not cached.
    pub(crate) fn get_or_try<E>(
        &mut self,
        text: &str,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(known) = self.0.get(text) {
            return Ok(known.clone());
        }
        let made = make()?;
        if self.0.len() == MAX_ENTRIES {
            self.0.clear();
        }
        self.0.insert(text.to_owned(), made.clone());
        Ok(made)
    }
}
