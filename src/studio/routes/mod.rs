//! The API. Each route turns JSON into options, makes a call of the library, and turns the report
//! into JSON.

mod about;
mod assess;
mod drafts;
mod editor;
mod explore;
mod files;
mod forms;
mod packs;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::guard::Workspace;
use super::refusal::{Kind, Refusal};
use crate::job::Context;

/// What a route has to work with.
pub struct Call<'a> {
    pub workspace: &'a Workspace,
    pub context: Context,
    /// The request's `Cookie` header.
    pub cookies: &'a str,
}

pub struct Route {
    pub name: &'static str,
    pub lane: Lane,
    /// Whether it may take long, and so reports its progress.
    pub is_job: bool,
    pub answer: fn(&Call, &[u8]) -> Result<String, Refusal>,
}

/// Requests of one lane wait for each other, and never for those of another.
#[derive(Clone, Copy)]
pub enum Lane {
    Strokes,
    /// One at a time, as are repairs, since an outdated one runs to its end and must leave a core for strokes.
    Reviews,
    Repairs,
    Searches,
    Reading,
    /// One at a time, so that a pack is read only once a cancelled edit has wound down.
    Writing,
    /// One at a time, so that they are stored in the order sent. It also takes what is always quick.
    Drafts,
}

impl Lane {
    pub const ALL: [Self; 7] = [
        Self::Strokes,
        Self::Reviews,
        Self::Repairs,
        Self::Searches,
        Self::Reading,
        Self::Writing,
        Self::Drafts,
    ];

    /// How many of its requests may be worked on at once.
    pub fn width(self) -> usize {
        if matches!(self, Self::Strokes | Self::Searches | Self::Reading) { 2 } else { 1 }
    }
}

macro_rules! routes {
    ($($name:literal => $answer:path, $lane:ident, $is_job:literal;)*) => {
        &[$(Route {
            name: $name,
            lane: Lane::$lane,
            is_job: $is_job,
            answer: |call, body| in_json(call, body, $answer),
        }),*]
    };
}

pub static ROUTES: &[Route] = routes! {
    "about" => about::about, Reading, false;
    "ping" => about::ping, Drafts, false;
    "starters" => about::starters, Reading, false;
    "files/list" => files::list, Reading, false;
    "files/open" => files::open, Reading, false;
    "files/packs" => files::packs, Reading, false;
    "drafts/list" => drafts::list, Drafts, false;
    "drafts/keep" => drafts::keep, Drafts, false;
    "drafts/drop" => drafts::drop, Drafts, false;
    "drafts/stranded" => drafts::in_cookies, Drafts, false;
    "level/assess" => assess::verdict, Strokes, false;
    "level/review" => assess::review, Reviews, false;
    "level/repair" => assess::repair, Repairs, false;
    "level/turn" => editor::turn, Drafts, false;
    "level/what-if" => editor::what_if, Searches, true;
    "level/variants" => editor::variants, Searches, true;
    "level/save" => files::save, Writing, true;
    "level/save-as" => files::save_as, Writing, true;
    "level/save-beside" => files::save_beside, Writing, true;
    "recipe/preview" => explore::preview, Searches, true;
    "recipe/save" => explore::save, Writing, false;
    "pack/open" => packs::open, Writing, true;
    "pack/create" => packs::create, Writing, true;
    "pack/verify" => packs::verify, Writing, true;
    "pack/page" => packs::page, Writing, true;
    "pack/edit" => packs::edit, Writing, true;
    "pack/candidates" => packs::candidates, Searches, true;
};

fn in_json<Request: DeserializeOwned, Answer: Serialize>(
    call: &Call,
    body: &[u8],
    answer: fn(&Call, Request) -> Result<Answer, Refusal>,
) -> Result<String, Refusal> {
    let request =
        serde_json::from_slice(body).map_err(|error| Refusal::new(Kind::Malformed, error))?;
    serde_json::to_string(&answer(call, request)?)
        .map_err(|error| Refusal::new(Kind::Failed, error))
}

/// A request with nothing in it.
#[derive(serde::Deserialize)]
struct Nothing {}

/// A request about one file or folder.
#[derive(serde::Deserialize)]
struct At {
    path: String,
}
