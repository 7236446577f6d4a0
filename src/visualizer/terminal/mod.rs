//! The event loop: draw, wait, tell the app what happened, and carry out what it asks for.
//!
//! This is the only part of the visualizer that touches the terminal, the clock or a file. It
//! sleeps until a key, a tick or a load needs it, so a paused screen uses no processor time.

mod keys;
mod loader;
mod screen;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use crossterm::event::Event;

use self::keys::Keys;
use self::loader::Loader;
use self::screen::Screen;
use crate::method::{MethodName, Orientation, Siamese};
use crate::report::Requirements;
use crate::square::Order;
use crate::visualizer::app::file::{OpenFile, Origin};
use crate::visualizer::app::keymap::Mode;
use crate::visualizer::app::scenes::Build;
use crate::visualizer::app::{App, Effect};
use crate::visualizer::ui::{self, Theme};

/// A file of up to this many bytes is read faster than a progress bar could be seen.
const SMALL_FILE: u64 = 256 * 1024;
const FRAME: Duration = Duration::from_millis(40);

pub(crate) fn is_available() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// What the visualizer opens on.
pub(crate) enum Start {
    Build(Build),
    File(PathBuf),
    Results(OpenFile),
}

/// How the user wants the screen drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScreenSettings {
    pub(crate) is_ascii: bool,
}

pub(crate) fn run(start: Start, required: Requirements, settings: ScreenSettings) -> Result<()> {
    let orientation = if let Some(MethodName::Siamese(method)) = required.method {
        method
    } else {
        Orientation::Siamese
    };
    let usual = || Build::siamese(Siamese::new(orientation, Order::DEFAULT));
    let build = if let Start::Build(build) = &start {
        build.clone()
    } else {
        usual()
    };
    let (mut app, mut job) = (App::new(build, std::env::home_dir()), None);
    match start {
        Start::Build(_) => {}
        Start::Results(results) => app.show_file(Ok(results)),
        Start::File(path) => {
            let origin = Origin::File(path);
            // The program that writes into a pipe may still need the terminal to ask for its order.
            let waits = loader::size_of(&origin).is_none_or(|size| size <= SMALL_FILE);
            let started = Loader::start(origin, required);
            if waits {
                app.show_file(Ok(started.finish().map_err(Error::msg)?));
            } else {
                app.show_progress(started.name.clone(), 0);
                job = Some(started);
            }
        }
    }
    let screen = Screen::open().context("cannot use the terminal; try `generate` or `check`")?;
    EventLoop {
        app,
        screen,
        required,
        job_is_argument: job.is_some(),
        job,
    }
    .run(theme(settings.is_ascii))
}

/// The Linux console's font has few of the characters that the screen uses.
fn theme(wants_ascii: bool) -> Theme {
    Theme {
        has_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        is_ascii: wants_ascii || std::env::var_os("TERM").is_some_and(|name| name == "linux"),
    }
}

struct EventLoop {
    app: App,
    screen: Screen,
    required: Requirements,
    job: Option<Loader>,
    /// A file named on the command line that cannot be read ends the program.
    job_is_argument: bool,
}

impl EventLoop {
    fn run(mut self, theme: Theme) -> Result<()> {
        let (keys, mut last_tick) = (Keys::start()?, Instant::now());
        loop {
            self.screen.draw(|frame| {
                let fit = ui::measure(&self.app, frame.area().as_size(), theme);
                self.app.fit_to_window(fit);
                ui::draw(frame, &self.app, theme);
            })?;

            let next_tick = self.app.playing().map(|speed| last_tick + speed.interval());
            let wake = next_tick.or(self.job.as_ref().map(|_| Instant::now() + FRAME));
            for event in keys.next_batch(wake)? {
                if self.handle(event)?.is_break() {
                    return Ok(());
                }
            }
            self.follow_job()?;
            if next_tick.is_none_or(|due| Instant::now() >= due) {
                last_tick = Instant::now();
                if next_tick.is_some() {
                    self.app.tick();
                }
            }
        }
    }

    fn handle(&mut self, event: Event) -> Result<ControlFlow<()>> {
        if let Event::Paste(text) = &event {
            self.app.handle_paste(text);
        }
        match event
            .as_key_press_event()
            .and_then(|key| self.app.handle_key(key))
        {
            Some(Effect::Open(origin)) => self.open(origin),
            Some(Effect::Redraw) => self.screen.clear()?,
            Some(Effect::Suspend) => self.screen.suspend()?,
            Some(Effect::Quit) => return Ok(ControlFlow::Break(())),
            None => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn open(&mut self, origin: Origin) {
        match &origin {
            Origin::File(path) if path.is_dir() => self.app.show_folder(loader::list(path)),
            Origin::File(path) if loader::is_terminal(path) => {
                self.app
                    .show_file(Err("That is a terminal, not a file.".into()));
            }
            _ if loader::size_of(&origin).is_some_and(|size| size <= SMALL_FILE) => {
                self.app
                    .show_file(Loader::start(origin, self.required).finish());
            }
            _ => {
                self.app.show_progress(origin.activity(), 0);
                (self.job, self.job_is_argument) =
                    (Some(Loader::start(origin, self.required)), false);
            }
        }
    }

    fn follow_job(&mut self) -> Result<()> {
        // The app cancels a job by no longer waiting for it.
        let Some(job) = self.job.take().filter(|_| self.app.mode() == Mode::Loading) else {
            return Ok(());
        };
        if !job.is_finished() {
            self.app.show_progress(job.name.clone(), job.percent());
            self.job = Some(job);
            return Ok(());
        }
        match job.finish() {
            Err(message) if self.job_is_argument => return Err(Error::msg(message)),
            result => self.app.show_file(result),
        }
        Ok(())
    }
}
