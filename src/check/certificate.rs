//! A certificate's index and lists, and reading them. `docs/certificates.md` defines the format.

use std::{
    collections::{BTreeSet, HashSet},
    fs::File,
    path::Path,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    case::{Claim, Count, Obligation},
    proofs::{Formula, Lemma, Proof, Shelf},
};
use crate::{
    base::{CERTIFICATE_FORMAT, Error, Result, refuse},
    ledger::{Answer, Record},
    problem::Problem,
    text::{Ending, check_format_up_to, read_json_lines, read_text},
    value::Pair,
};

pub(crate) const INDEX: &str = "certificate.json";
/// A table's claims, as records.
pub(crate) const CLAIMS: &str = "claims.jsonl";
/// The proofs of a table, or of a single answer that is unfinished.
pub(crate) const PROOFS: &str = "proofs.jsonl";
/// The ending of a compressed file.
pub(crate) const GZIP: &str = ".gz";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub(crate) enum Evidence {
    TooFewEdges,
    NoStart,
    Sat { starts: Vec<usize>, cuts: Vec<Vec<usize>> },
    CuttingPlanes { lemma: Lemma },
    Unproven,
}

impl From<Count> for Evidence {
    fn from(count: Count) -> Self {
        match count {
            Count::TooFewEdges => Self::TooFewEdges,
            Count::NoStart => Self::NoStart,
        }
    }
}

impl From<Proof> for Evidence {
    fn from(proof: Proof) -> Self {
        match proof {
            Proof::Sat(Formula { starts, cuts, .. }) => Self::Sat { starts, cuts },
            Proof::CuttingPlanes(lemma) => Self::CuttingPlanes { lemma },
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct IndexEntry {
    #[serde(flatten)]
    pub case: Obligation,
    #[serde(flatten)]
    pub evidence: Evidence,
}

impl IndexEntry {
    fn proof(&self) -> Option<Proof> {
        match self.evidence.clone() {
            Evidence::Sat { starts, cuts } => Some(Proof::Sat(Formula { case: self.case, starts, cuts })),
            Evidence::CuttingPlanes { lemma } => Some(Proof::CuttingPlanes(lemma)),
            _ => None,
        }
    }
}

#[derive(Deserialize)]
struct SingleIndex<'a> {
    claim: Record<'a>,
    cases: Vec<IndexEntry>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TableIndex {
    pub format: u64,
    pub query: Problem,
    pub holes: BTreeSet<Pair>,
}

/// What a folder says, with every board evaluated again and nothing else checked.
#[derive(Debug)]
pub(crate) struct Contents {
    pub format: u64,
    pub problem: Arc<Problem>,
    pub claims: Vec<Claim>,
    /// A single answer lists its cases, and a table does not.
    pub cases: Option<Vec<IndexEntry>>,
}

pub(crate) fn read_index(folder: &Path) -> Result<String> {
    let path = folder.join(INDEX);
    File::open(&path).map_err(Error::file("read", &path)).and_then(read_text)
}

fn open_list(folder: &Path, name: &str) -> Result<File> {
    let path = folder.join(name);
    File::open(&path).map_err(Error::file("read", &path))
}

/// The proofs in `list` whose files are in `folder`, and how the list ends.
pub(crate) fn read_proofs(folder: &Path, list: &File) -> Result<(Shelf, Ending)> {
    let is_there =
        |name: &String| [name, &format!("{name}{GZIP}")].iter().any(|name| folder.join(name).exists());
    let mut shelf = Shelf::default();
    let ending = read_json_lines(list, |line| {
        let proof =
            Proof::deserialize(line).map_err(|error| Error::Input(format!("not a proof: {error}")))?;
        if proof.file_names(CERTIFICATE_FORMAT).iter().all(is_there) {
            shelf.add(proof);
        }
        Ok(())
    });
    Ok((shelf, ending.map_err(|error| error.at(PROOFS))?))
}

impl Contents {
    /// `index` is the text of the folder's index.
    pub fn read(folder: &Path, index: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            format: Option<u64>,
            query: Option<serde::de::IgnoredAny>,
            claim: Option<serde::de::IgnoredAny>,
        }
        let malformed = |error| Error::Input(format!("{INDEX} is malformed: {error}"));
        let head: Head = serde_json::from_str(index).map_err(malformed)?;
        let format = check_format_up_to(CERTIFICATE_FORMAT, head.format)?;
        if format > 1 && head.query.is_some() && head.claim.is_none() {
            return Self::of_table(folder, serde_json::from_str(index).map_err(malformed)?);
        }
        let SingleIndex { claim, cases } = serde_json::from_str(index).map_err(malformed)?;
        let answer = claim.into_answer().map_err(|error| error.at("the claim"))?;
        Ok(Self {
            format,
            problem: answer.problem().clone(),
            claims: vec![Claim::Answer(answer)],
            cases: Some(cases),
        })
    }

    fn of_table(folder: &Path, TableIndex { format, query, holes }: TableIndex) -> Result<Self> {
        let (problem, mut claims) = (Arc::new(query), Vec::new());
        let ending = read_json_lines(open_list(folder, CLAIMS)?, |record| {
            let mut answer = Answer::from_json(record)?;
            if *answer.problem() != problem {
                refuse!(
                    "this is about the query {}, but the certificate is about {problem}",
                    answer.problem()
                );
            }
            answer.adopt(&problem);
            claims.push(Claim::Answer(answer));
            Ok(())
        });
        if ending.map_err(|error| error.at(CLAIMS))?.torn.is_some() {
            refuse!("{CLAIMS}: the last line is cut off");
        }
        claims.extend(holes.into_iter().map(Claim::Hole));
        Ok(Self { format, problem, claims, cases: None })
    }

    pub fn shelf(&self, folder: &Path) -> Result<Shelf> {
        let Some(cases) = &self.cases else { return Ok(read_proofs(folder, &open_list(folder, PROOFS)?)?.0) };
        let (mut shelf, mut seen) = (Shelf::default(), HashSet::new());
        cases
            .iter()
            .filter_map(IndexEntry::proof)
            .filter(|proof| seen.insert(proof.clone()))
            .for_each(|proof| shelf.add(proof));
        Ok(shelf)
    }
}
