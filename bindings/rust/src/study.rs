use crate::ffi::{input, length, require_length, saved, zeros};
use crate::options::raw;
use crate::{Callbacks, Gp, Options, Points, Report, Result, Space, sys};

handle! {
    /// Optimization or active learning, by ask and tell. Calls on one study take turns.
    ///
    /// ```
    /// let study = kriga::Study::new(&kriga::Space::new()?.real("x", 0.0, 1.0)?, None)?;
    /// for _ in 0..15 {
    ///     let trial = study.ask()?;
    ///     study.tell(trial.number, (trial.x[0] - 0.3).powi(2))?;
    /// }
    /// assert!((study.report()?.list("recommendation.x")?[0] - 0.3).abs() < 0.01);
    /// # Ok::<(), kriga::Error>(())
    /// ```
    Study, kriga_study, kriga_study_free
}

/// A point to try, and the number to tell its result by.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Trial {
    pub number: i64,
    pub x: Vec<f64>,
}

/// A recommendation, or NaN if every trial failed.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Optimum {
    pub x: Vec<f64>,
    pub value: f64,
}

impl Study {
    /// A study with no trials.
    pub fn new<'o>(space: &Space, options: impl Into<Option<&'o Options>>) -> Result<Self> {
        get!(sys::kriga_study_new, space.0, raw(options)).map(Self)
    }

    /// The number of trials, and of parameters.
    pub fn size(&self) -> Result<(usize, usize)> {
        let (mut trials, mut d) = (0, 0);
        call!(sys::kriga_study_size, self.0, &mut trials, &mut d)?;
        Ok((trials as usize, d as usize))
    }

    /// Suggests a new point.
    pub fn ask(&self) -> Result<Trial> {
        Ok(self.ask_batch(1)?.remove(0))
    }

    /// Suggests `count` points to try side by side.
    pub fn ask_batch(&self, count: usize) -> Result<Vec<Trial>> {
        self.ask_with(count, Callbacks::default())
    }

    /// The same, with progress after each.
    pub fn ask_with(&self, count: usize, callbacks: Callbacks) -> Result<Vec<Trial>> {
        let d = self.size()?.1;
        let (mut x, mut numbers) = (zeros(count, d)?, zeros(count, 1)?);
        callbacks.run(|c| {
            call!(
                sys::kriga_study_ask,
                self.0,
                count as i64,
                d as i64,
                c.progress,
                c.user,
                x.as_mut_ptr(),
                numbers.as_mut_ptr()
            )
        })?;
        let made = numbers.into_iter().take_while(|&number| number >= 0).zip(x.chunks(d));
        Ok(made.map(|(number, x)| Trial { number, x: x.to_vec() }).collect())
    }

    /// Makes trials of your own points, and returns their numbers.
    pub fn add<'a>(&self, x: impl Into<Points<'a>>) -> Result<Vec<i64>> {
        rows!(1, sys::kriga_study_add, self, x)
    }

    /// The objective's value in a trial.
    pub fn tell(&self, trial: i64, value: f64) -> Result<()> {
        call!(sys::kriga_study_tell, self.0, trial, value)
    }

    /// The objective and each measured outcome, perhaps with their noise variances and the settings
    /// that were really used.
    pub fn tell_all(
        &self,
        trial: i64,
        values: &[f64],
        variances: Option<&[f64]>,
        x: Option<&[f64]>,
    ) -> Result<()> {
        let noise = input("variances", variances, values.len())?;
        let (x, d) = x.map_or((std::ptr::null(), 0), |x| (x.as_ptr(), length(x)));
        call!(
            sys::kriga_study_tell_all,
            self.0,
            trial,
            x,
            d,
            values.as_ptr(),
            noise,
            length(values)
        )
    }

    /// The trial was run and gave no reading.
    pub fn fail(&self, trial: i64) -> Result<()> {
        call!(sys::kriga_study_fail, self.0, trial)
    }

    /// The trial was never run, or its result was wrong.
    pub fn withdraw(&self, trial: i64) -> Result<()> {
        call!(sys::kriga_study_withdraw, self.0, trial)
    }

    /// The recommendation, the best reading, and the gain still to be expected.
    pub fn report(&self) -> Result<Report> {
        get!(sys::kriga_study_report, self.0).map(Report)
    }

    /// Every trial's state, point and values.
    pub fn history(&self) -> Result<Report> {
        get!(sys::kriga_study_history, self.0).map(Report)
    }

    /// A quantile of an outcome's true value at each point. Outcome 0 is the objective.
    pub fn predict<'a>(
        &self,
        outcome: usize,
        x: impl Into<Points<'a>>,
        level: f64,
    ) -> Result<Vec<f64>> {
        let points = x.into();
        let ((x, m, d), mut out) = (points.raw(), zeros(points.count, 1)?);
        call!(sys::kriga_study_predict, self.0, outcome as i64, x, m, d, level, out.as_mut_ptr())
            .map(|()| out)
    }

    /// An outcome's present model, in its warped units.
    pub fn model(&self, outcome: usize) -> Result<Gp> {
        get!(sys::kriga_study_model, self.0, outcome as i64).map(Gp)
    }

    /// As [`Gp::save`]. Pending trials are kept.
    pub fn save(&self) -> Result<Vec<u8>> {
        unsafe { saved(sys::kriga_study_save, self.0) }
    }

    /// As [`Gp::load`].
    pub fn load<'o>(file: &[u8], options: impl Into<Option<&'o Options>>) -> Result<Self> {
        get!(sys::kriga_study_load, file.as_ptr().cast(), length(file), raw(options)).map(Self)
    }
}

/// A whole study of `budget` trials over a box. A value that is not finite is a failure.
pub fn minimize<'o>(
    objective: impl FnMut(&[f64]) -> f64,
    low: &[f64],
    high: &[f64],
    budget: usize,
    options: impl Into<Option<&'o Options>>,
) -> Result<Optimum> {
    require_length("high", high, low.len())?;
    let mut x = low.to_vec();
    let value = Callbacks::objective(objective).run(|c| {
        get!(
            sys::kriga_minimize,
            c.objective,
            c.user,
            low.as_ptr(),
            high.as_ptr(),
            length(low),
            budget as i64,
            raw(options),
            x.as_mut_ptr()
        )
    })?;
    Ok(Optimum { x, value })
}
