//! fade.c in Rust.
#![no_std]

#[no_mangle]
pub unsafe extern "C" fn fade(out: *mut u8, a: *const u8, b: *const u8, n: i32, level: i32) {
    let out = core::slice::from_raw_parts_mut(out, n as usize);
    let a = core::slice::from_raw_parts(a, n as usize);
    let b = core::slice::from_raw_parts(b, n as usize);
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        *out = ((a as i32 * level + b as i32 * (255 - level)) / 255) as u8;
    }
}
