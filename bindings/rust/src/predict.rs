use crate::ffi::{output, zeros};
use crate::{Gp, Points, Result, sys};

/// Of each point.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Moments {
    pub mean: Vec<f64>,
    pub variance: Vec<f64>,
}

/// The latent moments, and a row of d derivatives of each for each point.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Gradients {
    pub mean: Vec<f64>,
    pub variance: Vec<f64>,
    pub mean_gradient: Vec<f64>,
    pub variance_gradient: Vec<f64>,
}

/// Of m points together. The covariance has m rows of m.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Joint {
    pub mean: Vec<f64>,
    pub covariance: Vec<f64>,
}

/// Calls `function(handle, x, m, d, arguments…)`.
macro_rules! at {
    ($function:expr, $gp:expr, $points:expr $(, $argument:expr)*) => {{
        let (x, m, d) = $points.raw();
        call!($function, $gp.0, x, m, d $(, $argument)*)
    }};
}

/// The same, for a function whose result is `height` rows of m.
macro_rules! rows {
    ($height:expr, $function:expr, $gp:expr, $x:expr $(, $argument:expr)*) => {{
        let points: Points = $x.into();
        let mut out = zeros($height, points.count)?;
        at!($function, $gp, points $(, $argument)*, out.as_mut_ptr()).map(|()| out)
    }};
}

impl Gp {
    /// The mean and variance of the function f at each point.
    pub fn predict_latent<'a>(&self, x: impl Into<Points<'a>>) -> Result<Moments> {
        self.moments(Self::predict_latent_into, x.into())
    }

    /// The same for a new reading, which adds the noise.
    pub fn predict_observed<'a>(&self, x: impl Into<Points<'a>>) -> Result<Moments> {
        self.moments(Self::predict_observed_into, x.into())
    }

    /// Allocates nothing, and skips an output that is `None`.
    pub fn predict_latent_into<'a>(
        &self,
        x: impl Into<Points<'a>>,
        mean: Option<&mut [f64]>,
        variance: Option<&mut [f64]>,
    ) -> Result<()> {
        let x = x.into();
        at!(
            sys::kriga_gp_predict_latent,
            self,
            x,
            output("mean", mean, x.count)?,
            output("variance", variance, x.count)?
        )
    }

    /// The same for a new reading.
    pub fn predict_observed_into<'a>(
        &self,
        x: impl Into<Points<'a>>,
        mean: Option<&mut [f64]>,
        variance: Option<&mut [f64]>,
    ) -> Result<()> {
        let x = x.into();
        at!(
            sys::kriga_gp_predict_observed,
            self,
            x,
            output("mean", mean, x.count)?,
            output("variance", variance, x.count)?
        )
    }

    /// The value that a new reading at each point falls below with probability `level`.
    pub fn predict_quantile<'a>(&self, x: impl Into<Points<'a>>, level: f64) -> Result<Vec<f64>> {
        rows!(1, sys::kriga_gp_predict_quantile, self, x, level)
    }

    /// The same for f.
    pub fn predict_latent_quantile<'a>(
        &self,
        x: impl Into<Points<'a>>,
        level: f64,
    ) -> Result<Vec<f64>> {
        rows!(1, sys::kriga_gp_predict_latent_quantile, self, x, level)
    }

    /// A classifier's probability of the label 1.
    pub fn predict_probability<'a>(&self, x: impl Into<Points<'a>>) -> Result<Vec<f64>> {
        rows!(1, sys::kriga_gp_predict_probability, self, x)
    }

    /// The latent moments, and their gradients in x.
    pub fn predict_gradients<'a>(&self, x: impl Into<Points<'a>>) -> Result<Gradients> {
        let x = x.into();
        let mut out = Gradients {
            mean: zeros(x.count, 1)?,
            variance: zeros(x.count, 1)?,
            mean_gradient: zeros(x.count, x.d)?,
            variance_gradient: zeros(x.count, x.d)?,
        };
        at!(
            sys::kriga_gp_predict_gradients,
            self,
            x,
            out.mean.as_mut_ptr(),
            out.variance.as_mut_ptr(),
            out.mean_gradient.as_mut_ptr(),
            out.variance_gradient.as_mut_ptr()
        )?;
        Ok(out)
    }

    /// The mean and covariance of f at the points together.
    pub fn predict_joint<'a>(&self, x: impl Into<Points<'a>>) -> Result<Joint> {
        let x = x.into();
        let (mut mean, mut covariance) = (zeros(x.count, 1)?, zeros(x.count, x.count)?);
        at!(sys::kriga_gp_predict_joint, self, x, mean.as_mut_ptr(), covariance.as_mut_ptr())?;
        Ok(Joint { mean, covariance })
    }

    /// `count` joint draws of f at m points, as rows of m.
    pub fn sample_latent<'a>(
        &self,
        x: impl Into<Points<'a>>,
        count: usize,
        seed: i64,
    ) -> Result<Vec<f64>> {
        rows!(count, sys::kriga_gp_sample_latent, self, x, count as i64, seed)
    }

    /// The same draws, with noise added.
    pub fn sample_observed<'a>(
        &self,
        x: impl Into<Points<'a>>,
        count: usize,
        seed: i64,
    ) -> Result<Vec<f64>> {
        rows!(count, sys::kriga_gp_sample_observed, self, x, count as i64, seed)
    }

    fn moments<'a>(
        &self,
        predict: impl Fn(&Self, Points<'a>, Option<&mut [f64]>, Option<&mut [f64]>) -> Result<()>,
        x: Points<'a>,
    ) -> Result<Moments> {
        let (mut mean, mut variance) = (zeros(x.count, 1)?, zeros(x.count, 1)?);
        predict(self, x, Some(&mut mean), Some(&mut variance))?;
        Ok(Moments { mean, variance })
    }
}
