//! What crosses to and from C: text, errors, and never a panic.

use std::any::Any;
use std::cell::RefCell;
use std::error::Error;
use std::ffi::{CStr, CString, c_char};
use std::panic::{self, AssertUnwindSafe};
use std::ptr;

use engine::grid::Pos;
use engine::level::Tile;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = const { RefCell::new(None) };
}

/// Runs the body of a call. If that fails or panics, it keeps the message and returns `failure`.
pub fn guard<T>(failure: T, body: impl FnOnce() -> Result<T>) -> T {
    // A panic can at worst leave a game between two moves, which is safe to use and to free.
    let result = panic::catch_unwind(AssertUnwindSafe(|| body().map_err(|it| it.to_string())));
    let result = result.unwrap_or_else(|panic| Err(message_of(&*panic)));
    let error = result.as_ref().err().map(|message| c_string(message));
    // This fails only while the thread is ending.
    _ = LAST_ERROR.try_with(|last| last.replace(error));
    result.unwrap_or(failure)
}

fn message_of(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref().copied()).unwrap_or("a panic");
    format!("a bug in keymaze, which you could report: {text}")
}

/// The argument called `name`, unless it is NULL.
pub fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| format!("{name} is NULL").into())
}

/// The text of the argument called `name`, or `None` for NULL.
///
/// # Safety
///
/// `text` is NULL, or a C string that lasts as long as the result.
pub unsafe fn read_text<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    if text.is_null() {
        return Ok(None);
    }
    // SAFETY: it is not NULL, and the caller promises the rest.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    Ok(Some(text.map_err(|_| format!("{name} is not UTF-8; save or encode it as UTF-8"))?))
}

/// The pairs of a list of names and values. NULL is an empty list.
///
/// # Safety
///
/// `list` is NULL, or an array of C strings that ends in NULL and lasts as long as the result.
pub unsafe fn read_settings<'a>(mut list: *const *const c_char) -> Result<Vec<(&'a str, &'a str)>> {
    let mut next = || {
        if list.is_null() {
            return Ok(None);
        }
        // SAFETY: nothing is read after the first NULL, so `list` is in the array, or just past it.
        unsafe {
            let text = list.read();
            list = list.add(1);
            read_text(text, "a setting")
        }
    };
    let mut settings = Vec::new();
    while let Some(name) = next()? {
        let no_value = || format!("{name} has no value; list a name and then its value");
        settings.push((name, next()?.ok_or_else(no_value)?));
    }
    Ok(settings)
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Like [`guard`], for a call that hands text over to C.
pub fn guard_text(body: impl FnOnce() -> Result<String>) -> *mut c_char {
    guard(ptr::null_mut(), || Ok(c_string(&body()?).into_raw()))
}

/// A square that cannot be named is as far beyond the edge as any other.
pub fn pos(x: i32, y: i32) -> Pos {
    let [x, y] = [x, y].map(|it| u16::try_from(it).unwrap_or(u16::MAX));
    Pos::new(x, y)
}

pub fn symbol(tile: Tile) -> c_char {
    tile.symbol() as c_char
}

/// Why this thread's last call failed, or NULL if it did not. The text lasts until the thread's next
/// call. This function, `keymaze_version` and those that free do not count as calls.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_error() -> *const c_char {
    let error = LAST_ERROR.try_with(|last| last.borrow().as_deref().map(CStr::as_ptr));
    error.ok().flatten().unwrap_or(ptr::null())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Frees text that the library returned as a `char *`.
///
/// # Safety
///
/// Its length must not have changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keymaze_string_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: every `char *` that C owns came from `CString::into_raw`.
        drop(unsafe { CString::from_raw(text) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_error() -> Option<&'static str> {
        // SAFETY: each text is compared before the next call.
        unsafe { read_text(keymaze_error(), "the error") }.unwrap()
    }

    #[test]
    fn a_panic_comes_back_as_an_error() {
        assert_eq!(guard(-1, || panic!("plain")), -1);
        assert!(last_error().unwrap().ends_with(": plain"));
        assert_eq!(guard(-1, || panic::panic_any(String::from("with\0nul"))), -1);
        assert!(last_error().unwrap().ends_with(": with\u{fffd}nul"));
        assert_eq!((guard(-1, || Ok(7)), last_error()), (7, None));
    }
}
