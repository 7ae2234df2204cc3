package dev.tenon.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldPairingTest {
    @TempDir
    Path folder;

    private static int[] sources(String given, String wanted) {
        return FieldPairing.of(List.of(given.split(",")), List.of(wanted.split(",")))
                .sources("the left", "the right");
    }

    @Test
    void pairsByNameOrByPositionsThatMoveNoName() {
        assertThat(sources("a,b,c", "c,a,b")).containsExactly(2, 0, 1);
        assertThat(sources("Order ID,SKU", "sku,order_id")).containsExactly(1, 0);
        assertThat(sources("id,ID", "ID,id")).containsExactly(1, 0);
        assertThat(sources("a,b,c", "x,b,y")).containsExactly(0, 1, 2);
        assertThatThrownBy(() -> sources("sku,territory", "region,SKU"))
                .hasMessage(
                        "values would go under the wrong names: \"SKU\" is field 1 of the left but field 2 of the right");
        assertThatThrownBy(() -> sources("a", "a,b"))
                .hasMessage("the left has 1 field (\"a\"), but the right has 2 fields (\"a\", \"b\")");
    }

    @Test
    void neverPairsASharedNameWithAnother() {
        Random random = new Random(11);
        int paired = 0;
        for (int round = 0; round < 2000; round++) {
            List<String> names = new ArrayList<>(List.of("a", "b", "c", "d", "e"));
            int size = 1 + random.nextInt(names.size());
            Collections.shuffle(names, random);
            List<String> given = List.copyOf(names.subList(0, size));
            Collections.shuffle(names, random);
            List<String> wanted = List.copyOf(names.subList(0, size));
            boolean pairs = given.containsAll(wanted)
                    || wanted.stream()
                            .allMatch(name -> !given.contains(name) || given.indexOf(name) == wanted.indexOf(name));
            FieldPairing pairing = FieldPairing.of(given, wanted);
            if (!pairs) {
                assertThatThrownBy(() -> pairing.sources("", "")).hasMessageContaining("wrong names");
                continue;
            }
            int[] sources = pairing.sources("", "");
            for (int i = 0; i < size; i++) {
                assertThat(sources[i]).isEqualTo(given.contains(wanted.get(i)) ? given.indexOf(wanted.get(i)) : i);
            }
            paired++;
        }
        assertThat(paired).isGreaterThan(500);
    }

    @Test
    void aLabelInMetadataIsTheOldName() {
        List<Field> swapped = List.of(
                Field.of("b", FieldType.STRING).withProperty("label", "a"),
                Field.of("a", FieldType.STRING).withProperty("label", "b"));
        assertThat(FieldPairing.withMetadata(List.of("a", "b"), swapped).sources("", ""))
                .containsExactly(0, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CONCATENATE", "SIMPLE_GATHER", "MERGE"})
    void inputsMeetByName(String type) {
        Job job = new Job(folder)
                .read("A", "region,sku\nEast,A1\n")
                .read("B", "sku,region\nB2,West\n")
                .node("N", type, "mergeKey", "region")
                .edge("A", "N")
                .edge("B", "N:1")
                .write("N");
        job.run();
        assertThat(job.output("N")).isEqualTo("region,sku\nEast,A1\nWest,B2\n");
        assertThat(job.file("B.csv", "sku,territory\nB2,West\n").failure())
                .contains("\"sku\" is field 1 of input 1 but field 2 of input 0");
    }

    @Test
    void laterInputsMustAgreeWithEachOther() {
        Job job = new Job(folder)
                .read("A", "x,y\n1,2\n")
                .read("B", "a,b\n1,2\n")
                .read("C", "b,a\n2,1\n")
                .node("N", "CONCATENATE")
                .edge("A", "N")
                .edge("B", "N:1")
                .edge("C", "N:2")
                .write("N");
        assertThat(job.failure()).contains("\"a\" is field 2 of input 2 but field 1 of input 1");
    }

    @Test
    void metadataMayRenameButNotShift() {
        Job job = new Job(folder)
                .read("A", "a,b\nx,y\n")
                .node("N", "SIMPLE_COPY")
                .edge("A", "N")
                .write("N")
                .declare("N", Job.schema("b c"));
        assertThat(job.failure()).contains("\"b\" is field 2 of the node but field 1 of the metadata");
    }

    @Test
    void queriesAndInsertsMeetByName() throws SQLException {
        try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("t.db"));
                java.sql.Statement sql = db.createStatement()) {
            sql.execute("create table t(name text, city text, day text)");
        }
        Job insert = new Job(folder)
                .read("A", "city,name\nOslo,Ann\n")
                .node(
                        "W",
                        "DB_WRITER",
                        "dbConnection",
                        "sqlite:t.db",
                        "sqlQuery",
                        "insert into t (\"name\", day, city) values (?, date('now'), ?)")
                .edge("A", "W");
        insert.run();
        assertThat(insert.file("A.csv", "town,name\nOslo,Ann\n").failure())
                .contains("\"name\" is field 2 of input 0 but field 1 of the statement");

        Job query = new Job(folder)
                .node("Q", "DB_READER", "dbConnection", "sqlite:t.db", "sqlQuery", "select name, city from t")
                .write("Q")
                .declare("Q", Job.schema("name town"));
        query.run();
        assertThat(query.rows("Q")).containsExactly("Ann,Oslo");
        assertThat(query.set("Q", "sqlQuery", "select city, name from t").failure())
                .contains("\"name\" is field 2 of the query but field 1 of the metadata");
    }

    @Test
    void aLookupTableIsFilledByName() {
        Job job = new Job(folder)
                .metadata("M", Job.schema("code name"))
                .global("LookupTable", "id", "T", "metadata", "M", "key", "code")
                .read("A", "name,code\nNorway,NO\n")
                .node("N", "LOOKUP_TABLE_READER_WRITER", "lookupTable", "T")
                .edge("A", "N")
                .write("N");
        job.run();
        assertThat(job.output("N")).isEqualTo("code,name\nNO,Norway\n");
        assertThat(job.file("A.csv", "name,iso\nNorway,NO\n").failure())
                .contains("\"name\" is field 1 of input 0 but field 2 of the table");
    }

    @Test
    void aLookupTablesFileIsReadByItsHeader() {
        Job job = new Job(folder)
                .file("t.txt", "name|code\nNorway|NO\n")
                .metadata("M", new Schema("M", Job.schema("code name").fields(), Map.of("skipSourceRows", "1")))
                .global("LookupTable", "id", "T", "metadata", "M", "key", "code", "fileURL", "t.txt")
                .node("N", "LOOKUP_TABLE_READER_WRITER", "lookupTable", "T")
                .write("N");
        job.run();
        assertThat(job.rows("N")).containsExactly("NO,Norway");
    }

    @Test
    void eachFlatFileIsReadByItsHeader() {
        Job job = new Job(folder)
                .file("1.txt", "n|name\n1|a\n")
                .file("2.txt", "\"Name\"|\"N\"\r\nb|2\r\n")
                .file("3.txt", "Nr|Wer\n3|c\n")
                .node("R", "FLAT_FILE_READER", "fileURL", "?.txt", "skipFirstLine", "true")
                .write("R")
                .declare("R", Job.schema("n:integer name"));
        job.run();
        assertThat(job.rows("R")).containsExactly("1,a", "2,b", "3,c");
        assertThat(job.file("3.txt", "name|id\n4|5\n").failure())
                .contains("3.txt", "\"name\" is field 1 of the header but field 2 of the metadata");
    }

    @Test
    void fixedColumnsInAnotherOrderAreRefused() {
        Schema fixed = new Schema(
                "M",
                List.of(
                        Field.of("id", FieldType.STRING).withProperty("size", "3"),
                        Field.of("name", FieldType.STRING).withProperty("size", "6")),
                Map.of("type", "fixed", "recordDelimiter", "\\n"));
        Job job = new Job(folder)
                .file("f.txt", "name  id \nAnn   7  \n")
                .node("R", "FLAT_FILE_READER", "fileURL", "f.txt", "skipFirstLine", "true")
                .write("R")
                .declare("R", fixed);
        assertThat(job.failure()).contains("\"id\" is field 2 of the header but field 1 of the metadata");
    }
}
