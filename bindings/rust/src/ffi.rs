//! What the calls share. A call is sound if each array is as long as `kriga.h` says. The library
//! checks the sizes that it is told, and this crate checks the slices against them.

use crate::{Error, ErrorKind, Result, sys};
use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{null, null_mut};

/// Calls a C function, with the error as its last argument.
macro_rules! call {
    ($function:expr $(, $argument:expr)*) => {{
        let mut error = std::ptr::null_mut();
        let status = unsafe { $function($($argument,)* &mut error) };
        if status == $crate::sys::KRIGA_OK {
            Ok(())
        } else {
            Err(unsafe { $crate::Error::take(status, error) })
        }
    }};
}

/// The same, for a function whose last argument before the error is its result.
macro_rules! get {
    ($function:expr $(, $argument:expr)*) => {{
        let mut out = Default::default();
        call!($function $(, $argument)*, &mut out).map(|()| out)
    }};
}

/// Declares a type that owns a handle.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $raw:ident, $free:ident) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name(pub(crate) *mut $crate::sys::$raw);

        impl Drop for $name {
            fn drop(&mut self) {
                unsafe { $crate::sys::$free(self.0) }
            }
        }

        // SAFETY: any number of threads may use a handle at once, and any may free it.
        unsafe impl Send for $name {}
        unsafe impl Sync for $name {}
    };
}

pub unsafe fn text(pointer: *const c_char) -> String {
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned()
}

pub fn c_text(text: &str) -> Result<CString> {
    CString::new(text).map_err(|_| Error::invalid(format!("{text:?} contains a NUL character")))
}

pub fn length<T>(values: &[T]) -> i64 {
    values.len() as i64
}

pub fn require_length<T>(name: &str, values: &[T], wanted: usize) -> Result<()> {
    if values.len() == wanted {
        return Ok(());
    }
    Err(Error::invalid(format!("{name} has {} entries, not {wanted}", values.len())))
}

pub fn input<T>(name: &str, values: Option<&[T]>, wanted: usize) -> Result<*const T> {
    values
        .map_or(Ok(null()), |values| require_length(name, values, wanted).map(|()| values.as_ptr()))
}

pub fn output(name: &str, values: Option<&mut [f64]>, wanted: usize) -> Result<*mut f64> {
    let Some(values) = values else { return Ok(null_mut()) };
    require_length(name, values, wanted).map(|()| values.as_mut_ptr())
}

pub fn zeros<T: Clone + Default>(height: usize, width: usize) -> Result<Vec<T>> {
    let (mut values, count) = (Vec::new(), height.saturating_mul(width));
    values.try_reserve_exact(count).map_err(|_| {
        Error::new(ErrorKind::OutOfMemory, format!("no memory for {height} rows of {width}"))
    })?;
    values.resize(count, T::default());
    Ok(values)
}

pub fn signed(indices: &[usize]) -> Vec<i64> {
    indices.iter().map(|&index| index as i64).collect()
}

type Save<T> = unsafe extern "C" fn(
    *const T,
    *mut c_void,
    i64,
    *mut i64,
    *mut *mut sys::kriga_error,
) -> sys::kriga_status;

/// Another thread's call may lengthen the file after its size was asked.
pub unsafe fn saved<T>(save: Save<T>, handle: *const T) -> Result<Vec<u8>> {
    let mut size: i64 = get!(save, handle, null_mut(), 0)?;
    loop {
        let mut file: Vec<u8> = zeros((size + size / 8) as usize, 1)?;
        let outcome = call!(save, handle, file.as_mut_ptr().cast(), length(&file), &mut size);
        if size <= length(&file) {
            file.truncate(size as usize);
            return outcome.map(|()| file);
        }
    }
}
