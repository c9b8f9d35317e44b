package dev.parray.examples.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file that cannot be used. The message is one line: the file, the line if there is one, and the cause. */
public final class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    InputException(Path file, long line, String cause) {
        super(file + ", line " + line + ": " + cause);
    }

    public InputException(Path file, IOException cause) {
        super(file + ": " + reason(cause), cause);
    }

    private static @Nullable String reason(IOException cause) {
        return switch (cause) {
            case NoSuchFileException _ -> "no such file or directory";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException other -> other.getReason();
            default -> cause.getMessage();
        };
    }
}
