// The untuned pipelines in C++ with oneTBB. The loops of its tasks are vectorised, and sums may add in any order.
#include "peer.h"

#include <array>
#include <functional>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>
#include <oneapi/tbb/parallel_scan.h>

using Range = tbb::blocked_range<long>;

constexpr long GRAIN = 8192;
constexpr long ROW_GRAIN = 512;

template <class T, class Term, class Merge>
static T reduce(long length, Term term, Merge merge) {
    return tbb::parallel_reduce(Range(0, length, GRAIN), T{}, [=](const Range &range, T total) {
        for (long i = range.begin(), end = range.end(); i < end; i++) total = merge(total, term(i));
        return total;
    }, merge);
}

template <class T, class Term>
static T sum(long length, Term term) {
    return tbb::parallel_reduce(Range(0, length, GRAIN), T{}, [=](const Range &range, T total) {
        long begin = range.begin(), end = range.end();
#pragma omp simd reduction(+ : total)
        for (long i = begin; i < end; i++) total += term(i);
        return total;
    }, std::plus<T>());
}

template <class T, class Element>
static void fill(T *out, long length, long grain, Element element) {
    tbb::parallel_for(Range(0, length, grain), [=](const Range &range) {
        for (long i = range.begin(), end = range.end(); i < end; i++) out[i] = element(i);
    });
}

// Calls write(i, sum of the terms before i), which returns the sum through i. Returns the whole sum.
template <class Term, class Write>
static long scan(Term term, Write write) {
    return tbb::parallel_scan(Range(0, n, GRAIN), 0L, [=](const Range &range, long sum, bool is_final) {
        long end = range.end();
        if (is_final) {
            for (long i = range.begin(); i < end; i++) sum = write(i, sum);
        } else {
            for (long i = range.begin(); i < end; i++) sum += term(i);
        }
        return sum;
    }, std::plus<long>());
}

template <class T, class Keep>
static void filter(const T *x, T *out, Keep keep) {
    result_length = scan([=](long i) { return keep(x[i]); }, [=](long i, long next) {
        if (keep(x[i])) out[next++] = x[i];
        return next;
    });
}

static void rare_squares() {
    auto x = ints(1, n, 1000);
    answer = sum<int64_t>(n, [=](long i) { return x[i] < 10 ? x[i] * x[i] : 0; });
}

static void drop_few() {
    filter(ints(1, n, 1000), int_output(n), [](int32_t x) { return x >= 10; });
}

static void fingerprint() {
    auto x = ints(1, n, 1000000000);
    answer = (int32_t) reduce<uint32_t>(n, [=](long i) { return mix(x[i]); }, std::bit_xor<uint32_t>());
}

static void byte_distance() {
    auto a = bytes(1, n, 256), b = bytes(2, n, 256);
    answer = sum<int64_t>(n, [=](long i) { return abs(a[i] - b[i]); });
}

static void clamp() {
    auto x = ints(1, n, 1000);
    fill(int_output(n), n, GRAIN, [=](long i) { return clamped(x[i]); });
}

static void minutes() {
    auto t = longs(1, n, 86400);
    answer = sum<int64_t>(n, [=](long i) { return ((t[i] >= 21600) & (t[i] < 64800)) * (t[i] / 60); });
}

static void common_bits() {
    auto a = longs(1, n, 1000000000), b = longs(2, n, 1000000000);
    answer = sum<int64_t>(n, [=](long i) { return __builtin_popcountll(a[i] & b[i]); });
}

static void generated_hashes() {
    answer = sum<int64_t>(n, [](long i) { return bits(3, i) >> 60 == 0; });
}

static void balances() {
    auto x = longs(1, n, 1000);
    auto out = long_output(n);
    scan([=](long i) { return x[i] - 499; }, [=](long i, long sum) { return out[i] = sum + x[i] - 499; });
}

static void row_counts() {
    auto x = ints(1, n, 1000), offsets = row_offsets(1);
    fill(long_output(rows), rows, ROW_GRAIN, [=](long r) {
        int count = 0;
        for (int j = offsets[r]; j < offsets[r + 1]; j++) count += x[j] > 700;
        return count;
    });
}

static void blend() {
    auto a = floats(1, n, 1), b = floats(2, n, 1);
    fill(float_output(n), n, GRAIN, [=](long i) { return 0.25f * a[i] + 0.75f * b[i]; });
}

static void hinge() {
    auto x = floats(1, n, 1);
    answer = sum<double>(n, [=](long i) { return squared_hinge(x[i]); });
}

static void peak() {
    struct Best {
        float value = -INFINITY;
        long index = 0;
    };
    auto x = floats(1, n, 1);
    answer = reduce<Best>(n, [=](long i) { return Best{x[i], i}; }, [](Best a, Best b) { return b.value > a.value ? b : a; }).index;
}

static void outliers() {
    filter(floats(1, n, 1), float_output(n), [](float x) { return x > 0.99f; });
}

static void deviation() {
    auto x = doubles(1, n, 1);
    answer = sum<double>(n, [=](long i) { return (x[i] - 0.5) * (x[i] - 0.5); });
}

static void variation() {
    auto x = doubles(1, n, 1);
    answer = sum<double>(n - 1, [=](long i) { return fabs(x[i + 1] - x[i]); });
}

static void log_loss() {
    auto x = doubles(1, n, 1);
    answer = sum<double>(n, [=](long i) { return log(1 + exp(-x[i])); });
}

static void prices() {
    auto quantity = doubles(1, n, 1), price = doubles(2, TABLE_LENGTH, 1);
    auto product = ints(3, n, TABLE_LENGTH);
    answer = sum<double>(n, [=](long i) { return price[product[i]] * quantity[i]; });
}

static void spectrum() {
    using Counts = std::array<int64_t, BINS>;
    auto x = doubles(1, n, 1);
    Counts counts = tbb::parallel_reduce(Range(0, n, GRAIN), Counts{}, [=](const Range &range, Counts counts) {
        for (long i = range.begin(), end = range.end(); i < end; i++) counts[(int) (x[i] * x[i] * BINS)]++;
        return counts;
    }, [](Counts a, const Counts &b) {
        for (int bin = 0; bin < BINS; bin++) a[bin] += b[bin];
        return a;
    });
    memcpy(long_output(BINS), counts.data(), sizeof counts);
}

static void row_norms() {
    auto x = doubles(1, n, 1);
    auto offsets = row_offsets(0);
    fill(double_output(rows), rows, ROW_GRAIN, [=](long r) {
        double sum = 0;
        for (int j = offsets[r]; j < offsets[r + 1]; j++) sum += x[j] * x[j];
        return sqrt(sum);
    });
}
