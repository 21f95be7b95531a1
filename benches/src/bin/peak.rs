//! Reads and parses a file, and prints the peak memory of this process in kB, as Linux reports it.
//!
//! It is a program of its own, so that the peers' code and tables do not count.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    ptx_instructions::parse(std::fs::read(std::env::args_os().nth(1).ok_or("give a file")?)?)?;
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    println!("{}", peak.trim_end_matches("kB").trim());
    Ok(())
}
