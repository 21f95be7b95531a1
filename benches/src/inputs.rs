//! The classes of input.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

pub const KERNEL: &str = include_str!("../../samples/vector_add.ptx");
const STATEMENT: &str = ".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry k()\n{\n\tret;\n}\n";

pub struct File {
    pub path: PathBuf,
    pub text: String,
}

pub struct Class {
    pub name: String,
    pub path: PathBuf,
    pub files: Vec<File>,
}

impl Class {
    pub fn read(path: &Path) -> Result<Self> {
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "ptx") {
                let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
                ptx_instructions::parse(&text).map_err(|error| format!("{}:{error}", path.display()))?;
                files.push(File { path, text });
            }
        }
        if files.is_empty() {
            return Err(format!("{} has no .ptx file", path.display()).into());
        }
        Ok(Self { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), path: path.into(), files })
    }

    pub fn built_in(scratch: &Path) -> Result<Vec<Self>> {
        let class = |(name, text): (&str, &str)| {
            let path = scratch.join(name).with_extension("ptx");
            fs::write(&path, text)?;
            Self::read(&path)
        };
        [("one kernel", KERNEL), ("one statement", STATEMENT)].into_iter().map(class).collect()
    }

    pub fn largest(&self) -> &File {
        self.files.iter().max_by_key(|file| file.text.len()).expect("a class has files")
    }
}

pub fn bytes<'a>(files: impl IntoIterator<Item = &'a File>) -> usize {
    files.into_iter().map(|file| file.text.len()).sum()
}
