//! Embeds every `AREA/NAME.yaml`, so that a new scenario needs no Rust.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = |variable| env::var_os(variable).map(PathBuf::from).ok_or(io::ErrorKind::NotFound);
    let root = folder("CARGO_MANIFEST_DIR")?;
    println!("cargo::rerun-if-changed={}", root.display());

    let mut rows = Vec::new();
    for area in fs::read_dir(&root)? {
        let area = area?;
        for file in fs::read_dir(area.path()).into_iter().flatten() {
            let path = file?.path();
            if let Some(name) =
                path.file_stem().filter(|_| path.extension().is_some_and(|ending| ending == "yaml"))
            {
                let id = format!("{}/{}", area.file_name().display(), name.display());
                rows.push(format!("({id:?}, include_str!({path:?})),\n"));
            }
        }
    }
    rows.sort();
    fs::write(folder("OUT_DIR")?.join("files.rs"), format!("&[\n{}]", rows.concat()))
}
