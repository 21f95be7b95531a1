//! How the command behaves: statuses, streams, folders, and files as people have them.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command::{PTX, Run, colourless, run};

const GOOD: &str = include_str!("../../samples/vector_add.ptx");
const UNTIDY: &str = ".version 8.0 .target sm_80 .entry k(){ret;}";
const TIDY: &str = ".version 8.0\n.target sm_80\n.entry k()\n{\n\tret;\n}\n";
const UNGRAMMATICAL: &str = ".version 8.0\n.target sm_80\n.entry k()\n{\n\trett;\n\texit 1;\n}\n";
const UNDECLARED: &str = ".version 8.0\n.target sm_80\n.entry k()\n{\n\tbra nowhere;\n}\n";

const ON_ONE_FILE: [&str; 7] = ["check", "fmt", "ast", "ast --format json", "stats", "requires", "cfg"];

fn ptx(arguments: &str) -> Command {
    let mut command = colourless(PTX);
    command.args(arguments.split_whitespace());
    command
}

fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(ptx(arguments).arg("-"), input)
}

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, content) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), content).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        run(ptx(arguments).current_dir(&self.0), "")
    }
}

fn silent(status: i32) -> Run {
    Run { status, out: String::new(), err: String::new() }
}

#[test]
fn the_status_tells_bad_input_from_bad_usage() {
    for command in ON_ONE_FILE {
        assert_eq!(piped(command, GOOD).status, 0, "{command}");
        let bad = piped(command, UNGRAMMATICAL);
        assert!(bad.status == 1 && bad.err.contains("<stdin>:5:2") && bad.err.contains("<stdin>:6:2"), "{bad:?}");
        let missing = Folder::with(&[]).run(&format!("{command} missing.ptx"));
        assert!(missing.status == 2 && missing.err.starts_with("error: cannot read missing.ptx: "), "{missing:?}");
    }
    for usage in ["", "frob", "check", "check --frob x", "fmt --write --check x", "fmt --write -", "ast a b"] {
        assert_eq!(run(&mut ptx(usage), GOOD).status, 2, "{usage}");
    }
    assert_eq!(piped("check", GOOD), silent(0));
    assert_eq!(piped("check", UNDECLARED).status, 1);
    assert_eq!(piped("check --syntax-only", UNDECLARED), silent(0));
    assert_eq!(piped("from-json", GOOD).status, 1);
}

#[test]
fn errors_come_in_three_formats() {
    let source = UNGRAMMATICAL.replace("\texit 1;\n", "");
    let human = "\
error: unknown instruction `rett`
 --> <stdin>:5:2
  |
5 |     rett;
  |     ^^^^
  |
  = help: did you mean `ret`?

";
    assert_eq!(piped("check", &source), Run { err: human.into(), ..silent(1) });
    let short = "<stdin>:5:2: error: unknown instruction `rett`; did you mean `ret`?\n";
    assert_eq!(piped("check --message-format short", &source), Run { err: short.into(), ..silent(1) });
    let expected = json!({
        "file": "<stdin>", "line": 5, "column": 2, "start": 41, "end": 45, "severity": "error",
        "message": "unknown instruction `rett`", "help": "did you mean `ret`?",
    });
    assert_eq!(piped("check --message-format json", &source).out.parse::<Value>().unwrap(), expected);
}

#[test]
fn a_long_line_is_cut_and_keeps_its_column() {
    let source = format!(".version 8.0 .target sm_80 .entry k {{{0}rett;{0}}}", " ".repeat(5000));
    let error = piped("check", source).err;
    assert!(error.contains("<stdin>:1:5038\n") && error.contains("rett;") && error.len() < 700, "{error}");
}

#[test]
fn only_the_first_errors_are_shown_in_full() {
    let source = format!(".version 8.0 .target sm_80 .entry k {{ {} }}", "rett;".repeat(130));
    let error = piped("check", &source).err;
    assert!(error.matches("unknown instruction").count() == 100 && error.contains("has 30 more errors"));
    assert_eq!(piped("check --message-format short", source).err.lines().count(), 130);
}

#[test]
fn source_text_cannot_steer_the_terminal() {
    let source = [b".version 8.0 .target sm_80 /* \x1b[2J \xff ", "\u{202e} \u{9b} \u{e9} */ \x07".as_bytes()].concat();
    let error = piped("check", &source).err;
    assert!(error.contains("/* \\u{1b}[2J \\xff \\u{202e} \\u{9b} \u{e9} */ \\u{7}"), "{error}");
    assert!(piped("ast", source).out.ends_with("Unparsed \\x07\n"));
}

#[test]
fn colour_is_for_terminals_and_can_be_forced_or_forbidden() {
    let is_coloured = |variables: &[&str]| {
        run(ptx("check -").envs(variables.iter().map(|name| (name, "1"))), UNGRAMMATICAL).err.contains('\x1b')
    };
    assert!(!is_coloured(&[]) && is_coloured(&["CLICOLOR_FORCE"]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn folders_are_searched_in_order_and_a_bad_file_stops_nothing() {
    let large = UNDECLARED.to_owned() + &"// padding\n".repeat(30_000);
    let files = [("d/c.PTX", UNDECLARED), ("d/a.ptx", &large), ("d/b/x.ptx", UNDECLARED), ("d/notes.txt", "?")];
    let result = Folder::with(&files).run("check --message-format short d/notes.txt missing.ptx d");
    let starts: Vec<_> = result.err.lines().map(|line| line.split(':').next().unwrap().replace('\\', "/")).collect();
    assert_eq!(starts, ["d/notes.txt", "error", "d/a.ptx", "d/b/x.ptx", "d/c.PTX"]);
    assert_eq!(result.status, 2);
    let empty = Folder::with(&[]).run("check .");
    assert_eq!(empty, Run { err: "warning: there is no `.ptx` file in .\n".into(), ..silent(0) });
}

#[test]
fn fmt_checks_and_writes_and_leaves_files_with_errors_alone() {
    let folder = Folder::with(&[("a.ptx", UNGRAMMATICAL), ("b.ptx", UNTIDY), ("c.ptx", TIDY)]);
    let modified = || folder.path("c.ptx").metadata().unwrap().modified().unwrap();
    let before = modified();
    assert_eq!(folder.run("fmt b.ptx c.ptx"), Run { out: TIDY.repeat(2), ..silent(0) });
    assert_eq!(folder.run("fmt --check b.ptx c.ptx"), Run { out: "b.ptx\n".into(), ..silent(1) });
    assert_eq!(folder.read("b.ptx"), UNTIDY);
    assert_eq!(folder.run("fmt --write .").status, 1);
    assert_eq!([folder.read("a.ptx"), folder.read("b.ptx")], [UNGRAMMATICAL, TIDY]);
    assert_eq!((modified(), fs::read_dir(&folder.0).unwrap().count()), (before, 3));
    assert_eq!(folder.run("fmt --check b.ptx c.ptx"), silent(0));
    assert_eq!(piped("fmt --check", GOOD), silent(0));
}

#[test]
fn files_as_people_have_them_give_the_same_result() {
    let variants = [
        (GOOD.replace('\n', "\r\n"), None),
        (GOOD.replace('\t', "    "), None),
        (GOOD.trim_end().into(), None),
        (format!("\u{feff}{GOOD}"), Some("byte-order mark")),
        (format!("{GOOD}\0"), Some("NUL")),
    ];
    for (source, cause) in variants {
        for command in ["fmt", "ast --format json", "stats", "check --syntax-only"] {
            assert_eq!(piped(command, &source), piped(command, GOOD), "{command}");
        }
        let verdict = piped("check --message-format short", &source);
        assert_eq!(verdict.err.lines().count(), cause.iter().count(), "{verdict:?}");
        assert!(verdict.err.contains(cause.unwrap_or_default()), "{verdict:?}");
    }
    let latin_1 = [b"// caf\xe9\n", TIDY.as_bytes()].concat();
    assert_eq!([piped("check", &latin_1), piped("fmt --check", &latin_1)], [silent(0), silent(0)]);
}

#[test]
fn what_is_not_ptx_gets_one_message() {
    let utf_16: Vec<u8> = format!("\u{feff}{GOOD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old_mac = GOOD.replace('\n', "\r");
    let inputs: [(&[u8], &str); 5] = [
        (old_mac.as_bytes(), "CR alone"),
        (&utf_16, "UTF-16"),
        (b"\x7fELF\x02\x01\x01\x33\x07\0\0\0", "cubin"),
        (b"#include <cuda.h>\n__global__ void k() {}\n", "CUDA C++"),
        (b"", "empty"),
    ];
    for (input, cause) in inputs {
        for result in ON_ONE_FILE.map(|command| piped(command, input)) {
            assert!(result.status == 1 && result.out.is_empty(), "{result:?}");
            assert!(result.err.contains(cause) && result.err.matches("error:").count() == 1, "{result:?}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("a.ptx", GOOD), ("bad.ptx", UNGRAMMATICAL)]);
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let on_file = ON_ONE_FILE.map(|command| format!("{command} a.ptx"));
    for command in on_file.iter().map(String::as_str).chain(["explain ld", "completions bash", "--help"]) {
        let output = ptx(command).current_dir(&folder.0).stdout(closed()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}: {output:?}");
    }
    for command in ["check bad.ptx", "check --message-format json bad.ptx"] {
        let status = ptx(command).current_dir(&folder.0).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(status.code(), Some(1));
    }
}

#[test]
fn help_version_and_completions_work() {
    assert_eq!(run(&mut ptx("--version"), "").out, format!("ptx {}\n", env!("CARGO_PKG_VERSION")));
    for command in ["", "check", "fmt", "ast", "from-json", "stats", "explain", "requires", "cfg", "completions"] {
        assert!(run(ptx(command).arg("--help"), "").out.contains("Examples:\n  "), "{command}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(ptx("completions").arg(shell), "").out.contains("syntax-only"), "{shell}");
    }
}

#[test]
fn json_pipes_back_into_ptx_even_with_errors() {
    let tree = piped("ast --format json", UNGRAMMATICAL);
    assert_eq!(tree.status, 1);
    assert!(piped("from-json", tree.out).out.contains("\trett;\n\texit 1;\n"));
}

#[test]
fn cfg_can_draw_one_function() {
    let source = format!("{TIDY}.func other() {{ ret; }}");
    assert!(piped("cfg", &source).out.contains("other"));
    let one = piped("cfg --function k", &source);
    assert!(one.out.starts_with("digraph") && !one.out.contains("other"));
    assert_eq!(piped("cfg --function none", source).status, 2);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn writing_keeps_permissions_and_links() {
        let folder = Folder::with(&[("real/a.ptx", UNTIDY)]);
        fs::set_permissions(folder.path("real/a.ptx"), PermissionsExt::from_mode(0o654)).unwrap();
        symlink("real/a.ptx", folder.path("link.ptx")).unwrap();
        assert_eq!(folder.run("fmt --write link.ptx"), silent(0));
        assert!(folder.path("link.ptx").is_symlink());
        assert_eq!(folder.read("real/a.ptx"), TIDY);
        assert_eq!(folder.path("real/a.ptx").metadata().unwrap().permissions().mode() & 0o777, 0o654);
    }

    #[test]
    fn a_write_that_fails_loses_nothing() {
        let folder = Folder::with(&[("a.ptx", UNTIDY)]);
        let with_no_room = r#"trap '' XFSZ; ulimit -f 0; exec "$0" fmt --write a.ptx"#;
        let result = run(colourless("sh").args(["-c", with_no_room, PTX]).current_dir(&folder.0), "");
        assert!(result.status == 2 && result.err.starts_with("error: cannot write a.ptx"), "{result:?}");
        assert_eq!((folder.read("a.ptx").as_str(), fs::read_dir(&folder.0).unwrap().count()), (UNTIDY, 1));
    }

    #[test]
    fn a_loop_of_links_ends_and_a_broken_link_is_reported() {
        let folder = Folder::with(&[("a.ptx", TIDY)]);
        symlink(".", folder.path("loop.ptx")).unwrap();
        assert_eq!(folder.run("check ."), silent(0));
        symlink("nothing", folder.path("broken.ptx")).unwrap();
        assert_eq!(folder.run("check .").status, 2);
    }

    #[test]
    fn file_names_are_escaped() {
        let folder = Folder::with(&[("\x1b[2J\n\u{e9}.ptx", UNDECLARED)]);
        assert!(folder.run("check --message-format short .").err.starts_with("./\\u{1b}[2J\\n\u{e9}.ptx:5:6: error: "));
    }

    #[test]
    fn a_file_of_four_gibibytes_is_refused_unread() {
        let folder = Folder::with(&[]);
        fs::File::create(folder.path("sparse.ptx")).unwrap().set_len(1 << 32).unwrap();
        let result = folder.run("check sparse.ptx");
        assert!(result.status == 1 && result.err.contains("4 GiB"), "{result:?}");
    }
}
