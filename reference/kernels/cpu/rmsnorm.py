"""RMSNorm at the speed of a copy, on one CPU core.

The arithmetic costs next to nothing, so every idea here is about memory:

- A row is needed twice: for its sum of squares, then for scaling. The second time it is still in the cache, so
  memory is read once.
- One loop scales a row while it sums the next, which keeps reads and writes both in flight.
- It goes through four parts of the input at once, and asks for each line ahead of time. The core's own prefetcher
  stops at the end of a page, and with one part alone memory would often stand idle.
- An ordinary store first reads the line that it overwrites. A streaming store saves that third of the traffic.
"""

import ctypes
import subprocess
import tempfile

import torch

SOURCE = r"""
// W is the number of floats in a vector.
#if defined(__AVX512F__)
constexpr int W = 16;
#elif defined(__AVX2__)
constexpr int W = 8;
#else
constexpr int W = 4;
#endif
constexpr int PARTS = 4;
constexpr long LINE = 16, AHEAD = 448;  // In floats: a cache line, and how far ahead to prefetch.
typedef float Vec __attribute__((vector_size(4 * W), aligned(4)));
#define UNROLL _Pragma("GCC unroll 16")

static inline Vec load(const float* from) { return *(const Vec*)from; }

// The assembly is _mm512_stream_ps or _mm256_stream_ps, whose header takes longer to compile than all the rest.
static inline void store(float* to, Vec value, bool aligned) {
#ifdef __AVX2__
    if (aligned) {
        asm("vmovntps %1, %0" : "=m"(*(Vec*)to) : "v"(value));
        return;
    }
#endif
    *(Vec*)to = value;
}

extern "C" void rmsnorm(const float* x, const float* weight, float* out, long rows, long d, float eps) {
    if (rows == 0) return;
    const bool aligned = d % LINE == 0 && (unsigned long)out % sizeof(Vec) == 0;
    const long whole = d - d % LINE, steps = (rows + PARTS - 1) / PARTS;
    // Where the rows do not divide evenly the parts overlap, and a few rows are written twice.
    long first[PARTS];
    for (int p = 0; p < PARTS; p++) first[p] = (rows - steps) * p / (PARTS - 1) * d;

    float scale[PARTS] = {};
    // Step -1 has no row to scale yet. The last step has no next row, and sums its own again.
    for (long step = -1; step < steps; step++) {
        const long now = step * d, next = step + 1 < steps ? now + d : now;
        Vec squares[PARTS] = {};
        for (long line = 0; line < whole; line += LINE)
            UNROLL for (int p = 0; p < PARTS; p++) {
                const float* in = x + first[p];
                __builtin_prefetch(in + next + line + AHEAD);
                // A whole line at a time, so that it goes to memory in one piece.
                UNROLL for (int lane = 0; lane < LINE; lane += W) {
                    const long j = line + lane;
                    squares[p] += load(in + next + j) * load(in + next + j);
                    if (step < 0) continue;
                    store(out + first[p] + now + j, load(in + now + j) * scale[p] * load(weight + j), aligned);
                }
            }
        UNROLL for (int p = 0; p < PARTS; p++) {
            const float* in = x + first[p];
            float sum = 0;
            for (long j = whole; j < d; j++) {
                sum += in[next + j] * in[next + j];
                if (step >= 0) out[first[p] + now + j] = in[now + j] * scale[p] * weight[j];
            }
            UNROLL for (int lane = 0; lane < W; lane++) sum += squares[p][lane];
            scale[p] = 1 / __builtin_sqrtf(sum / d + eps);
        }
    }
#ifdef __AVX2__
    asm volatile("sfence" ::: "memory");  // Until this, other cores may not see the streaming stores.
#endif
}
"""

# The instructions that PyTorch itself uses here. With neither, the compiler takes what every such processor has.
INSTRUCTIONS = {"AVX512": ["-mavx512f", "-mfma"], "AVX2": ["-mavx2", "-mfma"]}

with tempfile.TemporaryDirectory() as folder:
    flags = ["-std=gnu++17", "-O2", "-shared", "-fPIC", *INSTRUCTIONS.get(torch.backends.cpu.get_cpu_capability(), [])]
    subprocess.run(["c++", *flags, "-x", "c++", "-", "-o", f"{folder}/kernel.so"], input=SOURCE, text=True, check=True)
    kernel = ctypes.CDLL(f"{folder}/kernel.so").rmsnorm
kernel.argtypes = [ctypes.c_void_p] * 3 + [ctypes.c_long] * 2 + [ctypes.c_float]


def rmsnorm(x: torch.Tensor, weight: torch.Tensor, eps: float) -> torch.Tensor:
    rows, gains = x.float().contiguous(), weight.float().contiguous()
    out = torch.empty_like(rows)
    kernel(rows.data_ptr(), gains.data_ptr(), out.data_ptr(), x.shape[:-1].numel(), x.shape[-1], eps)
    return out.to(x.dtype)
