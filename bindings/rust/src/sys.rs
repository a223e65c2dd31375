// Generated from kriga.h by tests/header.rs.

pub const KRIGA_OK: kriga_status = 0;
pub const KRIGA_INVALID_ARGUMENT: kriga_status = 1;
pub const KRIGA_UNKNOWN_NAME: kriga_status = 2;
pub const KRIGA_INVALID_FORMULA: kriga_status = 3;
pub const KRIGA_OUT_OF_MEMORY: kriga_status = 4;
pub const KRIGA_NUMERICAL: kriga_status = 5;
pub const KRIGA_ABORTED: kriga_status = 6;
pub const KRIGA_INTERNAL: kriga_status = 7;
pub const KRIGA_INVALID_FILE: kriga_status = 8;
pub const KRIGA_EXHAUSTED: kriga_status = 9;
pub type kriga_status = ::std::os::raw::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct kriga_error {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct kriga_options {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct kriga_report {
    _unused: [u8; 0],
}
pub const KRIGA_CONTINUE: _bindgen_ty_1 = 0;
pub const KRIGA_STOP: _bindgen_ty_1 = 1;
pub const KRIGA_ABORT: _bindgen_ty_1 = 2;
pub type _bindgen_ty_1 = ::std::os::raw::c_uint;
pub type kriga_progress_fn = ::std::option::Option<
    unsafe extern "C" fn(
        so_far: *const kriga_report,
        user: *mut ::std::os::raw::c_void,
    ) -> i32,
>;
pub type kriga_loss_fn = ::std::option::Option<
    unsafe extern "C" fn(
        f: *const f64,
        y: *const f64,
        count: i64,
        loss: *mut f64,
        user: *mut ::std::os::raw::c_void,
    ) -> i32,
>;
pub type kriga_penalty_fn = ::std::option::Option<
    unsafe extern "C" fn(
        p: *const f64,
        count: i64,
        theta: *const f64,
        size: i64,
        h: *mut f64,
        user: *mut ::std::os::raw::c_void,
    ) -> i32,
>;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct kriga_data {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct kriga_gp {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct kriga_space {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct kriga_study {
    _unused: [u8; 0],
}
pub type kriga_objective_fn = ::std::option::Option<
    unsafe extern "C" fn(
        x: *const f64,
        d: i64,
        value: *mut f64,
        user: *mut ::std::os::raw::c_void,
    ) -> i32,
>;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct kriga_bandit {
    _unused: [u8; 0],
}
unsafe extern "C" {
    pub fn kriga_error_message(
        error: *const kriga_error,
    ) -> *const ::std::os::raw::c_char;
    pub fn kriga_error_free(error: *mut kriga_error);
    pub fn kriga_version() -> *const ::std::os::raw::c_char;
    pub fn kriga_options_new(
        scope: *const ::std::os::raw::c_char,
        out: *mut *mut kriga_options,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_options_set_string(
        options: *mut kriga_options,
        name: *const ::std::os::raw::c_char,
        value: *const ::std::os::raw::c_char,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_options_set_double(
        options: *mut kriga_options,
        name: *const ::std::os::raw::c_char,
        value: f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_options_set_int(
        options: *mut kriga_options,
        name: *const ::std::os::raw::c_char,
        value: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_options_set_doubles(
        options: *mut kriga_options,
        name: *const ::std::os::raw::c_char,
        values: *const f64,
        count: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_options_help(
        options: *const kriga_options,
        out: *mut *const ::std::os::raw::c_char,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_options_free(options: *mut kriga_options);
    pub fn kriga_report_get_double(
        report: *const kriga_report,
        name: *const ::std::os::raw::c_char,
        out: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_report_get_doubles(
        report: *const kriga_report,
        name: *const ::std::os::raw::c_char,
        values: *mut f64,
        capacity: i64,
        count: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_report_get_string(
        report: *const kriga_report,
        name: *const ::std::os::raw::c_char,
        out: *mut *const ::std::os::raw::c_char,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_report_name(
        report: *const kriga_report,
        index: i64,
        out: *mut *const ::std::os::raw::c_char,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_report_free(report: *mut kriga_report);
    pub fn kriga_data_new(
        x: *const f64,
        n: i64,
        d: i64,
        y: *const f64,
        noise_variance: *const f64,
        out: *mut *mut kriga_data,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_data_free(data: *mut kriga_data);
    pub fn kriga_gp_fit(
        data: *const kriga_data,
        options: *const kriga_options,
        progress: kriga_progress_fn,
        user: *mut ::std::os::raw::c_void,
        out: *mut *mut kriga_gp,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_fit_custom(
        data: *const kriga_data,
        options: *const kriga_options,
        loss: kriga_loss_fn,
        penalty: kriga_penalty_fn,
        progress: kriga_progress_fn,
        user: *mut ::std::os::raw::c_void,
        out: *mut *mut kriga_gp,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_size(
        gp: *const kriga_gp,
        n: *mut i64,
        d: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_report(
        gp: *const kriga_gp,
        out: *mut *mut kriga_report,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_theta_quantile(
        gp: *const kriga_gp,
        level: f64,
        theta: *mut f64,
        count: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_predict_latent(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        mean: *mut f64,
        variance: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_predict_observed(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        mean: *mut f64,
        variance: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_predict_quantile(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        level: f64,
        observed: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_predict_latent_quantile(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        level: f64,
        latent: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_predict_probability(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        probability: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_predict_gradients(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        mean: *mut f64,
        variance: *mut f64,
        mean_gradient: *mut f64,
        variance_gradient: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_predict_joint(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        mean: *mut f64,
        covariance: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_sample_latent(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        count: i64,
        seed: i64,
        samples: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_sample_observed(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        count: i64,
        seed: i64,
        samples: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_log_density(
        gp: *const kriga_gp,
        data: *const kriga_data,
        per_point: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_leave_one_out(
        gp: *const kriga_gp,
        mean: *mut f64,
        variance: *mut f64,
        log_density: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_log_evidence(
        gp: *const kriga_gp,
        theta: *const f64,
        count: i64,
        value: *mut f64,
        gradient: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_leave_one_out_score(
        gp: *const kriga_gp,
        theta: *const f64,
        count: i64,
        value: *mut f64,
        gradient: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_free(gp: *mut kriga_gp);
    pub fn kriga_gp_condition(
        gp: *const kriga_gp,
        data: *const kriga_data,
        out: *mut *mut kriga_gp,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_update(
        gp: *const kriga_gp,
        add: *const kriga_data,
        remove: *const i64,
        count: i64,
        spare: *mut *mut kriga_gp,
        out: *mut *mut kriga_gp,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_refit(
        gp: *const kriga_gp,
        options: *const kriga_options,
        loss: kriga_loss_fn,
        penalty: kriga_penalty_fn,
        progress: kriga_progress_fn,
        user: *mut ::std::os::raw::c_void,
        out: *mut *mut kriga_gp,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_save(
        gp: *const kriga_gp,
        buffer: *mut ::std::os::raw::c_void,
        capacity: i64,
        size: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_load(
        buffer: *const ::std::os::raw::c_void,
        size: i64,
        options: *const kriga_options,
        out: *mut *mut kriga_gp,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_select(
        gp: *const kriga_gp,
        candidates: *const f64,
        m: i64,
        d: i64,
        count: i64,
        options: *const kriga_options,
        progress: kriga_progress_fn,
        user: *mut ::std::os::raw::c_void,
        indices: *mut i64,
        gains: *mut f64,
        report: *mut *mut kriga_report,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_gp_score(
        gp: *const kriga_gp,
        x: *const f64,
        m: i64,
        d: i64,
        options: *const kriga_options,
        gains: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_design_sobol(
        n: i64,
        d: i64,
        seed: i64,
        x: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_design_latin_hypercube(
        n: i64,
        d: i64,
        seed: i64,
        x: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_new(
        out: *mut *mut kriga_space,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_add_real(
        space: *mut kriga_space,
        name: *const ::std::os::raw::c_char,
        low: f64,
        high: f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_add_log(
        space: *mut kriga_space,
        name: *const ::std::os::raw::c_char,
        low: f64,
        high: f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_add_integer(
        space: *mut kriga_space,
        name: *const ::std::os::raw::c_char,
        low: i64,
        high: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_add_stepped(
        space: *mut kriga_space,
        name: *const ::std::os::raw::c_char,
        low: f64,
        high: f64,
        step: f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_add_categorical(
        space: *mut kriga_space,
        name: *const ::std::os::raw::c_char,
        count: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_add_constraint(
        space: *mut kriga_space,
        coefficients: *const f64,
        count: i64,
        low: f64,
        high: f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_add_measured(
        space: *mut kriga_space,
        name: *const ::std::os::raw::c_char,
        low: f64,
        high: f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_set_pool(
        space: *mut kriga_space,
        candidates: *const f64,
        m: i64,
        d: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_space_free(space: *mut kriga_space);
    pub fn kriga_study_new(
        space: *const kriga_space,
        options: *const kriga_options,
        out: *mut *mut kriga_study,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_ask(
        study: *mut kriga_study,
        count: i64,
        d: i64,
        progress: kriga_progress_fn,
        user: *mut ::std::os::raw::c_void,
        x: *mut f64,
        trials: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_add(
        study: *mut kriga_study,
        x: *const f64,
        count: i64,
        d: i64,
        trials: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_tell(
        study: *mut kriga_study,
        trial: i64,
        value: f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_tell_all(
        study: *mut kriga_study,
        trial: i64,
        x: *const f64,
        d: i64,
        values: *const f64,
        noise_variance: *const f64,
        count: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_fail(
        study: *mut kriga_study,
        trial: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_withdraw(
        study: *mut kriga_study,
        trial: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_report(
        study: *const kriga_study,
        out: *mut *mut kriga_report,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_size(
        study: *const kriga_study,
        trials: *mut i64,
        d: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_history(
        study: *const kriga_study,
        out: *mut *mut kriga_report,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_predict(
        study: *const kriga_study,
        outcome: i64,
        x: *const f64,
        m: i64,
        d: i64,
        level: f64,
        quantiles: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_model(
        study: *const kriga_study,
        outcome: i64,
        out: *mut *mut kriga_gp,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_save(
        study: *const kriga_study,
        buffer: *mut ::std::os::raw::c_void,
        capacity: i64,
        size: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_load(
        buffer: *const ::std::os::raw::c_void,
        size: i64,
        options: *const kriga_options,
        out: *mut *mut kriga_study,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_study_free(study: *mut kriga_study);
    pub fn kriga_minimize(
        objective: kriga_objective_fn,
        user: *mut ::std::os::raw::c_void,
        low: *const f64,
        high: *const f64,
        d: i64,
        budget: i64,
        options: *const kriga_options,
        x: *mut f64,
        value: *mut f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_bandit_new(
        arms: *const f64,
        count: i64,
        d: i64,
        options: *const kriga_options,
        out: *mut *mut kriga_bandit,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_bandit_choose(
        bandit: *mut kriga_bandit,
        context: *const f64,
        context_size: i64,
        allowed: *const u8,
        arm: *mut i64,
        ticket: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_bandit_reward(
        bandit: *mut kriga_bandit,
        ticket: i64,
        reward: f64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_bandit_add(
        bandit: *mut kriga_bandit,
        arms: *const i64,
        contexts: *const f64,
        context_size: i64,
        rewards: *const f64,
        count: i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_bandit_report(
        bandit: *const kriga_bandit,
        context: *const f64,
        context_size: i64,
        out: *mut *mut kriga_report,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_bandit_size(
        bandit: *const kriga_bandit,
        count: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_bandit_save(
        bandit: *const kriga_bandit,
        buffer: *mut ::std::os::raw::c_void,
        capacity: i64,
        size: *mut i64,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_bandit_load(
        buffer: *const ::std::os::raw::c_void,
        size: i64,
        options: *const kriga_options,
        out: *mut *mut kriga_bandit,
        err: *mut *mut kriga_error,
    ) -> kriga_status;
    pub fn kriga_bandit_free(bandit: *mut kriga_bandit);
}
