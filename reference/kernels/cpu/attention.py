"""Flash attention on one CPU core.

A block of queries meets the keys a block at a time, so its scores never leave the cache, and a causal block stops
at its last query, which skips nearly half of the work. The softmax is online: each query keeps its largest score
and its sum so far, and rescales both, and its output, when a larger score comes.

Everything is held transposed, with one query to a lane. The softmax then never sums across a vector, and both
products have one form: a number of K or V, broadcast, times a row of the block. That keeps a tile in registers.
"""

import ctypes
import subprocess
import tempfile

import torch

SOURCE = r"""
#include <algorithm>
#include <cmath>
#include <vector>

#if defined(__AVX512F__)
constexpr int W = 16, TILE = 8;
#elif defined(__AVX__)
constexpr int W = 8, TILE = 4;
#else
constexpr int W = 4, TILE = 4;
#endif
constexpr long VECTORS = 3, QUERIES = VECTORS * W, KEYS = 64;
typedef float Vec __attribute__((vector_size(4 * W)));
typedef int Ints __attribute__((vector_size(4 * W)));
struct Row { Vec v[VECTORS]; };
static inline float& lane(Row& row, long query) { return ((float*)&row)[query]; }

// c[r] = c[r] * keep + the sum over i of a[r * across + i * along] * b[i]. With no `keep`, c starts from zero.
template <int ROWS>
static inline void tile(Row* c, const Row* keep, const float* a, long across, long along, const Row* b, long n) {
    Vec sums[ROWS][VECTORS] = {};
    for (long i = 0; i < n; i++)
        for (int r = 0; r < ROWS; r++)
            for (int j = 0; j < VECTORS; j++) sums[r][j] += a[r * across + i * along] * b[i].v[j];
    for (int r = 0; r < ROWS; r++)
        for (int j = 0; j < VECTORS; j++) c[r].v[j] = keep ? c[r].v[j] * keep->v[j] + sums[r][j] : sums[r][j];
}

static inline void product(
    Row* c, long rows, const Row* keep, const float* a, long across, long along, const Row* b, long n) {
    long r = 0;
    for (; r + TILE <= rows; r += TILE) tile<TILE>(c + r, keep, a + r * across, across, along, b, n);
    for (; r < rows; r++) tile<1>(c + r, keep, a + r * across, across, along, b, n);
}

// 2^x for x <= 0: a series for the fraction, and the whole part added to the exponent's bits.
static inline Vec power_of_two(Vec x) {
    const Vec shifted = x + 12582912.0f, f = x - (shifted - 12582912.0f);
    Vec sum = f * 1.5403530e-4f + 1.3333558e-3f;
    for (float term : {9.6181291e-3f, 5.5504109e-2f, 2.4022651e-1f, 6.9314718e-1f, 1.0f}) sum = sum * f + term;
    return x < -100 ? Vec{} : (Vec)((Ints)sum + ((Ints)shifted << 23));
}

extern "C" void attention(
    const float* q, const float* k, const float* v, float* out, long heads, long seq, long dim, bool causal) {
    std::vector<Row> queries(dim), outputs(dim), scores(KEYS);
    const float scale = M_LOG2E / std::sqrt(dim);
    for (long head = 0; head < heads; head++, q += seq * dim, k += seq * dim, v += seq * dim, out += seq * dim) {
        // The block that is not full is the first, which sees the fewest keys.
        for (long stop = seq; stop > 0; stop -= QUERIES) {
            const long start = std::max(stop - QUERIES, 0L), seen = causal ? stop : seq;
            Row top, total = {}, keep;
            for (Vec& each : top.v) each = Vec{} - INFINITY;
            std::fill(outputs.begin(), outputs.end(), Row{});
            for (long i = 0; i < stop - start; i++)
                for (long d = 0; d < dim; d++) lane(queries[d], i) = q[(start + i) * dim + d] * scale;
            for (long first = 0; first < seen; first += KEYS) {
                const long n = std::min(KEYS, seen - first);
                product(scores.data(), n, nullptr, k + first * dim, dim, 1, queries.data(), dim);
                for (long key = std::max(first, start); causal && key < first + n; key++)
                    std::fill_n(&lane(scores[key - first], 0), key - start, -INFINITY);
                for (int j = 0; j < VECTORS; j++) {
                    Vec most = top.v[j], sum = {};
                    for (long i = 0; i < n; i++) most = scores[i].v[j] > most ? scores[i].v[j] : most;
                    for (long i = 0; i < n; i++) sum += scores[i].v[j] = power_of_two(scores[i].v[j] - most);
                    keep.v[j] = power_of_two(top.v[j] - most);
                    total.v[j] = total.v[j] * keep.v[j] + sum;
                    top.v[j] = most;
                }
                product(outputs.data(), dim, &keep, v + first * dim, 1, dim, scores.data(), n);
            }
            for (Row& row : outputs)
                for (int j = 0; j < VECTORS; j++) row.v[j] /= total.v[j];
            for (long i = 0; i < stop - start; i++)
                for (long d = 0; d < dim; d++) out[(start + i) * dim + d] = lane(outputs[d], i);
        }
    }
}
"""

with tempfile.TemporaryDirectory() as folder:
    flags = ["-std=gnu++17", "-O3", "-march=native", "-shared", "-fPIC"]
    subprocess.run(["c++", *flags, "-x", "c++", "-", "-o", f"{folder}/kernel.so"], input=SOURCE, text=True, check=True)
    kernel = ctypes.CDLL(f"{folder}/kernel.so").attention
kernel.argtypes = [ctypes.c_void_p] * 4 + [ctypes.c_long] * 3 + [ctypes.c_bool]


def attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, causal: bool) -> torch.Tensor:
    batch, heads, seq, dim = q.shape
    inputs = [tensor.float().contiguous() for tensor in (q, k, v)]
    out = torch.empty(q.shape)
    kernel(*(tensor.data_ptr() for tensor in inputs), out.data_ptr(), batch * heads, seq, dim, causal)
    return out.to(q.dtype)
