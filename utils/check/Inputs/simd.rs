// The standard library's collections, and SIMD that is chosen at run time.
use std::arch::x86_64::*;
use std::collections::HashMap;

#[target_feature(enable = "avx2,bmi2,aes")]
unsafe fn wide(bytes: &[u8; 32]) -> u64 {
    let v = _mm256_loadu_si256(bytes.as_ptr().cast());
    let low = _mm256_castsi256_si128(_mm256_sad_epu8(_mm256_shuffle_epi8(v, v), v));
    _pdep_u64(_mm_cvtsi128_si64(_mm_aesenc_si128(low, low)) as u64, 0x5555)
}

fn main() {
    let mut counts = HashMap::new();
    for word in std::env::args() {
        let bytes = [word.len() as u8; 32];
        let fast = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
        let key = if fast { unsafe { wide(&bytes) } } else { word.len().leading_zeros().into() };
        *counts.entry(key.saturating_mul(3)).or_insert(0f64) += (key as f64).sqrt();
    }
    let mut sorted: Vec<_> = counts.into_iter().map(|(k, v)| (k, v as u32)).collect();
    sorted.sort();
    println!("{sorted:?}");
}
