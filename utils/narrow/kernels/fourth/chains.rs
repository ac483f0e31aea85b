#![no_std]

use core::slice::{from_raw_parts, from_raw_parts_mut};

#[no_mangle]
pub unsafe extern "C" fn sum_of_squares(values: *const u8, len: usize) -> u64 {
    from_raw_parts(values, len).iter().map(|&v| u64::from(v) * u64::from(v)).sum()
}

#[no_mangle]
pub unsafe extern "C" fn count_louder(samples: *const i16, len: usize, level: i32) -> usize {
    from_raw_parts(samples, len).iter().rev().filter(|&&s| i32::from(s).abs() > level).count()
}

#[no_mangle]
pub unsafe extern "C" fn mix_rows(dst: *mut u8, src: *const u8, len: usize, opacity: u32) {
    for (d, &s) in from_raw_parts_mut(dst, len).iter_mut().zip(from_raw_parts(src, len)) {
        *d = ((u32::from(s) * opacity + u32::from(*d) * (255 - opacity)) / 255) as u8;
    }
}
