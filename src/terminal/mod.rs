//! The event loop: draw, wait, tell the app what happened, and carry out what it asks for.

mod loader;
mod screen;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use crossterm::event::{self, Event};

use self::loader::Job;
use self::screen::Screen;
use crate::app::file::Origin;
use crate::app::{App, Effect};
use crate::check::Requirements;
use crate::siamese::Siamese;
use crate::ui::{self, Colours};

/// A file of up to this many bytes is read faster than a progress bar could be seen.
const SMALL_FILE: u64 = 256 * 1024;
const FRAME: Duration = Duration::from_millis(40);

pub(crate) fn is_available() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub(crate) fn run(square: Siamese, file: Option<PathBuf>, required: Requirements) -> Result<()> {
    let mut app = App::new(square, std::env::home_dir());
    let mut job = None;
    if let Some(origin) = file.map(Origin::File) {
        // The program that writes into a pipe may still need the terminal to ask for its order.
        let waits = loader::size_of(&origin).is_none_or(|size| size <= SMALL_FILE);
        let started = Job::start(origin, required);
        if waits {
            app.loaded(Ok(started.finish().map_err(Error::msg)?));
        } else {
            app.loading(started.name.clone(), 0);
            job = Some(started);
        }
    }
    let screen = Screen::open().context("cannot use the terminal; try `generate` or `check`")?;
    EventLoop { app, screen, required, job_is_argument: job.is_some(), job }.run()
}

struct EventLoop {
    app: App,
    screen: Screen,
    required: Requirements,
    job: Option<Job>,
    /// A file named on the command line that cannot be read ends the program.
    job_is_argument: bool,
}

impl EventLoop {
    fn run(mut self) -> Result<()> {
        let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let colours = if no_colour { Colours::Off } else { Colours::On };
        let mut last_tick = Instant::now();
        loop {
            self.screen.draw(|frame| {
                self.app.limit_scroll(ui::page_overflow(frame.area(), &self.app));
                ui::draw(frame, &self.app, colours);
            })?;

            let next_tick = self.app.playing().map(|speed| last_tick + speed.interval());
            let wake = next_tick.or(self.job.as_ref().map(|_| Instant::now() + FRAME));
            if self.handle_events(wake)?.is_break() {
                return Ok(());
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

    /// Sleeps until a key comes or it is time to `wake`. Then takes every key that is waiting,
    /// so that holding one down costs one frame and never builds a backlog.
    fn handle_events(&mut self, wake: Option<Instant>) -> Result<ControlFlow<()>> {
        // With no time at all, `poll` does not look.
        let waiting = |time: Duration| event::poll(time.max(Duration::from_micros(200)));
        if let Some(wake) = wake
            && !waiting(wake.saturating_duration_since(Instant::now()))?
        {
            return Ok(ControlFlow::Continue(()));
        }
        let (first, started) = (event::read()?, Instant::now());
        let mut flow = self.handle(first)?;
        while flow.is_continue() && started.elapsed() <= FRAME && waiting(Duration::ZERO)? {
            flow = self.handle(event::read()?)?;
        }
        Ok(flow)
    }

    fn handle(&mut self, event: Event) -> Result<ControlFlow<()>> {
        if let Event::Paste(text) = &event {
            self.app.paste(text);
        }
        match event.as_key_press_event().and_then(|key| self.app.key(key)) {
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
            Origin::File(path) if path.is_dir() => self.app.listed(loader::list(path)),
            Origin::File(path) if loader::is_terminal(path) => {
                self.app.loaded(Err("That is a terminal, not a file.".into()));
            }
            _ if loader::size_of(&origin).is_some_and(|size| size <= SMALL_FILE) => {
                self.app.loaded(Job::start(origin, self.required).finish());
            }
            _ => {
                self.app.loading(origin.name(), 0);
                (self.job, self.job_is_argument) = (Some(Job::start(origin, self.required)), false);
            }
        }
    }

    fn follow_job(&mut self) -> Result<()> {
        // The app cancels a job by no longer waiting for it.
        let Some(job) = self.job.take().filter(|_| self.app.is_loading()) else { return Ok(()) };
        if !job.is_finished() {
            self.app.loading(job.name.clone(), job.percent());
            self.job = Some(job);
            return Ok(());
        }
        match job.finish() {
            Err(message) if self.job_is_argument => return Err(Error::msg(message)),
            result => self.app.loaded(result),
        }
        Ok(())
    }
}
