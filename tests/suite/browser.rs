//! The atlas page in real Chromium, driven through chromedriver.

use std::{net::TcpListener, process::Child};

use returned_knight::{Rules, evaluate};
use serde_json::{Value, json};

use crate::support::{Scratch, wait_until};

const TAB: &str = "\u{e004}";
const RIGHT: &str = "\u{e014}";

struct Browser {
    scratch: Scratch,
    driver: Child,
    agent: ureq::Agent,
    session: String,
}

impl Browser {
    fn new() -> Self {
        let scratch = Scratch::new();
        scratch.run("command -v chromedriver").expect(0, "chromedriver");
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let driver = scratch.start(&format!("exec chromedriver --port={port} > driver.log 2>&1"));
        let agent: ureq::Agent =
            ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        wait_until(|| agent.get(format!("http://127.0.0.1:{port}/status")).call().is_ok());
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        // Chromium refuses to start as root with its sandbox on.
        flags.extend((scratch.run("id -u").out == "0\n").then_some("--no-sandbox"));
        let mut browser =
            Self { scratch, driver, agent, session: format!("http://127.0.0.1:{port}/session") };
        let created = browser
            .post("", json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": flags}}}}));
        browser.session += &format!("/{}", created["sessionId"].as_str().unwrap());
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let reply: Value = self
            .agent
            .post(format!("{}{path}", self.session))
            .send_json(body)
            .unwrap()
            .body_mut()
            .read_json()
            .unwrap();
        assert!(reply["value"].get("error").is_none(), "{path}: {reply}");
        reply["value"].clone()
    }

    /// Opens the page for the records that `command` prints.
    fn open(&self, command: &str) {
        self.scratch.run(&format!("{command} | rk report --format html -o page.html")).expect(0, "");
        self.post("/url", json!({"url": format!("file://{}", self.scratch.path("page.html").display())}));
    }

    fn value(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    fn text(&self, selector: &str) -> String {
        self.value(&format!("document.querySelector('{selector}').textContent")).as_str().unwrap().to_owned()
    }

    fn click(&self, selector: &str) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        self.post(
            &format!(
                "/element/{}/click",
                found.as_object().unwrap().values().next().unwrap().as_str().unwrap()
            ),
            json!({}),
        );
    }

    fn press(&self, keys: &str) {
        let actions: Vec<Value> = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})))
            .collect();
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}));
    }

    /// Asserts that the page's value is the evaluator's, and returns the board.
    fn agreed_board(&self, rules: &Rules) -> String {
        let rows = self.value("document.getElementById('text').value").as_str().unwrap().to_owned();
        let exact = evaluate(rows.parse().unwrap(), rules).return_time();
        assert!(self.text("#value").ends_with(&format!("= {exact}")), "{rows}");
        rows
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.agent.delete(&self.session).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_works_by_keyboard_and_mouse_and_at_phone_width() {
    let browser = Browser::new();
    browser.open("rk atlas --contest --minimize area -o all && cat all");
    assert!(browser.text("#summary").contains("3475 proven"));
    browser.press(&format!("{TAB}44/6"));
    assert_eq!(browser.text("#selected"), "22/3: proven, area 12");
    let before = browser.agreed_board(&Rules::default());
    browser.press(&format!("{TAB}{RIGHT} "));
    assert_ne!(browser.agreed_board(&Rules::default()), before);
    browser.click("#copy");
    wait_until(|| browser.text("#copied") == "Copied");

    browser.post("/refresh", json!({}));
    browser.click("th:nth-child(1) button");
    browser.click("td button");
    assert!(browser.text("#selected").starts_with("1000: proven"));
    browser.click("#plot");
    assert!(!browser.text("#selected").starts_with("1000:"));

    browser.post("/goog/cdp/execute", json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": {"width": 340, "height": 700, "deviceScaleFactor": 2, "mobile": true}}));
    assert_eq!(browser.value("document.documentElement.scrollWidth"), 340);
    assert_eq!(browser.value("performance.getEntriesByType('resource').length"), 0);
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_counts_like_the_evaluator_and_keeps_text_as_text() {
    let (browser, mut random) = (Browser::new(), fastrand::Rng::with_seed(1));
    for (piece, torus) in [("knight", false), ("knight", true), ("king", false), ("camel+wazir", true)] {
        browser.open(&format!(
            "rk spectrum --board 4x6 --piece {piece} {} --format json",
            if torus { "--torus" } else { "" }
        ));
        for _ in 0..20 {
            browser.click(&format!("#board button:nth-child({})", random.usize(1..=24)));
            browser.agreed_board(&Rules::new(piece.parse().unwrap(), torus));
        }
    }
    let hostile = "</script><img src=x onerror=alert(1)><!-- {data} &amp;";
    browser.scratch.write("hostile", json!({"format": 1, "target": "1", "status": "infeasible", "board": null, "objectives": [], "method": hostile, "reason": null}).to_string());
    browser.open("cat hostile");
    assert_eq!(
        (browser.text("#details").as_str(), browser.value("document.images.length")),
        (hostile, json!(0))
    );
}
