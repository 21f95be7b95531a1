//! Asks ptxas what the annotations of a block should say.

mod learn;
mod needs;
mod operands;

use std::io;

pub(crate) use self::needs::needs;
pub(crate) use self::operands::operands;
use crate::generate::Instance;
use crate::header::USUAL;
use crate::{Case, Header, Ptxas, Verdict};

/// The verdicts on instances, each under the header beside it.
fn judge<'a>(ptxas: &Ptxas, trials: impl Iterator<Item = (&'a Instance, Header)>) -> io::Result<Vec<Verdict>> {
    ptxas.judge_whole_programs(&Vec::from_iter(trials.map(|(instance, header)| Case { header, ..instance.case() })))
}

/// For each instance, a header under which ptxas takes it, or else its shortest list of errors.
fn find_headers(ptxas: &Ptxas, instances: &[Instance]) -> io::Result<Vec<Result<Header, Vec<String>>>> {
    let mut found = vec![Err(Vec::<String>::new()); instances.len()];
    let blames_header = |text: &&String| text.contains(".target") || text.contains("ISA") || text.contains("texmode");
    let weight = |errors: &[String]| (errors.iter().filter(blames_header).count(), errors.len());
    for &header in USUAL.iter() {
        let may_pass = |errors: &Vec<String>| !errors.iter().any(|text| text.starts_with("Parsing error"));
        let open: Vec<_> = (0..instances.len()).filter(|&index| found[index].as_ref().is_err_and(may_pass)).collect();
        let verdicts = judge(ptxas, open.iter().map(|&index| (&instances[index], header)))?;
        for (index, verdict) in open.into_iter().zip(verdicts) {
            match (verdict, &mut found[index]) {
                (Verdict::Valid, place) => *place = Ok(header),
                (Verdict::Invalid(new), Err(old)) if old.is_empty() || weight(&new) < weight(old) => *old = new,
                _ => {}
            }
        }
    }
    Ok(found)
}
