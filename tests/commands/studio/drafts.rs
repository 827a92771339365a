//! A stored draft gives way only to a page that has seen it.

use serde_json::{Value, json};

use super::Studio;

#[test]
fn a_draft_that_the_page_has_not_seen_is_neither_replaced_nor_dropped() {
    let studio = Studio::start();
    let draft = |at: u64| json!({"at": at});
    let change = |route, at, over: Option<u64>| {
        studio.ok(route, json!({"id": "a", "draft": draft(at), "over": over}))
    };
    assert_eq!(change("drafts/keep", 1, None), Value::Null);
    assert_eq!(change("drafts/keep", 2, Some(1)), Value::Null);
    for route in ["drafts/keep", "drafts/drop"] {
        for over in [None, Some(1)] {
            assert_eq!(change(route, 3, over), draft(2));
        }
    }
    assert_eq!(studio.ok("drafts/list", json!({})), json!([draft(2)]));
    assert_eq!(change("drafts/drop", 3, Some(2)), Value::Null);
    assert!(!studio.sandbox.path("game/.keymaze-drafts").exists());
}

#[test]
fn a_page_is_shown_no_other_programs_cookies() {
    let studio = Studio::start();
    let headers = format!("{}Cookie: session=é; keymaze-1-a.00=YQ==\r\n", studio.own_headers());
    let reply = studio.request("POST /api/drafts/stranded", &headers, "{}");
    let answer: Value = serde_json::from_str(&reply.body).unwrap();
    assert_eq!(answer["result"], json!({"keymaze-1-a.00": "YQ=="}));
}
