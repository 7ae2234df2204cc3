package dev.tenon.builtin.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinTest {
    @TempDir
    Path folder;

    private Job join(String type, String master, String lookup, String... settings) {
        return new Job(folder)
                .read("A", master)
                .read("B", lookup)
                .node("J", type, settings)
                .edge("A", "J:0")
                .edge("B", "J:1")
                .write("J");
    }

    @Test
    void withoutATransformGivesAllFieldsAndSuffixesRepeats() {
        Job job = join("HASH_JOIN", "id,x\n1,a\n2,b\n", "id,y\n2,c\n", "joinKey", "ID", "joinType", "leftOuter");
        job.run();
        assertThat(job.output("J")).isEqualTo("id,x,id_1,y\n1,a,,\n2,b,2,c\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "HASH_JOIN~$a=$x;$\"b c\"=$y;#",
                "HASH_JOIN~ a = x | b c = y ",
                "HASH_JOIN~0.a=1.x:A.b c=B.y",
                "MERGE_JOIN~$a(a);$\"b c\"(d)#$x;$y;#",
                "MERGE_JOIN~a=x;b c(d)=y",
                "MERGE_JOIN~1.x;1.y(d)#0.a;0.b c(d)"
            })
    void readsEverySpellingOfTheKey(String type, String key) {
        Job job = join(type, "a,b c\n1,9\n1,8\n", "x,y\n1,8\n2,9\n", "joinKey", key);
        job.run();
        assertThat(job.rows("J")).containsExactly("1,8,1,8");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "custmer~did you mean \"customer\"",
                "customer#customer~2 groups for 1 lookup",
                "customer=name~str2integer(name)",
                "$\"customer~not closed",
                "a=b=c~more than one ="
            })
    void explainsABadKey(String key, String message) {
        assertThat(join("HASH_JOIN", "customer\n1\n", "customer,name\n1,x\n", "joinKey", key)
                        .declare("A", Job.schema("customer:integer"))
                        .problems())
                .singleElement()
                .asString()
                .startsWith("J: joinKey:")
                .contains(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HASH_JOIN", "MERGE_JOIN"})
    void contractsNameTheKeyOrTheRateAtAnyBudget(String type) {
        for (long memory : new long[] {1, 1 << 24}) {
            Job job = join(type, "k\n1\n2\n2\n3\n", "k\n2\n3\n7\n7\n", "joinKey", "k", "expect", "manyToOne");
            job.options().memory(memory).batchRows(1);
            assertThat(job.failure()).contains("input 1 has the key 7 more than once");
            assertThat(job.file("B.csv", "k\n2\n3\n")
                            .set("J", "expect", "oneToOne")
                            .failure())
                    .contains("input 0 has the key 2 more than once");
            assertThat(job.set("J", "expect", "manyToOne", "minMatchRate", "0.8")
                            .failure())
                    .contains("3 of 4 masters matched, a rate of 0.75");
            assertThat(job.outputFile("J")).doesNotExist();
        }
    }

    @Test
    void disorderIsFoundAfterTheLastPossibleMatch() {
        Job job = join(
                "MERGE_JOIN",
                "k\n1\n",
                Job.lines("k", 50_000, i -> String.valueOf(i == 49_999 ? 5 : i)),
                "joinKey",
                "k");
        assertThat(job.failure()).isEqualTo("J: input port 1 is not sorted: record 50000 has the key 5, after 49998");
    }

    @Test
    void aMergeJoinPutsLoneRowsAtTheirPlace() {
        Job job = join("MERGE_JOIN", "k\n2\n4\n", "k\n1\n2\n3\n5\n", "joinKey", "k", "joinType", "fullOuter");
        job.run();
        assertThat(job.rows("J")).containsExactly(",1", "2,2", ",3", "4,", ",5");
    }

    @Test
    void loneRowsOfOneKeyComeLookupByLookupAlsoWhenTheyOverflow() {
        Job job = join("MERGE_JOIN", "k\n2\n", "k\n1\n", "joinKey", "k", "joinType", "fullOuter")
                .read("C", Job.lines("k", 5, row -> "1"))
                .edge("C", "J:2");
        job.options().batchRows(1);
        job.run();
        assertThat(job.rows("J")).containsExactly(",1,", ",,1", ",,1", ",,1", ",,1", ",,1", "2,,");
    }

    @Test
    void cloverEtlsNameKeepsTheFirstDuplicate() {
        Job job = join(
                "EXT_HASH_JOIN",
                "k\n1\n",
                "j,v\n1,first\n1,last\n",
                "joinKey",
                "k",
                "slaveOverrideKey",
                "j",
                "slaveDuplicates",
                "false");
        job.run();
        assertThat(job.rows("J")).containsExactly("1,1,first");
    }

    @Test
    void explainsWhyRowsMissedAndWhichKeysMultiply() {
        Job job = join(
                "HASH_JOIN",
                "k,v\nab\u00A0,1\nab\u00A0,1\nCD,1\n 007,1\n,1\nzz,1\nef,1\nef,1\n",
                "k\nab\ncd\n7\nef\nef\nef\n",
                "joinKey",
                "k");
        job.options().explains(true);
        JoinReport.Lookup lookup =
                ((JoinReport) job.run().nodes().get("J")).lookups().get(0);
        assertThat(lookup.misses())
                .extracting(JoinReport.Miss::message)
                .containsExactly(
                        "2 would match if trimmed",
                        "1 would match ignoring case",
                        "1 would match if trimmed and without leading zeros",
                        "1 has a null key",
                        "1 has no partner");
        assertThat(lookup.misses().get(1).examples()).containsExactly(new JoinReport.Example("\"CD\"", "\"cd\""));
        assertThat(lookup.multiplying()).containsExactly(new JoinReport.Multiplier("\"ef\"", 2, 3));
        job.set("J", "keyCleanup", "trim;ignoreCase;leadingZeros");
        assertThat(((JoinReport) job.run().nodes().get("J")).unmatched()).isEqualTo(2);
    }

    @Test
    void suggestsPunctuationAndAccentsOnlyWhereNothingMilderWillDo() {
        Job job = join(
                "HASH_JOIN",
                "k,v\nINV 12/5,1\nMuller,1\ncafe rene,1\nab ,1\n",
                "k\nINV-125\nMüller\nCafé-René\na.b\nab\n",
                "joinKey",
                "k");
        job.options().explains(true);
        assertThat(((JoinReport) job.run().nodes().get("J")).lookups().get(0).misses())
                .extracting(miss -> miss.keyCleanup() + ": " + miss.message())
                .containsExactly(
                        "punctuation: 1 would match ignoring punctuation",
                        "accents: 1 would match ignoring accents",
                        "ignoreCase;punctuation;accents: 1 would match ignoring case and punctuation and accents",
                        "trim: 1 would match if trimmed");
        job.set("J", "keyCleanup", "ignoreCase;punctuation;accents").run();
        assertThat(job.rows("J")).hasSize(5);
    }

    @Test
    void aSwollenPartitionGivesTheSameBytesOnDisk() {
        Job job = join(
                "HASH_JOIN",
                Job.lines("k,m", 3000, i -> (i % 1000 == 7 ? -1 : i) + "," + i),
                Job.lines("k,l", 20_000, i -> (i % 2 == 0 ? -1 : i) + "," + i),
                "joinKey",
                "k",
                "joinType",
                "fullOuter");
        for (String duplicates : List.of("true", "last")) {
            job.set("J", "slaveDuplicates", duplicates).options().memory(1 << 26);
            job.run();
            String inMemory = job.output("J");
            job.options().memory(100_000);
            assertThat(((JoinReport) job.run().nodes().get("J")).spilledBytes()).isPositive();
            assertThat(job.output("J")).isEqualTo(inMemory);
        }
    }

    @Test
    void anIntersectionSplitsThreeWays() {
        Job job = new Job(folder)
                .read("A", "k\n1\n2\n")
                .read("B", "k\n2\n3\n")
                .node("I", "DATA_INTERSECTION", "joinKey", "k")
                .edge("A", "I:0")
                .edge("B", "I:1")
                .write("I:0", "I:1", "I:2");
        job.run();
        assertThat(List.of(job.rows("I:0"), job.rows("I:1"), job.rows("I:2")))
                .containsExactly(List.of("1"), List.of("2,2"), List.of("3"));
    }
}
