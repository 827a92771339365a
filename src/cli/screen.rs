//! The whole terminal, taken over for a while and given back on every way out.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use engine::grid::Pos;
use engine::level::Player;

use super::console;
use super::exit::Failure;
use crate::view::terminal::{Ink, Picture};

/// How long a moment of a turn is shown, and the most that all of them take.
const MOMENT: Duration = Duration::from_millis(60);
const LONGEST_TURN: Duration = Duration::from_millis(900);

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    pub ink: Ink,
}

pub enum Press {
    Key(KeyCode),
    /// The window changed, and wants drawing again.
    Resize,
}

impl Screen {
    /// `what` names the command, should there be no terminal.
    pub fn take(what: &str) -> Result<Self, Failure> {
        if !io::stdout().is_terminal() {
            return Err(Failure::usage(format!(
                "{what} needs a terminal; run it without a pipe or redirection"
            )));
        }
        TAKEN.store(true, SeqCst);
        let screen = Self { ink: console::stdout_ink() };
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }

    /// Its columns and rows.
    pub fn size(&self) -> (u16, u16) {
        terminal::size().ok().filter(|&(c, r)| c > 0 && r > 0).unwrap_or((80, 24))
    }

    /// Has `draw` show the `moments` of a turn but its last, which is the caller's to show. A key
    /// cuts that short and is returned, so that whoever types ahead neither waits nor loses it.
    pub fn animate(
        &self,
        mut moments: Vec<Player>,
        draw: impl Fn(Player) -> io::Result<()>,
    ) -> Result<Option<KeyCode>, Failure> {
        moments.dedup();
        moments.pop();
        let each = MOMENT.min(LONGEST_TURN / moments.len().max(1) as u32);
        let mut deadline = Instant::now();
        for moment in moments {
            deadline += each;
            if Instant::now() < deadline {
                draw(moment)?;
            }
            if let Some(Press::Key(key)) = self.wait(Some(deadline))? {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    /// Draws a picture between some lines. If it is too large, the part round `focus`.
    pub fn draw(
        &self,
        above: &[String],
        picture: &Picture,
        focus: Pos,
        below: &[String],
    ) -> io::Result<()> {
        let size = picture.size();
        let (columns, rows) = self.size();
        let room = rows.saturating_sub((above.len() + below.len()) as u16);
        let across = window(size.width(), columns / self.ink.either(1, 2), focus.x);
        let grid = picture.window(self.ink, across, window(size.height(), room, focus.y));
        let mut lines = above.iter().chain(&grid).chain(below);
        let mut frame = Vec::new();
        for row in 0..rows {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            frame.extend(lines.next().map_or("", String::as_str).bytes());
        }
        io::stdout().write_all(&frame).and(io::stdout().flush())
    }

    /// The next press, unless `deadline` comes first.
    pub fn wait(&self, deadline: Option<Instant>) -> Result<Option<Press>, Failure> {
        loop {
            let left = deadline.map_or(Duration::from_secs(3_600), |at| {
                at.saturating_duration_since(Instant::now())
            });
            match event::poll(left)?.then(event::read).transpose()? {
                None if deadline.is_some() => return Ok(None),
                Some(Event::Resize(..)) => return Ok(Some(Press::Resize)),
                Some(Event::Key(key)) if key.kind != KeyEventKind::Release => match key.code {
                    // In raw mode Ctrl-C is a key, and no signal.
                    KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                        return Err(Failure::Interrupted);
                    }
                    KeyCode::Char(letter) => {
                        return Ok(Some(Press::Key(KeyCode::Char(letter.to_ascii_lowercase()))));
                    }
                    code => return Ok(Some(Press::Key(code))),
                },
                _ => {}
            }
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Gives the terminal back, if it is taken. A signal's handler calls this too.
pub fn restore() {
    if TAKEN.swap(false, SeqCst) {
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// At most `room` of `0..length`, with `focus` as near its middle as can be.
fn window(length: u16, room: u16, focus: u16) -> Range<u16> {
    let room = room.clamp(1, length);
    let first = focus.saturating_sub(room / 2).min(length - room);
    first..first + room
}
