//! What ptxas makes of a module.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSection};
use ptx_instructions::parse;
use ptx_instructions::tree::{Target, Version};

pub struct Cubin {
    pub gpu: Target,
    /// Whether it was compiled with `-c`.
    pub relocatable: bool,
    /// What `-v` prints.
    pub log: String,
    bytes: Vec<u8>,
}

impl Cubin {
    /// The code for the module's own GPU, relocatable if it can be; nothing if ptxas generates none.
    pub fn of(source: &[u8]) -> Option<Self> {
        let module = parse(source).unwrap();
        let (gpu, may_relocate) = (module.target()?.max(Target::sm(75)), module.version()? >= Version::new(3, 1));
        [may_relocate, false].into_iter().find_map(|relocatable| Self::compile(source, gpu, relocatable).ok())
    }

    /// Compiles another module in the same way.
    pub fn like(&self, source: impl AsRef<[u8]>) -> Result<Self, String> {
        Self::compile(source.as_ref(), self.gpu, self.relocatable)
    }

    pub fn compile(source: &[u8], gpu: Target, relocatable: bool) -> Result<Self, String> {
        let folder = tempfile::tempdir().unwrap();
        let (input, cubin) = (folder.path().join("module.ptx"), folder.path().join("module.cubin"));
        fs::write(&input, source).unwrap();
        let mut ptxas = Command::new(std::env::var_os("PTXAS").expect("set PTXAS to the path of ptxas"));
        ptxas.args(["-v", &format!("-arch={gpu}")]).args(relocatable.then_some("-c")).arg(input).arg("-o").arg(&cubin);
        let output = ptxas.output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        if output.status.success() {
            Ok(Self { gpu, relocatable, log, bytes: fs::read(cubin).unwrap() })
        } else {
            Err(log)
        }
    }

    pub fn elf(&self) -> ElfFile64<'_, Endianness> {
        ElfFile64::parse(&*self.bytes).unwrap()
    }

    /// The content of each section whose name starts with `prefix`, by the rest of its name.
    pub fn sections(&self, prefix: &str) -> BTreeMap<String, Vec<u8>> {
        let elf = self.elf();
        let named = elf.sections().filter_map(|section| Some((section.name().unwrap().strip_prefix(prefix)?, section)));
        named.map(|(name, section)| (name.into(), section.data().unwrap().into())).collect()
    }

    /// The machine code of each function, followed by its jump tables and constants.
    pub fn code(&self) -> BTreeMap<String, Vec<u8>> {
        let (mut code, tables) = (self.sections(".text."), self.sections(".nv.constant2."));
        code.iter_mut().for_each(|(name, code)| code.extend(tables.get(name).into_iter().flatten()));
        code
    }
}
