package dev.parray;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Defines classes from bytes that it keeps, and serves those, so that nothing on disk has a say. */
public class MemoryLoader extends ClassLoader {
    private final Map<String, byte[]> files = new HashMap<>();

    /** Loads the class files that are directly in a directory. */
    public MemoryLoader(Path directory) throws IOException {
        super(MemoryLoader.class.getClassLoader());
        try (DirectoryStream<Path> classes = Files.newDirectoryStream(directory, "*.class")) {
            for (Path file : classes) {
                files.put(file.getFileName().toString(), Files.readAllBytes(file));
            }
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = files.get(name + ".class");
        if (bytes == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        return files.containsKey(name) ? new ByteArrayInputStream(files.get(name)) : super.getResourceAsStream(name);
    }
}
