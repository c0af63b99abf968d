"""Queries in chunks. A causal chunk looks only at the keys up to its end.

On a CPU, PyTorch's matmul was the bottleneck, so there is a small register-tiled one in C++.
"""

import ctypes
import os
import subprocess

import torch

C_SOURCE = """
#include <math.h>
#include <string.h>
#ifdef __AVX512F__
const int W = 16, NV = 4;
#elif defined(__AVX2__)
const int W = 8, NV = 2;
#else
const int W = 4, NV = 2;
#endif
const int MR = 6, NR = NV * W, CHUNK = 8 * MR;
typedef float vec __attribute__((vector_size(4 * W)));
typedef int ivec __attribute__((vector_size(4 * W)));
static long up(long n, long m) { return (n + m - 1) / m * m; }

// c (MR x NR) = a (MR x n) times a packed panel b (n x NR)
static __attribute__((noinline)) void micro(float* c, long ldc, const float* a, long lda, const float* b, long n) {
    vec acc[MR][NV] = {};
    for (long i = 0; i < n; i++)
        for (int r = 0; r < MR; r++)
            for (int j = 0; j < NV; j++) acc[r][j] += a[r * lda + i] * ((const vec*)b)[i * NV + j];
    for (int r = 0; r < MR; r++)
        for (int j = 0; j < NV; j++) ((vec*)(c + r * ldc))[j] = acc[r][j];
}

static vec exp2_neg(vec x) {
    ivec n = __builtin_convertvector((x < -120 ? vec{} - 120 : x) - 0.5f, ivec);
    vec f = (x - __builtin_convertvector(n, vec)) * 0.69314718f, p = f * (1.f / 720) + 1.f / 120;
    p = ((((p * f + 1.f / 24) * f + 1.f / 6) * f + 0.5f) * f + 1) * f + 1;
    return x < -120 ? vec{} : (vec)((ivec)p + n * (1 << 23));
}

// Exponentiates a row in place and returns 1 / its sum. Entries from `valid` on become 0.
static float softmax(float* row, long valid, long n) {
    for (long j = valid; j < n; j++) row[j] = -INFINITY;
    vec *s = (vec*)row, tops = s[0], sums = {};
    for (long j = 1; j < n / W; j++) tops = s[j] > tops ? s[j] : tops;
    float top = tops[0], sum = 0;
    for (int j = 1; j < W; j++) top = tops[j] > top ? tops[j] : top;
    for (long j = 0; j < n / W; j++) sums += s[j] = exp2_neg(s[j] - top);
    for (int j = 0; j < W; j++) sum += sums[j];
    return 1 / sum;
}

static float* zeros(long n) { return (float*)new vec[up(n, W) / W](); }

extern "C" void attend(const float* q, const float* k, const float* v, float* y, long H, long T, long D, int causal) {
    const long Tp = up(T, NR), Dp = up(D, NR), lds = Tp + 16;
    float *kp = zeros(Tp * D), *vp = zeros(T * Dp), *qs = zeros(CHUNK * D), *s = zeros(CHUNK * lds);
    float *o = zeros(CHUNK * Dp), inv[CHUNK], scale = 1.44269504 / sqrt(D);
    for (long h = 0; h < H; h++, q += T * D, k += T * D, v += T * D, y += T * D) {
        for (long t = 0; t < T; t++) {
            for (long d = 0; d < D; d++) kp[t / NR * NR * D + d * NR + t % NR] = k[t * D + d];
            for (long d = 0; d < D; d += NR) memcpy(vp + d * T + t * NR, v + t * D + d, 4 * (D - d < NR ? D - d : NR));
        }
        for (long i = 0; i < T; i += CHUNK) {
            const long m = T - i < CHUNK ? T - i : CHUNK, end = causal ? i + m : T;
            for (long j = 0; j < m * D; j++) qs[j] = q[i * D + j] * scale;
            for (long t = 0; t < end; t += NR)
                for (long r = 0; r < m; r += MR) micro(s + r * lds + t, lds, qs + r * D, D, kp + t * D, D);
            for (long r = 0; r < m; r++) inv[r] = softmax(s + r * lds, causal ? i + r + 1 : T, up(end, W));
            for (long d = 0; d < D; d += NR)
                for (long r = 0; r < m; r += MR) micro(o + r * Dp + d, Dp, s + r * lds, lds, vp + d * T, end);
            for (long r = 0; r < m; r++)
                for (long d = 0; d < D; d++) y[(i + r) * D + d] = o[r * Dp + d] * inv[r];
        }
    }
    delete[] (vec*)kp, delete[] (vec*)vp, delete[] (vec*)qs, delete[] (vec*)s, delete[] (vec*)o;
}
"""

if not torch.cuda.is_available():
    simd = {"AVX512": ["-mavx512f", "-mfma"], "AVX2": ["-mavx2", "-mfma"]}
    flags = ["-std=gnu++17", "-O3", "-shared", "-fPIC", *simd.get(torch.backends.cpu.get_cpu_capability(), [])]
    subprocess.run(["c++", *flags, "-x", "c++", "-", "-o", "attend.so"], input=C_SOURCE, text=True, check=True)
    attend = ctypes.CDLL(os.path.abspath("attend.so")).attend
    attend.argtypes = [*[ctypes.c_void_p] * 4, *[ctypes.c_long] * 3, ctypes.c_int]


def attention(q, k, v, causal):
    shape, (seq, dim) = q.shape, q.shape[-2:]
    q, k, v = (t.reshape(-1, seq, dim) for t in (q, k, v))
    if not q.is_cuda:
        q32, k32, v32 = (t.float().contiguous() for t in (q, k, v))
        y = torch.empty(shape)
        attend(q32.data_ptr(), k32.data_ptr(), v32.data_ptr(), y.data_ptr(), len(q), seq, dim, causal)
        return y.to(q.dtype)
    out, chunk = torch.empty_like(q), 256
    mask = torch.full((chunk, chunk), float("-inf"), dtype=q.dtype, device=q.device).triu(1)
    for i in range(0, seq, chunk):
        n = min(chunk, seq - i)
        end = i + n if causal else seq
        scores = (q[:, i : i + n] * dim**-0.5) @ k[:, :end].mT
        if causal:
            scores[..., i:] += mask[:n, :n]
        out[:, i : i + n] = scores.softmax(-1) @ v[:, :end]
    return out.reshape(shape)
