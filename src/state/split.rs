//! Writes the parts of a state.

use std::{collections::BTreeSet, fs, path::PathBuf};

use super::{
    contents::{Contents, Kind},
    kept::State,
    part::PART,
};
use crate::{
    base::{Error, Result, Stop},
    reason::Assignment,
    text::files,
    value::Target,
};

impl State {
    /// Replaces the parts in the folder with about `count` new ones. Each has nodes of the `proofs`, or else a run of the `whole` targets.
    pub fn split(
        &self,
        proofs: &Assignment,
        whole: &[Target],
        count: usize,
        stop: &Stop,
    ) -> Result<Vec<PathBuf>> {
        let runs = whole.len().min(if proofs.is_empty() { count } else { count.div_ceil(2) });
        let hands = proofs.deal((count - runs).max(1), stop)?;
        self.conclude();
        // First, since a result only counts for nodes that the state has.
        let (folder, all) = (self.parts_folder(), self.contents());
        all.write(&self.file)?;
        fs::create_dir_all(&folder).map_err(Error::file("make the folder", &folder))?;
        let earlier = files(&folder, |name| round_of(name).is_some())?;
        // A new name keeps a late worker of the last round from writing over a result of this one.
        let rounds = earlier.iter().filter_map(|path| round_of(path.file_name()?.to_str()?));
        let round = u64::from(rounds.max().unwrap_or(0)) + 1;
        let digits = (runs + hands.len()).to_string().len();
        let write = |(number, part): (usize, Result<Contents>)| {
            let path = folder.join(format!("{round}-{number:0digits$}{PART}"));
            part?.write(&path).map(|()| path)
        };
        let runs = (0..runs)
            .map(|run| self.part_for(&whole[run * whole.len() / runs..(run + 1) * whole.len() / runs], &all));
        let hands = hands
            .into_iter()
            .map(|sites| Ok(Contents::new(Kind::Part, &self.problem, &self.backend, Vec::from_iter(sites))));
        let paths = (1..).zip(runs.chain(hands)).map(write).collect::<Result<_>>()?;
        earlier.iter().try_for_each(|path| fs::remove_file(path).map_err(Error::file("remove", path)))?;
        Ok(paths)
    }

    /// What of `all` the state concerns these targets.
    fn part_for(&self, targets: &[Target], all: &Contents) -> Result<Contents> {
        let pairs = BTreeSet::from_iter(targets.iter().flat_map(|&target| self.problem.pairs(target)));
        let mut part = Contents::new(Kind::Part, &self.problem, &self.backend, Vec::new());
        for (size, cuts) in &all.sites {
            part.sites.push((*size, cuts.share_of(&self.sites.get(&self.problem, *size), &pairs)?));
        }
        (part.targets, part.facts) = self.memory().saved_for(targets.iter().copied(), pairs.into_iter());
        part.plane = all.plane.clone();
        Ok(part)
    }
}

/// `None` unless the name is one that a split gives, such as `2-017.part`.
fn round_of(name: &str) -> Option<u32> {
    let (round, number) = name.strip_suffix(PART)?.split_once('-')?;
    number.parse::<u32>().and(round.parse()).ok()
}
