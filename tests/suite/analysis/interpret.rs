//! The example that runs kernels.

use ptx_instructions::parse;

use super::module;

#[path = "../../../examples/interpret.rs"]
#[expect(dead_code)]
mod example;

use example::Machine;

#[test]
fn it_adds_vectors() {
    let module = parse(include_str!("../../../samples/vector_add.ptx")).unwrap();
    let mut machine = Machine::load(&module).unwrap();
    let bytes = |values: [f32; 4]| values.map(f32::to_le_bytes).concat();
    let buffers = [[1.0, 2.5, -3.0, 4.0], [0.5, 0.25, 3.0, 1.0], [9.0; 4]].map(|values| machine.upload(&bytes(values)));
    let arguments = [buffers[0], buffers[1], buffers[2], 3].map(|value| value.to_le_bytes().into());
    machine.launch("vector_add", 8, &arguments).unwrap();
    assert_eq!(machine.bytes((buffers[2], 16)).unwrap(), bytes([1.5, 2.75, 0.0, 9.0]));
}

/// What `body` leaves in `%rd1`.
fn result(body: &str) -> Result<u64, String> {
    let items = ".global .u64 out[1]; .const .s16 table[] = {7, -2}; .global .u64 second = generic(table)+2;
        .func (.reg .b32 twice) f(.reg .b32 x) { add.s32 twice, x, x; }";
    let module = module(items, &format!("{body} st.u64 [out], %rd1;"));
    let mut machine = Machine::load(&module).unwrap();
    machine.launch("k", 1, &[]).map_err(|error| error.to_string())?;
    // The module's first variable starts its memory.
    Ok(u64::from_le_bytes(machine.bytes((16, 8)).unwrap().try_into().unwrap()))
}

#[test]
fn it_follows_the_types_of_operands() {
    for (body, expected) in [
        ("mul.wide.s32 %rd1, -3, 1 << 30;", -3i64 << 30),
        ("mul.hi.u64 %rd1, -1, -1;", -2),
        ("mad.wide.u32 %rd1, -1, 2, 1;", (1 << 33) - 1),
        ("shr.s64 %rd1, -8, 100;", -1),
        ("ld.u64 %rd2, [second]; ld.s16 %rd1, [%rd2];", -2),
        ("setp.lt.u32 %p1, -1, 0; selp.b64 %rd1, 1, 2, %p1;", 2),
        ("setp.neu.f32 %p1, 0f7FC00000, 0.0; mov.b64 %rd1, 5; @!%p1 mov.b64 %rd1, 6;", 5),
        ("mov.b32 %r1, -21; call (%r2), f, (%r1); cvt.s64.s32 %rd1, %r2;", -42),
        ("cvt.rn.f32.s32 %f1, 3; div.rn.f32 %f1, %f1, 2.0; cvt.f64.f32 %rd1, %f1;", 1.5f64.to_bits() as i64),
    ] {
        assert_eq!(result(body), Ok(expected as u64), "{body}");
    }
}

#[test]
fn it_refuses_what_it_does_not_model() {
    for body in [
        "add.sat.s32 %r1, 1, 2;",
        "add.rz.f32 %f1, 1.0, 2.0;",
        "add.cc.u32 %r1, 1, 2;",
        "bar.sync 0;",
        "mov.u32 %r1, %tid.y;",
        "ld.v2.b32 v, [out];",
    ] {
        assert!(result(body).unwrap_err().ends_with("is not modelled"), "{body}");
    }
    assert!(result("ld.b32 %r1, [out+4096];").unwrap_err().ends_with("out of bounds"));
}
