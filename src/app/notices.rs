use std::time::{Duration, Instant};

const SHOWN_FOR: Duration = Duration::from_secs(5);
const MAX_AT_ONCE: usize = 4;

pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
    /// It is `None` for errors and warnings, which stay until they are dismissed.
    expires: Option<Instant>,
}

/// Messages that float over the board.
#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

impl Notices {
    /// Shows a temporary notice, in place of any other temporary one.
    pub fn say(&mut self, text: impl Into<String>) {
        self.drop_temporary();
        self.add(Notice { text: text.into(), is_error: false, expires: Some(Instant::now() + SHOWN_FOR) });
    }

    /// Drops the temporary notices, for when what they were about is gone.
    pub fn drop_temporary(&mut self) {
        self.0.retain(|notice| notice.expires.is_none());
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(Notice { text: text.into(), is_error: false, expires: None });
    }

    pub fn fail(&mut self, text: impl Into<String>) {
        self.add(Notice { text: text.into(), is_error: true, expires: None });
    }

    pub fn all(&self) -> &[Notice] {
        &self.0
    }

    pub fn dismiss(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Drops the notices whose time is up, and returns the time until the next one expires.
    pub fn expire(&mut self) -> Option<Duration> {
        let now = Instant::now();
        self.0.retain(|notice| notice.expires.is_none_or(|expires| expires > now));
        self.0.iter().filter_map(|notice| Some(notice.expires? - now)).min()
    }

    fn add(&mut self, notice: Notice) {
        self.dismiss(&notice.text);
        if self.0.len() == MAX_AT_ONCE {
            self.0.remove(0);
        }
        self.0.push(notice);
    }
}
