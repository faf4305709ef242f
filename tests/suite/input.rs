//! Every form of a board or a target in `docs/input.md`, and what must be refused.

use returned_knight::{Board, BoardText, Piece, Size, Square, Target, XMeans, read_text};

use crate::support::{Scratch, target};

const ROWS: [&str; 4] = ["#..", "..N", "..#", "..."];

/// A position as engines print it.
const ENGINE_REPLY: &str = "
 +---+---+---+
 | * |   |   |4
 +---+---+---+
 |   |   | N |3
 +---+---+---+
 |   |   | * |2
 +---+---+---+
 |   |   |   |1 *
 +---+---+---+
   a   b   c

Fen: *2/2N/2*/3 w - - 0 1
Key: 8F8F01D4562F59FB
Checkers: ";

/// The text as editors and shells on several systems save it.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    let others = [
        text.to_owned(),
        format!("\n{text}\n\n"),
        text.replace('\n', "  \n"),
        text.replace('\n', "\r"),
        windows.clone(),
    ];
    others
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn boards_as_people_write_them() {
    let forms = [
        "#..\n..N\n..#\n...",
        r##"{"#..", "..N", "..#", "..." }"##,
        "Returns: {\"#..\",\n \"..N\",\n \"..#\", \"...\" }",
        r##"["#..","..N","..#","..."]"##,
        r##"[["#",".","."],[".",".","N"],[".",".","#"],[".",".","."]]"##,
        r##"{"format":1,"target":"2","status":"feasible","board":["#..","..N","..#","..."]}"##,
        "```json\n{\n \"board\": [\"#..\", \"..N\", \"..#\", \"...\"]\n}\n```",
        "#.. ..N ..# ...",
        "# . .\n. . N\n. . #\n. . .",
        "#\t.\t.\n.\t.\tN\n.\t.\t#\n.\t.\t.",
        "#,.,.\n.,.,N\n.,.,#\n.,.,.\n,,",
        "\"#\";\".\";\".\";\n\".\";\".\";\"N\";\n\".\";\".\";\"#\";\n\".\";\".\";\".\";",
        "*2/2N/2*/3",
        "*2/2n/2*/3 w - - 0 1",
        "*..\n..K\n..*\n...",
        "#..\n..k\n..#\n...",
        "4 3\n#..\n..N\n..#\n...",
        "# 22/3\n#..\n\n..N\n\n..#\n\n...",
        "4x3\n#..\n..N\n..#\n...",
        "4\n#..\n..N\n..#\n...",
        "# My best board\n\n22/3\n#..\n..N\n..#\n...",
        "Board for 22/3:\n#..\n..N\n..#\n...",
        "4 #..\n3 ..N\n2 ..#\n1 ...\n  abc",
        "  a b c\n +-----+\n4|# . .|4\n3|. . N|3\n2|. . #|2\n1|. . .|1\n +-----+",
        ",0,1,2\n0,#,.,.\n1,.,.,N\n2,.,.,#\n3,.,.,.",
        "```text\n    #..\n    ..N\n    ..#\n    ...\n```",
        "{“#..”, “..N”, “..#”, “…” }",
        // Blank cells.
        "#,,\n,,N\n,,#\n,,",
        "#;;\n;;N\n;;#\n;;",
        "#, , \n , ,N\n , ,#\n , , ",
        "#\t\t\n\t\tN\n\t\t#\n\t\t",
        "\"#\",\"\",\"\"\n\"\",\"\",\"N\"\n\"\",\"\",\"#\"\n\"\",\"\",\"\"",
        "My board no. 2,,\n#,,\n,,N\n,,#\n,,",
        "4 3\n#,,\n,,N\n,,#\n,,",
        ",0,1,2\n0,#,,\n1,,,N\n2,,,#\n3,,,",
        ",a,b,c\n4,#,,\n3,,,N\n2,,,#\n1,,,",
        "| # |   |   |\n|   |   | N |\n|   |   | # |\n|   |   |   |",
        "| # |   |   |\n|---|---|---|\n|   |   | N |\n|   |   | # |\n|   |   |   |",
        "|   | a | b | c |\n|---|---|---|---|\n| 4 | # | | |\n| 3 | | | N |\n| 2 | | | # |\n| 1 | | | |",
        "#| | \n | |N\n | |#\n | | ",
        "4 │ # │   │   │\n3 │   │   │ N │\n2 │   │   │ # │\n1 │   │   │   │\n    a   b   c",
        "[#][ ][ ]\n[ ][ ][N]\n[ ][ ][#]\n[ ][ ][ ]",
        r##"[["#","",""],["","","N"],["","","#"],["","",""]]"##,
        "[[\"#\", null, null],\n [null, null, \"N\"],\n [null, null, \"#\"],\n [null, null, null]]",
        "[['#' ' ' ' ']\n [' ' ' ' 'N']\n [' ' ' ' '#']\n [' ' ' ' ' ']]",
        "board = [['#', None, ''],\n ['', '', 'N'],\n ['', '', '#'],\n ['', '', ''],\n]",
        "(('#','',''),('','','N'),('','','#'),('','',''))",
        "\"#\" \"\" \"\"\n\"\" \"\" \"N\"\n\"\" \"\" \"#\"\n\"\" \"\" \"\"",
        "[['#' None\n None]\n [None None\n 'N']\n [None None\n '#']\n [None None\n None]]",
        // Other lists.
        "[('#','.','.'),('.','.','N'),('.','.','#'),('.','.','.')]",
        "{'#','.','.';'.','.','N';'.','.','#';'.','.','.'}",
        "### My best board\n#..\n..N\n..#\n...",
        "[Result \"1/2-1/2\"]\n[FEN \"*2/2N/2*/3 w - - 0 1\"]\n\n1/2-1/2",
        r##"["# . .", ". . N", ". . #", ". . ."]"##,
        "{{'#','.','.'},{'.','.','N'},{'.','.','#'},{'.','.','.'}}",
        ",#,.,.\n,.,.,N\n,.,.,#\n,.,.,.",
        // Chess software.
        "# ⭘ ⭘\n⭘ ⭘ ♘\n⭘ ⭘ #\n⭘ ⭘ ⭘",
        "  -------\n4 |#|·|·|\n  -------\n3 |·|·|♞|\n  -------\n2 |·|·|#|\n  -------\n1 |·|·|·|\n  -------\n   a b c",
        "*2/2N/2*/3[] w - - 0 1",
        "*2/2N/2*/3[-] b",
        "*2/2N/2*/3/ w - - 0 1",
        "position fen *2/2N/2*/3 w - - 0 1",
        "Fen: *2/2N/2*/3 w - - 0 1",
        "[Event \"?\"]\n[Date \"????.??.??\"]\n[FEN \"*2/2N/2*/3 w - - 0 1\"]\n[SetUp \"1\"]\n\n*",
        ENGINE_REPLY,
    ];
    for (form, bytes) in
        forms.iter().flat_map(|form| savings(form).into_iter().map(move |bytes| (form, bytes)))
    {
        assert_eq!(read_text(&bytes[..]).unwrap().parse::<Board>().expect(form).rows(), ROWS, "{form}");
    }
    let rows = |text: &str| text.parse::<Board>().unwrap().rows();
    assert_eq!(rows("12N/13"), ["............N", "............."]);
    assert_eq!(rows(r#"{"N", "."}"#), ["N", "."]);
    assert_eq!(rows("N . #"), ["N.#"]);
    assert_eq!(rows(r#"[["N", "."]]"#), ["N."]);
    assert_eq!(rows(",,\n,N,\n,,"), ["...", ".N.", "..."]);
    assert_eq!(rows("   | N |   \n---+---+---\n   |   |   "), [".N.", "..."]);
    assert_eq!(rows("N\n\t\n"), ["N"]);
    assert_eq!(rows(&format!("N,.{}\n{}", ",".repeat(16_000), ",,\n".repeat(9000))), ["N."]);
    for blank in [".", ""] {
        let cells =
            ROWS.map(|row| row.chars().map(|mark| mark.to_string().replace('.', blank)).collect::<Vec<_>>());
        assert_eq!(rows(&serde_json::to_string_pretty(&cells).unwrap()), ROWS);
    }
    for impossible in [
        "{ }",
        "Returns: { }",
        "[]",
        "0",
        "Impossible\n",
        r#"{"format":1,"status":"infeasible","board":null}"#,
    ] {
        assert_eq!(BoardText::parse(impossible, None).unwrap().board, None);
    }
}

#[test]
fn a_given_start_completes_a_diagram_that_has_none() {
    let scratch = Scratch::new();
    for form in [
        "#..\n...\n..#\n...",
        "#,,\n,,\n,,#\n,,",
        "*2/3/2*/3",
        "#..\n..N\n..#\n...",
        r##"{"board":["#..","...","..#","..."]}"##,
    ] {
        let read = BoardText::parse_with_start(form, None, Some("c3".parse().unwrap()));
        assert_eq!(read.expect(form).board.unwrap().rows(), ROWS);
    }
    scratch.write("open", ",,\n,,\n,,\n");
    assert_eq!(scratch.run("rk eval open --start a1").out, "8\n");
    scratch.run("rk eval open").expect(2, "mark one square N, or add --start");
    scratch.run("rk analyze open --start a1").expect(0, "mean          8");
    scratch.run("rk simulate --start a1 --games 10 < open").expect(0, "(8)");
    assert_eq!(scratch.run("printf '3/3/3\\nposition fen 4/4/4 w\\n' | rk eval --start a1").out, "8\n14\n");
    scratch.run("echo N2/3/3 | rk eval --start a1").expect(2, "its start on a3, not on a1");
    scratch.run("echo '3/3/*2' | rk eval --start a1").expect(2, "the start a1 is blocked");
    scratch.run("rk eval open --start z9").expect(2, "z9");
    scratch.run("rk solve 8 --format csv | rk eval").expect(2, "--format json or --format fen");
}

#[test]
fn x_needs_its_meaning_said() {
    for (text, meaning) in
        [("X..\n..N\n..x\n...", XMeans::Obstacle), (". X X\nX X N\nX X .\nX X X", XMeans::Open)]
    {
        assert_eq!(BoardText::parse(text, Some(meaning)).unwrap().board.unwrap().rows(), ROWS);
        assert!(text.parse::<Board>().unwrap_err().to_string().contains("say which"));
    }
    assert!(BoardText::parse("XN#.", Some(XMeans::Open)).is_err());
}

#[test]
fn bad_boards_name_the_cause_and_the_place() {
    let cases = [
        ("N..\n..\n...", "line 2, column 1: this row has 2 squares, but the first has 3"),
        ("...\n...", "no start"),
        ("N..\n..N", "line 2, column 3: a second start"),
        (".o.\n..N", "line 1, column 2: 'o' is not a square"),
        ("ooo\n..N", "line 1, column 1"),
        ("o.p\n..N", "line 1, column 1"),
        ("N..\nthe end", "line 2"),
        ("3 3\nN..\n...", "does not match the board"),
        ("4 N..\n2 ...", "rank 2 does not follow rank 4"),
        ("N,,.\n.,,.", "line 1, column 3: a cell is empty"),
        ("N. ..\n.. ..", "line 1, column 4"),
        ("2N/3q", "line 1, column 5"),
        ("N99999999999999999999999/1", "too large"),
        (".,.,.\n,,\n.,.,N\n.,.,#", "line 3, column 1: a line with no squares"),
        ("...\n..N\n\n...\n...", "line 4, column 1"),
        ("{\"...\", \"..N\"", "never closed"),
        ("{\"...\", \"..N\"}\n{\"...\"}", "line 2, column 1: a second list"),
        ("", "no board"),
        ("N##\n---\n---", "line 2, column 1: these dashes could be a row"),
        ("N,#,#\n-,-,-", "these dashes could be a row"),
        (",N,.\n.,.,", "line 1, column 1: a cell is empty"),
        (r#"[["N",".",""],["",".","."]]"#, "column 17: a cell is empty"),
        ("[[N,,],[,,]]", "column 5: a cell is empty"),
        ("N,,\n,\n,,", "line 2, column 1: this row has 2 squares"),
        ("Title,,\n,,\nN,,", "line 2, column 1: this empty row could be"),
        ("|   |   |\n|---|---|\n| N |   |\n|   |   |", "the table's header"),
        ("N\t\t\n\n\t\t#", "line 3, column 1: the line before this row may have lost its tabs"),
        ("|N||\n|||", "an open square or the edge of a box"),
        ("N  \n   \n   ", "line 2, column 1: a space cannot be a square"),
        ("N  \n  #", "line 2, column 3: a space cannot be a square"),
        (r#"["N  ", "   "]"#, "a space cannot be a square"),
        ("position fen N2/3 w - - 0 1 moves a2c1", "column 29: moves are not played"),
        ("[FEN \"N2/3 w - - 0 1\"]\n\n1. Nc1 *", "line 3, column 1: unexpected text after the FEN"),
        ("N2/3[Qp] w", "column 6: unexpected text"),
        ("N2/3/3 w - - 0 1 3/N2/3 w - - 0 1", "a second FEN"),
        ("N..\n...\nFen: 1N1/3 w", "line 3, column 6: this FEN is not the board"),
        ("3/3/2*", "no start"),
        ("....   <- the top row of the board\n..N.\n....", "line 1, column 1: this could be part of a title"),
        ("Our answer: #..\nN..\n...", "line 1, column 13: this could be part of a title"),
        ("#,,,,wall\n,,N,,\n,,,,", "could be part of a title"),
        (",,Title\n,,\nN,,", "this empty row could be"),
        ("+----+\n|N   |\n|  # |\n+----+", "a space cannot be a square"),
        ("  | N |  \n  |   |  ", "an open square or the edge of a box"),
        ("{\"board\":[\"N\"]}\n{\"board\":[\"N\"]}", "not one JSON record"),
        ("{\"format\":2,\"board\":[\"N\"]}", "format 2"),
    ];
    for (text, words) in cases {
        let message = text.parse::<Board>().expect_err(text).to_string();
        assert!(message.contains(words), "{text:?}: {message}");
    }
}

#[test]
fn targets_as_people_write_them() {
    for form in [
        "22/3",
        " 22 / 3 ",
        "22 3",
        "7 1/3",
        "22⁄3",
        "22\r\n3\r\n",
        "22\t3",
        "22;3",
        "22, 3",
        "\"22\",\"3\"",
        "“44/6”",
        "+22/3",
        "2.2/0.3",
    ] {
        assert_eq!(form.parse::<Target>().expect(form), Target::new(22, 3).unwrap());
    }
    for (form, exact) in [
        ("7.5", "15/2"),
        ("1e3", "1000"),
        ("75E-1", "15/2"),
        ("7.333", "7333/1000"),
        (".5", "1/2"),
        ("8.0", "8"),
        ("0", "0"),
    ] {
        assert_eq!(target(form).to_string(), exact);
    }
    let refused = [
        ("1/0", "zero denominator"),
        ("1 0", "zero denominator"),
        ("-3/2", "negative"),
        ("3/−2", "negative"),
        ("7,5", "could be"),
        ("1,000", "could be"),
        ("1e99", "too many digits"),
        ("99999999999999999999999999999999999999999/1", "too many digits"),
        ("7 4/3", "mixed"),
        ("1 000/3", "thousands"),
        ("1 001", "thousands"),
        ("1\u{a0}200", "thousands"),
        ("1\u{202f}200/7", "thousands"),
        ("1/2/3", "not a target"),
        ("7.5 8", "not a target"),
        (".", "not a target"),
        ("", "not a target"),
    ];
    for (form, words) in refused {
        assert!(form.parse::<Target>().expect_err(form).to_string().contains(words), "{form}");
    }
}

#[test]
fn sizes_squares_and_pieces() {
    assert!(
        ["8x8", "8X8", "8×8", "8", "8 x 8"]
            .iter()
            .all(|form| form.parse::<Size>().unwrap() == Size::new(8, 8).unwrap())
    );
    assert!(["0x3", "8x", "4001", "-1"].iter().all(|form| form.parse::<Size>().is_err()));
    let start = |name: &str| {
        Board::new("3x30".parse().unwrap(), name.parse::<Square>()?, &[]).map(|board| board.start())
    };
    assert_eq!(
        ["b1", "B1", "2,1", "ab3"].map(|name| start(name).unwrap()),
        [(2, 1), (2, 1), (2, 1), (0, 27)]
    );
    assert!(["a0", "a4", "3,0", "1b", "é1"].into_iter().all(|name| start(name).is_err()));
    assert_eq!(
        ["2,1", "wazir+ferz", "Camel", "knight+0,1"].map(|name| name.parse::<Piece>().unwrap().to_string()),
        ["knight", "king", "camel", "0,1+1,2"]
    );
    for (text, name) in [
        ("Rook+bishop", "queen"),
        ("amazon", "rook+bishop+1,2"),
        ("wazir+rook", "rook"),
        ("king+bishop", "0,1+bishop"),
    ] {
        let piece: Piece = text.parse().unwrap();
        assert_eq!((piece.to_string().as_str(), name.parse().ok()), (name, Some(piece)));
    }
    assert!("0,0".parse::<Piece>().is_err());
}
