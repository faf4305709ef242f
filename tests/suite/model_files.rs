//! Exported models, families of them, and the way back from each solver's output.

use crate::{outside::KNOWN, support::Scratch};

#[test]
fn the_small_exported_models_are_current() {
    let scratch = Scratch::new();
    scratch.run("bash \"$PROJECT/models/examples/make\" . && for file in 22-3-*; do cmp $file \"$PROJECT/models/examples/$file\" || exit 1; done").expect(0, "");
    scratch.run("echo 's UNSATISFIABLE' | rk export 8 --board 3 --decode -").expect(2, "no solution");
    scratch.run("echo 'v 1 10 0' | rk export 8 --board 3 --decode -").expect(2, "the solution is wrong");
}

#[test]
fn a_model_of_one_size_has_no_area_to_minimise() {
    let scratch = Scratch::new();
    scratch.run("rk export 8 --board 3 --minimize area --format lp").expect(0, "no area to minimise");
    assert_eq!(
        scratch.run("rk export 8 --board 3 --minimize obstacles --format lp").expect(0, "End").err,
        ""
    );
}

#[test]
fn a_family_never_overwrites_and_lists_what_it_wrote() {
    let scratch = Scratch::new();
    scratch.write("list", "22/3\n1\n");
    scratch.run("rk export --targets list --board 3x4").expect(2, "add -o DIR");
    scratch.run("rk export --targets list --board 3x4 -o family").expect(0, "manifest.csv");
    assert_eq!(
        scratch.run("cut -d, -f1-6 family/manifest.csv").out,
        "file,target,board,max_obstacles,answer,fewest_obstacles\n\
         1.cnf,1,3x4,,unsatisfiable,\n\
         22-3_at-most-0.cnf,22/3,3x4,0,unsatisfiable,1\n\
         22-3_at-most-1.cnf,22/3,3x4,1,satisfiable,1\n"
    );
    scratch
        .run("rk export 22/3 --board 3x4 --max-obstacles 1 | cmp - family/22-3_at-most-1.cnf")
        .expect(0, "");
    let sizes = scratch.run("tail -n 1 family/manifest.csv | cut -d, -f7-9 | tr , ' '").out;
    let measure = "file=family/22-3_at-most-1.cnf; echo $(sed -n 's/^p cnf//p' $file) $(wc -c < $file)";
    assert_eq!(scratch.run(measure).out, sizes);
    scratch.run("rk export --spectrum --board 3x4 -o family").expect(2, "is not empty");
}

#[test]
fn cplex_xml_is_decoded() {
    let scratch = Scratch::new();
    let variable = |name: &str| format!("<variable name=\"{name}\" index=\"0\" value=\"0.99999999\"/>\n");
    let values = ["inside_0_0", "inside_1_2", "start_0_0"].map(variable).concat();
    scratch.write(
        "out.sol",
        format!(
            "<?xml version = \"1.0\"?>\n<CPLEXSolution><variables>\n{values}</variables></CPLEXSolution>"
        ),
    );
    scratch.run("rk export 2 --board 3 --decode out.sol").expect(0, "obstacles: 2");
    scratch
        .run("sed s/0.99999999/0.5/ out.sol | rk export 2 --board 3 --decode -")
        .expect(2, "line 3: inside_0_0");
    scratch.run("head -n 3 out.sol | rk export 2 --board 3 --decode -").expect(2, "the XML is broken");
}

#[test]
#[ignore = "needs cadical"]
fn every_answer_in_a_manifest_is_right() {
    let scratch = Scratch::new();
    scratch.run("rk export --range 2..12 --board 4 --blocked a1 -o family").expect(0, "");
    let manifest = scratch.read("family/manifest.csv");
    assert!(manifest.lines().count() > 100);
    for row in manifest.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
        let code = if row[4] == "satisfiable" { 10 } else { 20 };
        scratch
            .run(&format!("cadical -q family/{}", row[0]))
            .expect(code, &format!("s {}", row[4].to_uppercase()));
    }
}

#[test]
#[ignore = "needs veripb"]
fn veripb_reads_our_opb_and_wcnf2022() {
    let scratch = Scratch::new();
    scratch.write(
        "empty.pbp",
        "pseudo-Boolean proof version 3.0\noutput NONE;\nconclusion NONE;\nend pseudo-Boolean proof;\n",
    );
    for (format, file) in [("opb", "model.opb"), ("wcnf2022", "model.wcnf")] {
        let export = format!("rk export 22/3 --board 3x4 --minimize obstacles --format {format} -o {file}");
        scratch.run(&format!("{export} && veripb {file} empty.pbp")).expect(0, "VERIFIED");
    }
}

#[test]
#[ignore = "needs cadical, cbc, glpsol, highs, scip and rc2.py"]
fn real_solvers_read_every_format() {
    // The format, a command that leaves its solution in `out`, and what it says if there is none.
    let runners = [
        ("wcnf", "rc2.py -vv model.wcnf > out", "UNSATISFIABLE"),
        ("wcnf2022", "rc2.py -vv model.wcnf > out", "UNSATISFIABLE"),
        ("opb", "scip -c 'read model.opb optimize write solution out quit'", "infeasible"),
        ("lp", "cbc model.lp solve solution out", "nfeasible"),
        ("mps", "cbc model.mps solve solution out", "nfeasible"),
        ("lp", "glpsol --lp model.lp -o out", "EMPTY"),
        ("mps", "glpsol --freemps model.mps -o out", "EMPTY"),
        ("lp", "glpsol --lp model.lp -w out", "EMPTY"),
        ("mps", "glpsol --freemps model.mps -w out", "EMPTY"),
        (
            "lp",
            "echo write_solution_style=1 > o; highs --options_file o --solution_file out model.lp",
            "Infeasible",
        ),
        (
            "mps",
            "echo write_solution_style=1 > o; highs --options_file o --solution_file out model.mps",
            "Infeasible",
        ),
        (
            "lp",
            "echo write_solution_style=2 > o; highs --options_file o --solution_file out model.lp",
            "EMPTY",
        ),
        (
            "mps",
            "echo write_solution_style=2 > o; highs --options_file o --solution_file out model.mps",
            "EMPTY",
        ),
        ("lp", "highs --solution_file out model.lp", "Infeasible"),
        ("mps", "highs --solution_file out model.mps", "Infeasible"),
    ];
    for (query, fewest) in KNOWN {
        for (format, command, none) in runners {
            let scratch = Scratch::new();
            let file = format!("model.{}", format.trim_end_matches("2022"));
            let run = scratch.run(&format!(
                "rk export {query} --minimize obstacles --format {format} -o {file} && {command}"
            ));
            match fewest {
                Some(fewest) => drop(
                    scratch
                        .run(&format!("rk export {query} --decode out"))
                        .expect(0, &format!("obstacles: {fewest}\n")),
                ),
                None => {
                    assert!(scratch.read("out").contains(none), "{query}, {command}: {run:?}");
                    scratch.run(&format!("rk export {query} --decode out")).expect(2, "holds no solution");
                }
            }
        }
        let scratch = Scratch::new();
        let bound = fewest.map_or(String::new(), |fewest| format!("--max-obstacles {}", fewest - 1));
        scratch.run(&format!("rk export {query} {bound} | cadical")).expect(20, "s UNSATISFIABLE");
        if let Some(fewest) = fewest {
            scratch
                .run(&format!(
                    "rk export {query} --max-obstacles {fewest} | cadical | rk export {query} --decode -"
                ))
                .expect(0, &format!("obstacles: {fewest}\n"));
        }
    }
}

#[test]
#[ignore = "needs minizinc"]
fn the_minizinc_model_gives_known_answers() {
    let (scratch, command) =
        (Scratch::new(), "minizinc --solver gecode \"$PROJECT/models/returned-knight.mzn\"");
    let board = scratch
        .run(&format!("{command} \"$PROJECT/models/example.dzn\" | tee out"))
        .expect(0, "==========")
        .out;
    let fewest = scratch.run("rk solve 22/3 --board 4 --minimize obstacles").out.matches('#').count();
    assert_eq!(board.matches('#').count(), fewest);
    scratch.run("rk check 22/3 out --board 4").expect(0, "accepted");
    scratch.run(&format!("{command} -D 'rows=3; columns=3; p=14; q=1'")).expect(0, "UNSATISFIABLE");
}

#[test]
#[ignore = "needs cbc and rc2.py"]
fn exported_objectives_give_the_optimum_in_their_order() {
    let scratch = Scratch::new();
    for objectives in ["squares", "squares,obstacles", "obstacles,squares"] {
        let query = format!("12 --board 4x4 --degree 1,2 --minimize {objectives}");
        let ours = &scratch.run(&format!("rk solve {query} --format json")).records()[0];
        for (format, solver) in [
            ("lp", "cbc m.lp solve solution out"),
            ("mps", "cbc m.mps solve solution out"),
            ("wcnf", "rc2.py -vv m.wcnf > out"),
        ] {
            let line = format!(
                "rk export {query} --format {format} -o m.{format} && {solver} && rk export {query} --decode out -o board"
            );
            scratch.run(&line).expect(0, "checked");
            let squares = &scratch.run("rk eval board --format json").records()[0]["squares"];
            let obstacles = scratch.read("board").matches('#').count();
            assert_eq!(squares, &ours["squares"], "{line}");
            assert!(
                objectives == "squares" || obstacles == ours["board"].to_string().matches('#').count(),
                "{line}"
            );
        }
    }
}
