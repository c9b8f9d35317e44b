package dev.parray.benchmarks.lambda;

import dev.parray.benchmarks.harness.Inputs;
import java.util.List;

final class Hashing {
    static final List<Workload> ALL = List.of(
            new Workload("MurmurHash3 of an int", n -> Job.map(Inputs.ints(n, 1, Integer.MAX_VALUE), Hashing::murmur)),
            new Workload("SplitMix64", n -> Job.wrappingSum(keys(n), Hashing::mix)),
            new Workload("FNV-1a over eight bytes", Hashing::fnv),
            new Workload("bitwise CRC-32", Hashing::crc),
            new Workload("Bloom filter probe", Hashing::bloom),
            new Workload("Hamming distance", Hashing::hamming),
            new Workload("Collatz steps", Hashing::collatz));

    private Hashing() {}

    private static int murmur(int key) {
        int hash = 42 ^ (Integer.rotateLeft(key * 0xcc9e2d51, 15) * 0x1b873593);
        hash = (Integer.rotateLeft(hash, 13) * 5 + 0xe6546b64) ^ 4;
        hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
        hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
        return hash ^ (hash >>> 16);
    }

    private static long mix(long key) {
        long z = key + 0x9E3779B97F4A7C15L;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    private static Job fnv(int n) {
        return Job.wrappingSum(keys(n), key -> {
            long hash = 0xcbf29ce484222325L;
            for (int shift = 0; shift < 64; shift += 8) {
                hash = (hash ^ ((key >>> shift) & 0xff)) * 0x100000001b3L;
            }
            return hash;
        });
    }

    private static Job crc(int n) {
        return Job.map(Inputs.ints(n, 1, Integer.MAX_VALUE), word -> {
            int crc = ~word;
            for (int bit = 0; bit < 32; bit++) {
                crc = (crc & 1) != 0 ? (crc >>> 1) ^ 0xEDB88320 : crc >>> 1;
            }
            return ~crc;
        });
    }

    private static Job bloom(int n) {
        long[] keys = keys(n);
        long[] filter = keys(1_024);
        return Job.countIndices(n, i -> {
            long hash = mix(keys[i]);
            return isSet(filter, (int) hash) && isSet(filter, (int) (hash >>> 32));
        });
    }

    private static boolean isSet(long[] filter, int hash) {
        int bit = Math.floorMod(hash, filter.length * Long.SIZE);
        return (filter[bit >>> 6] & (1L << bit)) != 0;
    }

    private static Job hamming(int n) {
        long[] fingerprints = keys(n);
        long query = Inputs.bits(2, 0);
        return Job.countIndices(n, i -> Long.bitCount(fingerprints[i] ^ query) <= 30);
    }

    private static Job collatz(int n) {
        return Job.wrappingSumOverIndices(n, i -> {
            int steps = 0;
            for (long value = i + 1L; value != 1; steps++) {
                value = value % 2 == 0 ? value / 2 : 3 * value + 1;
            }
            return steps;
        });
    }

    private static long[] keys(int n) {
        long[] keys = new long[n];
        for (int i = 0; i < n; i++) {
            keys[i] = Inputs.bits(1, i);
        }
        return keys;
    }
}
