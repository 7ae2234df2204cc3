package dev.tenon.builtin.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.join.fuzzy.FuzzyReport;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.component.Review;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuzzyJoinTest {
    private static final String FIRMS = """
            id,name,land
            1,Alder Valley Timber Limited,UK
            2,Brückner Feinmechanik GmbH,DE
            3,Granite Peak Manufacturing Inc.,US
            4,International Kettle Makers,US
            5,Kestrel Fund 1902,UK
            6,Meridian Cleaning North,UK
            7,Meridian Cleaning South,UK
            8,Riverside Motors,UK
            9,Riverside Motors,US
            10,,UK
            """;
    private static final String PAIRS =
            "function transform() { $out[0].m = $in[0].id; $out[0].l = $in[1].id; $out[0].c = $in[1].confidence; return ALL; }";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Alder Valey Timbre Ltd        | 1
            TIMBER ALDER VALLEY           | 1
            Aldervalley Timber            | 1
            Bruckner Feinmechanik AG      | 2
            Granite Peak Mfg              | 3
            Intl Kettle Makers Corp       | 4
            Kestrel Fund 1902 LP          | 5
            Kestrel Fund 1906             |
            Meridian Cleaning             |
            Westbrook Catering Limited    |
            ???                           |
            """)
    void aNameFindsItsFirmOrNone(String name, String firm) {
        Job job = job("id,name,land\n1," + name + ",\n");
        job.run();
        assertThat(column(job, "J", 1)).isEqualTo(firm == null ? List.of() : List.of(firm));
        assertThat(job.rows("J:1")).hasSize(firm == null ? 1 : 0);
    }

    @Test
    void everyRowIsAccountedForAndDoubtfulPairsAreListedWithTheirRivals() {
        Job job = job(
                "id,name,land\n1,kestrel fund 1902,\n2,Meridian Cleaning,\n3,,\n4,Riverside Motors,\n5,Granite Peek Manufacturing,\n");
        job.options().explains(true);
        FuzzyReport report = (FuzzyReport) job.run().nodes().get("J");
        assertThat(column(job, "J", 1)).containsExactly("5", "3");
        assertThat(column(job, "J", 2).get(0)).isEqualTo("1.000");
        assertThat(column(job, "J:1", 0)).containsExactly("2", "3", "4");
        assertThat(column(job, "J:2", 0)).containsExactly("1", "2", "4", "6", "7", "8", "9", "10");
        assertThat(job.output("J:3"))
                .startsWith("id,name,land,id_1,name_1,land_1,confidence\n2,Meridian Cleaning,,")
                .endsWith("\n4,Riverside Motors,,8,Riverside Motors,UK,0.500\n");
        assertThat(List.of(report.matched(), report.exact(), report.unmatched(), report.doubtful(), report.unused()))
                .containsExactly(2L, 1L, 3L, 2L, 8L);
        assertThat(report.histogram().stream().mapToLong(Long::longValue).sum()).isEqualTo(5);
        assertThat(report.doubts().get(0).candidates())
                .extracting(Review.Candidate::key)
                .contains(List.of("Meridian Cleaning North"), List.of("Meridian Cleaning South"));
    }

    @Test
    void anOuterJoinKeepsEveryMasterAndAnExactKeyMustAgree() {
        Job job = job("id,name,land\n1,Riverside Motor,US\n2,Alder Valley Timber,DE\n3,Riverside Motors,\n")
                .set("J", "joinType", "leftOuter", "exactKey", "land");
        job.run();
        assertThat(job.rows("J"))
                .hasSize(3)
                .endsWith("2,,", "3,,")
                .first()
                .asString()
                .startsWith("1,9,");
        assertThat(job.rows("J:1")).isEmpty();
    }

    @Test
    void severalFieldsCountTogetherAndAnEmptyOneIsNoDifference() {
        Job job = job("id,name,land\n1,Riversid Motors,US\n2,Granite Peak Manufacturing,\n")
                .set("J", "joinKey", "name;land");
        job.run();
        assertThat(column(job, "J", 1)).containsExactly("9", "3");
    }

    @Test
    void underOneToOneTheSurestMasterGetsTheRow() {
        Job job = job("id,name,land\n1,Kestrel Fnd 1902,\n2,Kestrel Fund 1902,\n3,Kestrel Fund 1902,\n")
                .set("J", "oneToOne", "true");
        assertThat(((FuzzyReport) job.run().nodes().get("J")).outbid()).isEqualTo(2);
        assertThat(job.rows("J")).containsExactly("2,5,1.000");
        assertThat(column(job, "J:1", 0)).containsExactly("1", "3");
    }

    @Test
    void decisionsWinAlsoFromAFileThatExcelHasSaved() {
        Job job = job("id,name,land\n1,Westbrook,\n2,Kestrel Fund 1902,\n3,Granite Peak Mfg,\n")
                .set("J", "decisionsURL", "decided.csv")
                .file(
                        "decided.csv",
                        "\uFEFFdecision;master name;lookup name;why\r\nAccept ;Westbrook;Brückner Feinmechanik GmbH;bought\r\n"
                                + "reject;Kestrel Fund 1902;Kestrel Fund 1902;\r\naccept;Granite Peak Mfg;Gone Ltd;\r\n");
        job.run();
        assertThat(job.rows("J")).containsExactly("1,2,1.000");
        assertThat(job.log()).anyMatch(line -> line.contains("no longer has the accepted partner of 1 master"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decision,master name,master land,lookup name,lookup land   | these decisions are for another key
            decision,master name,lookup name\\nmaybe,a,b               | decision 1: "maybe" is neither accept nor reject
            decision,master name,lookup name\\naccept,a,b\\naccept,a,c | decision 2: the master [a] has two accepted partners
            """)
    void aBadFileOfDecisionsFailsTheRun(String text, String message) {
        Job job = job("id,name,land\n1,a,\n")
                .set("J", "decisionsURL", "decided.csv")
                .file("decided.csv", text.replace("\\n", "\n") + "\n");
        assertThat(job.failure()).contains("decided.csv").contains(message);
    }

    @Test
    void badSettingsAndALookupThatIsTooLargeAreExplained() {
        Job job = job("id,name,land\n1,a,\n").set("J", "minConfidence", "90");
        assertThat(job.problems()).anyMatch(problem -> problem.contains("90 is not a confidence from 0 to 1"));
        job.set("J", "minConfidence", "0.9").options().memory(1 << 20);
        assertThat(job.failure())
                .startsWith("J: the lookup, with 10 rows, and its index do not fit in the run's 1 MB of memory.");
    }

    @Test
    void emptyInputsGiveEmptyOutputs() {
        Job job = job("id,name,land\n1,Alder,\n").file("L.csv", "id,name,land\n");
        job.run();
        assertThat(column(job, "J:1", 0)).containsExactly("1");
        job.file("L.csv", FIRMS).file("M.csv", "id,name,land\n").run();
        assertThat(job.rows("J:2")).hasSize(10);
    }

    /** Names of three common words have many near neighbours. Half of the masters are misspelled, and half are new. */
    @Test
    void onCrowdedNamesTheConfidenceIsHonestAndTheBytesDoNotDependOnThreads() {
        Random random = new Random(7);
        List<String> words = new ArrayList<>();
        while (words.size() < 150) {
            words.add(random.ints(6, 'a', 'z').mapToObj(Character::toString).collect(Collectors.joining()));
        }
        List<String> names = random.ints(20_000, 0, 150 * 150 * 150)
                .mapToObj(n -> List.of(n % 150, n / 150 % 150, n / 22_500).stream()
                        .sorted()
                        .distinct()
                        .map(words::get)
                        .toList())
                .filter(name -> name.size() == 3)
                .map(name -> String.join(" ", name))
                .distinct()
                .limit(5000)
                .toList();
        Job job = job(Job.lines("id,name,land", 2000, row -> {
                    String name = names.get(3000 + row);
                    return (3000 + row) + ","
                            + (row % 3 == 0 ? name.substring(0, 13) : new StringBuilder(name).deleteCharAt(row % 20))
                            + ",";
                }))
                .file("L.csv", Job.lines("id,name,land", 4000, row -> row + "," + names.get(row) + ","))
                .set("J", "minConfidence", "0");
        job.run();
        String bytes = job.output("J");
        List<String[]> pairs =
                job.rows("J").stream().map(row -> row.split(",", -1)).toList();
        assertThat(shareRight(pairs, 0.9, 1.01)).isGreaterThan(0.9);
        assertThat(shareRight(pairs, 0, 0.1)).isLessThan(0.1);
        assertThat(pairs.stream().filter(pair -> pair[0].equals(pair[1]) && Double.parseDouble(pair[2]) >= 0.5))
                .hasSizeGreaterThan(650);
        job.options().threads(1).batchRows(100);
        job.run();
        assertThat(job.output("J")).isEqualTo(bytes);
    }

    @Test
    void anExactJoinSaysHowManyOfItsMissesLookLikeTypos() {
        Job job = new Job(folder)
                .read("M", "name\nRiverside Motros\nriversid motors \nKestrel Fund 1906\nWestbrook\nRiverside Motros\n")
                .read("L", FIRMS)
                .node("J", "HASH_JOIN", "joinKey", "name")
                .edge("M", "J")
                .edge("L", "J:1")
                .write("J");
        job.options().explains(true);
        List<JoinReport.Miss> misses =
                ((JoinReport) job.run().nodes().get("J")).lookups().get(0).misses();
        assertThat(misses)
                .extracting(JoinReport.Miss::message)
                .containsExactly("3 are one typo away from a key", "2 have no partner");
        assertThat(misses.get(0).examples().get(0))
                .isEqualTo(new JoinReport.Example("\"Riverside Motros\"", "\"Riverside Motors\""));
    }

    private static double shareRight(List<String[]> pairs, double from, double to) {
        return pairs.stream()
                .filter(pair -> Double.parseDouble(pair[2]) >= from && Double.parseDouble(pair[2]) < to)
                .mapToInt(pair -> pair[0].equals(pair[1]) ? 1 : 0)
                .average()
                .orElseThrow();
    }

    private Job job(String masters) {
        return new Job(folder)
                .read("M", masters)
                .read("L", FIRMS)
                .node("J", "FUZZY_JOIN", "joinKey", "name", "transform", PAIRS)
                .edge("M", "J")
                .edge("L", "J:1")
                .write("J", "J:1", "J:2", "J:3");
    }

    private static List<String> column(Job job, String output, int field) {
        return job.rows(output).stream().map(row -> row.split(",", -1)[field]).toList();
    }
}
