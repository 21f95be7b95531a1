//! The counts as tables and as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use ptx_core::tree::StateSpace;

use super::{FunctionStats, MemoryStats, Stats};

fn total<K>(counts: &BTreeMap<K, u64>) -> u64 {
    counts.values().copied().fold(0, u64::saturating_add)
}

fn space_name(space: Option<StateSpace>) -> &'static str {
    space.map_or("generic", StateSpace::as_str)
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, others)) = self.functions.split_first() else {
            return writeln!(f, "The module defines no kernel or function.");
        };
        first.fmt(f)?;
        others.iter().try_for_each(|function| write!(f, "\n{function}"))
    }
}

impl fmt::Display for FunctionStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = self.instructions.keys().map(|opcode| opcode.len()).max();
        let width = widest.unwrap_or(0).max("instructions".len());
        writeln!(f, "{} {}", self.kind, self.name)?;

        let all = total(&self.instructions);
        let mut mix: Vec<_> = self.instructions.iter().collect();
        mix.sort_by_key(|&(_, count)| Reverse(count));
        writeln!(f, "  {:width$}   {all:>8}", "instructions")?;
        for (opcode, &count) in mix {
            writeln!(f, "    {opcode:width$} {count:>8} {:>7.1}%", 100.0 * count as f64 / all as f64)?;
        }

        writeln!(f, "  {:width$}   {:>8}", "registers", total(&self.registers))?;
        for (ty, count) in &self.registers {
            writeln!(f, "    {ty:width$} {count:>8}")?;
        }

        writeln!(f, "  {:width$}   {:>8} {:>8} {:>8}", "memory", "bytes", "loads", "stores")?;
        self.memory.iter().try_for_each(|(&space, MemoryStats { bytes, loads, stores })| {
            writeln!(f, "    {:width$} {bytes:>8} {loads:>8} {stores:>8}", space_name(space))
        })
    }
}

#[cfg(feature = "serde")]
impl Stats {
    /// The counts as a JSON object, which `docs/command.md` describes. It needs the `serde` feature.
    pub fn to_json(&self) -> String {
        use ptx_core::tree::FunctionKind;

        let of_kind = |kind| -> Vec<_> {
            self.functions.iter().filter(|function| function.kind == kind).map(FunctionStats::to_value).collect()
        };
        let document = serde_json::json!({
            "format_version": ptx_core::json::FORMAT_VERSION,
            "kernels": of_kind(FunctionKind::Kernel),
            "functions": of_kind(FunctionKind::Device),
        });
        format!("{document:#}\n")
    }
}

#[cfg(feature = "serde")]
impl FunctionStats {
    fn to_value(&self) -> serde_json::Value {
        use serde_json::{Value, json};

        let memory = self.memory.iter().map(|(&space, MemoryStats { bytes, loads, stores })| {
            (space_name(space), json!({ "bytes": bytes, "loads": loads, "stores": stores }))
        });
        json!({
            "name": self.name.as_str(),
            "instruction_count": total(&self.instructions),
            "instructions": self.instructions,
            "register_count": total(&self.registers),
            "registers": self.registers.iter().map(|(ty, &count)| (ty.as_str(), count)).collect::<Value>(),
            "memory": memory.collect::<Value>(),
        })
    }
}
