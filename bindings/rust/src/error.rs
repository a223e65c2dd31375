use crate::{ffi, sys};
use std::fmt;

/// The result of a call. One that fails changes nothing.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// NaN, a wrong size, or a value out of range.
    InvalidArgument,
    /// Of an option or a report's entry.
    UnknownName,
    /// A kernel, mean or likelihood that cannot be read.
    InvalidFormula,
    /// The job does not fit in memory.
    OutOfMemory,
    /// Overflow, or a covariance of zero.
    Numerical,
    /// By a callback.
    Aborted,
    /// A fault in kriga, or a status that is newer than this crate.
    Internal,
    /// Foreign, newer, truncated, altered or malformed.
    InvalidFile,
    /// A study has too few new points left.
    Exhausted,
}

/// A failure. Its text names the cause, and often the mend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message }
    }

    pub(crate) fn invalid(message: String) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    /// Frees `error`.
    #[cold]
    pub(crate) unsafe fn take(status: sys::kriga_status, error: *mut sys::kriga_error) -> Self {
        let kind = match status {
            sys::KRIGA_INVALID_ARGUMENT => ErrorKind::InvalidArgument,
            sys::KRIGA_UNKNOWN_NAME => ErrorKind::UnknownName,
            sys::KRIGA_INVALID_FORMULA => ErrorKind::InvalidFormula,
            sys::KRIGA_OUT_OF_MEMORY => ErrorKind::OutOfMemory,
            sys::KRIGA_NUMERICAL => ErrorKind::Numerical,
            sys::KRIGA_ABORTED => ErrorKind::Aborted,
            sys::KRIGA_INVALID_FILE => ErrorKind::InvalidFile,
            sys::KRIGA_EXHAUSTED => ErrorKind::Exhausted,
            _ => ErrorKind::Internal,
        };
        let message = unsafe { ffi::text(sys::kriga_error_message(error)) };
        unsafe { sys::kriga_error_free(error) };
        Self { kind, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
