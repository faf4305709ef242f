//! Spectra, atlases, reports and the published tables.

use std::collections::BTreeSet;

use fastrand::Rng;
use num_integer::Integer;
use returned_knight::{Board, Family, Query, Rules, Size, Spectrum, Square, Status, Target, evaluate};

use crate::{
    brute::Setup,
    support::{Scratch, on, project, target, value, wait_until},
};

fn spectrum(query: Query) -> Spectrum {
    let spectrum = Spectrum::new(&query.time_limit(None).build().unwrap()).unwrap();
    assert!(spectrum.is_complete());
    spectrum
}

#[test]
fn reference_counts() {
    for (side, count) in [(3, 8), (4, 52), (5, 208), (6, 376), (7, 583), (8, 830), (12, 2234), (30, 16_715)] {
        assert_eq!(spectrum(on(&side.to_string())).values().len(), count);
    }
    assert_eq!(spectrum(Query::new().max_board("6".parse().unwrap())).values().len(), 376);
}

#[test]
fn growth_orders_supply_most_witnesses() {
    for query in [on("12"), on("12").start(Square::new(5, 5))] {
        let found = spectrum(query);
        let shared =
            found.answers().filter(|answer| answer.as_ref().unwrap().method() == "growth order").count();
        assert!(10 * shared > 9 * found.values().len());
    }
}

#[test]
fn spectra_equal_brute_force() {
    let mut random = Rng::with_seed(2);
    let sizes = (1..=4)
        .flat_map(|rows| (rows..=20 / rows).map(move |columns| (rows, columns)))
        .filter(|&(rows, columns)| rows > 2 || columns < 9);
    let fixed = sizes.flat_map(|(rows, columns)| {
        ["1,2", "1,3", "0,1", "0,1+1,1"].map(|piece| Setup::plain(rows, columns, piece))
    });
    for setup in fixed.chain((0..60).map(|_| Setup::random(&mut random, 16))) {
        let expected: BTreeSet<Target> = setup
            .fewest()
            .keys()
            .filter(|(degree, _)| *degree > 0)
            .map(|&(degree, edges)| value(degree, edges))
            .collect();
        let found = spectrum(setup.query());
        assert_eq!(found.values(), Vec::from_iter(expected.iter().copied()), "{setup:?}");
        for answer in found.answers().map(Result::unwrap) {
            assert_eq!(
                answer.status(),
                if expected.contains(&answer.target()) { Status::Feasible } else { Status::Infeasible }
            );
        }
    }
}

/// The connectivity theorem of Knuth's "Leaper graphs".
#[test]
fn leaper_graphs_are_connected_exactly_when_knuth_says() {
    for (r, s) in (1..=5_usize).flat_map(|s| (1..=s).map(move |r| (r, s))) {
        for (m, n) in (2..=12).flat_map(|n| (2..=n).map(move |m| (m, n))) {
            let board = Board::new(Size::new(m, n).unwrap(), Square::new(0, 0), &[]).unwrap();
            let reached = evaluate(board, &Rules::new(format!("{r},{s}").parse().unwrap(), false)).squares();
            assert_eq!(
                reached == m * n,
                (r + s).gcd(&(s - r)) == 1 && n >= 2 * s && m >= r + s,
                "{r},{s} on {m}x{n}"
            );
        }
    }
}

#[test]
fn on_a_small_torus_a_square_counts_once_and_never_for_itself() {
    let degree = |size: &str| {
        evaluate(
            Board::new(size.parse().unwrap(), Square::new(0, 0), &[]).unwrap(),
            &Rules::new("knight".parse().unwrap(), true),
        )
        .start_degree()
    };
    assert_eq!(["1x1", "1x2", "2x2", "4x4", "5x5"].map(degree), [0, 1, 2, 4, 8]);
}

const ATLAS: &str = "returned-knight atlas --spectrum --board 7 --minimize obstacles";
const VALUES: &str = "--format csv | cut -d, -f1-4";

#[test]
fn an_atlas_survives_a_kill_a_torn_line_and_a_full_disk_and_shards_agree() {
    let scratch = Scratch::new();
    scratch.run(&format!("trap '' XFSZ; ulimit -f 3; {ATLAS} -o whole")).expect(2, "cannot write whole");
    assert_eq!(scratch.read("whole").len(), 3072);

    let mut child = scratch.start(&format!("exec {ATLAS} --threads 1 -o whole"));
    wait_until(|| scratch.read("whole").lines().count() > 40);
    scratch.run(&format!("kill -STOP {}; {ATLAS} -o whole", child.id())).expect(2, "another process");
    child.kill().unwrap();
    child.wait().unwrap();
    let before = scratch.read("whole");
    let finished = &before[..before.rfind('\n').unwrap() + 1];
    assert!(finished.lines().count() < 584);
    scratch.write("whole", format!("{finished}{{\"format\":1,\"tar"));
    scratch.run("rk report whole").expect(0, "the last line is incomplete");

    scratch.run(&format!("{ATLAS} -o whole")).expect(0, "583 of 583");
    assert!(scratch.read("whole").starts_with(finished) && scratch.read("whole").lines().count() == 584);

    scratch
        .run(&format!("{ATLAS} --shard 1/3 -o part-1 && {ATLAS} --shard 3/3 -o part-3 && rk report part-*"))
        .expect(0, "missing shards: 2/3");
    scratch.run(&format!("{ATLAS} --shard 2/3 -o part-2")).expect(0, "194 of 194");
    assert_eq!(
        scratch.run(&format!("rk report part-* {VALUES}")).out,
        scratch.run(&format!("rk report whole {VALUES}")).out
    );
}

#[test]
fn a_rerun_retries_only_what_is_unproven_and_never_worsens() {
    let (scratch, atlas) = (Scratch::new(), "rk atlas --targets list --board 8 --minimize obstacles -o out");
    scratch.write("list", "1\n22/3\n100\n");
    scratch.run(&format!("{atlas} --time-limit 0s")).expect(3, "1 of 3");
    let first = scratch.read("out");
    scratch.run(&format!("{atlas} --time-limit 0s --backend sat")).expect(3, "0 of them");
    assert_eq!(scratch.read("out"), first);
    scratch.run(atlas).expect(0, "3 of 3 targets settled, 2 of them");
    assert_eq!(
        scratch.run(&format!("rk report out {VALUES} | tail -n 3")).out,
        "1,infeasible,,\n22/3,optimal,15,15\n100,optimal,3,3\n"
    );

    scratch.run(&format!("{atlas} --piece camel")).expect(2, "different query");
    for foreign in ["my notes\n", "{\"mine\": 1", "x"] {
        scratch.write("out", foreign);
        scratch.run(atlas).expect(2, "out");
        assert_eq!(scratch.read("out"), foreign);
    }
}

#[test]
fn a_report_merges_checks_and_refuses() {
    let scratch = Scratch::new();
    let record = |status: &str, board: &str, value: &str, bound: usize| {
        format!(
            r#"{{"format":1,"target":"2","status":"{status}","board":{board},"objectives":[{{"name":"area","value":{value},"lower_bound":{bound}}}],"method":"=1+1","reason":null,"query":{{"minimize":["area"]}}}}"#
        )
    };
    scratch.write("board", record("feasible", r#"["N..","..."]"#, "6", 1));
    scratch.write("bound", record("unknown", "null", "null", 6));
    scratch.write("false", record("unknown", "null", "null", 7));
    scratch.write("wrong", record("feasible", r#"["N..","...","..."]"#, "9", 1));
    scratch.run("rk report board bound --format csv").expect(0, "2,optimal,6,6,N2/3");
    scratch.run("rk report board --format csv").expect(0, ",'=1+1,");
    scratch.run("rk report board false").expect(2, "contradiction");
    scratch.run("rk report wrong").expect(2, "wrong: line 1: the board's value is");
    scratch
        .run("rk spectrum --board 4 --format json | rk report board -")
        .expect(2, "earlier records are about");
    scratch.run("printf '1\\n2\\n5/2\\n3\\n5\\n' | rk solve --batch - --minimize side --format json | rk report --format bfile").expect(0, "\n1 -1\n2 3\n3 3\n# Term 4");
}

#[test]
fn every_published_witness_has_its_value() {
    let contest = Family::contest().targets().to_vec();
    let tables = [
        ("least-area", None),
        ("least-side", None),
        ("fewest-obstacles", None),
        ("fewest-obstacles-7x7", Some("7")),
        ("fewest-obstacles-8x8", Some("8")),
    ];
    for (name, size) in tables {
        let text = std::fs::read_to_string(project(&format!("data/{name}.csv"))).unwrap();
        let mut rows = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
        let (objective, mut targets) = (rows.next().unwrap()[2], Vec::new());
        for row in rows {
            let board: Board = row[4].parse().unwrap();
            let measured = match objective {
                "area" => board.size().area(),
                "side" => board.size().side(),
                _ => board.obstacles(),
            };
            assert!(size.map_or(board.size().side() <= 30, |size| board.size() == size.parse().unwrap()));
            assert_eq!((measured.to_string().as_str(), row[1] == "optimal"), (row[2], row[2] == row[3]));
            assert_eq!(evaluate(board, &Rules::default()).return_time(), target(row[0]));
            targets.push(target(row[0]));
        }
        assert_eq!(targets, size.map_or(contest.clone(), |size| spectrum(on(size)).values()));
    }
}

#[test]
fn the_limit_on_an_atlas_counts_all_its_sizes() {
    for family in
        ["--range 2..1000 --board 3..4000", "--range 2..100000 --board 8..60", "--spectrum --board 8..200"]
    {
        Scratch::new()
            .run(&format!("ulimit -v 2000000; rk atlas {family} -o out"))
            .expect(2, "over all its sizes");
    }
}
