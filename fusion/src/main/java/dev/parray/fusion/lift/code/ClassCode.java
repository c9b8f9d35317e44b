package dev.parray.fusion.lift.code;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.net.URISyntaxException;
import java.security.CodeSource;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The class file of a loaded class, as its own loader serves it. */
public final class ClassCode {
    private static final PerClass<ClassCode> CLASSES = new PerClass<>(ClassCode::new);

    private final Map<String, MethodCode> methods = new HashMap<>();
    private final boolean readable;
    private final String sourceFile;
    private final long writtenAt;

    private ClassCode(Class<?> type) {
        ClassModel model = type.isHidden() ? null : parse(type);
        readable = model != null;
        writtenAt = lastModified(type);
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
        return CLASSES.get(type);
    }

    public static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    /** False for a class that was generated at run time, or whose loader does not serve class files. */
    public boolean isReadable() {
        return readable;
    }

    /** Whether the class file, or its jar, had been written after the given time when it was read. */
    public boolean isNewerThan(long millis) {
        return writtenAt > millis;
    }

    public String sourceFile() {
        return sourceFile;
    }

    /** The method that this very class declares, or null. */
    public @Nullable MethodCode method(String name, String descriptor) {
        return methods.get(name + descriptor);
    }

    /** Zero if there is no file, or if its time lies in the future and so says nothing. */
    private static long lastModified(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        if (source == null
                || source.getLocation() == null
                || !source.getLocation().getProtocol().equals("file")) {
            return 0;
        }
        try {
            File root = new File(source.getLocation().toURI());
            long time = (root.isDirectory() ? new File(root, fileName(type)) : root).lastModified();
            return time > System.currentTimeMillis() ? 0 : time;
        } catch (URISyntaxException | IllegalArgumentException notALocalFile) {
            return 0;
        }
    }

    private static String fileName(Class<?> type) {
        return '/' + type.getName().replace('.', '/') + ".class";
    }

    private static @Nullable ClassModel parse(Class<?> type) {
        try (InputStream file = type.getResourceAsStream(fileName(type))) {
            return file == null ? null : ClassFile.of().parse(file.readAllBytes());
        } catch (IOException | IllegalArgumentException unreadable) {
            return null;
        }
    }
}
