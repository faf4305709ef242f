//! Runs of sizes, and what the theorem on holes says of every size.

use returned_knight::{Backend, Query, Spectrum, Status, Summary};

use crate::support::{Scratch, on, target, value};

/// The lines of a b-file that are no comments.
fn terms(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with('#')).collect()
}

#[test]
fn a_summary_by_the_theorem_equals_the_spectrum() {
    let sizes = (1..=9).flat_map(|rows| [7, 8, 11].map(|columns| format!("{rows}x{columns}")));
    let queries = sizes.flat_map(|size| [on(&size), on(&size).degrees([3, 4, 6]), on(&size).degrees([7])]);
    for query in queries.chain([on("12x2"), on("12x5"), Query::new().max_board("9x4".parse().unwrap())]) {
        let solver = query.build().unwrap();
        let (summary, spectrum) = (Summary::new(&solver).unwrap(), Spectrum::new(&solver).unwrap());
        let values = spectrum.values();
        assert_eq!(
            (summary.values(), summary.holes()),
            (values.len(), spectrum.summary().holes()),
            "{solver:?}"
        );
        let lacking = (2..).find(|&whole| !values.contains(&value(2, whole))).unwrap();
        assert!(summary.to_string().ends_with(&format!("above 1: {lacking}")), "{summary}");
        assert!(
            values
                .last()
                .is_none_or(|most| summary.to_string().contains(&format!("from {} to {most}\n", values[0])))
        );
    }
}

#[test]
fn a_back_end_does_not_lean_on_the_theorem() {
    let by = |backend| Summary::new(&on("3x7").backend(backend).build().unwrap()).unwrap();
    let (auto, sat) = (by(Backend::Auto), by(Backend::Sat));
    assert_eq!(auto.holes(), sat.holes());
    assert!(auto.to_string().contains("theorem") && !sat.to_string().contains("theorem"));
}

/// These sizes are past the limit for a search, so the theorem and the construction stand alone.
#[test]
fn nearly_full_large_boards_need_no_search() {
    for (size, edges) in [("600x501", 1_195_802), ("63x4000", 983_630)] {
        for degree in [1, 5, 7, 8] {
            let solver = on(size).degrees([degree]).build().unwrap();
            for loss in [0, 2, 6, 7, 13, 3001] {
                let is_hole = matches!((degree, loss), (1, 0 | 2 | 7) | (5, 0) | (7, 0 | 2));
                let answer = solver.solve(value(degree, edges - loss)).unwrap();
                assert_eq!(answer.status(), if is_hole { Status::Infeasible } else { Status::Feasible });
            }
        }
    }
    let narrow = Query::new().max_board("3x4000".parse().unwrap()).build().unwrap();
    assert!(!narrow.solve(target("23987/2")).unwrap().needed_search());
}

#[test]
fn sequences_by_size() {
    let scratch = Scratch::new();
    let values = scratch.run("rk spectrum --board 3..8 --format bfile").expect(0, "on the n x n board").out;
    assert_eq!(terms(&values), ["3 8", "4 52", "5 208", "6 376", "7 583", "8 830"]);
    let fewest = scratch.run("rk solve 2 --board 2..8 --minimize obstacles --format bfile").expect(0, "").out;
    assert_eq!(terms(&fewest), ["2 -1", "3 2", "4 3", "5 5", "6 5", "7 5", "8 5"]);
    for sizes in ["3x4..3x6", "4x3..6x3"] {
        let line = format!("rk solve 22/3 --board {sizes} --start a1 --count");
        let direct = scratch.run(&format!("{line} --format bfile")).expect(0, "Number of boards").out;
        assert_eq!(scratch.run(&format!("{line} --format json | rk report --format bfile")).out, direct);
        assert_eq!(terms(&direct).iter().map(|line| &line[..2]).collect::<Vec<_>>(), ["4 ", "5 ", "6 "]);
    }
    let summaries = scratch.run("rk spectrum --board 4x5..4x40 --summary --format json").records();
    assert_eq!((summaries.len(), &summaries[35]["board"]), (36, &"4x40".into()));
    assert_eq!(summaries[35]["holes"]["1"], serde_json::json!([379, 381, 382, 383, 384]));
    scratch.run("rk spectrum --board 2..4 --summary --format csv").expect(0, "\n3x3,8,8,true,7 8,7,,");
    scratch.run("rk spectrum --board 3 --degree 8 --summary --format csv").expect(0, "\n3x3,0,8,");
    scratch.run("rk solve 22/3 --board 4 --count --format bfile").expect(0, "not whole");
    scratch.run("rk spectrum --board 6..7 --time-limit 0 --format bfile").expect(3, "# Term 6 is missing");
    scratch.run("rk solve 9/4 --board 6..7 --format csv").expect(0, ",6x6\n9/4,feasible,");
    scratch.run("rk solve 9/4 --board 6..7 --time-limit 0").expect(3, "6x6, 9/4: unknown");
    scratch.run("printf '2\n4\n' | rk solve --batch - --board 2..3 --format fen | wc -l").expect(0, "4\n");
    scratch.run("rk solve 8 --board 2..3 --all").expect(0, "boards listed: 4; that is all");
}

#[test]
fn an_atlas_of_sizes_resumes_grows_and_reports() {
    let scratch = Scratch::new();
    let atlas =
        |sizes| scratch.run(&format!("rk atlas --spectrum --board {sizes} --minimize obstacles -o a"));
    atlas("2..4").expect(0, "60 of 60 targets settled, 60 of them");
    scratch.run("truncate -s -20 a");
    atlas("3..5").expect(0, "268 of 268 targets settled, 209 of them");
    atlas("4").expect(2, "different query");
    scratch.run("rk report a --format csv").expect(0, "reason,size\n2,optimal,2,2,");
    scratch.run("rk report a --format bfile").expect(2, "one target on several sizes");
    scratch.run("rk report a --format html").expect(2, "--board");
    scratch.run("rk report a --board 4 --format html > page").expect(0, "52 targets, 52 settled");
    scratch.run("head -n -1 a | rk report").expect(0, "warning: 5x5: the atlas is unfinished");
    scratch
        .run("rk solve 2 --board 6 --piece king --format json | rk report a -")
        .expect(2, "about the query");
    scratch.run("rk solve 2 --board 6 --start a1 --format json | rk report a -").expect(2, "about the query");
}

#[test]
fn a_b_file_refutes_the_targets_that_a_spectrum_lacks() {
    let run = Scratch::new()
        .run("rk atlas --spectrum --board 6 --minimize obstacles -o a && rk report a --format bfile");
    let terms = terms(&run.out);
    assert_eq!((terms.len(), terms[77], terms[145], terms[146]), (147, "79 -1", "147 -1", "148 1"));
}

#[test]
fn bad_ranges_are_named() {
    let cases = [
        ("solve 2 --board 8..3", "does not grow"),
        ("solve 2 --board 3x4..5x7", "changes both sides"),
        ("solve 2 --board 3..", "needs both ends"),
        ("solve 2 --board 3..5 --start e5", "off the 3x3 board"),
        ("solve 2 --board 3..5 --format bfile", "add --minimize or --count"),
        ("solve 2 --board 3..5 --certificate c", "for one size"),
        ("solve 2 --board 5..5 --count --format bfile", "at least two sizes"),
        ("spectrum --board 4 --summary --format json | rk report", "no records to merge"),
        ("export 2 --board 3..5", "a model is for one size"),
        ("atlas --spectrum --board 1..2 -o a", "no board here has a positive value"),
        ("spectrum --board 200", "--summary"),
    ];
    let scratch = Scratch::new();
    for (line, words) in cases {
        scratch.run(&format!("rk {line}")).expect(2, words);
    }
}
