use crate::ffi::zeros;
use crate::options::raw;
use crate::{Callbacks, Gp, Options, Points, Report, Result, sys};

/// The picks that were made, in their order.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Selection {
    pub indices: Vec<usize>,
    pub gains: Vec<f64>,
    pub report: Report,
}

impl Gp {
    /// Picks up to `count` of the candidates to measure next.
    pub fn select<'a, 'o>(
        &self,
        x: impl Into<Points<'a>>,
        count: usize,
        options: impl Into<Option<&'o Options>>,
    ) -> Result<Selection> {
        self.select_with(x, count, options, Callbacks::default())
    }

    /// The same, with progress after each pick.
    pub fn select_with<'a, 'o>(
        &self,
        x: impl Into<Points<'a>>,
        count: usize,
        options: impl Into<Option<&'o Options>>,
        callbacks: Callbacks,
    ) -> Result<Selection> {
        let x = x.into();
        let count = count.min(x.count + 1); // one too many has the same ending as more
        let (mut picks, mut gains) = (zeros::<i64>(count, 1)?, zeros(count, 1)?);
        let mut report = Report(std::ptr::null_mut());
        callbacks.run(|c| {
            at!(
                sys::kriga_gp_select,
                self,
                x,
                count as i64,
                raw(options),
                c.progress,
                c.user,
                picks.as_mut_ptr(),
                gains.as_mut_ptr(),
                &mut report.0
            )
        })?;
        let indices: Vec<usize> =
            picks.into_iter().map_while(|pick| pick.try_into().ok()).collect();
        gains.truncate(indices.len());
        Ok(Selection { indices, gains, report })
    }

    /// The gain that each point would have as the first pick.
    pub fn score<'a, 'o>(
        &self,
        x: impl Into<Points<'a>>,
        options: impl Into<Option<&'o Options>>,
    ) -> Result<Vec<f64>> {
        rows!(1, sys::kriga_gp_score, self, x, raw(options))
    }
}

/// n rows of d from a scrambled Sobol sequence in the unit cube.
pub fn sobol(n: usize, d: usize, seed: i64) -> Result<Vec<f64>> {
    design(sys::kriga_design_sobol, n, d, seed)
}

/// n rows of d in a Latin hypercube whose points lie far apart.
pub fn latin_hypercube(n: usize, d: usize, seed: i64) -> Result<Vec<f64>> {
    design(sys::kriga_design_latin_hypercube, n, d, seed)
}

type Design =
    unsafe extern "C" fn(i64, i64, i64, *mut f64, *mut *mut sys::kriga_error) -> sys::kriga_status;

/// The first call checks the sizes, before any memory is taken.
fn design(fill: Design, n: usize, d: usize, seed: i64) -> Result<Vec<f64>> {
    call!(fill, n as i64, d as i64, seed, std::ptr::null_mut())?;
    let mut x = zeros(n, d)?;
    call!(fill, n as i64, d as i64, seed, x.as_mut_ptr()).map(|()| x)
}
