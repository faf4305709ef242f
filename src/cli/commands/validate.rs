//! `validate`.

use std::{io::Read, path::PathBuf};

use returned_knight::{Error, Result};

use super::judges::{KATTIS_ACCEPTED, KATTIS_REJECTED};
use crate::cli::{
    exit, interrupt,
    options::{GoalOptions, ScopeOptions, TestInput},
    output::{Source, print_verdict},
};

/// Far more than any test's one line.
const MOST_BYTES: u64 = 1 << 16;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  returned-knight validate 1.in
  returned-knight validate --kattis --fields p=1..1000,q=1..1000,rows=1..8,columns=1..8 < 1.in")]
pub struct Arguments {
    /// A test's input; - or nothing is standard input
    file: Option<PathBuf>,
    /// What its words are, each perhaps with limits
    #[arg(long, value_name = "LIST", default_value = "p=1..1000,q=1..1000")]
    fields: TestInput,
    /// Act as an input validator for Kattis or DOMjudge: exit 42 valid, 43 invalid
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    goal: GoalOptions,
    #[command(flatten)]
    scope: ScopeOptions,
}

/// The first place where a contestant's simple reader could stumble. Bytes are not decoded, since a
/// byte order mark is such a place.
fn flaw(bytes: &[u8]) -> Option<(usize, &'static str)> {
    let end = bytes.iter().position(|&byte| byte == b'\n');
    let line = &bytes[..end.unwrap_or(bytes.len())];
    let at = |index: usize| {
        let (before, after) = (index.checked_sub(1).map(|before| line[before]), line.get(index + 1));
        Some(match (before, line[index], after) {
            (_, b'\r', _) => "a carriage return; lines must end with a line feed alone",
            (None | Some(b' '), b' ', _) | (_, b' ', None) => "a space that is not between two words",
            (_, byte, _) if byte != b' ' && !byte.is_ascii_graphic() => "a byte that is not printable ASCII",
            (None | Some(b' ' | b'/' | b'x' | b'X'), b'0', Some(b'0'..=b'9')) => "a leading zero",
            (None | Some(b' ' | b'/' | b'x' | b'X'), b'+', _) => "a plus sign",
            _ => return None,
        })
    };
    (0..line.len()).find_map(|index| Some((index, at(index)?))).or(match end {
        None => Some((line.len(), "the line does not end with a line feed")),
        Some(end) => (end + 1 < bytes.len()).then_some((end, "there is more after this line")),
    })
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let (query, source) =
            (self.goal.apply(self.scope.query_for_tests()?), Source::new(self.file.as_deref()));
        let (input, mut bytes) = (interrupt::waiting(|| source.open())?, Vec::new());
        interrupt::waiting(|| input.take(MOST_BYTES).read_to_end(&mut bytes))
            .map_err(|error| Error::Io(format!("cannot read {}", source.name()), error))?;
        let read = match flaw(&bytes) {
            Some((index, flaw)) => Err(Error::Input(format!("line 1, column {}: {flaw}", index + 1))),
            None => self.fields.read(&String::from_utf8_lossy(&bytes)),
        };
        match read.and_then(|request| request.apply(query.clone())?.build().map(|_| request.target)) {
            Ok(target) => print_verdict(
                &format!("valid: it asks for {target}"),
                if self.kattis { KATTIS_ACCEPTED } else { exit::SUCCESS },
            ),
            // If the flags fail in the same way by themselves, the test is not to blame.
            Err(fault) if query.build().is_err_and(|own| own.to_string() == fault.to_string()) => Err(fault),
            Err(fault) => print_verdict(
                &format!("invalid: {fault}"),
                if self.kattis { KATTIS_REJECTED } else { exit::NO },
            ),
        }
    }
}
