//! `check`, alone and for a contest's judge.

use crate::support::Scratch;

fn with_files() -> Scratch {
    let scratch = Scratch::new();
    let files = [
        ("input", "22\n3\n"),
        ("good", "...\n..N\n..#\n...\n"),
        ("none", "0\n"),
        ("junk", "N<\n"),
        ("hard", "9 4"),
    ];
    files.into_iter().for_each(|(name, content)| scratch.write(name, content));
    scratch
}

#[test]
fn check_says_what_is_wrong() {
    let scratch = with_files();
    scratch.run("rk check 22 3 good").expect(0, "accepted");
    scratch.run("rk check 8 good").expect(1, "2·11/3 = 22/3, not 8");
    scratch.run("echo '{ }' | rk check 22/3").expect(1, "not impossible");
    scratch.run("echo '{ }' | rk check 9/4 --board 6").expect(0, "accepted");
    scratch.run("echo N30/31 | rk check 2").expect(1, "2x31");
    scratch.run("echo N.. .. | rk check 2").expect(1, "this row has 2 squares");
    scratch.run("rk check 22/3 good --board 4x3 --start a1").expect(1, "the start is c3, but must be a1");
    assert_eq!(
        scratch.run("rk check 8 good --format json").expect(1, "22/3").records()[0]["verdict"],
        "rejected"
    );
    scratch.run("rk check 8 good --format csv").expect(1, "target,verdict,reason\n8,rejected,\"the board's");
}

#[test]
fn running_out_of_time_blames_nobody() {
    let (scratch, check) = (with_files(), "rk check --board 6 --time-limit 0s");
    scratch
        .run(&format!("{check} 9/4 none"))
        .expect(3, "undecided: cannot tell whether 9/4 is impossible: stopped by the time limit");
    scratch.run(&format!("{check} 9/4 none --format json")).expect(3, r#""verdict":"undecided""#);
    scratch.run(&format!("{check} --testlib hard none none")).expect(3, "FAIL cannot tell");
    scratch.run(&format!("{check} --kattis hard /dev/null tmp < none")).expect(2, "cannot tell");
}

#[test]
fn testlib_gets_its_own_codes_options_and_report() {
    let scratch = with_files();
    for (words, code, verdict) in [
        ("input good good", 0, "ok"),
        ("input none good", 1, "wrong answer"),
        ("input junk good", 2, "wrong output format"),
        ("input /dev/null good", 2, "no board"),
        ("input missing good", 2, "wrong output format"),
        ("input good none", 3, "FAIL the jury's answer is wrong"),
        ("--testset tests --group 1 input good good", 0, "ok"),
        ("input good --group '' good report --testset pretests", 0, "ok"),
        ("input good", 3, "FAIL --testlib: it takes INPUT OUTPUT ANSWER"),
        ("input good good report more", 3, "FAIL"),
        ("input good good --bogus", 3, "FAIL unexpected argument '--bogus'"),
        ("input good good --piece dragon", 3, "FAIL"),
        ("input good good --testset", 3, "FAIL"),
        ("input -3 good", 3, "FAIL"),
        ("input good good no/report", 3, "FAIL cannot write"),
    ] {
        scratch.run(&format!("rk check --testlib {words}")).expect(code, verdict);
    }
    assert_eq!(scratch.read("report"), "the 4x3 board has the value 22/3");
    for (files, code, outcome, words) in [
        ("good good report -appes", 0, "accepted", "22/3"),
        ("none good report -APPES", 1, "wrong-answer", "not impossible"),
        ("junk good report -appes", 2, "presentation-error", "'<' is not a square"),
        ("good open report -appes", 3, "fail", "2·8/2"),
    ] {
        scratch.run(&format!("echo N2/3/3 > open; rk check --testlib input {files}")).expect(code, words);
        let report = scratch.read("report");
        let document = roxmltree::Document::parse(&report).unwrap();
        let result = document.root_element();
        assert!(report.is_ascii() && result.text().unwrap().contains(words), "{report}");
        assert_eq!((result.tag_name().name(), result.attribute("outcome")), ("result", Some(outcome)));
    }
}

#[test]
fn kattis_gets_42_or_43_only_for_the_contestant() {
    let scratch = with_files();
    for (words, code, file, message) in [
        ("input good tmp/ < good", 42, "judgemessage", "has the value 22/3"),
        ("input /dev/null tmp < good", 42, "judgemessage", "has the value 22/3"),
        ("hard none tmp --board 6 < none", 42, "judgemessage", "9/4 is impossible"),
        ("input good tmp < none", 43, "judgemessage", "not impossible"),
        ("input good tmp < junk", 43, "judgemessage", "not a square"),
        ("hard none tmp --board 6 < /dev/null", 43, "judgemessage", "no board"),
        ("input none tmp < good", 2, "judgeerror", "the jury's answer is wrong"),
        ("input good tmp float_tolerance 1 < good", 2, "judgeerror", "float_tolerance means nothing"),
        ("junk good tmp < good", 2, "judgeerror", "not a target"),
    ] {
        scratch.run(&format!("rm -f tmp/*; rk check --kattis {words}")).expect(code, "");
        assert!(scratch.read(&format!("tmp/{file}.txt")).contains(message), "{words}");
    }
    scratch.run("rk check --kattis input good < good").expect(2, "FEEDBACK_DIR");
    scratch.run("rk check --kattis input good nowhere < good").expect(2, "cannot write");
}

#[test]
fn limits_and_objectives_are_those_of_solve() {
    let scratch = with_files();
    scratch.run("rk check 22/3 none --board 8 --max-obstacles 14").expect(0, "22/3 is impossible");
    scratch.run("rk check 22/3 none --board 8 --max-obstacles 15").expect(1, "not impossible");
    scratch.run("rk check 22/3 good --max-obstacles 0").expect(1, "more than the limit of 0");
    scratch.run("rk check 22/3 good --degree 4..8").expect(1, "degree 3, but must have 4 or 5");
    scratch
        .run("rk check 22/3 good --minimize area,obstacles")
        .expect(0, "area 12, then obstacles 1, which is least");
    scratch
        .run("rk solve 22/3 --board 8 | rk check 22/3 --board 8 --minimize obstacles")
        .expect(1, "has obstacles 15");
    let best = "rk solve 22/3 --board 8 --minimize obstacles | rk check 22/3 --board 8 --minimize obstacles";
    scratch.run(best).expect(0, "obstacles 15, which is least");
    scratch.run(&format!("{best} --time-limit 0s")).expect(3, "cannot tell whether obstacles 15 is least");
}

#[test]
fn an_answer_is_compared_with_the_jurys() {
    let scratch = with_files();
    for (name, content) in
        [("best", "N..\n...\n..."), ("worse", "N..\n.#.\n..."), ("8", "8 1 3 3 1"), ("tight", "22 3 8 8 14")]
    {
        scratch.write(name, content);
    }
    for (files, code, words) in [
        ("8 best best", 0, "as the jury's does"),
        ("8 worse best", 1, "obstacles 1, but the jury's has obstacles 0"),
        ("8 best worse", 3, "FAIL the jury's answer is wrong: it has obstacles 1"),
        ("8 best best --start a3", 0, "ok"),
        ("8 none best", 1, "not impossible"),
        ("8 good best", 1, "the board is 4x3, but must be 3x3"),
        ("8 junk none", 3, "FAIL the jury's answer is wrong"),
        ("8 best junk", 3, "FAIL the jury's answer is wrong"),
        ("tight none none", 0, "impossible"),
        ("tight none none --time-limit 0s", 0, "the jury too calls 22/3 impossible"),
        ("tight good none", 1, "must be 8x8"),
        ("input good good", 3, "too few words"),
    ] {
        let check = "rk check --testlib --minimize obstacles --fields p,q,rows,columns,max_obstacles";
        scratch.run(&format!("{check} {files}")).expect(code, words);
    }
    // With no time to refute the jury's "impossible", the contestant does.
    let beaten = "rk solve 22/3 --board 8 --minimize obstacles | rk check 22/3 --board 8 --max-obstacles 15";
    scratch.run(&format!("{beaten} --jury none --time-limit 0s")).expect(2, "it says \"impossible\", but");
    scratch
        .run("rk check --testlib --fields p,q,obstacles 8 best best")
        .expect(3, "neither the target nor an option");
    scratch.run("rk check 8 --jury - < best").expect(2, "cannot both be standard input");
    scratch.run("rk check 8 best --fields p,q").expect(2, "--testlib");
}

#[test]
fn an_answer_that_says_two_things_is_malformed() {
    let (scratch, board) = (with_files(), "...\n..N\n..#\n...\n");
    let record = r#"{"board":["...","..N","..#","..."]}"#;
    let denials = ["impossible\n", "Impossible.\n", "{ }\n", "[]\n", "0\n", "{\"status\":\"infeasible\"}\n"];
    for (denial, board) in
        denials.into_iter().flat_map(|denial| [board, "3/2N/2*/3\n", record].map(|board| (denial, board)))
    {
        for output in [format!("{denial}{board}"), format!("{board}\n{denial}")] {
            scratch.write("output", &output);
            let run = scratch.run("rk check --testlib input output good");
            assert_eq!(run.code, Some(2), "{output}{run:?}");
        }
    }
    scratch.write("output", record.replace('{', r#"{"status":"infeasible","#));
    scratch.run("rk check --testlib input output good").expect(2, "also has a board");
    for target in ["22/3", "93/47"] {
        scratch
            .run(&format!("rk solve {target} --format json 2>&1 | rk check {target}"))
            .expect(0, "accepted");
    }
}

#[test]
fn strict_takes_one_layout() {
    let scratch = with_files();
    for (output, code, words) in [
        ("...\n..N\n..#\n...", 0, "ok"),
        ("... \r\n..N\r\n..#\r\n...\r\n\r\n", 0, "ok"),
        ("impossible\n", 1, "not impossible"),
        ("4\n...\n..N\n..#\n...\n", 2, "line 1, column 1: write only rows"),
        ("...\n\n..N\n\n..#\n\n...\n", 2, "line 2, column 1"),
        ("...\n..K\n..#\n...\n", 2, "line 2, column 3"),
        ("... ..N ..# ...\n", 2, "line 1, column 4"),
        ("3/2N/2*/3\n", 2, "line 1"),
        ("{ }\n", 2, "line 1"),
        ("", 2, "line 1"),
    ] {
        scratch.write("output", output);
        scratch.run("rk check --testlib --strict input output good").expect(code, words);
    }
}

#[test]
fn an_input_is_validated_to_the_byte() {
    let scratch = Scratch::new();
    for (input, words) in [
        ("22 3 8 8", "does not end with a line feed"),
        ("22 3 8 8\r\n", "column 9: a carriage return"),
        ("\u{feff}22 3 8 8\n", "column 1: a byte"),
        ("22  3 8 8\n", "column 4: a space"),
        ("22 3 8 8 \n", "column 9: a space"),
        ("22\t3 8 8\n", "column 3: a byte"),
        ("22 3 8 8\n\n", "more after this line"),
        ("22 03 8 8\n", "leading zero"),
        ("+22 3 8 8\n", "plus sign"),
        ("22.0 3 8 8\n", "p must be a whole number from 1 to 1000"),
        ("22 3e0 8 8\n", "q must be a whole number"),
        ("22 3 9 8\n", "rows must be a whole number from 1 to 8"),
        ("22 3 8 0\n", "at least one row and one column"),
        ("22 0 8 8\n", "zero denominator"),
        ("22 3 8 8 1\n", "too many words"),
        ("\n", "too few words"),
    ] {
        scratch.write("input", input);
        scratch.run("rk validate input --kattis --fields p=1..1000,q,rows=1..8,columns").expect(43, words);
    }
    scratch.run("echo 1000 1000 | rk validate").expect(0, "valid");
    scratch.run("echo 1001 1 | rk validate").expect(1, "invalid");
    scratch.run("echo 22/3 8x8 | rk validate --kattis --fields target,board").expect(42, "22/3");
    scratch.run("echo 22/3 N | rk validate --fields target,board").expect(1, "not a size");
    scratch.run("echo 22/3 8 | rk validate --fields target,board --start h8").expect(0, "valid");
    scratch.run("echo 22/3 7 | rk validate --fields target,board --start h8").expect(1, "off the 7x7 board");
    scratch.run("echo 22 3 | rk validate --kattis --degree 99").expect(2, "no start has degree 99");
    scratch.run("rk validate --fields p=9..1,q input").expect(2, "LEAST..MOST");
}

#[test]
fn the_example_problem_has_the_tests_that_its_script_generates() {
    let script = r#"set -e; cp -r "$PROJECT/examples/kattis" .; kattis/generate; cd kattis/fewestobstacles
        diff -r -x '*.ans' data "$PROJECT/examples/kattis/fewestobstacles/data"
        for input in data/*/*.in; do
            input_validators/validate/run < $input || [ $? = 42 ]
            output_validators/check/run $input /dev/null . < "$PROJECT/examples/kattis/fewestobstacles/${input%in}ans" || [ $? = 42 ]
        done"#;
    assert!(Scratch::new().run(script).expect(0, "").out.matches("valid: it asks").count() > 10);
}

#[test]
#[ignore = "needs problemtools and g++"]
fn problemtools_accepts_the_example_problem() {
    let check =
        "verifyproblem \"$PROJECT/examples/kattis/fewestobstacles\" -p config validators data submissions";
    Scratch::new().run(check).expect(0, "0 errors");
}
