"""Flash attention on one CPU core.

A block of queries meets the keys a block at a time, so its scores never leave the cache, and a causal block stops
at its last query, which skips nearly half of the work. The softmax is online: each query keeps its largest score
and its sum so far, and rescales both, and its output, when a larger score comes.

Everything is held transposed, with one query to a lane. The softmax then never sums across a vector, and both
products have one form: a number of K or V, broadcast, times a row of the block. So K and V are read where they lie,
and a tile of sums stays in registers. While one product runs, it prefetches what the other will read.
"""

import ctypes
import subprocess
import tempfile

import torch

SOURCE = r"""
// W is the number of floats in a vector. A tile's TILE * VECTORS sums take three quarters of the registers, of which
// AVX-512 has 32 and AVX2 has 16. The rest hold a row of the block and the number that multiplies it.
#if defined(__AVX512F__)
constexpr int W = 16, TILE = 8;
#elif defined(__AVX2__)
constexpr int W = 8, TILE = 4;
#else
constexpr int W = 4, TILE = 4;
#endif
constexpr int VECTORS = 3;
constexpr long QUERIES = VECTORS * W, KEYS = 128;  // The sizes of the blocks.
constexpr float INF = __builtin_inff(), LOG2_E = 1.442695041f;

typedef float Vec __attribute__((vector_size(4 * W)));
typedef unsigned Bits __attribute__((vector_size(4 * W)));
struct Row { Vec v[VECTORS]; };  // One number for each query of a block.

// An array stays in registers only if the loops over it are unrolled.
#define UNROLL _Pragma("GCC unroll 16")
#define EACH_VECTOR(j) UNROLL for (int j = 0; j < VECTORS; j++)

static inline long min(long a, long b) { return a < b ? a : b; }
static inline Vec max(Vec a, Vec b) { return a > b ? a : b; }

// For ROWS rows r: c[r] = c[r] * keep + the sum over i < n of a[r * across + i * along] * b[i].
// With no `keep`, c starts from zero. On the way it prefetches ROWS * n floats from `soon`.
template <int ROWS>
static inline __attribute__((always_inline)) void tile(
    Row* c, const Row* keep, const float* a, long across, long along, const Row* b, long n, const float* soon) {
    Vec sums[ROWS][VECTORS];
    UNROLL for (int r = 0; r < ROWS; r++) EACH_VECTOR(j) sums[r][j] = Vec{};
    for (long i = 0; i < n; i++) {
        __builtin_prefetch(soon + i * ROWS, 0, 2);
        UNROLL for (int r = 0; r < ROWS; r++) EACH_VECTOR(j) sums[r][j] += a[r * across + i * along] * b[i].v[j];
    }
    UNROLL for (int r = 0; r < ROWS; r++)
        EACH_VECTOR(j) c[r].v[j] = keep ? c[r].v[j] * keep->v[j] + sums[r][j] : sums[r][j];
}

// The same for any number of rows. The matrix `a` has rows of `dim` floats, and may be read transposed.
template <bool TRANSPOSED>
static __attribute__((noinline)) void product(
    Row* c, long rows, const Row* keep, const float* a, long dim, const Row* b, long n, const float* soon) {
    const long across = TRANSPOSED ? 1 : dim, along = TRANSPOSED ? dim : 1;
    long r = 0;
    for (; r + TILE <= rows; r += TILE) tile<TILE>(c + r, keep, a + r * across, across, along, b, n, soon + r * n);
    for (; r < rows; r++) tile<1>(c + r, keep, a + r * across, across, along, b, n, soon + r * n);
}

// 2^x for x <= 0, and exactly 0 from -127 down.
static inline Vec power_of_two(Vec x) {
    x = max(Vec{} - 127, x);
    // Floats of this size are whole numbers, so the sum is rounded, and its last bits are those of an exponent.
    constexpr float ROUNDER = (3 << 22) + 127;
    const Vec rounded = x + ROUNDER, f = x - (rounded - ROUNDER);
    // A minimax fit of 2^f for |f| <= 1/2, with a relative error below 1e-7.
    const Vec high = (1.32647274e-3f * f + 9.67151288e-3f) * f + 5.55073375e-2f;
    return (((high * f + 2.40222421e-1f) * f + 6.93146978e-1f) * f + 1) * (Vec)((Bits)rounded << 23);
}

// Hides one key from the first `queries` queries of the block.
static inline void hide(Row& scores, long queries) {
    Vec lanes;
    UNROLL for (int i = 0; i < W; i++) lanes[i] = i;
    EACH_VECTOR(j) scores.v[j] = lanes < float(queries - j * W) ? Vec{} - INF : scores.v[j];
}

// Turns n rows of scores into weights, and brings each query's `top` score and `total` weight up to date.
// Returns the factor by which the earlier weights have shrunk.
static inline Row softmax(Row* scores, long n, Row& top, Row& total) {
    Row most = top, sum = {}, keep;
    for (long i = 0; i < n; i++) EACH_VECTOR(j) most.v[j] = max(most.v[j], scores[i].v[j]);
    for (long i = 0; i < n; i++) EACH_VECTOR(j) sum.v[j] += scores[i].v[j] = power_of_two(scores[i].v[j] - most.v[j]);
    EACH_VECTOR(j) {
        keep.v[j] = power_of_two(top.v[j] - most.v[j]);
        total.v[j] = total.v[j] * keep.v[j] + sum.v[j];
    }
    top = most;
    return keep;
}

// Interleaving the two halves of a W by W square, log2(W) times over, transposes it. The compiler uses shuffles.
static inline void transpose_square(float* to, long to_step, const float* from, long from_step) {
    float square[W * W], mixed[W * W];
    for (int r = 0; r < W; r++) __builtin_memcpy(square + r * W, from + r * from_step, sizeof(Vec));
    for (int round = 1; round < W; round *= 2) {
        for (int i = 0; i < W * W / 2; i++) mixed[2 * i] = square[i], mixed[2 * i + 1] = square[W * W / 2 + i];
        __builtin_memcpy(square, mixed, sizeof square);
    }
    for (int r = 0; r < W; r++) __builtin_memcpy(to + r * to_step, square + r * W, sizeof(Vec));
}

static void transpose(float* to, long to_step, const float* from, long from_step, long rows, long columns) {
    const long whole_rows = rows - rows % W, whole_columns = columns - columns % W;
    for (long r = 0; r < whole_rows; r += W)
        for (long c = 0; c < whole_columns; c += W)
            transpose_square(to + c * to_step + r, to_step, from + r * from_step + c, from_step);
    for (long r = 0; r < rows; r++)
        for (long c = r < whole_rows ? whole_columns : 0; c < columns; c++)
            to[c * to_step + r] = from[r * from_step + c];
}

extern "C" void attention(
    const float* q, const float* k, const float* v, float* out, long heads, long seq, long dim, bool causal) {
    Row *queries = new Row[2 * dim + KEYS](), *outputs = queries + dim, *scores = outputs + dim;
    const float scale = LOG2_E / __builtin_sqrt(dim);
    for (long head = 0; head < heads; head++, q += seq * dim, k += seq * dim, v += seq * dim, out += seq * dim) {
        // The block that is not full is the first, which sees the fewest keys. Its spare lanes are never stored.
        for (long start = 0, stop = (seq - 1) % QUERIES + 1; start < seq; start = stop, stop += QUERIES) {
            transpose((float*)queries, QUERIES, q + start * dim, dim, stop - start, dim);
            for (long d = 0; d < dim; d++) EACH_VECTOR(j) queries[d].v[j] *= scale, outputs[d].v[j] = Vec{};
            Row top, total = {};
            EACH_VECTOR(j) top.v[j] = Vec{} - INF;

            const long seen = causal ? stop : seq;
            for (long first = 0; first < seen; first += KEYS) {
                const long n = min(KEYS, seen - first), last = first + n;
                product<false>(scores, n, nullptr, k + first * dim, dim, queries, dim, v + first * dim);
                for (long key = last - 1; causal && key >= first && key > start; key--)
                    hide(scores[key - first], key - start);
                const Row keep = softmax(scores, n, top, total);
                const float* soon = last < seen ? k + last * dim : q + stop * dim;
                product<true>(outputs, dim, &keep, v + first * dim, dim, scores, n, soon);
            }

            EACH_VECTOR(j) total.v[j] = 1 / total.v[j];
            for (long d = 0; d < dim; d++) EACH_VECTOR(j) outputs[d].v[j] *= total.v[j];
            transpose(out + start * dim, dim, (float*)outputs, QUERIES, dim, stop - start);
        }
    }
    delete[] queries;
}
"""

# The instructions that PyTorch itself uses here. With neither, the compiler takes what every such processor has.
INSTRUCTIONS = {"AVX512": ["-mavx512f", "-mfma"], "AVX2": ["-mavx2", "-mfma"]}

with tempfile.TemporaryDirectory() as folder:
    flags = ["-std=gnu++17", "-O3", "-shared", "-fPIC", *INSTRUCTIONS.get(torch.backends.cpu.get_cpu_capability(), [])]
    subprocess.run(["c++", *flags, "-x", "c++", "-", "-o", f"{folder}/kernel.so"], input=SOURCE, text=True, check=True)
    kernel = ctypes.CDLL(f"{folder}/kernel.so").attention
kernel.argtypes = [ctypes.c_void_p] * 4 + [ctypes.c_long] * 3 + [ctypes.c_bool]


def attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, causal: bool) -> torch.Tensor:
    batch, heads, seq, dim = q.shape
    inputs = [tensor.float().contiguous() for tensor in (q, k, v)]
    out = torch.empty(q.shape)
    kernel(*(tensor.data_ptr() for tensor in inputs), out.data_ptr(), batch * heads, seq, dim, causal)
    return out.to(q.dtype)
