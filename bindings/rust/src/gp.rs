use crate::ffi::{length, saved, signed, zeros};
use crate::options::raw;
use crate::{Callbacks, Data, Options, Report, Result, sys};
use std::ptr::{null, null_mut};

handle! {
    /// A Gaussian process given data: a regression, or with `likelihood = probit` a classifier.
    Gp, kriga_gp, kriga_gp_free
}

/// Each training reading, as the others predict it.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct LeaveOneOut {
    pub mean: Vec<f64>,
    pub variance: Vec<f64>,
    pub log_density: Vec<f64>,
}

/// An objective at some θ.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Score {
    pub value: f64,
    pub gradient: Vec<f64>,
}

impl Gp {
    /// Learns the hyperparameters, and conditions on the data.
    pub fn fit<'o>(data: &Data, options: impl Into<Option<&'o Options>>) -> Result<Self> {
        get!(sys::kriga_gp_fit, data.readings.0, raw(options), None, null_mut()).map(Self)
    }

    /// The same, with closures.
    pub fn fit_with<'o>(
        data: &Data,
        options: impl Into<Option<&'o Options>>,
        callbacks: Callbacks,
    ) -> Result<Self> {
        let data = data.readings.0;
        callbacks.run(|c| {
            get!(
                sys::kriga_gp_fit_custom,
                data,
                raw(options),
                c.loss,
                c.penalty,
                c.progress,
                c.user
            )
            .map(Self)
        })
    }

    /// Learns them again on the present readings, from where they are.
    pub fn refit<'o>(&self, options: impl Into<Option<&'o Options>>) -> Result<Self> {
        self.refit_with(options, Callbacks::default())
    }

    /// The same, with closures.
    pub fn refit_with<'o>(
        &self,
        options: impl Into<Option<&'o Options>>,
        callbacks: Callbacks,
    ) -> Result<Self> {
        callbacks.run(|c| {
            get!(sys::kriga_gp_refit, self.0, raw(options), c.loss, c.penalty, c.progress, c.user)
                .map(Self)
        })
    }

    /// A new model that has these readings too, with the hyperparameters held.
    pub fn condition(&self, data: &Data) -> Result<Self> {
        get!(sys::kriga_gp_condition, self.0, data.readings.0).map(Self)
    }

    /// Adds readings and removes others, which are numbered from 0, oldest first.
    pub fn update(&mut self, add: Option<&Data>, remove: &[usize]) -> Result<()> {
        let (add, remove) = (add.map_or(null(), |data| data.readings.0), signed(remove));
        let itself = &raw mut self.0;
        call!(sys::kriga_gp_update, *itself, add, remove.as_ptr(), length(&remove), itself, itself)
    }

    /// The number of readings, and of inputs.
    pub fn size(&self) -> (usize, usize) {
        let (mut n, mut d) = (0, 0);
        unsafe { sys::kriga_gp_size(self.0, &mut n, &mut d, null_mut()) };
        (n as usize, d as usize)
    }

    /// What the fit found.
    pub fn report(&self) -> Result<Report> {
        get!(sys::kriga_gp_report, self.0).map(Report)
    }

    /// Each hyperparameter's quantile under the learned distribution.
    pub fn theta_quantile(&self, level: f64) -> Result<Vec<f64>> {
        let mut theta = self.report()?.list("theta")?;
        call!(sys::kriga_gp_theta_quantile, self.0, level, theta.as_mut_ptr(), length(&theta))?;
        Ok(theta)
    }

    /// The log predictive density of each new reading by itself.
    pub fn log_density(&self, data: &Data) -> Result<Vec<f64>> {
        let mut out = zeros(data.count, 1)?;
        call!(sys::kriga_gp_log_density, self.0, data.readings.0, out.as_mut_ptr())?;
        Ok(out)
    }

    /// Predicts each training reading from the others.
    pub fn leave_one_out(&self) -> Result<LeaveOneOut> {
        let mut mean = zeros(self.size().0, 1)?;
        let (mut variance, mut log_density) = (mean.clone(), mean.clone());
        call!(
            sys::kriga_gp_leave_one_out,
            self.0,
            mean.as_mut_ptr(),
            variance.as_mut_ptr(),
            log_density.as_mut_ptr()
        )?;
        Ok(LeaveOneOut { mean, variance, log_density })
    }

    /// The log evidence at any θ, in the order of the report's `theta_names`.
    pub fn log_evidence(&self, theta: &[f64]) -> Result<Score> {
        self.at_theta(sys::kriga_gp_log_evidence, theta)
    }

    /// The same for the sum of the leave-one-out log densities.
    pub fn leave_one_out_score(&self, theta: &[f64]) -> Result<Score> {
        self.at_theta(sys::kriga_gp_leave_one_out_score, theta)
    }

    /// A file that this and every later release can load.
    pub fn save(&self) -> Result<Vec<u8>> {
        unsafe { saved(sys::kriga_gp_save, self.0) }
    }

    /// Reads such a file. Of the options, only `threads` counts.
    pub fn load<'o>(file: &[u8], options: impl Into<Option<&'o Options>>) -> Result<Self> {
        get!(sys::kriga_gp_load, file.as_ptr().cast(), length(file), raw(options)).map(Self)
    }

    fn at_theta(&self, score: AtTheta, theta: &[f64]) -> Result<Score> {
        let (mut value, mut gradient) = (0.0, theta.to_vec());
        call!(score, self.0, theta.as_ptr(), length(theta), &mut value, gradient.as_mut_ptr())?;
        Ok(Score { value, gradient })
    }
}

type AtTheta = unsafe extern "C" fn(
    *const sys::kriga_gp,
    *const f64,
    i64,
    *mut f64,
    *mut f64,
    *mut *mut sys::kriga_error,
) -> sys::kriga_status;
