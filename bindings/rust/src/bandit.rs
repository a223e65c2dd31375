use crate::ffi::{input, length, require_length, saved, signed};
use crate::options::raw;
use crate::{Options, Points, Report, Result, sys};
use std::ptr::null;

handle! {
    /// Chooses among arms, round after round, for the most reward. Calls on one bandit take turns.
    ///
    /// ```
    /// let bandit = kriga::Bandit::new(&[[1.0], [2.0], [3.0], [4.0]], None)?;
    /// for _ in 0..30 {
    ///     let choice = bandit.choose(&[], None)?;
    ///     bandit.reward(choice.ticket, [0.1, 0.5, 0.9, 0.4][choice.arm])?;
    /// }
    /// assert_eq!(bandit.report(&[])?.number("best")?, 2.0);
    /// # Ok::<(), kriga::Error>(())
    /// ```
    Bandit, kriga_bandit, kriga_bandit_free
}

/// The arm to pull, and the ticket for its reward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Choice {
    pub arm: usize,
    pub ticket: i64,
}

impl Bandit {
    /// With a row of features for each arm.
    pub fn new<'a, 'o>(
        arms: impl Into<Points<'a>>,
        options: impl Into<Option<&'o Options>>,
    ) -> Result<Self> {
        let (x, count, d) = arms.into().raw();
        get!(sys::kriga_bandit_new, x, count, d, raw(options)).map(Self)
    }

    /// With arms that have no features.
    pub fn independent<'o>(count: usize, options: impl Into<Option<&'o Options>>) -> Result<Self> {
        get!(sys::kriga_bandit_new, null(), count as i64, 0, raw(options)).map(Self)
    }

    /// The number of arms.
    pub fn size(&self) -> Result<usize> {
        get!(sys::kriga_bandit_size, self.0).map(|count: i64| count as usize)
    }

    /// The context may be empty. `allowed` has an entry for each arm.
    pub fn choose(&self, context: &[f64], allowed: Option<&[bool]>) -> Result<Choice> {
        let (mask, mut arm) = (input("allowed", allowed, self.size()?)?.cast(), 0);
        let ticket = get!(
            sys::kriga_bandit_choose,
            self.0,
            context.as_ptr(),
            length(context),
            mask,
            &mut arm
        )?;
        Ok(Choice { arm: arm as usize, ticket })
    }

    /// Rewards may come late, in any order, or never.
    pub fn reward(&self, ticket: i64, reward: f64) -> Result<()> {
        call!(sys::kriga_bandit_reward, self.0, ticket, reward)
    }

    /// A log of earlier rounds, oldest first.
    pub fn add(&self, arms: &[usize], rewards: &[f64], contexts: Option<Points>) -> Result<()> {
        require_length("rewards", rewards, arms.len())?;
        require_length("arms", arms, contexts.map_or(arms.len(), |x| x.count))?;
        let (x, count, d) = contexts.map_or((null(), length(arms), 0), Points::raw);
        call!(sys::kriga_bandit_add, self.0, signed(arms).as_ptr(), x, d, rewards.as_ptr(), count)
    }

    /// Each arm's mean, interval, pulls and probability of being best, in this context.
    pub fn report(&self, context: &[f64]) -> Result<Report> {
        get!(sys::kriga_bandit_report, self.0, context.as_ptr(), length(context)).map(Report)
    }

    /// As [`crate::Gp::save`]. Open tickets are kept.
    pub fn save(&self) -> Result<Vec<u8>> {
        unsafe { saved(sys::kriga_bandit_save, self.0) }
    }

    /// As [`crate::Gp::load`].
    pub fn load<'o>(file: &[u8], options: impl Into<Option<&'o Options>>) -> Result<Self> {
        get!(sys::kriga_bandit_load, file.as_ptr().cast(), length(file), raw(options)).map(Self)
    }
}
