//! The example that runs kernels, on those of three producers.

use ptx_instructions::{Module, parse};

use crate::support::corpus;

#[path = "../../../examples/interpret.rs"]
#[expect(dead_code)]
mod example;

use example::Machine;

fn module(name: &str) -> Module {
    parse(&corpus().iter().find(|sample| sample.name == name).unwrap().source).unwrap()
}

#[test]
fn calls_through_a_pointer() {
    let module = module("ocelot/cuda_test_functions_indirectCall.ptx");
    let mut machine = Machine::load(&module).unwrap();
    let out = machine.upload(&[0; 40]);
    machine.launch("kernelEntry", 10, &[out.to_le_bytes().into(), 3u32.to_le_bytes().into()]).unwrap();
    let expected = (0..10u32).flat_map(|thread| (thread * (2 + (thread + 3) % 4)).to_le_bytes());
    assert_eq!(machine.bytes((out, 40)).unwrap(), Vec::from_iter(expected));
}

#[test]
fn reads_an_initialised_table() {
    let module = module("zluda/const.ptx");
    let mut machine = Machine::load(&module).unwrap();
    let out = machine.upload(&[0; 8]);
    machine.launch("const", 1, &[vec![0; 8], out.to_le_bytes().into()]).unwrap();
    assert_eq!(machine.bytes((out, 8)).unwrap(), [10, 0, 20, 0, 30, 0, 40, 0]);
}

/// Its first parameter is a structure: a factor, a length, and whether to take the maximum instead.
#[test]
fn follows_a_structure_and_loops() {
    let module = module("rustc/saxpy.sm_75.ptx");
    let x = [3.0, -1.0, 4.0, 1.0, 5.0, 9.0, 2.0, 6.0, 5.0, 3.0, 11.5f32];
    let bytes = |values: [f32; 11]| values.map(f32::to_le_bytes).concat();
    for (mode, expected) in [(0, x.map(|x| 2.5 * x + 1.0)), (1, [11.5; 11])] {
        let mut machine = Machine::load(&module).unwrap();
        let [xs, ys] = [x, [1.0; 11]].map(|values| machine.upload(&bytes(values)));
        let settings = [2.5f32.to_bits().into(), 11, mode].map(u64::to_le_bytes).concat();
        machine.launch("saxpy", 11, &[settings, xs.to_le_bytes().into(), ys.to_le_bytes().into()]).unwrap();
        assert_eq!(machine.bytes((ys, 44)).unwrap(), bytes(expected));
    }
}
