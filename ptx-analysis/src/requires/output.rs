//! Requirements as a header, with the reasons in comments.

use std::fmt;

use ptx_core::tree::Target;

use super::meaning::{FLOOR, difference};
use super::solve::proposed_targets;
use super::{Demand, Requirements};

impl fmt::Display for Demand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.position.iter().try_for_each(|position| write!(f, " on line {}", position.line))
    }
}

impl fmt::Display for Requirements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((&first, others)) = self.targets.split_first() else {
            match self.fixed {
                Some(target) => writeln!(f, "// No version suits the whole module with {target}.")?,
                None => writeln!(f, "// No version and target suit the whole module.")?,
            }
            return self.target_demand.iter().try_for_each(|demand| writeln!(f, "// One obstacle is {demand}."));
        };
        match &self.version_demand {
            Some(demand) => writeln!(f, "// The version is demanded by {demand}.")?,
            None if self.release.first_version(first) >= Some(self.version) || self.version > FLOOR => {
                writeln!(f, "// The version is the first that has {first}.")?;
            }
            None => {
                writeln!(f, "// An older version could change what the program does, or keep it from being linked.")?
            }
        }
        writeln!(f, ".version {}", self.version)?;
        let before = self
            .release
            .targets()
            .map(|(target, _)| target)
            .take_while(|&target| target < first)
            .last()
            .filter(|_| self.fixed.is_none());
        if let Some(how) = self.change_of_meaning() {
            writeln!(f, "// This target changes what the program does: {how}.")?;
        } else if let Some(demand) = &self.target_demand {
            writeln!(f, "// The target is demanded by {demand}.")?;
        } else if let Some(how) = before.and_then(|before| difference(before, first)) {
            writeln!(f, "// An older target would change what the program does: {how}.")?;
        }
        write!(f, ".target {first}")?;
        self.options.iter().try_for_each(|option| write!(f, ", {option}"))?;
        writeln!(f)?;
        let is_open =
            proposed_targets(self.release, self.own).all(|(target, _)| target <= first || others.contains(&target));
        match others {
            _ if self.fixed.is_some() => Ok(()),
            [] => writeln!(f, "// No other target will do."),
            _ if is_open => writeln!(f, "// Every later target will do too, with a version that has it."),
            _ => {
                let names: Vec<_> = others.iter().map(Target::to_string).collect();
                writeln!(f, "// These will do too, with a version that has them: {}.", names.join(", "))
            }
        }
    }
}
