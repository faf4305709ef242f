//! Tables as results, and their summaries.

use std::fs::File;

use returned_knight::Report;

use crate::support::{Scratch, project};

#[test]
fn every_published_table_is_read_whole() {
    let paths = std::fs::read_dir(project("data")).unwrap().map(|entry| entry.unwrap().path());
    let tables = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|ending| ending == "csv")));
    assert!(tables.len() >= 18);
    for path in tables {
        let mut report = Report::new();
        report.add("table", File::open(&path).unwrap()).unwrap();
        assert_eq!(
            report.answers().count(),
            std::fs::read_to_string(&path).unwrap().lines().count() - 1,
            "{path:?}"
        );
    }
}

#[test]
fn csv_gives_the_records_that_json_does() {
    let scratch = Scratch::new();
    scratch.write("targets", "22/3\n1\nnonsense\n8\n12\n9/4\n");
    scratch.write("maze", ".....\n..#..\n.....\n.....\n");
    for (options, told) in [
        ("--board 5 --minimize obstacles,squares --count --details", "--board 5"),
        ("--board 4..5 --minimize obstacles", ""),
        ("--board 5 --piece king --minimize obstacles", ""),
        ("--board 5 --piece camel --torus", "--piece camel --torus"),
        ("--board 6 --piece zebra --torus --minimize obstacles", ""),
        ("--board 5 --nearest", ""),
        ("--board 5 --piece 1,2+0,1", "--piece 1,2+0,1"),
        (
            "--board 5 --start a1 --degree 2 --max-obstacles 9",
            "--board 5 --start a1 --degree 2 --max-obstacles 9",
        ),
        ("--minimize area", "--max-board 30"),
        ("--map maze --minimize obstacles", ""),
        ("--max-board 6 --symmetry half-turn --cylinder --max-area 30 --max-squares 20", ""),
    ] {
        scratch.run(&format!("for format in csv json; do rk solve --batch targets {options} --threads 1 --format $format > $format; done"));
        let expected = scratch.run("rk report json --format json").expect(0, "").out;
        assert!(expected.lines().count() >= 4, "{options}");
        assert_eq!(
            scratch
                .run(&format!("rk report csv {told} --format json"))
                .expect(0, "error records left out")
                .out,
            expected,
            "{options}"
        );
        assert_eq!(
            scratch
                .run(&format!("rk report json --format csv | rk report {told} --format json"))
                .expect(0, "")
                .records()
                .len(),
            expected.lines().count()
        );
    }
}

#[test]
fn a_table_as_a_spreadsheet_saves_it_is_the_same() {
    let scratch = Scratch::new();
    let clean = scratch.run("rk solve --batch - --board 5 --minimize obstacles --count --format csv <<< $'8\n22/3' | cut -d, -f1-5").out;
    let report = |text: Vec<u8>| {
        scratch.write("table", text);
        scratch.run("rk report table --format json").expect(0, "").out
    };
    let wide =
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        format!("sep=;\n{}", clean.replace(',', ";")).into(),
        format!("# mine\n\n{clean}\n").into(),
        wide,
    ] {
        assert_eq!(report(saved), report(clean.clone().into()));
    }
}

#[test]
fn a_table_claims_no_more_than_its_boards_show() {
    let scratch = Scratch::new();
    scratch
        .run("rk solve --batch - --max-board 6 --minimize area --format csv <<< $'8\n22/3\n9/4' > small")
        .expect(0, "");
    scratch.run("rk report small").expect(0, "taken to be about the knight on any board up to 3x4");
    scratch
        .run("rk solve 9/4 --board 6 --format csv | rk report")
        .expect(2, "no board to show it; say which it is about, with");
    scratch.run("rk solve 9/4 --board 6 --format csv | rk report --board 6").expect(0, "infeasible");
    scratch.run("rk solve 1 --format csv | rk report").expect(0, "any board up to 30x30");
    scratch
        .run("rk spectrum --board 4 --no-witness --format csv | rk report --board 4")
        .expect(0, "rows with no board to check left out: 52");
    scratch
        .run("rk solve 8 --board 5 --piece king --format csv | rk report --piece knight")
        .expect(2, "the board's value is 0, not 8");
    scratch
        .run("printf 'target,status,board\n2,feasible,N*1/***\n' | rk report")
        .expect(2, "its boards fit both");
    scratch.run("sed 's/^8,/10,/' small | rk report").expect(2, "line 2: the board's value is");
    scratch.run("rk spectrum --board 4 --summary --format csv | rk report").expect(2, "as in a summary");
    scratch
        .run("rk eval --board 4 --start a1 --format csv | rk report")
        .expect(2, "line 1: this is not JSON, nor the header");
}

#[test]
fn a_table_that_was_made_with_pins_is_refused_without_them() {
    let scratch = Scratch::new();
    for options in ["--blocked c3,c4", "--degree 4", "--start c3", "--max-obstacles 2"] {
        scratch.run(&format!("rk atlas --range 2..8 --board 5 {options} --minimize obstacles -o - | rk report --format csv > table"));
        scratch.run("rk report table --board 5").expect(2, "so the table is about fewer boards");
        scratch.run(&format!("rk report table --board 5 {options}")).expect(0, "settled");
    }
    scratch
        .run("rk solve 22/3 --board 6 --piece 1,2+0,1 --format csv | rk report")
        .expect(2, "such as --piece");
    scratch
        .run("rk solve 2 --board 6 --torus --minimize obstacles --format csv | rk report --board 6")
        .expect(2, "say which");
    let counted = scratch
        .run("rk solve 22/3 --max-board 5 --minimize squares --count --format csv | rk report --format json");
    assert!(counted.expect(0, "the counts are left out").records()[0].get("count").is_none());
    scratch
        .run("rk solve 8 --board 5 --cylinder --format csv | rk report --torus")
        .expect(0, "overrules the options");
    scratch.run("rk report $PROJECT/data/fewest-obstacles-{7x7,8x8}.csv --board 8").expect(0, "830 targets");
}

#[test]
fn gaps_as_pandas_and_r_write_them_are_empty_cells() {
    let scratch = Scratch::new();
    scratch.write("table", "target;status;obstacles;obstacles_lower_bound;board\n1;infeasible;NA;NaN;NA\n8;optimal;0,0;0,0;N2/3/3\n");
    scratch.run("rk report table").expect(0, "2 targets, 2 settled");
    scratch.run("sed s/^8/22-Mar/ table | rk report").expect(2, "has made a date of a fraction");
}

#[test]
fn a_summary_has_a_row_for_each_size_and_piece() {
    let scratch = Scratch::new();
    scratch.run("for piece in knight king; do rk atlas --spectrum --board 3..4 --piece $piece --minimize obstacles -o $piece; done").expect(0, "");
    scratch.run("rk report knight king").expect(2, "--summary takes several queries");
    let rows = scratch
        .run("rk report knight king $PROJECT/data/fewest-obstacles-8x8.csv --summary --format json")
        .expect(0, "")
        .records();
    let shown = Vec::from_iter(rows.iter().map(|row| {
        format!("{} {} {} {}", row["piece"], row["board"], row["values"], row["proven"]).replace('"', "")
    }));
    assert_eq!(
        shown,
        ["knight 3x3 8 8", "knight 4x4 52 52", "knight 8x8 830 830", "king 3x3 45 45", "king 4x4 156 156"]
    );
    assert_eq!(
        (&rows[2]["largest"], &rows[2]["largest_at"], &rows[2]["optima"]["1"]),
        (&21.into(), &vec!["13/4", "15/4"].into(), &35.into())
    );
    scratch.run("rk report knight --summary --format csv").expect(
        0,
        "size,piece,terms,objective,values,proven,impossible,unknown,largest,largest_at,optimum_0,optimum_1",
    );
    scratch.run("rk report $PROJECT/data/contest-30x30.csv --summary").expect(0, "3475    3442       61");
}

#[test]
fn a_family_of_models_takes_a_run_of_sizes_and_has_our_time() {
    let scratch = Scratch::new();
    scratch.run("rk export --targets - --board 3..4 -o family <<< $'8\n22/3'").expect(0, "");
    let manifest = scratch.read("family/manifest.csv");
    let rows = Vec::from_iter(manifest.lines().map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(rows[0][9..], ["seconds", "nodes"]);
    let files = Vec::from_iter(rows[1..].iter().map(|row| row[0]));
    assert_eq!(files[..2], ["3x3_22-3.cnf", "3x3_8_at-most-0.cnf"]);
    assert!(files.len() == 6 && files.iter().all(|file| scratch.path("family").join(file).exists()));
    assert!(
        rows[1..].iter().all(|row| row[9].parse::<f64>().is_ok())
            && rows[1..].iter().any(|row| row[10] != "0")
    );
}
