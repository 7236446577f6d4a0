//! What a program may reach and use, and that nothing of it is left.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;
use tempfile::TempDir;

use crate::common::{can_confine, has_tool, magic_square};

const PRINT: &str = r#"print("8 1 6\n3 5 7\n4 9 2")"#;

/// A user's folder, with a private file in it.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("private.txt", "the secret");
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `HOME` in the text stands for this folder.
    fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(
            &path,
            text.replace("HOME/", self.path("").to_str().unwrap()),
        )
        .unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = magic_square();
        command.args(["test", "--timeout", "60", "--hints", "none"]);
        command.args(arguments).current_dir(&self.0);
        if !arguments.contains(&"--orders") {
            command.args(["--orders", "3", "--input", "{n}"]);
        }
        command.env("A_TOKEN", "the secret");
        command
    }

    /// The exit status, and all that was printed.
    fn test(&self, arguments: &[&str]) -> (i32, String) {
        printed_by(self.command(arguments).args(["--format", "json"]))
    }

    fn test_python(&self, code: &str, options: &[&str]) -> (i32, String) {
        self.write("lab.py", &format!("import os\n{code}\n{PRINT}\n"));
        self.test(&[&["lab.py"], options].concat())
    }

    #[track_caller]
    fn assert_stopped(&self, code: &str, words: &str) {
        let (status, output) = self.test_python(code, &[]);
        assert_eq!(status, 1, "{code}: {output}");
        assert!(output.contains(words), "{code}: {output}");
        assert!(!output.contains("the secret"), "{code}: {output}");
    }
}

fn printed_by(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

fn wait_until(is_so: impl Fn() -> bool) {
    for _ in 0..60_000 {
        if is_so() {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("it never happened");
}

#[test]
fn a_program_reaches_no_file_but_its_own() {
    if !can_confine() || !has_tool("python3") {
        return;
    }
    let home = Home::new();
    for code in [
        "print(open('HOME/private.txt').read())",
        "open('HOME/private.txt', 'w')",
        "os.remove('HOME/private.txt')",
        "open('HOME/new.txt', 'w')",
        "os.symlink('HOME/private.txt', 'out.txt')",
        "print(os.listdir('HOME/'))",
        "print(os.listdir('../..'))",
        "print(open(f'/proc/{os.getppid()}/environ').read())",
    ] {
        home.assert_stopped(code, "programs run confined");
    }
    assert_eq!(fs::read(home.path("private.txt")).unwrap(), b"the secret");
    assert!(!home.path("new.txt").exists());

    let own = "import tempfile\ntempfile.mkstemp()\nopen(os.path.expanduser('~/a'), 'w')\nopen('/dev/stdin')";
    assert_eq!(home.test_python(own, &[]).0, 0);
    let reads = "assert open('HOME/private.txt').read() == os.environ['A_TOKEN']";
    assert_eq!(home.test_python(reads, &["--unconfined"]).0, 0);
}

#[test]
fn a_link_or_an_include_brings_no_file_from_elsewhere() {
    if !can_confine() || !has_tool("cc") {
        return;
    }
    let home = Home::new();
    home.write("bob/lab.c", "the secret");
    home.write("ann/lab.c", "#include \"HOME/bob/lab.c\"\nint main() {}");
    home.write("cat/lab", "#!/bin/sh\ncat \"${0%/*}/data.txt\"");
    symlink(home.path("private.txt"), home.path("cat/data.txt")).unwrap();
    fs::create_dir(home.path("dan")).unwrap();
    symlink(home.path("private.txt"), home.path("dan/lab.c")).unwrap();
    for arguments in [&["ann"][..], &["cat", "--run", "{file}/lab"], &["dan"]] {
        let (status, output) = home.test(arguments);
        assert!(status != 0 && !output.contains("the secret"), "{output}");
    }
}

#[test]
fn a_program_sees_little_of_the_environment() {
    if !has_tool("python3") {
        return;
    }
    Home::new().assert_stopped("print(os.environ['A_TOKEN'])", "KeyError");
}

#[test]
fn a_program_opens_no_connection() {
    if !can_confine() || !has_tool("python3") {
        return;
    }
    let home = Home::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(home.path("socket")).unwrap();
    let port = tcp.local_addr().unwrap().port();
    let connects = format!("import socket; socket.socket().connect(('127.0.0.1', {port}))");
    let port = udp.local_addr().unwrap().port();
    let sends = format!(
        "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'a', ('127.0.0.1', {port}))"
    );
    let local = "import socket; socket.socket(socket.AF_UNIX).connect('HOME/socket')";
    for code in [&connects, &sends, local] {
        home.assert_stopped(code, "programs run confined");
    }
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    unix.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(
        udp.recv(&mut [0]).unwrap_err().kind(),
        ErrorKind::WouldBlock
    );
    assert_eq!(unix.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    assert_eq!(home.test_python(&connects, &["--unconfined"]).0, 0);
    assert!(tcp.accept().is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_signals_no_other_process() {
    use landlock::{CompatLevel, Compatible, Ruleset, RulesetAttr, Scope};

    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if strict.scope(Scope::Signal).is_err() {
        return crate::common::skip("this kernel cannot hold signals back");
    }
    if !has_tool("python3") {
        return;
    }
    let mut other = Command::new("sleep").arg("60").spawn().unwrap();
    let kills = format!("os.kill({}, 9)", other.id());
    Home::new().assert_stopped(&kills, "programs run confined");
    assert!(other.try_wait().unwrap().is_none());
    other.kill().unwrap();
    other.wait().unwrap();
}

#[test]
fn a_tool_under_the_home_folder_works_and_one_that_is_stopped_is_trouble() {
    if !can_confine() {
        return;
    }
    let home = Home::new();
    home.write("lab.txt", "8 1 6\n3 5 7\n4 9 2\n");
    home.write("kit/lib/show", "cat \"$1\"");
    home.write("kit/bin/good", "#!/bin/sh\n. HOME/kit/lib/show");
    home.write("kit/bin/nosy", "#!/bin/sh\ncat HOME/private.txt");
    assert_eq!(home.test(&["lab.txt", "--run", "kit/bin/good {file}"]).0, 0);

    home.write("lab.c", "int main() {}");
    let as_a_compiler = printed_by(home.command(&["lab.c"]).env("CC", "kit/bin/nosy"));
    for (status, output) in [
        home.test(&["lab.txt", "--run", "kit/bin/nosy"]),
        as_a_compiler,
    ] {
        assert_eq!(status, 2, "{output}");
        assert!(output.contains("--unconfined"), "{output}");
        assert!(!output.contains("the secret"), "{output}");
    }
}

#[test]
fn the_limit_that_a_run_reaches_is_named() {
    if !has_tool("python3") {
        return;
    }
    let home = Home::new();
    let one_file = "f = open('a', 'w')\nwhile True: f.write('x' * 99999)";
    // Each is at once too large to be searched for a square, which would take long.
    let many_files = "for n in range(3): open(str(n), 'w').truncate(9_000_000)\nwhile True: pass";
    home.assert_stopped(one_file, "limit of 16 MiB");
    home.assert_stopped(many_files, "limit of 16 MiB");
    if !cfg!(target_os = "linux") || !has_tool("cc") {
        return;
    }
    home.assert_stopped("bytearray(3 << 30)", "limit of 1 GiB");
    let forks =
        "import subprocess\nfor n in range(80): subprocess.Popen(['sleep', '60'])\nos.wait()";
    home.assert_stopped(forks, "limit of 64 processes");

    // Both end in a segmentation fault.
    for (body, words) in [
        (
            "for (;;) *(volatile char *)malloc(1 << 24) = 1;",
            "limit of 1 GiB",
        ),
        ("*(volatile char *)0 = 1;", "not its own"),
    ] {
        home.write(
            "lab.c",
            &format!("#include <stdlib.h>\nint main() {{ {body} }}"),
        );
        let (_, output) = home.test(&["lab.c"]);
        assert!(output.contains(words), "{output}");
    }
}

#[test]
fn each_run_has_its_own_copy_of_the_folder() {
    if !has_tool("python3") {
        return;
    }
    let home = Home::new();
    let code = "import os\n\
        assert open('data/title.txt').read() == 'Magic'\n\
        os.remove('data/title.txt')\n\
        os.rmdir('out')\n\
        open(os.path.join(os.path.dirname(__file__), 'mine.txt'), 'x')\n";
    home.write("lab/src/main.py", &format!("{code}{PRINT}"));
    home.write("lab/data/title.txt", "Magic");
    home.write("lab/old-output.txt", "1 2 3\n4 5 6\n7 8 9\n");
    fs::create_dir(home.path("lab/out")).unwrap();
    // Only order 3 is right, but no run may crash.
    let (_, output) = home.test(&["lab", "--orders", "3,5,7", "--input", "{n}"]);
    let record: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(record["runs"][0]["outcome"], "pass", "{output}");
    assert!(!output.contains("Error"), "{output}");
    assert!(home.path("lab/data/title.txt").exists());
    assert!(!home.path("lab/src/mine.txt").exists());

    home.assert_stopped("print(open('private.txt').read())", "test its whole folder");
}

#[test]
fn where_nothing_confines_a_program_runs_and_a_class_does_not() {
    let home = Home::new();
    home.write("lab", "#!/bin/sh\nprintf '8 1 6\\n3 5 7\\n4 9 2\\n'");
    home.write("class/ann/lab.py", "");
    home.write("class/bob/lab.py", "");
    let test = |arguments| printed_by(home.command(arguments).env("MAGIC_SQUARE_NO_LANDLOCK", "1"));
    let (status, output) = test(&["lab"]);
    assert!(status == 0 && output.contains("cannot confine"), "{output}");
    let (status, output) = test(&["lab", "--unconfined"]);
    assert!(status == 0 && !output.contains("confine"), "{output}");
    let (status, output) = test(&["--class", "class"]);
    assert!(status == 2 && output.contains("--unconfined"), "{output}");
    assert!(!output.contains("bob"), "{output}");
    let (_, output) = test(&["--class", "class", "--unconfined", "--run", "true"]);
    assert!(
        output.contains("Graded 2") && !output.contains("cannot confine"),
        "{output}"
    );
}

#[test]
fn a_child_that_the_shell_started_is_left_alone() {
    let home = Home::new();
    home.write("lab", "#!/bin/sh\n");
    let line = r#"sleep 60 >/dev/null 2>&1 & echo $!; exec "$0" test lab --orders 3 >/dev/null"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_magic-square")]);
    let printed = String::from_utf8(shell.current_dir(&home.0).output().unwrap().stdout).unwrap();
    let sleeper = Pid::from_raw(printed.trim().parse().unwrap()).unwrap();
    assert!(kill_process(sleeper, Signal::KILL).is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_its_run_or_ctrl_c() {
    let leaves = r#"#!/bin/sh
        setsid sh -c 'trap "" HUP; echo $$ > HOME/new; mv HOME/new HOME/pid; exec sleep 60' &
        until [ -e HOME/pid ]; do sleep 0.01; done"#;
    let is_alive = |home: &Home| {
        let pid = fs::read_to_string(home.path("pid")).unwrap();
        test_kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap()).is_ok()
    };

    let home = Home::new();
    home.write("lab", leaves);
    home.test(&["lab", "--unconfined"]);
    assert!(!is_alive(&home));

    let home = Home::new();
    home.write("lab", &format!("{leaves}; sleep 60"));
    interrupt(home.command(&["lab", "--unconfined"]), |_| {
        home.path("pid").exists()
    });
    assert!(!is_alive(&home));
}

#[test]
fn ctrl_c_leaves_no_folder_however_early_it_comes() {
    let home = Home::new();
    for number in 0..100 {
        home.write(&format!("lab/data/{number}/a.txt"), "");
    }
    for milliseconds in 0..12 {
        let command = home.command(&["lab", "--run", "sleep 60", "--orders", "3,5,7"]);
        interrupt(command, |scratch| {
            std::thread::sleep(Duration::from_millis(milliseconds));
            fs::read_dir(scratch).unwrap().count() > 0
        });
    }
}

/// Sends Ctrl-C once `is_time` says so, and sees that the temporary folder is left empty.
fn interrupt(mut command: Command, is_time: impl Fn(&Path) -> bool) {
    let scratch = tempfile::tempdir().unwrap();
    command.env("TMPDIR", scratch.path());
    let mut testing = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| is_time(scratch.path()));
    kill_process(Pid::from_child(&testing), Signal::INT).unwrap();
    testing.wait().unwrap();
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
}
