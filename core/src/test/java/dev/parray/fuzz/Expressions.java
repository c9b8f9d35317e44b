package dev.parray.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes random Java expressions from templates. In a template {@code #T} is an expression of the wanted type,
 * {@code #I}, {@code #L}, {@code #F} and {@code #D} are those of one type, {@code #N} is one of any, {@code #B} is a
 * condition, {@code #X} an array index, {@code #K} a literal, and {@code #t} and {@code #b} name the type and its box.
 */
final class Expressions {
    private static final Pattern HOLE = Pattern.compile("#(.)");

    private static final List<String> COMMON = templates("""
            #T + #T; #T - #T; #T * #T; #T + #T; #T - #T; #T * #T; - #T; (#t) #N; (#t) #N; (#t) #N; #B ? #T : #T
            #B ? #T : #T; Math.min(#T, #T); Math.max(#T, #T); Math.abs(#T); #ts[#X]; #ts[#X]; #b.sum(#T, #T)
            (around.flag ? #ts : around.#ts)[#X]; (#t) #b.valueOf(#T); Math.clamp(#T, (#t) -9, (#t) 99)
            switch (#I & 7) { case 0, 5 -> #T!, case 2 -> #T!, default -> #T!, }; (new #t[] {#T, #T, #T})[#I & 2]""");
    private static final List<String> INTEGRAL = templates("""
            #T & #T; #T | #T; #T ^ #T; ~#T; #T << #I; #T >> #I; #T >>> #I; #T << 3; #T >> 33; #T >>> 7; #T / #T; #T % #T
            #T / #K; #T % #K; #T / around.#tField; #T % (#T | 1); (#T & -2) * (#T & -2); Math.floorDiv(#T, #T)
            Math.floorMod(#T, #K); Math.ceilDiv(#T, #T); Math.addExact(#T, #T); Math.subtractExact(#T, #T)
            Math.multiplyExact(#T, #T); Math.negateExact(#T); Math.absExact(#T); Math.incrementExact(#T)
            Math.divideExact(#T, #T); #b.rotateLeft(#T, #I); #b.rotateRight(#T, 5); #b.reverse(#T); #b.reverseBytes(#T)
            #b.highestOneBit(#T); #b.lowestOneBit(#T); #b.divideUnsigned(#T, #T); #b.remainderUnsigned(#T, #T)
            #b.compress(#T, #T); #b.expand(#T, #K); (#t) #b.bitCount(#T); (#t) #b.numberOfLeadingZeros(#T)
            (#t) #b.numberOfTrailingZeros(#T); (#t) #b.signum(#T); (#t) #b.compareUnsigned(#T, #T)""");
    private static final List<String> FLOATING = templates("""
            #T / #T; #T / #T; #T / #K; #T % #T; Math.fma(#T, #T, #T); Math.signum(#T); Math.copySign(#T, (#t) #I)
            Math.ulp(#T); Math.nextUp(#T); Math.scalb(#T, #I); (#t) Math.sqrt(#T); (#t) Math.floor(#T)
            (#t) Math.ceil(#T); (#t) Math.rint(#T)""");
    private static final List<String> INTS = templates("""
            (int) (byte) #I; (int) (short) #I; (int) (char) #I; (int) around.bytes[#X]; (int) around.shorts[#X]
            (int) around.chars[#X]; Surroundings.PRIMES[#I & 7]; ints.length; Math.round(#F); Math.toIntExact(#L)
            Float.floatToIntBits(#F); Double.compare(#D, #D); Long.compare(#L, #L); Long.hashCode(#L)
            Math.getExponent(#D); Math.floorMod(#L, #I); #B ? 1 : 0""");
    private static final List<String> LONGS = templates("""
            Math.round(#D); Double.doubleToLongBits(#D); Math.multiplyHigh(#L, #L); Math.unsignedMultiplyHigh(#L, #L)
            Integer.toUnsignedLong(#I); Math.multiplyExact(#L, #I); around.function.applyAsLong(#L); pair.whole()
            pair.plus(new Pair(#D, #L)).whole(); around.maybe == null ? #L : around.maybe.whole()
            (#B ? java.util.OptionalLong.of(#L) : java.util.OptionalLong.empty()).orElse(#L)""");
    private static final List<String> FLOATS = templates("Float.intBitsToFloat(#I); Float.float16ToFloat((short) #I)");
    private static final List<String> DOUBLES = templates("""
            Math.exp(#D); Math.log(#D); Math.sin(#D); Math.cos(#D); Math.pow(#D, #D); Math.pow(#D, 2); Math.tanh(#D)
            Math.atan2(#D, #D); Math.hypot(#D, #D); StrictMath.cbrt(#D); Math.toRadians(#D); Double.longBitsToDouble(#L)
            around.rows[intCapture & 7][#X]; around.rows[#I & 7][#X]; #B ? around.maybe.real() : #D
            (#B ? new Pair(#D, #L) : new Pair(#D, 1)).real()""");
    private static final List<String> CONDITIONS = templates("""
            #T < #T; #T <= #T; #T > #T; #T >= #T; #T == #T; #T != #T; #T < #K; #T >= 0; (#I & 1) == 0; #B && #B
            #B || #B; #B && #B; #B || #B; !#B; #B ^ #B; #B & #B; #B == #B; #B ? #B : #B; around.flag; around.flags[#X]
            Double.isNaN(#D); Float.isFinite(#F)""");
    private static final List<String> INDICES =
            templates("#I & 127; #I & 127; #I & 127; Math.floorMod(#I, 131); (int) x + 3; (int) x; 100 - (int) x; 5");

    private final Random random;
    private final List<Local> locals = new ArrayList<>();
    private final List<Helper> helpers;

    record Local(String name, Numeric type, boolean isAssignable) {}

    /** A static method that takes the surroundings and one number. */
    record Helper(String name, Numeric parameter, Numeric result) {}

    Expressions(Random random, List<Helper> helpers) {
        this.random = random;
        this.helpers = helpers;
    }

    /** The locals in scope, which the caller changes as scopes open and close. */
    List<Local> locals() {
        return locals;
    }

    String number(Numeric type, int depth) {
        if (depth <= 0 || random.nextInt(6) == 0) {
            return leaf(type);
        }
        if (!helpers.isEmpty() && random.nextInt(30) == 0) {
            Helper helper = pick(helpers);
            return "((%s) %s(around, %s))".formatted(type, helper.name, number(helper.parameter, depth - 1));
        }
        List<String> own = switch (type) {
            case INT -> INTS;
            case LONG -> LONGS;
            case FLOAT -> FLOATS;
            case DOUBLE -> DOUBLES;
        };
        List<String> kin = type.isIntegral() ? INTEGRAL : FLOATING;
        return fill(pick(pick(List.of(COMMON, COMMON, COMMON, kin, kin, own))), type, depth);
    }

    String condition(int depth) {
        return fill(pick(depth <= 0 ? CONDITIONS.subList(0, 8) : CONDITIONS), Numeric.any(random), depth);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String leaf(Numeric type) {
        return switch (random.nextInt(10)) {
            case 0, 1 -> type.literal(random);
            case 2 -> type + "Capture";
            case 3 -> "around." + type + "Field";
            default -> {
                Local local = pick(locals);
                yield local.type == type ? local.name : "((" + type + ") " + local.name + ")";
            }
        };
    }

    private String fill(String template, Numeric type, int depth) {
        Matcher holes = HOLE.matcher(template);
        return "(" + holes.replaceAll(hole -> plug(hole.group(1), type, depth - 1)) + ")";
    }

    private String plug(String hole, Numeric type, int depth) {
        return switch (hole) {
            case "T" -> number(type, depth);
            case "I" -> number(Numeric.INT, depth);
            case "L" -> number(Numeric.LONG, depth);
            case "F" -> number(Numeric.FLOAT, depth);
            case "D" -> number(Numeric.DOUBLE, depth);
            case "N" -> number(Numeric.any(random), depth);
            case "B" -> condition(depth);
            case "X" -> fill(pick(INDICES), type, depth);
            case "K" -> type.literal(random);
            case "t" -> type.toString();
            default -> type.box;
        };
    }

    /** Splits at semicolons and line ends; {@code !,} stands for a semicolon inside a template. */
    private static List<String> templates(String text) {
        return Pattern.compile("; |\n")
                .splitAsStream(text)
                .map(template -> template.replace("!,", ";"))
                .toList();
    }
}
