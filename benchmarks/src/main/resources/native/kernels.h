/* The functions of an element, a row or a range that the C and C++ peers both use. It follows peer.h. */

enum { BLOCK = 1024 };

static inline uint32_t mix(uint32_t x) {
    x = (x ^ (x >> 16)) * 0x85EBCA6Bu;
    x = (x ^ (x >> 13)) * 0xC2B2AE35u;
    return x ^ (x >> 16);
}

static inline int32_t clamped(int32_t x) {
    return x < 100 ? 100 : x > 900 ? 900 : x;
}

static inline float squared_hinge(float x) {
    float excess = x > 0.5f ? x - 0.5f : 0;
    return excess * excess;
}

/* Adding up a block in 32 bits lets the compiler use the instruction for sums of byte differences. */
static inline int32_t block_distance(const uint8_t *a, const uint8_t *b, long block, long length) {
    long end = (block + 1) * BLOCK < length ? (block + 1) * BLOCK : length;
    int32_t sum = 0;
    for (long i = block * BLOCK; i < end; i++) sum += abs(a[i] - b[i]);
    return sum;
}

/* What is kept fits 32 bits, and only there can the compiler divide in vectors. */
static inline int32_t daytime_minutes(int64_t t) {
    return ((t >= 21600) & (t < 64800)) * ((int32_t) t / 60);
}

static inline int32_t count_high(const int32_t *x, int from, int to) {
    int32_t count = 0;
    for (int i = from; i < to; i++) count += x[i] > 700;
    return count;
}

static inline double norm_of(const double *x, int from, int to) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = from; i < to; i++) sum += x[i] * x[i];
    return sqrt(sum);
}

/* The index of the first maximum: a vectorised maximum of each block, then a search of the best block alone. */
static inline long first_highest(const float *x, long from, long to) {
    long best = from;
    float highest = x[from];
    for (long block = from; block < to; block += BLOCK) {
        long end = block + BLOCK < to ? block + BLOCK : to;
        float top = highest;
#pragma omp simd reduction(max : top)
        for (long i = block; i < end; i++) top = x[i] > top ? x[i] : top;
        if (top > highest) highest = top, best = block;
    }
    while (x[best] != highest) best++;
    return best;
}

static inline long higher(const float *x, long i, long j) {
    return x[i] > x[j] || (x[i] == x[j] && i < j) ? i : j;
}

/* Packs the outliers of a range at the same range's start in `out`, and counts them. */
static inline long pack_outliers(const float *x, float *out, long from, long to) {
    long next = from;
    for (long i = from; i < to; i++) if (__builtin_expect(x[i] > 0.99f, 0)) out[next++] = x[i];
    return next - from;
}
