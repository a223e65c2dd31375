use crate::ffi::{c_text, length};
use crate::{Points, Result, sys};

handle! {
    /// What a study may vary. A point has a number for each parameter, in the order of their adding.
    Space, kriga_space, kriga_space_free
}

impl Space {
    /// A space with no parameters.
    pub fn new() -> Result<Self> {
        get!(sys::kriga_space_new).map(Self)
    }

    /// Adds a parameter that takes any value from `low` to `high`.
    pub fn real(self, name: &str, low: f64, high: f64) -> Result<Self> {
        call!(sys::kriga_space_add_real, self.0, c_text(name)?.as_ptr(), low, high).map(|()| self)
    }

    /// The same for positive values whose ratios matter.
    pub fn log(self, name: &str, low: f64, high: f64) -> Result<Self> {
        call!(sys::kriga_space_add_log, self.0, c_text(name)?.as_ptr(), low, high).map(|()| self)
    }

    /// Adds one that takes each integer from `low` to `high`, both included.
    pub fn integer(self, name: &str, low: i64, high: i64) -> Result<Self> {
        call!(sys::kriga_space_add_integer, self.0, c_text(name)?.as_ptr(), low, high)
            .map(|()| self)
    }

    /// Adds one that takes `low`, `low + step`, … up to `high`.
    pub fn stepped(self, name: &str, low: f64, high: f64, step: f64) -> Result<Self> {
        call!(sys::kriga_space_add_stepped, self.0, c_text(name)?.as_ptr(), low, high, step)
            .map(|()| self)
    }

    /// Adds one of `count` choices that have no order, coded from 0.
    pub fn categorical(self, name: &str, count: usize) -> Result<Self> {
        call!(sys::kriga_space_add_categorical, self.0, c_text(name)?.as_ptr(), count as i64)
            .map(|()| self)
    }

    /// Adds an outcome that each trial measures, and that should lie in this range.
    pub fn measured(self, name: &str, low: f64, high: f64) -> Result<Self> {
        call!(sys::kriga_space_add_measured, self.0, c_text(name)?.as_ptr(), low, high)
            .map(|()| self)
    }

    /// Demands `low` ≤ Σ coefficient · parameter ≤ `high`.
    pub fn constraint(self, coefficients: &[f64], low: f64, high: f64) -> Result<Self> {
        call!(
            sys::kriga_space_add_constraint,
            self.0,
            coefficients.as_ptr(),
            length(coefficients),
            low,
            high
        )
        .map(|()| self)
    }

    /// Limits suggestions to these points.
    pub fn pool<'a>(self, x: impl Into<Points<'a>>) -> Result<Self> {
        at!(sys::kriga_space_set_pool, self, x.into()).map(|()| self)
    }
}
