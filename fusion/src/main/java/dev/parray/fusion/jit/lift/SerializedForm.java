package dev.parray.fusion.jit.lift;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import org.jspecify.annotations.Nullable;

/** Gets a lambda's description from serialisation, which works even where its module is closed to reflection. */
public final class SerializedForm extends ObjectOutputStream {
    private @Nullable SerializedLambda lambda;

    private SerializedForm() throws IOException {
        super(OutputStream.nullOutputStream());
        enableReplaceObject(true);
    }

    /** The description of a serialisable lambda or method reference, or null for any other object. */
    public static @Nullable SerializedLambda of(Object function) {
        if (!(function instanceof Serializable) || !function.getClass().isHidden()) {
            return null;
        }
        try (SerializedForm form = new SerializedForm()) {
            form.writeObject(function);
            return form.lambda;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes null in the lambda's place, so nothing that it captures is serialised. */
    @Override
    protected @Nullable Object replaceObject(Object replacement) {
        lambda = replacement instanceof SerializedLambda found ? found : null;
        return null;
    }
}
