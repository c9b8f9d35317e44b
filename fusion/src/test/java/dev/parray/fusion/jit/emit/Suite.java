package dev.parray.fusion.jit.emit;

import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every check of an operation's meaning, by name. Its {@code main} runs them compiled, in a JVM of their own. */
final class Suite {
    /** Patterns for the names of checks. */
    enum Part {
        ALL(".*"),
        /** Those whose code depends on the vector width. */
        BY_WIDTH(
                "(DIVIDE|REMAINDER|LESS|EQUAL|BELOW|SHIFT_RIGHT|select (INT|DOUBLE) by (LONG|FLOAT)|scan|fold M|append (INTS|DOUBLES)|loop|product).*"
                        + "|.* to .*|Math.(abs|round|floor).*|Long.(bitC|rotateL|numberOfL).*|.*read (BYTES|DOUBLES) .*"),
        PRODUCTS("product.*");

        final String pattern;

        Part(String pattern) {
            this.pattern = pattern;
        }
    }

    private Suite() {}

    /** Arguments: {@code simd} or {@code scalar}, and a pattern for the names of the checks to run. */
    public static void main(String[] arguments) {
        List<String> failures = new ArrayList<>();
        Map<String, Runnable> checks = of(new Checks(arguments[0].equals("simd"), true));
        checks.keySet().removeIf(name -> !name.matches(arguments[1]));
        checks.forEach((name, check) -> {
            try {
                check.run();
            } catch (AssertionError e) {
                failures.add(name + ": " + e.getMessage());
            }
        });
        failures.forEach(System.out::println);
        System.out.println(failures.isEmpty() && !checks.isEmpty() ? "all passed" : "failed");
    }

    static Map<String, Runnable> of(Checks checks) {
        Map<String, Runnable> all = new LinkedHashMap<>();
        for (Operation operation : Operation.all()) {
            all.put(operation.name(), () -> new OperationCheck(checks, operation).run());
        }
        for (Storage storage : MemoryCheck.storages()) {
            for (MemoryCheck.Indexing indexing : MemoryCheck.INDEXINGS) {
                all.put(
                        "read " + storage + " " + indexing.name(),
                        () -> new MemoryCheck(checks, storage).reads(indexing, false));
                all.put(
                        "masked read " + storage + " " + indexing.name(),
                        () -> new MemoryCheck(checks, storage).reads(indexing, true));
                if (!checks.hot()) {
                    all.put(
                            "bail " + storage + " " + indexing.name(),
                            () -> new MemoryCheck(checks, storage).bailsOnlyForLiveLanes(indexing));
                }
            }
            all.put("store " + storage, () -> new MemoryCheck(checks, storage).stores());
            all.put("append " + storage, () -> new MemoryCheck(checks, storage).appends());
        }
        LaneCheck lanes = new LaneCheck(checks);
        for (Type type : Operation.NUMBERS) {
            all.put("scan " + type, () -> lanes.scans(type));
            for (Op op : type.isIntegral()
                    ? List.of(Op.ADD, Op.AND, Op.OR, Op.XOR, Op.MIN, Op.MAX)
                    : List.of(Op.MIN, Op.MAX)) {
                all.put("fold " + op + " " + type, () -> lanes.folds(type, op));
            }
        }
        ProductCheck products = new ProductCheck(checks);
        all.put("product of masks", products::ofMasks);
        all.put("product of shifts", products::ofShifts);
        if (!checks.simd()) {
            all.put("product in a lambda", products::inLambda);
        }
        all.put("loop with ramps", lanes::ramps);
        all.put("loop per lane", lanes::loopsPerLane);
        for (LargeKernelCheck.Step step : LargeKernelCheck.STEPS) {
            all.put("largest " + step.name(), () -> LargeKernelCheck.run(checks, step));
        }
        return all;
    }
}
