use crate::ffi::{c_text, length, text};
use crate::{Result, sys};

handle! {
    /// Options by name. Where a call takes them, `None` is the defaults.
    ///
    /// ```
    /// let options = kriga::Options::gp()?.set("kernel", "se + linear")?.set("seed", 3)?;
    /// let error = options.set("kernal", "se").unwrap_err();
    /// assert!(error.to_string().contains("did you mean 'kernel'"));
    /// # Ok::<(), kriga::Error>(())
    /// ```
    Options, kriga_options, kriga_options_free
}

/// An option's value. Each kind converts into this.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// A formula or a choice.
    Text(&'a str),
    /// A count or a seed.
    Integer(i64),
    /// A number.
    Real(f64),
    /// A list of numbers.
    List(&'a [f64]),
}

macro_rules! values {
    ($($from:ty => $kind:ident),*) => {$(
        impl<'a> From<$from> for Value<'a> {
            fn from(value: $from) -> Self {
                Self::$kind(value.into())
            }
        }
    )*};
}
values!(&'a str => Text, i32 => Integer, u32 => Integer, i64 => Integer, f64 => Real, &'a [f64] => List);

impl Options {
    fn of(scope: &std::ffi::CStr) -> Result<Self> {
        get!(sys::kriga_options_new, scope.as_ptr()).map(Self)
    }

    /// The defaults of a fit.
    pub fn gp() -> Result<Self> {
        Self::of(c"gp")
    }

    /// The defaults of a selection.
    pub fn select() -> Result<Self> {
        Self::of(c"select")
    }

    /// The defaults of a study.
    pub fn study() -> Result<Self> {
        Self::of(c"study")
    }

    /// The defaults of a bandit.
    pub fn bandit() -> Result<Self> {
        Self::of(c"bandit")
    }

    /// These options, with one changed.
    pub fn set<'a>(self, name: &str, value: impl Into<Value<'a>>) -> Result<Self> {
        let name = c_text(name)?;
        match value.into() {
            Value::Text(value) => {
                call!(sys::kriga_options_set_string, self.0, name.as_ptr(), c_text(value)?.as_ptr())
            }
            Value::Integer(value) => {
                call!(sys::kriga_options_set_int, self.0, name.as_ptr(), value)
            }
            Value::Real(value) => {
                call!(sys::kriga_options_set_double, self.0, name.as_ptr(), value)
            }
            Value::List(list) => {
                call!(
                    sys::kriga_options_set_doubles,
                    self.0,
                    name.as_ptr(),
                    list.as_ptr(),
                    length(list)
                )
            }
        }?;
        Ok(self)
    }

    /// A Markdown table of the scope's options.
    pub fn help(&self) -> Result<String> {
        get!(sys::kriga_options_help, self.0).map(|help| unsafe { text(help) })
    }
}

pub(crate) fn raw<'a>(options: impl Into<Option<&'a Options>>) -> *const sys::kriga_options {
    options.into().map_or(std::ptr::null(), |options| options.0)
}
