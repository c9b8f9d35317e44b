// The untuned pipelines in C++ with oneTBB. The loops of its tasks are vectorised, and sums may add in any order.
#include <array>
#include <functional>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>
#include <oneapi/tbb/parallel_scan.h>

#define PARALLEL_FOR(i, length, statement) tbb::parallel_for(0L, length, [=](long i) { statement; })
#include "peer.h"
#include "kernels.h"

using Range = tbb::blocked_range<long>;

constexpr long GRAIN = 8192;
constexpr long ROW_GRAIN = 512;

// Where every element costs the same, equal shares have the least overhead and keep each core's data in its cache.
using Even = tbb::static_partitioner;
using Uneven = tbb::auto_partitioner;

// Calls fold(total, begin, end) for ranges, and merges their totals in order.
template <class T, class Fold, class Merge>
static T reduce(long length, long grain, Fold fold, Merge merge) {
    return tbb::parallel_reduce(Range(0, length, grain), T{}, [=](const Range &range, T total) {
        return fold(total, range.begin(), range.end());
    }, merge, Even());
}

template <class T, class Term>
static T sum(long length, Term term) {
    return reduce<T>(length, GRAIN, [=](T total, long begin, long end) {
        // With the captured function itself, gcc loads its pointers again for every lane.
        Term local = term;
        T part = 0;
#pragma omp simd reduction(+ : part)
        for (long i = begin; i < end; i++) part += local(i);
        return total + part;
    }, std::plus<T>());
}

template <class Shares = Even, class T, class Element>
static void fill(T *out, long length, long grain, Element element) {
    tbb::parallel_for(Range(0, length, grain), [=](const Range &range) {
        for (long i = range.begin(), end = range.end(); i < end; i++) out[i] = element(i);
    }, Shares());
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

static void rare_squares() {
    auto x = ints(1, n, 1000);
    answer = sum<int64_t>(n, [=](long i) { return x[i] < 10 ? x[i] * x[i] : 0; });
}

static void drop_few() {
    auto x = ints(1, n, 1000);
    auto out = int_output(NEW, n);
    result_length = scan([=](long i) { return x[i] >= 10; }, [=](long i, long next) {
        if (__builtin_expect(x[i] >= 10, 1)) out[next++] = x[i];
        return next;
    });
}

static void fingerprint() {
    auto x = ints(1, n, 1000000000);
    answer = (int32_t) reduce<uint32_t>(n, GRAIN, [=](uint32_t hash, long begin, long end) {
        for (long i = begin; i < end; i++) hash ^= mix(x[i]);
        return hash;
    }, std::bit_xor<uint32_t>());
}

static void byte_distance() {
    auto a = bytes(1, n, 256), b = bytes(2, n, 256);
    answer = reduce<int64_t>(n / BLOCK + 1, GRAIN / BLOCK, [=](int64_t total, long begin, long end) {
        for (long block = begin; block < end; block++) total += block_distance(a, b, block, n);
        return total;
    }, std::plus<int64_t>());
}

static void clamp() {
    auto x = ints(1, n, 1000);
    fill(int_output(DESTINATION, n), n, GRAIN, [=](long i) { return clamped(x[i]); });
}

static void minutes() {
    auto t = longs(1, n, 86400);
    answer = sum<int64_t>(n, [=](long i) { return daytime_minutes(t[i]); });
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
    auto out = long_output(DESTINATION, n);
    scan([=](long i) { return x[i] - 499; }, [=](long i, long sum) { return out[i] = sum + x[i] - 499; });
}

static void row_counts() {
    auto x = ints(1, n, 1000), offsets = row_offsets(1);
    auto out = long_output(NEW, rows);
    fill<Uneven>(out, rows, ROW_GRAIN, [=](long r) { return count_high(x, offsets[r], offsets[r + 1]); });
}

static void blend() {
    auto a = floats(1, n, 1), b = floats(2, n, 1);
    fill(float_output(DESTINATION, n), n, GRAIN, [=](long i) { return 0.25f * a[i] + 0.75f * b[i]; });
}

static void hinge() {
    auto x = floats(1, n, 1);
    answer = sum<double>(n, [=](long i) { return squared_hinge(x[i]); });
}

static void peak() {
    auto x = floats(1, n, 1);
    auto merge = [=](long i, long j) { return higher(x, i, j); };
    answer = reduce<long>(n, GRAIN, [=](long best, long begin, long end) {
        return merge(best, first_highest(x, begin, end));
    }, merge);
}

static void outliers() {
    struct Piece {
        long start, length;
    };
    auto x = floats(1, n, 1);
    auto out = float_output(NEW, n);
    auto join = [=](Piece left, Piece right) {
        if (left.length == 0) return right;
        memmove(out + left.start + left.length, out + right.start, right.length * sizeof(float));
        return Piece{left.start, left.length + right.length};
    };
    Piece all = reduce<Piece>(n, GRAIN, [=](Piece before, long begin, long end) {
        return join(before, Piece{begin, pack_outliers(x, out, begin, end)});
    }, join);
    result_length = all.length;
    memmove(out, out + all.start, all.length * sizeof(float));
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
    Counts counts = reduce<Counts>(n, GRAIN, [=](Counts counts, long begin, long end) {
        for (long i = begin; i < end; i++) counts[(int) (x[i] * x[i] * BINS)]++;
        return counts;
    }, [](Counts a, const Counts &b) {
        for (int bin = 0; bin < BINS; bin++) a[bin] += b[bin];
        return a;
    });
    memcpy(long_output(NEW, BINS), counts.data(), sizeof counts);
}

static void row_norms() {
    auto x = doubles(1, n, 1);
    auto offsets = row_offsets(0);
    fill(double_output(NEW, rows), rows, ROW_GRAIN, [=](long r) { return norm_of(x, offsets[r], offsets[r + 1]); });
}
