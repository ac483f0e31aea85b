#![no_std]

use core::slice::{from_raw_parts, from_raw_parts_mut};

#[no_mangle]
pub unsafe extern "C" fn count_uppercase(text: *const u8, len: usize) -> usize {
    from_raw_parts(text, len).iter().filter(|b| b.is_ascii_uppercase()).count()
}

#[no_mangle]
pub unsafe extern "C" fn total_variation(values: *const u8, len: usize) -> u32 {
    let values = from_raw_parts(values, len);
    let steps = values.iter().zip(values.iter().skip(1));
    steps.map(|(&a, &b)| (i32::from(a) - i32::from(b)).unsigned_abs()).sum()
}

#[no_mangle]
pub unsafe extern "C" fn attenuate(samples: *mut i16, len: usize, percent: i32) {
    from_raw_parts_mut(samples, len).iter_mut().for_each(|s| *s = (i32::from(*s) * percent / 100) as i16);
}
