/* What the C and C++ peers share: the inputs of the Java side, bit for bit, and the timing loop.
 * The file that includes this first defines PARALLEL_FOR(i, length, statement).
 * Usage: peer PIPELINE N MILLISECONDS. Prints the answer, then three samples in nanoseconds. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { TABLE_LENGTH = 4096, BINS = 64, ROW_SEED = 9, LONGEST_ROW = 1 << 20, HUGE_PAGE = 1 << 21, SAMPLES = 3 };

static long n;

/* A pipeline leaves a number in `answer`, or else `result_length` elements in the result of their type. */
static double answer;
static long result_length = -1;
static int32_t *int_result;
static int64_t *long_result;
static float *float_result;
static double *double_result;

static inline uint64_t bits(uint64_t seed, uint64_t position) {
    uint64_t z = (position + (seed << 40) + 1) * 0x9E3779B97F4A7C15u;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return z ^ (z >> 31);
}

static inline int32_t below(uint64_t bound, int seed, long position) {
    return (int32_t) ((bits(seed, position) >> 32) * bound >> 32);
}

/* As in the JVMs, freed memory stays with the process, so a new result costs no page faults. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

/* Huge pages where the system has them, as the JVMs get. `block` is what to free. */
static void *allocate(size_t bytes, void **block) {
    static uintptr_t advised;
    if (!(*block = malloc(bytes + 2 * HUGE_PAGE))) {
        perror("malloc");
        exit(1);
    }
    uintptr_t start = ((uintptr_t) *block / HUGE_PAGE + 1) * HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    if (start != advised) madvise((void *) (advised = start), (bytes / HUGE_PAGE + 1) * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return (void *) start;
}

static void *allocate_forever(size_t bytes) {
    void *block;
    return allocate(bytes, &block);
}

/* Each input is made on its first use, which is during the warm-up. */
#define INPUT(type, name, element)                                         \
    static const type *name(int seed, long length, int bound) {            \
        static type *made[4];                                              \
        if (!made[seed]) {                                                 \
            made[seed] = (type *) allocate_forever(length * sizeof(type)); \
            PARALLEL_FOR(i, length, made[seed][i] = (type) (element));     \
        }                                                                  \
        return made[seed];                                                 \
    }
INPUT(uint8_t, bytes, below(bound, seed, i))
INPUT(int32_t, ints, below(bound, seed, i))
INPUT(int64_t, longs, below(bound, seed, i))
INPUT(float, floats, (bits(seed, i) >> 40) * 0x1p-24f * bound)
INPUT(double, doubles, (bits(seed, i) >> 11) * 0x1p-53 * bound)

/* Where Java fills the caller's array, so does C. Where Java returns a new one, C frees its last and allocates. */
enum Result { DESTINATION, NEW };

#define RESULT(type, name)                                                    \
    static type *name##_output(enum Result kind, long length) {               \
        static void *block;                                                   \
        if (!block || kind == NEW) {                                          \
            free(block);                                                      \
            name##_result = (type *) allocate(length * sizeof(type), &block); \
        }                                                                     \
        result_length = length;                                               \
        return name##_result;                                                 \
    }
RESULT(int32_t, int)
RESULT(int64_t, long)
RESULT(float, float)
RESULT(double, double)

static long rows;

static const int32_t *row_offsets(int power_law) {
    static int32_t *offsets;
    if (!offsets) {
        offsets = (int32_t *) allocate_forever((n + 64) * sizeof(int32_t));
        for (offsets[0] = 0; offsets[rows] < n; rows++) {
            long length = power_law ? LONGEST_ROW / (1 + below(LONGEST_ROW, ROW_SEED, rows)) : below(41, ROW_SEED, rows);
            offsets[rows + 1] = offsets[rows] + length < n ? offsets[rows] + length : n;
        }
    }
    return offsets;
}

static double checksum(void) {
    double sum = 0;
    for (long i = 0; i < result_length; i++) {
        sum += (1 + i % 7) * (int_result ? (double) int_result[i] : long_result ? (double) long_result[i]
                              : float_result ? (double) float_result[i] : double_result[i]);
    }
    return sum;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static double sample(void (*volatile pipeline)(void), double nanos) {
    double start = now(), elapsed;
    long calls = 0;
    do {
        pipeline();
        calls++;
    } while ((elapsed = now() - start) < nanos);
    return elapsed / calls;
}

#define PIPELINES(X)                                                                                     \
    X(rare_squares) X(drop_few) X(fingerprint) X(byte_distance) X(clamp) X(minutes) X(common_bits)       \
    X(generated_hashes) X(balances) X(row_counts) X(blend) X(hinge) X(peak) X(outliers) X(deviation)     \
    X(variation) X(log_loss) X(prices) X(spectrum) X(row_norms)
#define DECLARE(name) static void name(void);
PIPELINES(DECLARE)

int main(int count, char **arguments) {
    void (*pipeline)(void) = NULL;
#define CHOOSE(name) if (count == 4 && !strcmp(arguments[1], #name)) pipeline = name;
    PIPELINES(CHOOSE)
    if (!pipeline) {
        fprintf(stderr, "usage: %s PIPELINE N MILLISECONDS\n", arguments[0]);
        return 2;
    }
    keep_freed_memory();
    n = atol(arguments[2]);
    double nanos = atof(arguments[3]) * 1e6;
    pipeline();
    printf(result_length < 0 ? "%.17g" : "#%.17g", result_length < 0 ? answer : checksum());
    sample(pipeline, nanos);
    for (int i = 0; i < SAMPLES; i++) printf(" %.1f", sample(pipeline, nanos));
    printf("\n");
    return 0;
}
