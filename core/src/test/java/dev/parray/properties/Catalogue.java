package dev.parray.properties;

import static dev.parray.oracle.Kind.DOUBLE;
import static dev.parray.oracle.Kind.FLOAT;
import static dev.parray.oracle.Kind.INT;
import static dev.parray.oracle.Kind.LONG;
import static dev.parray.properties.Lambda.of;
import static dev.parray.properties.Lambda.twin;

import dev.parray.PArray;
import dev.parray.PDoubleArray;
import dev.parray.PFloatArray;
import dev.parray.PIntArray;
import dev.parray.PLongArray;
import dev.parray.function.PBiFunction;
import dev.parray.function.PBinaryOperator;
import dev.parray.function.PDoubleBinaryOperator;
import dev.parray.function.PDoubleFunction;
import dev.parray.function.PDoublePredicate;
import dev.parray.function.PDoubleToFloatFunction;
import dev.parray.function.PDoubleToIntFunction;
import dev.parray.function.PDoubleToLongFunction;
import dev.parray.function.PDoubleUnaryOperator;
import dev.parray.function.PFloatBinaryOperator;
import dev.parray.function.PFloatFunction;
import dev.parray.function.PFloatPredicate;
import dev.parray.function.PFloatToDoubleFunction;
import dev.parray.function.PFloatToIntFunction;
import dev.parray.function.PFloatToLongFunction;
import dev.parray.function.PFloatUnaryOperator;
import dev.parray.function.PFunction;
import dev.parray.function.PIntBinaryOperator;
import dev.parray.function.PIntFunction;
import dev.parray.function.PIntPredicate;
import dev.parray.function.PIntToDoubleFunction;
import dev.parray.function.PIntToFloatFunction;
import dev.parray.function.PIntToLongFunction;
import dev.parray.function.PIntUnaryOperator;
import dev.parray.function.PLongBinaryOperator;
import dev.parray.function.PLongFunction;
import dev.parray.function.PLongPredicate;
import dev.parray.function.PLongToDoubleFunction;
import dev.parray.function.PLongToFloatFunction;
import dev.parray.function.PLongToIntFunction;
import dev.parray.function.PLongUnaryOperator;
import dev.parray.function.PPredicate;
import dev.parray.function.PToDoubleFunction;
import dev.parray.function.PToFloatFunction;
import dev.parray.function.PToIntFunction;
import dev.parray.function.PToLongFunction;
import dev.parray.oracle.Kind;
import dev.parray.oracle.Sequence;
import java.util.Collections;
import java.util.List;

/** The functions in random flat expressions. None throws. Those that go through strings cannot run as SIMD. */
final class Catalogue {
    private static final int[] TABLE = {5, -3, 0, Integer.MAX_VALUE, 11, 8, Integer.MIN_VALUE, 1};
    private static final List<Object> WEIGHTS = new Dice(0).ordinaryValues(DOUBLE, 70);

    static final List<Lambda> MAPS = List.of(
            of((PIntUnaryOperator) x -> x * 3 + 1),
            of((PIntUnaryOperator) x -> x == 0 ? -1 : 1000 / x),
            of((PIntUnaryOperator) x -> (x >>> 3) ^ (x << 7)),
            of((PIntUnaryOperator) x -> x % 8 - x / 4 + x % 7),
            of((PIntUnaryOperator) x -> (x >= 0 && x < 8) ? TABLE[x] : Math.abs(x)),
            of((PIntUnaryOperator) x -> Integer.toString(x).length() + x),
            of((PIntToLongFunction) x -> (long) x * x),
            of((PIntToFloatFunction) x -> x / 3f),
            of((PIntToDoubleFunction) x -> x * 0.1),
            of((PIntFunction<String>) Integer::toString),
            of((PLongUnaryOperator) x -> x * 0x9E3779B97F4A7C15L >> 20),
            of((PLongUnaryOperator) x -> Math.abs(x) % 1000 - x / 16),
            of((PLongUnaryOperator) x -> (x < -5 || x > 5) ? Math.min(x, 1L << 40) : ~x),
            of((PLongUnaryOperator) x -> Long.toHexString(x).hashCode()),
            of((PLongToIntFunction) x -> (int) x),
            of((PLongToIntFunction) Long::bitCount),
            of((PLongToFloatFunction) x -> (float) x),
            of((PLongToDoubleFunction) x -> x / 7.0),
            of((PLongFunction<String>) Long::toString),
            of((PFloatUnaryOperator) x -> x * 1.1f + 0.3f),
            of((PFloatUnaryOperator) x -> x > 1 ? 1 / x : -x),
            of((PFloatUnaryOperator) x -> Math.max(x, -0f)),
            of((PFloatUnaryOperator) x -> Float.toHexString(x).length() * x),
            of((PFloatToIntFunction) x -> (int) x),
            of((PFloatToLongFunction) x -> (long) x),
            of((PFloatToDoubleFunction) x -> x * 0.1),
            of((PDoubleUnaryOperator) x -> x * 1.1 + 0.3),
            of((PDoubleUnaryOperator) x -> Math.sqrt(Math.abs(x))),
            of((PDoubleUnaryOperator) x -> !(x >= 0) ? x / 3 : Math.min(x, 1e6)),
            of((PDoubleUnaryOperator) x -> Math.sin(x) + x % 3),
            of((PDoubleUnaryOperator) x -> Double.toHexString(x).length() / x),
            of((PDoubleToIntFunction) x -> (int) x),
            of((PDoubleToLongFunction) x -> (long) x),
            of((PDoubleToFloatFunction) x -> (float) x),
            of((PDoubleFunction<String>) Double::toHexString),
            of((PFunction<String, String>) text -> text.substring(text.length() / 2)),
            of((PToIntFunction<String>) String::length),
            of((PToLongFunction<String>) text -> text.hashCode() * 31L),
            of((PToFloatFunction<String>) text -> text.hashCode() / 3f),
            of((PToDoubleFunction<String>) text -> text.hashCode() / 3.0));

    static final List<Lambda> PREDICATES = List.of(
            of((PIntPredicate) x -> x % 2 == 0),
            of((PIntPredicate) x -> x != 0 && 1000 % x != 1),
            of((PIntPredicate) x -> (x & 0x1FF) == 3),
            of((PIntPredicate) x -> (x & 0x1000) == 0),
            of((PIntPredicate) x -> Integer.toString(x).indexOf('1') < 0),
            of((PLongPredicate) x -> x % 3 != 0),
            of((PLongPredicate) x -> x > 5000 || (x & 7) == 1),
            of((PLongPredicate) x -> x == Long.MIN_VALUE),
            of((PLongPredicate) x -> !Long.toString(x).endsWith("7")),
            of((PFloatPredicate) x -> x > 0),
            of((PFloatPredicate) x -> !(x < 1000)),
            of((PFloatPredicate) Float::isFinite),
            of((PDoublePredicate) x -> x <= 0.5),
            of((PDoublePredicate) x -> x > 9e8),
            of((PDoublePredicate) x -> !Double.isNaN(x) && x != 0),
            of((PDoublePredicate) x -> Double.toHexString(x).hashCode() % 3 != 0),
            of((PPredicate<String>) text -> text.hashCode() % 3 != 0));

    static final List<Lambda> ZIPS = List.of(
            of((PIntBinaryOperator) (a, b) -> a - 2 * b),
            of((PIntBinaryOperator) (a, b) -> b == 0 ? a : a % b),
            of((PIntBinaryOperator) (a, b) -> a << b),
            of((PLongBinaryOperator) (a, b) -> (a & -2L) * (b & -2L)),
            of((PLongBinaryOperator) (a, b) -> b == 0 ? a : a / b),
            of((PLongBinaryOperator) (a, b) -> a - (b >>> 1)),
            of((PFloatBinaryOperator) (a, b) -> a * b - a),
            of((PFloatBinaryOperator) (a, b) -> a < b ? a : b),
            of((PDoubleBinaryOperator) (a, b) -> a * b - a),
            of((PDoubleBinaryOperator) (a, b) -> Math.fma(a, 0.1, b)),
            of((PDoubleBinaryOperator) (a, b) -> a / b),
            of((PBiFunction<String, String, String>) (a, b) -> a.charAt(0) + b));

    /** Exactly associative, and some do not commute. */
    static final List<Lambda> ASSOCIATIVE = List.of(
            of((PIntBinaryOperator) Integer::sum),
            of((PIntBinaryOperator) Math::max),
            of((PIntBinaryOperator) (a, b) -> a ^ b),
            of((PIntBinaryOperator) (a, b) -> (b & 63) == 0 ? b : a),
            of((PIntBinaryOperator) Catalogue::composeAffine),
            of((PLongBinaryOperator) (a, b) -> a + b),
            of((PLongBinaryOperator) Math::min),
            of((PLongBinaryOperator) (a, b) -> a | b),
            of((PLongBinaryOperator) (a, b) -> b < 0 ? b : a),
            of((PFloatBinaryOperator) Math::min),
            of((PFloatBinaryOperator) (a, b) -> b > 100 ? b : a),
            of((PDoubleBinaryOperator) Math::max),
            of((PDoubleBinaryOperator) (a, b) -> b > 100 ? b : a),
            of((PBinaryOperator<String>) (a, b) -> (a + b).substring(Math.max(0, a.length() + b.length() - 12))));

    static final List<Lambda> FLOATING_SUMS = List.of(
            of((PFloatBinaryOperator) Float::sum), of((PDoubleBinaryOperator) Double::sum), of((PDoubleBinaryOperator)
                    (a, b) -> a + b));

    /** For flatMap. Some rows are empty, and a few are longer than a short sum. */
    static final List<Lambda> EXPANSIONS = List.of(
            twin(
                    INT,
                    INT,
                    (PIntFunction<PIntArray>) x -> PArray.indices(x & 3),
                    x -> Sequence.indices(0, (int) x[0] & 3)),
            twin(
                    INT,
                    DOUBLE,
                    (PIntFunction<PDoubleArray>)
                            x -> weights().slice(0, rowLength(x)).map(w -> w * x),
                    x -> weights(rowLength((int) x[0])).map(DOUBLE, w -> (double) w * (int) x[0])),
            twin(
                    LONG,
                    LONG,
                    (PLongFunction<PLongArray>)
                            x -> PArray.range(0, x & 7).filter(y -> y != 2).map(y -> x ^ y),
                    x -> Sequence.indices(0, (int) ((long) x[0] & 7))
                            .map(LONG, y -> (int) y == 2 ? null : (long) x[0] ^ (int) y)),
            twin(
                    FLOAT,
                    FLOAT,
                    (PFloatFunction<PFloatArray>) x -> PArray.replicate(x > 0 ? 3 : 0, x),
                    x -> new Sequence(FLOAT, Collections.nCopies((float) x[0] > 0 ? 3 : 0, x[0]))),
            twin(
                    DOUBLE,
                    DOUBLE,
                    (PDoubleFunction<PDoubleArray>)
                            x -> weights().slice(0, rowLength((int) x)).filter(w -> w < x),
                    x -> weights(rowLength((int) (double) x[0]))
                            .map(DOUBLE, w -> (double) w < (double) x[0] ? w : null)));

    private static final PDoubleArray WEIGHT_ARRAY = PArray.of((double[]) DOUBLE.toJavaArray(WEIGHTS));

    private Catalogue() {}

    static Lambda conversion(Dice dice, Kind from, Kind to) {
        return dice.pick(MAPS.stream().filter(map -> map.result() == to).toList(), from);
    }

    static Lambda hashBelow(int bound) {
        return of((PIntUnaryOperator) i -> ((i * 0x9E3779B9) >>> 1) % bound);
    }

    static Lambda keyBelow(Kind kind, int powerOfTwo) {
        return kind == INT
                ? of((PIntUnaryOperator) x -> x & (powerOfTwo - 1))
                : of((PLongToIntFunction) x -> (int) x & (powerOfTwo - 1));
    }

    /** Composes maps {@code t -> high * t + low} on 16 bits. With odd factors, every element shows in the result. */
    private static int composeAffine(int first, int second) {
        int factor = (second >>> 16) | 1;
        return ((((first >>> 16) | 1) * factor) << 16) | ((first * factor + second) & 0xFFFF);
    }

    private static int rowLength(int x) {
        return (x & 31) == 5 ? 70 : x & 3;
    }

    private static PDoubleArray weights() {
        return WEIGHT_ARRAY;
    }

    private static Sequence weights(int count) {
        return new Sequence(DOUBLE, WEIGHTS.subList(0, count));
    }
}
