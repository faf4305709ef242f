//! Reads results files: JSON Lines, with an atlas's header or without.

use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};

use super::family::Shard;
use crate::{
    base::{Error, Result, limits},
    problem::Problem,
    proof::{Answer, not_a_record},
    text::check_format,
};

/// An atlas's first line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Header {
    pub format: u64,
    pub atlas: Scope,
    pub query: Problem,
}

/// Which targets the file is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Scope {
    pub family: String,
    pub targets: usize,
    pub shard: Shard,
}

pub(super) enum Line {
    Header(Header),
    Answer(Answer),
    /// The record of a bad line in a batch.
    Error,
    /// The end of a file whose last write was cut short; it begins at this offset.
    Torn(u64),
}

fn parse(object: serde_json::Value) -> Result<Line> {
    check_format(object["format"].as_u64())?;
    if object.get("atlas").is_some() {
        Header::deserialize(object).map(Line::Header).map_err(not_a_record)
    } else if object["status"] == "error" {
        Ok(Line::Error)
    } else {
        Answer::from_json(object).map(Line::Answer)
    }
}

/// Calls `visit` with each line; every board is evaluated again on the way.
pub(super) fn read_results(mut input: impl BufRead, mut visit: impl FnMut(Line) -> Result<()>) -> Result<()> {
    let (mut bytes, mut offset) = (Vec::new(), 0);
    for number in 1.. {
        bytes.clear();
        let length = (&mut input)
            .take(limits::RECORD_BYTES)
            .read_until(b'\n', &mut bytes)
            .map_err(|error| Error::Io("cannot read the results".to_owned(), error))?
            as u64;
        if length == 0 {
            break;
        }
        let line = match serde_json::from_slice(&bytes) {
            _ if length == limits::RECORD_BYTES => Err(Error::Limit(format!(
                "the line is longer than the limit of {} MiB",
                limits::RECORD_BYTES >> 20
            ))),
            _ if bytes.trim_ascii().is_empty() => Ok(None),
            Ok(object) => parse(object).map(Some),
            // After a power cut, a file can also end in zeros.
            Err(_) if !bytes.ends_with(b"\n") && matches!(bytes[0], b'{' | 0) => Ok(Some(Line::Torn(offset))),
            Err(error) => Err(Error::Input(format!("not JSON, at column {}", error.column()))),
        };
        line.and_then(|line| line.map_or(Ok(()), &mut visit))
            .map_err(|error| error.at(format_args!("line {number}")))?;
        offset += length;
    }
    Ok(())
}
