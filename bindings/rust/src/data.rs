use crate::ffi::{input, require_length};
use crate::{Error, Result, sys};

/// Borrowed rows of d numbers. A slice, array or vector of `[f64; D]` converts into this.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    values: &'a [f64],
    pub(crate) count: usize,
    pub(crate) d: usize,
}

impl<'a> Points<'a> {
    /// For a d that is known only at run time.
    pub fn new(values: &'a [f64], d: usize) -> Result<Self> {
        if d == 0 || !values.len().is_multiple_of(d) {
            return Err(Error::invalid(format!(
                "{} numbers are not whole rows of {d}",
                values.len()
            )));
        }
        Ok(Self { values, count: values.len() / d, d })
    }

    pub(crate) fn raw(self) -> (*const f64, i64, i64) {
        (self.values.as_ptr(), self.count as i64, self.d as i64)
    }
}

impl<'a, const D: usize> From<&'a [[f64; D]]> for Points<'a> {
    fn from(rows: &'a [[f64; D]]) -> Self {
        Self { values: rows.as_flattened(), count: rows.len(), d: D }
    }
}

impl<'a, const D: usize, const N: usize> From<&'a [[f64; D]; N]> for Points<'a> {
    fn from(rows: &'a [[f64; D]; N]) -> Self {
        rows.as_slice().into()
    }
}

impl<'a, const D: usize> From<&'a Vec<[f64; D]>> for Points<'a> {
    fn from(rows: &'a Vec<[f64; D]>) -> Self {
        rows.as_slice().into()
    }
}

handle! {
    /// The library's handle.
    Readings, kriga_data, kriga_data_free
}

/// A checked copy of some readings.
#[derive(Debug)]
pub struct Data {
    pub(crate) readings: Readings,
    pub(crate) count: usize,
}

impl Data {
    /// A reading, or a label of 0 or 1, for each point.
    pub fn new<'a>(x: impl Into<Points<'a>>, y: &[f64]) -> Result<Self> {
        Self::copy(x.into(), y, None)
    }

    /// The same, with each reading's known noise variance.
    pub fn with_noise<'a>(x: impl Into<Points<'a>>, y: &[f64], variances: &[f64]) -> Result<Self> {
        Self::copy(x.into(), y, Some(variances))
    }

    fn copy(points: Points, y: &[f64], variances: Option<&[f64]>) -> Result<Self> {
        require_length("y", y, points.count)?;
        let noise = input("variances", variances, points.count)?;
        let (x, n, d) = points.raw();
        let readings = Readings(get!(sys::kriga_data_new, x, n, d, y.as_ptr(), noise)?);
        Ok(Self { readings, count: points.count })
    }
}
