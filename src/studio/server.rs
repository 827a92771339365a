//! HTTP: the guards, then a file of the page or a route of its API.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::Request;
use axum::http::header::{HeaderName, HeaderValue};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use engine::solve::Solver;
use futures_util::stream;
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::assets;
use super::guard::{Guard, Workspace};
use super::refusal::{Kind, Refusal};
use super::routes::{Call, Lane, ROUTES, Route};
use crate::job::{Context, Monitor, Notice, Progress};

/// Room for the largest drawing with every cost listed, several times over.
const LARGEST_REQUEST: usize = 2 << 20;
/// How often a job reports its progress, and the server looks whether to stop.
const TICK: Duration = Duration::from_millis(100);

const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; \
         style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src 'self' data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

struct Server {
    guard: Guard,
    workspace: Workspace,
    solver: Solver,
    lanes: [Arc<Semaphore>; Lane::ALL.len()],
}

/// A request that has passed the guards.
struct Admitted {
    route: &'static Route,
    body: Bytes,
    cookies: String,
}

/// A status, and a line of JSON.
type Answer = (StatusCode, String);

pub fn serve(
    listener: TcpListener,
    guard: Guard,
    workspace: Workspace,
    solver: Solver,
    is_stopped: &dyn Fn() -> bool,
) -> io::Result<()> {
    let lanes = Lane::ALL.map(|lane| Arc::new(Semaphore::new(lane.width())));
    let server = Arc::new(Server { guard, workspace, solver, lanes });
    let router = axum::Router::new().fallback(move |request| Arc::clone(&server).respond(request));
    listener.set_nonblocking(true)?;
    // To drop the runtime drops every request, which cancels its work, and then waits for that.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        // Otherwise the end of an answer may wait for the acknowledgement of its beginning.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, router).into_future());
        while !is_stopped() {
            sleep(TICK).await;
        }
        Ok(())
    })
}

impl Server {
    async fn respond(self: Arc<Self>, request: Request) -> Response {
        let routed = Arc::clone(&self).route(request).await;
        let mut response = routed.unwrap_or_else(|refusal| as_json(self.refused(refusal)));
        for (name, value) in HEADERS {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }

    async fn route(self: Arc<Self>, request: Request) -> Result<Response, Refusal> {
        let (head, body) = request.into_parts();
        self.guard.check_site(&head.headers)?;
        let missing = || Refusal::new(Kind::Missing, "there is nothing at this address");
        let Some(name) = head.uri.path().strip_prefix("/api/") else {
            let (kind, text) = assets::find(head.uri.path()).ok_or_else(missing)?;
            return Ok(([(header::CONTENT_TYPE, kind)], text).into_response());
        };
        self.guard.check_token(&head.headers)?;
        let route = ROUTES.iter().find(|route| route.name == name).ok_or_else(missing)?;
        if head.method != Method::POST {
            return Err(Refusal::new(Kind::WrongMethod, "send it with POST"));
        }
        let body = to_bytes(body, LARGEST_REQUEST).await.map_err(|_| {
            let limit = LARGEST_REQUEST >> 20;
            Refusal::new(Kind::TooLarge, format!("the request is past the limit of {limit} MiB"))
        })?;
        let task = Task::default();
        // Another program's cookie on this host may hold any bytes.
        let cookies = head.headers.get(header::COOKIE).map_or(&[][..], HeaderValue::as_bytes);
        let cookies = String::from_utf8_lossy(cookies).into_owned();
        let work = self.work(Admitted { route, body, cookies }, task.monitor());
        Ok(if route.is_job { with_progress(work, task) } else { as_json(work.await) })
    }

    /// Waits for a turn in the route's lane, and then runs it on a thread of its own.
    async fn work(self: Arc<Self>, admitted: Admitted, monitor: TaskMonitor) -> Answer {
        let turn = Arc::clone(&self.lanes[admitted.route.lane as usize]).acquire_owned().await;
        let server = Arc::clone(&self);
        let answer = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            server.answer(&admitted, monitor)
        });
        let crashed =
            |_| Refusal::new(Kind::Failed, "keymaze failed at this; the terminal says where");
        answer.await.unwrap_or_else(|panic| self.refused(crashed(panic)))
    }

    fn answer(&self, Admitted { route, body, cookies }: &Admitted, monitor: TaskMonitor) -> Answer {
        let context = Context::new().with_solver(self.solver).with_monitor(monitor.clone());
        let context = context.with_boundary(self.workspace.boundary.clone());
        match (route.answer)(&Call { workspace: &self.workspace, context, cookies }, body) {
            Ok(result) => {
                let notices = monitor.take_notices();
                let notices =
                    Vec::from_iter(notices.iter().map(|notice| self.workspace.shortened(notice)));
                let notices = json!(notices);
                (StatusCode::OK, format!("{{\"result\":{result},\"notices\":{notices}}}\n"))
            }
            Err(refusal) => self.refused(refusal),
        }
    }

    fn refused(&self, mut refusal: Refusal) -> Answer {
        refusal.message = self.workspace.shortened(&refusal.message);
        (refusal.status(), format!("{}\n", json!({ "error": refusal })))
    }
}

fn as_json((status, line): Answer) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], line).into_response()
}

/// A line of progress at each tick, and then the answer's.
fn with_progress(work: impl Future<Output = Answer> + Send + 'static, task: Task) -> Response {
    let next_line = |waiting: Option<(_, Task)>| async move {
        let (mut work, task) = waiting?;
        Some(match timeout(TICK, &mut work).await {
            Ok((_, line)) => (Ok::<_, Infallible>(line), None),
            Err(_) => {
                let progress = task.progress().map(|Progress { unit, done, total }| {
                    json!({"unit": unit.to_string(), "done": done, "total": total})
                });
                let line = format!("{}\n", json!({"progress": progress}));
                (Ok(line), Some((work, task)))
            }
        })
    };
    let lines = stream::unfold(Some((Box::pin(work), task)), next_line);
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}

/// Held by whoever waits. A request that the page aborts is dropped, and that cancels its work.
#[derive(Default)]
struct Task(TaskMonitor);

/// The same task, as the library is given it.
#[derive(Clone, Default)]
struct TaskMonitor(Arc<State>);

#[derive(Default)]
struct State {
    is_cancelled: AtomicBool,
    progress: Mutex<Option<Progress>>,
    notices: Mutex<Vec<String>>,
}

impl Task {
    fn monitor(&self) -> TaskMonitor {
        self.0.clone()
    }

    fn progress(&self) -> Option<Progress> {
        *locked(&self.0.0.progress)
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl TaskMonitor {
    fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.0.notices))
    }
}

impl Monitor for TaskMonitor {
    fn progress(&self, progress: Progress) {
        *locked(&self.0.progress) = Some(progress);
    }

    fn notice(&self, notice: Notice) {
        let notice = notice.to_string();
        let mut notices = locked(&self.0.notices);
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Relaxed)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
