//! The checker that is proven in Lean accepts our tables, and nothing that has been altered.

use std::sync::Once;

use fastrand::Rng;

use crate::support::{Run, Scratch, project};

const CHECK: &str = "RETURNED_KNIGHT=returned-knight \"$PROJECT/verified/check\"";
const CHECKER: &str = "\"$PROJECT/verified/.lake/build/bin/checker\"";
const SEVEN: &str = "table.csv --board 7 --minimize obstacles";

/// With the checker built, and the table of 7×7.
fn prepared() -> Scratch {
    static BUILD: Once = Once::new();
    let scratch = Scratch::new();
    BUILD.call_once(|| drop(scratch.run("lake --dir \"$PROJECT/verified\" build").expect(0, "")));
    scratch.run("cp \"$PROJECT/data/fewest-obstacles-7x7.csv\" table.csv").expect(0, "");
    scratch
}

/// The first row of a published table with one more obstacle, in a corner that the knight never meets.
fn with_an_optimum_raised(size: &str) -> String {
    let table = std::fs::read_to_string(project(&format!("data/fewest-obstacles-{size}.csv"))).unwrap();
    let row = table.lines().nth(1).unwrap();
    let ["2", "optimal", optimum, _, board] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
    let (raised, (top, last)) = (optimum.parse::<usize>().unwrap() + 1, board.rsplit_once('/').unwrap());
    table.replacen(
        row,
        &format!("2,optimal,{raised},{raised},{top}/{}*", last.parse::<usize>().unwrap() - 1),
        1,
    )
}

#[test]
fn the_prover_names_each_false_row() {
    let scratch = Scratch::new();
    let table = with_an_optimum_raised("8x8");
    scratch.write(
        "table.csv",
        Vec::from_iter(table.lines().take(2)).join("\n")
            + "\n100,infeasible,,,\n8,optimal,1,1,N7/8/8/8/8/8/8/7*",
    );
    let run = scratch
        .run("rk prove table.csv --board 8 --minimize obstacles > trees")
        .expect(1, "2: the row is false, as ");
    assert!(run.err.contains("100: the row is false") && run.err.contains("8: "), "{run:?}");
    scratch.run("rk prove table.csv --board 8 --minimize squares").expect(2, "covers one objective");
    scratch
        .run("rk prove table.csv --board 8")
        .expect(2, "the table minimises [obstacles], and the query []");
}

#[test]
#[ignore = "needs lake"]
fn the_theorems_rest_on_leans_own_axioms() {
    let run = prepared()
        .run("cd \"$PROJECT/verified\" && lake env lean Axioms.lean && lake env leanchecker Verified")
        .expect(0, "");
    let expected = ["Board.return_time", "sound", "main"]
        .map(|name| format!("'{name}' depends on axioms: [propext, Classical.choice, Quot.sound]\n"));
    assert_eq!(run.out, expected.concat());
    // These would let the program differ from the definitions that the theorem is about.
    let escapes = "implemented_by|extern|unsafe|csimp|skipKernelTC";
    prepared()
        .run(&format!("grep -rE --include '*.lean' --exclude-dir .lake '{escapes}' \"$PROJECT/verified\""))
        .expect(1, "");
}

#[test]
#[ignore = "needs lake"]
fn a_published_table_is_accepted_until_an_optimum_is_raised() {
    let scratch = prepared();
    let run = scratch
        .run(&format!("{CHECK} fewest-obstacles-8x8"))
        .expect(0, "accepted: spectrum of the 830 values");
    assert_eq!(run.out.matches("accepted: hole").count(), 17);
    scratch.write("raised.csv", with_an_optimum_raised("8x8"));
    scratch
        .run(&format!("{CHECK} raised.csv --board 8 --minimize obstacles"))
        .expect(1, "1 of 830 claims are unproven, the first being atLeast 2 6");
}

#[test]
#[ignore = "needs lake"]
fn a_false_cell_or_a_missing_value_is_named() {
    let scratch = prepared();
    let run = scratch.run(&format!("sed -i '4d;5p' table.csv; {CHECK} {SEVEN} --spectrum"));
    run.expect(
        1,
        "spectrum of the 582 values with a board: nothing settles 7x7 with d = 7 and E = 8, for 16/7",
    );
    for (column, words) in
        [("obstacles", "has another value or cost"), ("edges", "the table says more that is false")]
    {
        scratch.write("table.csv", format!("target,status,{column},board\n2,feasible,4,5/3N1/***2/2*1*/5"));
        scratch.run(&format!("{CHECK} table.csv --board 5")).expect(1, words);
    }
}

#[test]
#[ignore = "needs lake"]
fn true_proofs_do_not_serve_an_altered_table() {
    let scratch = prepared();
    scratch
        .run(&format!("rk prove {SEVEN} --spectrum > trees && {CHECKER} {SEVEN} --spectrum < trees"))
        .expect(0, "");
    let table = scratch.read("table.csv");
    let row = table.lines().find(|row| row.starts_with("22/3,")).unwrap();
    let [_, _, optimum, _, board] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
    let (optimum, moved) = (
        optimum.parse::<usize>().unwrap(),
        board.replacen('N', "@", 1).replacen('*', "N", 1).replace('@', "*"),
    );
    let unproven = |row_instead: &str, options: &str, words: &str| {
        scratch.write("table.csv", table.replace(row, row_instead));
        scratch.run(&format!("{CHECKER} {SEVEN} {options} < trees")).expect(1, words);
    };
    unproven(&format!("22/3,optimal,{optimum},{},{board}", optimum + 1), "", "nothing settles 7x7 with d = ");
    unproven(&format!("22/3,optimal,{0},{0},{board}", optimum - 1), "", "has another value or cost");
    unproven(&format!("22/3,optimal,{optimum},{optimum},{moved}"), "", "has another value or cost");
    unproven("22/3,infeasible,,,", "", "unproven: impossible 22/3");
    unproven("", "--spectrum", "unproven: spectrum of the 582 values");
    unproven(row, "--max-obstacles 3", "its board does not fit the query");
    ["--torus", "--piece camel"].into_iter().for_each(|rules| unproven(row, rules, "does not hold"));
}

/// Each instruction of a stream, with its length in front.
fn instructions(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let next = || {
        let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
        bytes.split_off(..4 + length).map(<[u8]>::to_vec)
    };
    std::iter::from_fn(next).collect()
}

#[test]
#[ignore = "needs lake"]
fn an_altered_proof_is_rejected() {
    let scratch = prepared();
    scratch
        .run(&format!(
            "sed -Ei '1!{{/^(9\\/4|22\\/3|40|161\\/4|61\\/4),/!d}}' table.csv; rk prove {SEVEN} > trees"
        ))
        .expect(0, "");
    let bytes = std::fs::read(scratch.path("trees")).unwrap();
    let (signature, steps) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let check = |alter: &dyn Fn(&mut Vec<Vec<u8>>)| {
        let mut steps = instructions(steps);
        alter(&mut steps);
        scratch.write("altered", [signature.to_vec(), steps.concat()].concat());
        scratch.run(&format!("{CHECKER} {SEVEN} < altered"))
    };
    let first = |steps: &[Vec<u8>], kind: u8| steps.iter().position(|step| step[4] == kind).unwrap();
    check(&|_| {}).expect(0, "accepted: atLeast 22/3");
    check(&|steps| drop(steps.pop())).expect(1, "nothing settles");
    check(&|steps| _ = steps.last_mut().unwrap().pop()).expect(1, "damaged or cut short");
    // One more wall in every goal, and then no multiplier in any sum.
    check(&|steps| steps.iter_mut().filter(|step| step[4] == 0).for_each(|goal| goal[10] += 1))
        .expect(1, "does not hold");
    check(&|steps| steps.iter_mut().filter(|step| step[4] == 8).for_each(|sum| sum[6..].fill(0)))
        .expect(1, "does not hold");
    for (kind, place) in [(4, 6), (5, 8), (6, 6)] {
        // The root of a cut, the first square's image, and the void square are each said to be off the board.
        let run = check(&|steps| {
            let index = first(steps, kind);
            steps[index][place] = 99;
        });
        run.expect(1, "does not hold");
    }
    let early_mirror = |steps: &mut Vec<Vec<u8>>| {
        let mirror = first(steps, 5);
        let split = steps[..mirror].iter().rposition(|step| [1, 2].contains(&step[4])).unwrap();
        steps.insert(split + 1, steps[mirror].clone());
    };
    check(&early_mirror).expect(1, "does not hold");
    scratch.run(&format!("{CHECKER} {SEVEN} < table.csv")).expect(1, "no stream of proof trees");
}

/// The statement in Lean and the library were written apart, so this holds each against the other.
#[test]
#[ignore = "needs lake"]
fn the_tables_of_random_queries_are_accepted() {
    let (scratch, mut random, mut rows) = (prepared(), Rng::with_seed(3), 0);
    for _ in 0..25 {
        let (size, is_exact) = (format!("{}x{}", random.u8(1..=5), random.u8(2..=5)), random.u8(..4) > 0);
        let piece = random.choice(["knight", "knight", "king", "wazir", "camel", "ferz+0,2"]).unwrap();
        let objective =
            if is_exact { "obstacles" } else { random.choice(["obstacles", "area", "side"]).unwrap() };
        let pins = ["--start a1", "--open b1", "--blocked 0,1"]
            .into_iter()
            .filter(|_| is_exact)
            .take(if size.starts_with('1') { 2 } else { 3 });
        let extras = Vec::from_iter(
            pins.chain(["--torus", "--degree 2..3", "--max-obstacles 4"]).filter(|_| random.u8(..4) == 0),
        );
        let query = format!(
            "--{}board {size} --piece {piece} --minimize {objective} {}",
            if is_exact { "" } else { "max-" },
            extras.join(" ")
        );
        let spectrum = if is_exact && !query.contains("--max-obstacles") { "--spectrum" } else { "" };
        let targets = "for d in 1 2 3 4 5 6 7 8; do seq -f %g/$d $((2 * d)) 2 200; done";
        scratch.run(&format!("rm -f t.jsonl; {targets} | rk atlas --targets - {query} -o t.jsonl && rk report t.jsonl --format csv -o t.csv")).expect(0, "");
        let run = scratch.run(&format!(
            "set -o pipefail; rk prove t.csv {query} {spectrum} | {CHECKER} t.csv {query} {spectrum}"
        ));
        let unproven =
            run.out.lines().find(|line| line.starts_with("unproven") || line.starts_with("rejected"));
        assert!(run.code == Some(0), "{query}: {unproven:?} {}", run.err);
        rows += run.out.matches("attained").count();
    }
    assert!(rows > 250, "{rows}");
}

#[test]
#[ignore = "needs lake"]
fn parts_are_kept_and_a_missing_one_leaves_its_rows_unproven() {
    let scratch = prepared();
    let check = |more: &str| scratch.run(&format!("{CHECK} {SEVEN} --state run {more}"));
    check("--shard=2/3").expect(3, "part 2/3 is kept");
    check("--shard 4/3").expect(2, "is not a shard");
    scratch.run("echo '[[ $3 = 1000000/* ]] || exit 9' > dying; chmod +x dying").expect(0, "");
    // A prover that dies leaves no verdict, and what was kept is not proven again.
    let broken = |parts| {
        scratch.run(&format!(
            "{} {SEVEN} --state run --parts {parts}",
            CHECK.replace("=returned-knight", "=./dying")
        ))
    };
    let accepted = |run: Run| run.out.matches("accepted: ").count();
    assert!((100..500).contains(&accepted(broken(3).expect(1, "claims are unproven"))));
    check("--parts 3").expect(0, "all 583 claims are accepted");
    broken(3).expect(0, "all 583 claims are accepted");
    scratch.write("table.csv", scratch.read("table.csv") + "9999,infeasible,,,\n");
    assert_eq!(accepted(broken(3).expect(1, "584 of 584")), 0);
}

#[test]
#[ignore = "needs lake"]
fn a_saved_table_reads_the_same_and_what_is_not_covered_is_named() {
    let scratch = prepared();
    let (table, list) = (scratch.read("table.csv"), |options: &str| {
        scratch.run(&format!("{CHECKER} {SEVEN} --list {options}"))
    });
    let clean = list("").expect(0, "claimed: atLeast 2 ").out;
    scratch.write(
        "table.csv",
        format!("\u{feff}\"{}\"\r\n\r\n", table.trim().replace(',', "\",\"").replace('\n', "\"\r\n\"")),
    );
    assert_eq!(list("").out, clean);
    list("--piece rook").expect(2, "only leapers, and \"rook\" names none");
    list("--count").expect(2, "does not cover the option \"--count\"");
    for (from, to, words) in [
        (",", ";", "with commas between the columns"),
        ("obstacles_lower_bound", "squares_lower_bound", "the column \"squares_lower_bound\""),
        ("\n2,", "\n0,", "line 2: the theorem does not cover the value 0"),
        ("\n2,optimal", "\n2,unknown", "line 2: the status \"unknown\""),
        ("N", "n", "line 2: a board has only"),
    ] {
        scratch.write("table.csv", table.replace(from, to));
        list("").expect(2, words);
    }
    scratch.write("table.csv", &table);
    scratch
        .run(&format!("{CHECK} table.csv --board 7"))
        .expect(2, "the table minimises [obstacles], and the query []");
    scratch.run(&format!("{CHECK} fewest-squares")).expect(2, "does not cover the table fewest-squares");
}

#[test]
#[ignore = "needs lake and rate"]
fn sat_cases_are_written_as_lrat_that_leans_own_checker_accepts() {
    let scratch = prepared();
    scratch
        .run("rk solve 9/4 --board 6 --certificate proof; \"$PROJECT/verified/write-lrat\" proof out")
        .expect(0, "1 proofs are written");
    let check = "\"$PROJECT/verified/.lake/build/bin/lrat\" out/*.cnf out/*.lrat";
    scratch.run(&format!("sed -i '$d' out/*.lrat; {check}")).expect(1, "does not refute");
}
