//! Checks one proof: its statement is built again, and its refutation is followed.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use flate2::read::MultiGzDecoder;

use super::{
    certificate::GZIP,
    drat::check_drat,
    planes::check_cutting_planes,
    proofs::{Formula, Lemma, Proof},
    rejection::Rejection,
};
use crate::{
    base::{Error, Result, Stop, StopCause, limits, refuse},
    board::{Site, square_name},
    model::{Encoding, PseudoBoolean, Statement},
    problem::Problem,
    value::Pair,
};

/// The two files of a proof.
struct Files<'a> {
    folder: &'a Path,
    statement: String,
    refutation: String,
}

/// Succeeds only if `proof`, which must cover some case of `problem`, rules out all that it covers.
pub(super) fn recheck(
    folder: &Path,
    format: u64,
    problem: &Problem,
    proof: &Proof,
    stop: &Stop,
) -> Result<()> {
    stop.check()?;
    let [statement, refutation] = proof.file_names(format);
    let files = Files { folder, statement, refutation };
    match proof {
        Proof::Sat(formula) => recheck_formula(&files, problem, formula, stop),
        Proof::CuttingPlanes(lemma) => recheck_lemma(&files, problem, lemma, stop),
    }
}

fn recheck_formula(files: &Files, problem: &Problem, formula: &Formula, stop: &Stop) -> Result<()> {
    let Formula { case, starts, cuts } = formula;
    case.size.check_area(limits::MODEL_SQUARES, "a SAT model")?;
    let site = problem.site(case.size);
    check_starts(&site, case.pair(), starts)?;
    let statement = Statement {
        site: &site,
        pairs: vec![case.pair()],
        starts: starts.clone(),
        most_walls: case.most_walls(&site.pins),
        most_squares: case.most_squares,
    };
    let mut encoding = Encoding::new(statement, stop)?.ok_or(StopCause::Cancelled)?;
    for (number, island) in (1..).zip(cuts) {
        if !encoding.is_valid_cut(island) || encoding.cnf.clause_count > limits::CLAUSES {
            refuse!(
                "cut {number} is not sound: it must list, in order, squares that have fewer than {} edges among them",
                case.edges
            );
        }
        encoding.add_cut(island);
    }
    files.check(|out| encoding.cnf.write_dimacs(out), |proof| check_drat(&encoding.cnf, proof, stop))
}

fn recheck_lemma(files: &Files, problem: &Problem, lemma: &Lemma, stop: &Stop) -> Result<()> {
    lemma.size.check_area(limits::PROOF_SQUARES, "a cutting-planes proof")?;
    let site = problem.site(lemma.size);
    if let Some(start) = &lemma.start {
        check_starts(&site, Pair { degree: start.degree, edges: lemma.least_edges }, &start.squares)?;
    }
    let mut model = PseudoBoolean::new(&site, lemma.premises(&site));
    if lemma.start.as_ref().is_some_and(|start| start.connected) {
        model.add_connectivity();
    }
    files.check(
        |out| model.write_opb(out),
        |proof| check_cutting_planes(&model.names, &model.rows, proof, stop),
    )
}

impl Files<'_> {
    /// The file as it is, or compressed, or both: outside checkers may read either.
    fn copies(&self, name: &str) -> Result<Vec<Box<dyn Read>>> {
        let (plain, packed) = (self.folder.join(name), self.folder.join(format!("{name}{GZIP}")));
        let open = |path| File::open(path).map_err(Error::file("read", path));
        let mut copies: Vec<Box<dyn Read>> = Vec::new();
        if packed.exists() {
            copies.push(Box::new(MultiGzDecoder::new(open(&packed)?)));
        }
        if copies.is_empty() || plain.exists() {
            copies.push(Box::new(open(&plain)?));
        }
        Ok(copies)
    }

    fn check(
        &self,
        write_statement: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        follow: impl Fn(Box<dyn Read>) -> Result<(), Rejection>,
    ) -> Result<()> {
        let (path, mut rebuilt) = (self.folder.join(&self.statement), Vec::new());
        write_statement(&mut rebuilt).map_err(Error::file("rebuild", &path))?;
        for copy in self.copies(&self.statement)? {
            // With every line end doubled, it would still be shorter than this.
            let (most, mut stored) = (2 * rebuilt.len() as u64 + 1, Vec::new());
            copy.take(most).read_to_end(&mut stored).map_err(Error::file("read", &path))?;
            if String::from_utf8_lossy(&stored).replace("\r\n", "\n").as_bytes() != rebuilt {
                refuse!("{} is not the formula of this case", self.statement);
            }
        }
        self.copies(&self.refutation)?.into_iter().try_for_each(|copy| match follow(copy) {
            Ok(()) => Ok(()),
            Err(Rejection::Invalid(fault)) => refuse!("{}: {fault}", self.refutation),
            Err(Rejection::Stopped) => Err(StopCause::Cancelled.into()),
        })
    }
}

/// Checks the symmetry rule: every possible start is the image of a listed one, under a map
/// that is shown here, edge by edge, to keep the graph, the pins and any asked symmetry.
fn check_starts(site: &Site, least: Pair, starts: &[usize]) -> Result<()> {
    if least.edges > site.edges
        || !starts.is_sorted_by(|a, b| a < b)
        || starts.iter().any(|&start| start >= site.area())
    {
        refuse!("the starts must be squares of the board, in order, and the board must have the edges");
    }
    let mut covered = vec![false; site.area()];
    for symmetry in site.symmetries() {
        let keeps = |square: usize| {
            let (image, traits) = (symmetry.apply(square), |square| {
                (site.is_blocked(square), site.may_be_wall(square), site.may_start(square))
            });
            traits(image) == traits(square)
                && site
                    .neighbours(square)
                    .all(|near| site.neighbours(image).any(|other| other == symmetry.apply(near)))
        };
        let all: Vec<usize> = (0..site.area()).collect();
        if starts.iter().any(|&start| !covered[symmetry.apply(start)])
            && symmetry.image(&all) == all
            && all.into_iter().all(keeps)
            && site.keeps_orbits(symmetry)
        {
            starts.iter().for_each(|&start| covered[symmetry.apply(start)] = true);
        }
    }
    match (0..site.area())
        .find(|&square| !covered[square] && site.can_start(square, least.degree, least.edges))
    {
        Some(square) => refuse!(
            "the start {} is left out, and no symmetry maps a listed start to it",
            square_name(site.size(), square)
        ),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Setup;

    #[test]
    fn the_listed_starts_must_be_squares_in_order_whose_images_are_all_starts() {
        let pair = Pair { degree: 4, edges: 4 };
        let accepts = |setup: &Setup, starts: &[usize]| check_starts(&setup.site(), pair, starts).is_ok();
        // The four central squares alone have four moves.
        let plain = Setup::plain(4, 4, "1,2");
        assert!(accepts(&plain, &[5]) && accepts(&plain, &[5, 6]));
        for starts in [&[][..], &[0], &[5, 5], &[6, 5], &[5, 16]] {
            assert!(!accepts(&plain, starts), "{starts:?}");
        }
        // An open corner leaves only the mirror in its diagonal.
        let pinned = Setup { open: vec![0], ..plain };
        assert!(accepts(&pinned, &[5, 6, 10]) && !accepts(&pinned, &[5, 6]));
    }
}
