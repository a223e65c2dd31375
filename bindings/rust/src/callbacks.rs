use crate::{Report, sys};
use std::any::Any;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::slice;

type Progress<'a> = dyn FnMut(&Report) -> ControlFlow<()> + 'a;
type Penalty<'a> = dyn FnMut(f64, &[f64]) -> f64 + 'a;
type Objective<'a> = dyn FnMut(&[f64]) -> f64 + 'a;

/// Closures that a call runs, on the calling thread. A panic in one is caught, aborts the call, and
/// goes on from there.
///
/// ```
/// # use kriga::{Callbacks, Data, Gp};
/// # use std::ops::ControlFlow;
/// let data = Data::new(&[[0.0], [1.0], [2.0]], &[0.0, 0.8, 0.9])?;
/// let at_once = Callbacks::default().progress(|_| ControlFlow::Break(()));
/// let gp = Gp::fit_with(&data, None, at_once)?;
/// assert_eq!(gp.report()?.text("ending")?, "stopped");
/// # Ok::<(), kriga::Error>(())
/// ```
#[derive(Default)]
pub struct Callbacks<'a> {
    progress: Option<Box<Progress<'a>>>,
    loss: Option<Box<dyn FnMut(f64, f64) -> f64 + 'a>>,
    penalty: Option<Box<Penalty<'a>>>,
    objective: Option<Box<Objective<'a>>>,
    panic: Option<Box<dyn Any + Send>>,
}

/// The same, as C takes them.
pub(crate) struct Raw {
    pub progress: sys::kriga_progress_fn,
    pub loss: sys::kriga_loss_fn,
    pub penalty: sys::kriga_penalty_fn,
    pub objective: sys::kriga_objective_fn,
    pub user: *mut c_void,
}

impl<'a> Callbacks<'a> {
    /// Called between evaluations. `Break` ends the call with the best so far.
    pub fn progress(mut self, progress: impl FnMut(&Report) -> ControlFlow<()> + 'a) -> Self {
        self.progress = Some(Box::new(progress));
        self
    }

    /// For a fit by BPO: the loss of the value f where the reading is y.
    pub fn loss(mut self, loss: impl FnMut(f64, f64) -> f64 + 'a) -> Self {
        self.loss = Some(Box::new(loss));
        self
    }

    /// For a fit by BPO: the penalty of the density p at θ.
    pub fn penalty(mut self, penalty: impl FnMut(f64, &[f64]) -> f64 + 'a) -> Self {
        self.penalty = Some(Box::new(penalty));
        self
    }

    pub(crate) fn objective(objective: impl FnMut(&[f64]) -> f64 + 'a) -> Self {
        Self { objective: Some(Box::new(objective)), ..Self::default() }
    }

    pub(crate) fn run<T>(mut self, call: impl FnOnce(Raw) -> T) -> T {
        let result = call(Raw {
            progress: self.progress.is_some().then_some(on_progress),
            loss: self.loss.is_some().then_some(on_loss),
            penalty: self.penalty.is_some().then_some(on_penalty),
            objective: Some(on_objective),
            user: (&raw mut self).cast(),
        });
        self.panic.map_or(result, |panic| resume_unwind(panic))
    }
}

/// `body` returns whether to go on, or `None` if its closure is missing.
unsafe fn guarded(user: *mut c_void, body: impl FnOnce(&mut Callbacks) -> Option<bool>) -> i32 {
    let callbacks = unsafe { &mut *user.cast::<Callbacks>() };
    let answer = catch_unwind(AssertUnwindSafe(|| body(callbacks))).unwrap_or_else(|panic| {
        callbacks.panic = Some(panic);
        None
    });
    answer.map_or(sys::KRIGA_ABORT, |on| if on { sys::KRIGA_CONTINUE } else { sys::KRIGA_STOP })
        as i32
}

unsafe fn borrowed<'a>(values: *const f64, count: i64) -> &'a [f64] {
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(values, count as usize) } }
}

unsafe extern "C" fn on_progress(so_far: *const sys::kriga_report, user: *mut c_void) -> i32 {
    let report = ManuallyDrop::new(Report(so_far.cast_mut()));
    unsafe { guarded(user, |all| Some(all.progress.as_mut()?(&report).is_continue())) }
}

unsafe extern "C" fn on_loss(
    f: *const f64,
    y: *const f64,
    count: i64,
    out: *mut f64,
    user: *mut c_void,
) -> i32 {
    unsafe {
        guarded(user, |all| {
            let loss = all.loss.as_mut()?;
            (0..count as usize).for_each(|k| *out.add(k) = loss(*f.add(k), *y.add(k)));
            Some(true)
        })
    }
}

unsafe extern "C" fn on_penalty(
    p: *const f64,
    count: i64,
    theta: *const f64,
    size: i64,
    out: *mut f64,
    user: *mut c_void,
) -> i32 {
    unsafe {
        guarded(user, |all| {
            let (penalty, theta) = (all.penalty.as_mut()?, borrowed(theta, size));
            (0..count as usize).for_each(|k| *out.add(k) = penalty(*p.add(k), theta));
            Some(true)
        })
    }
}

unsafe extern "C" fn on_objective(x: *const f64, d: i64, out: *mut f64, user: *mut c_void) -> i32 {
    unsafe {
        guarded(user, |all| {
            *out = all.objective.as_mut()?(borrowed(x, d));
            Some(true)
        })
    }
}
