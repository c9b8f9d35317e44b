package dev.parray.fusion.pass;

import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Op;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.lift.Lifter;
import dev.parray.fusion.jit.lift.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what a vector kernel does for each lane in turn, and so no faster than scalar code. */
final class SlowLanes {
    private SlowLanes() {}

    static List<Reason> in(Builder kernel, Lifter lifter) {
        return kernel.liveValues().stream()
                .filter(value -> value.isVarying() && value.runsLaneByLane() && value.op() != Op.STORE)
                .map(value -> placed(why(value, kernel), lifter.placeOf(value)))
                .distinct()
                .toList();
    }

    private static Reason placed(Reason reason, @Nullable String place) {
        return place != null ? reason.orAt(place) : new Reason("a built-in operation " + reason.cause(), "");
    }

    private static Reason why(IrValue value, Builder kernel) {
        return switch (value.op()) {
            case CALL ->
                new Reason(
                        "calls " + label((Callee) value.detail()),
                        kernel.hasFastForm((Callee) value.detail())
                                ? "withFastMath(true) allows a vector form, which may differ in the last bit"
                                : "call it for fewer elements, or once before the pipeline");
            case LOAD, GUARDED_LOAD ->
                kernel.loadsNeighbours((Storage) value.detail())
                        ? new Reason(
                                "gathers from indices that are not known to be neighbours",
                                "where they are, index by the element plus a fixed offset, or use slice or chunked")
                        : new Reason(
                                "reads elements too narrow to fill a vector",
                                "compute in ints or floats, which have more lanes");
            default ->
                value.type().isFloating()
                        ? new Reason(
                                "takes a floating remainder", "use x - y * Math.floor(x / y), if that is exact enough")
                        : new Reason(
                                "divides longs by a number that varies",
                                "divide ints or doubles, or by one number for all");
        };
    }

    private static String label(Callee callee) {
        return callee.owner().getSimpleName() + "." + callee.name();
    }
}
