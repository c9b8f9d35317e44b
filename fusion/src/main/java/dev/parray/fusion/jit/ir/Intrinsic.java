package dev.parray.fusion.jit.ir;

import org.jspecify.annotations.Nullable;

/** A JDK method that is one vector operation, whose operands and result share a type. */
public enum Intrinsic {
    ABS("abs", true),
    SQRT("sqrt", true),
    FMA("fma", true),
    BIT_COUNT("bitCount", true),
    LEADING_ZEROS_COUNT("numberOfLeadingZeros", true),
    TRAILING_ZEROS_COUNT("numberOfTrailingZeros", true),
    REVERSE("reverse", true),
    REVERSE_BYTES("reverseBytes", true),
    ROL("rotateLeft", true),
    ROR("rotateRight", true),
    EXP("exp", false),
    EXPM1("expm1", false),
    LOG("log", false),
    LOG10("log10", false),
    LOG1P("log1p", false),
    SIN("sin", false),
    COS("cos", false),
    TAN("tan", false),
    ASIN("asin", false),
    ACOS("acos", false),
    ATAN("atan", false),
    ATAN2("atan2", false),
    SINH("sinh", false),
    COSH("cosh", false),
    TANH("tanh", false),
    CBRT("cbrt", false),
    HYPOT("hypot", false),
    POW("pow", false);

    private final String method;
    private final boolean exact;

    Intrinsic(String method, boolean exact) {
        this.method = method;
        this.exact = exact;
    }

    static @Nullable Intrinsic ofMethod(String name) {
        for (Intrinsic intrinsic : values()) {
            if (intrinsic.method.equals(name)) {
                return intrinsic;
            }
        }
        return null;
    }

    /** Whether the vector operation always gives the method's bits. */
    boolean isExact() {
        return exact;
    }
}
