"""RMSNorm at the speed of a copy, on one CPU core.

A row is needed twice: for its sum of squares, then for scaling. The second time it is still in the cache, so
memory is read once. One loop scales a row while it sums the next, which keeps reads and writes both in flight,
and it goes through two halves of the input at once, since a core fetches faster from two pages than from one.
An ordinary store first reads the line that it overwrites; a streaming store saves that third of the traffic.
"""

import ctypes
import subprocess
import tempfile

import torch

SOURCE = r"""
#include <cmath>
#include <cstdint>
#ifdef __AVX__
#include <immintrin.h>
#endif

#ifdef __AVX512F__
constexpr long W = 16;
#else
constexpr long W = 8;
#endif
typedef float Vec __attribute__((vector_size(4 * W), aligned(4)));

static inline void store(float* to, Vec value, bool aligned) {
#if defined(__AVX512F__)
    if (aligned) return _mm512_stream_ps(to, value);
#elif defined(__AVX__)
    if (aligned) return _mm256_stream_ps(to, value);
#endif
    *(Vec*)to = value;
}

extern "C" void rmsnorm(const float* x, const float* weight, float* out, long rows, long d, float eps) {
    const bool aligned = d % W == 0 && (uintptr_t)out % sizeof(Vec) == 0;
    const long whole = d - d % W;
    // With an odd number of rows the halves share one, which is then written twice.
    const long half = (rows + 1) / 2, first[2] = {0, rows - half};
    float scale[2] = {};
    for (long step = -1; step < half; step++) {
        const long ahead = step + 1 < half ? step + 1 : step;
        Vec sums[2] = {};
        for (long j = 0; j < whole; j += W) {
            const Vec gain = *(const Vec*)(weight + j);
            for (int h = 0; h < 2; h++) {
                const float* next = x + (first[h] + ahead) * d + j;
                __builtin_prefetch(next + 256);
                sums[h] += *(const Vec*)next * *(const Vec*)next;
                const long at = (first[h] + step) * d + j;
                if (step >= 0) store(out + at, *(const Vec*)(x + at) * scale[h] * gain, aligned);
            }
        }
        for (int h = 0; h < 2; h++) {
            const long at = (first[h] + step) * d, next = (first[h] + ahead) * d;
            float sum = 0;
            for (long j = whole; j < d; j++) {
                sum += x[next + j] * x[next + j];
                if (step >= 0) out[at + j] = x[at + j] * scale[h] * weight[j];
            }
            for (long lane = 0; lane < W; lane++) sum += sums[h][lane];
            scale[h] = 1 / std::sqrt(sum / d + eps);
        }
    }
    __sync_synchronize();
}
"""

with tempfile.TemporaryDirectory() as folder:
    command = ["c++", "-O3", "-march=native", "-shared", "-fPIC", "-x", "c++", "-", "-o", f"{folder}/kernel.so"]
    subprocess.run(command, input=SOURCE, text=True, check=True)
    kernel = ctypes.CDLL(f"{folder}/kernel.so").rmsnorm
kernel.argtypes = [ctypes.c_void_p] * 3 + [ctypes.c_long] * 2 + [ctypes.c_float]


def rmsnorm(x: torch.Tensor, weight: torch.Tensor, eps: float) -> torch.Tensor:
    rows, gains = x.float().contiguous(), weight.float().contiguous()
    out = torch.empty_like(rows)
    kernel(rows.data_ptr(), gains.data_ptr(), out.data_ptr(), x.numel() // len(weight), len(weight), eps)
    return out.to(x.dtype)
