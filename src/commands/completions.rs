use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Arguments;
use crate::status::{Outcome, Status};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(ptx completions bash)
  ptx completions fish > ~/.config/fish/completions/ptx.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Status {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "ptx", &mut script);
        Outcome::output(script).finish()
    }
}
