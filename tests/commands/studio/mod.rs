//! The studio's server, through the real binary and a plain socket. `.ci/pages` tests its page.

mod drafts;
mod guards;
mod limits;
mod mechanics;
mod packs;
mod recipes;
mod sequences;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Child;

use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

/// A server on the folder `game` of a sandbox, so that the rest of that is outside it.
struct Studio {
    sandbox: Sandbox,
    server: Child,
    port: u16,
    token: String,
}

#[derive(Debug)]
struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Studio {
    fn start() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("game/hall.txt", "S.K.D\n");
        let mut server = sandbox.command("studio game --port 0 --no-open").spawn().unwrap();
        let mut address = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let rest = address.trim_end().strip_prefix("http://127.0.0.1:").unwrap();
        let (port, token) = rest.split_once("/?token=").unwrap();
        Self { sandbox, server, port: port.parse().unwrap(), token: token.to_owned() }
    }

    fn own_headers(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\nAuthorization: Bearer {}\r\n", self.port, self.token)
    }

    /// In HTTP/1.0 an answer ends with its connection, and comes in no chunks.
    fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let length = body.len();
        // The server may answer and hang up before it has read all of a request that it refuses.
        let _ =
            write!(socket, "{line} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
        socket
    }

    fn request(&self, line: &str, headers: &str, body: &str) -> Reply {
        let mut bytes = Vec::new();
        let _ = self.send(line, headers, body).read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head[9..12].parse().unwrap(),
            head: head.to_lowercase(),
            body: body.to_owned(),
        }
    }

    /// The last line of the answer.
    fn call(&self, route: &str, request: Value) -> Value {
        let reply =
            self.request(&format!("POST /api/{route}"), &self.own_headers(), &request.to_string());
        serde_json::from_str(reply.body.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    fn ok(&self, route: &str, request: Value) -> Value {
        let answer = self.call(route, request);
        answer.get("result").unwrap_or_else(|| panic!("{route}: {answer}")).clone()
    }

    /// The error, whose message must hold `words`.
    #[track_caller]
    fn refuses(&self, route: &str, request: Value, words: &str) -> Value {
        let answer = self.call(route, request);
        assert!(
            answer["error"]["message"].as_str().is_some_and(|text| text.contains(words)),
            "{route}: {answer}"
        );
        answer["error"].clone()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn drawing(rows: &str) -> Value {
    json!({"rows": Vec::from_iter(rows.lines())})
}

/// The grid of a level that the server shows.
fn rows(level: &Value) -> String {
    let rows = level["drawing"]["rows"].as_array().unwrap().iter();
    rows.map(|row| format!("{}\n", row.as_str().unwrap())).collect()
}

#[test]
fn a_folder_or_port_that_will_not_do_is_named_with_its_fix() {
    let studio = Studio::start();
    let run =
        |arguments: &str| studio.sandbox.run(&format!("studio --no-open {arguments}")).exits(2);
    run("nowhere").says("cannot open the folder nowhere");
    run("game/hall.txt").says("name the folder that holds it");
    run(&format!("--port {}", studio.port)).says("choose another --port");
}

#[test]
#[cfg(unix)]
fn it_opens_the_browser_on_its_address_and_stops_when_it_is_told_to() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let browser = sandbox
        .write("browser", "#!/bin/sh\necho \"$1\" > opened\nkill $(cat pid)\n")
        .path("browser");
    std::fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "echo $$ > pid; exec \"$0\" studio --port 0", env!("CARGO_BIN_EXE_keymaze")]);
    let ran = shell.env("BROWSER", browser).current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(crate::support::sandbox::Ran::from(ran).exits(130).stdout, sandbox.read("opened"));
}

#[test]
fn every_module_that_the_page_imports_is_served() {
    let studio = Studio::start();
    let get = |path: &str| studio.request(&format!("GET {path}"), &studio.own_headers(), "");
    let page = get("/").body;
    let links = page.split('"').filter(|part| part.starts_with('/'));
    let (mut waiting, mut seen) = (Vec::from_iter(links.map(String::from)), Vec::new());
    while let Some(path) = waiting.pop() {
        let reply = get(&path);
        assert_eq!(reply.status, 200, "{path}");
        let folder = path.rsplit_once('/').unwrap().0;
        for line in reply.body.lines().filter(|line| line.starts_with("import ")) {
            let name = line.rsplit('"').nth(1).unwrap();
            let imported =
                name.strip_prefix("../..").map_or(format!("{folder}{}", &name[1..]), String::from);
            if !seen.contains(&imported) {
                seen.push(imported.clone());
                waiting.push(imported);
            }
        }
    }
    assert!(seen.len() > 40, "only {seen:?}");
}
