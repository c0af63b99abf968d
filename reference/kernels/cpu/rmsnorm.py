"""RMSNorm at the speed of a copy, on one CPU core.

A row is needed twice: for its sum of squares, then for scaling. The second time it is still in the cache, so
memory is read once. One loop scales a row while it sums the next, which keeps reads and writes both in flight.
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
    float scale = 0;
    for (long row = -1; row < rows; row++) {
        const float* next = x + (row + 1 < rows ? row + 1 : row) * d;
        Vec sums = {};
        for (long j = 0; j < whole; j += W) {
            __builtin_prefetch(next + j + 1024, 0, 2);
            Vec ahead = *(const Vec*)(next + j);
            sums += ahead * ahead;
            if (row >= 0)
                store(out + row * d + j, *(const Vec*)(x + row * d + j) * scale * *(const Vec*)(weight + j), aligned);
        }
        float sum = 0;
        for (long j = whole; j < d; j++) {
            sum += next[j] * next[j];
            if (row >= 0) out[row * d + j] = x[row * d + j] * scale * weight[j];
        }
        for (long lane = 0; lane < W; lane++) sum += sums[lane];
        scale = 1 / std::sqrt(sum / d + eps);
    }
    __sync_synchronize();
}
"""

with tempfile.TemporaryDirectory() as folder:
    command = [
        "c++",
        "-O3",
        "-march=native",
        "-shared",
        "-fPIC",
        "-x",
        "c++",
        "-",
        "-o",
        f"{folder}/kernel.so",
    ]
    subprocess.run(command, input=SOURCE, text=True, check=True)
    kernel = ctypes.CDLL(f"{folder}/kernel.so").rmsnorm
kernel.argtypes = [ctypes.c_void_p] * 3 + [ctypes.c_long] * 2 + [ctypes.c_float]


def rmsnorm(x: torch.Tensor, weight: torch.Tensor, eps: float) -> torch.Tensor:
    rows, gains = x.float().contiguous(), weight.float().contiguous()
    out = torch.empty_like(rows)
    kernel(rows.data_ptr(), gains.data_ptr(), out.data_ptr(), x.numel() // len(weight), len(weight), eps)
    return out.to(x.dtype)
