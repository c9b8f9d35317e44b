package dev.parray.fusion.jit.lift.code;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Where a loaded class came from. The JVM does not give a class's bytes back, so they are read again from its origin,
 * and trusted only if they cannot have changed in between:
 *
 * <ul>
 *   <li>its own loader serves them from memory or from the runtime image;
 *   <li>or their file has been in place, unchanged, since before the JVM started;
 *   <li>or they are in a jar that has been open all along, and match the directory that was read from it then.
 * </ul>
 */
final class ClassOrigin {
    private static final Path OPEN_FILES = Path.of("/proc/self/fd");

    private ClassOrigin() {}

    /** The class file that the class's own loader serves, or null. That of a parent may be another version. */
    static byte @Nullable [] read(Class<?> type) {
        try (InputStream file = open(type)) {
            return file == null ? null : file.readAllBytes();
        } catch (IOException unreadable) {
            return null;
        }
    }

    /** Whether bytes that {@link #read} gave are those that the class was defined from. */
    static boolean proves(Class<?> type, byte[] bytes) {
        try {
            URL url = ClassCode.isJdk(type) ? null : ownResource(type);
            Path file = url == null ? null : fileBehind(url);
            if (url == null || file == null) {
                return url == null || !url.toString().matches("(jar:)?(https?|ftp):.*");
            }
            return Arrays.equals(bytes, read(type)) && (predatesJvm(file) || isInOpenJar(url, file, bytes));
        } catch (IOException | IllegalArgumentException unreadable) {
            return false;
        }
    }

    private static @Nullable InputStream open(Class<?> type) throws IOException {
        URL url = ClassCode.isJdk(type) ? null : ownResource(type);
        if (url != null) {
            return connect(url).getInputStream();
        }
        ClassLoader parent =
                ClassCode.isJdk(type) ? null : type.getClassLoader().getParent();
        boolean isShadowed = parent != null && parent.getResource(fileName(type)) != null;
        return isShadowed ? null : type.getResourceAsStream("/" + fileName(type));
    }

    /** The resource at the class's code source, or else the first that the loader's parent does not have too. */
    private static @Nullable URL ownResource(Class<?> type) throws IOException {
        ClassLoader loader = type.getClassLoader();
        String name = fileName(type);
        URL first = loader.getResource(name);
        if (first == null || isAtCodeSource(first, type)) {
            return first;
        }
        Set<String> inherited = new HashSet<>();
        if (loader.getParent() != null) {
            for (URL url : Collections.list(loader.getParent().getResources(name))) {
                inherited.add(url.toString());
            }
        }
        URL own = inherited.contains(first.toString()) ? null : first;
        for (URL url : Collections.list(loader.getResources(name))) {
            if (isAtCodeSource(url, type)) {
                return url;
            }
            own = own == null && !inherited.contains(url.toString()) ? url : own;
        }
        return own;
    }

    private static boolean isAtCodeSource(URL resource, Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        String root = source == null || source.getLocation() == null
                ? null
                : source.getLocation().toString();
        String url = resource.toString();
        return root != null && (url.equals(root + fileName(type)) || url.startsWith("jar:" + root + "!/"));
    }

    /** The class file or the outermost archive that a URL reads, or null if that is not a local file. */
    private static @Nullable Path fileBehind(URL url) {
        Matcher local = Pattern.compile("(?:jar:)?(?:file|nested):([^!]*).*").matcher(url.toString());
        return local.matches() ? Path.of(URI.create("file:" + local.group(1).replace(" ", "%20"))) : null;
    }

    private static boolean predatesJvm(Path file) throws IOException {
        long start = ManagementFactory.getRuntimeMXBean().getStartTime();
        if (changedAt(file) > start) {
            return false;
        }
        for (Path level = file; level.getParent() != null; level = level.getParent()) {
            // Moving or linking something into a directory sets that directory's time.
            if (writtenAt(level.getParent()) > start && wasPlacedAfter(level, start)) {
                return false;
            }
        }
        return true;
    }

    /** A new entry sets both times of a directory, but moving the directory itself sets only one. */
    private static boolean wasPlacedAfter(Path path, long time) throws IOException {
        long changed = changedAt(path, LinkOption.NOFOLLOW_LINKS);
        return changed > time && (Files.isSymbolicLink(path) || changed > writtenAt(path));
    }

    /** Unlike the time of writing, which copying tools keep, this cannot be set back. */
    private static long changedAt(Path path, LinkOption... options) throws IOException {
        boolean isUnix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
        FileTime changed = (FileTime) Files.getAttribute(path, isUnix ? "unix:ctime" : "creationTime", options);
        return isUnix ? changed.toMillis() : Math.max(changed.toMillis(), writtenAt(path));
    }

    private static long writtenAt(Path path) throws IOException {
        return Files.getLastModifiedTime(path).toMillis();
    }

    /**
     * A loader keeps its jars open, and the JDK shares that descriptor, and the directory read through it, with whoever
     * opens the same unmodified file. So if opening it takes no second descriptor, the checksum is the loader's own.
     */
    private static boolean isInOpenJar(URL url, Path jar, byte[] bytes) throws IOException {
        if (!Files.isDirectory(OPEN_FILES) || descriptorsOf(jar) != 1) {
            return false;
        }
        URLConnection connection = connect(url);
        try (var _ = connection.getInputStream()) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            return descriptorsOf(jar) == 1
                    && connection instanceof JarURLConnection archive
                    && archive.getJarEntry().getCrc() == checksum.getValue();
        }
    }

    /** Those of an earlier file at the same path count too. */
    private static int descriptorsOf(Path file) throws IOException {
        String name = file.toRealPath().toString();
        int count = 0;
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(OPEN_FILES)) {
            for (Path descriptor : descriptors) {
                try {
                    String target = Files.readSymbolicLink(descriptor).toString();
                    count += target.equals(name) || target.equals(name + " (deleted)") ? 1 : 0;
                } catch (NoSuchFileException closedMeanwhile) {
                    // Then it was not a loader's.
                }
            }
        }
        return count;
    }

    /** The JDK's cache of jars could serve one that has been replaced, and would keep it open for good. */
    private static URLConnection connect(URL url) throws IOException {
        URLConnection connection = url.openConnection();
        connection.setUseCaches(false);
        return connection;
    }

    private static String fileName(Class<?> type) {
        return type.getName().replace('.', '/') + ".class";
    }
}
