#![no_std]

use core::slice::{from_raw_parts, from_raw_parts_mut};

#[no_mangle]
pub unsafe extern "C" fn utf16_length(text: *const u8, len: usize) -> usize {
    let units = |&b: &u8| match b {
        0x80..=0xBF => 0,
        0xF0..=0xFF => 2,
        _ => 1,
    };
    from_raw_parts(text, len).iter().map(units).sum()
}

#[no_mangle]
pub unsafe extern "C" fn count_runs(values: *const u8, len: usize) -> usize {
    from_raw_parts(values, len).windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[no_mangle]
pub unsafe extern "C" fn brighten(pixels: *mut u8, len: usize, by: i32) {
    for p in from_raw_parts_mut(pixels, len) {
        *p = (i32::from(*p) + by).clamp(0, 255) as u8;
    }
}

#[no_mangle]
pub unsafe extern "C" fn squared_distance(a: *const i8, b: *const i8, len: usize) -> i32 {
    let pairs = from_raw_parts(a, len).iter().zip(from_raw_parts(b, len));
    pairs.map(|(&x, &y)| (i32::from(x) - i32::from(y)).pow(2)).fold(0, i32::wrapping_add)
}
