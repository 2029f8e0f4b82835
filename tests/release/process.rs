//! Runs the program as a script would.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
pub const BLINKER: &str = "-----\n-XXX-\n-----\n";

/// No family of rules will ever give this text a meaning.
pub const NONSENSE_RULE: &str = "?no?rule?";

/// A temporary folder, which is the program's working folder and its home.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The program with these words for arguments, cut off from the desktop and from the user's settings.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_biosphere"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DBUS_SESSION_BUS_ADDRESS"] {
            command.env_remove(name);
        }
        for name in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.0.path());
        }
        command
    }

    pub fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Outcome {
        let output =
            assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap();
        Outcome {
            arguments: arguments.to_owned(),
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Runs the program in an empty folder.
pub fn biosphere(arguments: &str, input: impl Into<Vec<u8>>) -> Outcome {
    Folder::new().run(arguments, input)
}

#[derive(Debug)]
pub struct Outcome {
    arguments: String,
    status: Option<i32>,
    stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// The standard output of a process that must have ended with this status.
    #[track_caller]
    pub fn exits_with(&self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{}\n{}{}", self.arguments, self.stdout, self.stderr);
        self.stdout.clone()
    }

    #[track_caller]
    pub fn succeeds(&self) -> String {
        self.exits_with(0)
    }

    /// Bad input or usage gives status 2, a message on standard error, and no result.
    #[track_caller]
    pub fn is_refused(&self) {
        assert_eq!(self.exits_with(2), "", "{self:?}");
        assert_ne!(self.stderr, "", "{self:?}");
    }
}

/// Asserts that `line` is one line of JSON with the expected fields. Any object may have further ones.
#[track_caller]
pub fn assert_fields(line: &str, expected: Value) {
    assert!(line.ends_with('\n') && line.lines().count() == 1, "{line:?} is not one line");
    let found: Value = serde_json::from_str(line).unwrap();
    assert!(includes(&found, &expected), "{found} does not include {expected}");
}

fn includes(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            expected.iter().all(|(name, value)| found.get(name).is_some_and(|found| includes(found, value)))
        }
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| includes(a, b))
        }
        _ => found == expected,
    }
}

/// The first `count` columns of each row of a CSV table. Later releases may add columns after them.
pub fn first_columns(table: &str, count: usize) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(table.as_bytes());
    reader.records().map(|row| row.unwrap().iter().take(count).map(str::to_owned).collect()).collect()
}
