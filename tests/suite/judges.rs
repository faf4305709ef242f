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
