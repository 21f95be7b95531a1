//! `ptx lsp` as a process: how soon it answers, and whether its memory grows.

#[path = "../../tests/support/lsp_client.rs"]
mod client;

use std::path::Path;
use std::time::Instant;

use serde_json::json;

use self::client::{Client, range};
use crate::inputs::Class;
use crate::timing::figure;
use crate::{Result, heading, row};

/// The median of 21 runs, in milliseconds.
fn median(mut work: impl FnMut(usize)) -> String {
    let mut times = std::array::from_fn::<_, 21, _>(|run| {
        let start = Instant::now();
        work(run);
        start.elapsed()
    });
    times.sort();
    figure(times[10].as_secs_f64() * 1e3)
}

/// The sample's kernel under many names.
fn repeated(bytes: usize) -> String {
    let sample = include_str!("../../samples/vector_add.ptx");
    let (header, kernel) = sample.split_at(sample.find(".visible").expect("it has a kernel"));
    let kernels = (0..bytes / kernel.len() + 1).map(|index| kernel.replace("vector_add", &format!("kernel_{index}")));
    std::iter::once(header.into()).chain(kernels).collect()
}

/// Types a wrong word before an instruction on even runs, and takes it away on odd ones.
fn edit(client: &mut Client, line: usize, run: usize) {
    let errors =
        if run.is_multiple_of(2) { client.edit(range(line, 0, 0), "x ") } else { client.edit(range(line, 0, 2), "") };
    assert!(run % 2 == 1 || errors[0].is_object());
}

/// A line in the middle that has a load into a register, and the columns of the two.
fn load(text: &str) -> Option<(usize, usize, usize)> {
    let mut lines = text.lines().enumerate().skip(text.lines().count() / 2);
    lines.find_map(|(number, line)| Some((number, line.find("ld.")?, line.find('%').filter(|_| !line.contains('@'))?)))
}

fn resident_megabytes(client: &Client) -> Result<String> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", client.server.id()))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("the process has no memory")?;
    Ok(figure(line.trim_end_matches("kB").trim().parse::<f64>()? / 1e3))
}

pub fn table(classes: &[Class], ptx: &Path) -> Result {
    let columns = ["File", "MB", "Diagnostics after an edit", "Hover on an instruction", "On a register", "Completion"];
    heading("The language server, in milliseconds", columns);
    let (small, large) = (repeated(1_000_000), repeated(20_000_000));
    let largest = classes.iter().map(|class| (&*class.name, &class.largest().text));
    for (name, text) in [("small kernels", &small), ("small kernels", &large)].into_iter().chain(largest) {
        let Some((line, opcode, register)) = load(text) else { continue };
        let mut client = Client::start(ptx, &[]);
        client.open("a.ptx", text);
        let mut ask =
            |method, column| median(|_| assert!(client.ask(method, (line, column), json!({}))["result"].is_object()));
        let answers = [ask("hover", opcode), ask("hover", register), ask("completion", opcode + 3)];
        let diagnostics = median(|run| edit(&mut client, line, run));
        row(name, [figure(text.len() as f64 / 1e6), diagnostics].into_iter().chain(answers));
        assert!(client.shut_down());
    }

    heading("Its resident memory with a file of 100 kB, in MB", ["Edits", "Memory"]);
    let (text, mut client) = (repeated(100_000), Client::start(ptx, &[]));
    let (line, ..) = load(&text).ok_or("the sample has no load")?;
    client.open("a.ptx", &text);
    for run in 0..10_000 {
        edit(&mut client, line, run);
        if matches!(run + 1, 100 | 1000 | 10_000) {
            row(&(run + 1).to_string(), [resident_megabytes(&client)?]);
        }
    }
    Ok(())
}
