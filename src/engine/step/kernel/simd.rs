//! The instruction sets, as [`Lanes`].
//!
//! The vector types are private to this module, and each is named only by an entry point that needs
//! its instruction set. Holding one therefore proves that the processor has the instructions.

#![allow(unsafe_code)]

use std::sync::LazyLock;

use super::{Lanes, VectorJob};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine::step) struct InstructionSet(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512Vbmi2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    Portable,
}

impl InstructionSet {
    /// Every one that runs here, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let candidates = {
            let avx2 = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1");
            let avx512 = avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
            let vbmi2 = avx512
                && is_x86_feature_detected!("avx512vbmi2")
                && is_x86_feature_detected!("avx512vpopcntdq");
            [(Instructions::Avx512Vbmi2, vbmi2), (Instructions::Avx512, avx512), (Instructions::Avx2, avx2)]
        };
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let candidates = [(Instructions::Neon, true)];
        #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
        let candidates: [(Instructions, bool); 0] = [];

        let present = candidates.into_iter().filter_map(|(instructions, has)| has.then_some(instructions));
        present.chain([Instructions::Portable]).map(Self)
    }

    /// `BIOSPHERE_NO_AVX512` lets the benchmarks show what most desktops get.
    pub fn fastest() -> Self {
        static FASTEST: LazyLock<InstructionSet> = LazyLock::new(|| {
            let is_barred =
                |set: &InstructionSet| set.rows() > 4 && std::env::var_os("BIOSPHERE_NO_AVX512").is_some();
            InstructionSet::available()
                .find(|set| !is_barred(set))
                .unwrap_or(InstructionSet(Instructions::Portable))
        });
        *FASTEST
    }

    /// How many rows a vector holds.
    fn rows(self) -> usize {
        struct AskRows;

        impl VectorJob for AskRows {
            type Output = usize;

            fn run<V: Lanes>(self) -> usize {
                V::ROWS
            }
        }
        self.run(AskRows)
    }

    /// Runs `job` as compiled for this instruction set.
    #[inline]
    pub fn run<J: VectorJob>(self, job: J) -> J::Output {
        match self.0 {
            // SAFETY: only `available` makes one of these, after it has detected these features.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512Vbmi2 => unsafe { x86::with_avx512_vbmi2(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::with_avx512(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::with_avx2(job) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Instructions::Neon => arm::with_neon(job),
            Instructions::Portable => portable(job),
        }
    }
}

#[inline(never)]
fn portable<J: VectorJob>(job: J) -> J::Output {
    job.run::<u64>()
}

/// Declares a vector type from its intrinsics. Arguments and results are raw vectors.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
macro_rules! lanes {
    (
        $name:ident($raw:ty), rows: $rows:literal, splat: $splat:expr, traits: [$($trait:ident),*],
        operators: [$($operator:ident $method:ident $intrinsic:ident),*],
        methods: [$($lane_method:ident($own:ident $(, $other:ident)*) $body:expr;)*],
        functions: [$($function:ident($($argument:ident),*) $function_body:expr;)*],
        numbers: [$($number_method:ident($first:ident, $second:ident) -> $result:ty: $of_8:expr, $of_16:expr, $of_32:expr;)*],
    ) => {
        #[derive(Clone, Copy)]
        struct $name($raw);

        $(impl std::ops::$operator for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the type proves the instruction set; see the module.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*

        impl crate::engine::step::kernel::Lanes for $name {
            const ROWS: usize = $rows;
            $(const $trait: bool = true;)*

            #[inline(always)]
            fn splat(word: u64) -> Self {
                // SAFETY: the type proves the instruction set; see the module.
                Self(unsafe { $splat(word as _) })
            }

            #[inline(always)]
            fn load(rows: &[u64]) -> Self {
                // SAFETY: the slice is as long as the vector, and any bits make a vector.
                Self(unsafe { rows[..$rows].as_ptr().cast::<$raw>().read_unaligned() })
            }

            #[inline(always)]
            fn store(self, rows: &mut [u64]) {
                // SAFETY: the slice is as long as the vector.
                unsafe { rows[..$rows].as_mut_ptr().cast::<$raw>().write_unaligned(self.0) }
            }

            $(#[inline(always)]
            fn $lane_method(self $(, Self($other): Self)*) -> Self {
                let $own = self.0;
                // SAFETY: the type proves the instruction set; see the module.
                Self(unsafe { $body })
            })*

            $(#[inline(always)]
            fn $function($(Self($argument): Self),*) -> Self {
                // SAFETY: the type proves the instruction set; see the module.
                Self(unsafe { $function_body })
            })*

            $(#[inline(always)]
            fn $number_method<T: crate::engine::step::kernel::numbers::Number>(self, Self($second): Self) -> $result {
                let $first = self.0;
                // SAFETY: the type proves the instruction set; see the module.
                unsafe {
                    match size_of::<T>() {
                        1 => $of_8,
                        2 => $of_16,
                        _ => $of_32,
                    }
                }
            })*
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::VectorJob;

    /// VBMI2 lets the compiler fuse each pair of shifts.
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,avx512vpopcntdq,avx2,popcnt,bmi1")]
    pub(super) fn with_avx512_vbmi2<J: VectorJob>(job: J) -> J::Output {
        job.run::<Avx512>()
    }

    #[target_feature(enable = "avx512f,avx512bw,avx2,popcnt,bmi1")]
    pub(super) fn with_avx512<J: VectorJob>(job: J) -> J::Output {
        job.run::<Avx512>()
    }

    #[target_feature(enable = "avx2,popcnt,bmi1")]
    pub(super) fn with_avx2<J: VectorJob>(job: J) -> J::Output {
        job.run::<Avx2>()
    }

    // The truth tables of ternary logic's three inputs.
    const A: i32 = 0xf0;
    const B: i32 = 0xcc;
    const C: i32 = 0xaa;

    lanes! {
        Avx512(__m512i), rows: 8, splat: _mm512_set1_epi64, traits: [SELECTS_AT_ONCE],
        operators: [BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512],
        methods: [
            western(own, west) _mm512_or_si512(_mm512_slli_epi64::<1>(own), _mm512_srli_epi64::<63>(west));
            eastern(own, east) _mm512_or_si512(_mm512_srli_epi64::<1>(own), _mm512_slli_epi64::<63>(east));
            second_eastern(own, east) _mm512_or_si512(_mm512_srli_epi64::<2>(own), _mm512_slli_epi64::<62>(east));
            northern(own, north) _mm512_alignr_epi64::<7>(own, north);
            southern(own, south) _mm512_alignr_epi64::<1>(south, own);
            without(own, other) _mm512_andnot_si512(other, own);
            select(own, set, clear) _mm512_ternarylogic_epi64::<{ A & B | !A & C }>(own, set, clear);
        ],
        functions: [
            parity(a, b, c) _mm512_ternarylogic_epi64::<{ A ^ B ^ C }>(a, b, c);
            majority(a, b, c) _mm512_ternarylogic_epi64::<{ A & B | A & C | B & C }>(a, b, c);
            life(alive, ones, carry, twos, fours) {
                // A search through all circuits of three such gates found this one. It errs only on a critter
                // whose block sums to 0, which cannot be.
                let one_of_three = _mm512_ternarylogic_epi64::<0x16>(carry, twos, fours);
                let decider = _mm512_ternarylogic_epi64::<0x26>(ones, fours, one_of_three);
                _mm512_ternarylogic_epi64::<0x98>(alive, ones, decider)
            };
        ],
        numbers: [
            plus(a, b) -> Self: Self(_mm512_add_epi8(a, b)), Self(_mm512_add_epi16(a, b)), Self(_mm512_add_epi32(a, b));
            times(a, b) -> Self: {
                // Bytes have no multiplication of their own, so the even and the odd ones each take that of 16 bits.
                let evens = _mm512_set1_epi16(0xff);
                let odd = _mm512_mullo_epi16(_mm512_andnot_si512(evens, a), _mm512_srli_epi16::<8>(b));
                Self(_mm512_or_si512(odd, _mm512_and_si512(evens, _mm512_mullo_epi16(a, b))))
            }, Self(_mm512_mullo_epi16(a, b)), Self(_mm512_mullo_epi32(a, b));
            at_most(a, b) -> u64:
                _mm512_cmple_epu8_mask(a, b), _mm512_cmple_epu16_mask(a, b).into(), _mm512_cmple_epu32_mask(a, b).into();
        ],
    }

    lanes! {
        Avx2(__m256i), rows: 4, splat: _mm256_set1_epi64x, traits: [SHIFTS_ROWS_SLOWLY],
        operators: [BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256],
        methods: [
            western(own, west) _mm256_or_si256(_mm256_slli_epi64::<1>(own), _mm256_srli_epi64::<63>(west));
            eastern(own, east) _mm256_or_si256(_mm256_srli_epi64::<1>(own), _mm256_slli_epi64::<63>(east));
            second_eastern(own, east) _mm256_or_si256(_mm256_srli_epi64::<2>(own), _mm256_slli_epi64::<62>(east));
            northern(own, north) _mm256_alignr_epi8::<8>(own, _mm256_permute2x128_si256::<0x21>(north, own));
            southern(own, south) _mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x21>(own, south), own);
            without(own, other) _mm256_andnot_si256(other, own);
        ],
        functions: [],
        numbers: [
            plus(a, b) -> Self: Self(_mm256_add_epi8(a, b)), Self(_mm256_add_epi16(a, b)), Self(_mm256_add_epi32(a, b));
            times(a, b) -> Self: {
                let evens = _mm256_set1_epi16(0xff);
                let odd = _mm256_mullo_epi16(_mm256_andnot_si256(evens, a), _mm256_srli_epi16::<8>(b));
                Self(_mm256_or_si256(odd, _mm256_and_si256(evens, _mm256_mullo_epi16(a, b))))
            }, Self(_mm256_mullo_epi16(a, b)), Self(_mm256_mullo_epi32(a, b));
            at_most(a, b) -> u64: _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_min_epu8(a, b), a)).cast_unsigned().into(), {
                let flags = _mm256_cmpeq_epi16(_mm256_min_epu16(a, b), a);
                let bytes = _mm_packs_epi16(_mm256_castsi256_si128(flags), _mm256_extracti128_si256::<1>(flags));
                _mm_movemask_epi8(bytes) as u64
            }, _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_min_epu32(a, b), a))) as u64;
        ],
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod arm {
    use std::arch::aarch64::*;

    use super::VectorJob;

    /// NEON is part of the target, so there is nothing to detect.
    pub(super) fn with_neon<J: VectorJob>(job: J) -> J::Output {
        job.run::<Neon>()
    }

    lanes! {
        Neon(uint64x2_t), rows: 2, splat: vdupq_n_u64, traits: [SELECTS_AT_ONCE],
        operators: [BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64],
        methods: [
            western(own, west) vorrq_u64(vshlq_n_u64::<1>(own), vshrq_n_u64::<63>(west));
            eastern(own, east) vorrq_u64(vshrq_n_u64::<1>(own), vshlq_n_u64::<63>(east));
            second_eastern(own, east) vorrq_u64(vshrq_n_u64::<2>(own), vshlq_n_u64::<62>(east));
            northern(own, north) vextq_u64::<1>(north, own);
            southern(own, south) vextq_u64::<1>(own, south);
            without(own, other) vbicq_u64(own, other);
            select(own, set, clear) vbslq_u64(own, set, clear);
        ],
        functions: [],
        numbers: [],
    }
}

/// Asks for both ends of `item` to be brought into the cache, where the processor takes such hints.
#[inline(always)]
pub(in crate::engine::step) fn prefetch<T>(item: &T) {
    prefetch_at(item);
}

/// The same for an item that need not be there.
#[inline(always)]
pub(in crate::engine::step) fn prefetch_at<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    for offset in
        [0, size_of::<T>() - 1].into_iter().take(if size_of::<T>() > align_of::<T>() { 2 } else { 1 })
    {
        // SAFETY: every x86-64 has SSE, and a prefetch changes nothing.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
                item.cast::<i8>().wrapping_add(offset),
            );
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
