#![no_std]

use core::slice::{from_raw_parts, from_raw_parts_mut};

#[no_mangle]
pub unsafe extern "C" fn count_byte(text: *const u8, len: usize, wanted: u8) -> usize {
    from_raw_parts(text, len).iter().filter(|&&c| c == wanted).count()
}

#[no_mangle]
pub unsafe extern "C" fn manhattan(a: *const u8, b: *const u8, len: usize) -> u64 {
    let pairs = from_raw_parts(a, len).iter().zip(from_raw_parts(b, len));
    pairs.map(|(&x, &y)| u64::from(x.abs_diff(y))).sum()
}

#[no_mangle]
pub unsafe extern "C" fn energy(samples: *const i16, len: usize) -> i64 {
    from_raw_parts(samples, len).iter().map(|&s| i64::from(s) * i64::from(s)).sum()
}

#[no_mangle]
pub unsafe extern "C" fn screen(dst: *mut u8, src: *const u8, len: usize) {
    for (d, &s) in from_raw_parts_mut(dst, len).iter_mut().zip(from_raw_parts(src, len)) {
        *d = (255 - (255 - u32::from(*d)) * (255 - u32::from(s)) / 255) as u8;
    }
}

#[no_mangle]
pub unsafe extern "C" fn total_luma(rgba: *const u8, pixels: usize) -> u64 {
    from_raw_parts(rgba, 4 * pixels)
        .chunks_exact(4)
        .map(|p| (77 * u64::from(p[0]) + 150 * u64::from(p[1]) + 29 * u64::from(p[2])) >> 8)
        .sum()
}
