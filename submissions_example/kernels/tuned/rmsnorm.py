"""One fused pass: a Triton kernel on a GPU, a C loop on a CPU."""

import ctypes
import subprocess

import torch

C_SOURCE = """
#include <math.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif
extern "C" void norm(const float* x, const float* w, float* y, long rows, long d, float eps) {
    for (long r = 0; r < rows; r++, x += d, y += d) {
        float sum = 0;
        #pragma omp simd reduction(+ : sum)
        for (long j = 0; j < d; j++) sum += x[j] * x[j];
        float scale = 1 / sqrtf(sum / d + eps);
        long j = 0;
#ifdef __SSE__
        for (; d % 4 == 0 && j < d; j += 4) {
            __builtin_prefetch(x + d + j);
            _mm_stream_ps(y + j, _mm_loadu_ps(x + j) * scale * _mm_loadu_ps(w + j));
        }
#endif
        for (; j < d; j++) y[j] = x[j] * scale * w[j];
    }
    __sync_synchronize();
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
    flags = ["-O3", "-march=native", "-fopenmp-simd", "-shared", "-fPIC"]
    subprocess.run(["c++", *flags, "-x", "c++", "-", "-o", "norm.so"], input=C_SOURCE, text=True, check=True)
    norm = ctypes.CDLL("./norm.so").norm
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
