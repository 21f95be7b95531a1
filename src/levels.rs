//! `--allow`, `--warn` and `--deny`, whose order matters.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use ptx_lint::{Linter, UnknownName};

type Setter = fn(Linter, &str) -> Result<Linter, UnknownName>;

const OPTIONS: [(&str, char, Setter, &str); 3] = [
    ("allow", 'A', Linter::allow, "Drop the warning with this code; `warnings` stands for all"),
    ("warn", 'W', Linter::warn, "Keep the warning with this code a warning"),
    ("deny", 'D', Linter::deny, "Make an error of the warning with this code; `warnings` stands for all"),
];

/// A linter with the levels that the options give.
pub struct Levels(pub Linter);

impl Args for Levels {
    fn augment_args(command: Command) -> Command {
        command.args(OPTIONS.map(|(name, short, set, help)| {
            let known = move |code: &str| set(Linter::new(), code).map(|_| code.to_owned());
            let option = Arg::new(name).long(name).short(short).value_name("CODE").help(help);
            option.action(ArgAction::Append).value_delimiter(',').value_parser(known)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Levels {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::from_iter(OPTIONS.into_iter().flat_map(|(name, _, set, _)| {
            let codes = matches.get_many::<String>(name).into_iter().flatten();
            matches.indices_of(name).into_iter().flatten().zip(codes).map(move |(index, code)| (index, set, code))
        }));
        given.sort_by_key(|&(index, ..)| index);
        let linter = given.into_iter().try_fold(Linter::new(), |linter, (_, set, code)| set(linter, code));
        Ok(Self(linter.expect("the codes were parsed")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|levels| *self = levels)
    }
}
