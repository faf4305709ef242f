//! Reads results files: JSON Lines, with an atlas's header or without.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::family::Shard;
use crate::{
    base::{Result, refuse},
    ledger::{Answer, not_a_record},
    problem::Problem,
    text::{Ending, check_format, read_json_lines, read_json_or_text},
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
}

fn parse(object: serde_json::Value) -> Result<Line> {
    check_format(object["format"].as_u64())?;
    if object.get("atlas").is_some() {
        Header::deserialize(object).map(Line::Header).map_err(not_a_record)
    } else if object.get("holes").is_some() {
        refuse!("this is the summary of a spectrum, which has no records to merge")
    } else if object.get("optima").is_some() {
        refuse!("this is the summary of a report, which has no records to merge")
    } else if object["status"] == "error" {
        Ok(Line::Error)
    } else {
        Answer::from_json(object).map(Line::Answer)
    }
}

/// Calls `visit` with each line; every board is evaluated again on the way.
pub(super) fn read_results(input: impl Read, mut visit: impl FnMut(Line) -> Result<()>) -> Result<Ending> {
    read_json_lines(input, |object| visit(parse(object)?))
}

/// The same, but an input that is not JSON is returned.
pub(super) fn read_results_or_text(
    input: impl Read,
    mut visit: impl FnMut(Line) -> Result<()>,
) -> Result<Result<Ending, String>> {
    read_json_or_text(input, |object| visit(parse(object)?))
}
