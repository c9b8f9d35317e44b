package dev.parray.fusion.keys;

import dev.parray.fusion.codegen.CountedLoop;
import dev.parray.fusion.jit.emit.Emitter;
import dev.parray.fusion.jit.emit.Kernel;
import dev.parray.fusion.jit.ir.Builder;
import dev.parray.fusion.jit.ir.Callee;
import dev.parray.fusion.jit.ir.IrValue;
import dev.parray.fusion.jit.ir.Storage;
import dev.parray.fusion.jit.ir.Type;
import dev.parray.fusion.jit.ir.Variable;
import dev.parray.fusion.jit.lift.Signature;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A generated loop that combines values into a table of bins with a user's operator. There is one for each class of
 * operator, so that the JIT inlines it, and one that all short inputs share.
 */
public final class BinKernel {
    /** The loops. Each takes the values from {@code from + shift} up to {@code to + shift}. */
    public enum Form {
        /** Each value goes to the bin of its key. */
        PLAIN,
        /** As above, and adds {@link Table#step} to the bin's count. A value that makes that zero starts the bin anew. */
        COUNTED,
        /** All values go to the bin of the first key, which has been checked. */
        RUN
    }

    /** What a kernel works on. */
    public interface Table {
        Object operator();

        Object totals();

        int[] keys();

        Object values();

        byte[] counts();

        int step();

        /** Called before a bin's total is replaced. */
        void restart(int bin);
    }

    private static final int SHORTEST_SPECIALISED = 512;
    private static final Callee CHECK_KEY =
            Callee.ofStatic(BinKernel.class, "checkKey", int.class, int.class, int.class);

    /** Kept on the operator's class, so that they go when that does. */
    private static final ClassValue<Map<Signature, BinKernel>> KERNELS = new ClassValue<>() {
        @Override
        protected Map<Signature, BinKernel> computeValue(Class<?> operatorClass) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Signature signature;
    private final AtomicReferenceArray<@Nullable Kernel> forms = new AtomicReferenceArray<>(Form.values().length);

    private BinKernel(Signature signature) {
        this.signature = signature;
    }

    /** The loops for an operator that is to take {@code length} values. */
    public static BinKernel of(Signature signature, Object operator, long length) {
        Class<?> owner = length < SHORTEST_SPECIALISED ? BinKernel.class : operator.getClass();
        return KERNELS.get(owner).computeIfAbsent(signature, BinKernel::new);
    }

    public Signature signature() {
        return signature;
    }

    /** Stands in for the JVM's check, whose failure could not be told from the operator's. */
    public static int checkKey(int key, int bins) {
        if (key < 0 || key >= bins) {
            throw new IndexOutOfBoundsException("key " + key + " is out of bounds for length " + bins);
        }
        return key;
    }

    @SuppressWarnings("EnumOrdinal") // Every block looks its loop up.
    public void run(Form form, Table table, int shift, int from, int to) {
        Kernel kernel = forms.get(form.ordinal());
        if (kernel == null) {
            kernel = write(form);
            forms.set(form.ordinal(), kernel);
        }
        kernel.run(table, shift, from, to);
    }

    private Kernel write(Form form) {
        Builder builder = Builder.scalar();
        Storage storage = Storage.arrayOf(signature.result());
        IrValue operator = part(builder, "operator", Object.class);
        IrValue totals = part(builder, "totals", Object.class);
        IrValue keys = part(builder, "keys", int[].class);
        IrValue values = part(builder, "values", Object.class);
        IrValue counts = part(builder, "counts", byte[].class);
        IrValue step = part(builder, "step", int.class);
        IrValue from = builder.parameter(2, Type.INT);
        IrValue shift = builder.convert(builder.parameter(1, Type.LONG), Type.INT);
        IrValue firstBin = builder.load(Storage.INTS, keys, from);
        Variable total = form == Form.RUN ? builder.variable(builder.load(storage, totals, firstBin), false) : null;

        Variable counter = builder.variable(from, false);
        CountedLoop loop =
                new CountedLoop(builder, counter, builder.parameter(3, Type.INT), false, CountedLoop.Over.RANGE);
        IrValue value = builder.load(storage, values, builder.add(loop.offset(), shift));
        if (total != null) {
            builder.guardUnknownProducts();
            builder.set(total, builder.invoke(signature.method(), operator, builder.get(total), value));
        } else {
            IrValue key = builder.load(Storage.INTS, keys, loop.offset());
            IrValue bin = builder.invoke(CHECK_KEY, key, builder.length(storage, totals));
            IrValue goesOn = builder.of(true);
            if (form == Form.COUNTED) {
                IrValue count = builder.add(builder.load(Storage.BYTES, counts, bin), step);
                builder.store(Storage.BYTES, counts, bin, count);
                IrValue starts = builder.equal(count, builder.of(0));
                builder.begin();
                builder.invoke(
                        Callee.ofInstance(Table.class, "restart", void.class, int.class),
                        builder.parameter(0, Type.OBJECT),
                        bin);
                builder.store(storage, totals, bin, value);
                builder.endWhen(starts);
                goesOn = builder.not(starts);
            }
            builder.begin();
            IrValue before = builder.load(storage, totals, bin);
            builder.store(storage, totals, bin, builder.invoke(signature.method(), operator, before, value));
            builder.endWhen(goesOn);
        }
        loop.close();
        if (total != null) {
            builder.store(storage, totals, firstBin, builder.get(total));
        }
        return Emitter.emit(builder, builder.get(counter), "bins");
    }

    private static IrValue part(Builder builder, String name, Class<?> type) {
        return builder.call(Callee.ofInstance(Table.class, name, type), builder.parameter(0, Type.OBJECT));
    }
}
