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
error: unknown instruction `rett` [unknown-instruction]
 --> <stdin>:5:2
  |
5 |     rett;
  |     ^^^^
  |
  = help: did you mean `ret`?

";
    assert_eq!(piped("check", &source), Run { err: human.into(), ..silent(1) });
    let short = "<stdin>:5:2: error: unknown instruction `rett`; did you mean `ret`? [unknown-instruction]\n";
    assert_eq!(piped("check --message-format short", &source), Run { err: short.into(), ..silent(1) });
    let expected = json!({
        "file": "<stdin>", "line": 5, "column": 2, "start": 41, "end": 45, "severity": "error",
        "code": "unknown-instruction", "fix": "ret", "function": "k",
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
fn a_closed_pipe_hides_no_error() {
    let folder = Folder::with(&[("a.ptx", UNTIDY), ("bad.ptx", UNGRAMMATICAL)]);
    for command in ["fmt a.ptx bad.ptx", "fmt --check a.ptx bad.ptx"] {
        let output = ptx(command).current_dir(&folder.0).stdout(std::io::pipe().unwrap().1).output().unwrap();
        assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("bad.ptx:5:2"));
    }
}

/// What `cuobjdump -ptx` prints for an archive with one object for each module.
fn dump(modules: &[&str]) -> String {
    let banner = |kind| format!("\nFatbin {kind} code:\n================\narch = sm_80\ncode version = [8,0]\n");
    let member = |module| format!("\nmember lib.a:k.o:\n{}{}compressed\n\n{module}", banner("elf"), banner("ptx"));
    modules.iter().map(member).collect()
}

#[test]
fn each_module_of_a_dump_is_read() {
    let both = dump(&[GOOD, TIDY]);
    assert_eq!([piped("check", &both), piped("check", both.replace('\n', "\r\n"))], [silent(0), silent(0)]);
    assert_eq!(piped("fmt", dump(&[UNTIDY.replace('}', "}\n").as_str(), GOOD])).out, dump(&[TIDY, GOOD]));
    for command in ["ast", "ast --format json", "stats", "stats --format json", "cfg"] {
        let [first, second] = [GOOD, TIDY].map(|module| piped(command, module));
        assert_eq!(piped(command, dump(&[GOOD])), first, "{command}");
        assert_eq!(piped(&format!("{command} --module 2"), &both), second, "{command}");
        let all = piped(command, &both).out;
        assert!(all.contains(&first.out) && all.ends_with(&second.out), "{command}: {all}");
        assert_eq!(all.contains("// Module 2 of 2, from line "), !command.ends_with("json"), "{command}");
    }
    assert_eq!(piped("cfg --function k", &both).out.matches("digraph").count(), 1);
    assert_eq!(piped("stats --module 3", &both).status, 2);
}

#[test]
fn errors_in_a_dump_have_the_places_of_the_file() {
    let source = dump(&[TIDY, UNGRAMMATICAL]);
    let start = source.find("rett").unwrap();
    let line = source[..start].lines().count();
    for command in ON_ONE_FILE {
        let result = piped(command, &source);
        assert!(result.status == 1 && result.err.contains(&format!("<stdin>:{line}:2")), "{command}: {result:?}");
    }
    let first: Value = piped("check --message-format json", &source).out.lines().next().unwrap().parse().unwrap();
    assert_eq!((&first["start"], &first["line"]), (&json!(start), &json!(line)));
    for result in ON_ONE_FILE.map(|command| piped(command, "\nFatbin elf code:\n====\narch = sm_80\n")) {
        assert!(result.status == 1 && result.err.contains("holds no PTX"), "{result:?}");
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
fn requires_writes_its_header_unless_the_module_has_errors() {
    let folder = Folder::with(&[("a.ptx", UNTIDY), ("bad.ptx", UNDECLARED), ("dump.txt", &dump(&[TIDY, TIDY]))]);
    assert_eq!(folder.run("requires --target sm_86 --write a.ptx").status, 0);
    assert_eq!(folder.read("a.ptx"), UNTIDY.replace("8.0", "7.1").replace("sm_80", "sm_86"));
    assert_eq!(folder.run("requires --write --module 2 dump.txt").status, 0);
    assert_eq!(folder.read("dump.txt"), dump(&[TIDY, &TIDY.replace("8.0", "6.0").replace("sm_80", "sm_70")]));
    let bad = folder.run("requires --write bad.ptx");
    assert!(bad.status == 1 && bad.out.is_empty() && bad.err.contains("`nowhere` is not declared"), "{bad:?}");
    assert_eq!(folder.read("bad.ptx"), UNDECLARED);
    assert!(folder.run("requires --target sm_60 a.ptx").err.contains("changes what the program does"));
    let unknown = folder.run("requires --target sm_81 a.ptx");
    assert!(unknown.status == 2 && unknown.err.contains("sm_80, sm_86"), "{unknown:?}");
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
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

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

    impl Folder {
        fn set_mode(&self, name: &str, mode: u32) {
            fs::set_permissions(self.path(name), PermissionsExt::from_mode(mode)).unwrap();
        }

        /// Root may write anything, so root runs the command as a user who owns nothing here.
        fn run_unprivileged(&self, arguments: &str) -> Run {
            const NOBODY: u32 = 65534;
            // Another user may have no way into the build folder.
            let programs = Self::with(&[]);
            programs.set_mode("", 0o755);
            assert!(Command::new("cp").arg(PTX).arg(programs.path("ptx")).status().unwrap().success());
            let mut command = colourless(programs.path("ptx").to_str().unwrap());
            if self.path("").metadata().unwrap().uid() == 0 {
                command.uid(NOBODY).gid(NOBODY);
            }
            run(command.args(arguments.split_whitespace()).current_dir(&self.0), "")
        }
    }

    #[test]
    fn writing_is_refused_where_the_user_may_not_write() {
        let folder = Folder::with(&[("read-only.ptx", UNTIDY), ("group.ptx", UNTIDY)]);
        for (name, mode) in [("", 0o777), ("read-only.ptx", 0o444), ("group.ptx", 0o464)] {
            folder.set_mode(name, mode);
        }
        for result in [folder.run("fmt --write read-only.ptx"), folder.run_unprivileged("fmt --write group.ptx")] {
            assert!(result.status == 2 && result.err.starts_with("error: cannot write "), "{result:?}");
        }
        assert_eq!([folder.read("read-only.ptx"), folder.read("group.ptx")], [UNTIDY; 2]);
    }

    #[test]
    fn writing_keeps_the_owner_and_needs_no_right_to_the_folder() {
        for folder_mode in [0o555, 0o777] {
            let folder = Folder::with(&[("a.ptx", &format!("{UNTIDY}{}", " ".repeat(100)))]);
            folder.set_mode("a.ptx", 0o666);
            folder.set_mode("", folder_mode);
            let identity = || folder.path("a.ptx").metadata().map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
            let before = identity();
            assert_eq!(folder.run_unprivileged("fmt --write a.ptx"), silent(0));
            assert_eq!((folder.read("a.ptx").as_str(), identity()), (TIDY, before));
            assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
            folder.set_mode("", 0o700);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn writing_keeps_an_acl_and_inherits_none() {
        const ACCESS: &str = "system.posix_acl_access";
        // Version 2, and then a tag, rights and an id for the owner, user 1234, the group, the mask and others.
        let entries = [(1, 6, u32::MAX), (2, 6, 1234), (4, 4, u32::MAX), (16, 6, u32::MAX), (32, 0, u32::MAX)];
        let words = entries.into_iter().flat_map(|(tag, rights, id): (u32, u32, u32)| [rights << 16 | tag, id]);
        let acl: Vec<u8> = [2].into_iter().chain(words).flat_map(u32::to_le_bytes).collect();
        let folder = Folder::with(&[("with.ptx", UNTIDY), ("d/without.ptx", UNTIDY)]);
        let acls = || ["with.ptx", "d/without.ptx"].map(|name| xattr::get(folder.path(name), ACCESS).ok().flatten());
        let set = xattr::set(folder.path("with.ptx"), ACCESS, &acl)
            .and_then(|()| xattr::set(folder.path("d"), "system.posix_acl_default", &acl));
        if let Err(error) = set {
            eprintln!("this file system has no ACLs to keep: {error}");
        }
        let before = acls();
        assert_eq!(folder.run("fmt --write ."), silent(0));
        assert_eq!((acls(), folder.read("with.ptx").as_str()), (before, TIDY));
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
    fn programs_get_the_real_file_names() {
        let name = "a\tb e\u{301}\u{200b}.ptx";
        let folder = Folder::with(&[(name, &UNDECLARED.replace('\t', " "))]);
        assert_eq!(folder.run("fmt --check .").out, format!("./{name}\n"));
        let error: Value = folder.run("check --message-format json .").out.parse().unwrap();
        assert_eq!(error["file"], format!("./{name}"));
    }

    #[test]
    fn a_file_of_four_gibibytes_is_refused_unread() {
        let folder = Folder::with(&[]);
        fs::File::create(folder.path("sparse.ptx")).unwrap().set_len(1 << 32).unwrap();
        let result = folder.run("check sparse.ptx");
        assert!(result.status == 1 && result.err.contains("4 GiB"), "{result:?}");
    }
}
