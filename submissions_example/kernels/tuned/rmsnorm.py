"""One fused pass: a Triton kernel on a GPU, a C loop on a CPU."""

import ctypes
import os
import subprocess

import torch

C_SOURCE = """
#include <math.h>
#ifdef __AVX__
#include <immintrin.h>
#define load _mm256_loadu_ps
#endif
extern "C" void norm(const float* x, const float* w, float* y, long rows, long d, float eps) {
    long done = 0;
#ifdef __AVX__
    // Four far-apart rows at once keep the memory busy. The next four are summed while these are written.
    if (d % 16 == 0) {
        const long quarter = rows / 4;
        float scale[4] = {};
        for (long r = 0; r <= quarter && quarter; r++) {
            __m256 sums[4] = {};
            for (long j = 0; j < d; j += 16)
                for (int p = 0; p < 4; p++) {
                    const long at = (p * quarter + r) * d + j, up = at - d;
                    __builtin_prefetch(x + at + 512);
                    for (int i = 0; i < 16 && r < quarter; i += 8)
                        sums[p] += load(x + at + i) * load(x + at + i);
                    for (int i = 0; i < 16 && r > 0; i += 8)
                        _mm256_stream_ps(y + up + i, load(x + up + i) * scale[p] * load(w + j + i));
                }
            for (int p = 0; p < 4; p++) {
                float sum = 0;
                for (int i = 0; i < 8; i++) sum += sums[p][i];
                scale[p] = 1 / sqrtf(sum / d + eps);
            }
        }
        _mm_sfence();
        done = 4 * quarter;
    }
#endif
    for (long at = done * d; at < rows * d; at += d) {
        float sum = 0;
        #pragma omp simd reduction(+ : sum)
        for (long j = 0; j < d; j++) sum += x[at + j] * x[at + j];
        float scale = 1 / sqrtf(sum / d + eps);
        for (long j = 0; j < d; j++) y[at + j] = x[at + j] * scale * w[j];
    }
}
"""

if torch.cuda.is_available():
    import triton
    import triton.language as tl

    @triton.jit
    def norm_row(x, w, y, d, eps, WIDTH: tl.constexpr):
        j = tl.arange(0, WIDTH)
        row = tl.program_id(0) * d + j
        values = tl.load(x + row, j < d, 0.0).to(tl.float32)
        rms = tl.sqrt(tl.sum(values * values) / d + eps)
        tl.store(y + row, values * (1 / rms) * tl.load(w + j, j < d).to(tl.float32), j < d)
else:
    simd = ["-mavx2", "-mfma"] if torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512") else []
    flags = ["-O3", *simd, "-fopenmp-simd", "-shared", "-fPIC"]
    subprocess.run(["c++", *flags, "-x", "c++", "-", "-o", "norm.so"], input=C_SOURCE, text=True, check=True)
    norm = ctypes.CDLL(os.path.abspath("norm.so")).norm
    norm.argtypes = [*[ctypes.c_void_p] * 3, ctypes.c_long, ctypes.c_long, ctypes.c_float]


def rmsnorm(x, weight, eps):
    d = x.shape[-1]
    x, weight = x.contiguous(), weight.contiguous()
    if x.is_cuda:
        y = torch.empty_like(x)
        norm_row[(x.numel() // d,)](x, weight, y, d, eps, triton.next_power_of_2(d), num_warps=8)
        return y
    x32, w32 = x.float(), weight.float()
    y = torch.empty_like(x32)
    norm(x32.data_ptr(), w32.data_ptr(), y.data_ptr(), x.numel() // d, d, eps)
    return y.to(x.dtype)
