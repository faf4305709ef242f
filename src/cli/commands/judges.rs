//! The conventions of contest judges.

use std::{
    ffi::OsString,
    fmt::Display,
    path::{Path, PathBuf},
};

use returned_knight::{Error, Result};

use crate::cli::output::tell;

/// testlib's code for a fault that is not the contestant's.
const FAIL: u8 = 3;
pub const KATTIS_ACCEPTED: u8 = 42;
pub const KATTIS_REJECTED: u8 = 43;

/// The ruling on a contestant's output, with its reason.
pub enum Outcome {
    Accepted(String),
    Wrong(String),
    Unreadable(String),
}

/// Whether the command line is a testlib checker's. If so, its `-appes` becomes an option that can be parsed.
pub fn adapt_to_testlib(words: &mut [OsString]) -> bool {
    let is_testlib = words.get(1).is_some_and(|word| word == "check")
        && words.iter().any(|word| word.as_encoded_bytes().starts_with(b"--testlib"));
    for word in words.iter_mut().filter(|word| is_testlib && word.eq_ignore_ascii_case("-appes")) {
        *word = "--appes".into();
    }
    is_testlib
}

/// Reports a fault to testlib, and returns the exit code.
pub fn fail(cause: impl Display) -> u8 {
    tell(format_args!("FAIL {cause}"));
    FAIL
}

/// In ASCII, since the report declares a Cyrillic code page.
fn xml_text(text: &str) -> String {
    let escape = |mark: char| match mark {
        _ if mark.is_control() || matches!(mark, '\u{fffe}' | '\u{ffff}') => ".".to_owned(),
        _ if !mark.is_ascii() || "&<>\"".contains(mark) => format!("&#{};", u32::from(mark)),
        _ => mark.to_string(),
    };
    text.chars().map(escape).collect()
}

fn write(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).map_err(|error| Error::Io(format!("cannot write {}", path.display()), error))
}

pub fn as_testlib(outcome: Result<Outcome>, report: Option<&PathBuf>, is_xml: bool) -> u8 {
    let (code, label, name, mut message) = match outcome {
        Ok(Outcome::Accepted(why)) => (0, "ok", "accepted", why),
        Ok(Outcome::Wrong(why)) => (1, "wrong answer", "wrong-answer", why),
        Ok(Outcome::Unreadable(why)) => (2, "wrong output format", "presentation-error", why),
        Err(error) => (FAIL, "FAIL", "fail", error.to_string()),
    };
    tell(format_args!("{label} {message}"));
    if is_xml {
        message = format!(
            "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{name}\">{}</result>\n",
            xml_text(&message)
        );
    }
    report.map_or(Ok(()), |path| write(path, &message)).map_or_else(fail, |()| code)
}

/// Any code but 42 and 43 is a fault of the judge.
pub fn as_kattis(outcome: Result<Outcome>, feedback: &Path) -> Result<u8> {
    let (code, message) = match outcome {
        Ok(Outcome::Accepted(why)) => (KATTIS_ACCEPTED, why),
        Ok(Outcome::Wrong(why) | Outcome::Unreadable(why)) => (KATTIS_REJECTED, why),
        Err(error) => {
            // The first fault is the one to report.
            let _ = write(&feedback.join("judgeerror.txt"), &format!("{error}\n"));
            return Err(error);
        }
    };
    write(&feedback.join("judgemessage.txt"), &format!("{message}\n")).map(|()| code)
}
