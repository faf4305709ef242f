//! True certificates verify, and every kind of tampering is rejected.

use serde_json::{Value, json};

use crate::support::Scratch;

/// Certifies a query into the folder `proof`, and checks that it verifies.
fn certified(query: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("rk solve {query} --certificate proof; rk verify proof")).expect(0, "accepted");
    scratch
}

const FEWEST: &str = "22/3 --board 5 --minimize obstacles";

fn edit(scratch: &Scratch, change: impl FnOnce(&mut Value)) {
    let mut index = serde_json::from_str(&scratch.read("proof/certificate.json")).unwrap();
    change(&mut index);
    scratch.write("proof/certificate.json", index.to_string());
}

#[track_caller]
fn rejects(scratch: &Scratch, words: &str) {
    scratch.run("rk verify proof").expect(1, words);
}

#[test]
fn true_claims_are_accepted() {
    for query in [
        "9/4 --board 6",
        "93/47",
        "100 --board 4",
        "22/3",
        "167 --minimize area",
        "22/3 --minimize side,obstacles",
        "6 --board 4 --torus --piece king --start a1 --blocked b2 --minimize obstacles",
    ] {
        certified(query);
    }
}

#[test]
fn certificates_and_results_of_format_1_still_open() {
    let scratch = Scratch::new();
    scratch.run("rk verify \"$PROJECT/tests/format-1/certificate\"").expect(0, "accepted");
    scratch.run("rk report \"$PROJECT/tests/format-1/atlas.jsonl\"").expect(0, "settled");
    scratch.run("cp \"$PROJECT/tests/format-1/atlas.jsonl\" old; rk atlas --range 2..4 --board 4 --minimize obstacles --shard 1/2 -o old").expect(0, " 0 of them in this run");
}

#[test]
fn a_changed_claim_is_rejected() {
    let scratch = certified("9/4 --board 6");
    edit(&scratch, |index| index["claim"]["query"]["board"] = json!("7x7"));
    rejects(&scratch, "no proof");
    edit(&scratch, |index| index["cases"][0]["size"] = json!("7x7"));
    scratch.run("cd proof; for kind in cnf drat; do mv 6x6-degree-8.$kind 7x7-degree-8.$kind; done");
    rejects(&scratch, "7x7");

    let scratch = certified("22/3 --minimize area");
    edit(&scratch, |index| index["claim"]["target"] = json!("8"));
    rejects(&scratch, "not 8");
    let inflated = json!({"format": 1, "target": "22/3", "status": "optimal", "board": ["...#", "..N#", "..##", "...#"], "objectives": [{"name": "area", "value": 16, "lower_bound": 16}], "method": "", "reason": null, "query": {"minimize": ["area"]}});
    edit(&scratch, |index| index["claim"] = inflated);
    rejects(&scratch, "no proof");
}

#[test]
fn a_bound_behind_an_unproven_objective_is_rejected() {
    let scratch = certified("6 --minimize area,obstacles");
    edit(&scratch, |index| {
        index["claim"]["status"] = json!("feasible");
        index["claim"]["objectives"][0]["lower_bound"] = json!(0);
    });
    rejects(&scratch, "after one that is not proven least");
}

#[test]
fn a_dropped_case_or_a_false_count_is_rejected() {
    let scratch = certified(FEWEST);
    edit(&scratch, |index| index["cases"][0]["reason"] = json!("too_few_edges"));
    rejects(&scratch, "counting does not rule it out");
    edit(&scratch, |index| drop(index["cases"].as_array_mut().unwrap().remove(0)));
    rejects(&scratch, "no proof");
}

#[test]
fn a_swapped_formula_is_rejected() {
    let scratch = certified(FEWEST);
    scratch.run("cd proof; for kind in cnf drat; do cp 5x5-degree-6.$kind 5x5-degree-3.$kind; done");
    rejects(&scratch, "is not the formula");
}

#[test]
fn an_unsound_cut_or_symmetry_rule_is_rejected() {
    let scratch = certified(FEWEST);
    edit(&scratch, |index| index["cases"][0]["cuts"] = json!([(0..25).collect::<Vec<_>>()]));
    rejects(&scratch, "cut 1 is not sound");
    edit(&scratch, |index| drop(index["cases"][0]["starts"].as_array_mut().unwrap().pop()));
    rejects(&scratch, "is left out");
}

#[test]
fn a_truncated_proof_is_rejected() {
    let scratch = certified(FEWEST);
    let proof = std::fs::read(scratch.path("proof/5x5-degree-3.drat")).unwrap();
    for kept in [&proof[..proof.len() / 2], b""] {
        scratch.write("proof/5x5-degree-3.drat", kept);
        rejects(&scratch, "without deriving the empty clause");
    }
    scratch.write("proof/5x5-degree-3.drat", "0\n");
    rejects(&scratch, "does not follow");
}

/// Claims that an achievable target is impossible, with the right formula and the proof that a
/// solver writes while it satisfies that formula.
#[test]
fn the_proof_of_a_satisfiable_run_is_rejected() {
    let scratch = Scratch::new();
    scratch.script("spy", &format!("cp \"$1\" {}; exit 1", scratch.path("formula").display()));
    scratch.run("rk solve 21/4 --board 5 --solver ./spy; rk solve 9/4 --board 5 --certificate proof; rm proof/5x5*; mv formula proof/5x5-degree-8.cnf");
    edit(&scratch, |index| {
        (index["claim"]["target"], index["cases"][0]["edges"], index["cases"][0]["cuts"]) =
            (json!("21/4"), json!(21), json!([]));
    });
    let mut solver = varisat::Solver::new();
    solver.write_proof(
        std::fs::File::create(scratch.path("proof/5x5-degree-8.drat")).unwrap(),
        varisat::ProofFormat::Drat,
    );
    solver.add_dimacs_cnf(scratch.read("proof/5x5-degree-8.cnf").as_bytes()).unwrap();
    assert!(solver.solve().unwrap());
    solver.close_proof().unwrap();
    rejects(&scratch, "without deriving the empty clause");
}

#[test]
fn an_unfinished_certificate_says_so_and_a_killed_one_never_appears() {
    let scratch = Scratch::new();
    scratch
        .run("rk solve 88/5 --board 8 --minimize obstacles --time-limit 2s --certificate proof")
        .expect(0, "incomplete");
    assert!(scratch.read("proof/certificate.json").contains("\"unproven\""));
    rejects(&scratch, "have no proof");
    scratch.run("rk solve 8 --certificate proof").expect(2, "already exists");

    let mut child =
        scratch.start("exec returned-knight solve 88/5 --board 8 --minimize obstacles --certificate killed");
    crate::support::wait_until(|| scratch.run("ls .unfinished-*/*.drat").code == Some(0));
    child.kill().unwrap();
    child.wait().unwrap();
    scratch.run("rk verify killed").expect(2, "cannot read");
}

#[test]
#[ignore = "needs rate"]
fn rate_accepts_our_proofs() {
    for query in [
        "9/4 --board 6",
        FEWEST,
        "167 --minimize area",
        "16 --board 6 --minimize obstacles",
        "0 --board 3 --torus --minimize obstacles",
    ] {
        certified(query).run("for formula in proof/*.cnf; do rate --skip-unit-deletions $formula ${formula%.cnf}.drat || exit 1; done").expect(0, "s VERIFIED");
    }
}
