use crate::ffi::{c_text, text, zeros};
use crate::{Result, sys};
use std::ffi::c_char;
use std::ptr::null_mut;

handle! {
    /// Results by name.
    Report, kriga_report, kriga_report_free
}

impl Report {
    /// A number, such as `log_evidence`.
    pub fn number(&self, name: &str) -> Result<f64> {
        get!(sys::kriga_report_get_double, self.0, c_text(name)?.as_ptr())
    }

    /// A list, such as `theta`.
    pub fn list(&self, name: &str) -> Result<Vec<f64>> {
        let name = c_text(name)?;
        let count: i64 = get!(sys::kriga_report_get_doubles, self.0, name.as_ptr(), null_mut(), 0)?;
        let mut list = zeros(count as usize, 1)?;
        call!(
            sys::kriga_report_get_doubles,
            self.0,
            name.as_ptr(),
            list.as_mut_ptr(),
            count,
            null_mut()
        )?;
        Ok(list)
    }

    /// Text, such as `kernel`.
    pub fn text(&self, name: &str) -> Result<String> {
        get!(sys::kriga_report_get_string, self.0, c_text(name)?.as_ptr())
            .map(|s| unsafe { text(s) })
    }

    /// The names of the entries.
    pub fn names(&self) -> impl Iterator<Item = String> {
        (0..).map_while(|index| {
            let name: *const c_char = get!(sys::kriga_report_name, self.0, index).ok()?;
            (!name.is_null()).then(|| unsafe { text(name) })
        })
    }
}
