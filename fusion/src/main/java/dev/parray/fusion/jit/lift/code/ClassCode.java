package dev.parray.fusion.jit.lift.code;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The class file of a loaded class, as its own loader serves it. */
public final class ClassCode {
    private static final PerClass<ClassCode> CLASSES = new PerClass<>(ClassCode::new);

    private final Map<String, MethodCode> methods = new HashMap<>();
    private final Class<?> type;
    private final byte @Nullable [] bytes;
    private final String sourceFile;
    private final boolean isTopLevel;
    private final WeakReference<ClassCode> weak = new WeakReference<>(this);
    private volatile @Nullable Boolean proven;
    private volatile @Nullable String stamp;
    private volatile boolean redefined;

    private ClassCode(Class<?> type) {
        this.type = type;
        isTopLevel = !type.getName().contains("$") || type.getEnclosingClass() == null;
        stamp = currentStamp();
        byte[] file = type.isHidden() ? null : ClassOrigin.read(type);
        ClassModel model = file == null ? null : parse(file);
        bytes = model == null ? null : file;
        sourceFile = model == null
                ? type.getName()
                : model.findAttribute(Attributes.sourceFile())
                        .map(attribute -> attribute.sourceFile().stringValue())
                        .orElse(type.getName());
        if (model != null) {
            for (MethodModel method : model.methods()) {
                String key =
                        method.methodName().stringValue() + method.methodType().stringValue();
                methods.put(key, new MethodCode(type, method, model));
            }
        }
    }

    public static ClassCode of(Class<?> type) {
        if (!CLASSES.get(type).isCurrent()) {
            CLASSES.remove(type);
        }
        return CLASSES.get(type);
    }

    public static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    /** False for a class that was generated at run time, or whose loader does not serve class files. */
    public boolean isReadable() {
        return bytes != null;
    }

    /** Whether these are sure to be the bytes that the class was defined from. */
    public boolean isProven() {
        Boolean known = proven;
        if (known == null) {
            known = bytes != null && ClassOrigin.proves(type, bytes);
            proven = known;
        }
        return known;
    }

    /** False once the class has been redefined from another file, as jshell and debuggers do. A few loads. */
    @SuppressWarnings({"ReferenceEquality", "StringEquality"})
    public boolean isCurrent() {
        String now = currentStamp();
        if (now != stamp) {
            redefined |= bytes != null && !Arrays.equals(bytes, ClassOrigin.read(type));
            stamp = now;
        }
        return !redefined;
    }

    /** The one weak reference to this, for those who must not keep the class loaded. */
    public WeakReference<ClassCode> weak() {
        return weak;
    }

    public String sourceFile() {
        return sourceFile;
    }

    /** The method that this very class declares, or null. */
    public @Nullable MethodCode method(String name, String descriptor) {
        return methods.get(name + descriptor);
    }

    /** The JDK caches these names until a class is redefined or memory is short, and then makes new strings. */
    private @Nullable String currentStamp() {
        return isTopLevel ? type.getSimpleName() : type.getCanonicalName();
    }

    private static @Nullable ClassModel parse(byte[] file) {
        try {
            return ClassFile.of().parse(file);
        } catch (IllegalArgumentException unreadable) {
            return null;
        }
    }
}
