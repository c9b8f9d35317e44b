package dev.parray.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the files of apache/arrow-testing, and compares them with the JSON that comes with each. */
class ArrowCppFilesTest {
    private static final Path FOLDER = Path.of("../../../shared/data/arrow");
    private static final int FILLER = -7;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "primitive",
                "primitive_no_batches",
                "primitive_zerolength",
                "nested",
                "nested_large_offsets",
                "recursive_nested",
                "lz4"
            })
    void everyColumnMatchesItsJsonOrIsRefused(String set) throws IOException {
        assumeTrue(
                Files.isDirectory(FOLDER),
                "no Arrow test files in " + FOLDER.toAbsolutePath().normalize());
        Path file = FOLDER.resolve("generated_" + set + ".arrow_file");
        Path stream = FOLDER.resolve("generated_" + set + ".stream");
        JsonNode json;
        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(FOLDER.resolve("generated_" + set + ".json.gz")))) {
            json = new ObjectMapper().readTree(in);
        }
        JsonNode fields = json.at("/schema/fields");
        for (int index = 0; index < fields.size(); index++) {
            String name = fields.get(index).get("name").asText();
            ArrowColumn<?> column = columnFor(fields.get(index));
            if (column == null) {
                assertRefused(ArrowColumn.LONGS, file, name);
                continue;
            }
            List<Object> filled = expected(json, index, false);
            List<Object> dropped = expected(json, index, true);
            assertThat(Lists.of(column.fillingNulls(FILLER).readFile(file, name)))
                    .as(name)
                    .isEqualTo(filled);
            assertThat(Lists.of(column.droppingNulls().readStream(Files.newInputStream(stream), name)))
                    .as(name)
                    .isEqualTo(dropped);
            if (filled.equals(dropped)) {
                assertThat(Lists.of(column.readFile(file, name))).as(name).isEqualTo(filled);
            } else {
                assertRefused(column, file, name);
            }
        }
    }

    private static void assertRefused(ArrowColumn<?> column, Path file, String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> column.readFile(file, name))
                .withMessageContaining("'" + name + "'");
    }

    private static ArrowColumn<?> columnFor(JsonNode field) {
        return switch (field.at("/type/name").asText()) {
            case "int" -> ArrowColumn.LONGS;
            case "floatingpoint" -> isSingle(field) ? ArrowColumn.FLOATS : ArrowColumn.DOUBLES;
            case "list", "largelist", "fixedsizelist" -> {
                ArrowColumn<?> inner = columnFor(field.at("/children/0"));
                yield inner == null ? null : inner.lists();
            }
            default -> null;
        };
    }

    private static boolean isSingle(JsonNode field) {
        return field.at("/type/precision").asText().equals("SINGLE");
    }

    private static List<Object> expected(JsonNode json, int index, boolean drops) {
        List<Object> all = new ArrayList<>();
        for (JsonNode batch : json.get("batches")) {
            JsonNode field = json.at("/schema/fields/" + index);
            all.addAll(values(
                    field, batch.at("/columns/" + index), 0, batch.get("count").asInt(), drops));
        }
        return all;
    }

    private static List<Object> values(JsonNode field, JsonNode data, int from, int to, boolean drops) {
        List<Object> values = new ArrayList<>();
        for (int i = from; i < to; i++) {
            boolean isValid = data.get("VALIDITY").get(i).asInt() == 1;
            if (!isValid && drops) {
                continue;
            }
            if (data.has("children")) {
                int end = start(field, data, isValid ? i + 1 : i);
                values.add(values(field.at("/children/0"), data.at("/children/0"), start(field, data, i), end, drops));
            } else {
                values.add(number(field, isValid ? data.get("DATA").get(i).asText() : "" + FILLER));
            }
        }
        return values;
    }

    private static int start(JsonNode field, JsonNode data, int row) {
        return data.has("OFFSET")
                ? data.get("OFFSET").get(row).asInt()
                : row * field.at("/type/listSize").asInt();
    }

    private static Object number(JsonNode field, String text) {
        if (field.at("/type/name").asText().equals("int")) {
            return Long.valueOf(text);
        }
        return isSingle(field) ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text);
    }
}
