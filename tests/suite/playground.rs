//! The playground, as a visitor uses it. Its answers are held against this build's.

use returned_knight::{Answer, Board, Query, Rules, Walk};
use serde_json::{Value, json};

use crate::{
    browser::{BACKSPACE, Browser, ENTER, RIGHT, square},
    support::{project, target, wait_until},
};

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn its_answers_are_the_commands() {
    let (browser, mut random) = (Browser::with_playground(), fastrand::Rng::with_seed(1));
    browser.visit("");
    let mut requests = Vec::new();
    for _ in 0..300 {
        let mut options = json!({});
        for (name, values) in [
            ("board", &["4", "5", "5x6", "6", "3x9"][..]),
            ("minimize", &["obstacles", "obstacles", "squares", ""]),
            ("piece", &["", "", "king", "camel", "wazir"]),
            ("symmetry", &["", "", "", "half-turn", "left-right"]),
            ("cylinder", &["", "", "", "true"]),
        ] {
            if let Some(&value) = random.choice(values).filter(|value| !value.is_empty()) {
                options[name] = value.into();
            }
        }
        requests.push(
            json!({"target": format!("{}/{}", random.u32(..130), random.u32(1..6)), "options": options}),
        );
    }
    // A word has 32 bits in the page, which these would wrap round to possible values.
    for huge in [(1_u64 << 32) + 8, (1 << 33) + 8, (1 << 31) + 4, 99_999_999_999_999_999] {
        requests.extend(
            [format!("{huge}"), format!("23/{huge}")].map(|target| json!({"target": target, "options": {}})),
        );
    }
    for (target, options) in [
        ("997/4", json!({"minimize": "area"})),
        ("9/4", json!({"minimize": "obstacles"})),
        ("185/4", json!({"board": "12", "minimize": "obstacles"})),
        ("934/3", json!({"board": "16", "minimize": "obstacles"})),
        ("77/4", json!({"board": "8", "minimize": "squares"})),
        ("50", json!({"board": "8", "torus": "true", "minimize": "obstacles"})),
    ] {
        requests.push(json!({"target": target, "options": options}));
    }
    browser.value(&format!(
        "void Promise.all(['library', 'background'].map((name) => import(`./playground/${{name}}.js`))).then(async ([{{ load }}, {{ Background }}]) => {{
            const [requests, jobs] = [{}, []];
            const next = () => {{
                for (let job; jobs.length < requests.length && ((job = work.follow({{ request: requests[jobs.length] }})).outcome || job.fault); ) jobs.push(job);
                if (jobs.length == requests.length) window.records = jobs.map((job) => job.outcome?.record ?? job.fault);
            }};
            const work = new Background(await load(), next);
            next();
        }})",
        json!(requests)
    ));
    browser.wait_for("window.records");
    let mut boards = 0;
    for (request, record) in requests.iter().zip(browser.value("records").as_array().unwrap()) {
        let options = request["options"].as_object().unwrap().iter();
        let flags: String = options
            .map(|(name, value)| format!(" --{name} {}", value.as_str().unwrap().replace("true", "")))
            .collect();
        let own = browser
            .scratch
            .run(&format!("rk solve {} {flags} --format json --threads 1", request["target"]))
            .out;
        // Reading a record evaluates its board, and holds it against its query.
        let [theirs, own] = [record.as_str().unwrap(), &own]
            .map(|record| record.parse::<Answer>().unwrap_or_else(|_| panic!("{request}: {record}")));
        assert_eq!(
            (theirs.target(), theirs.status(), theirs.objectives()),
            (own.target(), own.status(), own.objectives()),
            "{request}"
        );
        assert_eq!(json!(theirs)["query"], json!(own)["query"]);
        boards += usize::from(theirs.board().is_some());
    }
    assert!((100..280).contains(&boards), "{boards}");
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn the_first_screen_has_an_example_and_the_form_asks_for_others() {
    let browser = Browser::with_playground();
    browser.resize(360, 640);
    browser.visit("");
    assert_eq!(
        (browser.heading("proven").as_str(), browser.text("#intro").matches('.').count()),
        ("9/4 on 7×5: proven smallest", 2)
    );
    assert_eq!(
        browser.value("document.getElementById('board').getBoundingClientRect().bottom < innerHeight"),
        true
    );
    browser.search("22/3");
    for (choice, words) in [
        ("#sizing [value=exact]", "22/3 on 8×8 with 15 obstacles"),
        ("#minimize [value=squares]", "with 9 squares"),
    ] {
        browser.click(choice);
        browser.heading(words);
    }
    browser.click("#piece-name [value=wazir]");
    browser.click("#symmetry [value=quarter-turn]");
    browser.heading("22/3 is impossible");
    assert_eq!(browser.text("#scope"), "Among the wazir's 8×8 boards with quarter-turn symmetry");
    let solver = Query::new()
        .board("8".parse().unwrap())
        .option("piece", "wazir")
        .unwrap()
        .symmetry(["quarter-turn"])
        .build()
        .unwrap();
    let [below, above] = solver.nearest(target("22/3")).map(Option::unwrap);
    browser.click("#nearest button:last-child");
    browser.heading(&format!("{above} on 8×8"));
    assert!(
        below < above && browser.agreed_board(&Rules::new("wazir".parse().unwrap(), false)).contains('N')
    );

    for (address, words) in [
        ("target=0", "0 on 1×1"),
        ("size=4000", "cannot be asked"),
        ("board=<img>", "cannot be read"),
        ("piece=queen", "cannot be asked"),
    ] {
        browser.visit(address);
        browser.heading(words);
    }
    assert_eq!(
        browser.value(
            "performance.getEntriesByType('resource').filter(({ name }) => !name.startsWith(location.origin))"
        ),
        json!([])
    );
    assert!(!browser.scratch.read("server.log").contains(" 404 "));
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn each_example_does_what_it_says() {
    let browser = Browser::with_playground();
    browser.visit("");
    let expected = [
        "168 on 8×8 with 0 obstacles",
        "167 is impossible",
        "with 15 obstacles",
        "24 on 11×11",
        "Searching for",
    ];
    assert_eq!(browser.value("document.querySelectorAll('#examples a').length"), expected.len());
    for (place, words) in (1..).zip(expected) {
        browser.click(&format!("#examples li:nth-child({place}) a"));
        browser.heading(words);
    }
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn a_long_search_shows_its_progress_and_stops() {
    let browser = Browser::with_playground();
    // No search has proven this one.
    let table = std::fs::read_to_string(project("data/contest-30x30.csv")).unwrap();
    let hard = table.lines().find_map(|row| row.split_once(",feasible,")).unwrap().0;
    browser.visit(&format!("target={hard}&size=30x30"));
    let first = browser.heading("needed");
    wait_until(|| browser.text("#selected") != first);
    browser.click("#stop");
    let (stopped, board) = (browser.text("#selected"), browser.agreed_board(&Rules::default()));
    assert!(
        stopped.starts_with("Stopped")
            && stopped.contains("needed")
            && browser.text("#value").ends_with(&format!("= {hard}"))
    );
    browser.post("/refresh", json!({}));
    assert_eq!(browser.heading("Stopped"), format!("Stopped on {hard}, with no proof"));
    assert_eq!(browser.agreed_board(&Rules::default()), board);
    for words in ["Searching", "Stopped", "Searching"] {
        browser.click("#stop");
        browser.heading(words);
    }
    assert!(browser.agreed_board(&Rules::default()).matches('#').count() <= board.matches('#').count());
    browser.search("2");
    browser.heading("2 on 30×30 with 5 obstacles");
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn a_board_is_drawn_by_mouse_touch_or_keyboard_and_added_to() {
    let browser = Browser::with_playground();
    let maze = "......\n..##..\n......\n.N...#\n.....#";
    for way in ["mouse", "touch", "keyboard"] {
        browser.resize(if way == "touch" { 360 } else { 1280 }, 900);
        browser.visit("view=draw&target=22/3&board=6/6/6/6/N5");
        assert_eq!(browser.text("#value"), "2 × 62 edges ÷ 2 moves = 62");
        if way == "keyboard" {
            for (name, keys) in [
                ("c4", format!(" {RIGHT} ")),
                ("f1", " ".to_owned()),
                ("f2", ENTER.to_owned()),
                ("a1", " ".to_owned()),
                ("b2", " ".to_owned()),
            ] {
                browser.value(&format!("document.querySelector('{}').focus()", square(name)));
                browser.press(&keys);
            }
        } else {
            // The piece is dragged over an obstacle, which stays.
            for names in [&["c4", "d4"][..], &["f1"], &["f2"], &["a1", "c4", "b2"]] {
                let before = browser.value("location.hash");
                browser.stroke(way, &Vec::from_iter(names.iter().map(|name| square(name))));
                browser.wait_for(&format!("location.hash != {before}"));
            }
        }
        assert_eq!(browser.agreed_board(&Rules::default()), maze, "{way}");
    }
    browser.click("#add");
    browser.heading("For 22/3, add 6 obstacles: proven fewest");
    browser.post("/refresh", json!({}));
    browser.heading("add 6");
    assert_eq!(
        browser
            .value("['added', 'blocked'].map((kind) => document.querySelectorAll('#board .' + kind).length)"),
        json!([6, 4])
    );
    browser.search("1000");
    browser.heading("1000 is impossible from this board");
    assert_eq!(browser.agreed_board(&Rules::default()), maze);

    browser.click("#draw summary");
    browser.click("#pasted");
    browser.press("N?");
    assert!(browser.text("#paste-fault").contains("column 2"));
    browser.press(&BACKSPACE.repeat(2));
    assert_eq!(browser.text("#paste-fault"), "");
    browser.click("#blank button");
    assert_eq!(browser.text("#value"), "2 × 168 edges ÷ 8 moves = 42");
    browser.stroke("mouse", &[square("a8"), square("h8")]);
    browser.heading("with 8 obstacles");
    browser.click("#blank button");
    browser.click("#shape [value=torus]");
    assert_eq!(browser.text("#value"), "2 × 256 edges ÷ 8 moves = 64");
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn a_tab_neither_changes_the_question_nor_answers_anothers() {
    let browser = Browser::with_playground();
    browser.visit("view=draw&board=N3/4/4/4&piece=king&add=anywhere&target=8");
    let before = (browser.heading("For 8"), browser.text("#scope"));
    browser.click("#tables-tab");
    browser.wait_for("document.querySelector('#rows tr')");
    browser.click("#find-tab");
    assert_eq!((browser.text("#selected"), browser.text("#scope")), before);
    browser.search("1000");
    browser.heading("1000 on ");
    assert_eq!(browser.text("#scope"), "Among the king's boards up to 30×30");
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn a_board_is_saved_as_the_command_writes_it() {
    let browser = Browser::with_playground();
    browser.devtools(
        "Browser.setDownloadBehavior",
        json!({"behavior": "allow", "downloadPath": browser.scratch.path("")}),
    );
    browser.visit("target=8&size=5x5&piece=king&lines=on");
    browser.heading("proven");
    for (button, file) in [("#save-text", "board-8.txt"), ("#save-svg", "board-8.svg")] {
        browser.click(button);
        wait_until(|| !browser.scratch.read(file).is_empty());
    }
    browser
        .scratch
        .run("rk eval board-8.txt --piece king --moves --format svg | cmp - board-8.svg")
        .expect(0, "");
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn the_walk_is_the_librarys_and_approaches_the_exact_mean() {
    let browser = Browser::with_playground();
    browser.visit("view=walk&board=N3/4/4/4&pace=7&seed=5");
    browser.click("#play");
    browser.wait_for("/^\\d+,\\d+ moves/.test(document.getElementById('tally').textContent)");
    browser.click("#play");
    let shown = || {
        browser.value("['tally', 'piece'].map((id) => document.getElementById(id)).map((box) => box?.textContent + box?.style.translate)")
    };
    let (paused, moves) =
        (shown(), browser.value("+new URLSearchParams(location.hash).get('moves')").as_u64().unwrap());
    browser.post("/refresh", json!({}));
    wait_until(|| shown() == paused);

    let mut walk = Walk::new("N3/4/4/4".parse::<Board>().unwrap(), &Rules::default(), 5).unwrap();
    walk.advance(moves);
    let (trips, total) = walk
        .histogram()
        .fold((0, 0), |(trips, total), (length, count)| (trips + count, total + length * count));
    let mean = || {
        browser
            .value("+/averaging ([\\d.]+\\d)/.exec(document.getElementById('tally').textContent)[1]")
            .as_f64()
            .unwrap()
    };
    let tally = browser.text("#tally").replace(',', "");
    assert!(tally.starts_with(&format!("{moves} moves and {trips} trips")), "{tally}");
    assert!((mean() - total as f64 / trips as f64).abs() < 0.001, "{tally}");
    wait_until(|| {
        browser.click("#skip");
        browser.value("document.getElementById('skip').disabled") == true
    });
    assert!((mean() - 24.0).abs() < 0.2, "{}", mean());
}

#[test]
#[ignore = "needs chromium, chromedriver and web/build"]
fn every_published_table_of_fractions_opens_whole() {
    let browser = Browser::with_playground();
    browser.visit("");
    browser.click("#tables-tab");
    browser.wait_for("document.getElementById('summary').textContent.includes('31,384,526 boards')");
    let names =
        browser.value("[...document.querySelectorAll('#table-name option')].map((option) => option.value)");
    let names = Vec::from_iter(names.as_array().unwrap().iter().filter_map(Value::as_str));
    let files = browser.scratch.run("cd \"$PROJECT/data\"; grep -l ^target, *.csv | sed s/.csv//").out;
    // The table with counts stands in for it.
    assert_eq!(Vec::from_iter(files.lines().filter(|name| !names.contains(name))), ["fewest-obstacles-8x8"]);
    for name in names {
        let table = std::fs::read_to_string(project(&format!("data/{name}.csv"))).unwrap();
        browser.click(&format!("#table-name [value={name}]"));
        browser.wait_for("!document.getElementById('survey').hidden");
        let counts =
            format!("{} fractions: {} proven", table.lines().count() - 1, table.matches("optimal").count());
        assert!(browser.text("#summary").replace(',', "").starts_with(&counts), "{name}");
        browser.click("td button");
        browser.agreed_board(&Rules::default());
    }
}
