//! The rules beside the instructions.

mod constants;
pub mod fingerprint;
mod listed;
#[path = "../../suite/snapshot.rs"]
pub mod snapshot;

#[test]
fn ptxas_has_the_verdicts_of_the_listed_instructions() {
    let ptxas = ptx_harness::Ptxas::new(std::env::var_os("PTXAS").expect("set PTXAS to the path of ptxas")).unwrap();
    for (case, error) in listed::instructions() {
        let verdict = ptxas.judge_module(&case.module(), case.header.target).unwrap();
        assert_eq!(verdict == ptx_harness::Verdict::Valid, error.is_none(), "{}: {verdict:?}", case.text);
    }
}
