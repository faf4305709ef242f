//! Certificates of whole tables.

use crate::support::{Scratch, wait_until};

const ATLAS: &str =
    "returned-knight atlas --spectrum --board 7 --minimize obstacles -o 7.jsonl --certificate proof";
const AGAINST_DATA: &str = "rk verify proof --table \"$PROJECT/data/fewest-obstacles-7x7.csv\"";

#[test]
fn a_published_table_is_certified_across_kills() {
    let scratch = Scratch::new();
    let listed = || scratch.read("proof/proofs.jsonl");
    let mut child = scratch.start(&format!("exec {ATLAS} --threads 1"));
    wait_until(|| listed().lines().count() >= 3);
    child.kill().unwrap();
    child.wait().unwrap();
    let before = listed();
    scratch.run("rk verify proof").expect(1, "of 583 rows are covered; the first that is not");
    // What a kill at a worse moment would leave, and a proof that was lost.
    scratch.run("printf '{\"reason\":\"cut' >> proof/proofs.jsonl; touch proof/.unfinished-part-x; rm $(ls proof/*.pbp.gz | head -1)");
    scratch.run(ATLAS).expect(0, "583 of 583 rows are covered");
    assert!(listed().starts_with(&before) && !scratch.path("proof/.unfinished-part-x").exists());
    scratch
        .run(AGAINST_DATA)
        .expect(0, "583 of 583 rows are covered (")
        .expect(0, "the whole spectrum, by the theorem");

    let finished = listed();
    scratch.run(ATLAS).expect(0, "583 of 583");
    assert_eq!(listed(), finished);
    scratch.run("gunzip proof/*.gz; rk verify proof").expect(0, "583 of 583");
    scratch.run("rk spectrum --board 7 --certificate proof").expect(2, "another query");
    scratch.run("rk solve 8 --certificate proof").expect(2, "already exists");
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_the_chessboard() {
    let command = "RETURNED_KNIGHT=returned-knight \"$PROJECT/data/certify\" fewest-obstacles-8x8 work";
    Scratch::new().run(command).expect(0, "830 of 830 rows are covered (").expect(0, "proofs accepted");
}

fn small_table() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("targets", "8\n22/3\n9/4\n1\n");
    let command = "rk solve --batch targets --board 6 --minimize obstacles --certificate proof --format csv -o table.csv";
    scratch.run(command).expect(0, "4 of 4 rows");
    scratch
}

#[test]
fn a_table_is_held_against_the_proofs_row_by_row() {
    let scratch = small_table();
    let table = scratch.read("table.csv");
    let check = |text: &str| {
        scratch.write("other.csv", text);
        scratch.run("rk verify proof --table other.csv --format json")
    };
    let covered = |text: &str| Vec::from_iter(check(text).records().iter().map(|row| row["covered"] == true));
    let saved = format!("\u{feff}{},,,,,,\r\n", table.replace('\n', "\r\n").replace("target,", "Target ,"));
    check(&saved).expect(0, "4 of 4");
    for delimiter in [";", "\t"] {
        check(&format!(" \n{}  \n", table.replace(',', delimiter))).expect(0, "4 of 4");
    }
    assert_eq!(covered(&table.replace("\n8,", "\n10,")), [false, true, true, true]);
    assert_eq!(
        covered(&format!("{table}22/3,infeasible,,,,,\n40,unknown,,0,,,\n")),
        [true, true, true, true, false, false]
    );

    // A true board that is not the best, with a claim that it is, and with none.
    let header = table.lines().next().unwrap();
    let row = |status: &str, least: &str| {
        format!("{header}\n2,{status},34,{least},N*****/**1***/******/******/******/******,,\n")
    };
    check(&row("optimal", "34")).expect(1, "have no proof");
    check(&row("feasible", "0")).expect(0, "but 1 of them claim no optimum");
    check(&row("optimal", "34.0")).expect(1, "have no proof");
    check(&row("feasible", "0.5")).expect(2, "not a whole number");

    check(header).expect(1, "no rows");
    check(&format!("sep=,\nMy table,,\n{table}")).expect(0, "4 of 4");
    check(&format!("8,infeasible,,,,,\n{table}")).expect(2, "line 1");
    check("8\n").expect(2, "a header must name the column target");
    check(&table.replace("obstacles", "area")).expect(2, "the table minimises [area]");
    check(&table.replace("\n22/3,", "\n22-Mar,")).expect(2, "line 3");
    check(&format!("{table}8,optimal\n")).expect(2, "line 6");
}

#[test]
fn a_bad_proof_uncovers_its_rows_and_no_others() {
    let scratch = small_table();
    let run = scratch
        .run("for file in proof/*.drat.gz; do truncate -s 99 $file; done; rk verify proof --format csv");
    assert!(run.expect(1, "3 of 4 rows").out.contains("\n9/4,false,"));

    // An outside checker may be shown either copy of a statement.
    let scratch = small_table();
    scratch
        .run("for file in proof/*.opb.gz; do echo '>= 1 ;' > ${file%.gz}; done; rk verify proof")
        .expect(1, "is not the formula");
}

#[test]
fn rows_are_added_to_a_folder_and_unknown_ones_are_left_out() {
    let scratch = small_table();
    let add = |target: &str, more: &str| {
        scratch.run(&format!(
            "echo {target} | rk solve --batch - --board 6 --minimize obstacles --certificate proof {more}"
        ))
    };
    add("40", "").expect(0, "5 of 5 rows");
    add("26/7", "--backend sat --time-limit 0s").expect(3, "their answers are unknown: 1");
    scratch.run("rk verify proof; rk report proof/claims.jsonl").expect(0, "5 of 5").expect(0, "5 settled");
}

#[test]
fn the_output_may_share_the_folder_and_a_closed_pipe_is_no_success() {
    let scratch = small_table();
    let command = "rk solve --batch targets --board 6 --minimize obstacles --certificate proof";
    scratch.run(&format!("{command} -o proof/boards.txt")).expect(0, "4 of 4 rows");
    let closed = "set -o pipefail; rk spectrum --board 12 --format json --certificate other | head -c 1";
    scratch.run(closed).expect(2, "the certificate was not written");
}

#[test]
fn the_holes_of_a_spectrum_are_claims_too() {
    let scratch = Scratch::new();
    scratch.run("rk spectrum --board 5 --certificate proof").expect(0, "certificate written");
    scratch
        .run("rk verify proof --format csv")
        .expect(0, "\ndegree 1 with 47 edges,true,")
        .expect(0, "; they are the whole spectrum\n");
    let index = scratch.read("proof/certificate.json");
    for (hole, words) in [("2,\"edges\":20", "have no proof"), ("0,\"edges\":0", "a hole needs")] {
        scratch.write(
            "proof/certificate.json",
            index.replace("\"holes\":[", &format!("\"holes\":[{{\"degree\":{hole}}},")),
        );
        scratch.run("rk verify proof").expect(1, words);
    }
}

#[test]
fn every_column_that_we_write_is_checked() {
    let scratch = small_table();
    let table = scratch.run("rk solve 22/3 --board 6..6 --minimize obstacles --format csv --details").out;
    let rows: Vec<Vec<String>> = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(table.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect();
    let with = |name: &str, text: &str| {
        let (mut names, mut cells) = (rows[0].clone(), rows[1].clone());
        match names.iter().position(|other| other == name) {
            Some(place) => cells[place] = text.to_owned(),
            None => (names.push(name.to_owned()), cells.push(text.to_owned())).0,
        }
        scratch.write("other.csv", format!("{}\n{}\n", names.join("\t"), cells.join("\t")));
        scratch.run("rk verify proof --table other.csv")
    };
    for name in
        ["p", "q", "decimal", "start_degree", "edges", "squares", "rows", "columns", "size", "area", "side"]
    {
        with(name, "99").expect(1, &format!("the column {name} has \"99\", but it is"));
    }
    for (name, text, code) in [
        ("decimal", "7,33", 0),
        ("decimal", "7.333333333", 0),
        ("decimal", "7.34", 1),
        ("decimal", "7", 1),
        ("edges", "many", 1),
        ("return_time", "22/3", 0),
        ("return_time", "8", 1),
        ("numerator", "8", 1),
        ("area", "36.0", 0),
        ("piece", "knight", 0),
        ("piece", "camel", 1),
        ("max_obstacles", "30", 1),
    ] {
        with(name, text).expect(code, "rows are covered");
    }
    with("count", "99").expect(0, "the column count is not checked");
}

#[test]
fn rows_for_one_target_count_once() {
    let scratch = small_table();
    let repeated =
        "(head -1 table.csv; for _ in 1 2 3 4 5; do sed -n 2p table.csv; done) | rk verify proof --table -";
    scratch
        .run(repeated)
        .expect(0, "1 of 1 rows")
        .expect(0, "count once: 4")
        .expect(0, "whole spectrum, since 2 has no row");
    scratch
        .run("(cat table.csv; echo 8,infeasible,,,,,) | rk verify proof --table -")
        .expect(1, "3 of 4 rows");
}

#[test]
fn a_rerun_prints_the_better_answer_of_its_folder() {
    let scratch = small_table();
    let hasty = "--board 6 --minimize obstacles --time-limit 0s --format json";
    let (fresh, held) =
        (format!("echo 22/3 | rk solve --batch - {hasty}"), scratch.read("proof/claims.jsonl"));
    assert_eq!(scratch.run(&fresh).records()[0]["status"], "feasible");
    assert_eq!(scratch.run(&format!("{fresh} --certificate proof")).records()[0]["status"], "optimal");
    assert_eq!(scratch.read("proof/claims.jsonl"), held);

    // A folder with the optimum, whose proofs are still to be written.
    scratch.script("broken", "exit 1");
    scratch
        .run("rk solve 22/3 --board 6 --minimize obstacles --certificate single --certify-with ./broken")
        .expect(4, "broken");
    let rerun =
        scratch.run(&format!("rk solve 22/3 {hasty} --certificate single")).expect(3, "it is incomplete");
    assert_eq!(rerun.records()[0]["status"], "optimal");
}
