#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

/// The raw declarations of `kriga.h`.
#[allow(non_camel_case_types, missing_docs)]
#[rustfmt::skip]
pub mod sys;

#[macro_use]
mod ffi;
mod bandit;
mod callbacks;
mod data;
mod error;
mod gp;
mod options;
#[macro_use]
mod predict;
mod report;
mod select;
mod space;
mod study;

pub use bandit::{Bandit, Choice};
pub use callbacks::Callbacks;
pub use data::{Data, Points};
pub use error::{Error, ErrorKind, Result};
pub use gp::{Gp, LeaveOneOut, Score};
pub use options::{Options, Value};
pub use predict::{Gradients, Joint, Moments};
pub use report::Report;
pub use select::{Selection, latin_hypercube, sobol};
pub use space::Space;
pub use study::{Optimum, Study, Trial, minimize};

/// The version of the library that was loaded.
pub fn version() -> String {
    unsafe { ffi::text(sys::kriga_version()) }
}
