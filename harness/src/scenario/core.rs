//! The core list: the scenarios of `--profile core`, by which every report scores a host.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Deserialize, Serialize)]
pub(crate) struct CoreList {
    pub(crate) version: u32,
    pub(crate) scenarios: Vec<String>,
}

/// A test shows that the file can be read.
pub(crate) static CORE: LazyLock<CoreList> = LazyLock::new(|| {
    serde_saphyr::from_str(include_str!("../../catalogue/core.yaml")).unwrap_or_default()
});
