//! True certificates verify, and every kind of tampering is rejected.

use serde_json::{Value, json};

use crate::support::{Run, Scratch, wait_until};

/// Certifies a query into the folder `proof`, and checks that it verifies.
fn certified(query: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("rk solve {query} --certificate proof; rk verify proof")).expect(0, "accepted");
    scratch
}

/// With no limit on obstacles, its proof is in DRAT.
const HOLE: &str = "9/4 --board 5";
const FEWEST: &str = "22/3 --board 5 --minimize obstacles";
/// Its proof takes many seconds.
const HARD: &str = "200/7 --board 11 --minimize obstacles";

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
fn certificates_of_format_2_still_open() {
    for (name, words) in [
        ("single", "needs exactly obstacles"),
        ("table", "rows are covered"),
        ("pinned", "rows are covered"),
        ("spectrum", "rows are covered"),
    ] {
        Scratch::new().run(&format!("rk verify \"$PROJECT/tests/format-2/{name}\"")).expect(0, words);
    }
}

#[test]
fn a_changed_claim_is_rejected() {
    let scratch = certified("9/4 --board 6");
    edit(&scratch, |index| index["claim"]["query"]["board"] = json!("7x7"));
    rejects(&scratch, "no proof");
    edit(&scratch, |index| index["cases"][0]["size"] = json!("7x7"));
    scratch.run(
        "cd proof; for kind in cnf drat; do mv 6x6-degree-8-edges-9.$kind 7x7-degree-8-edges-9.$kind; done",
    );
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
    let scratch = certified(HOLE);
    scratch.run("rk solve 9/4 --board 6 --certificate other; for kind in cnf drat; do cp other/*.$kind proof/5x5-degree-8-edges-9.$kind; done");
    rejects(&scratch, "is not the formula");

    let (scratch, name) = (certified(HOLE), "proof/5x5-degree-8-edges-9.cnf");
    let formula = scratch.read(name);
    scratch.write(name, formula.replace('\n', "\r\n"));
    scratch.run("rk verify proof").expect(0, "accepted");
    for hidden in
        [formula.clone() + &"\r".repeat(2 * formula.len()) + "0\n", formula.replacen(" 1", " 1\r", 9)]
    {
        scratch.write(name, hidden);
        rejects(&scratch, "is not the formula");
    }
}

#[test]
fn an_unsound_cut_or_symmetry_rule_is_rejected() {
    let scratch = certified(HOLE);
    edit(&scratch, |index| index["cases"][0]["cuts"] = json!([(0..25).collect::<Vec<_>>()]));
    rejects(&scratch, "cut 1 is not sound");
    edit(&scratch, |index| drop(index["cases"][0]["starts"].as_array_mut().unwrap().pop()));
    rejects(&scratch, "is left out");

    let scratch = certified("9/4 --board 8 --minimize obstacles");
    edit(&scratch, |index| {
        drop(index["cases"][0]["lemma"]["start"]["squares"].as_array_mut().unwrap().pop())
    });
    rejects(&scratch, "is left out");
}

#[test]
fn a_truncated_proof_is_rejected() {
    let (scratch, name) = (certified("9/4 --board 6"), "proof/6x6-degree-8-edges-9.drat");
    let proof = std::fs::read(scratch.path(name)).unwrap();
    for kept in [&proof[..proof.len() / 2], b""] {
        scratch.write(name, kept);
        scratch.run("rk verify proof").expect(1, name.trim_start_matches("proof/"));
    }
    rejects(&scratch, "without deriving the empty clause");
    scratch.write(name, "0\n");
    rejects(&scratch, "does not follow");
}

#[test]
fn a_lemma_serves_only_the_cases_that_it_covers() {
    for (key, value) in [
        ("least_edges", json!(10)),
        ("most_edges", json!(8)),
        ("most_obstacles", json!(18)),
        ("size", json!("8x9")),
        ("start", json!({"degree": 7, "squares": [], "connected": false})),
    ] {
        let scratch = certified("9/4 --board 8 --minimize obstacles");
        edit(&scratch, |index| index["cases"][0]["lemma"][key] = value);
        rejects(&scratch, "have no proof");
    }
}

/// Spoils a proof in each way in turn, and calls `judge` with the words that `verify` is to say.
fn spoil_cutting_planes(judge: impl Fn(&Scratch, &str)) {
    let scratch = certified("16 --board 8 --minimize obstacles");
    let stem = "proof/8x8-edges-8-64-obstacles-13";
    let (name, statement) = (format!("{stem}.pbp"), scratch.read(&format!("{stem}.opb")));
    let proof = scratch.read(&name);
    let lines: Vec<&str> = proof.split_inclusive('\n').collect();
    let is_leaf = |&at: &usize| lines[at].starts_with("pol") && lines[at - 1].starts_with("pbc");
    let sum = (1..lines.len()).find(is_leaf).unwrap();
    let with = |first: usize, count: usize, new: &str| {
        [&lines[..first], &[new], &lines[first + count..]].concat().concat()
    };
    let (head, tail) = lines[sum].rsplit_once(" *").unwrap();
    for (spoilt, words) in [
        (with(sum - 1, 3, ""), ".pbp: line"),
        (with(sum, 1, &format!("{head}00 *{tail}")), "does not reach a contradiction"),
        (lines[..lines.len() / 2].concat(), "is cut off"),
        (lines[..lines.len() - 2].concat(), "is cut off"),
        (proof.replacen(" inside_0_0 inside_", " inside_0_0 wall_", 1), "does not keep every row"),
    ] {
        scratch.write(&name, spoilt);
        judge(&scratch, words);
    }

    // The claim that one more is needed, with a true board and the statement that it calls for.
    scratch.run(&format!("rm {stem}.*"));
    let stem = stem.replace("-13", "-14");
    scratch.write(
        &format!("{stem}.opb"),
        statement.replace("At most 13", "At most 14").replace(">= 51 ;", ">= 50 ;"),
    );
    scratch.write(&format!("{stem}.pbp"), &proof);
    scratch.write(
        "proof/certificate.json",
        scratch.read("proof/certificate.json").replace("obstacles\":13", "obstacles\":14"),
    );
    edit(&scratch, |index| {
        index["claim"]["objectives"][0] = json!({"name": "obstacles", "value": 15, "lower_bound": 15});
        for of_the_old_board in ["start_degree", "edges", "squares"] {
            index["claim"].as_object_mut().unwrap().remove(of_the_old_board);
        }
        index["claim"]["board"] = json!([
            "N...##..", "...###..", ".#.##...", "#####...", ".#.#....", "........", "........", "........"
        ]);
    });
    judge(&scratch, "does not reach a contradiction");
}

#[test]
fn a_spoilt_cutting_planes_proof_is_rejected() {
    spoil_cutting_planes(rejects);
}

#[test]
#[ignore = "needs veripb"]
fn veripb_rejects_a_spoilt_proof_too() {
    spoil_cutting_planes(|scratch, _| {
        assert!(!scratch.run("veripb proof/*.opb proof/*.pbp").expect(1, "Error").out.contains("s VERIFIED"));
        assert!(scratch.run("\"$PROJECT/data/recheck\" proof").err.contains("not accepted"));
    });
}

#[test]
#[ignore = "needs rate and veripb"]
fn outside_checkers_accept_our_proofs() {
    for query in [
        "9/4 --board 6",
        "167 --minimize area",
        "0 --board 3 --torus --minimize obstacles",
        "9/4 --board 8 --minimize obstacles",
        "12/5 --max-board 7 --minimize obstacles",
        "30 --board 6 --torus --minimize obstacles",
        "22/3 --board 6x7 --piece king --start b2 --open c3 --blocked e5 --minimize obstacles",
    ] {
        certified(query).run("\"$PROJECT/data/recheck\" proof").expect(0, "proofs accepted");
    }
}

#[test]
#[ignore = "needs cadical and rate"]
fn an_outside_solver_certifies_and_does_not_search() {
    let scratch = Scratch::new();
    let run = scratch
        .run("rk solve 13/4 --board 6 --minimize obstacles --certificate proof --certify-with cadical");
    assert!(!run.expect(0, "certificate written").err.contains("cadical"));
    scratch.run("rk verify proof").expect(0, "by DRAT proof: 1)");
    scratch.run("\"$PROJECT/data/recheck\" proof").expect(0, "1 proofs accepted");
}

#[test]
fn an_outside_solver_is_not_taken_at_its_word() {
    let scratch = Scratch::new();
    scratch.script("liar", "echo s UNSATISFIABLE; echo 0 > \"$2\"; exit 20");
    let command = format!("rk solve {FEWEST} --certificate proof");
    scratch.run(&format!("{command} --certify-with ./liar")).expect(4, "liar wrote no valid DRAT proof");
    rejects(&scratch, "have no proof");
    scratch.run(&format!("{command} --certify-with ./missing")).expect(4, "cannot run");
    scratch.run(&format!("{command}; rk verify proof")).expect(0, "accepted");
    scratch.run("rk solve 8 --certify-with cadical").expect(2, "--certificate");
}

/// Claims that an achievable target is impossible, with the right formula and the proof that a
/// solver writes while it satisfies that formula.
#[test]
fn the_proof_of_a_satisfiable_run_is_rejected() {
    let scratch = Scratch::new();
    scratch.script("spy", &format!("cp \"$1\" {}; exit 1", scratch.path("formula").display()));
    scratch.run("rk solve 21/4 --board 5 --solver ./spy; rk solve 9/4 --board 5 --certificate proof; rm proof/5x5*; mv formula proof/5x5-degree-8-edges-21.cnf");
    edit(&scratch, |index| {
        (index["claim"]["target"], index["cases"][0]["edges"], index["cases"][0]["cuts"]) =
            (json!("21/4"), json!(21), json!([]));
    });
    let mut solver = varisat::Solver::new();
    solver.write_proof(
        std::fs::File::create(scratch.path("proof/5x5-degree-8-edges-21.drat")).unwrap(),
        varisat::ProofFormat::Drat,
    );
    solver.add_dimacs_cnf(scratch.read("proof/5x5-degree-8-edges-21.cnf").as_bytes()).unwrap();
    assert!(solver.solve().unwrap());
    solver.close_proof().unwrap();
    rejects(&scratch, "without deriving the empty clause");
}

#[test]
fn an_unfinished_certificate_says_why_and_is_carried_on() {
    let scratch = Scratch::new();
    scratch.script("idle", "touch \"$TMPDIR/../begun\"; exec sleep 1000");
    let command = format!("returned-knight solve {FEWEST} --certificate proof");
    scratch
        .run(&format!("{command} --certify-with ./idle --time-limit 2s"))
        .expect(3, "reached the time limit");
    assert!(scratch.read("proof/certificate.json").contains("\"unproven\""));
    rejects(&scratch, "have no proof");
    scratch.run("rk solve 8 --certificate proof").expect(2, "with an unfinished certificate for 22/3");
    scratch.run("echo 8 | rk solve --batch - --certificate proof").expect(2, "already exists");

    scratch.run("rm begun");
    let child = scratch.start(&format!("exec {command} --certify-with ./idle --time-limit none"));
    wait_until(|| scratch.path("begun").exists());
    scratch.run(&command).expect(2, "another process is writing");
    scratch.run(&format!("kill -INT {}", child.id()));
    assert!(!Run::of(child).expect(3, "it was interrupted").err.contains("--time-limit"));

    scratch.run(&format!("{command}; rk verify proof")).expect(0, "accepted");
    scratch.run(&command).expect(2, "already exists");
    scratch
        .run("mkdir mine; echo text > mine/proofs.jsonl; rk solve 8 --certificate mine")
        .expect(2, "already exists");
}

#[test]
fn a_stop_in_the_middle_of_a_proof_leaves_no_part_of_it() {
    let scratch = Scratch::new();
    let child =
        scratch.start(&format!("exec returned-knight solve {HARD} --time-limit none --certificate proof"));
    wait_until(|| scratch.run("find proof -name '.unfinished-*' -size +100k | grep .").code == Some(0));
    scratch.run(&format!("kill -INT {}", child.id()));
    Run::of(child).expect(3, "it was interrupted");
    assert_eq!(scratch.run("ls -A proof").out, "certificate.json\nproofs.jsonl\n");
}

#[test]
fn the_cases_that_counting_settles_are_told_apart() {
    let run = Scratch::new()
        .run("rk solve 9/4 --minimize area --certificate proof; rk verify proof")
        .expect(0, "accepted");
    let number_after = |text: &str, label: &str| -> usize {
        text.split_once(label)
            .unwrap()
            .1
            .split(|mark: char| !mark.is_ascii_digit())
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    let [cases, proofs, counted] =
        ["cases: ", "with a proof: ", "by counting: "].map(|label| number_after(&run.err, label));
    assert!(proofs > 0 && counted > 0 && proofs + counted == cases, "{}", run.err);
    assert_eq!(counted, number_after(&run.out, "cases by counting: "));
}
