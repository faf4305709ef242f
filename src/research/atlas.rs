//! Solves a family into a results file that can be resumed.

use std::{
    fs::{File, TryLockError},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use serde::Serialize;

use super::{
    family::{Family, Shard},
    results::{Header, Line, Scope, read_results},
};
use crate::{
    base::{Error, FORMAT, Result, lock, refuse, try_map},
    proof::{Answer, BestAnswers},
    solve::Solver,
    value::Target,
};

/// A locked file that only grows, by whole lines that are on disk before the next is begun.
#[derive(Debug)]
struct Log {
    path: PathBuf,
    file: File,
    /// After a failed write, a further line would bury the torn one in the middle.
    broken: bool,
}

impl Log {
    fn append(&mut self, record: &impl Serialize) -> Result<()> {
        let write = || {
            if self.broken {
                return Err(io::Error::other("an earlier write failed"));
            }
            let mut line = serde_json::to_vec(record)?;
            line.push(b'\n');
            (&self.file).write_all(&line)?;
            self.file.sync_data()
        };
        write().inspect_err(|_| self.broken = true).map_err(Error::file("write", &self.path))
    }

    /// Cuts off a torn last line, or ends one that lacks only its line break.
    fn repair(&mut self, torn_at: Option<u64>) -> io::Result<()> {
        if let Some(offset) = torn_at {
            return self.file.set_len(offset);
        }
        let mut last = [b'\n'];
        if self.file.metadata()?.len() > 0 {
            self.file.seek(SeekFrom::End(-1))?;
            self.file.read_exact(&mut last)?;
        }
        if last == [b'\n'] { Ok(()) } else { self.file.write_all(b"\n") }
    }
}

/// A results file that is open for work. No other process can open it meanwhile.
#[derive(Debug)]
pub struct Atlas {
    solver: Solver,
    targets: Vec<Target>,
    log: Log,
    best: BestAnswers,
}

impl Atlas {
    /// Creates the file, or reads what it holds. Refuses a file for another query, family or
    /// shard, and one that is in use.
    pub fn open(path: &Path, solver: &Solver, family: &Family, shard: Shard) -> Result<Self> {
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(Error::file("open", path))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                refuse!("another process is writing {}; give each its own shard and file", path.display())
            }
            Err(TryLockError::Error(error)) => return Err(Error::file("lock", path)(error)),
        }
        let atlas = Scope { family: family.fingerprint(), targets: family.targets().len(), shard };
        let header = Header { format: FORMAT, atlas, query: (*solver.problem).clone() };
        let mut atlas = Self {
            solver: solver.clone(),
            targets: family.shard(shard),
            log: Log { path: path.to_owned(), file, broken: false },
            best: BestAnswers::default(),
        };
        atlas.resume(&header).map_err(|error| error.at(path.display()))?;
        Ok(atlas)
    }

    fn resume(&mut self, header: &Header) -> Result<()> {
        let (mut has_header, mut torn_at) = (false, None);
        read_results(BufReader::new(&self.log.file), |line| {
            match line {
                Line::Header(found) if found == *header => has_header = true,
                Line::Header(Header { atlas, query, .. }) => refuse!(
                    "this file is for a different query, family or shard ({query}, {} targets, shard {}); choose another output file",
                    atlas.targets,
                    atlas.shard
                ),
                Line::Answer(answer) if has_header && **answer.problem() == header.query => {
                    self.best.add(answer)?;
                }
                Line::Torn(offset) => torn_at = Some(offset),
                _ => refuse!("this is not an atlas of this query; choose another output file"),
            }
            Ok(())
        })?;
        // Only a piece of our own header may be thrown away: anything else is someone's file.
        if !has_header && torn_at.is_some() {
            let found = std::fs::read(&self.log.path).map_err(Error::file("read", &self.log.path))?;
            if !serde_json::to_vec(header).is_ok_and(|ours| ours.starts_with(&found)) {
                refuse!("this is not an atlas of this query; choose another output file");
            }
        }
        self.log.repair(torn_at).map_err(Error::file("write", &self.log.path))?;
        if has_header { Ok(()) } else { self.log.append(header) }
    }

    /// The number of targets in this shard.
    pub fn total(&self) -> usize {
        self.targets.len()
    }

    /// The targets that have no record yet, and then those whose record is unproven.
    pub fn unsettled(&self) -> Vec<Target> {
        let mut left: Vec<Target> = self
            .targets
            .iter()
            .copied()
            .filter(|target| !self.best.0.get(target).is_some_and(Answer::is_settled))
            .collect();
        left.sort_by_key(|target| self.best.0.contains_key(target));
        left
    }

    /// Tries each unsettled target once, in parallel, and calls `progress` after each.
    pub fn run(&mut self, progress: impl Fn(&Answer) + Sync) -> Result<()> {
        let todo = self.unsettled();
        let solver = if todo.len() > 1 { self.solver.single_threaded() } else { self.solver.clone() };
        let shared = Mutex::new((&mut self.best, &mut self.log));
        let solve = |&target: &Target| {
            if solver.effort.cancel.is_cancelled() {
                return Ok(());
            }
            let answer = solver.solve(target)?;
            let (best, log) = &mut *lock(&shared);
            if let Some(improved) = best.add(answer)? {
                log.append(improved)?;
            }
            progress(&best.0[&target]);
            Ok(())
        };
        try_map(self.solver.effort.threads, &todo, solve).map(drop)
    }
}
