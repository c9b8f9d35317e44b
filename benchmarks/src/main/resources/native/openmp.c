/* The untuned pipelines in C with OpenMP. A simd reduction may add in any order, and sums of integers may wrap. */
#include <omp.h>

#define PARALLEL_FOR(i, length, statement) _Pragma("omp parallel for") for (long i = 0; i < length; i++) statement
#include "peer.h"
#include "kernels.h"

enum { MOST_THREADS = 1024 };

/* The bounds of a thread's equal share. */
static long share(int thread) {
    return n * thread / omp_get_num_threads();
}

/* Publishes this thread's total, and returns the sum of the totals of the threads before it. */
static long sum_before(long total) {
    static long totals[MOST_THREADS];
    totals[omp_get_thread_num()] = total;
#pragma omp barrier
    long sum = 0;
    for (int thread = 0; thread < omp_get_thread_num(); thread++) sum += totals[thread];
    return sum;
}

#define SUM(type, length, term)                                  \
    type sum = 0;                                                \
    _Pragma("omp parallel for simd reduction(+ : sum)")          \
    for (long i = 0; i < (length); i++) sum += (term);           \
    answer = sum

static void rare_squares(void) {
    const int32_t *x = ints(1, n, 1000);
    SUM(int64_t, n, x[i] < 10 ? x[i] * x[i] : 0);
}

static void drop_few(void) {
    const int32_t *x = ints(1, n, 1000);
    int32_t *out = int_output(NEW, n);
#pragma omp parallel
    {
        long from = share(omp_get_thread_num()), to = share(omp_get_thread_num() + 1);
        int count = 0;
        for (long i = from; i < to; i++) count += x[i] >= 10;
        long next = sum_before(count);
        for (long i = from; i < to; i++) if (__builtin_expect(x[i] >= 10, 1)) out[next++] = x[i];
        if (to == n) result_length = next;
    }
}

static void fingerprint(void) {
    const int32_t *x = ints(1, n, 1000000000);
    uint32_t hash = 0;
#pragma omp parallel for simd reduction(^ : hash)
    for (long i = 0; i < n; i++) hash ^= mix(x[i]);
    answer = (int32_t) hash;
}

static void byte_distance(void) {
    const uint8_t *a = bytes(1, n, 256), *b = bytes(2, n, 256);
    int64_t sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (long block = 0; block <= n / BLOCK; block++) sum += block_distance(a, b, block, n);
    answer = sum;
}

static void clamp(void) {
    const int32_t *x = ints(1, n, 1000);
    int32_t *out = int_output(DESTINATION, n);
#pragma omp parallel for simd
    for (long i = 0; i < n; i++) out[i] = clamped(x[i]);
}

static void minutes(void) {
    const int64_t *t = longs(1, n, 86400);
    SUM(int64_t, n, daytime_minutes(t[i]));
}

static void common_bits(void) {
    const int64_t *a = longs(1, n, 1000000000), *b = longs(2, n, 1000000000);
    SUM(int64_t, n, __builtin_popcountll(a[i] & b[i]));
}

static void generated_hashes(void) {
    SUM(int64_t, n, bits(3, i) >> 60 == 0);
}

static void balances(void) {
    const int64_t *x = longs(1, n, 1000);
    int64_t *out = long_output(DESTINATION, n);
#pragma omp parallel
    {
        long from = share(omp_get_thread_num()), to = share(omp_get_thread_num() + 1);
        int64_t total = 0;
        for (long i = from; i < to; i++) total += x[i] - 499;
        int64_t balance = sum_before(total);
        for (long i = from; i < to; i++) out[i] = balance += x[i] - 499;
    }
}

static void row_counts(void) {
    const int32_t *x = ints(1, n, 1000), *offsets = row_offsets(1);
    int64_t *out = long_output(NEW, rows);
#pragma omp parallel for schedule(dynamic, 512)
    for (long r = 0; r < rows; r++) out[r] = count_high(x, offsets[r], offsets[r + 1]);
}

static void blend(void) {
    const float *a = floats(1, n, 1), *b = floats(2, n, 1);
    float *out = float_output(DESTINATION, n);
#pragma omp parallel for simd
    for (long i = 0; i < n; i++) out[i] = 0.25f * a[i] + 0.75f * b[i];
}

static void hinge(void) {
    const float *x = floats(1, n, 1);
    SUM(double, n, squared_hinge(x[i]));
}

static void peak(void) {
    const float *x = floats(1, n, 1);
    long best = 0;
#pragma omp parallel
    {
        long own = first_highest(x, share(omp_get_thread_num()), share(omp_get_thread_num() + 1));
#pragma omp critical
        best = higher(x, best, own);
    }
    answer = best;
}

static void outliers(void) {
    const float *x = floats(1, n, 1);
    float *out = float_output(NEW, n);
    int threads = omp_get_max_threads();
    long length = 0;
#pragma omp parallel for ordered
    for (int part = 0; part < threads; part++) {
        long from = n * part / threads, count = pack_outliers(x, out, from, n * (part + 1) / threads);
#pragma omp ordered
        {
            memmove(out + length, out + from, count * sizeof(float));
            length += count;
        }
    }
    result_length = length;
}

static void deviation(void) {
    const double *x = doubles(1, n, 1);
    SUM(double, n, (x[i] - 0.5) * (x[i] - 0.5));
}

static void variation(void) {
    const double *x = doubles(1, n, 1);
    SUM(double, n - 1, fabs(x[i + 1] - x[i]));
}

static void log_loss(void) {
    const double *x = doubles(1, n, 1);
    SUM(double, n, log(1 + exp(-x[i])));
}

static void prices(void) {
    const double *quantity = doubles(1, n, 1), *price = doubles(2, TABLE_LENGTH, 1);
    const int32_t *product = ints(3, n, TABLE_LENGTH);
    SUM(double, n, price[product[i]] * quantity[i]);
}

static void spectrum(void) {
    const double *x = doubles(1, n, 1);
    int64_t *counts = memset(long_output(NEW, BINS), 0, BINS * sizeof(int64_t));
    long length = n;
#pragma omp parallel for reduction(+ : counts[:BINS])
    for (long i = 0; i < length; i++) counts[(int) (x[i] * x[i] * BINS)]++;
}

static void row_norms(void) {
    const double *x = doubles(1, n, 1);
    const int32_t *offsets = row_offsets(0);
    double *out = double_output(NEW, rows);
#pragma omp parallel for
    for (long r = 0; r < rows; r++) out[r] = norm_of(x, offsets[r], offsets[r + 1]);
}
