//! The one kind of file behind states, parts and results: JSON in gzip, whose checksum shows any damage.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use flate2::read::MultiGzDecoder;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::memory::{SavedFact, SavedTarget};
use crate::{
    base::{Error, Result, STATE_FORMAT, refuse},
    board::Size,
    problem::Problem,
    reason::{NODE_FORMAT, SavedCuts, SavedPlane},
    text::{Draft, check_format_up_to, write_line},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    State,
    Part,
    Result,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contents {
    format: u64,
    node_format: u64,
    kind: Kind,
    pub query: Problem,
    /// A back end is an independent opinion, so it takes no facts from another.
    pub backend: String,
    pub targets: Vec<SavedTarget>,
    pub facts: Vec<SavedFact>,
    pub sites: Vec<(Size, SavedCuts)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plane: Option<SavedPlane>,
}

impl Contents {
    pub fn new(kind: Kind, query: &Problem, backend: &str, sites: Vec<(Size, SavedCuts)>) -> Self {
        let (query, backend, targets, facts) = (query.clone(), backend.to_owned(), Vec::new(), Vec::new());
        Self {
            format: STATE_FORMAT,
            node_format: NODE_FORMAT,
            kind,
            query,
            backend,
            targets,
            facts,
            sites,
            plane: None,
        }
    }

    /// Whether it had open nodes that this release cannot use. They have been left out.
    pub fn has_lost_nodes(&self) -> bool {
        self.node_format != NODE_FORMAT
    }

    pub fn read(path: &Path, kind: Kind) -> Result<Self> {
        let bytes = fs::read(path).map_err(Error::file("read", path))?;
        Self::decode(&bytes, kind).map_err(|error| error.at(path.display()))
    }

    fn decode(bytes: &[u8], kind: Kind) -> Result<Self> {
        let name = format!("{kind:?}").to_lowercase();
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::Input(format!("this is damaged, or is no {name} ({cause})"))
        };
        let mut text = Vec::new();
        MultiGzDecoder::new(bytes).read_to_end(&mut text).map_err(|cause| damaged(&cause))?;
        let mut json: Value = serde_json::from_slice(&text).map_err(|cause| damaged(&cause))?;
        check_format_up_to(STATE_FORMAT, json["format"].as_u64())?;
        if json["node_format"] != NODE_FORMAT {
            if kind != Kind::State {
                refuse!("its open nodes are from another release; use one release for all parts");
            }
            for (list, nodes) in [("sites", "/1/searches"), ("targets", "/paused")] {
                let items = json.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
                items
                    .filter_map(|item| item.pointer_mut(nodes))
                    .for_each(|nodes| *nodes = Value::Array(Vec::new()));
            }
            json.get_mut("plane").map(Value::take);
        }
        let contents = Self::deserialize(json).map_err(|cause| damaged(&cause))?;
        if contents.kind != kind {
            refuse!("this is a {}, not a {name}", format!("{:?}", contents.kind).to_lowercase());
        }
        let problem = &contents.query;
        match contents
            .sites
            .iter()
            .find(|&&(size, _)| size != problem.size && (problem.exact || !size.fits_in(problem.size)))
        {
            Some((size, _)) => Err(damaged(&format_args!("its query does not allow {size}"))),
            None => Ok(contents),
        }
    }

    /// Whatever happens meanwhile, the file is then the old one or the new one, whole.
    pub fn write(&self, path: &Path) -> Result<()> {
        let (folder, failed) = (folder_of(path), Error::file("write", path));
        let (draft, ()) = Draft::write(folder, true, &failed, |out| write_line(out, self).map_err(&failed))?;
        draft.place(path).map_err(&failed)?;
        // The new name must be on the disk too, before anything that the file replaces is deleted.
        if cfg!(unix) {
            File::open(folder).and_then(|folder| folder.sync_all()).map_err(failed)
        } else {
            Ok(())
        }
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
