//! Warns of options that are allowed, but unlikely to do what was meant.

use std::{ffi::OsString, path::Path};

use clap::{ArgMatches, Command, parser::ValueSource};

use crate::cli::output::warn;

/// The endings of files, and the formats that they promise.
fn promised_format(path: &Path) -> Option<String> {
    let ending = path.extension()?.to_str()?.to_lowercase();
    match ending.as_str() {
        "jsonl" | "ndjson" => Some("json".to_owned()),
        "htm" => Some("html".to_owned()),
        "tex" => Some("latex".to_owned()),
        "json" | "csv" | "svg" | "html" | "fen" | "tikz" | "cnf" | "wcnf" | "opb" | "lp" | "mps" | "png"
        | "pdf" => Some(ending),
        _ => None,
    }
}

/// `words` are the command line that `command` has parsed into `matches`.
pub fn point_out(command: fn() -> Command, words: &[OsString], matches: &ArgMatches) {
    let Some((name, options)) = matches.subcommand() else { return };
    let value = |id: &str| options.try_get_raw(id).ok().flatten()?.next();
    let is_typed =
        |id: &str| value(id).is_some() && options.value_source(id) == Some(ValueSource::CommandLine);
    let format = match value("format") {
        _ if is_typed("decode") => "text".into(),
        Some(format) => format.to_string_lossy(),
        None => "json".into(),
    };
    let (tables, pictures) = (["csv", "latex"], ["svg", "tikz"]);
    for (flag, needed) in
        [("details", tables), ("moves", pictures), ("no_caption", pictures), ("log_scale", pictures)]
    {
        if is_typed(flag) && !needed.contains(&&*format) {
            warn(format_args!(
                "--{} has no effect without --format {}",
                flag.replace('_', "-"),
                needed.join(" or ")
            ));
        }
    }
    if let Some(path) = value("output").map(Path::new).filter(|_| !is_typed("format"))
        && let Some(promised) = promised_format(path).filter(|promised| *promised != format)
    {
        let added = ["--format".into(), OsString::from(&promised)];
        let is_offered = command().try_get_matches_from([&words[..2], &added, &words[2..]].concat()).is_ok();
        let advice = match is_offered && !is_typed("decode") {
            true => format!("add --format {promised}"),
            false => format!("{name} cannot write {promised} here"),
        };
        warn(format_args!("{} gets the format {format}; {advice}", path.display()));
    }
}
