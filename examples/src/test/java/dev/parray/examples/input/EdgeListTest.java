package dev.parray.examples.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.parray.examples.arrays.Graph;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeListTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "30\t7|7\t1024",
                "30   7|7\t 1024",
                "30,7|7, 1024",
                "30 ; 7|7;1024",
                "3.000000e+01 7.00e+00|7.0 1024.0",
                "\"30\",\"7\"|\"7\",\"1024\"",
                "# one|% two|30 7 # three, four|// five|7 1024",
                "# Nodes: 3 Edges: 2|30 7|7 1024",
                "FromNodeId\tToNodeId|30\t7|7\t1024",
                "node 1,node 2|30,7|7,1024",
                "node 1\tnode 2|30\t7|7\t1024",
                "sep=;|voter;candidate;;|30;7;;|;;;|7;1024;;",
                "30 7 0,5|7 1024 1,5",
                "30,7,\"a, b\"|7,1024,c d",
                "source,target,label|30,7,|7,1024,x",
                "target,source|7,30|1024,7",
                ",source,target|0,30,7|1,7,1024",
                "weight\tsource id\ttarget id|5\t30\t7|5\t7\t1024"
            })
    void everyFormReadsTheSameHoweverItWasSaved(String lines) throws IOException {
        for (String spelling : Spellings.of(lines)) {
            Graph graph = EdgeList.read(Spellings.write(directory, spelling));

            assertThat(graph.ids().gather(graph.sources()).toArray())
                    .as(spelling)
                    .containsExactly(30, 7);
            assertThat(graph.ids().gather(graph.targets()).toArray())
                    .as(spelling)
                    .containsExactly(7, 1024);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            ''                                = 1 = has no edges
            from,to                           = 1 = has no edges
            1 2|3                             = 2 = expected the ids of a source and a target, but found "3"
            1 x                               = 1 = the target's id must be a whole number of at most 64 bits, not "x"
            alice bob|bob carol               = 2 = not "bob"
            1,2||3,,4                         = 3 = not ""
            1 2|7 1,024                       = 2 = not "1,024"
            1,024 7                           = 1 = not "024 7"
            1.000 2                           = 1 = not "1.000"
            1 1.23E+11                        = 1 = not "1.23E+11"
            1 2|#N/A 3                        = 2 = spreadsheet's error
            1.5 2.5                           = 1 = not "1.5"
            1 99999999999999999999            = 1 = at most 64 bits
            source target|0 30 7              = 2 = the header names 2 columns
            1 2|3 4 5 6                       = 2 = the first edge has 2 fields
            '# Nodes: 3 Edges: 3|1 2|2 3'     = 3 = ends after 2 edges
            %%MatrixMarket matrix|2 2 1|1 2 5 = 1 = not an edge list
            """)
    void aBadFileIsRefusedWithItsLineAndTheCause(String lines, int line, String cause) throws IOException {
        Path file = Spellings.write(directory, lines);

        assertThatThrownBy(() -> EdgeList.read(file))
                .hasMessageStartingWith(file + ", line " + line + ": ")
                .hasMessageContaining(cause);
    }
}
