//! Who may ask, and which files can be reached.

use serde_json::json;

use super::{Studio, drawing};

const WRITE: &str = r#"{"path": "new", "format": "text", "drawing": {"rows": ["SD"]}}"#;

#[test]
fn no_route_answers_without_the_token() {
    let (studio, other) = (Studio::start(), Studio::start());
    assert!(studio.token.len() == 32 && studio.token != other.token);
    let host = format!("Host: 127.0.0.1:{}\r\n", studio.port);
    let bearer = |token: &str| format!("{host}Authorization: Bearer {token}\r\n");
    let in_address = format!("POST /api/level/save-as?token={}", studio.token);
    for headers in [
        host.clone(),
        bearer(""),
        bearer(&other.token),
        bearer(&studio.token[..31]),
        bearer(&format!("{}0", studio.token)),
    ] {
        for line in [
            "POST /api/level/save-as",
            "POST /api/about",
            "GET /api/about",
            "POST /api/unknown",
            &in_address,
        ] {
            assert_eq!(studio.request(line, &headers, WRITE).status, 401, "{line} {headers}");
        }
    }
    assert!(!studio.sandbox.path("game/new.txt").exists());
    studio.request("POST /api/level/save-as", &bearer(&studio.token), WRITE);
    assert!(studio.sandbox.path("game/new.txt").exists());
}

#[test]
fn another_host_or_origin_is_refused_even_with_the_token() {
    let studio = Studio::start();
    let (port, token) = (studio.port, format!("Authorization: Bearer {}\r\n", studio.token));
    let own = format!("Host: 127.0.0.1:{port}\r\n");
    let hosts = [
        format!("evil.example:{port}"),
        format!("127.0.0.1.evil.example:{port}"),
        format!("127.0.0.1:{port}0"),
        "127.0.0.1".into(),
    ];
    let origins = [
        "http://evil.example".into(),
        "null".into(),
        format!("http://127.0.0.1:{}", port - 1),
        format!("https://127.0.0.1:{port}"),
    ];
    let mut foreign = Vec::from(hosts.map(|host| format!("Host: {host}\r\n")));
    foreign.extend(origins.map(|origin| format!("{own}Origin: {origin}\r\n")));
    foreign.extend([String::new(), format!("{own}Host: evil.example\r\n")]);
    for headers in foreign {
        for line in ["GET /", "OPTIONS /api/about", "POST /api/level/save-as"] {
            let reply = studio.request(line, &format!("{headers}{token}"), WRITE);
            assert_eq!(reply.status, 403, "{line} {headers}");
            assert!(!reply.head.contains("access-control"));
        }
    }
    assert!(!studio.sandbox.path("game/new.txt").exists());
    for name in ["127.0.0.1", "localhost"] {
        let headers = format!("Host: {name}:{port}\r\nOrigin: http://{name}:{port}\r\n{token}");
        assert_eq!(studio.request("POST /api/about", &headers, "{}").status, 200);
    }
}

#[test]
fn the_page_holds_no_secret_and_cannot_be_framed() {
    let studio = Studio::start();
    let get = |path: &str| {
        studio.request(&format!("GET {path}"), &format!("Host: localhost:{}\r\n", studio.port), "")
    };
    let page = get("/");
    assert!(page.status == 200 && !page.body.contains(&studio.token));
    assert!(
        page.head.contains("frame-ancestors 'none'")
            && page.head.contains("script-src 'self' 'wasm-unsafe-eval';")
    );
    for path in ["/hall.txt", "/studio/page/../../hall.txt", "/studio/page/../mod.rs"] {
        assert_eq!(get(path).status, 404, "{path}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_loopback_alone() {
    let studio = Studio::start();
    let tables = ["tcp", "tcp6"]
        .map(|table| std::fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default())
        .concat();
    let sockets = tables.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let listening = sockets.filter(|fields| {
        fields[3] == "0A" && fields[1].ends_with(&format!(":{:04X}", studio.port))
    });
    assert_eq!(
        Vec::from_iter(listening.map(|fields| fields[1])),
        [format!("0100007F:{:04X}", studio.port)]
    );
}

#[test]
#[cfg(unix)]
fn no_path_and_no_link_leads_out_of_the_folder() {
    let studio = Studio::start();
    let sandbox = &studio.sandbox;
    sandbox.run("pack -q -n 2 --seed 1 -o outside").ok();
    let before = sandbox.snapshot("outside");
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(name)).unwrap()
    };
    link("outside", "game/out");
    link("outside", "game/.keymaze-drafts");
    link("outside/levels.txt", "game/linked.txt");
    link("outside/not-yet.txt", "game/dangling.txt");
    link("game/hall.txt", "game/inner.txt");

    let absolute = sandbox.path("outside").to_str().unwrap().to_owned();
    let folders = ["../outside", "missing/../../outside", "out", &absolute];
    let files = folders.map(|folder| format!("{folder}/levels.txt"));
    let paths = folders.into_iter().chain(files.iter().map(String::as_str)).chain([
        "linked.txt",
        "dangling.txt",
        "out/new/new",
    ]);
    for path in paths {
        let origin =
            json!({"path": path, "isPack": false, "bookmark": {"place": 0, "level": 0, "file": 0}});
        let request = json!({
            "path": path, "origin": origin, "recipe": {"file": path}, "drawing": drawing("SD"), "format": "text", "text": "",
            "slot": 1, "edit": {"kind": "remove", "slot": 1}, "force": true, "consent": {"losses": true, "force": true},
        });
        for route in [
            "files/list",
            "files/open",
            "level/save",
            "level/save-as",
            "recipe/preview",
            "recipe/save",
            "pack/open",
            "pack/create",
            "pack/verify",
            "pack/page",
            "pack/edit",
            "pack/candidates",
        ] {
            assert_eq!(
                studio.call(route, request.clone())["error"]["kind"],
                "forbidden",
                "{route} {path}"
            );
        }
        let template = json!({"recipe": {"settings": [["template", path]]}});
        assert_eq!(studio.call("recipe/preview", template)["error"]["kind"], "forbidden", "{path}");
    }
    // The extension is added after the name has been looked at.
    studio.refuses("level/save-as", json!({"path": "linked", "format": "text", "drawing": drawing("SD"), "consent": {"force": true}}), "leads outside");
    studio.refuses("drafts/keep", json!({"id": "a", "draft": {}}), "leads outside");
    studio.refuses("drafts/drop", json!({"id": "../pack"}), "letters and digits");
    studio.refuses(
        "level/save-as",
        json!({"path": ".git/config", "format": "text", "drawing": drawing("SD")}),
        "dot",
    );
    assert_eq!(sandbox.snapshot("outside"), before);

    let listed = studio.ok("files/list", json!({"path": ""}))["entries"].clone();
    assert_eq!(
        listed,
        json!([{"path": "hall.txt", "kind": "levels"}, {"path": "inner.txt", "kind": "levels"}])
    );
    assert_eq!(studio.ok("files/packs", json!({})), json!([]));
    assert_eq!(studio.ok("files/open", json!({"path": "inner.txt"}))["count"], 1);
}

#[test]
#[cfg(unix)]
fn nor_does_a_file_that_another_file_names() {
    let studio = Studio::start();
    let sandbox = &studio.sandbox;
    sandbox.write("secret.txt", "S????D\n").write("theirs.txt", "S.K.D\n").write("away/keep", "");
    for config in ["template = '../secret.txt'", "[[chapter]]\nTemplate = '../secret.txt'"] {
        sandbox.write("game/r.toml", config);
        studio.refuses("recipe/preview", json!({"recipe": {"file": "r.toml"}}), "leads outside");
    }

    sandbox.run("pack -q -n 2 --seed 1 -o game/pack").ok();
    let config = sandbox.read("game/pack/config.toml");
    for key in ["from", "exclude"] {
        sandbox.write(
            "game/pack/config.toml",
            config.replace("[pack]", &format!("[pack]\n{key} = '../../theirs.txt'")),
        );
        studio.refuses("pack/candidates", json!({"path": "pack", "slot": 1}), "leads outside");
    }
    sandbox.write("game/pack/config.toml", config);

    let link =
        |name: &str| std::os::unix::fs::symlink(sandbox.path("away"), sandbox.path(name)).unwrap();
    link("game/pack/tiled");
    studio.refuses(
        "pack/edit",
        json!({"path": "pack", "edit": {"kind": "export", "format": "tiled"}}),
        "leads outside",
    );
    sandbox.write("game/Assets/keep", "");
    link("game/Assets/Keymaze");
    studio.refuses(
        "level/save-as",
        json!({"path": "Assets", "format": "unity", "drawing": drawing("SD")}),
        "leads outside",
    );
    assert_eq!(sandbox.snapshot("away").len(), 1);
}
