/* The untuned pipelines in C with OpenMP. A simd reduction may add in any order, and sums of integers may wrap. */
#include "peer.h"
#include <omp.h>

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

/* Count, then write. Both filters are lopsided, so a predictable branch is the fastest way to write. */
#define FILTER(x, out, keep)                                                             \
    _Pragma("omp parallel") {                                                            \
        long from = share(omp_get_thread_num()), to = share(omp_get_thread_num() + 1);   \
        int count = 0;                                                                   \
        for (long i = from; i < to; i++) count += x[i] keep;                             \
        long next = sum_before(count);                                                   \
        for (long i = from; i < to; i++) if (x[i] keep) out[next++] = x[i];              \
        if (to == n) result_length = next;                                               \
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
    int32_t *out = int_output(n);
    FILTER(x, out, >= 10)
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
    SUM(int64_t, n, abs(a[i] - b[i]));
}

static void clamp(void) {
    const int32_t *x = ints(1, n, 1000);
    int32_t *out = int_output(n);
#pragma omp parallel for simd
    for (long i = 0; i < n; i++) out[i] = clamped(x[i]);
}

static void minutes(void) {
    const int64_t *t = longs(1, n, 86400);
    SUM(int64_t, n, ((t[i] >= 21600) & (t[i] < 64800)) * (t[i] / 60));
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
    int64_t *out = long_output(n);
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
    int64_t *out = long_output(rows);
#pragma omp parallel for schedule(dynamic, 512)
    for (long r = 0; r < rows; r++) {
        int count = 0;
        for (int j = offsets[r]; j < offsets[r + 1]; j++) count += x[j] > 700;
        out[r] = count;
    }
}

static void blend(void) {
    const float *a = floats(1, n, 1), *b = floats(2, n, 1);
    float *out = float_output(n);
#pragma omp parallel for simd
    for (long i = 0; i < n; i++) out[i] = 0.25f * a[i] + 0.75f * b[i];
}

static void hinge(void) {
    const float *x = floats(1, n, 1);
    SUM(double, n, squared_hinge(x[i]));
}

static void peak(void) {
    const float *x = floats(1, n, 1);
    float highest = -INFINITY;
#pragma omp parallel for simd reduction(max : highest)
    for (long i = 0; i < n; i++) highest = x[i] > highest ? x[i] : highest;
    int first = n, length = n;
#pragma omp parallel for simd reduction(min : first)
    for (int i = 0; i < length; i++) {
        int candidate = x[i] == highest ? i : length;
        first = candidate < first ? candidate : first;
    }
    answer = first;
}

static void outliers(void) {
    const float *x = floats(1, n, 1);
    float *out = float_output(n);
    FILTER(x, out, > 0.99f)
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
    int64_t *counts = memset(long_output(BINS), 0, BINS * sizeof(int64_t));
    long length = n;
#pragma omp parallel for reduction(+ : counts[:BINS])
    for (long i = 0; i < length; i++) counts[(int) (x[i] * x[i] * BINS)]++;
}

static void row_norms(void) {
    const double *x = doubles(1, n, 1);
    const int32_t *offsets = row_offsets(0);
    double *out = double_output(rows);
#pragma omp parallel for
    for (long r = 0; r < rows; r++) {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int j = offsets[r]; j < offsets[r + 1]; j++) sum += x[j] * x[j];
        out[r] = sqrt(sum);
    }
}
