//! The counts as tables and as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use ptx_core::tree::{Name, StateSpace, Tuning};

use super::{FunctionStats, LaunchStats, MemoryStats, Stats};
use crate::layout::{KernelParameter, LaunchBounds};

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
        #[cfg(feature = "demangle")]
        crate::demangle(self.name.as_str()).iter().try_for_each(|name| writeln!(f, "  // {name}"))?;
        if !self.is_complete {
            writeln!(f, "  // incomplete: the counts leave out what unknown statements declare and do")?;
        }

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
        writeln!(f, "  {:width$}   {:>8}", "peak live", self.peak_live_registers)?;

        writeln!(f, "  {:width$}   {:>8} {:>8} {:>8}", "memory", "bytes", "loads", "stores")?;
        self.memory.iter().try_for_each(|(&space, MemoryStats { bytes, loads, stores })| {
            writeln!(f, "    {:width$} {bytes:>8} {loads:>8} {stores:>8}", space_name(space))
        })?;
        self.launch.iter().try_for_each(|launch| launch.write(f, width))
    }
}

impl LaunchStats {
    /// Each parameter with its offset and its size, if those are known.
    fn places(&self) -> impl Iterator<Item = (&Name, Option<[u64; 2]>)> {
        self.parameters.list.iter().enumerate().map(|(index, KernelParameter { name, offset, size })| {
            (name, (index < self.known_parameters).then_some([*offset, *size]))
        })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, width: usize) -> fmt::Result {
        writeln!(f, "  {:width$}   {:>8}", "with callees", "bytes")?;
        let dynamic = if self.has_dynamic_shared { " and dynamic" } else { "" };
        writeln!(f, "    {:width$} {:>8}{dynamic}", ".shared", self.shared_bytes)?;
        let local = self.local_bytes.map_or("no bound".into(), |bytes| bytes.to_string());
        writeln!(f, "    {:width$} {local:>8}", ".local")?;
        if !self.parameters.list.is_empty() {
            writeln!(f, "  {:width$}   {:>8} {:>8}", "parameters", "offset", "size")?;
        }
        for (index, (name, place)) in self.places().enumerate() {
            let [offset, size] = place.map_or(["?".into(), "?".into()], |place| place.map(|bytes| bytes.to_string()));
            writeln!(f, "    {index:<width$} {offset:>8} {size:>8}  {name}")?;
        }
        let mut bounds = directives(&self.bounds).peekable();
        if bounds.peek().is_some() {
            writeln!(f, "  launch bounds")?;
        }
        bounds.try_for_each(|(directive, values)| {
            let values = Vec::from_iter(values.iter().map(|value| format!(" {value}")));
            writeln!(f, "    {directive}{}", values.join(","))
        })
    }
}

/// The directives that state the bounds, each with its numbers.
fn directives(bounds: &LaunchBounds) -> impl Iterator<Item = (Tuning, Vec<u64>)> {
    let one = |value: Option<u64>| value.map(|value| vec![value]);
    let all = [
        (Tuning::MaxNtid, bounds.max_threads.map(Vec::from)),
        (Tuning::ReqNtid, bounds.required_threads.map(Vec::from)),
        (Tuning::MinNctaPerSm, one(bounds.min_blocks_per_sm)),
        (Tuning::MaxNreg, one(bounds.max_registers)),
        (Tuning::ReqNctaPerCluster, bounds.required_cluster.map(Vec::from)),
        (Tuning::MaxClusterRank, one(bounds.max_cluster_blocks)),
        (Tuning::ExplicitCluster, bounds.explicit_cluster.then(Vec::new)),
    ];
    all.into_iter().filter_map(|(directive, values)| Some((directive, values?)))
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
        let mut value = json!({
            "name": self.name.as_str(),
            "instruction_count": total(&self.instructions),
            "instructions": self.instructions,
            "register_count": total(&self.registers),
            "registers": self.registers.iter().map(|(ty, &count)| (ty.as_str(), count)).collect::<Value>(),
            "peak_live_registers": self.peak_live_registers,
            "memory": memory.collect::<Value>(),
        });
        #[cfg(feature = "demangle")]
        {
            value["demangled_name"] = crate::demangle(self.name.as_str()).into();
        }
        if !self.is_complete {
            value["incomplete"] = true.into();
        }
        if let Some(launch) = &self.launch {
            let parameters = launch.places().map(|(name, place)| {
                let (offset, size) = place.map(|[offset, size]| (offset, size)).unzip();
                json!({ "name": name.as_str(), "offset": offset, "size": size })
            });
            value["parameters"] = parameters.collect();
            let is_known = launch.known_parameters == launch.parameters.list.len();
            value["parameter_bytes"] = is_known.then_some(launch.parameters.size).into();
            value["launch_bounds"] =
                directives(&launch.bounds).map(|(directive, values)| (directive.as_str(), values)).collect();
            value["shared_bytes"] = launch.shared_bytes.into();
            value["dynamic_shared"] = launch.has_dynamic_shared.into();
            value["local_bytes"] = launch.local_bytes.into();
        }
        value
    }
}
