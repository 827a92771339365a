//! Requests that are too large, malformed or given up, and the server after them.

use std::io::{BufRead, BufReader};

use serde_json::json;

use super::{Studio, drawing};

#[test]
fn what_is_past_a_limit_is_refused_with_that_limit() {
    let studio = Studio::start();
    let reply =
        studio.request("POST /api/about", &studio.own_headers(), &" ".repeat((2 << 20) + 1));
    assert!(reply.status == 413 && reply.body.contains("2 MiB"), "{reply:?}");

    let room = |side: usize| {
        format!("SD{}\n", ".".repeat(side - 2)) + &format!("{}\n", ".".repeat(side)).repeat(127)
    };
    assert_eq!(studio.ok("level/assess", json!({"drawing": drawing(&room(128))}))["par"], 1);
    studio.refuses("level/assess", json!({"drawing": drawing(&room(129))}), "16,384 squares");
    let huge = json!({"settings": [["size", "4096x4096"], ["tight", "true"]]});
    assert_eq!(
        studio.refuses("recipe/preview", json!({"recipe": huge}), "16,384 squares")["field"],
        "size"
    );
    studio.refuses("pack/create", json!({"path": "p", "recipe": huge}), "16,384 squares");
    studio.refuses("recipe/preview", json!({"count": "1e9"}), "100000");
    studio.refuses("pack/create", json!({"path": "p", "count": "10,001"}), "10,000 levels");

    studio.sandbox.write("game/many.txt", "SD\n\n".repeat(200_001));
    studio.refuses("files/open", json!({"path": "many.txt"}), "200,000 levels");
    std::fs::File::create(studio.sandbox.path("game/long.txt")).unwrap().set_len(33 << 20).unwrap();
    studio.refuses("files/open", json!({"path": "long.txt"}), "32 MiB");
}

#[test]
fn a_bad_request_gets_its_answer_and_the_server_goes_on() {
    let studio = Studio::start();
    let status = |line: &str, body: &str| studio.request(line, &studio.own_headers(), body).status;
    for body in ["", "{", "[]", "null", r#"{"drawing": 3}"#, &"[".repeat(100_000)] {
        assert_eq!(status("POST /api/level/assess", body), 400, "{body}");
    }
    assert_eq!((status("GET /api/about", ""), status("POST /api/nothing", "{}")), (405, 404));
    assert_eq!(status("nonsense", ""), 400);
    let drawings = [
        json!({"rows": []}),
        json!({"rows": ["SD", "."]}),
        json!({"rows": ["SDé"]}),
        json!({"rows": ["SD"], "hiddenCosts": [[2, 5]]}),
        json!({"rows": ["SD"], "hiddenCosts": [[0, 0]]}),
        json!({"rows": ["SD"], "fields": [["index", "x"]]}),
    ];
    for drawing in drawings {
        assert!(
            studio.call("level/assess", json!({"drawing": drawing}))["error"].is_object(),
            "{drawing}"
        );
    }
    studio.refuses(
        "level/variants",
        json!({"drawing": drawing("S#D"), "wish": "tighter"}),
        "unsolvable",
    );
    studio.refuses("files/open", json!({"path": ""}), "not a file");
    studio.refuses("pack/open", json!({"path": ""}), "pack.json");
    assert_eq!(studio.ok("level/assess", json!({"drawing": drawing("S.D")}))["par"], 2);
}

/// Packs are worked on one at a time, so the last call would wait for hours if the build went on.
#[test]
fn a_long_job_tells_its_progress_and_ends_when_its_caller_leaves() {
    let studio = Studio::start();
    let request = json!({"path": "slow", "count": "10000", "by": "explorer_steps", "recipe": {"settings": [["preset", "heist"], ["size", "41x31"]]}});
    let socket = studio.send("POST /api/pack/create", &studio.own_headers(), &request.to_string());
    let mut lines = BufReader::new(socket).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains(r#""total":10000"#)));
    assert_eq!(studio.ok("level/assess", json!({"drawing": drawing("S.D")}))["par"], 2);
    drop(lines);
    studio.refuses("pack/open", json!({"path": "slow"}), "pack.json");
    assert!(!studio.sandbox.path("game/slow").exists());
}
