//! The verdict for a GPU and a release. The examples of the codes have one case of each error.

use ptx_instructions::tree::Target;
use ptx_lint::{Cuda, Gpu, Linter};

fn module(header: &str, items: &str) -> String {
    let (version, target) = header.split_once(' ').unwrap();
    format!(".version {version}\n.target {target}\n.address_size 64\n{items}")
}

fn for_gpu(name: &str) -> Linter {
    Linter::new().gpu(name.parse().unwrap())
}

fn codes(linter: &Linter, source: &str) -> String {
    Vec::from_iter(linter.check(source).iter().map(|diagnostic| diagnostic.code)).join(" ")
}

#[test]
fn a_target_runs_on_its_own_gpus() {
    let running = |target: &str| {
        let target = Target::from_name(&target.parse().unwrap()).unwrap();
        Vec::from_iter(Gpu::running(target).map(|gpu| gpu.to_string())).join(" ")
    };
    assert_eq!(running("sm_110"), "sm_110 sm_120 sm_121");
    assert_eq!(running("sm_100f"), "sm_100 sm_103 sm_107");
    assert_eq!(running("sm_90a"), "sm_90a");
    assert_eq!(codes(&for_gpu("sm_90"), &module("8.0 sm_90a", "")), "wrong-gpu");
    assert_eq!(codes(&for_gpu("sm_110a"), &module("9.0 sm_101a", "")), "");
}

#[test]
fn limits_are_exact_and_count_callees() {
    let shared = |own: u32, callee: u32| {
        let function = format!(".func f() {{ .shared .b8 b[{callee}]; st.shared.u8 [b], 1; }}");
        module("8.0 sm_80", &format!("{function} .entry k() {{ .shared .b8 a[{own}]; call f; }}"))
    };
    for (linter, limit) in [(for_gpu("sm_86"), 49152), (for_gpu("sm_90a"), 232448), (for_gpu("sm_120a"), 101376)] {
        assert_eq!(codes(&linter, &shared(limit - 8, 8)), "");
        assert_eq!(codes(&linter, &shared(limit - 8, 9)), "shared-memory-limit");
        assert_eq!(codes(&linter.relocatable(true), &shared(limit, 9)), "");
    }
    assert_eq!(codes(&for_gpu("sm_90a").cuda("12.2".parse().unwrap()), &shared(49152, 1)), "shared-memory-limit");
    // Only a plain compile pads the first variable.
    let constants = module("8.0 sm_80", ".const .b8 a[1]; .const .align 1024 .b8 b[65530];");
    assert_eq!(codes(&for_gpu("sm_80"), &constants), "constant-memory-limit");
    assert_eq!(codes(&for_gpu("sm_80").relocatable(true), &constants), "");
}

#[test]
fn the_driver_supplies_some_functions_but_not_their_addresses() {
    let with = |body| module("8.0 sm_80", &format!(".extern .func free(); .entry k() {{ .reg .b64 a; {body} }}"));
    assert_eq!(codes(&for_gpu("sm_80"), &with("call free;")), "");
    assert_eq!(codes(&for_gpu("sm_80"), &with("mov.u64 a, free;")), "unresolved-extern");
    assert_eq!(codes(&Linter::new(), &with("mov.u64 a, free;")), "");
    let mangled = module("8.0 sm_80", ".extern .func _Z6helperi(); .entry k() { call _Z6helperi; }");
    assert!(for_gpu("sm_80").check(mangled)[0].message.starts_with("`helper(int)` is called"));
}

#[test]
fn an_old_release_says_what_would_do() {
    let old = Linter::new().cuda("11.8".parse().unwrap());
    let first = |header, body| old.check(module(header, &format!(".entry k() {{ {body} }}"))).remove(0);
    let lower = first("8.7 sm_80", "ret;");
    assert_eq!(lower.help.unwrap(), "CUDA 12.8 or later would do, and so would `.version 7.8`");
    assert_eq!(lower.fix.as_deref(), Some(".version 7.8"));
    assert!(first("8.7 sm_120", "ret;").help.unwrap().ends_with("`.version 7.8` with `.target sm_70`"));
    let needed = first("8.7 sm_90a", "wgmma.fence.sync.aligned;");
    assert!(needed.fix.is_none() && needed.help.unwrap().ends_with("since `wgmma.fence.sync.aligned;` needs 8.0"));
    let narrow = ".version 7.0 .target sm_80 .address_size 32";
    assert_eq!([codes(&old, narrow), codes(&old.gpu("sm_90".parse().unwrap()), narrow)], ["", "32-bit-address"]);
}

#[test]
fn every_gpu_has_a_release_and_the_releases_are_in_order() {
    assert!(Cuda::KNOWN.is_sorted() && Cuda::KNOWN.is_sorted_by_key(|cuda| cuda.version()));
    assert!(Gpu::known().all(|gpu| Cuda::KNOWN.iter().any(|cuda| cuda.supports(gpu))));
    assert_eq!(Some(&Cuda::NEWEST.version()), ptx_instructions::tree::Version::KNOWN.last());
}

#[test]
fn bounds_that_only_some_gpus_ignore_need_one_of_those() {
    let source = module("8.7 sm_120", ".entry k() .maxntid 1024 .minnctapersm 2 { ret; }");
    assert_eq!([codes(&Linter::new(), &source), codes(&for_gpu("sm_120"), &source)], ["", "ignored-directive"]);
}

#[test]
fn an_old_module_can_be_linked_if_it_needs_a_routine_of_ptxas() {
    let with = |mode| module("2.3 sm_20", &format!(".entry k() {{ .reg .f32 f; div.{mode}.f32 f, f, f; }}"));
    let linked = Linter::new().relocatable(true);
    assert_eq!([codes(&linked, &with("rn")), codes(&linked, &with("approx"))], ["", "not-relocatable"]);
    assert_eq!(codes(&linked.cuda("12.3".parse().unwrap()), &with("rn")), "not-relocatable");
}
