//! Real Chromium, driven through chromedriver.

use std::{net::TcpListener, process::Child};

use returned_knight::{Rules, evaluate};
use serde_json::{Value, json};

use crate::support::{Scratch, wait_until};

pub struct Browser {
    pub scratch: Scratch,
    driver: Child,
    agent: ureq::Agent,
    session: String,
}

impl Browser {
    pub fn new() -> Self {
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

    pub fn post(&self, path: &str, body: Value) -> Value {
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
    pub fn open(&self, command: &str) {
        self.scratch.run(&format!("{command} | rk report --format html -o page.html")).expect(0, "");
        self.post("/url", json!({"url": format!("file://{}", self.scratch.path("page.html").display())}));
    }

    pub fn value(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    pub fn text(&self, selector: &str) -> String {
        self.value(&format!("document.querySelector('{selector}').textContent")).as_str().unwrap().to_owned()
    }

    pub fn click(&self, selector: &str) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        self.post(
            &format!(
                "/element/{}/click",
                found.as_object().unwrap().values().next().unwrap().as_str().unwrap()
            ),
            json!({}),
        );
    }

    pub fn press(&self, keys: &str) {
        let actions: Vec<Value> = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})))
            .collect();
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}));
    }

    pub fn resize(&self, width: u32, height: u32) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500});
        self.post(
            "/goog/cdp/execute",
            json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": screen}),
        );
    }

    /// Types over what the search box holds.
    pub fn search(&self, text: &str) {
        self.value("[document.getElementById('search')].map((box) => [box.focus(), box.select()])");
        self.press(text);
    }

    /// Moves the mouse to the `[x, y]` of an expression, and clicks if asked. Nothing is scrolled for it.
    pub fn point(&self, place: &str, clicks: bool) {
        let place = self.value(&format!("({place}).map(Math.round)"));
        let mut actions = vec![json!({"type": "pointerMove", "x": place[0], "y": place[1], "duration": 0})];
        actions.extend(
            ["pointerDown", "pointerUp"]
                .iter()
                .filter(|_| clicks)
                .map(|kind| json!({"type": kind, "button": 0})),
        );
        self.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}));
    }

    /// Asserts that the page's value is the evaluator's, and returns the board.
    pub fn agreed_board(&self, rules: &Rules) -> String {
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
