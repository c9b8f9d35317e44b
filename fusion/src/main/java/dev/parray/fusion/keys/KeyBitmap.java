package dev.parray.fusion.keys;

import dev.parray.fusion.sort.KeyRange;

/** A set of keys from a narrow range, a bit for each. It widens as keys come, and adds them with no branch. */
final class KeyBitmap implements FirstOccurrences.KeySet {
    /** Clearing a word costs far less than hashing a key, so there may be one for every few keys to come. */
    private static final int KEYS_PER_WORD = 2;

    private static final int MOST_WORDS = 1 << 20;
    private static final int WORD_BITS = 6;

    private final long mostWords;
    private long[] words = {};

    /** The number of the first word, among those of all keys. */
    private long firstWord;

    KeyBitmap(long expectedKeys) {
        this.mostWords = Math.clamp(expectedKeys / KEYS_PER_WORD, 2, MOST_WORDS);
    }

    @Override
    public int addAll(long[] keys, int count, int[] fresh) {
        KeyRange range = KeyRange.of(keys, 0, count);
        if (!cover(range.least() >> WORD_BITS, (range.greatest() >> WORD_BITS) + 1)) {
            return REFUSED;
        }
        long[] bits = words;
        int origin = (int) firstWord;
        int found = 0;
        for (int i = 0; i < count; i++) {
            long key = keys[i];
            int index = (int) (key >> WORD_BITS) - origin;
            long word = bits[index];
            bits[index] = word | 1L << key;
            fresh[found] = i;
            found += (int) (~word >>> key) & 1;
        }
        return found;
    }

    /** Makes room for a range of words, if it may. A side that grows gets as much again, so that growing is rare. */
    private boolean cover(long from, long to) {
        firstWord = words.length == 0 ? from : firstWord;
        long end = firstWord + words.length;
        if (from >= firstWord && to <= end) {
            return true;
        }
        if (Math.max(to, end) - Math.min(from, firstWord) > mostWords) {
            return false;
        }
        long start = from < firstWord ? Math.min(from, firstWord - words.length / 2) : firstWord;
        long[] wider = new long[(int) ((to > end ? Math.max(to, end + words.length / 2) : end) - start)];
        System.arraycopy(words, 0, wider, (int) (firstWord - start), words.length);
        words = wider;
        firstWord = start;
        return true;
    }
}
